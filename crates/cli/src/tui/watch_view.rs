//! What the watching screen looks like.

use std::time::Instant;

use ratatui::prelude::*;
use ratatui::widgets::{Paragraph, Wrap};

use super::board::{ACCENT, Board};
use super::chrome::{Chrome, panel, tint};
use super::watch::WatchScreen;

const KEYS: [(&str, &str); 9] = [
    ("space", "play/pause"),
    ("←→", "step"),
    ("+-", "speed"),
    ("home/end", "ends"),
    ("0-9", "jump"),
    ("f", "follow"),
    ("p", "parity"),
    ("s", "stack"),
    ("q", "quit"),
];
/// A deeper stack is not indented.
const MOST_INDENTED: usize = 8;

impl WatchScreen {
    pub(super) fn view(&mut self, frame: &mut Frame, now: Instant) {
        let (look, length) = (&self.look, self.solution.length());
        let counters = vec![
            ("Move", self.step.brief()),
            ("of", length.brief()),
            (
                "Speed",
                format!("{}/s{}", self.speed, if self.due.is_none() { ", paused" } else { "" }),
            ),
        ];
        let message = match self.last_move {
            _ if self.step == *length => Line::from(self.ending.as_str()).bold(),
            Some(step) => step.to_text(&look.names).into(),
            None => "The start.".into(),
        };
        let area =
            Chrome { puzzle: &self.puzzle, look, counters, message, keys: &KEYS }.draw(frame);

        let heights =
            [u16::from(area.height > 5 && look.followed.is_some()), u16::from(area.height > 6)]
                .map(Constraint::Length);
        let [upper, trail, gauge] =
            Layout::vertical([Constraint::Fill(1), heights[0], heights[1]]).areas(area);
        let width = self.panel_width();
        let has_panel = self.shows_calls && upper.width >= width + 9 * self.puzzle.pegs() as u16;
        let [board, calls] = Layout::horizontal([
            Constraint::Fill(1),
            Constraint::Length(if has_panel { width } else { 0 }),
        ])
        .areas(upper);
        let flight = self.flight.and_then(|flight| Some((flight, flight.progress(now)?)));
        frame.render_widget(
            Board { position: &self.position, look, flight, held: None, cursor: None },
            board,
        );
        frame.render_widget(self.call_stack(calls.height.saturating_sub(2).into()), calls);
        frame.render_widget(self.trail_line(trail.width.into()), trail);

        self.gauge = gauge.inner(Margin::new(2, 0));
        let width = u32::from(self.gauge.width);
        let done = (1..=width)
            .take_while(|&cell| self.step > 0.into() && length.portion(cell, width) <= self.step)
            .count();
        let bar = [
            Span::styled("━".repeat(done), tint(ACCENT, look)),
            Span::styled("┄".repeat(width as usize - done), tint(Color::Indexed(244), look)),
        ];
        frame.render_widget(Line::from(bar.to_vec()), self.gauge);
    }

    /// Room for the longest call that this puzzle can have, so that none wraps.
    fn panel_width(&self) -> u16 {
        let (disks, pegs) = (self.puzzle.disks(), self.puzzle.pegs());
        let labels = (0..pegs).filter_map(hanoi_core::Peg::from_index);
        let name =
            labels.map(|peg| Span::raw(self.look.names.label(peg)).width()).max().unwrap_or(1);
        let number = disks.to_string().len();
        let arguments =
            if pegs == 3 { ", spare ".len() + 3 * name } else { "..".len() + number + 2 * name };
        let borders = 2;
        ("hanoi(, > )".len() + 1 + number + arguments + disks.min(MOST_INDENTED) + borders) as u16
    }

    /// The innermost calls, if not all of them fit.
    fn call_stack(&self, rows: usize) -> Paragraph<'static> {
        let calls = self.solution.calls_at(&self.step);
        let hidden = if calls.len() > rows { calls.len() + 1 - rows.max(1) } else { 0 };
        let indents = calls.len() <= MOST_INDENTED;
        let line = |(depth, call): (usize, &hanoi_core::Call)| {
            let text = format!(
                "{}{}",
                " ".repeat(if indents { depth } else { 0 }),
                call.to_text(&self.look.names)
            );
            if depth + 1 == calls.len() {
                Line::styled(text, tint(ACCENT, &self.look).bold())
            } else {
                text.into()
            }
        };
        let outer = (hidden > 0).then(|| Line::from(format!("{hidden} outer calls")).dim());
        let mut lines: Vec<Line> =
            outer.into_iter().chain(calls.iter().enumerate().skip(hidden).map(line)).collect();
        if lines.is_empty() {
            lines.push(
                Line::from(if self.last_move.is_some() {
                    "This move is not part of a recursion."
                } else {
                    "No call yet."
                })
                .dim(),
            );
        }
        Paragraph::new(lines).wrap(Wrap { trim: false }).block(panel("Call stack", &self.look))
    }

    fn trail_line(&self, width: usize) -> Line<'static> {
        let Some(disk) = self.look.followed else { return Line::default() };
        let gaps: Vec<_> = self
            .trail
            .windows(2)
            .filter_map(|pair| pair[1].1.as_ref()?.checked_sub(pair[0].1.as_ref()?))
            .collect();
        let rhythm = match &gaps[..] {
            [first, rest @ ..] if !rest.is_empty() && rest.iter().all(|gap| gap == first) => {
                format!(", every {first} steps")
            }
            _ => String::new(),
        };
        let name_widths =
            self.trail.iter().map(|&(peg, _)| Span::raw(self.look.names.label(peg)).width());
        let room =
            (width.saturating_sub(rhythm.len() + 12) / (name_widths.max().unwrap_or(1) + 3)).max(1);
        let pegs: Vec<String> = self.trail[self.trail.len().saturating_sub(room)..]
            .iter()
            .map(|&(peg, _)| self.look.names.label(peg).into())
            .collect();
        Line::from(vec![
            format!("Disk {disk}: ").into(),
            Span::styled(pegs.join(" → "), tint(ACCENT, &self.look).bold()),
            rhythm.into(),
        ])
        .centered()
    }
}
