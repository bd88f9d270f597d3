//! Finding the template of a program's output, with no dictionary.
//!
//! ```text
//! Zug 1: Scheibe 1 von A nach C
//! Zug 2: Scheibe 2 von A nach B
//! Zug 3: Scheibe 1 von C nach B
//! ```
//!
//! Its move lines are the largest group of lines that are alike. Laid over one another,
//! they show which places vary. A place that counts up is the step. Two places that share a few
//! values are the pegs, source first. A place with small numbers is the disk.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::{LONGEST_NAME, Slot, Template, atoms, is_number, is_word, may_be_disk};
use crate::read::tokens::vocabulary::Vocabulary;

/// Fewer do not show what varies.
pub(crate) const FEWEST_LINES: usize = 3;
const MOST_ATOMS: usize = 60;

/// A line's atoms.
type Row<'a> = &'a [&'a str];

/// The index of a part that varies, and its text in each line.
type Place<'a> = (usize, Vec<&'a str>);

#[derive(Debug)]
enum Column<'a> {
    Constant(&'a str),
    /// The atoms that each row has here.
    Varying(Vec<Row<'a>>),
}

/// The template of the lines that repeat, and the indexes of the first and the last of them.
pub(crate) fn infer(lines: &[&str], vocabulary: &Vocabulary) -> Option<(Template, [usize; 2])> {
    let rows: Vec<Vec<&str>> = lines.iter().map(|line| split(line)).collect();
    let inferred = |group: &[usize]| {
        let sample: Vec<Row> = group.iter().map(|&index| rows[index].as_slice()).collect();
        let texts = group.iter().map(|&index| lines[index]).collect();
        Some((template(&sample, texts, vocabulary)?, [group[0], group[group.len() - 1]]))
    };
    groups(&rows).into_iter().find_map(|group| {
        // The first line may hold a prompt and the last a total, or they may be banners.
        let length = group.len();
        let parts = [0..length, 1..length, 0..length - 1, 1..length - 1];
        let samples = parts.into_iter().filter(|part| part.len() >= FEWEST_LINES);
        samples.filter_map(|part| inferred(&group[part])).min_by_key(|(template, _)| {
            template.parts.iter().filter(|part| **part == Slot::Anything).count()
        })
    })
}

/// Whether two texts have the same numbers and punctuation, and share half of all they have.
pub(crate) fn are_alike(first: &str, second: &str) -> bool {
    let (first, second) = (split(first), split(second));
    skeleton(&first) == skeleton(&second) && share_half(&first, &second)
}

fn split(line: &str) -> Vec<&str> {
    atoms(line).into_iter().map(|atom| &line[atom]).collect()
}

fn skeleton<'a>(row: Row<'a>) -> (bool, Vec<&'a str>) {
    let bone = |&atom: &&'a str| match is_number(atom) {
        true => Some("0"),
        false => (!is_word(atom)).then_some(atom),
    };
    (has_words(row), row.iter().filter_map(bone).collect())
}

/// Any two moves on three pegs share a peg.
fn share_half(first: Row, second: Row) -> bool {
    let shared = first.iter().filter(|atom| is_number(atom) || second.contains(atom)).count();
    2 * shared >= first.len().max(second.len())
}

/// The indexes of the rows that are alike, and of those with one skeleton, as names may be all that
/// a row has. The largest groups come first.
fn groups(rows: &[Vec<&str>]) -> Vec<Vec<usize>> {
    let mut by_skeleton: HashMap<_, Vec<Vec<usize>>> = HashMap::new();
    for (index, row) in rows.iter().enumerate().filter(|it| (2..=MOST_ATOMS).contains(&it.1.len()))
    {
        let groups = by_skeleton.entry(skeleton(row)).or_default();
        match groups.iter_mut().find(|group| share_half(&rows[group[0]], row)) {
            Some(group) => group.push(index),
            None => groups.push(vec![index]),
        }
    }
    let with_their_union = |mut groups: Vec<Vec<usize>>| {
        let mut union = groups.concat();
        union.sort_unstable();
        groups.extend((groups.len() > 1).then_some(union));
        groups
    };
    let mut groups: Vec<Vec<usize>> =
        by_skeleton.into_values().flat_map(with_their_union).collect();
    groups.retain(|group| group.len() >= FEWEST_LINES);
    // Rows without words may be a picture of the pegs.
    groups.sort_by_key(|group| (!has_words(&rows[group[0]]), Reverse(group.len()), group[0]));
    groups
}

fn has_words(row: Row) -> bool {
    row.iter().any(|atom| is_word(atom) && !is_number(atom))
}

/// Lays the rows over one another.
fn align<'a>(rows: Vec<Row<'a>>, columns: &mut Vec<Column<'a>>) {
    let first = rows[0];
    let place_in = |row: &Row, atom: &str| row.iter().position(|other| *other == atom);
    let is_shared = |index: usize| rows.iter().all(|row| row.get(index) == first.get(index));
    if rows.iter().all(|row| row.len() == first.len()) {
        columns.extend((0..first.len()).map(|index| match is_shared(index) {
            true => Column::Constant(first[index]),
            false => Column::Varying(rows.iter().map(|row| &row[index..=index]).collect()),
        }));
    } else if let Some(&atom) = first.iter().find(|atom| rows.iter().all(|row| row.contains(atom)))
    {
        let sides = rows
            .iter()
            .filter_map(|row| place_in(row, atom).map(|at| (&row[..at], &row[at + 1..])));
        let (before, after) = sides.unzip();
        align(before, columns);
        columns.push(Column::Constant(atom));
        align(after, columns);
    } else {
        columns.push(Column::Varying(rows));
    }
}

/// The text of each varying place in each line. Words that always go together are one place.
fn places<'a>(columns: &[Column<'a>], lines: &[&'a str]) -> Option<(Vec<Slot>, Vec<Place<'a>>)> {
    let (mut parts, mut places) = (Vec::new(), Vec::<Place>::new());
    for column in columns {
        let rows = match column {
            Column::Constant(atom) => {
                parts.push(Slot::Literal((*atom).into()));
                continue;
            }
            Column::Varying(rows) => rows,
        };
        let texts = rows.iter().zip(lines).map(|(row, line)| {
            Some(span(line, row.first()?, row.last()?)).filter(|_| row.len() <= LONGEST_NAME)
        });
        let values: Vec<&str> = texts.collect::<Option<_>>()?;
        match places.last_mut() {
            Some((index, before)) if *index + 1 == parts.len() && is_one_name(before, &values) => {
                *before = before
                    .iter()
                    .zip(&values)
                    .zip(lines)
                    .map(|((first, last), line)| span(line, first, last))
                    .collect();
            }
            _ => {
                places.push((parts.len(), values));
                parts.push(Slot::Anything);
            }
        }
    }
    Some((parts, places))
}

/// The text of a line from one of its slices to another.
fn span<'a>(line: &'a str, first: &str, last: &str) -> &'a str {
    let offset = |part: &str| part.as_ptr().addr() - line.as_ptr().addr();
    &line[offset(first)..offset(last) + last.len()]
}

fn is_one_name(first: &[&str], second: &[&str]) -> bool {
    let pairs = distinct(first.iter().zip(second)).len();
    !is_number(first[0])
        && !is_number(second[0])
        && pairs == distinct(first).len().max(distinct(second).len())
}

fn distinct<T: PartialEq>(values: impl IntoIterator<Item = T>) -> Vec<T> {
    values.into_iter().fold(Vec::new(), |mut seen, value| {
        if !seen.contains(&value) {
            seen.push(value);
        }
        seen
    })
}

fn template(rows: &[Row], lines: Vec<&str>, vocabulary: &Vocabulary) -> Option<Template> {
    let mut columns = Vec::new();
    align(rows.to_vec(), &mut columns);
    let (mut parts, mut places) = places(&columns, &lines)?;
    if let Some(step) = places.iter().position(|(_, values)| counts_up(values) && places.len() > 2)
    {
        parts[places.remove(step).0] = Slot::Step;
    }
    let values = |index: usize| places[index].1.as_slice();
    let all = 0..places.len().min(8);
    let pairs = all.clone().flat_map(|to| (0..to).map(move |from| (from, to)));
    let disks = || all.clone().filter(|&disk| are_disks(values(disk), vocabulary));
    let with_source = pairs
        .filter(|&(from, to)| are_pegs(values(from), values(to), vocabulary))
        .map(|(from, to)| {
            let others = disks().filter(|&disk| disk != from && disk != to);
            let scored = others.map(|disk| (chained(values(disk), values(from), values(to)), disk));
            let (score, disk) = scored.rev().max_by_key(|&(score, _)| score).unzip();
            ((!is_number(values(to)[0]), score, from), (disk, Some(from), to))
        });
    let without_source = || {
        let (disk, to) =
            disks().next().filter(|_| places.len() == 2).map(|disk| (disk, 1 - disk))?;
        let mut literals = parts.iter().filter_map(Slot::literal);
        let is_named = literals.clone().any(|literal| literal.starts_with(char::is_alphabetic));
        // A faulty program may print the same source every time, and that must not go unread.
        let has_fixed_peg = literals.any(|literal| may_be_peg(literal, values(to)[0], vocabulary));
        let varies_as_moves =
            are_names(values(to).to_vec(), vocabulary) && alternates(values(disk));
        (is_named && !has_fixed_peg && varies_as_moves).then_some((Some(disk), None, to))
    };
    let (disk, from, to) = with_source
        .max_by_key(|&(rank, _)| rank)
        .map(|(_, roles)| roles)
        .or_else(without_source)?;
    let (from, to) = match from {
        Some(from) if points_left(&parts[places[from].0..places[to].0]) => (Some(to), from),
        _ => (from, to),
    };
    let names = distinct(from.into_iter().chain([to]).flat_map(values));
    for (index, part) in [(disk, Slot::Disk), (from, Slot::From), (Some(to), Slot::To)] {
        index.into_iter().for_each(|index| parts[places[index].0] = part.clone());
    }
    let mut after_target = parts[places[to].0..].iter().filter_map(Slot::literal);
    let is_hedge = |word: &str| ["or", "not"].iter().any(|it| it.eq_ignore_ascii_case(word));
    if after_target.any(|word| !is_number(word) && names.contains(&&word))
        || parts.iter().filter_map(Slot::literal).any(is_hedge)
    {
        return None;
    }
    // With no words of its own, it is one of the short forms.
    let has_literal = parts.iter().any(|part| matches!(part, Slot::Literal(_)));
    (has_literal || !is_number(names[0]))
        .then(|| Template { parts, names: names.into_iter().map(|&name| name.into()).collect() })
}

/// `C <- A`
fn points_left(between: &[Slot]) -> bool {
    let text: String = between.iter().filter_map(Slot::literal).collect();
    ["<-", "<=", "<<", "←", "⇐", "⟵"].iter().any(|arrow| text.contains(arrow))
        && !text.contains('>')
}

/// Whether nearly all of these hold. A faulty program has to be read too.
fn mostly(facts: impl Iterator<Item = bool>) -> bool {
    let (all, false_ones) =
        facts.fold((0, 0), |(all, wrong), fact| (all + 1, wrong + usize::from(!fact)));
    false_ones * 5 <= all
}

fn number(value: &str) -> Option<usize> {
    value.parse().ok()
}

fn counts_up(values: &[&str]) -> bool {
    values.len() > 2
        && mostly(
            values.windows(2).map(|pair| {
                number(pair[0]).is_some_and(|step| number(pair[1]) == step.checked_add(1))
            }),
        )
}

fn are_disks(values: &[&str], vocabulary: &Vocabulary) -> bool {
    values.iter().all(|value| is_number(value))
        && mostly(values.iter().map(|value| may_be_disk(value, vocabulary)))
}

/// The smallest disk makes every other move.
fn alternates(disks: &[&str]) -> bool {
    mostly(disks.iter().step_by(2).map(|disk| *disk == disks[0]))
        || mostly(disks[1..].iter().step_by(2).map(|disk| *disk == disks[1]))
}

fn are_pegs(from: &[&str], to: &[&str], vocabulary: &Vocabulary) -> bool {
    are_names([from, to].concat(), vocabulary)
        && from.iter().any(|name| to.contains(name))
        && mostly(from.iter().zip(to).map(|(from, to)| from != to))
}

/// One name too many is a fault of the program, which has to be reported.
fn are_names(values: Vec<&str>, vocabulary: &Vocabulary) -> bool {
    let is_peg = |value: &&str| {
        is_word(value) && number(value).is_none_or(|number| number <= vocabulary.pegs)
    };
    distinct(&values).len() <= vocabulary.pegs + 1 && mostly(values.iter().map(is_peg))
}

/// Whether a word is a name of the same kind as that of `peg`.
fn may_be_peg(word: &str, peg: &str, vocabulary: &Vocabulary) -> bool {
    let is_letter = |word: &str| matches!(word.as_bytes(), [b'A'..=b'Z']);
    vocabulary.own_names.spelled(word).is_some()
        || is_letter(word) && is_letter(peg)
        || is_number(word) && is_number(peg)
}

/// How many moves take their disk from where it was last put.
fn chained(disks: &[&str], from: &[&str], to: &[&str]) -> usize {
    let mut homes = HashMap::new();
    let moves = disks.iter().zip(from).zip(to);
    moves.filter(|&((disk, from), to)| homes.insert(disk, to) == Some(from)).count()
}
