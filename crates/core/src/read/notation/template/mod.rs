//! Lines of one shape, in any language: `Zug {step}: {disk} von {from} auf {to}`.

mod infer;

use std::ops::Range;
use std::str::FromStr;

use crate::error::wording::quoted;
use crate::error::{Error, Result};
use crate::read::notation::meaning::{Flaw, Item, Meaning};
use crate::read::tokens::vocabulary::Vocabulary;
use crate::read::tokens::written::{DiskRef, Form, Written};
pub(crate) use infer::{FEWEST_LINES, are_alike, infer};

/// The shape of the line that a program prints for a move.
///
/// `{from}`, `{to}`, `{disk}` and `{step}` stand for what varies, and `{}` for a word or number
/// that does not matter. Spaces and letter case make no difference.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Template {
    parts: Vec<Slot>,
    /// The pegs' names that were seen where it was inferred.
    names: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
enum Slot {
    Literal(String),
    Step,
    Disk,
    From,
    To,
    Anything,
}

impl Slot {
    fn literal(&self) -> Option<&str> {
        if let Self::Literal(text) = self { Some(text) } else { None }
    }
}

/// The most atoms in a peg's name.
const LONGEST_NAME: usize = 4;
/// A longer line is no program's move, and would only cost time.
const MOST_ATOMS: usize = 400;

/// Splits text into numbers, words and single other characters. Scripts that put no space between
/// words are split into characters.
fn atoms(text: &str) -> Vec<Range<usize>> {
    let class = |c: char| (c.is_ascii_digit(), c.is_alphabetic() && c < '\u{2e80}');
    let mut atoms: Vec<Range<usize>> = Vec::new();
    let mut previous = (false, false);
    for (at, character) in text.char_indices() {
        let (end, is_space) = (at + character.len_utf8(), character.is_whitespace());
        match atoms.last_mut() {
            Some(atom) if class(character) == previous && previous != (false, false) => {
                atom.end = end
            }
            _ if !is_space => atoms.push(at..end),
            _ => {}
        }
        previous = class(character);
    }
    atoms
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// A faulty program may name a disk that the puzzle lacks, so any one digit will do.
fn may_be_disk(text: &str, vocabulary: &Vocabulary) -> bool {
    text.parse().is_ok_and(|disk: usize| disk <= vocabulary.disks.max(9))
}

fn is_word(atom: &str) -> bool {
    // An emoji may be a peg's name.
    atom.starts_with(|c: char| c.is_alphanumeric() || c >= '\u{1f300}')
}

fn same(first: &str, second: &str) -> bool {
    first.chars().flat_map(char::to_lowercase).eq(second.chars().flat_map(char::to_lowercase))
}

impl FromStr for Template {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let literals = |text: &str| -> Vec<Slot> {
            atoms(text).into_iter().map(|atom| Slot::Literal(text[atom].into())).collect()
        };
        let (mut parts, mut rest) = (Vec::new(), text);
        while let Some((before, after)) = rest.split_once('}') {
            let is_name = |(_, name): &(&str, &str)| name.trim().chars().all(char::is_alphabetic);
            match before.rsplit_once('{').filter(is_name) {
                Some((literal, name)) => {
                    parts.extend(literals(literal).into_iter().chain([place(name)?]))
                }
                None => parts.extend(literals(&rest[..=before.len()])),
            }
            rest = after;
        }
        parts.extend(literals(rest));
        let count = |wanted: Slot| parts.iter().filter(|part| **part == wanted).count();
        let (from, to, disk) = (count(Slot::From), count(Slot::To), count(Slot::Disk));
        if to != 1 || from > 1 || disk > 1 || from + disk == 0 || parts.len() > 100 {
            return Err(Error::invalid(
                "a template is one short line with {to} and with {from} or {disk}, each only once, \
                 as in 'Zug {step}: {disk} von {from} auf {to}'",
            ));
        }
        Ok(Self { parts, names: Vec::new() })
    }
}

fn place(name: &str) -> Result<Slot> {
    Ok(match name.trim().to_lowercase().as_str() {
        "step" => Slot::Step,
        "disk" => Slot::Disk,
        "from" => Slot::From,
        "to" => Slot::To,
        "" => Slot::Anything,
        _ => {
            return Err(Error::invalid(format!(
                "the template has an unknown place {}; use {{step}}, {{disk}}, {{from}}, {{to}} or {{}}",
                quoted(name)
            )));
        }
    })
}

/// A line that is being matched, and what has been found in it.
struct Match<'a> {
    text: &'a str,
    atoms: &'a [Range<usize>],
    names: &'a [&'a str],
    /// The bytes that each part took.
    places: Vec<Range<usize>>,
    /// Keeps backtracking short.
    tries_left: u32,
}

impl Match<'_> {
    /// Matches the parts from the atom `at` on, and returns the atom after them.
    fn parts(&mut self, parts: &[Slot], at: usize) -> Option<usize> {
        let Some((part, rest)) = parts.split_first() else { return Some(at) };
        self.tries_left = self.tries_left.checked_sub(1)?;
        let is_at_edge = rest.is_empty() || self.places.is_empty();
        self.lengths(part, at, is_at_edge).into_iter().find_map(|length| {
            self.places.push(self.atoms[at].start..self.atoms[at + length - 1].end);
            self.parts(rest, at + length).or_else(|| self.places.pop().and(None))
        })
    }

    /// How many atoms the part may take here, the likeliest first.
    fn lengths(&self, part: &Slot, at: usize, is_at_edge: bool) -> Vec<usize> {
        let text = |length: usize| {
            Some(&self.text[self.atoms.get(at)?.start..self.atoms.get(at + length - 1)?.end])
        };
        let fits = |&length: &usize| {
            let Some(text) = text(length) else { return false };
            match part {
                Slot::Literal(literal) => length == 1 && same(literal, text),
                Slot::Step | Slot::Disk => length == 1 && is_number(text),
                Slot::Anything => true,
                // At the edge nothing shows where a new name ends.
                Slot::From | Slot::To => {
                    (length == 1 || !is_at_edge)
                        && self.atoms[at..at + length]
                            .iter()
                            .all(|atom| is_word(&self.text[atom.clone()]))
                        && (length == 1
                            || !self
                                .names
                                .iter()
                                .any(|name| text.split(' ').any(|word| word == *name)))
                }
            }
        };
        let is_name = |&length: &usize| {
            text(length).is_some_and(|text| self.names.iter().any(|name| same(name, text)))
        };
        let known = (1..=LONGEST_NAME)
            .rev()
            .filter(|_| matches!(part, Slot::From | Slot::To))
            .filter(is_name);
        known.chain((1..=LONGEST_NAME).filter(fits)).collect()
    }
}

/// What a line says in a template.
pub(crate) struct TemplateLine {
    pub items: Vec<Item>,
    pub step: Option<u32>,
}

impl Template {
    /// `None` if the line has nothing of this shape.
    pub(crate) fn read(&self, text: &str, vocabulary: &Vocabulary) -> Option<TemplateLine> {
        let atoms = atoms(text);
        let names: Vec<&str> =
            self.names.iter().map(String::as_str).chain(vocabulary.own_names.iter()).collect();
        let (mut reading, mut at, mut unread) =
            (TemplateLine { items: Vec::new(), step: None }, 0, 0);
        let is_name = |atom: &Range<usize>| names.contains(&&text[atom.clone()]);
        // Without words of its own, a template fits much else.
        let has_words = self.parts.iter().filter_map(Slot::literal).any(is_word);
        while at < atoms.len() && at - unread < MOST_ATOMS {
            let mut found =
                Match { text, atoms: &atoms, names: &names, places: Vec::new(), tries_left: 1000 };
            let end = found.parts(&self.parts, at);
            let names_a_peg = || found.places.iter().any(is_name);
            let Some(end) = end.filter(|_| has_words || self.names.is_empty() || names_a_peg())
            else {
                at += 1;
                continue;
            };
            let place = |wanted| {
                self.parts
                    .iter()
                    .position(|part| *part == wanted)
                    .map(|index| found.places[index].clone())
            };
            let number = |place: Range<usize>| text[place].parse().unwrap_or(u32::MAX);
            let peg = |place: Range<usize>| vocabulary.words.peg(&text[place]);
            let disk =
                place(Slot::Disk).map_or(DiskRef::Unsaid, |place| vocabulary.disk(number(place)));
            let written =
                Written { disk, from: place(Slot::From).and_then(peg), to: peg(place(Slot::To)?)? };
            // "Bewege 3 Scheiben von A nach C" ends like a move, but has no prompt before it.
            let before = &atoms[unread..at];
            let is_banner = unread == 0
                && before.iter().any(|atom| is_number(&text[atom.clone()]))
                && before
                    .last()
                    .is_some_and(|atom| text[atom.clone()].starts_with(char::is_alphabetic));
            let meaning = if is_banner {
                Meaning::Outline { may_be_title: true }
            } else if self.has_fixed_peg(&text[place(Slot::To)?]) {
                Meaning::Unclear(Flaw::FixedPeg)
            } else if self.may_have_fixed_disk(vocabulary) {
                Meaning::Unclear(Flaw::FixedDisk)
            } else if self.has_third_peg(&found, &names) {
                Meaning::Unclear(Flaw::ThirdPeg)
            } else {
                Meaning::Move(written, Form::Template)
            };
            reading.step = place(Slot::Step).map(number);
            reading.items.push(Item::plain(meaning, atoms[at].start..atoms[end - 1].end));
            (at, unread) = (end, end);
        }
        match reading.items.last_mut() {
            Some(last)
                if atoms[unread..].iter().any(is_name)
                    && !text[last.place.end..].contains(['[', ':', '：']) =>
            {
                last.meaning = Meaning::Unclear(Flaw::ThirdPeg);
            }
            Some(_) => {}
            None if self.is_near_miss(text, &atoms, &names) => {
                reading
                    .items
                    .push(Item::plain(Meaning::Unclear(Flaw::NearTemplate), 0..text.len()));
            }
            None => return None,
        }
        Some(reading)
    }

    /// Whether a place that was inferred not to matter holds a peg: "nach C oder B".
    fn has_third_peg(&self, found: &Match, names: &[&str]) -> bool {
        let mut places = self.parts.iter().zip(&found.places);
        let is_peg =
            |text| names.contains(&text) && (!is_number(text) || self.parts.contains(&Slot::Disk));
        !self.names.is_empty()
            && places
                .any(|(part, place)| *part == Slot::Anything && is_peg(&found.text[place.clone()]))
    }

    /// Whether a target shows that what was inferred to be wording is a source that never varies.
    fn has_fixed_peg(&self, target: &str) -> bool {
        !self.names.is_empty()
            && !self.parts.contains(&Slot::From)
            && self.parts.iter().any(|part| part.literal() == Some(target))
    }

    /// Whether what was inferred to be wording may be a disk that never varies. Without a
    /// dictionary, the faulty "Scheibe 1 von A" looks just like the sound "Bewege 1 Scheibe von A".
    fn may_have_fixed_disk(&self, vocabulary: &Vocabulary) -> bool {
        // A padded number is part of a date or a time.
        let is_padded = |text: &str| text.len() > 1 && text.starts_with('0');
        let mut literals = self.parts.iter().filter_map(Slot::literal);
        !self.names.is_empty()
            && !self.parts.contains(&Slot::Disk)
            && literals.any(|text| !is_padded(text) && may_be_disk(text, vocabulary))
    }

    /// Whether a line that does not match begins like the template and has most of its words.
    fn is_near_miss(&self, text: &str, atoms: &[Range<usize>], names: &[&str]) -> bool {
        let has = |wanted: &str| atoms.iter().any(|atom| same(wanted, &text[atom.clone()]));
        let literals: Vec<&str> = self.parts.iter().filter_map(Slot::literal).collect();
        let begins_alike = atoms.first().map(|atom| &text[atom.clone()]).is_some_and(|first| {
            match &self.parts[0] {
                Slot::Literal(literal) => same(literal, first),
                Slot::Step | Slot::Disk => is_number(first),
                _ => names.iter().any(|name| text.trim_start().starts_with(name)),
            }
        });
        let shared = literals.iter().filter(|literal| has(literal)).count();
        begins_alike
            && shared > 0
            && 2 * shared >= literals.len()
            && (names.is_empty() || names.iter().any(|name| text.contains(name)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::read::testing::{shown, with_cursor};

    fn read(template: &str, text: &str) -> Vec<String> {
        let template: Template = template.parse().unwrap();
        with_cursor(text, |line| {
            let items =
                template.read(text, line.vocabulary).into_iter().flat_map(|reading| reading.items);
            items.map(|item| shown(&item.meaning, line.vocabulary)).collect()
        })
    }

    #[test]
    fn a_prompt_and_the_spacing_do_not_matter() {
        let template = "Zug {step}: {disk} von {from} auf {to}";
        assert_eq!(
            read(template, "Wie viele? zug  12 : 2 von Alte Eiche auf B"),
            ["2:Alte Eiche>B"]
        );
        assert_eq!(read("{to}<-{from} ({} ms)", "C<-A (0.25 ms) B<-A (1 ms)"), ["A>C", "A>B"]);
    }

    #[test]
    fn a_line_that_nearly_fits_is_unclear() {
        assert_eq!(read("Zug {disk} von {from} auf {to}", "Zug 2 von A auf"), ["unclear"]);
        assert_eq!(read("Zug {disk} von {from} auf {to}", "Fertig nach 7 Zügen"), [""; 0]);
    }

    #[test]
    fn a_template_has_to_state_a_move() {
        for (text, cause) in [("{from}", "with {to}"), ("{from} {too}", "unknown place 'too'")] {
            assert!(text.parse::<Template>().unwrap_err().to_string().contains(cause), "{text}");
        }
    }
}
