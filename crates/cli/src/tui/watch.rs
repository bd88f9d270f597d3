//! The state of the screen that plays a list of moves, and what each key does to it.

use std::time::{Duration, Instant};

use anyhow::Result;
use hanoi_core::{Count, Disk, Move, Moves, Peg, PegNames, Position, Puzzle, Solution};
use ratatui::Frame;
use ratatui::crossterm::event::{KeyCode, MouseEvent, MouseEventKind};
use ratatui::layout::Rect;

use super::board::{Flight, Look};
use super::{FRAME, Screen};

/// Moves a second.
pub const SPEEDS: std::ops::RangeInclusive<f64> = 0.25..=4096.0;
const LONGEST_TRAIL: usize = 16;

pub struct WatchScreen {
    pub(super) puzzle: Puzzle,
    pub(super) solution: Solution,
    /// What to say after the last move.
    pub(super) ending: String,
    pub(super) step: Count,
    pub(super) position: Position,
    pub(super) last_move: Option<Move>,
    rest: Moves,
    pub(super) look: Look,
    pub(super) shows_calls: bool,
    /// The pegs that the followed disk has visited lately, each with the step that took it there.
    pub(super) trail: Vec<(Peg, Option<Count>)>,
    pub(super) flight: Option<Flight>,
    pub(super) speed: f64,
    /// When the next move is due, unless paused.
    pub(super) due: Option<Instant>,
    pub(super) gauge: Rect,
}

pub struct Settings {
    pub names: PegNames,
    pub has_colour: bool,
    pub by_parity: bool,
    pub followed: Option<Disk>,
    pub speed: f64,
    pub is_paused: bool,
}

impl WatchScreen {
    pub fn new(puzzle: Puzzle, solution: Solution, ending: String, settings: Settings) -> Self {
        let Settings { names, has_colour, by_parity, followed, speed, is_paused } = settings;
        let mut screen = Self {
            position: puzzle.start().clone(),
            rest: solution.moves(),
            puzzle,
            shows_calls: !solution.calls_at(&solution.length().portion(3, 4)).is_empty()
                || !solution.calls_at(solution.length()).is_empty(),
            solution,
            ending,
            step: Count::default(),
            last_move: None,
            look: Look { names, has_colour, by_parity, followed },
            trail: Vec::new(),
            flight: None,
            speed,
            due: (!is_paused).then(|| Instant::now() + Duration::from_millis(600)),
            gauge: Rect::ZERO,
        };
        screen.restart_trail();
        screen
    }

    fn pace(&self) -> Duration {
        Duration::from_secs_f64(1.0 / self.speed)
    }

    fn fly(&mut self, step: Move, began: Instant) {
        self.flight = Some(Flight {
            step,
            began,
            duration: self.pace().mul_f32(0.9).min(Duration::from_secs(1)),
            lifted_over: None,
        });
    }

    fn forward(&mut self, began: Instant) {
        let Some(step) =
            self.rest.next().filter(|&step| self.position.play(self.puzzle.rules(), step).is_ok())
        else {
            self.due = None;
            return;
        };
        (self.step, self.last_move) = (&self.step + &1.into(), Some(step));
        self.fly(step, began);
        if self.look.followed == Some(step.disk()) {
            self.trail.push((step.to(), Some(self.step.clone())));
            self.trail.drain(..self.trail.len().saturating_sub(LONGEST_TRAIL));
        }
    }

    fn back(&mut self, now: Instant) {
        let Some((before, undone)) = self.step.checked_sub(&1.into()).zip(self.last_move) else {
            return;
        };
        let mut trail = std::mem::take(&mut self.trail);
        trail.pop_if(|_| self.look.followed == Some(undone.disk()));
        self.seek(before);
        self.fly(undone.reversed(), now);
        if !trail.is_empty() {
            self.trail = trail;
        }
    }

    fn seek(&mut self, step: Count) {
        if let (Ok((last_move, position)), Ok((_, rest))) =
            (self.solution.at(&step), self.solution.after(&step))
        {
            (self.step, self.last_move, self.position, self.rest, self.flight) =
                (step, last_move, position, rest, None);
            self.restart_trail();
        }
    }

    fn restart_trail(&mut self) {
        self.trail = self
            .look
            .followed
            .and_then(|disk| self.position.peg_of(disk))
            .map(|peg| (peg, None))
            .into_iter()
            .collect();
    }

    /// Goes round the disks, with a stop at none.
    fn follow(&mut self, by: usize) {
        self.look.followed = Disk::new(
            (self.look.followed.map_or(0, Disk::number) + by) % (self.puzzle.disks() + 1),
        );
        self.restart_trail();
    }

    fn change_speed(&mut self, factor: f64, now: Instant) {
        self.speed = (self.speed * factor).clamp(*SPEEDS.start(), *SPEEDS.end());
        self.due = self.due.map(|due| due.min(now + self.pace()));
    }
}

impl Screen for WatchScreen {
    fn draw(&mut self, frame: &mut Frame, now: Instant) {
        self.view(frame, now);
    }

    fn key(&mut self, key: KeyCode, now: Instant) {
        if matches!(
            key,
            KeyCode::Left
                | KeyCode::Right
                | KeyCode::Home
                | KeyCode::End
                | KeyCode::Char('g' | 'G')
        ) {
            self.due = None;
        }
        match key {
            KeyCode::Char(' ') | KeyCode::Enter if self.due.is_some() => self.due = None,
            KeyCode::Char(' ') | KeyCode::Enter => {
                if self.step == *self.solution.length() {
                    self.seek(Count::default());
                }
                self.due = Some(now);
            }
            KeyCode::Right => self.forward(now),
            KeyCode::Left => self.back(now),
            KeyCode::Up | KeyCode::Char('+' | '=') => self.change_speed(2.0, now),
            KeyCode::Down | KeyCode::Char('-') => self.change_speed(0.5, now),
            KeyCode::Home | KeyCode::Char('g') => self.seek(Count::default()),
            KeyCode::End | KeyCode::Char('G') => self.seek(self.solution.length().clone()),
            KeyCode::Char(digit @ '0'..='9') => {
                self.seek(self.solution.length().portion(digit as u32 - '0' as u32, 10))
            }
            KeyCode::Char('f') => self.follow(1),
            KeyCode::Char('F') => self.follow(self.puzzle.disks()),
            KeyCode::Char('p') => self.look.by_parity ^= true,
            KeyCode::Char('s') => self.shows_calls ^= true,
            _ => {}
        }
    }

    fn mouse(&mut self, mouse: MouseEvent, _: Instant) {
        if matches!(mouse.kind, MouseEventKind::Down(_) | MouseEventKind::Drag(_))
            && self.gauge.contains((mouse.column, mouse.row).into())
        {
            self.seek(
                self.solution
                    .length()
                    .portion((mouse.column - self.gauge.x).into(), (self.gauge.width - 1).into()),
            );
        }
    }

    fn tick(&mut self, now: Instant) -> Result<Option<Duration>> {
        while let Some(due) = self.due.filter(|&due| due <= now) {
            // After a stall, carry on from now rather than catch up.
            let due = due.max(now - 4 * FRAME);
            self.due = Some(due + self.pace());
            self.forward(due);
        }
        self.flight.take_if(|flight| flight.progress(now).is_none());
        Ok(self.flight.map(|_| FRAME).or(self.due.map(|due| (due - now).max(FRAME))))
    }
}
