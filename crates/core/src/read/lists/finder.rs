//! Where one list ends and the next begins, and which of them is the answer.
//!
//! ```text
//! 1. Move disk 1 from A to B
//! No, that blocks B.
//! 1. Move disk 1 from A to C
//! 2. Move disk 2 from A to B
//! ```
//!
//! A *block* is a stretch of lines with the same label and nothing between them. It is held back
//! until it ends or is as long as a list's opening, and then it goes on with the current list, begins another, or is
//! passed over as an outline.

use super::entry::{Entries, Entry, Quote, Spot};
use super::move_list::{Doubt, MOST_MENTIONS, MoveList, OPENING, Player, RECENT};
use super::skipped::Skipped;
use super::whereabouts::Fit;
use crate::read::line::label::Marker;
use crate::read::notation::lead_in::LeadIn;
use crate::read::notation::meaning::{Flaw, Meaning, Setting, Skip};
use crate::read::tokens::vocabulary::Vocabulary;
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
pub(crate) struct Scope<'p> {
    pub vocabulary: &'p Vocabulary<'p>,
    /// How many entries of a long list are played at a time.
    pub buffer: usize,
    /// In an `<answer>` element, and in strict reading.
    pub is_one_list: bool,
    pub is_thinking: bool,
}

/// What stands before a block, and how it is set.
#[derive(Debug, Clone, Copy, Default)]
struct BlockStart {
    divide: Divide,
    lead_in: Option<LeadIn>,
    marker: Marker,
    is_bracketed: bool,
    /// How many mentions came before it.
    mentions: usize,
}

/// A move that is not played where it stands.
pub(crate) struct Mentioned {
    pub written: Written,
    pub quote: Quote,
    /// Whether the writer may have meant to make it. One in code or after "Goal:" is only quoted.
    pub may_be_meant: bool,
    pub is_after_final_mark: bool,
}

/// The lists of one kind in one section of a reply.
pub(crate) struct ListFinder<'p, P: Player> {
    player: &'p P,
    scope: Scope<'p>,
    /// What has come since the last entry.
    pub divide: Divide,
    block_start: BlockStart,
    block: Entries,
    /// Whether the last block went to the current list, and with it all that follows closely.
    is_in_list: bool,
    current: Option<MoveList<P::Replay>>,
    /// The current list's last move.
    last: Option<Entry>,
    /// Where that was alone in its block, as in "Next step:" and a move, that block's lead-in.
    lead_in_of_single: Option<Option<LeadIn>>,
    /// The different moves that have been mentioned since then.
    mentioned: Vec<Mentioned>,
    doubts_in_block: Vec<(Doubt, Quote)>,
    answer: Option<MoveList<P::Replay>>,
    pub skipped: Skipped,
    pub bracketed_lists: u64,
}

impl<'p, P: Player> ListFinder<'p, P> {
    pub(crate) fn new(player: &'p P, scope: Scope<'p>) -> Self {
        Self {
            player,
            scope,
            divide: Divide::Prose,
            block_start: BlockStart::default(),
            block: Entries::default(),
            is_in_list: false,
            current: None,
            last: None,
            lead_in_of_single: None,
            mentioned: Vec::new(),
            doubts_in_block: Vec::new(),
            answer: None,
            skipped: Skipped::default(),
            bracketed_lists: 0,
        }
    }

    /// Whether an entry that is set in this way belongs to the block that is under way.
    fn goes_on_with_block(&self, entry: &Entry) -> bool {
        let is_element = entry.setting == Setting::Element;
        self.divide == Divide::Nothing
            && is_element == self.block_start.is_bracketed
            && (is_element || entry.style.marker == self.block_start.marker)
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
            _ => (!self.block.is_full(OPENING - 1)).then_some(&mut self.block),
        }
    }

    /// Adds an entry to the block under way, or else to the list that the last block went to.
    pub(crate) fn attach(&mut self, entry: Entry, text: &[u8]) {
        match &mut self.current {
            Some(list) if self.is_in_list => list.push(entry, text, self.player),
            _ if self.divide > Divide::Nothing => {}
            _ => {
                self.block.push(entry, text);
                if self.block.is_full(OPENING) {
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
        self.block_start =
            BlockStart { divide, lead_in, marker, is_bracketed, mentions: self.mentioned.len() };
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
        let last =
            latest.all().iter().rev().take(RECENT).find(|entry| entry.meaning.is_like_move())?;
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

    pub(crate) fn is_at_first_entry(&self) -> bool {
        self.current.is_none() && self.block.all().len() == 1
    }

    pub(crate) fn is_in_brackets(&self) -> bool {
        self.block_start.is_bracketed
    }

    /// Takes back the outline that came last, because it only heads the moves below it.
    pub(crate) fn take_outline_as_heading(&mut self) {
        let Some(last) = self.latest().all().last() else { return };
        let quote = Quote::from(self.latest().spot(last));
        self.skipped.add(quote.spot(), Skip::Outline);
        match &mut self.current {
            Some(list) if self.is_in_list => list.pop(),
            _ => _ = self.block.split_off(self.block.all().len() - 1),
        }
        self.end_block(Divide::Prose);
    }

    pub(crate) fn mention(&mut self, mention: Mentioned) {
        let last = self.last_move().map(|(last, _)| last).or(self.last.as_ref());
        if last
            .and_then(|last| last.meaning.written())
            .is_some_and(|it| it.restates(mention.written))
        {
            return;
        }
        // The first is nearest to the list above, and the last of each to the list below.
        let kept = if self.block.all().is_empty() { 1 } else { self.block_start.mentions.max(1) };
        let same = self.mentioned.iter().skip(kept).position(|it| it.written == mention.written);
        same.into_iter().for_each(|index| _ = self.mentioned.remove(kept + index));
        self.mentioned.truncate(kept + MOST_MENTIONS);
        self.mentioned.push(mention);
    }

    /// Casts doubt on the list that the last entry goes to.
    pub(crate) fn doubt(&mut self, doubt: Doubt, spot: Spot) {
        match &mut self.current {
            Some(list) if self.is_in_list => list.doubt(doubt, spot.into()),
            _ => self.doubts_in_block.push((doubt, spot.into())),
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
            self.block_start.lead_in == Some(LeadIn::Alternative) && self.current.is_some();
        if let Some(list) = self.current.as_mut().filter(|_| is_alternative) {
            list.doubt(Doubt::Alternative, self.block.spot(&first).into());
        }
        let parting = self.parting(&first, moves).filter(|_| !is_alternative);
        if self.only_recalls_moves(parting) {
            return self.pass_over_block(Skip::InSentence);
        } else if parting.is_some() {
            self.end_list();
        }
        let BlockStart { lead_in, is_bracketed, divide, .. } = self.block_start;
        let list = self.current.get_or_insert_with(|| {
            MoveList::new(first.clone(), lead_in, is_bracketed, self.scope.buffer)
        });
        list.is_split_by_peg |= parting == Some(Parting::ByPeg);
        // One move shows too little of where the disks are, and a title may announce its move.
        let written = |entry: &Entry| entry.meaning.written();
        let is_again = self.last.as_ref().is_some_and(|last| {
            last.style.marker != first.style.marker
                && divide > Divide::Nothing
                && written(last).zip(written(&first)).is_some_and(|(a, b)| a.restates(b))
        });
        if parting.is_none() && (is_again || lead_in == Some(LeadIn::Restart) && moves == 1) {
            list.doubt(Doubt::PartedByWord, self.block.spot(&first).into());
        }
        if let Some(Parting::Doubtful(doubt)) = parting {
            list.doubt(doubt, self.block.spot(&first).into());
        }
        // "The 2 disks on top" only named a phase.
        if parting.is_none() && list.lead_in == Some(LeadIn::OtherSize) && lead_in.is_some() {
            list.lead_in = None;
        }
        self.bracketed_lists += u64::from(is_bracketed);

        let end = self.last.as_ref().map_or(0, |last| last.line);
        let is_played =
            |written| first.meaning.written().is_some_and(|first| first.restates(written));
        let above = self.block_start.mentions.min(self.mentioned.len());
        let is_inside = parting.is_none() || self.scope.is_one_list;
        for Mentioned { written, quote, may_be_meant, .. } in self.mentioned.drain(..above) {
            if is_inside && written != Written::UNKNOWN {
                list.must_play(written, &quote);
            }
            match parting {
                _ if is_bracketed || !may_be_meant || is_played(written) => {}
                None if written == Written::UNKNOWN => {
                    list.doubt(skipped_after(end, written, &quote), quote)
                }
                _ if is_inside => list.doubt(Doubt::MoveSkipped, quote),
                _ if quote.line + REACH_OF_MENTION < first.line => {}
                _ => list.doubt(Doubt::MoveSkippedAbove, quote),
            }
        }
        self.doubts_in_block.drain(..).for_each(|(doubt, quote)| list.doubt(doubt, quote));
        list.append(&mut self.block, self.player);
        self.lead_in_of_single = (moves == 1).then_some(lead_in);
        self.is_in_list = true;
        self.note_last_move();
    }

    fn why_no_list(&self, first: &Entry, moves: usize) -> Option<Skip> {
        let BlockStart { lead_in, is_bracketed, .. } = self.block_start;
        let is_outline = |entry: &&Entry| matches!(entry.meaning, Meaning::Outline { .. });
        let outlines = self.block.all().iter().filter(is_outline).count();
        // The rest of a full block is still to come.
        let is_announced = lead_in == Some(LeadIn::Final) || self.block.is_full(OPENING);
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

    /// "In step 4, we move disk 3 from A to C", below a list that has played that move.
    fn only_recalls_moves(&mut self, parting: Option<Parting>) -> bool {
        let is_apart = self.block_start.divide > Divide::Nothing
            && !self.is_move_by_move()
            && matches!(self.block_start.lead_in, None | Some(LeadIn::Aside))
            && self.block.all().iter().all(Entry::is_after_phrase);
        let (Some(list), Scope { vocabulary, .. }) = (&mut self.current, self.scope) else {
            return false;
        };
        is_apart
            && (parting.is_some()
                || list.fit(self.block.moves(), vocabulary.disks) == Fit::Conflict)
            && self.block.moves().all(|written| list.plays(written, vocabulary))
    }

    fn pass_over_block(&mut self, why: Skip) {
        let block = std::mem::take(&mut self.block);
        for entry in block.all().iter().filter(|entry| entry.meaning.is_like_move()) {
            self.skipped.add(block.spot(entry), why);
            let unknown = (why == Skip::NotWhole).then_some(Written::UNKNOWN);
            if let Some(written) = entry.meaning.written().or(unknown) {
                let (quote, may_be_meant) = (block.spot(entry).into(), why != Skip::Labelled);
                self.mention(Mentioned {
                    written,
                    quote,
                    may_be_meant,
                    is_after_final_mark: false,
                });
            }
        }
        (self.doubts_in_block, self.divide) = (Vec::new(), Divide::Prose);
    }

    fn numbering_goes_on(&self, first: &Entry) -> bool {
        let last_step = self.last.as_ref().and_then(|last| last.step);
        last_step.zip(first.step).is_some_and(|(last, step)| last.checked_add(1) == Some(step))
    }

    /// Why the block, which begins with `first`, does not go on with the current list.
    fn parting(&mut self, first: &Entry, moves: usize) -> Option<Parting> {
        let BlockStart { divide, lead_in, is_bracketed, .. } = self.block_start;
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
            Some(LeadIn::Restart) => {}
            _ if list.length == 1 && is_title(last, first) => {
                return Some(Parting::Doubtful(Doubt::AfterPrompt));
            }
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
        let is_restart = lead_in == Some(LeadIn::Restart);
        let is_set_off = is_restart || is_announced || is_renumbered || is_restyled;
        let doubt = match lead_in {
            _ if is_renumbered || list.shows_boards() => None,
            Some(LeadIn::Restart | LeadIn::Answer) if !is_restyled && list.length > 1 => {
                Some(Doubt::PartedByWord)
            }
            None => Some(Doubt::PartedByStyle),
            _ => None,
        };
        // One move that does not fit is a slip.
        if !is_set_off && !is_aside && moves <= 1 {
            return None;
        }
        match list.fit(self.block.moves(), self.scope.vocabulary.disks) {
            Fit::Agreement => None,
            Fit::Unknown if is_set_off => Some(doubt.map_or(Parting::Plain, Parting::Doubtful)),
            _ if is_set_off => Some(Parting::Plain),
            Fit::Unknown => None,
            Fit::Conflict => Some(if is_aside { Parting::Plain } else { Parting::ByPeg }),
        }
    }

    fn end_list(&mut self) {
        let Some(mut list) = self.current.take() else { return };
        let end = self.last.take().map_or(0, |last| last.line);
        let Scope { vocabulary, is_one_list, .. } = self.scope;
        for Mentioned { written, quote, may_be_meant, is_after_final_mark } in &self.mentioned {
            let is_inside = is_one_list || quote.line <= end;
            if (is_inside || *is_after_final_mark) && *written != Written::UNKNOWN {
                list.must_play(*written, quote);
            }
            let may_be_next = !list.is_bracketed
                && quote.line <= end + REACH_OF_MENTION
                && list.fit([*written].into_iter(), vocabulary.disks) != Fit::Conflict;
            if *may_be_meant && may_be_next {
                list.doubt(skipped_after(end, *written, quote), quote.clone());
            } else if *may_be_meant && is_inside {
                list.doubt(Doubt::MoveSkipped, quote.clone());
            }
        }
        let names_disk = list.first.meaning.written().and_then(Written::named_disk).is_some();
        if let Some(earlier) = self.answer.as_mut().filter(|it| it.length > 1 && list.length == 1) {
            let quote = Quote::from(list.held().spot(&list.held().all()[0]));
            if !earlier.is_bracketed
                && quote.line <= earlier.last_line() + REACH_OF_MENTION
                && list.lead_in.is_none()
                && earlier.fit(list.held().moves(), vocabulary.disks) != Fit::Conflict
            {
                earlier.doubt(Doubt::MoveSkipped, quote.clone());
            }
            if !names_disk {
                list.doubt(Doubt::OneMove, quote);
            }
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
    /// It may also go on, so a failure is refused.
    Doubtful(Doubt),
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
        && !line.is_after_phrase()
        && disk(line) == Some(DiskRef::Unsaid)
        && (disk(next) != disk(line) || next.meaning.form() != line.meaning.form())
}
