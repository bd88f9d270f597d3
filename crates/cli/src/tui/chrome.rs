//! What surrounds the board on both screens: the title, the counters, the message and the keys.

use hanoi_core::{Peg, Puzzle};
use ratatui::prelude::*;
use ratatui::widgets::{Block, BorderType, Paragraph, Wrap};

use super::board::{ACCENT, Look};
use crate::output::counted;

const LEAST_BOARD_HEIGHT: u16 = 7;

pub struct Chrome<'a> {
    pub puzzle: &'a Puzzle,
    pub look: &'a Look,
    pub counters: Vec<(&'static str, String)>,
    pub message: Line<'a>,
    pub keys: &'a [(&'a str, &'a str)],
}

impl Chrome<'_> {
    /// Draws itself, and returns the area that is left for the board. A small window gives up the
    /// border and the keys first.
    pub fn draw(mut self, frame: &mut Frame) -> Rect {
        let mut area = frame.area();
        self.counters.push(("Goal", goal(self.puzzle, self.look)));
        if area.height >= 14 && area.width >= 40 {
            let border = panel(&title(self.puzzle), self.look);
            frame.render_widget(&border, area);
            area = border.inner(area);
        }
        let accent = tint(ACCENT, self.look).bold();
        let counters = flow(
            self.counters
                .into_iter()
                .map(|(name, value)| [format!("{name} ").into(), Span::styled(value, accent)]),
            area.width,
        );
        let keys = flow(
            self.keys
                .iter()
                .map(|(key, action)| [Span::styled(*key, accent), format!(" {action}").into()]),
            area.width,
        );
        // One line of each is kept. Beyond that, a few disks come before more words.
        let spare = area.height.saturating_sub(3 + LEAST_BOARD_HEIGHT);
        let wrapped = textwrap::wrap(&self.message.to_string(), usize::from(area.width)).len();
        let heights = [
            counters.len().min(1 + usize::from(spare / 3)),
            wrapped.clamp(if spare > 3 { 2 } else { 1 }, 1 + usize::from(spare).min(3)),
            keys.len().min(1 + usize::from(spare / 2)),
        ];
        let [counters_height, message_height, keys_height] =
            heights.map(|height| Constraint::Length(height as u16));
        let [top, board, message, bottom] =
            Layout::vertical([counters_height, Constraint::Fill(1), message_height, keys_height])
                .areas(area);
        frame.render_widget(Paragraph::new(counters).centered(), top);
        frame.render_widget(
            Paragraph::new(self.message).centered().wrap(Wrap { trim: true }),
            message,
        );
        // The last line has the key that quits.
        frame.render_widget(
            Paragraph::new(keys[keys.len() - heights[2]..].to_vec()).centered(),
            bottom,
        );
        board
    }
}

pub fn panel(title: &str, look: &Look) -> Block<'static> {
    Block::bordered()
        .border_type(BorderType::Rounded)
        .border_style(tint(Color::Indexed(244), look))
        .title(format!(" {title} ").bold().fg(Color::Reset))
}

pub fn tint(colour: Color, look: &Look) -> Style {
    if look.has_colour { Style::new().fg(colour) } else { Style::new() }
}

fn title(puzzle: &Puzzle) -> String {
    format!("Tower of Hanoi · {} · {} rules", counted(puzzle.disks(), "disk"), puzzle.rules())
}

fn goal(puzzle: &Puzzle, look: &Look) -> String {
    let tower = puzzle
        .goal()
        .stacks()
        .iter()
        .rposition(|stack| stack.len() == puzzle.disks())
        .and_then(Peg::from_index);
    tower.map_or_else(
        || puzzle.goal().to_string(),
        |peg| format!("all on {}", look.names.label(peg)),
    )
}

/// Lays pairs of spans out in lines, never breaking a pair.
fn flow<'a>(pairs: impl Iterator<Item = [Span<'a>; 2]>, width: u16) -> Vec<Line<'a>> {
    let mut lines: Vec<Line> = Vec::new();
    for pair in pairs {
        match lines.last_mut().filter(|line| {
            line.width() + 3 + pair[0].width() + pair[1].width() <= usize::from(width)
        }) {
            Some(line) => line.spans.extend([Span::raw("   ")].into_iter().chain(pair)),
            None => lines.push(Line::from(pair.to_vec())),
        }
    }
    lines
}
