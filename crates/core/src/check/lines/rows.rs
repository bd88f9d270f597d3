//! The lines below a table's header.

use super::{BROKEN, Lines, Parsed, cut_off};
use crate::check::read_as::Form;
use crate::notation::moves::line::{Ending, Line};
use crate::notation::moves::table::Row;
use crate::notation::moves::token::{Lexeme, Token, tokenize, tokens};
use crate::notation::moves::words::Word;
use crate::notation::moves::{Habit, Spot};

impl Lines<'_> {
    /// Takes the line if it belongs to the current table. `lexemes` and `line` are work space.
    pub(in crate::check) fn take_row(
        &mut self,
        spot: Spot,
        is_last: bool,
        lexemes: &mut Vec<Lexeme>,
        line: &mut Line,
    ) -> bool {
        let Some(table) = &self.table else { return false };
        let (row, is_next) = (table.row(spot.text, lexemes), self.list.would_go_on_at(spot.line));
        let whole = spot.narrowed(0..spot.text.len());
        if let Row::Move(said) = row
            && !(is_last && said.may_be_cut_off())
        {
            self.has_plain_move = true;
            self.list.push(said, Form::Table, whole);
            return true;
        }
        tokenize(spot.text, lexemes);
        line.read(lexemes, Habit::default());
        let parsed = Parsed { spot, lexemes, line, is_position: false, is_last };
        if is_last && is_next && cut_off::is_begun_row(table, row, parsed) {
            self.list.truncate();
            return true;
        }
        let is_prose = || {
            let words = tokens(lexemes).filter(|&token| token == Token::Word(Word::Unknown));
            line.is_sentence() || words.count() > 3 || spot.text.contains(&b'[')
        };
        let is_broken = match row {
            Row::Filler => return true,
            _ if line.ending == Ending::Ellipsis || parsed.header().is_some() => false,
            Row::Broken => is_next || !is_prose(),
            Row::Short => !is_prose(),
            Row::Pegless => {
                is_next
                    && !is_prose()
                    && spot.text.iter().any(|&byte| byte.is_ascii_digit() || byte == b'?')
            }
            _ => false,
        };
        if is_broken {
            self.list.push_unreadable(BROKEN, whole);
        }
        is_broken
    }
}
