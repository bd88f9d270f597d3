//! "Move disk 1 from A to C": a verb, a disk, a source and a target, in any order.

use super::meaning::Meaning;
use super::phrase;
use crate::read::tokens::cursor::{Cursor, require};
use crate::read::tokens::lexer::Token;
use crate::read::tokens::words::{Place, Word};
use crate::read::tokens::written::{DiskRef, Form, PegRef, Written};

/// What may stand between two parts.
const JOINTS: [Token; 7] = [
    Token::Colon,
    Token::Comma,
    Token::Dash,
    Token::Bar,
    Token::Word(Word::Is),
    Token::Word(Word::Filler),
    Token::Word(Word::Top),
];

#[derive(Debug, Clone, Copy, Default)]
struct Clause {
    verbs: u8,
    disk: Option<DiskRef>,
    from: Option<PegRef>,
    to: Option<PegRef>,
}

pub(super) fn read(here: &mut Cursor) -> Option<Meaning> {
    require(may_begin(here))?;
    here.attempt(outline).or_else(|| here.attempt(single_move))
}

fn may_begin(here: &Cursor) -> bool {
    match here.peek() {
        Some(Token::Word(Word::Move | Word::Moving | Word::Disk | Word::From)) => true,
        Some(Token::Word(Word::Top | Word::Size(_)) | Token::Ordinal(_)) => true,
        Some(Token::Word(Word::Place(Place::Source))) => keyed(&mut { *here }).is_some(),
        _ => false,
    }
}

fn single_move(here: &mut Cursor) -> Option<Meaning> {
    let mut clause = Clause::default();
    clause.add(here)?;
    while let Some(more) = here.attempt(|here| {
        let mut more = clause;
        here.skip(&JOINTS);
        let is_set_off = matches!(here.behind(1), Some(Token::Comma | Token::Dash | Token::Bar));
        more.add(here)?;
        // What is set off after a whole move begins the next one, unless it ends there.
        let goes_on = !matches!(here.peek(), None | Some(Token::Dot | Token::Bar | Token::Close));
        require(!clause.is_whole() || !is_set_off || !goes_on).map(|()| more)
    }) {
        clause = more;
    }
    require(clause.is_whole())?;
    let (disk, to) = (clause.disk.unwrap_or(DiskRef::Unsaid), clause.to?);
    let is_by_way_of =
        ["using", "via"].iter().any(|word| here.spelling().eq_ignore_ascii_case(word));
    if is_by_way_of && clause.disk.is_none() {
        return Some(Meaning::Outline { may_be_title: true });
    }
    let written = match clause.from {
        Some(from) => Written::new(disk, from, to)?,
        None => Written { disk, from: None, to },
    };
    Some(Meaning::Move(written, Form::Sentences))
}

impl Clause {
    fn has_verb(&self) -> bool {
        self.verbs > 0
    }

    fn is_whole(&self) -> bool {
        let names_disk = matches!(self.disk, Some(DiskRef::Number(_)));
        self.to.is_some() && (self.from.is_some() || names_disk)
    }

    /// Reads one part that is still missing.
    fn add(&mut self, here: &mut Cursor) -> Option<()> {
        let readers = [Self::source, Self::target, Self::disk, Self::verb];
        readers.iter().find_map(|read| here.attempt(|here| read(self, here)))
    }

    fn verb(&mut self, here: &mut Cursor) -> Option<()> {
        // "… and put it on C".
        let is_second = self.verbs == 1 && self.to.is_none();
        here.skip(if is_second { &[Token::Word(Word::Lead)] } else { &[] });
        require(here.eat_any(&[Token::Word(Word::Move), Token::Word(Word::Moving)]))?;
        let is_object_next =
            matches!(here.peek(), Some(Token::Word(Word::Filler | Word::To | Word::On)));
        require(!self.has_verb() || is_second && is_object_next)?;
        if self.to.is_some() {
            // "From A to C, move disk 2", but not the verb of the next move.
            self.disk(here)?;
            require(here.is_at_end() || here.peek() == Some(Token::Dot))?;
        } else if let (Some(Token::Number(number)), Some(Token::Word(Word::From))) =
            (here.peek(), here.ahead(1))
        {
            self.disk.get_or_insert(DiskRef::Leading(number));
            here.at += 1;
        }
        self.verbs += 1;
        Some(())
    }

    fn disk(&mut self, here: &mut Cursor) -> Option<()> {
        require(self.disk.is_none_or(|disk| disk == DiskRef::Unsaid))?;
        let disk = match here.peek()? {
            Token::Open(b'(') => phrase::whole_disk(here.group(8)?)?,
            _ => phrase::disk(here)?,
        };
        // After a whole move, "disk 2 from …" is the next move.
        let goes_on = matches!(here.peek(), Some(Token::Word(_) | Token::Colon | Token::Letter(_)));
        require(!self.is_whole() || !goes_on)?;
        self.disk = Some(disk);
        Some(())
    }

    fn source(&mut self, here: &mut Cursor) -> Option<()> {
        require(self.from.is_none())?;
        let is_marked = keyed(here) == Some(phrase::Field::From) || here.eat_word(Word::From);
        require(is_marked || self.to.is_none() && (self.has_verb() || self.disk.is_some()))?;
        here.skip(&[Token::Word(Word::Filler), Token::Word(Word::Top), Token::Word(Word::On)]);
        let is_owner = matches!(here.behind(1), Some(Token::Word(Word::Filler | Word::On)));
        require(is_marked || !phrase::is_stray_word(here))?;
        let from = phrase::peg(here)?;
        // An unmarked peg is the source only if a target follows: "A -> C", "of A and put it on C".
        let is_linked = here.peek() == Some(Token::Arrow)
            || here.peek() == Some(Token::Word(Word::To)) && here.vocabulary.is_known(from);
        let is_taken = is_owner && self.disk.is_some() && here.spelling() == "and";
        require(is_marked || is_linked || is_taken)?;
        self.from = Some(from);
        Some(())
    }

    fn target(&mut self, here: &mut Cursor) -> Option<()> {
        require(
            self.to.is_none() && (self.has_verb() || self.disk.is_some() || self.from.is_some()),
        )?;
        let is_put = self.has_verb() && here.eat_word(Word::On);
        let is_linked = is_put
            || keyed(here) == Some(phrase::Field::To)
            || here.eat_any(&[Token::Word(Word::To), Token::Arrow]);
        require(is_linked)?;
        here.skip(&[Token::Word(Word::Filler), Token::Word(Word::Top)]);
        self.to = Some(phrase::peg(here).or_else(|| match phrase::disk(here)? {
            DiskRef::Number(below) => Some(PegRef::Disk(below)),
            _ => None,
        })?);
        Some(())
    }
}

/// Takes "from:", "Target peg =" or the like.
fn keyed(here: &mut Cursor) -> Option<phrase::Field> {
    let length = here.rest().take(3).position(|token| token == Token::Colon)?;
    let field = phrase::field(here.within(here.at..here.at + length));
    let field = field.filter(|field| *field != phrase::Field::Disk)?;
    here.at += length + 1;
    Some(field)
}

/// "Move the top 2 disks from A to B", "Move disk n to C", "Move a disk from one peg to another".
fn outline(here: &mut Cursor) -> Option<Meaning> {
    require(here.eat_any(&[Token::Word(Word::Move), Token::Word(Word::Moving)]))?;
    let is_link = |token| matches!(token, Token::Word(Word::From | Word::To) | Token::Arrow);
    let ends =
        |token| matches!(token, Token::Dot | Token::Semicolon | Token::Colon | Token::Newline);
    let length = here.rest().take(14).take_while(|token| !ends(*token)).position(is_link)?;
    let object = here.within(here.at..here.at + length);
    let is_inside = |token: &Token| {
        !ends(*token)
            && !matches!(
                token,
                Token::Open(_) | Token::Comma | Token::Bar | Token::Dash | Token::Word(Word::Move)
            )
    };
    let end = here.at + length + here.rest().skip(length).take(12).take_while(is_inside).count();
    let pegs = here.within(here.at + length..end);
    let stated = object.rest().find_map(|token| match token {
        Token::Number(number) => Some(number as usize),
        Token::Word(Word::Numeral(number)) => Some(number.into()),
        _ => None,
    });
    let is_general = is_general(object, pegs);
    require(is_general || is_several(object))?;
    here.at = end;
    let is_all = stated.is_none_or(|disks| disks >= here.vocabulary.disks);
    Some(Meaning::Outline { may_be_title: is_general || is_all })
}

fn is_several(object: Cursor) -> bool {
    let names_one =
        |token| matches!(token, Token::Word(Word::Place(_) | Word::Disk) | Token::Letter(b'B'..));
    object.onwards().any(|here| match (here.peek(), here.ahead(1), here.ahead(2)) {
        // Programs write "1 disks" and "1 disk(s)".
        (Some(Token::Word(Word::Disks)), ..) => {
            here.behind(1) != Some(Token::Number(1)) || here.at > object.at + 1
        }
        (Some(Token::Number(2..)), Some(Token::Word(Word::Disk)), None) => true,
        // "The tower", "a stack of 3"; not "peg A".
        (Some(Token::Word(Word::Peg)), None | Some(Token::Word(Word::Filler)), _) => {
            !object.rest().any(names_one)
        }
        _ => lists_disks(here),
    })
}

/// "Disk 1 and 2", "disk 1, disk 2". In "disk 1, 2 -> 3" the last number is the source.
fn lists_disks(here: Cursor) -> bool {
    let is_joined = match here.ahead(1) {
        Some(Token::Comma | Token::Dash) => here.ahead(3).is_some(),
        joint => matches!(joint, Some(Token::Bullet | Token::Word(Word::Lead))),
    };
    is_joined
        && here.behind(1) == Some(Token::Word(Word::Disk))
        && matches!(here.peek(), Some(Token::Number(_)))
        && matches!(here.ahead(2), Some(Token::Number(_) | Token::Word(Word::Disk)))
}

/// Whether a variable or a word like "another" stands for the disk or a peg.
fn is_general(object: Cursor, pegs: Cursor) -> bool {
    let is_vague = |token| token == Token::Word(Word::Vague);
    let is_variable = |token| matches!(token, Token::Letter(b'N' | b'K'));
    let names_disk =
        object.rest().any(|token| matches!(token, Token::Word(Word::Disk | Word::Disks)));
    let is_pattern = object.rest().any(|token| token == Token::Letter(b'X'))
        && pegs.rest().any(|token| token == Token::Letter(b'Z'));
    let is_one_of = pegs.onwards().any(|here| {
        here.peek() == Some(Token::Word(Word::Numeral(1)))
            && matches!(here.ahead(1), Some(Token::Word(Word::Peg | Word::Filler)))
    });
    object.rest().chain(pegs.rest()).any(is_vague)
        || is_one_of
        || names_disk && (object.rest().any(is_variable) || is_pattern)
}

#[cfg(test)]
mod tests {
    use crate::read::testing::claims;

    #[test]
    fn the_parts_may_come_in_any_order() {
        for text in [
            "Move disk 1 from A to C",
            "Move disk 1 to C from A",
            "From A to C, move disk 1",
            "Disk 1 was moved from peg A directly to peg C",
            "Take the smallest ring off rod A and put it on rod C",
            "Move from A to C (disk 1)",
            "disk=1, source=A, target=C",
            "Disk 1: A -> C",
        ] {
            assert_eq!(claims(text, super::read), ["1:A>C"], "{text}");
        }
    }

    #[test]
    fn the_disk_or_the_source_may_be_left_out() {
        let text = "Take the top disk of S and put it on D, move disk 2 to B, put disk 1 on disk 2";
        assert_eq!(claims(text, super::read), ["S>D", "2:>B", "1:>d2"]);
    }

    #[test]
    fn one_move_does_not_borrow_from_the_next() {
        let text = "Move from A to B, disk 2 from A to C - Move disk 1 from B to C";
        assert_eq!(claims(text, super::read), ["A>B", "2:A>C", "1:B>C"]);
    }

    #[test]
    fn several_disks_make_an_outline() {
        for object in ["2 disks", "the top n-1 discs", "disk 1 and 2", "the whole tower", "disk n"]
        {
            assert_eq!(
                claims(&format!("Move {object} from A to B"), super::read),
                ["outline"],
                "{object}"
            );
        }
    }
}
