//! Grading one attempt as its entries come, in bounded memory.
//!
//! Numbered pegs may be counted from 0 or from 1. Both readings are replayed until the list shows
//! which is meant.

use super::fault::{Fault, Reason, Spot};
use super::naming::{Naming, leading_numbers_are_steps};
use super::read_as::{Numbering, ReadAs};
use super::replay::Replay;
use super::report::Verdict;
use super::rubric::Rubric;
use crate::advice::{Advice, Message, OptionName};
use crate::notation::{PegNames, TriedMove};
use crate::puzzle::{Disk, Peg};
use crate::read::{DiskRef, Entry, Form, PegRef, Said, State, Written};

#[derive(Debug, Clone)]
pub(super) struct Grading<'a> {
    rubric: &'a Rubric,
    /// One for each numbering that is still possible.
    replays: Vec<Replay<'a>>,
    numbering: Option<Numbering>,
    moves: u64,
    unreadable: Option<Fault>,
    read_as: ReadAs,
    /// The number on a line of its own before the moves.
    stated_count: Option<u32>,
    last_step: Option<u32>,
    last_homes: Option<Vec<Peg>>,
}

/// An attempt that has been graded to its end.
pub(super) struct Graded<'a> {
    pub replay: Replay<'a>,
    pub moves: u64,
    /// Why reading stopped early.
    pub unreadable: Option<Fault>,
    pub read_as: ReadAs,
}

impl<'a> Grading<'a> {
    /// `opening` are the first moves, which show what the names and numbers mean.
    pub(super) fn new(
        rubric: &'a Rubric,
        opening: impl Iterator<Item = Written> + Clone,
        is_analysed: bool,
    ) -> Self {
        let (naming, unreadable) = match Naming::of(opening.clone(), rubric) {
            Ok(naming) => (naming, None),
            Err(message) => {
                (Naming::STANDARD, Some(Fault::overall(Reason::AmbiguousPegs, message)))
            }
        };
        Self {
            rubric,
            replays: vec![Replay::new(rubric, naming, is_analysed)],
            numbering: None,
            moves: 0,
            unreadable,
            read_as: ReadAs {
                leading_steps: leading_numbers_are_steps(opening, rubric),
                ..ReadAs::default()
            },
            stated_count: None,
            last_step: None,
            last_homes: None,
        }
    }

    pub(super) fn take(&mut self, entries: &[Entry], texts: &[u8]) {
        let mut entries = entries;
        while let Some((entry, rest)) = self.play_legal_moves(entries).split_first() {
            entries = rest;
            let spot = Spot { line: entry.line, text: entry.text(texts) };
            if self.read_as.truncated || self.unreadable.is_some() {
                self.pass_over(entry, spot);
                continue;
            }
            match &entry.said {
                Said::Move(written, form) => self.take_move(*written, *form, entry.step, spot),
                Said::State(state) => self.take_state(state, spot),
                Said::Unclear(why) => self.give_up(why, spot),
                // An ellipsis after a closed bracket is not about the list.
                Said::Gap { is_in_list } => {
                    self.read_as.truncated =
                        self.read_as.form.is_some_and(|form| *is_in_list || form != Form::List);
                }
                Said::Count(count) if self.moves == 0 => self.stated_count = Some(*count),
                _ => {}
            }
        }
    }

    /// Plays moves while they are legal and bring nothing new, as nearly all of a long list do.
    /// Returns the other entries.
    fn play_legal_moves<'e>(&mut self, entries: &'e [Entry]) -> &'e [Entry] {
        let is_under_way = self.moves > 0 && !self.read_as.truncated && self.unreadable.is_none();
        let ([replay], true) = (&mut self.replays[..], is_under_way) else { return entries };
        let (rules, has_numbering) = (self.rubric.puzzle().rules(), self.numbering.is_some());
        let (leading_steps, first_disk) = (self.read_as.leading_steps, self.rubric.first_disk);
        let mut play = |entry: &Entry| {
            let written = entry.said.written().filter(|_| !replay.has_stopped())?;
            let from = replay.naming.known_peg(written.from?, has_numbering)?;
            let to = replay.naming.known_peg(written.to, has_numbering)?;
            let disk = disk_of(written, leading_steps, first_disk);
            let step = rules.check(&replay.position, disk, from, to).ok()?;
            if entry.step.is_some() && entry.step == self.last_step {
                return None;
            }
            self.last_step = entry.step.or(self.last_step);
            replay.transcript.add(TriedMove { disk, from, to });
            replay.play(step);
            Some(())
        };
        let (played, rest) = entries.split_at(entries.iter().map_while(&mut play).count());
        self.moves += played.len() as u64;
        if let Some(Entry { said: Said::Move(_, form), line, .. }) = played.last() {
            self.read_as.cover(*form, *line);
        }
        rest
    }

    fn take_move(&mut self, written: Written, form: Form, step: Option<u32>, spot: Spot) {
        if self.numbering.is_none() && written.pegs().any(|peg| matches!(peg, PegRef::Number(_))) {
            self.meet_numbers(written);
        }
        let disk = disk_of(written, self.read_as.leading_steps, self.rubric.first_disk);
        if self
            .replays
            .iter_mut()
            .try_for_each(|replay| replay.try_written(written, disk, spot))
            .is_none()
        {
            return self.give_up(
                "this move calls a peg by a word, where the others use letters or numbers",
                spot,
            );
        }
        self.moves += 1;
        self.read_as.cover(form, spot.line);
        if step.is_some() && std::mem::replace(&mut self.last_step, step) == step {
            self.read_as.repeated_step = self.read_as.repeated_step.or(step.zip(Some(spot.line)));
        }
    }

    fn take_state(&mut self, state: &State, spot: Spot) {
        let homes = match &state.homes {
            Ok(homes) => homes,
            Err(why) => return self.give_up(why, spot),
        };
        self.read_as.cover(state.form, spot.line);
        let replay = &mut self.replays[0];
        // A position that is shown again is a disk put back, and no move.
        if self.last_homes.as_ref() != Some(homes) {
            self.moves += u64::from(replay.has_stopped() || replay.position.homes() != homes);
            replay.try_reaching(homes, self.last_homes.is_none(), spot);
            self.last_homes = Some(homes.clone());
        }
        if !state.is_in_order && replay.violations == 0 {
            self.give_up(
                "a peg's disks are not in order of size here, which no legal move can bring about",
                spot,
            );
        }
    }

    /// Compares a position that is stated after the moves so far with the true one.
    pub(super) fn compare(&mut self, stated: &State, spot: Spot) {
        if !self.read_as.truncated && self.unreadable.is_none() {
            self.replays.iter_mut().for_each(|replay| replay.compare(stated, spot));
        }
    }

    #[cold]
    fn give_up(&mut self, why: &str, spot: Spot) {
        self.unreadable = Some(Fault::at(Reason::UnreadableMove, why.into(), self.moves + 1, spot));
    }

    #[cold]
    fn pass_over(&mut self, entry: &Entry, spot: Spot) {
        let is_ambiguous =
            self.unreadable.as_ref().is_some_and(|fault| fault.reason == Reason::AmbiguousPegs);
        match entry.said {
            Said::Move(_, form) if is_ambiguous => {
                self.moves += 1;
                self.read_as.cover(form, spot.line);
            }
            Said::Move(..)
                if self.unreadable.is_none()
                    && self.replays.iter().any(|replay| self.rubric.is_goal(&replay.position)) =>
            {
                self.give_up(
                    "the list goes on beyond the goal, after moves that are left out",
                    spot,
                );
            }
            Said::Move(..) | Said::Unclear(_) => {
                self.read_as.skipped.add(spot, "it comes after the list breaks off")
            }
            _ => {}
        }
    }

    fn meet_numbers(&mut self, written: Written) {
        if !self.replays[0].naming.counts_pegs() {
            return;
        }
        // Letters have meant the same in both numberings, so one replay has stood for both.
        if !std::mem::replace(&mut self.replays[0].has_numbers, true) {
            self.replays.push(self.replays[0].clone());
            self.replays[1].naming.first_number = 1;
        }
        let shown_by = |peg| match peg {
            PegRef::Number(0) => Some(0),
            PegRef::Number(number) if number as usize == self.rubric.puzzle().pegs() => Some(1),
            _ => None,
        };
        if let Some(first) = self.rubric.names.and_then(PegNames::first_number) {
            self.settle(first as usize, Numbering::Option);
        } else if let Some(first) = written.pegs().find_map(shown_by) {
            self.settle(first, Numbering::List);
        }
    }

    fn settle(&mut self, first_number: usize, by: Numbering) {
        self.numbering = Some(by);
        self.replays.remove(1 - first_number);
    }

    /// The moves before the first fault, in the best reading.
    pub(super) fn legal_moves(&self) -> u64 {
        let legal = |replay: &Replay| {
            replay
                .first_violation
                .as_ref()
                .and_then(|fault| fault.number)
                .map_or(replay.played, |number| number - 1)
        };
        self.replays.iter().map(legal).max().unwrap_or(0)
    }

    pub(super) fn finish(mut self) -> Graded<'a> {
        if self.read_as.form == Some(Form::Short) && self.unreadable.is_none() {
            self.read_as.truncated |=
                self.stated_count.is_some_and(|count| u64::from(count) > self.moves);
            // The number of disks there is rather the echo of a program's input.
            let is_total = |&count: &u32| count as usize != self.rubric.puzzle().disks();
            self.read_as.count_line = self.stated_count.filter(is_total);
        }
        // Judges print the count, and number pegs from 1. A number above a table is its title.
        if self.replays.len() > 1
            && self.stated_count > Some(0)
            && self.read_as.form != Some(Form::Table)
        {
            self.settle(1, Numbering::CountLine);
        }
        let Self { rubric, mut read_as, moves, mut unreadable, mut replays, numbering, .. } = self;
        let mut replay = replays.pop().expect("there is a replay for each numbering");
        let is_stated =
            rubric.names.is_some_and(|names| names.own().is_some()) && !replay.naming.counts_pegs();
        let is_named = moves > 0 && !matches!(read_as.form, Some(Form::Positions | Form::Boards));
        read_as.numbering = match numbering {
            _ if replay.has_numbers => {
                Some((replay.names(), numbering.unwrap_or(Numbering::NoDifference)))
            }
            _ if is_stated => Some((replay.names(), Numbering::Option)),
            _ => is_named
                .then(|| (replay.naming.own_names(rubric).unwrap_or_default(), Numbering::List)),
        };
        let outcome = |replay: &Replay| {
            (
                replay.played,
                replay.first_violation.as_ref().map(|fault| (fault.number, fault.reason)),
            )
        };
        if replays.pop().is_some_and(|other| {
            outcome(&other) != outcome(&replay) || other.position != replay.position
        }) {
            let message = Message::advising(
                "the pegs could be counted from 0 or from 1, with different results",
                [0, 1].map(|first| Advice::set(OptionName::PegNames, first)),
            );
            unreadable.get_or_insert(Fault::overall(Reason::AmbiguousPegs, message));
            (replay, read_as.numbering) =
                (Replay::new(rubric, Naming::STANDARD, !replay.trackers.is_empty()), None);
        }
        if unreadable.as_ref().is_some_and(|fault| fault.reason == Reason::AmbiguousPegs) {
            read_as.numbering = None;
        }
        Graded { replay, moves, unreadable, read_as }
    }
}

#[inline]
fn disk_of(written: Written, leading_steps: bool, first_disk: u32) -> Option<Disk> {
    match written.disk {
        DiskRef::Number(number) => Some(Disk(number)),
        DiskRef::Leading(number) if !leading_steps => {
            Some(Disk(number.saturating_add(1 - first_disk)))
        }
        _ => None,
    }
}

impl Graded<'_> {
    pub(super) fn verdict(&self) -> Verdict {
        let Replay { rubric, position, .. } = &self.replay;
        if self.replay.has_stopped() {
            Verdict::Illegal
        } else if self.unreadable.is_some() {
            Verdict::Unreadable
        } else if rubric.is_goal(position) {
            Verdict::Solved
        } else if position != rubric.puzzle().start() && position.tower_peg().is_some() {
            Verdict::WrongPeg
        } else {
            Verdict::Unfinished
        }
    }
}
