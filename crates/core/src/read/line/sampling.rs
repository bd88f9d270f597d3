//! Looking ahead for a template, from a line that the known notations make too little of.
//!
//! ```text
//! Wie viele Scheiben? Scheibe 1 von A nach B
//! Scheibe 2 von A nach C
//! Scheibe 1 von B nach C
//! ```

use super::extent;
use super::options::ReadOptions;
use super::parser::Parser;
use super::statement::Statement;
use crate::read::notation::meaning::{Item, Meaning, Skip};
use crate::read::notation::template::{self, FEWEST_LINES, Template};
use crate::read::text::lines::{Ending, break_length};
use crate::read::text::{lossy, marks};

/// A template is inferred from so many lines and bytes, from its first line on.
const SAMPLE_LINES: usize = 256;
pub(crate) const SAMPLE_BYTES: usize = 1 << 16;
/// No program's move is longer.
const LONGEST_MOVE: usize = 400;
/// With so many moves in the known notations, a template reads only lines that have none.
pub(crate) const FEWEST_PLAIN_MOVES: u64 = 3;

/// The lines ahead that a template may read, up to a mark or to a list that needs no new one.
struct Sample<'t> {
    /// Each with the number of lines before it, and of bytes.
    lines: Vec<(&'t [u8], usize, usize)>,
    length: usize,
    is_beside_plain_moves: bool,
}

impl Parser<'_> {
    /// Takes up the template of the lines that `text` begins with, if they have one. Gives how
    /// many lines that has settled, and whether it has found one. `text` has twice a sample's bytes.
    pub(crate) fn look_for_template(&mut self, text: &[u8]) -> (u64, bool) {
        let sample = self.sample(text);
        let is_full = sample.length == SAMPLE_LINES;
        let Some((template, [first, last])) = self.infer(&sample) else {
            return (sample.length as u64 / if is_full { 2 } else { 1 }, false);
        };
        let (_, lines_before, start) = sample.lines[first];
        if lines_before >= SAMPLE_LINES / 2 {
            return (SAMPLE_LINES as u64 / 4, false);
        }
        // Where the sample began should make no difference to the template.
        let own = is_full.then(|| self.infer(&self.sample(&text[start..]))).flatten();
        self.take_up(own.map_or(template, |(own, _)| own), sample.is_beside_plain_moves);
        (sample.lines[last].1 as u64 + 1, true)
    }

    fn sample<'t>(&self, text: &'t [u8]) -> Sample<'t> {
        let options = ReadOptions::default();
        let (mut english, text) =
            (Parser::new(self.vocabulary, &options), &text[..text.len().min(SAMPLE_BYTES)]);
        let (mut lines, mut start, mut length, mut plain_moves) = (Vec::new(), 0, 0, 0);
        while start < text.len() && length < SAMPLE_LINES && plain_moves < FEWEST_PLAIN_MOVES {
            let rest = &text[start..];
            let end = memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len());
            let line = &rest[..marks::before_division(rest, end)];
            let mut is_final = false;
            if line.len() <= LONGEST_MOVE && !line.trim_ascii().is_empty() {
                let statement = english.read(line, Ending::Break);
                is_final = length > 0 && statement.is_final_mark();
                if self.may_have_template(&statement) && english.is_at_rest() {
                    if self.fits_template(line) {
                        lines.clear();
                        break;
                    }
                    let has_move = statement.items.iter().any(names_move);
                    lines.push(((line, length, start), has_move));
                } else {
                    plain_moves += statement.plain_moves(self.vocabulary);
                }
            }
            (start, length) = (start + end + break_length(&rest[end..]), length + 1);
            if line.len() < end || is_final {
                break;
            }
        }
        let is_beside_plain_moves = self.plain_moves + plain_moves >= FEWEST_PLAIN_MOVES;
        lines.retain(|&(_, has_move)| !has_move || !is_beside_plain_moves);
        Sample { lines: lines.into_iter().map(|it| it.0).collect(), length, is_beside_plain_moves }
    }

    /// Whether a template may read a line that says this.
    pub(crate) fn may_have_template(&self, statement: &Statement) -> bool {
        let is_other = |item: &Item| matches!(item.meaning, Meaning::Board(_) | Meaning::Code);
        !statement.is_one_stack
            && !statement.items.iter().any(is_other)
            && (self.is_pinned() || !statement.is_understood(self.vocabulary))
    }

    fn infer(&self, sample: &Sample) -> Option<(Template, [usize; 2])> {
        let lines: Vec<_> = sample.lines.iter().map(|(line, ..)| lossy(line)).collect();
        let mut lines: Vec<&str> = lines.iter().map(|line| &**line).collect();
        if lines.len() < FEWEST_LINES {
            return None;
        }
        // A short list cannot spare the move behind a prompt.
        for index in 0..lines.len() - 1 {
            let (line, below) = (lines[index], &lines[index + 1..lines.len().min(index + 4)]);
            let has_its_like = |text: &&str| below.iter().any(|it| template::are_alike(it, text));
            let mut tails = extent::ends_of_prompt(line.as_bytes()).take(2).map(|end| &line[end..]);
            lines[index] =
                tails.find(has_its_like).filter(|_| !has_its_like(&line)).unwrap_or(line);
        }
        template::infer(&lines, self.vocabulary)
    }
}

fn names_move(item: &Item) -> bool {
    matches!(item.meaning, Meaning::Move(..) | Meaning::Mention(Skip::InSentence, Some(_)))
}
