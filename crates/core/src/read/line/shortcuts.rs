//! Shortcuts for the lines that our prompts ask for. Each gives what the notations would.
//!
//! A model's reply is too short for the cache to pay, so most of its time goes into first readings.

use std::rc::Rc;

use super::cache::Known;
use super::label::{Marker, Style};
use crate::puzzle::Peg;
use crate::read::notation::meaning::{Board, Meaning, Setting};
use crate::read::tokens::cursor::require;
use crate::read::tokens::vocabulary::Vocabulary;
use crate::read::tokens::written::{DiskRef, Form, PegRef, Written};

/// The bytes that are still to be read.
struct Bytes<'a>(&'a [u8]);

impl Bytes<'_> {
    #[inline(always)]
    fn eat<const N: usize>(&mut self, text: &[u8; N]) -> bool {
        let rest = self.0.split_first_chunk().filter(|(start, _)| *start == text);
        rest.map(|(_, rest)| self.0 = rest).is_some()
    }

    #[inline(always)]
    fn spaces(&mut self) -> usize {
        let count = self.0.iter().take_while(|&&byte| byte == b' ').count();
        self.0 = &self.0[count..];
        count
    }

    #[inline(always)]
    fn number(&mut self) -> Option<u32> {
        let (mut number, mut digits) = (0, 0);
        while let Some(digit) =
            self.0.get(digits).filter(|byte| byte.is_ascii_digit() && digits < 9)
        {
            (number, digits) = (number * 10 + u32::from(digit - b'0'), digits + 1);
        }
        self.0 = &self.0[digits..];
        (digits > 0).then_some(number)
    }

    #[inline(always)]
    fn peg(&mut self) -> Option<PegRef> {
        _ = self.eat(b"Peg ") || self.eat(b"peg ");
        let (&symbol, rest) = self.0.split_first()?;
        self.0 = rest;
        match symbol {
            b'0'..=b'9' => Some(PegRef::Number((symbol - b'0').into())),
            b'A'..=b'I' => Some(PegRef::Letter(symbol)),
            _ => None,
        }
    }
}

/// `Move disk 1 from A to C`, also after `-` or `12.` and with the word `Peg`.
#[inline]
pub(crate) fn sentence(line: &[u8], vocabulary: &Vocabulary) -> Option<Known> {
    let mut line = Bytes(line);
    let indent = line.spaces().try_into().ok()?;
    let step = line.number();
    let marker = match step {
        Some(_) => line.eat(b". ").then_some(Marker::Number)?,
        None if line.eat(b"- ") => Marker::Bullet,
        None => Marker::None,
    };
    require(line.eat(b"Move disk ") && vocabulary.own_names.is_empty())?;
    let disk = vocabulary.disk(line.number()?);
    let from = line.eat(b" from ").then(|| line.peg())??;
    let to = line.eat(b" to ").then(|| line.peg())??;
    line.eat(b".");
    require(line.0.trim_ascii_start().is_empty())?;
    let (written, style) =
        (Written::new(disk, from, to)?, Style { marker, indent, is_heading: false });
    Some(Known { written, form: Form::Sentences, setting: Setting::Plain, style, step })
}

/// `[1, 0, 2]` as the element of a list, at the start of the text. Also gives its length.
#[inline(always)]
pub(crate) fn triple(text: &[u8], vocabulary: &Vocabulary) -> Option<(Known, usize)> {
    let mut rest = Bytes(text);
    let disk = rest.eat(b"[").then(|| rest.number())??;
    let mut peg = || {
        require(rest.eat(b","))?;
        rest.eat(b" ");
        rest.number().map(PegRef::Number)
    };
    let written = Written { disk: vocabulary.disk(disk), from: Some(peg()?), to: peg()? };
    require(rest.eat(b"]"))?;
    let (form, setting, style) = (Form::List, Setting::Element, Style::default());
    Some((Known { written, form, setting, style, step: None }, text.len() - rest.0.len()))
}

/// Where the first few triples end, if a list of them begins on a line of this length. A board has
/// fewer. The elements after them need no tokens.
pub(crate) fn opening_of_list(
    text: &[u8],
    length: usize,
    vocabulary: &Vocabulary,
) -> Option<usize> {
    let mut rest = &text[memchr::memchr(b'[', &text[..length])? + 1..];
    for _ in 0..=vocabulary.pegs {
        let element = rest.strip_prefix(b",").unwrap_or(rest).trim_ascii_start();
        rest = &element[triple(element, vocabulary)?.1..];
    }
    Some(text.len() - rest.len())
}

/// `Peg A: [3, 2] | Peg B: [] | Peg C: [1]`, with every disk once and each peg's in order.
#[inline]
pub(crate) fn board(line: &[u8], vocabulary: &Vocabulary) -> Option<Meaning> {
    require(line.starts_with(b"Peg A: [") && vocabulary.own_names.is_empty())?;
    const NOWHERE: Peg = Peg(u8::MAX);
    let (mut line, mut homes) = (Bytes(line), vec![NOWHERE; vocabulary.disks]);
    for peg in Peg::all(vocabulary.pegs) {
        let label = [b'P', b'e', b'g', b' ', peg.letter(), b':', b' ', b'['];
        require((peg == Peg::A || line.eat(b" | ")) && line.eat(&label))?;
        let mut below = u32::MAX;
        while !line.eat(b"]") {
            require(below == u32::MAX || line.eat(b", "))?;
            below = line.number().filter(|&disk| disk < below)?;
            let home = homes.get_mut(below.checked_sub(vocabulary.first_disk)? as usize)?;
            require(std::mem::replace(home, peg) == NOWHERE)?;
        }
    }
    require(line.0.trim_ascii_start().is_empty() && !homes.contains(&NOWHERE))?;
    Some(Meaning::Board(Rc::new(Board { form: Form::Boards, homes: Ok(homes), is_in_order: true })))
}

/// The judge's format with any own names, also `from to` or `# -`, which would otherwise mean more.
pub(crate) fn pair_of_own_names(line: &str, vocabulary: &Vocabulary) -> Option<Meaning> {
    require(!vocabulary.own_names.is_empty())?;
    let peg = |text| vocabulary.words.peg(vocabulary.own_names.spelled(text)?);
    let mut spaces = line.match_indices(' ').take(16).map(|(at, _)| at);
    let (from, to) = spaces.find_map(|at| peg(&line[..at]).zip(peg(&line[at + 1..])))?;
    Some(Meaning::Move(Written { disk: DiskRef::Unsaid, from: Some(from), to }, Form::Short))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::read::line::statement::Statement;
    use crate::read::testing::with_cursor;

    /// Damages the samples at random, and gives how often `shortcut` agreed with the notations.
    fn agreements(
        samples: &[&str],
        shortcut: impl Fn(&[u8], &Vocabulary, Statement) -> Option<bool>,
    ) -> usize {
        let mut random = fastrand::Rng::with_seed(5);
        let agrees = |_: &usize| {
            let mut text = random.choice(samples).unwrap().as_bytes().to_vec();
            let (at, byte) =
                (random.usize(..text.len()), *random.choice(b"0123ABCI .,-]").unwrap());
            if random.bool() {
                text[at] = byte
            } else {
                text.insert(at + 1, byte)
            }
            with_cursor(str::from_utf8(&text).unwrap(), |line| {
                let long = Statement::read(line, &mut None, usize::MAX);
                let verdict = shortcut(&text, line.vocabulary, long);
                verdict.inspect(|&agrees| assert!(agrees, "{}", line.text)).is_some()
            })
        };
        (0..20_000).filter(agrees).count()
    }

    #[test]
    fn the_shortcuts_agree_with_the_notations() {
        let sentences = [
            "Move disk 1 from A to C",
            "  12. Move disk 2 from Peg 0 to peg 2. ",
            "- Move disk 3 from B to A",
        ];
        let as_sentence = |text: &[u8], vocabulary: &Vocabulary, long: Statement| {
            Some(Some(sentence(text, vocabulary)?) == Known::of(&long))
        };
        let as_board = |text: &[u8], vocabulary: &Vocabulary, long: Statement| {
            let short = board(text, vocabulary)?;
            Some(
                long.items.iter().map(|item| &item.meaning).eq([&short])
                    && long.label.style == Style::default(),
            )
        };
        let as_triple = |text: &[u8], vocabulary: &Vocabulary, long: Statement| {
            let (known, _) = triple(text.strip_prefix(b"[")?, vocabulary)?;
            Some(long.items[1].meaning == Meaning::Move(known.written, known.form))
        };
        assert!(agreements(&sentences, as_sentence) > 1000);
        assert!(agreements(&["Peg A: [3, 1] | Peg B: [] | Peg C: [2]"], as_board) > 300);
        assert!(agreements(&["[[1, 0, 2]", "[[12,2,1]"], as_triple) > 1000);
    }
}
