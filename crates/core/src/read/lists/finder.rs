//! Where one list ends and the next begins, and which of them is the answer.
//!
//! A *block* is a stretch of lines with the same label and nothing between them. It is held back
//! until it ends or is long, and then it goes on with the current list, begins another, or is
//! passed over as an outline.

use super::entry::{Entries, Entry, Quote, Spot};
use super::move_list::{Doubt, MoveList, Player};
use super::skipped::Skipped;
use super::whereabouts::Fit;
use crate::read::line::label::Marker;
use crate::read::notation::lead_in::LeadIn;
use crate::read::notation::meaning::{Flaw, Meaning, Setting, Skip};
use crate::read::tokens::written::{DiskRef, Written};

/// A mention this many lines above or below a list may have been meant as one of its moves.
pub(crate) const REACH_OF_MENTION: u64 = 2;

/// What stands between two entries.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Divide {
    Nothing,
    EmptyLine,
    #[default]
    Prose,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Scope {
    pub disks: usize,
    /// In an `<answer>` element, and in strict reading.
    pub is_one_list: bool,
    pub is_thinking: bool,
}

/// What stands before a block, and how it is set.
#[derive(Debug, Clone, Copy, Default)]
struct Opening {
    divide: Divide,
    lead_in: Option<LeadIn>,
    marker: Marker,
    is_bracketed: bool,
}

/// The lists of one kind in one part of a reply.
pub(crate) struct ListFinder<'p, P: Player> {
    player: &'p P,
    scope: Scope,
    /// What has come since the last entry.
    pub divide: Divide,
    opening: Opening,
    block: Entries,
    /// Whether the last block went to the current list, and with it all that follows closely.
    is_in_list: bool,
    current: Option<MoveList<P::Replay>>,
    /// The current list's last move, and the lead-in of its block if that has no other move.
    last: Option<Entry>,
    lead_in_of_single: Option<Option<LeadIn>>,
    /// The first and the last move that were only mentioned since then.
    mentioned: Vec<(Written, Quote)>,
    doubt_in_block: Option<Quote>,
    answer: Option<MoveList<P::Replay>>,
    pub skipped: Skipped,
    pub bracketed_lists: u64,
}

impl<'p, P: Player> ListFinder<'p, P> {
    pub(crate) fn new(player: &'p P, scope: Scope) -> Self {
        Self {
            player,
            scope,
            divide: Divide::Prose,
            opening: Opening::default(),
            block: Entries::default(),
            is_in_list: false,
            current: None,
            last: None,
            lead_in_of_single: None,
            mentioned: Vec::new(),
            doubt_in_block: None,
            answer: None,
            skipped: Skipped::default(),
            bracketed_lists: 0,
        }
    }

    /// Whether an entry that is set in this way belongs to the block that is under way.
    fn goes_on_with_block(&self, entry: &Entry) -> bool {
        let is_element = entry.setting == Setting::Element;
        self.divide == Divide::Nothing
            && is_element == self.opening.is_bracketed
            && (is_element || entry.style.marker == self.opening.marker)
    }

    /// Takes a move, a board, or what is meant as one. `lead_in` counts if prose came before it.
    pub(crate) fn push(&mut self, entry: Entry, text: &[u8], lead_in: Option<LeadIn>) {
        if !self.goes_on_with_block(&entry) {
            self.begin_block(&entry, lead_in);
        }
        self.attach(entry, text);
    }

    /// Where a move goes that is written like the one just before it.
    #[inline(always)]
    pub(crate) fn room_for_move(&mut self) -> Option<&mut Entries> {
        match &mut self.current {
            Some(list) if self.is_in_list => Some(list.room_for_move(self.player)),
            _ => (!self.block.is_full()).then_some(&mut self.block),
        }
    }

    /// Adds an entry to the block under way, or else to the list that the last block went to.
    pub(crate) fn attach(&mut self, entry: Entry, text: &[u8]) {
        match &mut self.current {
            Some(list) if self.is_in_list => list.push(entry, text, self.player),
            _ if self.divide > Divide::Nothing => {}
            _ => {
                self.block.push(entry, text);
                if self.block.is_full() {
                    self.settle_block();
                }
            }
        }
    }

    fn begin_block(&mut self, first: &Entry, lead_in: Option<LeadIn>) {
        self.end_block(Divide::Nothing);
        let (divide, marker) = (self.divide, first.style.marker);
        let lead_in = lead_in.filter(|_| divide == Divide::Prose);
        let is_bracketed = first.setting == Setting::Element;
        self.opening = Opening { divide, lead_in, marker, is_bracketed };
        (self.divide, self.is_in_list) = (Divide::Nothing, false);
    }

    pub(crate) fn end_block(&mut self, divide: Divide) {
        if !self.block.all().is_empty() {
            self.settle_block();
        } else if self.divide == Divide::Nothing && self.is_in_list {
            self.note_last_move();
        }
        self.divide = self.divide.max(divide);
    }

    /// The entries that came last, which hold the last move if that was not passed over.
    fn latest(&self) -> &Entries {
        self.current.as_ref().filter(|_| self.is_in_list).map_or(&self.block, MoveList::held)
    }

    /// The last entry that is meant as a move, if it is near.
    pub(crate) fn last_move(&self) -> Option<(&Entry, Spot<'_>)> {
        let latest = self.latest();
        let last = latest.all().iter().rev().take(8).find(|entry| entry.meaning.is_like_move())?;
        Some((last, latest.spot(last)))
    }

    fn note_last_move(&mut self) {
        let last = self.latest().all().iter().rfind(|entry| entry.meaning.counts());
        self.last = last.cloned().or(self.last.take());
    }

    /// Whether the list has its moves one by one, with something between them.
    pub(crate) fn is_move_by_move(&self) -> bool {
        self.lead_in_of_single.is_some()
    }

    pub(crate) fn is_in_brackets(&self) -> bool {
        self.opening.is_bracketed
    }

    /// Takes back the outline that came last, because it only heads the moves below it.
    pub(crate) fn take_outline_as_heading(&mut self) {
        if let Some(last) = self.block.all().last() {
            self.skipped.add(self.block.spot(last), Skip::Outline);
            self.block.pop();
            self.end_block(Divide::Prose);
        }
    }

    /// Notes a whole move that is not played.
    pub(crate) fn mention(&mut self, written: Written, spot: Spot) {
        let last = self.last_move().map(|(last, _)| last).or(self.last.as_ref());
        if last.and_then(|last| last.meaning.written()).is_none_or(|last| !last.restates(written)) {
            self.mentioned.truncate(1);
            self.mentioned.push((written, spot.into()));
        }
    }

    /// Notes that the next move may only have been spoken of.
    pub(crate) fn doubt_next_move(&mut self, spot: Spot) {
        match &mut self.current {
            Some(list) if self.is_in_list => list.doubt(Doubt::MoveInSentence, spot.into()),
            _ => _ = self.doubt_in_block.get_or_insert_with(|| spot.into()),
        }
    }

    fn settle_block(&mut self) {
        let entries = self.block.all();
        let moves = entries.iter().filter(|entry| entry.meaning.counts()).count();
        let first =
            entries.iter().find(|entry| entry.meaning.counts()).unwrap_or(&entries[0]).clone();
        if let Some(why) = self.why_no_list(&first, moves) {
            return self.pass_over_block(why);
        }
        let is_alternative =
            self.opening.lead_in == Some(LeadIn::Alternative) && self.current.is_some();
        if let Some(list) = self.current.as_mut().filter(|_| is_alternative) {
            list.doubt(Doubt::Alternative, self.block.spot(&first).into());
        }
        let parting = self.parting(&first, moves).filter(|_| !is_alternative);
        if parting.is_some() {
            self.end_list();
        }
        let Opening { lead_in, is_bracketed, .. } = self.opening;
        let list =
            self.current.get_or_insert_with(|| MoveList::new(first.clone(), lead_in, is_bracketed));
        list.is_split_by_peg |= parting == Some(Parting::ByPeg);
        // "The 2 disks on top" only named a phase.
        if parting.is_none() && list.lead_in == Some(LeadIn::OtherSize) && lead_in.is_some() {
            list.lead_in = None;
        }
        self.bracketed_lists += u64::from(is_bracketed);

        let end = self.last.as_ref().map_or(0, |last| last.line);
        let is_played =
            |written| first.meaning.written().is_some_and(|first| first.restates(written));
        let above = self.mentioned.iter().take_while(|(_, quote)| quote.line <= first.line).count();
        for (written, quote) in self.mentioned.drain(..above) {
            match parting {
                _ if is_bracketed || is_played(written) => {}
                None => list.doubt(skipped_after(end, written, &quote), quote),
                Some(_) if quote.line + REACH_OF_MENTION < first.line => {}
                Some(_) => list.doubt(Doubt::MoveSkippedAbove, quote),
            }
        }
        if let Some(quote) = self.doubt_in_block.take() {
            list.doubt(Doubt::MoveInSentence, quote);
        }
        list.append(&mut self.block, self.player);
        self.lead_in_of_single = (moves == 1).then_some(lead_in);
        self.is_in_list = true;
        self.note_last_move();
    }

    fn why_no_list(&self, first: &Entry, moves: usize) -> Option<Skip> {
        let Opening { lead_in, is_bracketed, .. } = self.opening;
        let is_outline = |entry: &&Entry| matches!(entry.meaning, Meaning::Outline { .. });
        let outlines = self.block.all().iter().filter(is_outline).count();
        let is_announced = lead_in == Some(LeadIn::Final);
        if moves == 1 && lead_in == Some(LeadIn::Label) && !is_bracketed {
            Some(Skip::Labelled)
        } else if is_bracketed || is_announced || first.meaning == Meaning::Unclear(Flaw::Strict) {
            None
        } else if outlines > 0 && moves <= 2 * outlines {
            (!self.scope.is_one_list).then_some(Skip::Outline)
        } else {
            let is_due = self.scope.is_one_list || self.numbering_goes_on(first);
            (moves == 0 && !is_due).then_some(Skip::NotWhole)
        }
    }

    fn pass_over_block(&mut self, why: Skip) {
        let mut block = std::mem::take(&mut self.block);
        for entry in block.all().iter().filter(|entry| entry.meaning.is_like_move()) {
            self.skipped.add(block.spot(entry), why);
            match (entry.meaning.written(), why) {
                (_, Skip::Labelled) => {}
                (Some(written), _) => self.mention(written, block.spot(entry)),
                (None, Skip::NotWhole) => self.mention(Written::UNKNOWN, block.spot(entry)),
                (None, _) => {}
            }
        }
        block.clear();
        (self.block, self.doubt_in_block, self.divide) = (block, None, Divide::Prose);
    }

    fn numbering_goes_on(&self, first: &Entry) -> bool {
        let last_step = self.last.as_ref().and_then(|last| last.step);
        last_step.zip(first.step).is_some_and(|(last, step)| last.checked_add(1) == Some(step))
    }

    /// Why the block, which begins with `first`, does not go on with the current list.
    fn parting(&mut self, first: &Entry, moves: usize) -> Option<Parting> {
        let Opening { divide, lead_in, is_bracketed, .. } = self.opening;
        let numbering_goes_on = self.numbering_goes_on(first);
        let Some(list) = &mut self.current else { return Some(Parting::Plain) };
        if self.scope.is_one_list {
            return None;
        }
        let Some(last) = self.last.as_ref().filter(|_| !list.is_bracketed && !is_bracketed) else {
            return Some(Parting::Plain);
        };
        match lead_in {
            Some(LeadIn::Final) => return Some(Parting::Plain),
            _ if numbering_goes_on => return None,
            Some(LeadIn::Restart) => return Some(Parting::Plain),
            _ if list.length == 1 && is_title(last, first) => return Some(Parting::Plain),
            _ if divide == Divide::Nothing => return None,
            _ if list.has_ellipsis && divide == Divide::EmptyLine && first.step != Some(1) => {
                return None;
            }
            _ => {}
        }
        // Words that stand before every move are a label.
        let is_announced =
            matches!(lead_in, Some(LeadIn::Answer | LeadIn::ThisSize | LeadIn::OtherSize))
                && self.lead_in_of_single != Some(lead_in);
        let is_renumbered = first.step.is_some_and(|step| step <= 1) && last.step >= first.step;
        let is_restyled = !list.shows_boards()
            && (first.meaning.form() != last.meaning.form()
                || first.style.marker != last.style.marker && last.style.marker != Marker::Words);
        let is_aside = matches!(lead_in, Some(LeadIn::Aside | LeadIn::Label));
        let is_set_off = is_announced || is_renumbered || is_restyled;
        // One move that does not fit is a slip.
        if !is_set_off && !is_aside && moves <= 1 {
            return None;
        }
        match list.fit(self.block.moves(), self.scope.disks) {
            Fit::Agreement => None,
            _ if is_set_off => Some(Parting::Plain),
            Fit::Unknown => None,
            Fit::Conflict => Some(if is_aside { Parting::Plain } else { Parting::ByPeg }),
        }
    }

    fn end_list(&mut self) {
        let Some(mut list) = self.current.take() else { return };
        let end = self.last.take().map_or(0, |last| last.line);
        let below =
            self.mentioned.first().filter(|(_, quote)| quote.line <= end + REACH_OF_MENTION);
        if let Some((written, quote)) = below.filter(|_| !list.is_bracketed)
            && list.fit([*written].into_iter(), self.scope.disks) != Fit::Conflict
        {
            list.doubt(skipped_after(end, *written, quote), quote.clone());
        }
        let names_disk = list.first.meaning.written().and_then(Written::named_disk).is_some();
        if list.length == 1
            && !names_disk
            && self.answer.as_ref().is_some_and(|earlier| earlier.length > 1)
        {
            let quote = list.held().spot(&list.held().all()[0]).into();
            list.doubt(Doubt::OneMove, quote);
        }
        let is_answer = self.answer.as_ref().is_none_or(|earlier| list.replaces(earlier));
        if let Some(other) = if is_answer { self.answer.replace(list) } else { Some(list) } {
            self.pass_over(other);
        }
    }

    pub(crate) fn pass_over(&mut self, list: MoveList<P::Replay>) {
        if !list.shows_boards() {
            list.skip(&mut self.skipped);
        }
        self.player.pass_over(list, self.scope.is_thinking);
    }

    /// The best list of this kind.
    pub(crate) fn finish(&mut self) -> Option<MoveList<P::Replay>> {
        self.end_block(Divide::Prose);
        self.end_list();
        self.answer.take()
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Parting {
    Plain,
    /// Only a disk's peg shows it.
    ByPeg,
}

/// The doubt that a mention casts on a list whose last move was on the line `end`.
fn skipped_after(end: u64, mention: Written, quote: &Quote) -> Doubt {
    let is_next_line = quote.line == end + 1 && mention.named_disk().is_some();
    if is_next_line { Doubt::MoveOnNextLine } else { Doubt::MoveSkipped }
}

/// "Solving for 3 disks: A -> C", above moves of another kind.
fn is_title(line: &Entry, next: &Entry) -> bool {
    let disk = |entry: &Entry| entry.meaning.written().map(|written| written.disk);
    line.style.marker == Marker::Words
        && disk(line) == Some(DiskRef::Unsaid)
        && (disk(next) != disk(line) || next.meaning.form() != line.meaning.form())
}
