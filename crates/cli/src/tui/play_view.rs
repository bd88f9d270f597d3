//! What the game screen looks like.

use std::time::Instant;

use hanoi_core::{Count, Rules};
use ratatui::prelude::*;
use ratatui::widgets::{Paragraph, Wrap};

use super::board::{self, Board};
use super::chrome::{Chrome, panel, tint};
use super::play::{Message, PlayScreen};

impl PlayScreen {
    pub(super) fn view(&mut self, frame: &mut Frame, now: Instant) {
        let (game, look) = (self.controller.game(), &self.look);
        let distance = |count: Option<Count>, is_searching: bool| match count {
            Some(count) => count.brief(),
            None if is_searching => "…".into(),
            None => "unknown".into(),
        };
        let counters = vec![
            ("Moves", game.statistics().moves().to_string()),
            (
                if game.is_minimum_presumed() { "Presumed minimum" } else { "Minimum" },
                distance(game.minimum(), self.advisors[1].is_some()),
            ),
            ("To go", distance(game.remaining(), self.advisors.iter().any(Option::is_some))),
        ];
        let digits = format!("1-{}", game.puzzle().pegs());
        let keys = [
            (digits.as_str(), "pick up/drop"),
            ("←→↑↓", "or mouse"),
            ("u", "undo"),
            ("r", "redo"),
            ("n", "restart"),
            (self.peg_named('h').map_or("h", |_| "?"), "hint"),
            (self.peg_named('f').map_or("f", |_| "!"), "finish"),
            ("q", "quit"),
        ];
        let mut area =
            Chrome { puzzle: game.puzzle(), look, counters, message: self.status(), keys: &keys }
                .draw(frame);

        if game.is_solved() && area.height >= 10 {
            let [banner, rest] =
                Layout::vertical([Constraint::Length(4), Constraint::Fill(1)]).areas(area);
            let text = Paragraph::new(game.summary()).centered().wrap(Wrap { trim: true });
            let border = panel("Solved", look)
                .border_style(tint(Color::Green, look))
                .title_alignment(Alignment::Center);
            frame.render_widget(
                text.block(border),
                banner.centered_horizontally(Constraint::Max(64)),
            );
            area = rest;
        } else if game.is_solved() {
            frame.render_widget(Line::from(game.summary()).bold(), area);
            area = Rect { y: area.y + 1, height: area.height.saturating_sub(1), ..area };
        }
        let flight = self.flight.and_then(|flight| Some((flight, flight.progress(now)?)));
        let held = self.controller.held().map(|from| (from, self.cursor));
        frame.render_widget(
            Board { position: game.position(), look, flight, held, cursor: Some(self.cursor) },
            area,
        );
        self.layout = Some(board::Layout::new(area, game.position(), &self.look.names));
    }

    fn status(&self) -> Line<'static> {
        let game = self.controller.game();
        let holding = self.controller.held().and_then(|peg| game.position().top(peg));
        match (&self.message, holding) {
            _ if self.controller.is_waiting() => "Searching for the best way… Esc cancels.".into(),
            _ if game.is_solved() => "Press n to play again.".into(),
            _ if self.controller.is_finishing() => "Finishing for you. Any key stops.".into(),
            (Message::Refusal(text), _) => {
                Line::styled(text.clone(), tint(Color::Red, &self.look).bold())
            }
            (Message::Plain(text), _) => Line::from(text.clone()).bold(),
            (Message::None, Some(disk)) => {
                format!("Holding disk {disk}. Drop it on a peg; Esc puts it back.").into()
            }
            (Message::None, None) if game.statistics().moves() == 0 => {
                let how = match game.puzzle().rules() {
                    Rules::Adjacent => " to a neighbouring peg",
                    Rules::Cyclic => " one peg to the right, or from the last to the first",
                    Rules::Star => " to or from the first peg",
                    Rules::Own(own) => &format!(" as one of {own}"),
                    _ => " at a time",
                };
                format!("Move one disk{how}, and never onto a smaller one.").into()
            }
            (Message::None, None) => Line::default(),
        }
    }
}
