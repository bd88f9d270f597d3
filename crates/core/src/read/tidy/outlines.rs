//! Moves of several disks, which may plan a list, head a part of it, or break it.

use super::{Context, after, before, is_below, is_move, skip};
use crate::read::runs::Entry;
use crate::read::said::{Said, Stance};
use crate::read::written::DiskRef;

const LONGEST_PLAN: usize = 16;

fn is_outline(entry: &Entry) -> bool {
    matches!(entry.said, Said::Outline { .. })
}

/// A list that begins with an outline and has more outlines than moves is a plan. Its moves are
/// not played, unless the outlines are carried out in their place.
pub(super) fn plan(entries: &mut [Entry], at: usize, _: &Context) {
    if !is_outline(&entries[at]) || goes_on_with_moves(entries, at) {
        return;
    }
    let (items, is_carried_out) = list_from(entries, at);
    // It ends with the last outline that keeps them in the majority.
    let is_plan = |items: &&[usize]| {
        let outlines = items.iter().filter(|&&item| is_outline(&entries[item])).count();
        is_outline(&entries[items[items.len() - 1]]) && 2 * outlines > items.len()
    };
    let beginnings = (2..=items.len().min(LONGEST_PLAN)).map(|length| &items[..length]);
    for &item in beginnings.rev().find(is_plan).unwrap_or_default() {
        if !is_carried_out || is_outline(&entries[item]) {
            skip(&mut entries[item], "it is part of a plan");
        }
    }
}

/// Whether the two lines above are moves of the same list.
fn goes_on_with_moves(entries: &[Entry], at: usize) -> bool {
    let entry = &entries[at];
    let is_alike =
        |last: &&Entry| is_move(last) && last.look == entry.look && last.line + 2 >= entry.line;
    before(entries, at).take(2).map(|last| &entries[last]).filter(is_alike).count() == 2
        && entries[at - 1].said != Said::Blank
}

/// The items of the list that begins here, and whether moves stand under the first of them.
fn list_from(entries: &[Entry], at: usize) -> (Vec<usize>, bool) {
    let (mut items, mut is_carried_out) = (vec![at], false);
    for next in after(entries, at) {
        let (entry, last) = (&entries[next], &entries[items[items.len() - 1]]);
        match entry.said {
            Said::Prose(_) if last.step.is_some() || entry.line == last.line => {}
            Said::Prose(_) | Said::Tag(_) => break,
            _ if is_next_item(entry, last) => items.push(next),
            _ => {
                is_carried_out |=
                    items.len() == 1 && is_move(entry) && entry.stance != Stance::InProse
            }
        }
    }
    (items, is_carried_out)
}

fn is_next_item(entry: &Entry, last: &Entry) -> bool {
    if entry.line > last.line {
        let counts_on = entry.step.zip(last.step).is_none_or(|(step, last)| step > last);
        return entry.look == last.look && counts_on;
    }
    let names_disk = entry.said.written().is_some_and(|written| written.disk != DiskRef::Unsaid);
    is_outline(entry) || entry.stance == last.stance && names_disk
}

/// An outline may stand over its moves or apart from them. As one of them, it breaks the list.
pub(super) fn caption(entries: &mut [Entry], at: usize, _: &Context) {
    let Said::Outline { may_be_title } = entries[at].said else { return };
    let entry = &entries[at];
    let moves =
        |next: Option<usize>| next.map(|next| &entries[next]).filter(|other| is_move(other));
    let (last, next) = (moves(before(entries, at).next()), moves(after(entries, at).next()));
    let is_alike = |other: &Entry| other.look == entry.look && other.stance != Stance::InProse;
    let heads_moves = next.is_some_and(|next| {
        is_below(next, entry)
            || next.line == entry.line && last.is_none_or(|last| last.line < entry.line)
    });
    let is_title = may_be_title && last.is_none() && entry.step.is_none();
    let is_item = entry.stance == Stance::Firm
        && last.or(next).is_some_and(is_alike)
        && !heads_moves
        && !is_title;
    entries[at].said = match is_item {
        true => {
            Said::Unclear("a move takes one disk, and this names several or none in particular")
        }
        false => Said::Skipped("it is an outline, not a single move"),
    };
}

#[cfg(test)]
mod tests {
    use crate::read::testing::read_all;

    #[test]
    fn a_plan_is_not_played() {
        let plan = "1. Move 2 disks from A to B\n2. Move disk 3 from A to C\n3. Move 2 disks from B to C\n";
        assert_eq!(read_all(&format!("{plan}\n1. A->C")), ["A>C"]);
    }

    #[test]
    fn a_plan_that_is_carried_out_keeps_its_own_moves() {
        let text =
            "1. Move 2 disks to B\n   - A->C\n2. Move disk 3 to C\n3. Move 2 disks to C\n   - B->A";
        assert_eq!(read_all(text), ["A>C", "3:>C", "B>A"]);
    }

    #[test]
    fn an_outline_among_moves_is_unclear() {
        assert_eq!(read_all("A->C\nMove 2 disks from A to B\nA->B"), ["A>C", "unclear", "A>B"]);
    }
}
