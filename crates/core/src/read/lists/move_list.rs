//! Moves that the writer meant as one solution.

use super::entry::{Entries, Entry, Quote, Spot};
use super::skipped::Skipped;
use super::whereabouts::{Fit, Whereabouts};
use crate::read::notation::lead_in::LeadIn;
use crate::read::notation::meaning::{Gap, Meaning, Setting, Skip};
use crate::read::tokens::written::{DiskRef, Form, Written};

/// Plays lists for the reader, which cannot keep a long one and never learns how it went.
pub(crate) trait Player {
    type Replay;
    /// What it makes of the prose beside the answer.
    type Notes: Default;

    fn note(notes: &mut Self::Notes, prose: Spot);

    /// Plays the next entries of a list. There is no replay before the first.
    fn play(&self, replay: &mut Option<Self::Replay>, entries: &Entries);

    /// Takes a list that is not the answer.
    fn pass_over(&self, list: MoveList<Self::Replay>, is_in_thinking: bool);

    /// Learns that all lists so far were in the thinking.
    fn take_all_as_thinking(&self);
}

/// A reason to distrust the reading. The first two hold against any verdict, the rest against a
/// failure.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Doubt {
    /// The line directly below a move mentions another.
    MoveOnNextLine,
    /// "or" stands between two moves or two lists.
    Alternative,
    /// A single move with no disk has replaced a longer list.
    OneMove,
    /// A move inside the list or just below it was not played.
    MoveSkipped,
    MoveSkippedAbove,
    /// A second move in a move's sentence was played, and may only have been spoken of.
    MoveInSentence,
    /// Most of the lines could be a move on no board, or lines like them were not read.
    OddNumbers,
    /// Every move begins with the same number, which may be a count.
    SameNumber,
    LateFirstStep,
}

/// A list replaces an earlier one of a lower rank. In one rank, only loose lines do not replace a
/// bracketed list.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    OtherSize,
    SingleMove,
    Aside,
    Plain,
    Final,
}

#[derive(Debug)]
pub(crate) struct MoveList<R> {
    /// Those that have not been played. Most lists are never played, as they are not the answer.
    held: Entries,
    replay: Option<R>,
    whereabouts: Whereabouts,
    /// How many of the held entries the whereabouts have followed.
    followed: usize,
    pub(crate) lead_in: Option<LeadIn>,
    pub(crate) is_bracketed: bool,
    pub(crate) has_ellipsis: bool,
    pub first: Entry,
    /// Its moves or boards.
    pub length: u64,
    pub doubts: Vec<(Doubt, Quote)>,
    /// Whether nothing but a disk's peg parted it from the list before.
    pub is_split_by_peg: bool,
}

impl<R> MoveList<R> {
    pub(crate) fn new(first: Entry, lead_in: Option<LeadIn>, is_bracketed: bool) -> Self {
        Self {
            held: Entries::default(),
            replay: None,
            whereabouts: Whereabouts::default(),
            followed: 0,
            lead_in,
            is_bracketed,
            has_ellipsis: false,
            first,
            length: 0,
            doubts: Vec::new(),
            is_split_by_peg: false,
        }
    }

    /// The entries that one more move can be added to.
    #[inline(always)]
    pub(crate) fn room_for_move(&mut self, player: &impl Player<Replay = R>) -> &mut Entries {
        if self.held.is_full() {
            self.play_held(player);
        }
        self.length += 1;
        &mut self.held
    }

    pub(crate) fn push(&mut self, entry: Entry, text: &[u8], player: &impl Player<Replay = R>) {
        if self.held.is_full() {
            self.play_held(player);
        }
        self.count(&entry);
        self.held.push(entry, text);
    }

    pub(crate) fn append(&mut self, entries: &mut Entries, player: &impl Player<Replay = R>) {
        if self.held.is_full() {
            self.play_held(player);
        }
        entries.all().iter().for_each(|entry| self.count(entry));
        self.held.append(entries);
    }

    #[inline(always)]
    fn count(&mut self, entry: &Entry) {
        self.length += u64::from(entry.meaning.counts());
        self.has_ellipsis |= matches!(entry.meaning, Meaning::Gap(Gap::Ellipsis));
    }

    #[inline(never)]
    fn play_held(&mut self, player: &impl Player<Replay = R>) {
        self.follow_held();
        self.replay(player);
    }

    /// The replay of all of it.
    pub(crate) fn replay(&mut self, player: &impl Player<Replay = R>) -> &R {
        self.look_for_doubts();
        player.play(&mut self.replay, &self.held);
        self.held.clear();
        self.followed = 0;
        self.replay.as_ref().expect("playing makes a replay")
    }

    fn follow_held(&mut self) {
        let new = &self.held.all()[std::mem::replace(&mut self.followed, self.held.all().len())..];
        new.iter().filter_map(|entry| entry.meaning.written()).for_each(|written| {
            self.whereabouts.follow(written);
        });
    }

    pub(crate) fn fit(&mut self, next: impl Iterator<Item = Written>, disks: usize) -> Fit {
        self.follow_held();
        self.whereabouts.fit(next, disks)
    }

    pub(crate) fn last_line(&self) -> u64 {
        self.held.all().last().unwrap_or(&self.first).line
    }

    pub(crate) fn held(&self) -> &Entries {
        &self.held
    }

    /// Notes the first doubt of each kind.
    pub(crate) fn doubt(&mut self, doubt: Doubt, quote: Quote) {
        if self.doubts.iter().all(|(known, _)| *known != doubt) {
            self.doubts.push((doubt, quote));
        }
    }

    /// The doubts that a list's opening shows.
    fn look_for_doubts(&mut self) {
        let moves = self.held.all().iter().filter(|entry| entry.meaning.written().is_some());
        let Some(first) = moves.clone().next().filter(|_| self.replay.is_none()) else { return };
        let disk = |entry: &Entry| entry.meaning.written().map(|written: Written| written.disk);
        let doubt = if first.step > Some(1) {
            Doubt::LateFirstStep
        } else if matches!(disk(first), Some(DiskRef::Leading(_)))
            && self.length > 2
            && moves.clone().all(|entry| disk(entry) == disk(first))
        {
            Doubt::SameNumber
        } else {
            return;
        };
        self.doubt(doubt, self.held.spot(first).into());
    }

    fn rank(&self) -> Rank {
        match self.lead_in {
            Some(LeadIn::Final) => Rank::Final,
            Some(LeadIn::OtherSize) => Rank::OtherSize,
            _ if self.length <= 1 && !self.is_bracketed => Rank::SingleMove,
            Some(LeadIn::Aside | LeadIn::Label) => Rank::Aside,
            _ if self.has_ellipsis => Rank::Aside,
            _ => Rank::Plain,
        }
    }

    /// Whether it takes the place of an earlier list as the answer.
    pub(crate) fn replaces(&self, earlier: &Self) -> bool {
        let weight = |list: &Self| {
            let rank = list.rank();
            (rank, list.is_bracketed && rank != Rank::Final)
        };
        weight(self) >= weight(earlier) || self.lead_in == Some(LeadIn::Restart) && self.length > 0
    }

    /// Boards and a few numbers beside the answer are no try at it.
    pub(crate) fn is_attempt(&self) -> bool {
        let fewest = if self.first.setting == Setting::Bare { 3 } else { 1 };
        !self.shows_boards() && self.length >= fewest
    }

    pub(crate) fn shows_boards(&self) -> bool {
        matches!(self.first.meaning.form(), Some(Form::Boards | Form::Positions))
    }

    /// Counts all of its moves as skipped.
    pub(crate) fn skip(&self, skipped: &mut Skipped) {
        let moves = self.held.all().iter().filter(|entry| entry.meaning.is_like_move());
        let before = skipped.count;
        for entry in moves.take(Skipped::MOST_QUOTED) {
            skipped.add(self.held.spot(entry), Skip::OtherList);
        }
        skipped.count = skipped.count.max(before + self.length);
    }
}
