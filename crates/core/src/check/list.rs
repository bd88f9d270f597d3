//! One candidate for being the answer: its moves are replayed as they come, in bounded memory.

use super::fault::{Fault, Reason};
use super::meaning::{attempt, leading_numbers_count};
use super::read_as::{Form, Numbering, ReadAs};
use super::replay::{Replay, Setting};
use crate::notation::PegNames;
use crate::notation::moves::{PegRef, Said, Spot};

/// The first moves are held back. They show what the numbers mean, and most candidates are
/// dropped before they have this many, at no cost.
const HELD_MOVES: usize = 4096;

/// A list that has been read to its end.
pub(super) struct Graded<'a> {
    pub replay: Replay<'a>,
    pub moves: u64,
    /// Why reading stopped early.
    pub unreadable: Option<Fault>,
    pub read_as: ReadAs,
}

#[derive(Debug)]
pub(super) struct MoveList<'a> {
    setting: &'a Setting,
    pub read_as: ReadAs,
    pub moves: u64,
    pub last: Option<Said>,
    pub unreadable: Option<Fault>,
    /// The number on a line of its own before the moves.
    pub stated_count: Option<u64>,
    has_numbered_pegs: bool,
    numbering: Option<(PegNames, Numbering)>,
    /// Each move with its line and the end of its text in `held_text`.
    held: Vec<(Said, u64, usize)>,
    held_text: Vec<u8>,
    /// One for each numbering that is still possible.
    replays: Vec<Replay<'a>>,
}

impl<'a> MoveList<'a> {
    pub(super) fn new(setting: &'a Setting) -> Self {
        Self {
            setting,
            read_as: ReadAs::default(),
            moves: 0,
            last: None,
            unreadable: None,
            stated_count: None,
            has_numbered_pegs: false,
            numbering: setting
                .names
                .filter(|&names| names != PegNames::Letters)
                .map(|names| (names, Numbering::Option)),
            held: Vec::new(),
            held_text: Vec::new(),
            replays: Vec::new(),
        }
    }

    /// Whether the last move was on the line before this one.
    pub(super) fn is_just_above(&self, line: u64) -> bool {
        self.read_as.lines.is_some_and(|(_, last)| last + 1 == line)
    }

    /// Whether a move on this line would keep the list's spacing, which may be wider than that.
    pub(super) fn would_go_on_at(&self, line: u64) -> bool {
        self.read_as.lines.is_some_and(|(first, last)| {
            let spacing = (last - first).checked_div(self.moves - 1).unwrap_or(2);
            line > last && line - last <= spacing.max(1)
        })
    }

    fn has_ended(&self) -> bool {
        self.read_as.truncated || self.unreadable.is_some()
    }

    #[inline]
    pub(super) fn push(&mut self, said: Said, form: Form, spot: Spot) {
        if self.has_ended() {
            return;
        }
        (self.moves, self.last) = (self.moves + 1, Some(said));
        self.read_as.cover(form, spot.line);
        if matches!(said.to, PegRef::Number(_)) {
            self.meet_number(said);
        }
        if self.replays.is_empty() {
            self.held_text.extend(spot.text);
            self.held.push((said, spot.line, self.held_text.len()));
            if self.held.len() == HELD_MOVES {
                self.release();
            }
        } else {
            self.play(said, spot);
        }
    }

    /// Pushes moves like ones that it has had, and returns how many. Once it is known what their numbers mean, they go
    /// straight to the one replay.
    #[inline]
    pub(super) fn push_all<'t>(
        &mut self,
        moves: impl Iterator<Item = (&'t (Said, Form), Spot<'t>)>,
    ) -> u64 {
        let (is_open, mut count) = (!self.has_ended(), 0);
        match &mut self.replays[..] {
            [replay] if is_open => {
                let mut last = None;
                for ((said, form), spot) in moves {
                    replay.attempt(attempt(said, replay, self.read_as.leading_steps), spot);
                    (last, count) = (Some((*said, *form, spot.line)), count + 1);
                }
                self.moves += count;
                if let Some((said, form, line)) = last {
                    self.last = Some(said);
                    self.read_as.cover(form, line);
                }
            }
            _ => {
                for (&(said, form), spot) in moves {
                    self.push(said, form, spot);
                    count += 1;
                }
            }
        }
        count
    }

    pub(super) fn push_unreadable(&mut self, message: &str, spot: Spot) {
        if !self.has_ended() {
            self.unreadable =
                Some(Fault::at(Reason::UnreadableMove, message.into(), self.moves + 1, spot));
        }
    }

    pub(super) fn truncate(&mut self) {
        self.read_as.truncated |= self.unreadable.is_none();
    }

    pub(super) fn finish(mut self) -> Graded<'a> {
        if self.stated_count.is_some() && self.read_as.form == Some(Form::Short) {
            self.read_as.truncated |=
                self.unreadable.is_none() && self.stated_count > Some(self.moves);
        }
        // A number above a table is its title.
        if self.has_numbered_pegs
            && self.numbering.is_none()
            && self.stated_count.is_some()
            && self.read_as.form != Some(Form::Table)
        {
            self.settle(PegNames::FromOne, Numbering::CountLine);
        }
        if self.replays.is_empty() {
            self.release();
        }
        let Self { setting, mut read_as, moves, mut unreadable, mut replays, .. } = self;
        let mut replay = replays.pop().expect("there is a replay for each numbering");
        if self.has_numbered_pegs {
            read_as.numbering =
                Some(self.numbering.unwrap_or((replay.names, Numbering::NoDifference)));
        } else {
            read_as.numbering = (moves > 0).then_some((PegNames::Letters, Numbering::List));
        }
        let outcome = |replay: &Replay| {
            (
                replay.played,
                replay.first_violation.as_ref().map(|fault| (fault.number, fault.reason)),
            )
        };
        if replays.pop().is_some_and(|other| {
            outcome(&other) != outcome(&replay) || other.position != replay.position
        }) {
            let message = "the pegs could be counted from 0 or from 1, with different results; add --peg-names 0 or --peg-names 1";
            unreadable.get_or_insert(Fault::overall(Reason::AmbiguousPegs, message));
            (replay, read_as.numbering) = (Replay::new(setting, PegNames::Letters), None);
        }
        Graded { replay, moves, unreadable, read_as }
    }

    #[inline]
    fn meet_number(&mut self, said: Said) {
        // Letters have meant the same in every numbering, so one replay has stood for all.
        if !std::mem::replace(&mut self.has_numbered_pegs, true)
            && let Some(replay) = self.replays.pop()
        {
            self.fan_out(replay);
        }
        if self.numbering.is_none() {
            self.look_for_numbering(said);
        }
    }

    /// Goes on from `replay` in each numbering that is possible.
    fn fan_out(&mut self, replay: Replay<'a>) {
        let readings = self
            .numbering
            .map_or(vec![PegNames::FromZero, PegNames::FromOne], |(names, _)| vec![names]);
        self.replays =
            readings.into_iter().map(|names| Replay { names, ..replay.clone() }).collect();
    }

    fn look_for_numbering(&mut self, said: Said) {
        let telling = |peg| match peg {
            PegRef::Number(0) => Some(PegNames::FromZero),
            PegRef::Number(number) if number as usize == self.setting.oracle.puzzle.pegs() => {
                Some(PegNames::FromOne)
            }
            _ => None,
        };
        if let Some(names) = said.from.into_iter().chain([said.to]).find_map(telling) {
            self.settle(names, Numbering::List);
        }
    }

    fn settle(&mut self, names: PegNames, by: Numbering) {
        self.numbering = Some((names, by));
        self.replays.retain(|replay| replay.names == names);
    }

    /// Begins the replays with the moves held so far.
    fn release(&mut self) {
        let replay = Replay::new(self.setting, self.setting.names.unwrap_or_default());
        if self.has_numbered_pegs {
            self.fan_out(replay);
        } else {
            self.replays.push(replay);
        }
        self.read_as.leading_steps = leading_numbers_count(
            self.held.iter().map(|held| held.0),
            self.setting.oracle.puzzle.disks(),
        );
        let (held, text, mut start) =
            (std::mem::take(&mut self.held), std::mem::take(&mut self.held_text), 0);
        for (said, line, end) in held {
            self.play(said, Spot { line, text: &text[std::mem::replace(&mut start, end)..end] });
        }
    }

    #[inline]
    fn play(&mut self, said: Said, spot: Spot) {
        for replay in &mut self.replays {
            replay.attempt(attempt(&said, replay, self.read_as.leading_steps), spot);
        }
    }
}
