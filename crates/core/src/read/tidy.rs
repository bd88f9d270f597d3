//! What can only be told from the neighbouring lines: a heading that announces its move, a plan, a
//! picture of the pegs. Each rule marks what is not played, and says why.

use super::label::Marker;
use super::runs::Entry;
use super::said::{Said, Stance};
use super::statement::{RATHER_DISKS, RESTATED};
use super::written::{DiskRef, Form, PegRef, Written};

/// How many entries a rule looks ahead or back.
const REACH: usize = 200;

pub(super) struct Context {
    pub pegs: usize,
    /// Whether all that is not part of the list is a fault.
    pub is_strict: bool,
    /// The only form that can be the answer.
    pub form: Option<Form>,
}

/// Whether all entries are moves that are set like the one before them, so that no rule applies.
pub(super) fn is_plain_list(previous: &Entry, entries: &[Entry], context: &Context) -> bool {
    let Said::Move(_, form) = previous.said else { return false };
    let is_alike = |entry: &Entry| {
        (entry.stance, entry.look) == (previous.stance, previous.look)
            && matches!(entry.said, Said::Move(_, other) if other == form)
    };
    previous.stance != Stance::InProse
        && context.form.is_none_or(|only| only == form)
        && entries.iter().all(is_alike)
}

/// Settles the first `length` entries.
pub(super) fn tidy(entries: &mut [Entry], length: usize, context: &Context) {
    let rules = [
        other_form,
        counters,
        picture,
        plan,
        caption,
        restated,
        title,
        prose_beside_a_move,
        not_played,
    ];
    for rule in rules {
        (0..length).for_each(|at| rule(entries, at, context));
    }
}

fn skip(entry: &mut Entry, why: &'static str) {
    entry.said = Said::Skipped(why);
}

/// Blank lines, boards and what is skipped do not part two neighbours.
fn is_between(entry: &Entry) -> bool {
    matches!(entry.said, Said::Blank | Said::State(_) | Said::Skipped(_) | Said::ListStart)
}

fn after(entries: &[Entry], at: usize) -> impl Iterator<Item = usize> + Clone {
    (at + 1..entries.len()).take(REACH).filter(|&next| !is_between(&entries[next]))
}

fn before(entries: &[Entry], at: usize) -> impl Iterator<Item = usize> + Clone {
    (0..at).rev().take(REACH).filter(|&next| !is_between(&entries[next]))
}

fn is_move(entry: &Entry) -> bool {
    entry.said.written().is_some()
}

fn is_outline(entry: &Entry) -> bool {
    matches!(entry.said, Said::Outline { .. })
}

/// Whether `lower` is set as a sub-item of `upper`.
fn is_below(lower: &Entry, upper: &Entry) -> bool {
    // Numbers that are set flush right are indented unevenly.
    let is_in_sequence =
        lower.step.zip(upper.step).is_some_and(|(lower, upper)| lower == upper.wrapping_add(1));
    let is_bullet = lower.look.marker == Marker::Bullet && upper.look.marker != Marker::Bullet;
    lower.line > upper.line
        && !is_in_sequence
        && (lower.look.indent > upper.look.indent || is_bullet)
}

fn other_form(entries: &mut [Entry], at: usize, context: &Context) {
    let form = match &entries[at].said {
        Said::Move(_, form) => *form,
        Said::State(state) => state.form,
        _ => return,
    };
    if context.form.is_some_and(|only| only != form) {
        skip(&mut entries[at], "it is in another form than the one asked for");
    }
}

/// Rows of bare numbers, most of which could not be moves, are a table of something else.
fn counters(entries: &mut [Entry], at: usize, context: &Context) {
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
fn picture(entries: &mut [Entry], at: usize, _: &Context) {
    if entries[at].stance != Stance::Bare {
        return;
    }
    let is_bare_move =
        |next: usize| entries[next].stance == Stance::Bare && is_move(&entries[next]);
    let (follows_bare, precedes_bare) = (
        before(entries, at).next().is_some_and(is_bare_move),
        after(entries, at).next().is_some_and(is_bare_move),
    );
    let is_worded = |next: usize| is_move(&entries[next]) && entries[next].stance == Stance::Firm;
    let is_near = |next: &usize| !matches!(entries[*next].said, Said::Tag(_));
    let is_in_sentences = |next: usize| {
        is_worded(next)
            && !matches!(entries[next].said, Said::Move(Written { to: PegRef::Letter(_), .. }, Form::Short) if follows_bare || precedes_bare)
    };
    let bare_rows = 1
        + before(entries, at).take_while(|&next| entries[next].stance == Stance::Bare).count()
        + after(entries, at).take_while(|&next| entries[next].stance == Stance::Bare).count();
    match entries[at].said {
        Said::Move(written, _)
            if matches!(written.to, PegRef::Number(_))
                && !matches!(written.disk, DiskRef::Number(_)) =>
        {
            let is_stack = is_monotonic(written);
            let has_worded_neighbour = before(entries, at)
                .take(12)
                .take_while(is_near)
                .chain(after(entries, at).take(12).take_while(is_near))
                .any(is_in_sentences);
            if is_stack
                && has_worded_neighbour
                && bare_rows <= 10
                && !continues_bare_list(entries, at)
            {
                skip(&mut entries[at], RATHER_DISKS);
            }
        }
        Said::Unclear(_) if !follows_bare => entries[at].said = Said::Blank,
        Said::Count(_) if follows_bare && precedes_bare => {
            entries[at].said = Said::Unclear("a move needs two pegs")
        }
        Said::Count(_) if !precedes_bare && entries[at].said != Said::Count(0) => {
            entries[at].said = Said::Blank
        }
        _ => {}
    }
}

/// Whether the numbers could be the disks on one peg, or the pegs' own numbers.
fn is_monotonic(written: Written) -> bool {
    let number = |peg| if let PegRef::Number(number) = peg { Some(number) } else { None };
    let disks: Vec<u32> = written.pegs().filter_map(number).collect();
    !disks.contains(&0) || written.disk == DiskRef::Unsaid
}

/// More bare rows in a row than a picture has, of which some hold a peg twice in two rows.
fn continues_bare_list(entries: &[Entry], at: usize) -> bool {
    let is_bare = |next: &usize| entries[*next].stance == Stance::Bare;
    let rows =
        before(entries, at).take_while(is_bare).chain(after(entries, at).take_while(is_bare));
    let source = |next: usize| {
        entries[next]
            .said
            .written()
            .filter(|written| written.disk == DiskRef::Unsaid)
            .map(|written| written.from)
    };
    rows.filter_map(source).any(|from| Some(from) == source(at))
}

/// A list that begins with an outline and has as many outlines as moves is a plan. Its moves are
/// not played, unless the outlines are carried out in their place.
fn plan(entries: &mut [Entry], at: usize, _: &Context) {
    let follows_move = before(entries, at)
        .take(2)
        .filter(|&last| {
            is_move(&entries[last])
                && entries[last].look == entries[at].look
                && entries[last].line + 2 >= entries[at].line
        })
        .count()
        == 2;
    if !is_outline(&entries[at]) || follows_move && entries[at - 1].said != Said::Blank {
        return;
    }
    let (mut items, mut is_carried_out) = (vec![at], false);
    for next in after(entries, at) {
        let (entry, last) = (&entries[next], &entries[items[items.len() - 1]]);
        let is_sibling = entry.look == last.look
            && entry.step.zip(last.step).is_none_or(|(step, last)| step > last);
        match entry.said {
            Said::Prose(_) if last.step.is_some() || entry.line == last.line => {}
            Said::Prose(_) | Said::Tag(_) => break,
            _ if is_sibling && entry.line > last.line
                || entry.line == last.line
                    && (is_outline(entry)
                        || entry.stance == last.stance
                            && entry
                                .said
                                .written()
                                .is_some_and(|written| written.disk != DiskRef::Unsaid)) =>
            {
                items.push(next)
            }
            _ => {
                is_carried_out |=
                    is_move(entry) && entry.stance != Stance::InProse && items.len() == 1
            }
        }
    }
    // It ends with the last outline that keeps them in the majority.
    let outlines_among =
        |length: usize| items[..length].iter().filter(|&&item| is_outline(&entries[item])).count();
    let is_plan = |&length: &usize| {
        is_outline(&entries[items[length - 1]]) && 2 * outlines_among(length) > length
    };
    for &item in &items[..(2..=items.len().min(16)).rev().find(is_plan).unwrap_or(0)] {
        if !is_carried_out || is_outline(&entries[item]) {
            skip(&mut entries[item], "it is part of a plan");
        }
    }
}

/// An outline may stand over its moves or apart from them. As one of them, it breaks the list.
fn caption(entries: &mut [Entry], at: usize, _: &Context) {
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

/// A move that a heading or a remark announces, or that a remark or a sub-item says again, is made once.
fn restated(entries: &mut [Entry], at: usize, _: &Context) {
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
    let is_same_style = first.look.marker == second.look.marker
        && (first.look.marker != Marker::Bullet && first.said == second.said);
    let is_sub_item = is_adjacent && !is_same_style && (is_below(second, first) || is_detail);
    if second.stance == Stance::InProse || !is_weak(first) && is_sub_item {
        skip(&mut entries[next], RESTATED);
        // It may be said a third time.
        restated(entries, at, &Context { pegs: 0, is_strict: false, form: None });
    } else if is_weak(first) && first.stance != second.stance {
        entries[next].step = second.step.or(first.step).filter(|_| second.step.is_some());
        skip(&mut entries[at], RESTATED);
    }
}

/// A heading that names a move of its section, or "From A to C" over a list, is a title.
fn title(entries: &mut [Entry], at: usize, _: &Context) {
    let entry = &entries[at];
    let Some(written) = entry.said.written() else { return };
    let is_inside = |next: &usize| {
        let other = &entries[*next];
        !matches!(other.said, Said::Tag(_))
            && (other.stance != entry.stance || is_below(other, entry))
    };
    let mut section = after(entries, at)
        .take_while(is_inside)
        .map(|next| &entries[next])
        .filter(|other| is_move(other))
        .peekable();
    let is_set_apart = section.peek().is_some_and(|first| first.look != entry.look);
    let is_title = match entry.stance {
        Stance::Heading => {
            section.any(|other| other.said.written().is_some_and(|other| other.restates(written)))
        }
        Stance::Bold => {
            is_set_apart
                && section
                    .any(|other| other.said.written().is_some_and(|other| other.restates(written)))
        }
        Stance::Terse => {
            section.peek().is_some()
                && before(entries, at).next().is_none_or(|last| !is_move(&entries[last]))
        }
        _ => false,
    };
    drop(section);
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
fn prose_beside_a_move(entries: &mut [Entry], at: usize, _: &Context) {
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

/// What is unclear matters only where a move was plainly meant. In strict reading, all matters.
fn not_played(entries: &mut [Entry], at: usize, context: &Context) {
    let entry = &mut entries[at];
    match (&entry.said, entry.stance) {
        (Said::Skipped(why), _) if *why == RESTATED => {}
        (Said::Prose(_) | Said::Skipped(_) | Said::Gap { is_in_list: false }, _)
            if context.is_strict =>
        {
            (entry.said, entry.stance) =
                (Said::Unclear("this line is not a move, and reading is strict"), Stance::Firm);
        }
        (_, Stance::InProse) if context.is_strict => entry.stance = Stance::Firm,
        (Said::Unclear(_), Stance::InProse | Stance::Heading | Stance::Bold) => {
            skip(entry, "it is not a whole move")
        }
        _ => {}
    }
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

    #[test]
    fn an_announced_move_is_made_once() {
        assert_eq!(
            read_all("### Move disk 2 to B\nA->C\nMove disk 2 from A to B\n  - A->B"),
            ["A>C", "2:A>B"]
        );
    }

    #[test]
    fn counters_are_no_moves() {
        assert_eq!(read_all("1 1\n2 3\n3 7\n4 15\n"), [""; 0]);
    }
}
