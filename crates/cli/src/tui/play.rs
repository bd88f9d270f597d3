//! The game screen's state, and what each key does to it.
//!
//! A move takes effect at once and its animation only catches up, so no key has to wait.

use std::fs::File;
use std::io::Write;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use hanoi_core::{Action, Control, Controller, Game, Peg, Reaction};
use ratatui::Frame;
use ratatui::crossterm::event::{KeyCode, MouseButton, MouseEvent, MouseEventKind};

use super::advisor::Advisor;
use super::board::{Flight, Layout, Look};
use super::{FRAME, Screen};

const MOVE_TIME: Duration = Duration::from_millis(260);
/// "Finish it for me" hurries so as to take about this long.
const FINISH_TIME: Duration = Duration::from_secs(10);

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Message {
    None,
    Plain(String),
    Refusal(String),
}

pub struct PlayScreen {
    pub controller: Controller,
    pub(super) look: Look,
    pub(super) cursor: Peg,

    pub(super) flight: Option<Flight>,
    pub(super) message: Message,
    /// The time for each move while finishing, and when the next is due.
    pace: (Duration, Instant),
    /// The searches from here and from the start.
    pub(super) advisors: [Option<Advisor>; 2],
    pub(super) layout: Option<Layout>,
    control: Control,
    log: Option<File>,
    began: Instant,
    /// The time of the log's last row, where the game is resumed.
    pub time_before: Duration,
}

impl PlayScreen {
    pub fn new(
        game: Game,
        names: hanoi_core::PegNames,
        has_colour: bool,
        control: Control,
        log: Option<File>,
    ) -> Self {
        let from_start = game.question().map(|question| Advisor::unasked(question, &control));
        Self {
            controller: Controller::new(game.peg_names(names.clone())),
            look: Look { names, has_colour, ..Look::default() },
            cursor: Peg::A,

            flight: None,
            message: Message::None,
            pace: (MOVE_TIME, Instant::now()),
            advisors: [None, from_start],
            layout: None,
            control,
            log,
            began: Instant::now(),
            time_before: Duration::ZERO,
        }
    }

    fn act(&mut self, action: Action, now: Instant) {
        let reaction = self.controller.act(action);
        self.show(reaction, now);
    }

    fn touch(&mut self, peg: Peg, now: Instant) {
        let reaction = self.controller.act(Action::Touch(peg));
        if reaction != Reaction::Ignored {
            self.flight = None;
            self.show(reaction, now);
            self.cursor = peg;
        }
    }

    fn show(&mut self, reaction: Reaction, now: Instant) {
        let names = &self.look.names;
        let flight =
            |step, lifted_over| Flight { step, began: now, duration: MOVE_TIME, lifted_over };
        self.message = match reaction {
            Reaction::Ignored => return,
            Reaction::Dropped(step) => return self.moved(Some(flight(step, Some(self.cursor)))),
            Reaction::Retraced(step) => return self.moved(Some(flight(step, None))),
            Reaction::RestartUndone => return self.moved(None),
            Reaction::Restarted => {
                self.moved(None);
                Message::Plain("Back at the start. Press u to bring your game back.".into())
            }
            Reaction::Hint(best) => {
                let because = self.controller.game().because().unwrap_or_default();
                Message::Plain(
                    format!("Hint: {}. {because}", best.to_text(names)).trim_end().into(),
                )
            }
            Reaction::Search(question) => {
                self.advisors[0] = Some(Advisor::asked(*question, &self.control));
                Message::None
            }
            Reaction::SearchCancelled => {
                self.advisors[0] = None;
                Message::Plain("Search cancelled.".into())
            }
            Reaction::Finishing(moves) => {
                self.pace = ((FINISH_TIME / moves.max(1) as u32).min(MOVE_TIME * 3 / 2), now);
                Message::None
            }
            Reaction::EmptyPeg(peg) => Message::Refusal(format!(
                "Peg {} is empty: there is nothing to pick up.",
                names.label(peg)
            )),
            Reaction::Illegal(_, why) => Message::Refusal(format!("Not allowed: {why}.")),
            Reaction::NothingToUndo => Message::Refusal("There is nothing to undo.".into()),
            Reaction::NothingToRedo => Message::Refusal("There is nothing to redo.".into()),
            Reaction::TooLongToFinish => Message::Refusal(
                "That would take over a million moves. `hanoi watch` can show them.".into(),
            ),
            _ => Message::None,
        };
    }

    fn moved(&mut self, flight: Option<Flight>) {
        self.flight = flight;
        self.message = self.controller.game().wrong_peg().map_or(Message::None, Message::Plain);
        let question = self.controller.game().question();
        self.advisors[0] = question.map(|question| Advisor::unasked(question, &self.control));
    }

    pub(super) fn peg_named(&self, letter: char) -> Option<Peg> {
        let mut pegs = (0..self.controller.game().puzzle().pegs()).filter_map(Peg::from_index);
        let name = letter.is_alphabetic().then(|| letter.to_lowercase().to_string())?;
        pegs.find(|&peg| self.look.names.label(peg).to_lowercase() == name)
    }

    fn shift_cursor(&mut self, by: isize) {
        let pegs = self.controller.game().puzzle().pegs() as isize;
        let index = (self.cursor.index() as isize + by).rem_euclid(pegs);
        self.cursor = Peg::from_index(index as usize).unwrap_or(Peg::A);
    }

    fn hear_advisors(&mut self, now: Instant) {
        let [from_here, from_start] = self.advisors.each_mut().map(Advisor::poll);
        let has_failed = matches!(from_here, Some(Err(_)));
        for solution in [from_here, from_start].into_iter().flatten().flatten() {
            let reaction = self.controller.learn(solution);
            self.show(reaction, now);
        }
        let game = self.controller.game();
        if game.question().is_none() {
            self.advisors[0] = None;
        } else if has_failed && self.controller.is_waiting() {
            let may_undo = game.statistics().moves() > 0 && game.minimum().is_some();
            let way_out = if may_undo { "Undo to get closer" } else { "Try fewer disks" };
            self.controller.act(Action::Cancel);
            self.message = Message::Refusal(format!(
                "The goal is too far for a search within --memory. {way_out}."
            ));
        }
    }

    fn make_due_moves(&mut self, now: Instant) {
        while let (pace, due) = self.pace
            && due <= now
            && let Some(step) = self.controller.finish_step()
        {
            // After a stall, carry on from now rather than catch up.
            self.pace.1 = due.max(now - 4 * FRAME) + pace;
            self.moved(Some(Flight { step, began: due, duration: pace, lifted_over: None }));
        }
    }
}

impl Screen for PlayScreen {
    fn draw(&mut self, frame: &mut Frame, now: Instant) {
        self.view(frame, now);
    }

    fn key(&mut self, key: KeyCode, now: Instant) {
        let key = match key {
            KeyCode::Char('f' | 'F') if self.peg_named('f').is_none() => KeyCode::Char('!'),
            KeyCode::Char('h' | 'H') if self.peg_named('h').is_none() => KeyCode::Char('?'),
            key => key,
        };
        // Any key stops the finishing. Its own key does that by itself.
        if self.controller.is_finishing() && key != KeyCode::Char('!') {
            self.act(Action::Cancel, now);
        }
        let is_holding = self.controller.held().is_some();
        match key {
            KeyCode::Char(digit @ '1'..='9') => Peg::from_index(digit as usize - '1' as usize)
                .into_iter()
                .for_each(|peg| self.touch(peg, now)),
            KeyCode::Left => self.shift_cursor(-1),
            KeyCode::Right | KeyCode::Tab => self.shift_cursor(1),
            KeyCode::Up if is_holding => {}
            KeyCode::Down if !is_holding => {}
            KeyCode::Up | KeyCode::Down | KeyCode::Enter | KeyCode::Char(' ') => {
                self.touch(self.cursor, now)
            }
            KeyCode::Char('u' | 'U') | KeyCode::Backspace => self.act(Action::Undo, now),
            KeyCode::Char('r' | 'R') => self.act(Action::Redo, now),
            KeyCode::Char('n' | 'N') => self.act(Action::Restart, now),
            KeyCode::Char('?') => self.act(Action::Hint, now),
            KeyCode::Char('!') => self.act(Action::Finish, now),
            KeyCode::Esc => {
                self.message = Message::None;
                self.act(Action::Cancel, now);
            }
            KeyCode::Char(letter) => {
                self.peg_named(letter).into_iter().for_each(|peg| self.touch(peg, now));
            }
            _ => {}
        }
    }

    fn mouse(&mut self, mouse: MouseEvent, now: Instant) {
        let Some(peg) = self.layout.and_then(|layout| layout.peg_at(mouse.column)) else { return };
        let held = self.controller.held();
        match mouse.kind {
            MouseEventKind::Down(MouseButton::Left)
                if self.layout.is_some_and(|layout| layout.spans(mouse.row)) =>
            {
                self.touch(peg, now);
            }
            // The end of a drag. After a plain click the disk stays in the hand.
            MouseEventKind::Up(MouseButton::Left) if held.is_some_and(|from| from != peg) => {
                self.touch(peg, now)
            }
            MouseEventKind::Drag(_) | MouseEventKind::Moved if held.is_some() => self.cursor = peg,
            _ => {}
        }
    }

    fn tick(&mut self, now: Instant) -> Result<Option<Duration>> {
        self.hear_advisors(now);
        self.make_due_moves(now);
        self.flight.take_if(|flight| flight.progress(now).is_none());
        if let Some(file) = &mut self.log {
            file.write_all(
                self.controller
                    .take_log(self.time_before + now.duration_since(self.began))
                    .as_bytes(),
            )
            .context("cannot write the game log")?;
        }
        let is_searching = self.advisors.iter().any(Option::is_some);
        Ok((self.flight.is_some() || self.controller.is_finishing())
            .then_some(FRAME)
            .or(is_searching.then_some(6 * FRAME)))
    }
}
