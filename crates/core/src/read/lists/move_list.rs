//! Moves that the writer meant as one solution.
//!
//! ```text
//! Final answer:
//! 1. A->B
//! 2. A->C
//! ```

use super::entry::{Entries, Entry, Quote, Spot};
use super::repertoire::Repertoire;
use super::skipped::Skipped;
use super::whereabouts::{Fit, Whereabouts};
use crate::read::notation::lead_in::LeadIn;
use crate::read::notation::meaning::{Gap, Meaning, Setting, Skip};
use crate::read::text::lines::Lines;
use crate::read::tokens::vocabulary::Vocabulary;
use crate::read::tokens::words::Place;
use crate::read::tokens::written::{DiskRef, Form, PegRef, Written};

/// A list's first so many entries are its opening, which shows what its names and numbers mean.
pub(crate) const OPENING: usize = 1024;
/// So many of the last entries are always at hand.
pub(crate) const RECENT: usize = 8;
/// More different moves are not told apart where they are mentioned.
pub(crate) const MOST_MENTIONS: usize = 256;

/// Plays lists for the reader, which cannot keep a long one and never learns how it went.
pub(crate) trait Player {
    type Replay;
    /// What it makes of the prose beside the answer.
    type Notes: Default;

    /// What it makes of a text in a format of its own.
    type OwnFormat;

    fn note(notes: &mut Self::Notes, prose: Spot);

    /// Reads on to the end of the section, if the next line begins a text in that format.
    fn read_own_format(&self, lines: &mut Lines) -> Option<Self::OwnFormat>;

    /// Plays the next entries of a list. There is no replay before the first.
    fn play(&self, replay: &mut Option<Self::Replay>, entries: &Entries);

    /// Takes a list that is not the answer.
    fn pass_over(&self, list: MoveList<Self::Replay>, is_in_thinking: bool);

    /// Learns that all lists so far were in the thinking.
    fn take_all_as_thinking(&self);
}

/// A reason to distrust the reading. The first four hold against any verdict, the rest against a
/// failure.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Doubt {
    /// The line directly below a move mentions another.
    MoveOnNextLine,
    /// "or" stands between two moves or two lists.
    Alternative,
    /// A move that the answer mentions is none that it plays.
    NeverPlayed,
    /// A final mark and a list that cannot be read come after it.
    UnreadList,
    /// Only a word has parted it from the list above, which it may go on with.
    PartedByWord,
    /// Or only another notation has.
    PartedByStyle,
    /// A prompt above it may have run into its first move.
    AfterPrompt,
    /// It has lines of an inferred template, beside moves in the known notations.
    OtherWording,
    /// Its moves have no source and at most two targets, which may be directions.
    Directions,
    /// A single move with no disk has replaced a longer list.
    OneMove,
    /// A move inside the list or just below it was not played.
    MoveSkipped,
    MoveSkippedAbove,
    /// A second move in a move's sentence was played, and may only have been spoken of.
    MoveInSentence,
    /// So may a move after an opening phrase.
    MayBeRemark,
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
    /// How many are held before they are played: at first, and from then on.
    room: (usize, usize),
    /// The first moves, once they are no longer held.
    first_moves: Vec<Quote>,
    repertoire: Repertoire,
    /// Those that have to be in the repertoire.
    pub mentions: Vec<(Written, Quote)>,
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
    pub(crate) fn new(
        first: Entry,
        lead_in: Option<LeadIn>,
        is_bracketed: bool,
        buffer: usize,
    ) -> Self {
        Self {
            held: Entries::default(),
            room: (OPENING + RECENT, buffer + RECENT),
            first_moves: Vec::new(),
            repertoire: Repertoire::default(),
            mentions: Vec::new(),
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
        self.make_room(player);
        self.length += 1;
        &mut self.held
    }

    pub(crate) fn push(&mut self, entry: Entry, text: &[u8], player: &impl Player<Replay = R>) {
        self.make_room(player);
        self.count(&entry);
        self.held.push(entry, text);
    }

    pub(crate) fn append(&mut self, entries: &mut Entries, player: &impl Player<Replay = R>) {
        self.make_room(player);
        entries.all().iter().for_each(|entry| self.count(entry));
        self.held.append(entries);
    }

    #[inline(always)]
    fn count(&mut self, entry: &Entry) {
        self.length += u64::from(entry.meaning.counts());
        self.has_ellipsis |= matches!(entry.meaning, Meaning::Gap(Gap::Ellipsis));
    }

    #[inline(always)]
    fn make_room(&mut self, player: &impl Player<Replay = R>) {
        if self.held.is_full(self.room.0) {
            self.play_all_but_recent(player);
        }
    }

    #[inline(never)]
    fn play_all_but_recent(&mut self, player: &impl Player<Replay = R>) {
        self.follow_held();
        if self.first_moves.is_empty() {
            self.first_moves = self.quote_moves().map(Quote::from).collect();
        }
        let mut recent = self.held.split_off(self.held.all().len().saturating_sub(RECENT));
        self.replay(player);
        (self.followed, self.room.0) = (recent.all().len(), self.room.1);
        self.held.append(&mut recent);
    }

    /// Takes back the last entry, which is no move.
    pub(crate) fn pop(&mut self) {
        self.held.split_off(self.held.all().len() - 1);
        self.followed = self.followed.min(self.held.all().len());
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
            self.repertoire.add(written);
        });
    }

    pub(crate) fn fit(&mut self, next: impl Iterator<Item = Written>, disks: usize) -> Fit {
        self.follow_held();
        self.whereabouts.fit(next, disks)
    }

    /// Its different moves.
    pub(crate) fn repertoire(&mut self) -> impl Iterator<Item = Written> {
        self.follow_held();
        self.repertoire.moves()
    }

    pub(crate) fn plays(&mut self, mention: Written, vocabulary: &Vocabulary) -> bool {
        // Beside letters or numbers, "the spare peg" may be any peg.
        let is_role = |peg| Place::named(&vocabulary.words.text(peg)).is_some_and(Place::is_role);
        let has_words =
            matches!(self.first.meaning.written(), Some(Written { to: PegRef::Word(_), .. }));
        let loosen = |peg| if !has_words && is_role(peg) { PegRef::Disk(0) } else { peg };
        let mention = Written { from: mention.from.map(loosen), to: loosen(mention.to), ..mention };
        self.repertoire().any(|played| played.restates(mention))
    }

    /// Notes a move that it mentions, and so has to play, before or later.
    pub(crate) fn must_play(&mut self, mention: Written, quote: &Quote) {
        if self.mentions.len() == MOST_MENTIONS {
            self.doubt(Doubt::NeverPlayed, quote.clone());
        } else if self.mentions.iter().all(|(known, _)| *known != mention) {
            self.mentions.push((mention, quote.clone()));
        }
    }

    /// Boards show every disk, so no move can be lost between them.
    pub(crate) fn check_mentions(&mut self, vocabulary: &Vocabulary) {
        for (mention, quote) in self.mentions.clone() {
            if !self.shows_boards() && !self.plays(mention, vocabulary) {
                self.doubt(Doubt::NeverPlayed, quote);
            }
        }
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
        let opening = self.held.all().iter().take(OPENING);
        let moves = opening.filter(|entry| entry.meaning.written().is_some());
        let Some(first) = moves.clone().next().filter(|_| self.replay.is_none()) else { return };
        let disk = |entry: &Entry| entry.meaning.written().map(|written: Written| written.disk);
        let doubt = if first.step > Some(1) {
            Doubt::LateFirstStep
        } else if matches!(disk(first), Some(DiskRef::Leading(_)))
            && self.length > 2
            && moves.clone().all(|entry| disk(entry) == disk(first))
        {
            Doubt::SameNumber
        } else if may_be_directions(moves.filter_map(|entry| entry.meaning.written())) {
            Doubt::Directions
        } else {
            return;
        };
        self.doubt(doubt, self.held.spot(first).into());
    }

    pub(crate) fn is_final(&self) -> bool {
        self.lead_in == Some(LeadIn::Final)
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
        let is_excerpt = earlier.has_ellipsis && earlier.rank() == Rank::Final;
        weight(self) >= if is_excerpt { (Rank::Plain, false) } else { weight(earlier) }
            || self.lead_in == Some(LeadIn::Restart) && self.length > 0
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
        let before = skipped.count;
        let held = self.quote_moves().filter(|_| self.first_moves.is_empty());
        for spot in self.first_moves.iter().map(Quote::spot).chain(held) {
            skipped.add(spot, Skip::OtherList);
        }
        skipped.count = skipped.count.max(before + self.length);
    }

    fn quote_moves(&self) -> impl Iterator<Item = Spot<'_>> {
        let moves = self.held.all().iter().filter(|entry| entry.meaning.is_like_move());
        moves.take(Skipped::MOST_QUOTED).map(|entry| self.held.spot(entry))
    }
}

/// "Move disk 1 to the left"
fn may_be_directions(moves: impl Iterator<Item = Written>) -> bool {
    let mut targets = Vec::new();
    for Written { from, to, .. } in moves {
        targets.extend((!targets.contains(&to)).then_some(to));
        if from.is_some()
            || matches!(to, PegRef::Number(_) | PegRef::Letter(..=b'I'))
            || targets.len() > 2
        {
            return false;
        }
    }
    true
}
