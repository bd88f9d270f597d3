//! What one line says. That depends on its text alone, unless a bracketed list is open.
//!
//! ```text
//! 3. After that, move disk 1 from C to B. This lets us move disk 3 from A to C.
//! ```
//!
//! The notations claim what they can. A move is made if it begins a sentence, or follows one that
//! is made. What lies between is prose, in which any mention of a move is still found.

use std::ops::Range;

use super::label::{self, Label, Marker};
use crate::read::notation::bracketed::{self, OpenList};
use crate::read::notation::hedges::{is_or, offers_choice, retracts, second_thought};
use crate::read::notation::lead_in::{self, LeadIn};
use crate::read::notation::meaning::{Flaw, Gap, Item, Meaning, Setting, Skip};
use crate::read::notation::{self, boards, mentions, positions, short};
use crate::read::tokens::cursor::Cursor;
use crate::read::tokens::lexer::Token;
use crate::read::tokens::vocabulary::Vocabulary;
use crate::read::tokens::words::{Place, Word};
use crate::read::tokens::written::{DiskRef, Form, PegRef, Written};

/// How many tokens back the start of a sentence is looked for.
const LONGEST_SENTENCE: usize = 60;

#[derive(Debug, Default)]
pub(crate) struct Statement {
    pub label: Label,
    pub items: Vec<Item>,
    /// Whether there are words beside the label and the moves.
    pub has_prose: bool,
    /// Whether it may be the first line of a board.
    pub is_one_stack: bool,
    /// The first token that was not read.
    pub end: usize,
    /// Whether the last thing that the notations claimed is made.
    last_is_made: Option<bool>,
    /// Whether an opening phrase, or a word such as "then", came before it.
    has_opening: bool,
    has_json_key: bool,
    /// Where each `~~` of the line stands.
    strikes: Vec<usize>,
}

/// Where a move stands in its sentence.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Standing {
    Begins,
    /// After an opening phrase and its comma.
    AfterPhrase,
    /// After other words, in a sentence that began with a move.
    Follows,
    Alternative,
    Mention(Skip),
}

impl Statement {
    /// Reads what begins before the token `limit`.
    pub(crate) fn read(mut line: Cursor, list: &mut Option<OpenList>, limit: usize) -> Self {
        let (mut statement, limit) = (Self::default(), limit.min(line.lexemes.len()));
        if list.is_none() {
            statement.label = label::read(&mut line);
            let is_size = line.rest().take(2).eq([Token::Letter(b'N'), Token::Colon]);
            if statement.label.skip.is_none() && !is_size {
                statement.is_one_stack = boards::is_one_stack(line);
                statement.read_whole_line(&mut line, limit);
            }
            if statement.is_one_stack && statement.items.is_empty() {
                statement.read_stack(&mut line, limit);
            }
        }
        if memchr::memchr2(b'"', b'~', line.text.as_bytes()).is_some() {
            statement.has_json_key = line.text.contains("\":");
            statement.strikes = line.text.match_indices("~~").map(|(at, _)| at).collect();
        }
        if list.is_none()
            && statement.items.is_empty()
            && let [to, others @ ..] = &second_thought(line)[..]
        {
            let further = Written { disk: DiskRef::Unsaid, from: None, to: *to };
            let written = if others.iter().all(|it| it == to) { further } else { Written::UNKNOWN };
            let thought = Meaning::Mention(Skip::SecondThought, Some(written));
            statement.items.push(Item::plain(thought, line.place(line.at..line.lexemes.len())));
        }
        let mut prose = line.at;
        while line.at < limit {
            let start = line.at;
            if let Some(open) = list {
                if !open.read(&mut line, limit, &mut statement.items) {
                    (*list, statement.last_is_made) = (None, Some(true));
                }
            } else if let Some(meaning) = line.attempt(notation::claim) {
                statement.add_claim(line, prose, start..line.at, meaning);
            } else if bracketed::opens_list(line) && !statement.is_in_json_string(line) {
                *list = Some(statement.open_list(line, prose));
                continue;
            } else {
                line.at += 1;
                continue;
            }
            prose = line.at;
        }
        statement.add_prose(line, prose..line.at.max(prose), false);
        if let [Item { meaning: Meaning::Prose(_), place, .. }] = &statement.items[..]
            && let Some(written) = mentions::in_other_words(line.moved_to(prose))
        {
            statement.items.push(Item::plain(
                Meaning::Mention(Skip::OtherWords, Some(written)),
                place.clone(),
            ));
        }
        statement.set_caption();
        statement.end = line.at;
        statement
    }

    /// One peg's disks say nothing, unless they could also be a move, as `[2, 1]` could.
    fn read_stack(&mut self, line: &mut Cursor, limit: usize) {
        let start = line.at;
        let is_caption = matches!(line.peek(), Some(Token::Word(_))) && line.ahead(2).is_none();
        if line.is_at_end() || is_caption || line.peek() == Some(Token::Open(b'(')) {
            return;
        }
        let meaning = line.attempt(notation::claim).unwrap_or_else(|| {
            line.at = limit.max(start + 1);
            Meaning::Unclear(Flaw::Broken)
        });
        self.items.push(Item {
            meaning,
            setting: Setting::Bare,
            place: line.place(start..line.at),
        });
    }

    /// The notations that take a line to themselves.
    fn read_whole_line(&mut self, line: &mut Cursor, limit: usize) {
        let start = line.at;
        let is_stack = self.is_one_stack
            && line.ahead(1) == Some(Token::Colon)
            && !matches!(line.peek(), Some(Token::Number(_)));
        let is_empty_list = line.rest().rev().take(2).eq([Token::Close, Token::Open(b'[')])
            && (line.ahead(2).is_none()
                || line.ahead(4).is_none() && line.spelling().eq_ignore_ascii_case("moves"));
        if is_empty_list {
            self.items.push(Item::plain(Meaning::Count(0), 0..line.text.len()));
            line.at = line.lexemes.len();
        } else if let Some(meaning) = positions::read(line) {
            self.items.push(Item::plain(meaning, line.place(start..line.at)));
        } else if !is_stack && let Some(items) = short::bare_line(line, limit) {
            (self.items, self.last_is_made) = (items, Some(true));
        }
    }

    fn is_in_json_string(&self, here: Cursor) -> bool {
        self.has_json_key && here.lexemes[here.at].is_quoted
    }

    /// The standing of what begins at `here`. The prose before it begins at the token `prose`.
    fn standing(&self, here: Cursor, prose: usize) -> Standing {
        let before = here.within(prose.max(here.at.saturating_sub(LONGEST_SENTENCE))..here.at);
        let after_last = |ends: fn(Token) -> bool| {
            let end = before.rest().rev().position(ends);
            before.moved_to(end.map_or(before.at, |distance| here.at - distance))
        };
        let (sentence, clause) = (after_last(ends_sentence), after_last(ends_label));
        let is_same_sentence = sentence.at == prose && self.last_is_made.is_some();
        let is_led = clause.onwards().all(is_lead);
        let is_before = |&strike: &usize| strike < here.place(here.at..here.at + 1).start;
        if let Some(why) = self.label.skip {
            Standing::Mention(why)
        } else if self.strikes.partition_point(is_before) % 2 == 1 {
            Standing::Mention(Skip::StruckOut)
        } else if self.is_in_json_string(here) {
            Standing::Mention(Skip::InCode)
        } else if before.rest().any(|token| token == Token::Comment) {
            Standing::Mention(Skip::InComment)
        } else if sentence.onwards().find(|&at| !is_lead(at)).is_some_and(is_or) {
            Standing::Alternative
        } else if is_same_sentence && self.last_is_made == Some(false) {
            let is_labelled = is_led && sentence.rest().any(|token| token == Token::Colon);
            if is_labelled { Standing::Begins } else { Standing::Mention(Skip::InSentence) }
        } else if is_led || follows_prompt(here) || follows_announcement(clause) {
            Standing::Begins
        } else if is_same_sentence && !is_in_brackets(sentence) {
            Standing::Follows
        } else if !is_same_sentence && is_opening_phrase(sentence) {
            Standing::AfterPhrase
        } else {
            Standing::Mention(Skip::InSentence)
        }
    }

    fn open_list(&mut self, here: Cursor, prose: usize) -> OpenList {
        let standing = self.standing(here, prose);
        if standing == Standing::Alternative && self.last_is_made.is_some() {
            let place = here.place(prose..here.at + 1);
            self.items.push(Item::element(Meaning::Unclear(Flaw::Choice), place));
        }
        self.add_prose(here, prose..here.at, true);
        OpenList::new(standing != Standing::Begins)
    }

    fn add_claim(
        &mut self,
        line: Cursor,
        prose: usize,
        mut tokens: Range<usize>,
        mut meaning: Meaning,
    ) {
        // In "Move dsik 2 from C to A", the part that can be read is not the move.
        let token = |at: usize| line.lexemes[at].token;
        let is_in_clause = |&at: &usize| {
            let is_blank = token(at) == Token::Question && line.moved_to(at).gap() == " ";
            is_blank
                || !ends_label(token(at)) && !matches!(token(at), Token::Comma | Token::Open(_))
        };
        let clause = (prose..tokens.start).rev().take(10).take_while(is_in_clause);
        let verb = clause.filter(|&at| token(at) == Token::Word(Word::Move)).last();
        let has_verb = matches!(token(tokens.start), Token::Word(Word::Move | Word::Moving));
        if let Some(verb) = verb.filter(|_| meaning.written().is_some() && !has_verb) {
            (tokens.start, meaning) = (verb, Meaning::Unclear(Flaw::Broken));
        }
        let here = line.moved_to(tokens.start);
        let is_tuple = matches!(here.peek(), Some(Token::Open(_))) && here.ahead(1).is_some();
        let standing = match self.standing(here, prose) {
            Standing::Mention(why) => Standing::Mention(why),
            // Not "For 3 disks, A to C takes 7 moves".
            Standing::AfterPhrase
                if is_tuple
                    || meaning.written().is_none()
                    || !line.within(tokens.clone()).has(Word::Disk)
                        && line.peek().is_some_and(
                            |next| matches!(next, Token::Word(word) if word != Word::Lead),
                        ) =>
            {
                Standing::Mention(Skip::InSentence)
            }
            _ if meaning.is_like_move() && boards::is_labelled_stack(here) => {
                Standing::Mention(Skip::PegsDisks)
            }
            // Words after a move lead to a peg's disks more often than to a move without words.
            Standing::Follows if is_tuple => Standing::Mention(Skip::PegsDisks),
            standing => standing,
        };
        let is_made = !matches!(standing, Standing::Mention(_));
        self.has_opening = standing == Standing::AfterPhrase
            || is_made && line.within(prose..tokens.start).has(Word::Lead);
        self.label.style.has_opening |= self.has_opening && self.last_is_made.is_none();
        self.add_prose(line, prose..tokens.start, is_made);
        let setting = match meaning {
            Meaning::Move(_, Form::Short)
                if is_tuple && !line.within(tokens.clone()).has_words() =>
            {
                Setting::Bare
            }
            // "Put disk 1 on disk 2" mostly announces a move that names its pegs.
            Meaning::Move(Written { to: PegRef::Disk(_), .. }, Form::Sentences) => Setting::Caption,
            _ if standing == Standing::AfterPhrase => Setting::AfterPhrase,
            _ => Setting::Plain,
        };
        // "From A to C" may only state the task, as words before a move may.
        let is_terse = !has_verb && meaning.form() == Some(Form::Sentences);
        if is_terse
            && self.label.style.marker == Marker::None
            && !line.within(tokens.clone()).has(Word::Disk)
        {
            self.label.style.marker = Marker::Words;
        }
        self.add_item(
            line,
            Item { meaning, setting, place: line.place(tokens.clone()) },
            tokens,
            standing,
        );
        if standing != Standing::Mention(Skip::StruckOut) {
            self.last_is_made = Some(is_made);
        }
    }

    fn add_item(&mut self, line: Cursor, mut item: Item, tokens: Range<usize>, standing: Standing) {
        let here = line.moved_to(tokens.start);
        item.meaning = match (item.meaning.clone(), standing) {
            (Meaning::Board(_), Standing::Mention(_) | Standing::Alternative) => return,
            (board @ Meaning::Board(_), _) => board,
            (Meaning::Move(written, form), _)
                if standing != Standing::Alternative
                    && self.says_again(written, form, here, standing) =>
            {
                // "After that," and "that is," differ only in words that are not understood.
                let is_alike = self.last_move().is_some_and(|it| it.meaning.form() == Some(form));
                if self.has_opening || standing == Standing::Follows && is_alike {
                    Meaning::Unclear(Flaw::Repeated)
                } else {
                    Meaning::Mention(Skip::SaidAgain, None)
                }
            }
            // "Move disk 1 fromAtoC"
            (_, Standing::Mention(Skip::NotWhole)) if begins_like_move(here) => {
                Meaning::Mention(Skip::NotWhole, Some(Written::UNKNOWN))
            }
            (meaning, Standing::Mention(why)) => {
                // Neither "all disks went from A to C" nor "C holds [2, 1]".
                let is_of_several = line.within(0..tokens.start).rest().rev().take(4).any(is_disks);
                let is_whole = |written: &Written| match item.setting {
                    Setting::Bare => is_triple_but_no_stack(*written, line.vocabulary.pegs),
                    _ => written.named_disk().is_some() || !is_of_several,
                };
                let is_said = matches!(why, Skip::InSentence | Skip::InHeading | Skip::InCode);
                Meaning::Mention(why, meaning.written().filter(|it| is_said && is_whole(it)))
            }
            (Meaning::Outline { .. }, _) if self.label.style.is_heading || is_report(here) => {
                self.items.push(Item::plain(Meaning::Prose(None), item.place.clone()));
                Meaning::Mention(Skip::Outline, None)
            }
            (_, Standing::Alternative) => Meaning::Unclear(Flaw::Choice),
            (Meaning::Move(..), _) if self.is_second_in_row(here) => {
                Meaning::Unclear(Flaw::TwoInRow)
            }
            (meaning @ Meaning::Move(..), Standing::Follows) => {
                item.setting =
                    if item.setting == Setting::Plain { Setting::InSentence } else { item.setting };
                meaning
            }
            (_, Standing::Follows) => Meaning::Mention(Skip::NotWhole, None),
            (meaning, _) => meaning,
        };
        self.items.push(item);
    }

    fn last_move(&mut self) -> Option<&mut Item> {
        self.items.iter_mut().rev().take(3).find(|item| item.meaning.is_like_move())
    }

    /// A move that is said again on its line, in another way, is made once.
    fn says_again(
        &mut self,
        written: Written,
        form: Form,
        here: Cursor,
        standing: Standing,
    ) -> bool {
        let Some(Item { meaning: Meaning::Move(first, first_form), setting, .. }) =
            self.last_move()
        else {
            return false;
        };
        let is_other_way = form != *first_form
            || standing != Standing::Begins
            || here.behind(1) == Some(Token::Open(b'('));
        let is_again = is_other_way && *setting != Setting::Element && first.restates(written);
        if is_again {
            first.disk = if first.disk == DiskRef::Unsaid { written.disk } else { first.disk };
            first.from = first.from.or(written.from.filter(|_| first.to == written.to));
            *setting = Setting::Plain;
        }
        is_again
    }

    fn is_second_in_row(&mut self, here: Cursor) -> bool {
        here.behind(1) == Some(Token::Bar)
            && here.text.trim_start().starts_with(['|', '│'])
            && self.last_move().is_some()
    }

    /// `leads_to_move` if a move that is made, a board or a list comes after it on the line.
    fn add_prose(&mut self, line: Cursor, tokens: Range<usize>, leads_to_move: bool) {
        let prose = line.within(tokens.clone());
        if prose.is_at_end() {
            return;
        }
        let is_word = |here: Cursor| {
            matches!(here.peek(), Some(Token::Word(_) | Token::Boxed | Token::Letter(b'N')))
                && !(leads_to_move && is_lead(here))
        };
        let has_words = prose.onwards().any(is_word);
        let follows_move = self.last_is_made == Some(true);
        let place = line.place(tokens.clone());
        let target = self.last_move().and_then(|item| item.meaning.written()).map(|last| last.to);
        self.has_prose |= has_words;
        if leaves_moves_out(prose, follows_move && !leads_to_move) {
            self.items.push(Item::plain(Meaning::Gap(Gap::Ellipsis), place));
        } else if follows_move
            && !leads_to_move
            && (offers_choice(prose)
                || second_thought(prose).iter().any(|&peg| Some(peg) != target))
        {
            self.last_move()
                .into_iter()
                .for_each(|item| item.meaning = Meaning::Unclear(Flaw::Choice));
        } else if has_words {
            // After a move, only a sentence of its own leads in to the next.
            let own = prose.rest().position(ends_sentence).map(|end| prose.at + end + 1);
            let start = if follows_move { own } else { Some(prose.at) };
            let lead_in = start.and_then(|start| lead_in::find(prose.moved_to(start)));
            let is_remark = follows_move && !leads_to_move && !self.label.style.is_heading;
            if !is_remark && (lead_in.is_some() || !leads_to_move && !follows_move) {
                self.add_lead_in(lead_in, place);
            }
            if leads_to_move && self.last_is_made.is_none() && self.label.step.is_none() {
                self.label.style.marker = Marker::Words;
            }
        }
        let mut floor = tokens.start;
        for mention in mentions::scan(prose) {
            let (here, place) = (line.moved_to(mention.start), line.place(mention.clone()));
            let inside = line.within(mention.clone());
            let standing = match self.standing(here, std::mem::replace(&mut floor, mention.end)) {
                Standing::Begins
                    if !follows_move || !matches!(here.peek(), Some(Token::Open(_))) =>
                {
                    if is_broken_move(inside) {
                        Standing::Begins
                    } else {
                        Standing::Mention(Skip::NotWhole)
                    }
                }
                Standing::Mention(why) => Standing::Mention(why),
                _ => Standing::Mention(Skip::NotWhole),
            };
            let meaning = match inside.has(Word::Disks) {
                true => Meaning::Outline { may_be_title: true },
                false => Meaning::Unclear(Flaw::Broken),
            };
            let is_tuple = matches!(here.peek(), Some(Token::Open(_)));
            let setting = if is_tuple { Setting::Bare } else { Setting::Plain };
            self.add_item(line, Item { meaning, setting, place }, mention, standing);
            self.last_is_made = Some(standing == Standing::Begins);
        }
    }

    /// A line's prose is one item, unless a move that is made stands between.
    fn add_lead_in(&mut self, lead_in: Option<LeadIn>, place: Range<usize>) {
        let mut recent = self.items.iter_mut().rev().take(16);
        match recent.find(|item| !matches!(item.meaning, Meaning::Mention(..))) {
            Some(Item { meaning: Meaning::Prose(earlier), .. }) => *earlier = lead_in.max(*earlier),
            _ => self.items.push(Item::plain(Meaning::Prose(lead_in), place)),
        }
    }

    fn set_caption(&mut self) {
        let mut moves = self.items.iter_mut().filter(|item| item.meaning.is_like_move());
        if let (true, Some(only), None) = (self.label.style.is_heading, moves.next(), moves.next())
            && matches!(only.setting, Setting::Plain | Setting::AfterPhrase)
        {
            only.setting = Setting::Caption;
        }
    }

    /// Its moves that have words, and that the known notations are sure of.
    pub(crate) fn plain_moves(&self, vocabulary: &Vocabulary) -> u64 {
        let is_worded = |item: &&Item| item.meaning.counts() && item.setting != Setting::Bare;
        let moves = self.items.iter().filter(is_worded).count();
        if self.is_plain(vocabulary) { moves as u64 } else { 0 }
    }

    /// Whether the known notations have made enough of it that no template may read it.
    pub(crate) fn is_understood(&self, vocabulary: &Vocabulary) -> bool {
        let is_something_else = |item: &Item| match item.meaning {
            Meaning::Mention(why, _) => {
                matches!(why, Skip::InHeading | Skip::InCode | Skip::StruckOut | Skip::Outline)
            }
            Meaning::Outline { .. } => true,
            // Words before a pair may name its disk.
            _ => {
                let names_disk = item.meaning.written().and_then(Written::named_disk).is_some();
                item.setting == Setting::Bare && (names_disk || !self.has_prose)
            }
        };
        self.is_plain(vocabulary) || self.items.iter().any(is_something_else)
    }

    fn is_plain(&self, vocabulary: &Vocabulary) -> bool {
        self.items.iter().any(|item| match item.meaning {
            Meaning::Move(written, form) => {
                form != Form::Template
                    && (!self.has_prose || form != Form::Short)
                    && written.pegs().all(|peg| vocabulary.is_known(peg))
            }
            Meaning::Unclear(Flaw::Choice) => true,
            _ => false,
        })
    }

    pub(crate) fn is_final_mark(&self) -> bool {
        self.items.iter().any(|item| item.meaning == Meaning::Prose(Some(LeadIn::Final)))
    }

    /// Whether it is a move, a board or a peg's disks, and no more.
    pub(crate) fn is_data(&self) -> bool {
        let is_datum = |item: &Item| matches!(item.meaning, Meaning::Move(..) | Meaning::Board(_));
        self.is_one_stack || !self.has_prose && self.items.first().is_some_and(is_datum)
    }

    /// A statement that all of a text makes.
    pub(crate) fn of_whole(meaning: Meaning, text: &str) -> Self {
        Self::of_items(vec![Item::plain(meaning, 0..text.len())])
    }

    pub(crate) fn of_items(items: Vec<Item>) -> Self {
        Self { items, end: usize::MAX, ..Self::default() }
    }
}

fn ends_sentence(token: Token) -> bool {
    matches!(token, Token::Dot | Token::Question | Token::Newline | Token::Ellipsis)
}

fn ends_label(token: Token) -> bool {
    use Token::{Arrow, Bar, Boxed, Close, Colon, Dash, Semicolon};
    ends_sentence(token) || matches!(token, Colon | Semicolon | Bar | Dash | Close | Arrow | Boxed)
}

/// Whether this token may stand before a move that is made: "Then we", "First,", "The".
fn is_lead(here: Cursor) -> bool {
    match here.peek() {
        Some(Token::Word(Word::Lead | Word::Filler | Word::Place(Place::Nth(_)))) => true,
        Some(Token::Letter(letter)) => letter == b'I',
        token => !matches!(token, Some(Token::Word(_))),
    }
}

/// "After that,", "With C free, we". Not a condition, an aside or a second thought.
fn is_opening_phrase(sentence: Cursor) -> bool {
    let is_open = |here: Cursor| {
        retracts(here) || ["if", "instead"].iter().any(|word| lead_in::begins_with(here, word))
    };
    let last_word = sentence.onwards().filter(|&here| !is_lead(here)).last();
    let has_comma = |word: Cursor| word.rest().any(|token| token == Token::Comma);
    last_word.is_some_and(has_comma)
        && !is_in_brackets(sentence)
        && !sentence.onwards().any(is_open)
        && lead_in::find(sentence) != Some(LeadIn::Aside)
}

/// The numbers of a peg's disks go down.
fn is_triple_but_no_stack(written: Written, pegs: usize) -> bool {
    match (written.named_disk(), written.from, written.to) {
        (Some(disk), Some(PegRef::Number(from)), PegRef::Number(to)) => {
            (disk <= from || from <= to) && from.max(to) as usize <= pegs
        }
        (disk, ..) => disk.is_some(),
    }
}

fn is_disks(token: Token) -> bool {
    token == Token::Word(Word::Disks)
}

/// A capital in mid-line: a program's move after its prompt.
fn follows_prompt(here: Cursor) -> bool {
    matches!(here.peek(), Some(Token::Word(Word::Move | Word::Moving)))
        && here.spelling().starts_with(|c: char| c.is_ascii_uppercase())
        && !here.gap().ends_with(['"', '\'', '`', '“', '*'])
}

/// "The answer is", "The moves are".
fn follows_announcement(clause: Cursor) -> bool {
    clause.rest().next_back() == Some(Token::Word(Word::Is))
        && matches!(lead_in::find(clause), Some(LeadIn::Answer | LeadIn::Final))
}

fn is_in_brackets(before: Cursor) -> bool {
    let mut brackets = before.rest().filter(|token| matches!(token, Token::Open(_) | Token::Close));
    matches!(brackets.next_back(), Some(Token::Open(_)))
}

/// "Moving 2 disks from A to B" and "Moved 3 disks …" tell of the moves around them.
fn is_report(outline: Cursor) -> bool {
    outline.peek() == Some(Token::Word(Word::Moving)) || outline.spelling().ends_with("ed")
}

fn begins_like_move(here: Cursor) -> bool {
    here.spelling() == "Move"
        && here.ahead(1) == Some(Token::Word(Word::Disk))
        && matches!(here.ahead(2), Some(Token::Number(_)))
}

/// "Move disk 2 from A to", "A -> ?"; not "Move the next disk", "Disk 3 has to go to C".
fn is_broken_move(mention: Cursor) -> bool {
    let has_arrow = mention.rest().any(|token| token == Token::Arrow);
    match mention.peek() {
        Some(Token::Word(Word::Move)) => {
            has_arrow || mention.has(Word::To) || mention.has(Word::From)
        }
        first => has_arrow || matches!(first, Some(Token::Open(_))),
    }
}

/// An ellipsis stands for moves if no word comes before it, unless a move only trails off in it.
fn leaves_moves_out(prose: Cursor, ends_move_line: bool) -> bool {
    let mut telling =
        prose.rest().filter(|token| matches!(token, Token::Word(_) | Token::Ellipsis));
    let trails_off = ends_move_line
        && (prose.peek() == Some(Token::Ellipsis) || prose.rest().any(|token| token == Token::Bar));
    telling.next() == Some(Token::Ellipsis) && !trails_off
}
