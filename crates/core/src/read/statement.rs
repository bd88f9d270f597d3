//! What one line says. That depends on its text alone, unless a bracketed list is open.
//!
//! The notations claim what they can. What lies between is prose, in which any mention of a move is
//! still found, so that nothing vanishes.

use std::ops::Range;

use super::cues::Cue;
use super::cursor::Cursor;
use super::label::{self, Label, Marker};
use super::notation::bracketed::{self, List};
use super::notation::{self, boards, positions, short};
use super::said::{Item, NOT_A_MOVE, Said, Stance};
use super::tokens::Token;
use super::words::Word;
use super::written::{DiskRef, Form, PegRef, Written};
use super::{cues, mentions, stance};

#[derive(Debug, Default)]
pub(super) struct Statement {
    pub label: Label,
    pub items: Vec<Item>,
    /// Whether there are words beside the label and the moves.
    pub has_prose: bool,
    /// Whether it may be the first line of a board.
    pub is_one_stack: bool,
    /// The first token that was not read.
    pub end: usize,
}

impl Statement {
    /// Reads what begins before the token `limit`.
    pub(super) fn read(mut line: Cursor, list: &mut Option<List>, limit: usize) -> Self {
        let (mut statement, limit) = (Self::default(), limit.min(line.lexemes.len()));
        if list.is_none() {
            statement.label = label::read(&mut line);
            statement.is_one_stack = boards::is_one_stack(line);
            statement.read_whole_line(&mut line, limit);
            if statement.is_one_stack && statement.items.is_empty() {
                statement.read_stack(&mut line, limit);
            }
        }
        let mut prose = line.at;
        while line.at < limit {
            let start = line.at;
            if let Some(open) = list {
                if !open.read(&mut line, limit, &mut statement.items) {
                    *list = None;
                }
            } else if let Some(said) = line.attempt(notation::claim) {
                statement.add_claim(line, prose, start..line.at, said);
            } else if bracketed::opens_list(line) {
                statement.add_prose(line, prose..start, true);
                *list = Some(List::default());
                continue;
            } else {
                line.at += 1;
                continue;
            }
            prose = line.at;
        }
        statement.add_prose(line, prose..line.at.max(prose), false);
        statement.apply_label(line);
        statement.end = line.at;
        statement
    }

    /// One peg's disks say nothing, unless they could also be a move, as `[2, 1]` could.
    fn read_stack(&mut self, line: &mut Cursor, limit: usize) {
        let start = line.at;
        let is_caption = matches!(line.peek(), Some(Token::Word(_))) && line.ahead(2).is_none();
        if line.is_at_end() || is_caption {
            return;
        }
        let said = match line.attempt(notation::claim) {
            Some(said) => said,
            None if line.peek() == Some(Token::Open(b'(')) => return,
            None => {
                line.at = limit.max(start + 1);
                Said::Blank
            }
        };
        self.items.push(Item { said, stance: Stance::Bare, place: line.place(start..line.at) });
    }

    /// The notations that take a line to themselves.
    fn read_whole_line(&mut self, line: &mut Cursor, limit: usize) {
        let (start, mut as_position) = (line.at, *line);
        let position = positions::read(&mut as_position);
        let is_letters = !line.is_at_end()
            && matches!(line.peek(), Some(Token::Word(_)))
            && line.ahead(1).is_none();
        // With two disks, AB is a position and a move.
        if position.is_none() || is_letters && line.vocabulary.disks == 2 {
            let is_stack = self.is_one_stack
                && line.ahead(1) == Some(Token::Colon)
                && !matches!(line.peek(), Some(Token::Number(_)));
            self.items.extend(
                line.attempt(|line| short::bare_line(line, limit).filter(|_| !is_stack))
                    .into_iter()
                    .flatten(),
            );
        }
        if let Some(said) = position {
            self.items.push(Item::firm(said, line.place(start..as_position.at)));
            *line = as_position;
        }
        let is_empty_list = matches!(
            line.rest().rev().take(2).collect::<Vec<_>>()[..],
            [Token::Close, Token::Open(b'[')]
        );
        if is_empty_list
            && line.rest().count() <= 4
            && (line.rest().count() == 2 || line.spelling().eq_ignore_ascii_case("moves"))
        {
            self.items.push(Item::firm(Said::Count(0), 0..line.text.len()));
            line.at = line.lexemes.len();
        }
    }

    fn add_claim(&mut self, line: Cursor, prose: usize, mut tokens: Range<usize>, mut said: Said) {
        // In "Move dsik 2 from C to A", the part that can be read is not the move.
        let clause = (prose..tokens.start)
            .rev()
            .take(10)
            .take_while(|&at| !stance::ends_clause(line.lexemes[at].token));
        let verb = clause.filter(|&at| line.lexemes[at].token == Token::Word(Word::Move)).last();
        let has_verb =
            matches!(line.lexemes[tokens.start].token, Token::Word(Word::Move | Word::Moving));
        if let Some(verb) = verb.filter(|_| said.written().is_some() && !has_verb) {
            (tokens.start, said) = (verb, Said::Unclear(NOT_A_MOVE));
        }
        if boards::is_labelled_stack(line.moved_to(tokens.start)) && said.is_mention() {
            said = Said::Skipped(RATHER_DISKS);
        }
        self.add_prose(line, prose..tokens.start, true);
        self.add_mention(line, prose, tokens, said);
    }

    fn add_mention(&mut self, line: Cursor, prose: usize, tokens: Range<usize>, said: Said) {
        let previous = self.items.iter().rev().take(2).find(|item| item.said.is_mention());
        let place = line.place(tokens.clone());
        let is_in_brackets = line.moved_to(tokens.start).behind(1) == Some(Token::Open(b'('));
        let judged =
            stance::of(line, prose, tokens.clone(), &said, previous.map(|item| item.stance));
        let item = match (said, judged) {
            (Said::State(_), Err(_) | Ok(Stance::InProse)) => return,
            (said @ Said::State(_), _)
                if !line
                    .moved_to(tokens.end)
                    .rest()
                    .take(1)
                    .any(|next| next == Token::Word(Word::Is)) =>
            {
                Item::firm(said, place)
            }
            (Said::State(_), _) => return self.has_prose = true,
            (_, Err(why)) => Item::firm(Said::Skipped(why), place),
            (Said::Move(written, form), _)
                if self.merge_restatement(written, form, is_in_brackets) =>
            {
                Item::firm(Said::Skipped(RESTATED), place)
            }
            (said @ Said::Move(written, Form::Sentences), Ok(Stance::Firm))
                if written.disk == DiskRef::Unsaid
                    && !line
                        .within(tokens)
                        .rest()
                        .any(|token| matches!(token, Token::Word(Word::Move | Word::Moving))) =>
            {
                Item { said, stance: Stance::Terse, place }
            }
            // "Put disk 1 on disk 2" mostly announces a move that names its pegs.
            (
                said @ Said::Move(Written { to: PegRef::Disk(_), .. }, Form::Sentences),
                Ok(Stance::Firm),
            ) => Item { said, stance: Stance::Bold, place },
            (said, Ok(stance)) => Item { said, stance, place },
        };
        self.items.push(item);
    }

    /// A move that is said again on its line, in another notation or in brackets, is made once.
    fn merge_restatement(&mut self, written: Written, form: Form, is_in_brackets: bool) -> bool {
        let earlier = self.items.iter_mut().rev().take(3).find(|item| item.said.is_mention());
        let Some(Item { said: Said::Move(first, first_form), stance, .. }) = earlier else {
            return false;
        };
        let is_restated = first.restates(written)
            && (form != *first_form || is_in_brackets || *stance == Stance::InProse);
        if is_restated {
            first.disk = if first.disk == DiskRef::Unsaid { written.disk } else { first.disk };
            first.from = first.from.or(written.from.filter(|_| first.to == written.to));
        }
        is_restated
    }

    fn add_prose(&mut self, line: Cursor, tokens: Range<usize>, leads_to_mention: bool) {
        let prose = line.within(tokens.clone());
        if prose.is_at_end() {
            return;
        }
        let follows_mention = self
            .items
            .iter()
            .any(|item| item.said.is_mention() || matches!(item.said, Said::State(_)));
        let has_words = (tokens.clone()).any(|at| {
            matches!(line.lexemes[at].token, Token::Word(_) | Token::Boxed)
                && !(leads_to_mention && stance::is_lead(line.moved_to(at)))
        });
        self.has_prose |= has_words;
        let place = line.place(tokens.clone());
        let cue = has_words.then(|| cues::find(prose)).flatten();
        // After a move, only a sentence of its own begins anew. "… to C again." does not.
        let begins_anew = matches!(cue, Some(Cue::Restart | Cue::Final))
            && prose.rest().any(|token| matches!(token, Token::Dot | Token::Colon))
            && (prose.rest().last() == Some(Token::Colon)
                || prose
                    .rest()
                    .any(|token| matches!(token, Token::Word(word) if word != Word::Lead)));
        let is_remark = follows_mention && !begins_anew;
        // "moves = [" names a variable, and introduces nothing.
        let is_variable = tokens.len() == 2 && line.moved_to(tokens.end - 1).spelling() == "=";
        let is_lead_in = leads_to_mention
            && cue.is_none_or(|cue| cue.is_neutral() && (cue != Cue::Answer || is_variable));
        if self.leaves_moves_out(prose, follows_mention, leads_to_mention) {
            self.items.push(Item::firm(Said::Gap { is_in_list: false }, place));
        } else if has_words && !is_remark && !is_lead_in {
            self.items.push(Item::firm(Said::Prose(cue), place));
        }
        let mut floor = tokens.start;
        for mention in mentions::scan(prose) {
            // Among other things, two numbers in brackets are a peg's disks.
            let is_tuple = matches!(line.lexemes[mention.start].token, Token::Open(_));
            let said = if is_tuple && (follows_mention || has_words) {
                Said::Skipped(RATHER_DISKS)
            } else if line
                .within(mention.clone())
                .rest()
                .any(|token| token == Token::Word(Word::Disks))
            {
                Said::Outline { may_be_title: true }
            } else {
                Said::Unclear(NOT_A_MOVE)
            };
            self.add_mention(line, std::mem::replace(&mut floor, mention.end), mention, said);
        }
    }

    /// An ellipsis stands for moves, unless it only trails off after a thought or a move.
    fn leaves_moves_out(
        &self,
        prose: Cursor,
        follows_mention: bool,
        leads_to_mention: bool,
    ) -> bool {
        let has = |wanted| prose.rest().any(|token| token == wanted);
        let has_words =
            prose.rest().any(|token| matches!(token, Token::Word(word) if word != Word::Lead));
        let speaks_of_more = has(Token::Word(Word::More)) || prose.text.contains("so on");
        let trails_off = follows_mention
            && (has(Token::Bar) || !leads_to_mention && prose.peek() == Some(Token::Ellipsis));
        let is_pause = prose.spelling().eq_ignore_ascii_case("press");
        has(Token::Ellipsis)
            && !is_pause
            && (speaks_of_more || !trails_off && (!has_words || self.label.is_range))
    }

    /// A heading sets its moves apart, and a number makes them items of a list.
    fn apply_label(&mut self, line: Cursor) {
        let label = &self.label;
        let ends_in_colon = line.rest().next().is_none() && line.behind(1) == Some(Token::Colon);
        let is_numbered = matches!(label.look.marker, Marker::Number | Marker::Worded);
        let is_alone = self.items.iter().filter(|item| item.said.is_mention()).count() == 1;
        for item in self.items.iter_mut().filter(|item| item.said.is_mention()) {
            item.stance = match item.stance {
                _ if matches!(item.said, Said::Move(_, Form::List)) => Stance::Firm,
                _ if label.is_range && is_alone => {
                    item.said = Said::Skipped("it sums up several moves");
                    Stance::Firm
                }
                Stance::InProse | Stance::Terse | Stance::Bare
                    if is_numbered && is_alone && item.said.written().is_some() =>
                {
                    Stance::Firm
                }
                Stance::InProse => Stance::InProse,
                _ if label.is_comment => Stance::InProse,
                _ if label.is_heading || ends_in_colon && is_alone => Stance::Heading,
                _ if label.is_bold && is_alone => Stance::Bold,
                stance => stance,
            };
        }
    }

    /// Whether the English notations make good sense of it, so that it needs no template.
    pub(super) fn is_plain(&self, vocabulary: &super::Vocabulary) -> bool {
        self.items.iter().any(|item| match item.said {
            Said::Move(written, form) => {
                let is_whole = !self.has_prose
                    || form == Form::Sentences && item.stance != Stance::InProse
                    || form == Form::List;
                is_whole && written.pegs().all(|peg| vocabulary.is_known(peg))
            }
            _ => false,
        })
    }

    /// Whether it is a move, a board or a peg's disks, and no more.
    pub(super) fn is_data(&self) -> bool {
        let is_datum = |item: &Item| matches!(item.said, Said::Move(..) | Said::State(_));
        self.is_one_stack || !self.has_prose && self.items.first().is_some_and(is_datum)
    }

    /// Whether it holds a step or a worded move, played or not.
    pub(super) fn speaks_of_moves(&self) -> bool {
        self.label.step.is_some()
            || self.items.iter().any(|item| match item.said {
                Said::Move(_, form) => form != Form::Short,
                Said::Outline { .. } => true,
                Said::Skipped(why) => why != RATHER_DISKS,
                _ => false,
            })
    }

    /// A statement that all of a text makes.
    pub(super) fn of_whole(said: Said, text: &str) -> Self {
        Self { items: vec![Item::firm(said, 0..text.len())], ..Self::default() }
    }
}

pub(super) const RATHER_DISKS: &str = "it is rather a peg's disks";
pub(super) const RESTATED: &str = "it says a neighbouring move again";

#[cfg(test)]
mod tests {
    use crate::read::testing::read_all;

    #[test]
    fn every_move_on_a_line_is_read() {
        assert_eq!(
            read_all("Move disk 1 from A to B - Move disk 2 from A to B"),
            ["1:A>B", "2:A>B"]
        );
        assert_eq!(read_all("n = 3? A->C, ..., then B->C"), ["A>C", "gap", "B>C"]);
    }

    #[test]
    fn a_move_in_two_notations_is_made_once() {
        assert_eq!(read_all("A->C (Move disk 1 from A to C)"), ["1:A>C"]);
    }

    #[test]
    fn half_a_move_is_not_read_as_a_whole_one() {
        assert_eq!(read_all("Move dsik 2 from C to A\n"), ["unclear"]);
    }
}
