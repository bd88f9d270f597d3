//! One candidate for being the answer: its moves are replayed as they come, in bounded memory.

use super::replay::{Replay, Setting};
use super::report::{Fault, Form, Numbering, ReadAs, Reason};
use crate::notation::moves::{DiskRef, PegRef, Said, Spot};
use crate::notation::{Attempt, PegNames};
use crate::puzzle::{Disk, Peg, Position};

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

    fn has_ended(&self) -> bool {
        self.read_as.truncated || self.unreadable.is_some()
    }

    #[inline]
    pub(super) fn push(&mut self, said: Said, form: Form, spot: Spot) {
        if self.has_ended() {
            return;
        }
        self.moves += 1;
        self.read_as.cover(form, spot.line);
        self.has_numbered_pegs |= matches!(said.to, PegRef::Number(_));
        if self.numbering.is_none() && self.has_numbered_pegs {
            self.look_for_numbering(said);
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

    /// Pushes many moves, and returns how many. Once it is known what their numbers mean, they go
    /// straight to the one replay.
    #[inline]
    pub(super) fn push_all<'t>(
        &mut self,
        moves: impl Iterator<Item = (&'t (Said, Form), Spot<'t>)>,
    ) -> u64 {
        let (is_open, mut count) = (!self.has_ended(), 0);
        match &mut self.replays[..] {
            [replay] if is_open && self.has_numbered_pegs => {
                let mut last = None;
                for ((said, form), spot) in moves {
                    replay.attempt(attempt(said, replay, self.read_as.leading_steps), spot);
                    (last, count) = (Some((form, spot.line)), count + 1);
                }
                self.moves += count;
                last.into_iter().for_each(|(&form, line)| self.read_as.cover(form, line));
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
        if self.numbering.is_none()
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
            replay.names = setting.names.unwrap_or_default();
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
        let readings = self
            .numbering
            .map_or(vec![PegNames::FromZero, PegNames::FromOne], |(names, _)| vec![names]);
        let letters_only = !self.has_numbered_pegs && self.held.len() < HELD_MOVES;
        let readings =
            if letters_only { vec![self.setting.names.unwrap_or_default()] } else { readings };
        self.replays = readings.into_iter().map(|names| Replay::new(self.setting, names)).collect();
        self.read_as.leading_steps =
            leading_numbers_count(&self.held, self.setting.oracle.puzzle.disks());
        let (held, text, mut start) =
            (std::mem::take(&mut self.held), std::mem::take(&mut self.held_text), 0);
        for (said, line, end) in held {
            self.play(said, Spot { line, text: &text[std::mem::replace(&mut start, end)..end] });
        }
    }

    #[inline]
    fn play(&mut self, said: Said, spot: Spot) {
        for replay in &mut self.replays {
            let attempt = attempt(&said, replay, self.read_as.leading_steps);
            // Letters in, letters out, whichever numbering this replay stands for.
            let names = replay.names;
            if !self.has_numbered_pegs {
                replay.names = self.setting.names.unwrap_or_default();
            }
            replay.attempt(attempt, spot);
            replay.names = names;
        }
    }
}

/// What a written move means in one replay.
#[inline(always)]
fn attempt(said: &Said, replay: &Replay, leading_steps: bool) -> Attempt {
    let (first, position) = (u32::from(replay.names == PegNames::FromOne), &replay.position);
    let disk = match said.disk {
        DiskRef::Leading(_) if leading_steps => None,
        DiskRef::Unsaid => None,
        DiskRef::Number(number) | DiskRef::Leading(number) => Some(Disk(number)),
        DiskRef::Middle => (position.disks() == 3).then_some(Disk(2)),
        DiskRef::Largest => Some(Disk(position.disks() as u32)),
    };
    let home = || disk.and_then(|disk| position.peg_of(disk)).unwrap_or(Peg::A);
    Attempt {
        disk,
        from: said.from.map_or_else(home, |from| resolve(from, first, position)),
        to: resolve(said.to, first, position),
    }
}

/// A number beyond the pegs gives a peg that no puzzle has.
#[inline]
fn resolve(peg: PegRef, first: u32, position: &Position) -> Peg {
    match peg {
        PegRef::Index(index) => Peg(index),
        PegRef::Middle if position.pegs() % 2 == 1 => Peg(position.pegs() as u8 / 2),
        PegRef::Middle => Peg(99),
        PegRef::Rightmost => Peg(position.pegs() as u8 - 1),
        PegRef::Number(number) => Peg(number.wrapping_sub(first).min(99) as u8),
    }
}

/// Whether the numbers that lead the moves go 1, 2, 3 …, a rare slip allowed. Disks never do for long.
fn leading_numbers_count(held: &[(Said, u64, usize)], disks: usize) -> bool {
    let leading = |(index, (said, ..)): (i64, &(Said, u64, usize))| match said.disk {
        DiskRef::Leading(number) => Some((i64::from(number), index)),
        _ => None,
    };
    let numbers: Vec<(i64, i64)> = (0..).zip(held).filter_map(leading).collect();
    let slips =
        numbers.windows(2).filter(|pair| pair[1].0 - pair[0].0 != pair[1].1 - pair[0].1).count();
    let fit_disks = numbers.iter().all(|(number, _)| (1..=disks as i64).contains(number));
    match numbers[..] {
        [] => false,
        [(only, _)] => only == 0,
        [(first, index), ..] => slips <= numbers.len() / 6 && (first - index <= 1 || !fit_disks),
    }
}
