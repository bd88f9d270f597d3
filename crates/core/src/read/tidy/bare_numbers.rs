//! Lines of bare numbers, which may be moves, counters, or a picture of the pegs.

use super::{Context, after, before, is_between, is_move, skip};
use crate::read::runs::Entry;
use crate::read::said::{Said, Stance};
use crate::read::statement::RATHER_DISKS;
use crate::read::written::{DiskRef, Form, PegRef, Written};

/// A picture of the pegs has no more rows.
const TALLEST_PICTURE: usize = 10;

/// Rows of bare numbers, most of which could not be moves, are a table of something else.
pub(super) fn counters(entries: &mut [Entry], at: usize, context: &Context) {
    let is_numbers = |entry: &Entry| {
        entry.stance == Stance::Bare
            && entry.said.written().is_some_and(|written| matches!(written.to, PegRef::Number(_)))
    };
    let is_impossible = |written: Written| {
        let is_too_high =
            |peg| matches!(peg, PegRef::Number(number) if number as usize > context.pegs);
        written.pegs().any(is_too_high) || written.from == Some(written.to)
    };
    if !is_numbers(&entries[at])
        || before(entries, at).next().is_some_and(|last| is_numbers(&entries[last]))
    {
        return;
    }
    let rest = (at..entries.len()).filter(|&next| !is_between(&entries[next]));
    let rows: Vec<usize> = rest.take_while(|&next| is_numbers(&entries[next])).collect();
    let impossible = rows
        .iter()
        .filter_map(|&row| entries[row].said.written())
        .filter(|&written| is_impossible(written));
    let is_after_prose = at > 0 && !matches!(entries[at - 1].said, Said::Count(_));
    if impossible.count() * 2 > rows.len() && (rows.len() > 1 || is_after_prose) {
        rows.into_iter().for_each(|row| skip(&mut entries[row], "its numbers are not pegs"));
    }
}

/// Among worded moves, bare numbers show the pegs. Anything else that is bare counts only within a
/// bare list.
pub(super) fn picture(entries: &mut [Entry], at: usize, _: &Context) {
    if entries[at].stance != Stance::Bare {
        return;
    }
    let is_bare_move =
        |next: usize| entries[next].stance == Stance::Bare && is_move(&entries[next]);
    let follows_bare = before(entries, at).next().is_some_and(is_bare_move);
    let precedes_bare = after(entries, at).next().is_some_and(is_bare_move);
    entries[at].said = match entries[at].said {
        Said::Move(written, _)
            if may_be_disks(written)
                && !is_in_bare_list(entries, at)
                && is_near_worded_move(entries, at, follows_bare || precedes_bare) =>
        {
            Said::Skipped(RATHER_DISKS)
        }
        Said::Unclear(_) if !follows_bare => Said::Blank,
        Said::Count(_) if follows_bare && precedes_bare => Said::Unclear("a move needs two pegs"),
        Said::Count(1..) if !precedes_bare => Said::Blank,
        _ => return,
    };
}

/// Whether the numbers could be the disks on one peg, or the pegs' own numbers. `1 0 2` could not.
fn may_be_disks(written: Written) -> bool {
    matches!(written.to, PegRef::Number(_))
        && match written.disk {
            DiskRef::Unsaid => true,
            _ => written.pegs().all(|peg| peg != PegRef::Number(0)),
        }
}

/// Beside worded moves, a block with two zeros in a row shows arrays that are not full. No move has two.
pub(super) fn array(entries: &mut [Entry], at: usize, _: &Context) {
    let is_bare = |next: &usize| entries[*next].stance == Stance::Bare;
    let has_two_zeros = |written: Written| {
        let zeros = written.pegs().filter(|&peg| peg == PegRef::Number(0)).count();
        zeros + usize::from(written.disk == DiskRef::Leading(0)) >= 2
    };
    if !is_bare(&at)
        || !entries[at].said.written().is_some_and(has_two_zeros)
        || !is_near_worded_move(entries, at, true)
    {
        return;
    }
    let block = before(entries, at)
        .take_while(is_bare)
        .chain([at])
        .chain(after(entries, at).take_while(is_bare));
    block.collect::<Vec<_>>().into_iter().for_each(|row| skip(&mut entries[row], RATHER_DISKS));
}

/// `A->C` is worded enough for one row of numbers beside it, but not for several.
fn is_near_worded_move(entries: &[Entry], at: usize, has_bare_neighbour: bool) -> bool {
    let is_worded = |next: usize| match entries[next].said {
        Said::Move(Written { to: PegRef::Letter(_), .. }, Form::Short) if has_bare_neighbour => {
            false
        }
        Said::Move(..) => entries[next].stance == Stance::Firm,
        _ => false,
    };

    let is_in_reach = |next: &usize| {
        !matches!(entries[*next].said, Said::Tag(_))
            && entries[*next].line.abs_diff(entries[at].line) <= 2 * TALLEST_PICTURE as u64
    };
    before(entries, at).take_while(is_in_reach).any(is_worded)
        || after(entries, at).take_while(is_in_reach).any(is_worded)
}

/// Whether there are more bare rows than a picture has, or two of them begin with the same number.
fn is_in_bare_list(entries: &[Entry], at: usize) -> bool {
    let is_bare = |next: &usize| entries[*next].stance == Stance::Bare;
    let mut others =
        before(entries, at).take_while(is_bare).chain(after(entries, at).take_while(is_bare));
    let source = |next: usize| {
        entries[next].said.written().filter(|written| written.disk == DiskRef::Unsaid)?.from
    };
    others.clone().count() >= TALLEST_PICTURE
        || source(at).is_some() && others.any(|other| source(other) == source(at))
}

#[cfg(test)]
mod tests {
    use crate::read::testing::read_all;

    #[test]
    fn counters_are_no_moves() {
        assert_eq!(read_all("1 1\n2 3\n3 7\n4 15\n"), [""; 0]);
    }
}
