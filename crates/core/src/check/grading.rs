//! Grading one list as its entries come, in bounded memory.
//!
//! Numbered pegs may be counted from 0 or from 1. Both readings are replayed until the list shows
//! which is meant.

use super::fault::{Fault, Reason};
use super::naming::{Naming, leading_numbers_are_steps};
use super::read_as::{Numbering, ReadAs};
use super::replay::Replay;
use super::rubric::Rubric;
use super::verdict::Verdict;
use crate::error::{Advice, Change, Message, OptionName};
use crate::notation::{PegNames, TriedMove};
use crate::puzzle::{Disk, Peg};
use crate::read::{
    Board, DiskRef, Entries, Entry, Flaw, Form, Gap, Meaning, OPENING, PegRef, Quote, Skip, Spot,
    Written,
};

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
    /// How many moves follow an opening phrase, and the last of them up to any illegal move.
    after_phrase: (u64, Option<(u64, Quote)>),
    last_homes: Option<Vec<Peg>>,
    /// An inferred template's moves with source and target swapped, for as long as they are legal.
    reversed: Option<Box<Self>>,
}

/// A list that has been graded to its end.
pub(super) struct Graded<'a> {
    pub replay: Replay<'a>,
    pub moves: u64,
    /// Why reading stopped early.
    pub unreadable: Option<Fault>,
    pub read_as: ReadAs,
    pub solves_reversed: bool,
    /// Kept here, since it may take a search.
    pub has_next_moves: bool,
    /// The move that it fails at or ends with, if that alone follows a phrase and so may be a remark.
    pub may_be_remark: Option<Quote>,
}

impl<'a> Grading<'a> {
    /// `opening` are the first entries, which show what the names and numbers mean.
    pub(super) fn new(rubric: &'a Rubric, opening: &Entries) -> Self {
        let opening = &opening.all()[..opening.all().len().min(OPENING)];
        let moves = opening.iter().filter_map(|entry| entry.meaning.written());
        let is_template = |entry: &Entry| entry.meaning.form() == Some(Form::Template);
        let is_inferred = rubric.infers_template && opening.iter().any(is_template);
        let reversed =
            is_inferred.then(|| Self::of_moves(rubric, moves.clone().map(reverse)).into());
        Self { reversed, ..Self::of_moves(rubric, moves) }
    }

    fn of_moves(rubric: &'a Rubric, opening: impl Iterator<Item = Written> + Clone) -> Self {
        let (naming, unreadable) = match Naming::of(opening.clone(), rubric) {
            Ok(naming) => (naming, None),
            Err(message) => {
                (Naming::STANDARD, Some(Fault::overall(Reason::AmbiguousPegs, message)))
            }
        };
        Self {
            rubric,
            replays: vec![Replay::new(rubric, naming)],
            numbering: None,
            moves: 0,
            unreadable,
            read_as: ReadAs {
                leading_steps: leading_numbers_are_steps(opening, rubric),
                kept_moves: rubric.moves_to_keep,
                ..ReadAs::default()
            },
            stated_count: None,
            last_step: None,
            after_phrase: (0, None),
            last_homes: None,
            reversed: None,
        }
    }

    pub(super) fn take(&mut self, entries: &Entries) {
        self.take_reversed(entries);
        let mut rest = entries.all();
        while let Some((entry, after)) = self.take_plain_moves(rest).split_first() {
            rest = after;
            let spot = entries.spot(entry);
            if self.read_as.truncated || self.unreadable.is_some() {
                self.pass_over(entry, spot);
                continue;
            } else if self.replays.iter().any(|replay| replay.violations == 0) {
                self.read_as.stopped_at = entry.offset;
            }
            match &entry.meaning {
                Meaning::Move(written, form) => self.take_move(*written, *form, entry, spot),
                Meaning::Board(board) => self.take_board(board, entry, spot),
                Meaning::Claim(board) => {
                    self.replays.iter_mut().for_each(|replay| replay.compare(board, spot));
                }
                Meaning::Unclear(flaw) => self.give_up(cause_of(*flaw), spot),
                Meaning::Outline { .. } => self.give_up(cause_of(Flaw::SeveralDisks), spot),
                Meaning::Gap(Gap::HalfMove) if self.is_at_goal() => {
                    self.give_up("the list goes on beyond the goal, and breaks off there", spot);
                }
                Meaning::Gap(gap) => {
                    self.read_as.truncated = self.read_as.form.is_some();
                    self.read_as.cut_off = matches!(gap, Gap::HalfMove | Gap::OpenAtEnd);
                }
                Meaning::Count(count) if self.moves == 0 => self.stated_count = Some(*count),
                Meaning::Count(_) if self.replays[0].has_numbers => {
                    self.give_up("a move needs two pegs", spot);
                }
                _ => {}
            }
        }
    }

    fn take_reversed(&mut self, entries: &Entries) {
        let Some(reversed) = &mut self.reversed else { return };
        for entry in entries.all() {
            if let Meaning::Move(written, form) = entry.meaning {
                reversed.take_move(reverse(written), form, entry, entries.spot(entry));
            }
            if reversed.replays.iter().all(|replay| replay.violations > 0) {
                return self.reversed = None;
            }
        }
    }

    fn is_at_goal(&self) -> bool {
        self.rubric.next_moves == Some(self.moves)
            || self.replays.iter().any(|replay| self.rubric.is_goal(&replay.position))
    }

    /// Takes moves while they bring nothing new, as nearly all of a long list do: they are legal,
    /// or play has stopped. Returns the other entries.
    fn take_plain_moves<'e>(&mut self, entries: &'e [Entry]) -> &'e [Entry] {
        let is_under_way = self.moves > 0 && !self.read_as.truncated && self.unreadable.is_none();
        let ([replay], true) = (&mut self.replays[..], is_under_way) else { return entries };
        let (rules, has_numbering) = (self.rubric.puzzle().rules(), self.numbering.is_some());
        let (leading_steps, first_disk) = (self.read_as.leading_steps, self.rubric.first_disk);
        let mut play = |entry: &Entry| {
            let Meaning::Move(written, form) = entry.meaning else { return None };
            let from = replay.naming.known_peg(written.from?, has_numbering)?;
            let to = replay.naming.known_peg(written.to, has_numbering)?;
            let disk = disk_of(written, leading_steps, first_disk);
            let check = || rules.check(&replay.position, disk, from, to).ok();
            let step = if replay.has_stopped() { None } else { Some(check()?) };
            if entry.step.is_some() && entry.step == self.last_step || entry.is_after_phrase() {
                return None;
            }
            self.last_step = entry.step.or(self.last_step);
            replay.transcript.add(TriedMove { disk, from, to });
            step.into_iter().for_each(|step| replay.play(step));
            self.read_as.cover(form, entry.lines());
            Some(())
        };
        let (played, rest) = entries.split_at(entries.iter().map_while(&mut play).count());
        self.moves += played.len() as u64;
        rest
    }

    fn take_move(&mut self, written: Written, form: Form, entry: &Entry, spot: Spot) {
        if self.numbering.is_none() && written.pegs().any(|peg| matches!(peg, PegRef::Number(_))) {
            self.meet_numbers(written);
        }
        if entry.is_after_phrase() && self.replays.iter().any(|replay| replay.violations == 0) {
            self.after_phrase = (self.after_phrase.0 + 1, Some((self.moves + 1, spot.into())));
        }
        let disk = disk_of(written, self.read_as.leading_steps, self.rubric.first_disk);
        if self
            .replays
            .iter_mut()
            .try_for_each(|replay| replay.try_written(written, disk, spot))
            .is_none()
        {
            return self.give_up(
                "this move calls a peg by another kind of name than the moves before it",
                spot,
            );
        }
        self.moves += 1;
        self.read_as.cover(form, entry.lines());
        let step = entry.step;
        if step.is_some() && std::mem::replace(&mut self.last_step, step) == step {
            self.read_as.repeated_step = self.read_as.repeated_step.or(step.zip(Some(spot.line)));
        }
    }

    fn take_board(&mut self, board: &Board, entry: &Entry, spot: Spot) {
        let homes = match &board.homes {
            Ok(homes) => homes,
            Err(why) => {
                let from_zero = Advice::set(OptionName::DisksFrom, 0).purpose("for disks from 0");
                let advice = board.has_disk_zero.then_some(from_zero);
                return self.give_up(Message::advising(why, advice), spot);
            }
        };
        self.read_as.cover(board.form, entry.lines());
        let replay = &mut self.replays[0];
        // A position that is shown again is a disk put back, and no move.
        if self.last_homes.as_ref() != Some(homes) {
            self.moves += u64::from(replay.has_stopped() || replay.position.homes() != homes);
            replay.try_reaching(homes, self.last_homes.is_none(), spot);
            self.last_homes = Some(homes.clone());
        }
        if !board.is_in_order && replay.violations == 0 {
            self.give_up(
                "a peg's disks are not in order of size here, which no legal move can bring about",
                spot,
            );
        }
    }

    #[cold]
    fn give_up(&mut self, why: impl Into<Message>, spot: Spot) {
        self.unreadable = Some(Fault::at(Reason::UnreadableMove, why.into(), self.moves + 1, spot));
    }

    #[cold]
    fn pass_over(&mut self, entry: &Entry, spot: Spot) {
        let is_ambiguous =
            self.unreadable.as_ref().is_some_and(|fault| fault.reason == Reason::AmbiguousPegs);
        match entry.meaning {
            Meaning::Move(_, form) if is_ambiguous => {
                self.moves += 1;
                self.read_as.cover(form, entry.lines());
            }
            Meaning::Move(..) if self.unreadable.is_none() && self.is_at_goal() => {
                self.give_up(
                    "the list goes on beyond the goal, after moves that are left out",
                    spot,
                );
            }
            Meaning::Move(..) | Meaning::Unclear(_) => {
                self.read_as.skipped.add(spot, Skip::AfterBreak)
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
        if let Some(first) = self.rubric.names.as_ref().and_then(PegNames::first_number) {
            self.settle(first as usize, Numbering::Option);
        } else if let Some(first) = written.pegs().find_map(shown_by) {
            self.settle(first, Numbering::List);
        }
    }

    fn settle(&mut self, first_number: usize, by: Numbering) {
        self.numbering = Some(by);
        self.replays.remove(1 - first_number);
    }

    pub(super) fn finish(mut self) -> Graded<'a> {
        let reversed = self.reversed.take().map(|reversed| reversed.finish().verdict());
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
        let Self {
            rubric,
            after_phrase,
            mut read_as,
            moves,
            mut unreadable,
            mut replays,
            numbering,
            ..
        } = self;
        let mut replay = replays.pop().expect("there is a replay for each numbering");
        let is_stated = rubric.names.as_ref().is_some_and(|names| names.own().is_some())
            && !replay.naming.counts_pegs();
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
            (replay, read_as.numbering) = (Replay::new(rubric, Naming::STANDARD), None);
        }
        if unreadable.as_ref().is_some_and(|fault| fault.reason == Reason::AmbiguousPegs) {
            read_as.numbering = None;
        }
        let solves_reversed = reversed == Some(Verdict::Solved);
        let end = replay.first_violation.as_ref().and_then(|fault| fault.number).unwrap_or(moves);
        let may_be_remark =
            after_phrase.1.filter(|it| it.0 == end && 2 * after_phrase.0 < end).map(|it| it.1);
        Graded { solves_reversed, may_be_remark, ..Graded::new(replay, moves, unreadable, read_as) }
    }
}

fn reverse(written: Written) -> Written {
    written.from.map_or(written, |from| Written { from: Some(written.to), to: from, ..written })
}

fn cause_of(flaw: Flaw) -> Message {
    let template = Advice::new(Change::Use, OptionName::Template).purpose("to say how it is meant");
    let names = Advice::new(Change::Use, OptionName::PegNames).purpose("to list them");
    let advice = [(flaw.needs_template(), template), (flaw == Flaw::MoveOrHeader, names)];
    Message::advising(
        flaw.cause(),
        advice.into_iter().filter_map(|(helps, it)| helps.then_some(it)),
    )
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

impl<'a> Graded<'a> {
    pub(super) fn new(
        replay: Replay<'a>,
        moves: u64,
        unreadable: Option<Fault>,
        read_as: ReadAs,
    ) -> Self {
        let (has_next_moves, solves_reversed, may_be_remark) =
            (replay.has_next_moves(), false, None);
        Self { replay, moves, unreadable, read_as, solves_reversed, may_be_remark, has_next_moves }
    }

    /// The number of the first illegal move.
    pub(super) fn failing_move(&self) -> Option<u64> {
        self.replay.first_violation.as_ref()?.number
    }

    /// Makes it unreadable. A move that was illegal may have been misread.
    pub(super) fn refuse(&mut self, fault: Fault) {
        (self.replay.violations, self.replay.first_violation) = (0, None);
        (self.replay.offending_disk, self.unreadable) = (None, Some(fault));
    }

    pub(super) fn verdict(&self) -> Verdict {
        let Replay { rubric, position, .. } = &self.replay;
        if self.replay.has_stopped() {
            Verdict::Illegal
        } else if self.unreadable.is_some() {
            Verdict::Unreadable
        } else if rubric.next_moves.is_some() {
            if self.has_next_moves { Verdict::Solved } else { Verdict::Unfinished }
        } else if rubric.is_goal(position) {
            Verdict::Solved
        } else if position != rubric.puzzle().start() && position.tower_peg().is_some() {
            Verdict::WrongPeg
        } else {
            Verdict::Unfinished
        }
    }
}
