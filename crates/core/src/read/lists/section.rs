//! One section of a reply, such as its `<answer>` element. It sorts what is said into kinds of list.
//!
//! ```text
//! Move disk 1 from A to C
//! [3, 2] [] [1]
//! Move disk 2 from A to B
//! ```
//!
//! Kinds are followed apart because they alternate: boards and pictures in digits stand between
//! moves. A weaker kind is the answer only where no stronger one is.

use super::entry::{Entry, Quote, Spot};
use super::finder::{Divide, ListFinder, Mentioned, Scope};
use super::move_list::{Doubt, MoveList, Player};
use super::numbers::Numbers;
use super::skipped::Skipped;
use super::unread::UnreadList;
use crate::read::line::cache::Known;
use crate::read::line::label::{Marker, Style};
use crate::read::line::options::ReadOptions;
use crate::read::notation::lead_in::LeadIn;
use crate::read::notation::meaning::{Flaw, Gap, Meaning, Setting, Skip};
use crate::read::tokens::written::{Form, PegRef, Written};

/// Fewer lines of a weaker kind are rather a remark or a picture.
const FEWEST_WEAK_LINES: u64 = 3;

/// From the strongest to the weakest.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Kind {
    Words,
    Numbers,
    Captions,
    Boards,
}

const KINDS: [Kind; 4] = [Kind::Words, Kind::Numbers, Kind::Captions, Kind::Boards];

/// What a part says beside its answer.
#[derive(Debug, Default)]
pub(crate) struct Remainder<N> {
    pub skipped: Skipped,
    pub notes: N,
    pub bracketed_lists: u64,
    pub has_empty_list: bool,
    pub has_prose: bool,
    pub lines_of_code: u64,
    /// Its first line that is not empty.
    pub first_line: Option<Quote>,
}

pub(crate) struct Section<'p, P: Player> {
    player: &'p P,
    options: &'p ReadOptions,
    scope: Scope<'p>,
    lists: [ListFinder<'p, P>; 4],
    /// The kind of the last move, or of the last board if there was no move.
    latest: Kind,
    /// How the last move was written, while only boards have come after it.
    shape: Option<(Form, Setting, Style, bool)>,
    /// Those of the last line of prose and of the last heading, since the last move.
    lead_in: Option<LeadIn>,
    heading: Option<LeadIn>,
    /// The lines of prose since the last move, while no board has been shown after it.
    prose_before_board: Option<u32>,
    /// An entry that counts only if a move follows it directly.
    held_back: Option<(Entry, Quote)>,
    /// Whether the last line of prose may have taken the first move, as "Number of ringsA->C" has.
    may_be_prompt: bool,
    /// What has come since a final mark, while no move has.
    after_final_mark: Option<UnreadList>,
    unread_list: Option<Quote>,
    numbers: Numbers,
    template_numbers: Numbers,
    remainder: Remainder<P::Notes>,
}

impl<'p, P: Player> Section<'p, P> {
    pub(crate) fn new(player: &'p P, options: &'p ReadOptions, scope: Scope<'p>) -> Self {
        Self {
            player,
            options,
            scope,
            lists: KINDS.map(|_| ListFinder::new(player, scope)),
            latest: Kind::Words,
            shape: None,
            lead_in: None,
            heading: None,
            prose_before_board: None,
            held_back: None,
            may_be_prompt: false,
            after_final_mark: None,
            unread_list: None,
            numbers: Numbers::new(scope.vocabulary.pegs),
            template_numbers: Numbers::new(scope.vocabulary.pegs),
            remainder: Remainder::default(),
        }
    }

    fn lists(&mut self, kind: Kind) -> &mut ListFinder<'p, P> {
        &mut self.lists[kind as usize]
    }

    #[inline(always)]
    fn kind_of(&self, entry: &Entry) -> Kind {
        let is_numbered = matches!(entry.style.marker, Marker::Number | Marker::Step);
        match (&entry.meaning, entry.setting) {
            (Meaning::Board(_), _) => Kind::Boards,
            _ if self.options.is_strict => Kind::Words,
            (Meaning::Move(Written { to: PegRef::Number(_), .. }, _), Setting::Bare)
                if !is_numbered =>
            {
                Kind::Numbers
            }
            (_, Setting::Caption) => Kind::Captions,
            _ => Kind::Words,
        }
    }

    /// The text of the last move, if it was near.
    pub(crate) fn last_move(&self) -> Option<&[u8]> {
        self.lists[self.latest as usize].last_move().map(|(_, spot)| spot.text)
    }

    /// The last move, if nothing has come after it.
    fn move_above(&self) -> Option<&Entry> {
        let lists = &self.lists[self.latest as usize];
        lists.last_move().filter(|_| lists.divide == Divide::Nothing).map(|(above, _)| above)
    }

    /// Takes a move that has a line or an element to itself.
    #[inline(always)]
    pub(crate) fn push_move(&mut self, known: Known, place: (u64, u64), text: &[u8]) {
        let Known { written, form, setting, style, .. } = known;
        self.remainder.has_prose |= known.has_prose;
        let shape = Some((form, setting, style, matches!(written.to, PegRef::Number(_))));
        // Nearly all of a long list takes this way.
        if self.shape == shape
            && let Some(entries) = self.lists(self.latest).room_for_move()
        {
            entries.push_with(|| Entry::of(known, place), text);
            self.prose_before_board = Some(0);
            return self.note_numbers(self.latest, written, form, Spot { line: place.0, text });
        }
        self.push(Entry::of(known, place), text);
        let last = self.lists[self.latest as usize].last_move();
        let is_taken = last.is_some_and(|(last, _)| last.line == place.0 && last.meaning.counts());
        self.shape = shape.filter(|_| {
            is_taken
                && self.lists[self.latest as usize].divide == Divide::Nothing
                && setting != Setting::Caption
                && self.options.form.is_none_or(|only| only == form)
        });
    }

    #[inline(never)]
    pub(crate) fn push(&mut self, entry: Entry, text: &[u8]) {
        self.shape.take_if(|_| !matches!(entry.meaning, Meaning::Board(_)));
        let spot = Spot { line: entry.line, text };
        if self.remainder.first_line.is_none() && !text.trim_ascii().is_empty() {
            self.remainder.first_line = Some(spot.into());
        }
        let is_in_list = entry.setting == Setting::Element;
        match entry.meaning {
            Meaning::Prose(_)
            | Meaning::Code
            | Meaning::Mention(..)
            | Meaning::Gap(Gap::Ellipsis)
                if self.options.is_strict
                    && !is_in_list
                    && !matches!(entry.meaning, Meaning::Mention(Skip::SaidAgain, _)) =>
            {
                let refusal = Entry { meaning: Meaning::Unclear(Flaw::Strict), ..entry };
                for kind in [Kind::Words, Kind::Boards] {
                    self.lists(kind).push(refusal.clone(), text, None);
                }
            }
            Meaning::Prose(lead_in) => self.take_prose(lead_in, entry.style.is_heading, spot),
            Meaning::Code => {
                self.remainder.lines_of_code += 1;
                self.take_prose(None, false, spot);
            }
            Meaning::Blank => self.divide(Divide::EmptyLine),
            Meaning::ListStart { is_in_sentence } => {
                self.divide(Divide::EmptyLine);
                if is_in_sentence && self.lead_in != Some(LeadIn::Final) {
                    self.take_prose(Some(LeadIn::Aside), false, spot);
                }
            }
            Meaning::Mention(Skip::SecondThought, thought) => {
                // Further from a move, it is only thinking aloud.
                let target = |it: Option<Written>| it.map(|written| written.to);
                if self
                    .move_above()
                    .is_some_and(|it| target(it.meaning.written()) != target(thought))
                {
                    self.take_mention(Skip::SecondThought, Some(Written::UNKNOWN), spot);
                }
            }
            Meaning::Mention(why, written) => self.take_mention(why, written, spot),
            Meaning::Count(count) => self.take_count(count, entry, spot),
            Meaning::Gap(_) => {
                let lists = self.lists(self.latest);
                if lists.divide < Divide::Prose && lists.is_in_brackets() == is_in_list {
                    lists.attach(entry, text);
                }
            }
            Meaning::Board(_) | Meaning::Claim(_) => self.take_board(entry, spot),
            Meaning::Move(..) => self.take_move(entry, spot),
            Meaning::Unclear(_) | Meaning::Outline { .. } => self.take_flawed_move(entry, spot),
        }
    }

    fn divide(&mut self, divide: Divide) {
        self.shape = None;
        self.held_back.take_if(|(entry, _)| {
            divide == Divide::Prose || !matches!(entry.meaning, Meaning::Count(_))
        });
        self.lists.iter_mut().for_each(|lists| lists.end_block(divide));
    }

    /// Thinking has come between.
    pub(crate) fn end_paragraph(&mut self) {
        self.divide(Divide::Prose);
    }

    /// A key in JSON says that the answer comes next. The prose above it may know better.
    pub(crate) fn announce_answer(&mut self) {
        self.divide(Divide::Prose);
        self.lead_in = self.lead_in.filter(|&it| it > LeadIn::ThisSize).or(Some(LeadIn::Final));
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.remainder.first_line.is_none()
    }

    fn take_prose(&mut self, lead_in: Option<LeadIn>, is_heading: bool, spot: Spot) {
        self.divide(Divide::Prose);
        self.lead_in = match (self.heading, lead_in) {
            // "Final answer", and then "The moves are:".
            (
                Some(LeadIn::Final),
                None | Some(LeadIn::Answer | LeadIn::ThisSize | LeadIn::OtherSize),
            ) => self.heading,
            // "n = 3", and then "Solution:".
            (_, None | Some(LeadIn::Answer)) if self.lead_in == Some(LeadIn::OtherSize) => {
                self.lead_in
            }
            (_, None) if !is_heading => self.heading.filter(|&above| above != LeadIn::Label),
            _ => lead_in,
        };
        if is_heading {
            self.heading = self.lead_in;
        }
        if lead_in == Some(LeadIn::Final) {
            self.after_final_mark = Some(UnreadList::default());
        } else if lead_in == Some(LeadIn::Aside)
            || is_heading && self.heading != Some(LeadIn::Final)
        {
            self.after_final_mark = None;
        }
        self.note_unread(spot);
        self.may_be_prompt = !spot.text.trim_ascii_end().ends_with(b":");
        self.prose_before_board = self.prose_before_board.map(|lines| lines.saturating_add(1));
        self.remainder.has_prose = true;
        P::note(&mut self.remainder.notes, spot);
    }

    fn note_unread(&mut self, spot: Spot) {
        if self
            .after_final_mark
            .as_mut()
            .is_some_and(|it| it.is_shown_by(spot.text, self.scope.vocabulary))
        {
            (self.after_final_mark, self.unread_list) = (None, Some(spot.into()));
        }
    }

    fn take_mention(&mut self, why: Skip, written: Option<Written>, spot: Spot) {
        self.remainder.skipped.add(spot, why);
        for kind in [Kind::Words, Kind::Numbers, Kind::Captions] {
            written.into_iter().for_each(|it| self.mention(kind, it, why != Skip::InCode, spot));
        }
    }

    fn mention(&mut self, kind: Kind, written: Written, may_be_meant: bool, spot: Spot) {
        let (quote, is_after_final_mark) = (spot.into(), self.after_final_mark.is_some());
        self.lists(kind).mention(Mentioned { written, quote, may_be_meant, is_after_final_mark });
    }

    pub(crate) fn note_prose(&mut self, has_prose: bool) {
        self.remainder.has_prose |= has_prose;
    }

    fn take_count(&mut self, count: u32, entry: Entry, spot: Spot) {
        self.remainder.has_empty_list |= count == 0;
        self.numbers.count_line(spot);
        if count == 0 && self.lead_in == Some(LeadIn::Final) {
            self.add(Kind::Words, entry, spot.text);
        } else {
            self.held_back = Some((entry, spot.into()));
        }
    }

    fn take_board(&mut self, entry: Entry, spot: Spot) {
        let Meaning::Board(board) = entry.meaning.clone() else { return };
        if board.homes.is_err() {
            // The `main.rs:4:11:` of a crash looks like a peg with its disks.
            P::note(&mut self.remainder.notes, spot);
        }
        let moves = &mut self.lists[self.latest as usize];
        let follows_move = match self.prose_before_board.take() {
            Some(0) if moves.divide == Divide::Nothing || entry.style.marker != Marker::Words => {
                true
            }
            Some(0 | 1) => moves.is_move_by_move() && self.lead_in.is_none(),
            _ => false,
        };
        if follows_move && board.homes.is_ok() && !moves.is_in_brackets() {
            moves.attach(
                Entry { meaning: Meaning::Claim(board.clone()), ..entry.clone() },
                spot.text,
            );
        }
        if self.lists(self.latest).last_move().is_none() {
            self.latest = Kind::Boards;
        }
        if self.options.form.is_none_or(|only| only == board.form) {
            let lead_in = self.lead_in;
            self.lists(Kind::Boards).push(entry, spot.text, lead_in);
            self.doubt_after_prompt(Kind::Boards, spot);
        }
    }

    fn take_move(&mut self, entry: Entry, spot: Spot) {
        let (Meaning::Move(written, form), kind) = (entry.meaning.clone(), self.kind_of(&entry))
        else {
            return;
        };
        let above = self.move_above();
        let is_said_again =
            |above: &Entry| above.meaning.written().is_some_and(|it| it.restates(written));
        if self.options.form.is_some_and(|only| only != form) {
            if above.is_some_and(|above| !is_said_again(above)) {
                let flawed = Entry { meaning: Meaning::Unclear(Flaw::OtherForm), ..entry };
                self.held_back = Some((flawed, spot.into()));
            }
            return self.remainder.skipped.add(spot, Skip::OtherForm);
        }
        match above {
            Some(above) if is_said_again(above) && is_detail_of(above, &entry) => {
                let (meaning, style) = (Meaning::Unclear(Flaw::Repeated), above.style);
                return match entry.style.has_opening {
                    true => self.add(kind, Entry { meaning, style, ..entry }, spot.text),
                    false => self.remainder.skipped.add(spot, Skip::SaidAgain),
                };
            }
            Some(above)
                if matches!(above.meaning, Meaning::Outline { .. }) && heads(above, &entry) =>
            {
                self.lists(self.latest).take_outline_as_heading();
            }
            _ => {}
        }
        self.note_numbers(kind, written, form, spot);
        if kind == Kind::Captions {
            self.lists(Kind::Words).end_block(Divide::Prose);
            self.mention(Kind::Words, written, true, spot);
        }
        if let Some((held, quote)) = self.held_back.take()
            && (form == Form::Short || !matches!(held.meaning, Meaning::Count(_)))
        {
            let held = Entry { style: entry.style, setting: entry.setting, step: None, ..held };
            self.add(kind, held, quote.spot().text);
        }
        let doubt = match entry.setting {
            Setting::InSentence => Some(Doubt::MoveInSentence),
            Setting::OtherWording => Some(Doubt::OtherWording),
            _ => None,
        };
        self.add(kind, entry, spot.text);
        doubt.into_iter().for_each(|doubt| self.lists(kind).doubt(doubt, spot));
        self.doubt_after_prompt(kind, spot);
    }

    fn doubt_after_prompt(&mut self, kind: Kind, spot: Spot) {
        if self.may_be_prompt && self.lists(kind).is_at_first_entry() {
            self.lists(kind).doubt(Doubt::AfterPrompt, spot);
        }
    }

    #[inline(always)]
    fn note_numbers(&mut self, kind: Kind, written: Written, form: Form, spot: Spot) {
        if kind == Kind::Numbers {
            self.numbers.read(written, spot);
        } else if form == Form::Template {
            self.template_numbers.read(written, spot);
        }
    }

    fn take_flawed_move(&mut self, entry: Entry, spot: Spot) {
        let above = self.move_above();
        let is_below_bare = above.is_some_and(|above| above.setting == Setting::Bare);
        let is_title = entry.meaning == Meaning::Outline { may_be_title: true }
            && above.is_none()
            && entry.step.is_none();
        match entry.setting {
            // "A B C" under a picture.
            Setting::Bare if !self.options.is_strict => {
                self.numbers.unread(spot);
                self.note_unread(spot);
                if is_below_bare {
                    self.add(self.latest, entry, spot.text);
                }
            }
            Setting::Element => self.add(self.latest_in_brackets(), entry, spot.text),
            _ if is_title && !self.options.is_strict => {
                self.remainder.skipped.add(spot, Skip::Outline);
                self.take_prose(None, false, spot);
            }
            _ => self.add(self.kind_of(&entry), entry, spot.text),
        }
    }

    fn latest_in_brackets(&self) -> Kind {
        let boards = &self.lists[Kind::Boards as usize];
        let is_among_boards = boards.is_in_brackets() && boards.divide == Divide::Nothing;
        if is_among_boards { Kind::Boards } else { Kind::Words }
    }

    fn add(&mut self, kind: Kind, entry: Entry, text: &[u8]) {
        let lead_in = self.lead_in;
        self.lists(kind).push(entry, text, lead_in);
        if kind == Kind::Words || self.lists(Kind::Words).last_move().is_none() {
            (self.latest, self.prose_before_board) = (kind, Some(0));
        }
        if kind == Kind::Words {
            (self.lead_in, self.heading, self.after_final_mark) = (None, None, None);
        }
    }

    /// The answer, and all else.
    pub(crate) fn finish(mut self) -> (Option<MoveList<P::Replay>>, Remainder<P::Notes>) {
        let (mut answer, mut others) = (None::<(Kind, MoveList<P::Replay>)>, Vec::new());
        for kind in KINDS {
            let Some(list) = self.lists(kind).finish() else { continue };
            let is_answer = self.may_be_answer(kind, &list)
                && answer.as_ref().is_none_or(|(_, stronger)| outweighs(&list, stronger));
            let other = if is_answer { answer.replace((kind, list)) } else { Some((kind, list)) };
            others.extend(other);
        }
        for (kind, mut other) in others {
            if let Some((_, answer)) = &mut answer {
                self.take_as_mentions(kind, &mut other, answer);
            }
            self.lists(kind).pass_over(other);
        }
        for lists in &mut self.lists {
            self.remainder.skipped.merge(std::mem::take(&mut lists.skipped));
            self.remainder.bracketed_lists += lists.bracketed_lists;
        }
        if let Some((kind, list)) = &mut answer {
            self.weigh_numbers(*kind, list);
            list.check_mentions(self.scope.vocabulary);
            let unread = self.unread_list.take().filter(|quote| quote.line > list.last_line());
            unread.into_iter().for_each(|quote| list.doubt(Doubt::UnreadList, quote));
        }
        (answer.map(|(_, list)| list), self.remainder)
    }

    /// The moves of a list of another kind that stands inside the answer are only mentioned.
    fn take_as_mentions(
        &self,
        kind: Kind,
        other: &mut MoveList<P::Replay>,
        answer: &mut MoveList<P::Replay>,
    ) {
        let is_within = (answer.first.line..=answer.last_line()).contains(&other.first.line);
        let has_moves = match kind {
            Kind::Words => is_within || self.scope.is_one_list,
            Kind::Numbers => self.scope.is_one_list && self.numbers.oddity().is_none(),
            Kind::Captions | Kind::Boards => false,
        };
        if let Some(first) = other.held().all().first().filter(|_| has_moves) {
            let quote = other.held().spot(first).into();
            other.repertoire().for_each(|written| answer.must_play(written, &quote));
        }
    }

    /// Lines without words may be moves that a list lacks, or a picture that was taken for one.
    fn weigh_numbers(&self, kind: Kind, list: &mut MoveList<P::Replay>) {
        let is_inferred = self.options.template.is_none();
        let odd = match kind {
            Kind::Numbers => self.numbers.oddity(),
            _ => self.template_numbers.oddity().filter(|_| is_inferred),
        };
        odd.into_iter().for_each(|quote| list.doubt(Doubt::OddNumbers, quote.clone()));
        let Some(stray) = self.numbers.stray_near(list).filter(|_| kind == Kind::Words) else {
            return;
        };
        list.doubt(Doubt::MoveSkipped, stray.clone());
        if self.numbers.are_moves_of(list) {
            let flawed =
                Entry { meaning: Meaning::Unclear(Flaw::BareNumbers), ..list.first.clone() };
            list.push(Entry { line: stray.line, ..flawed }, stray.spot().text, self.player);
        }
    }

    fn may_be_answer(&self, kind: Kind, list: &MoveList<P::Replay>) -> bool {
        match kind {
            Kind::Words | Kind::Numbers => true,
            Kind::Captions if list.is_final() => true,
            _ => list.length >= FEWEST_WEAK_LINES || list.length > 0 && !self.remainder.has_prose,
        }
    }
}

/// Whether a list of a weaker kind is the answer all the same.
fn outweighs<R>(weaker: &MoveList<R>, stronger: &MoveList<R>) -> bool {
    let comes_later = weaker.first.line > stronger.last_line();
    let is_announced = matches!(weaker.lead_in, Some(LeadIn::Answer | LeadIn::Restart))
        && !stronger.is_bracketed
        && !stronger.is_final()
        && weaker.length >= FEWEST_WEAK_LINES;
    stronger.length == 0 && !stronger.is_final()
        || stronger.length == 1 && weaker.length > FEWEST_WEAK_LINES && !stronger.is_final()
        || comes_later && (weaker.is_final() || is_announced)
}

/// Whether `below` is set as a sub-item. A recursive program indents its lines too, but alike.
fn is_detail_of(above: &Entry, below: &Entry) -> bool {
    let (upper, lower) = (above.style, below.style);
    let is_alike = upper.marker == lower.marker
        && upper.marker != Marker::Bullet
        && above.meaning == below.meaning;
    let is_deeper = lower.indent > upper.indent
        || lower.marker == Marker::Bullet && upper.marker != Marker::Bullet
        || upper.marker == Marker::Step
        || lower.marker == Marker::Words && upper.marker != Marker::Words;
    above.line < below.line
        && !is_alike
        && is_deeper
        && (below.step.is_none() || upper.marker == Marker::Step && lower.marker == Marker::Number)
}

/// Whether an outline is the heading of the move after it.
fn heads(outline: &Entry, next: &Entry) -> bool {
    outline.line == next.line
        || outline.style.marker != next.style.marker
        || outline.style.indent < next.style.indent
}
