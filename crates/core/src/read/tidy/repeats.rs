//! Moves that are only spoken of beside the list: announced, repeated, or named in a title.

use super::{Context, after, before, is_below, is_move, skip};
use crate::read::label::Marker;
use crate::read::runs::Entry;
use crate::read::said::{Said, Stance};
use crate::read::statement::RESTATED;
use crate::read::written::{DiskRef, Form};

/// A move that a heading or a remark announces, or that a remark or a sub-item says again, is made once.
pub(super) fn restated(entries: &mut [Entry], at: usize, _: &Context) {
    skip_restatement(entries, at);
}

fn skip_restatement(entries: &mut [Entry], at: usize) {
    let Some(written) = entries[at].said.written() else { return };
    let is_prose = |next: &usize| matches!(entries[*next].said, Said::Prose(_));
    let says_again =
        |next: &usize| entries[*next].said.written().is_some_and(|other| other.restates(written));
    let Some(next) = after(entries, at).take(8).find(|next| !is_prose(next)).filter(says_again)
    else {
        return;
    };
    let (first, second) = (&entries[at], &entries[next]);
    let is_weak =
        |entry: &Entry| matches!(entry.stance, Stance::InProse | Stance::Heading | Stance::Bold);
    let is_detail = first.look.marker == Marker::Worded && second.step.is_none();
    let is_adjacent = after(entries, at).next() == Some(next);
    // A recursive program indents its lines by their depth.
    let is_same_style = first.look.marker == second.look.marker
        && first.look.marker != Marker::Bullet
        && first.said == second.said;
    let is_sub_item = is_adjacent && !is_same_style && (is_below(second, first) || is_detail);
    if second.stance == Stance::InProse || !is_weak(first) && is_sub_item {
        skip(&mut entries[next], RESTATED);
        // It may be said a third time.
        skip_restatement(entries, at);
    } else if is_weak(first) && first.stance != second.stance {
        skip(&mut entries[at], RESTATED);
    }
}

/// A heading that names a move of its section, or "From A to C" over a list, is a title.
pub(super) fn title(entries: &mut [Entry], at: usize, _: &Context) {
    let entry = &entries[at];
    let Some(written) = entry.said.written() else { return };
    let is_inside = |other: &&Entry| {
        !matches!(other.said, Said::Tag(_))
            && (other.stance != entry.stance || is_below(other, entry))
    };
    let section = || {
        after(entries, at)
            .map(|next| &entries[next])
            .take_while(is_inside)
            .filter(|other| is_move(other))
    };
    let is_made_below =
        || section().filter_map(|other| other.said.written()).any(|other| other.restates(written));
    let is_title = match entry.stance {
        Stance::Heading => is_made_below(),
        Stance::Bold => {
            section().next().is_some_and(|first| first.look != entry.look) && is_made_below()
        }
        Stance::Terse => {
            section().next().is_some()
                && before(entries, at).next().is_none_or(|last| !is_move(&entries[last]))
        }
        _ => false,
    };
    let states_task = entry.stance == Stance::Heading
        && written.disk == DiskRef::Unsaid
        && entry.step.is_none()
        && matches!(entry.said, Said::Move(_, Form::Sentences))
        && after(entries, at)
            .next()
            .is_some_and(|next| is_move(&entries[next]) && entries[next].stance != Stance::Heading);
    if is_title || states_task {
        skip(&mut entries[at], "it is a title");
    }
}

/// A move in the middle of a sentence is one of the list if it comes right after one.
pub(super) fn prose_beside_a_move(entries: &mut [Entry], at: usize, _: &Context) {
    let entry = &entries[at];
    if entry.stance != Stance::InProse || !entry.said.is_mention() {
        return;
    }
    let is_just_above = |last: &Entry| {
        is_move(last)
            && last.stance != Stance::InProse
            && last.line + 1 == entry.line
            && !is_below(entry, last)
    };
    let follows = before(entries, at).next().is_some_and(|last| is_just_above(&entries[last]));
    let leads_on = after(entries, at).next().map(|next| &entries[next]).is_some_and(|next| {
        is_move(next) && next.stance == Stance::Firm && next.line == entry.line
    });
    if is_move(entry) && (follows || leads_on) {
        entries[at].stance = Stance::Firm;
    }
}

#[cfg(test)]
mod tests {
    use crate::read::testing::read_all;

    #[test]
    fn an_announced_move_is_made_once() {
        assert_eq!(
            read_all("### Move disk 2 to B\nA->C\nMove disk 2 from A to B\n  - A->B"),
            ["A>C", "2:A>B"]
        );
    }
}
