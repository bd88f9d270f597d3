//! Remembers what lines say, because a long list has only a few different ones.
//!
//! Lines that differ only in their step's number share one entry, however the step is labelled.

use std::ops::Range;

use foldhash::HashMap;

use super::label::Look;
use super::said::{Item, Said, Stance};
use super::statement::Statement;
use super::written::{DiskRef, Form, Written};

const MOST_LINES: usize = 4096;
const LONGEST_LINE: usize = 256;

/// What a line with a single move says.
#[derive(Debug, Clone, Copy)]
pub(super) struct Known {
    pub written: Written,
    pub form: Form,
    pub stance: Stance,
    pub look: Look,
    pub step: Option<u32>,
}

/// Which number of a line counts the lines.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
enum Counter {
    #[default]
    None,
    First,
    Last,
}

impl Counter {
    const ALL: [Self; 3] = [Self::None, Self::First, Self::Last];

    #[inline]
    fn place(self, line: &[u8]) -> Option<Range<usize>> {
        let is_other = |byte: &u8| !byte.is_ascii_digit();
        match self {
            Self::None => Some(0..0),
            Self::First => {
                let start = line.iter().position(u8::is_ascii_digit)?;
                Some(
                    start
                        ..line[start..]
                            .iter()
                            .position(is_other)
                            .map_or(line.len(), |length| start + length),
                )
            }
            Self::Last => {
                let end = line.iter().rposition(u8::is_ascii_digit)? + 1;
                Some(line[..end].iter().rposition(is_other).map_or(0, |before| before + 1)..end)
            }
        }
    }
}

#[derive(Debug, Default)]
pub(super) struct Cache {
    /// For each kind of counter, by the line with a NUL in its place. No line has a NUL of its own.
    lines: [HashMap<Box<[u8]>, Known>; 3],
    /// The kind that was found last, and is tried first.
    counter: Counter,
    key: Vec<u8>,
}

impl Cache {
    #[inline]
    pub(super) fn get(&mut self, line: &[u8]) -> Option<Known> {
        if line.len() > LONGEST_LINE {
            return None;
        }
        self.get_with(self.counter, line).or_else(|| {
            let (counter, known) = Counter::ALL
                .into_iter()
                .find_map(|counter| Some((counter, self.get_with(counter, line)?)))?;
            self.counter = counter;
            Some(known)
        })
    }

    #[inline]
    fn get_with(&mut self, counter: Counter, line: &[u8]) -> Option<Known> {
        let lines = &self.lines[counter as usize];
        if counter == Counter::None || lines.is_empty() {
            return lines.get(line).copied();
        }
        let place = counter.place(line).filter(|place| place.len() < 10)?;
        write_key(&mut self.key, line, place.clone());
        let mut known = *lines.get(self.key.as_slice())?;
        let number =
            line[place].iter().fold(0, |number, digit| number * 10 + u32::from(digit - b'0'));
        match &mut known.step {
            Some(step) => *step = number,
            None if matches!(known.written.disk, DiskRef::Leading(_))
                && counter == Counter::First =>
            {
                known.written.disk = DiskRef::Leading(number)
            }
            None => {}
        }
        Some(known)
    }

    /// `reread` gives what another text says. That shows whether a number only counts the lines.
    pub(super) fn insert(
        &mut self,
        line: &[u8],
        statement: &Statement,
        mut reread: impl FnMut(&[u8]) -> Statement,
    ) {
        let is_full = self.lines.iter().any(|lines| lines.len() >= MOST_LINES);
        let Some(known) = Known::of(statement).filter(|_| !is_full && line.len() <= LONGEST_LINE)
        else {
            return;
        };
        let only_counts = |counter: &Counter| {
            counter.place(line).is_some_and(|place| {
                let other = [&line[..place.start], b"987654", &line[place.end..]].concat();
                Known::of(&reread(&other))
                    .is_some_and(|other| known.differs_only_in_count(other, *counter))
            })
        };
        let counter =
            [Counter::First, Counter::Last].into_iter().find(only_counts).unwrap_or_default();
        match counter.place(line).filter(|_| counter != Counter::None) {
            Some(place) => write_key(&mut self.key, line, place),
            None => line.clone_into(&mut self.key),
        }
        self.lines[counter as usize].insert(self.key.as_slice().into(), known);
    }
}

#[inline]
fn write_key(key: &mut Vec<u8>, line: &[u8], counter: Range<usize>) {
    key.clear();
    key.extend_from_slice(&line[..counter.start]);
    key.push(0);
    key.extend_from_slice(&line[counter.end..]);
}

impl Known {
    fn of(statement: &Statement) -> Option<Self> {
        let &Item { said: Said::Move(written, form), stance, .. } = statement.only_move()? else {
            return None;
        };
        let (look, step) = (statement.label.look, statement.label.step);
        (!statement.is_one_stack).then_some(Self { written, form, stance, look, step })
    }

    /// Whether `other`, the same line with the count 987654, makes the same move.
    fn differs_only_in_count(self, other: Self, counter: Counter) -> bool {
        let disk = match (self.written.disk, self.step) {
            (DiskRef::Leading(_), None) if counter == Counter::First => DiskRef::Leading(987654),
            (disk, _) => disk,
        };
        (other.written, other.form, other.stance, other.look)
            == (Written { disk, ..self.written }, self.form, self.stance, self.look)
            && other.step == self.step.map(|_| 987654)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::read::testing::with_cursor;

    fn read(text: &[u8]) -> Statement {
        with_cursor(str::from_utf8(text).unwrap(), |line| {
            Statement::read(line, &mut None, usize::MAX)
        })
    }

    #[test]
    fn a_line_from_the_cache_says_what_it_says_when_read() {
        for line in [
            "**Step #:** Move disk 1 from A to C",
            "#: A -> C",
            "#,2,A,C",
            "A -> C (move #)",
            "Disk # to C",
            "# 3",
        ] {
            let [first, second] = ["1", "2"].map(|number| line.replace('#', number).into_bytes());
            let mut cache = Cache::default();
            cache.insert(&first, &read(&first), read);
            let is_move_itself = ["Disk # to C", "# 3"].contains(&line);
            let expected = Known::of(&read(&second)).filter(|_| !is_move_itself);
            assert_eq!(format!("{:?}", cache.get(&second)), format!("{expected:?}"), "{line}");
        }
    }
}
