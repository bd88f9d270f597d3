//! What can only be told from the neighbouring lines: a heading that announces its move, a plan, a
//! picture of the pegs. Each rule marks what is not played, and says why.

mod bare_numbers;
mod outlines;
mod repeats;

use super::label::Marker;
use super::runs::Entry;
use super::said::{Said, Stance};
use super::statement::RESTATED;
use super::written::Form;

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
        bare_numbers::array,
        bare_numbers::counters,
        bare_numbers::picture,
        outlines::plan,
        outlines::caption,
        repeats::restated,
        repeats::title,
        repeats::prose_beside_a_move,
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

/// With `--read-as`, other forms are passed over, but not in the middle of the list.
fn other_form(entries: &mut [Entry], at: usize, context: &Context) {
    let (entry, wanted) = (&entries[at], context.form);
    if wanted.is_none() || entry.said.form().is_none() || entry.said.form() == wanted {
        return;
    }
    let is_other_move = |next: usize| {
        let moves = entries[next].said.written().zip(entry.said.written());
        entries[next].said.form() == wanted
            && moves.is_some_and(|(theirs, ours)| !theirs.restates(ours))
    };
    let is_inside = entry.stance == Stance::Firm
        && before(entries, at).next().is_some_and(is_other_move)
        && after(entries, at).next().is_some_and(is_other_move);
    let why = "it is in another form than the one asked for";
    entries[at].said = if is_inside { Said::Unclear(why) } else { Said::Skipped(why) };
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
