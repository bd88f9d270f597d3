//! The game screen's state, and what each key does to it.
//!
//! A move takes effect at once and its animation only catches up, so no key has to wait.

use std::fs::File;
use std::io::Write;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use hanoi_core::{Control, Game, Move, Peg};
use ratatui::Frame;
use ratatui::crossterm::event::{KeyCode, MouseButton, MouseEvent, MouseEventKind};

use super::advisor::Advisor;
use super::board::{Flight, Layout, Look};
use super::{FRAME, Screen};

const MOVE_TIME: Duration = Duration::from_millis(260);
/// "Finish it for me" hurries so as to take about this long.
const FINISH_TIME: Duration = Duration::from_secs(10);
const MAX_MOVES_TO_FINISH: u64 = 1_000_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Wish {
    Hint,
    Finish,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Message {
    None,
    Plain(String),
    Refusal(String),
}

pub struct PlayScreen {
    pub game: Game,
    pub(super) look: Look,
    pub(super) cursor: Peg,
    pub(super) held: Option<Peg>,
    pub(super) flight: Option<Flight>,
    pub(super) message: Message,
    /// What the player is waiting for a search to make possible.
    pub(super) wish: Option<Wish>,
    /// While finishing: the time for each move, and when the next is due.
    pub(super) finishing: Option<(Duration, Instant)>,
    /// The searches from here and from the start.
    pub(super) advisors: [Option<Advisor>; 2],
    pub(super) layout: Option<Layout>,
    control: Control,
    log: Option<File>,
    began: Instant,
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
            game: game.peg_names(names),
            look: Look { names, has_colour, ..Look::default() },
            cursor: Peg::A,
            held: None,
            flight: None,
            message: Message::None,
            wish: None,
            finishing: None,
            advisors: [None, from_start],
            layout: None,
            control,
            log,
            began: Instant::now(),
        }
    }

    /// Picks up from the peg, or drops on it.
    fn touch(&mut self, peg: Peg, now: Instant) {
        if peg.index() >= self.game.puzzle().pegs() || self.game.is_solved() {
            return;
        }
        let over = std::mem::replace(&mut self.cursor, peg);
        self.flight = None;
        let Some(from) = self.held.take() else {
            self.held = self.game.position().top(peg).map(|_| peg);
            let empty = || {
                Message::Refusal(format!(
                    "Peg {} is empty: there is nothing to pick up.",
                    self.look.names.label(peg)
                ))
            };
            self.message = if self.held.is_some() { Message::None } else { empty() };
            return;
        };
        match self.game.play(from, peg) {
            Ok(Some(step)) => self.moved(Some(Flight {
                step,
                began: now,
                duration: MOVE_TIME,
                lifted_over: Some(over),
            })),
            Ok(None) => self.message = Message::None,
            Err(why) => self.message = Message::Refusal(format!("Not allowed: {why}.")),
        }
    }

    fn moved(&mut self, flight: Option<Flight>) {
        (self.flight, self.held, self.wish, self.message) = (flight, None, None, Message::None);
        self.advisors[0] =
            self.game.question().map(|question| Advisor::unasked(question, &self.control));
    }

    fn replay(&mut self, step: Option<Move>, otherwise: &str, now: Instant) {
        match step {
            Some(step) => self.moved(Some(Flight {
                step,
                began: now,
                duration: MOVE_TIME,
                lifted_over: None,
            })),
            None => self.message = Message::Refusal(otherwise.into()),
        }
    }

    fn ask(&mut self, wish: Wish, now: Instant) {
        if self.game.is_solved() {
            return;
        }
        self.held = None;
        if let Some(question) = self.game.question() {
            if self.wish.replace(wish).is_none() {
                self.advisors[0] = Some(Advisor::asked(question, &self.control));
            }
            return;
        }
        match (
            wish,
            self.game
                .remaining()
                .and_then(|moves| moves.to_u64())
                .filter(|&moves| moves <= MAX_MOVES_TO_FINISH),
        ) {
            (Wish::Hint, _) => {
                let hint = self
                    .game
                    .hint()
                    .map(|best| format!("Hint: {}.", best.to_text(self.look.names)));
                self.message = hint.map_or(Message::None, Message::Plain);
            }
            (Wish::Finish, Some(moves)) => {
                self.finishing =
                    Some(((FINISH_TIME / moves.max(1) as u32).min(MOVE_TIME * 3 / 2), now))
            }
            (Wish::Finish, None) => {
                self.message = Message::Refusal(
                    "That would take over a million moves. `hanoi watch` can show them.".into(),
                )
            }
        }
    }

    fn shift_cursor(&mut self, by: usize) {
        self.cursor = Peg::from_index((self.cursor.index() + by) % self.game.puzzle().pegs())
            .unwrap_or(Peg::A);
    }

    fn hear_advisors(&mut self, now: Instant) {
        let [from_here, from_start] = self.advisors.each_mut().map(Advisor::poll);
        for solution in [from_here.clone(), from_start].into_iter().flatten().flatten() {
            self.game.learn(solution);
        }
        if let Some(wish) = self.wish.take_if(|_| self.game.question().is_none()) {
            self.advisors[0] = None;
            self.ask(wish, now);
        } else if matches!(from_here, Some(Err(_))) && self.wish.take().is_some() {
            let may_undo = self.game.statistics().moves() > 0 && self.game.minimum().is_some();
            let way_out = if may_undo { "Undo to get closer" } else { "Try fewer disks" };
            self.message = Message::Refusal(format!(
                "The goal is too far for a search within --memory. {way_out}."
            ));
        }
    }

    fn go_on_finishing(&mut self, now: Instant) {
        while let Some((pace, due)) = self.finishing.filter(|&(_, due)| due <= now) {
            let step = self.game.play_best();
            // After a stall, carry on from now rather than catch up.
            self.finishing = step.map(|_| (pace, due.max(now - 4 * FRAME) + pace));
            self.moved(step.map(|step| Flight {
                step,
                began: due,
                duration: pace,
                lifted_over: None,
            }));
        }
    }
}

impl Screen for PlayScreen {
    fn draw(&mut self, frame: &mut Frame, now: Instant) {
        self.view(frame, now);
    }

    fn key(&mut self, key: KeyCode, now: Instant) {
        let was_finishing = self.finishing.take().is_some();
        match key {
            KeyCode::Char(digit @ '1'..='9') => Peg::from_index(digit as usize - '1' as usize)
                .into_iter()
                .for_each(|peg| self.touch(peg, now)),
            KeyCode::Left => self.shift_cursor(self.game.puzzle().pegs() - 1),
            KeyCode::Right | KeyCode::Tab => self.shift_cursor(1),
            KeyCode::Up if self.held.is_some() => {}
            KeyCode::Down if self.held.is_none() => {}
            KeyCode::Up | KeyCode::Down | KeyCode::Enter | KeyCode::Char(' ') => {
                self.touch(self.cursor, now)
            }
            KeyCode::Char('u' | 'U') | KeyCode::Backspace => {
                let step = self.game.undo();
                self.replay(step, "There is nothing to undo.", now);
            }
            KeyCode::Char('r' | 'R') => {
                let step = self.game.redo();
                self.replay(step, "There is nothing to redo.", now);
            }
            KeyCode::Char('n' | 'N') => {
                self.game.restart();
                self.moved(None);
            }
            KeyCode::Char('h' | 'H' | '?') => self.ask(Wish::Hint, now),
            KeyCode::Char('f' | 'F') if !was_finishing => self.ask(Wish::Finish, now),
            KeyCode::Esc if self.wish.take().is_some() => {
                (self.advisors[0], self.message) =
                    (None, Message::Plain("Search cancelled.".into()))
            }
            KeyCode::Esc => (self.held, self.message) = (None, Message::None),
            _ => {}
        }
    }

    fn mouse(&mut self, mouse: MouseEvent, now: Instant) {
        let Some(peg) = self.layout.and_then(|layout| layout.peg_at(mouse.column)) else { return };
        match mouse.kind {
            MouseEventKind::Down(MouseButton::Left)
                if self.layout.is_some_and(|layout| layout.spans(mouse.row)) =>
            {
                self.finishing = None;
                self.touch(peg, now);
            }
            // The end of a drag. After a plain click the disk stays in the hand.
            MouseEventKind::Up(MouseButton::Left) if self.held.is_some_and(|from| from != peg) => {
                self.touch(peg, now)
            }
            MouseEventKind::Drag(_) | MouseEventKind::Moved if self.held.is_some() => {
                self.cursor = peg
            }
            _ => {}
        }
    }

    fn tick(&mut self, now: Instant) -> Result<Option<Duration>> {
        self.hear_advisors(now);
        self.go_on_finishing(now);
        self.flight.take_if(|flight| flight.progress(now).is_none());
        if let Some(file) = &mut self.log {
            file.write_all(self.game.take_log(now.duration_since(self.began)).as_bytes())
                .context("cannot write the game log")?;
        }
        let is_searching = self.advisors.iter().any(Option::is_some);
        Ok((self.flight.is_some() || self.finishing.is_some())
            .then_some(FRAME)
            .or(is_searching.then_some(6 * FRAME)))
    }
}
