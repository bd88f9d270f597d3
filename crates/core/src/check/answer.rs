//! Which attempt is the answer: the one marked as final, else the last. Each exception is a function.

use super::attempt::Attempt;
use super::report::Verdict;
use crate::read::{Cue, Form};

/// Where in a reply an attempt stands.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Region {
    pub in_thinking: bool,
    /// Which `<answer>` element, counted from 1.
    pub element: Option<u64>,
}

/// An attempt that is over, with what it came to.
#[derive(Debug)]
pub(super) struct Candidate<'a> {
    pub attempt: Attempt<'a>,
    pub region: Region,
    pub verdict: Verdict,
    pub moves: u64,
    pub legal_moves: u64,
    pub form: Option<Form>,
    pub lines: Option<(u64, u64)>,
    pub is_truncated: bool,
    /// The verdict, if it may decide which attempt is the answer.
    outcome: Option<Verdict>,
}

impl<'a> Candidate<'a> {
    pub(super) fn new(attempt: Attempt<'a>, region: Region, goes_by_words: bool) -> Self {
        let graded = attempt.graded(false);
        Self {
            region,
            verdict: graded.verdict(),
            moves: graded.moves,
            legal_moves: graded.replay.played,
            form: graded.read_as.form,
            lines: graded.read_as.lines,
            is_truncated: graded.read_as.truncated,
            outcome: (!goes_by_words).then(|| graded.verdict()),
            attempt,
        }
    }

    /// Whether it is more than a move or a position in passing.
    pub(super) fn is_worth_reporting(&self) -> bool {
        self.moves > 1
            || self.moves == 1 && !self.attempt.is_in_prose
            || is_eligible(self) && !has_no_move(self)
    }

    /// Whether a first position is a move depends on the start, so all of them count here.
    fn size(&self) -> u64 {
        let shows_positions = matches!(self.form, Some(Form::Positions | Form::Boards));
        if shows_positions && self.outcome.is_none() { self.attempt.length } else { self.moves }
    }

    fn cue(&self) -> Option<Cue> {
        self.attempt.cue
    }
}

/// Whether the attempt may be the answer at all.
pub(super) fn is_eligible(candidate: &Candidate) -> bool {
    !is_thinking(candidate) && !is_passing_remark(candidate)
}

/// Whether `later` takes the place of `earlier` as the answer. Both are eligible.
pub(super) fn replaces(later: &Candidate, earlier: &Candidate) -> bool {
    if later.region.element != earlier.region.element {
        return is_in_last_element(later, earlier);
    }
    if has_no_move(later) || has_no_move(earlier) {
        return !has_no_move(later)
            || has_no_move(earlier) && earlier.verdict != Verdict::Unreadable;
    }
    match (is_excerpt(later), is_excerpt(earlier)) {
        (_, true) => true,
        (true, false) => false,
        _ if is_marked_final(later) => true,
        _ if is_marked_final(earlier) => takes_back_final_answer(later, earlier),
        _ if is_commentary(later) => {
            completes(later, earlier) || is_commentary(earlier) && later.size() >= earlier.size()
        }
        _ if only_summarises(later, earlier) => false,
        _ => true,
    }
}

/// What a model thinks is never its answer.
fn is_thinking(candidate: &Candidate) -> bool {
    candidate.region.in_thinking
}

/// One move in the middle of a sentence, or one position after prose, is no list.
fn is_passing_remark(candidate: &Candidate) -> bool {
    let is_announced = matches!(candidate.cue(), Some(Cue::Answer | Cue::Final))
        && candidate.outcome.is_none_or(|verdict| verdict == Verdict::Solved);
    candidate.attempt.is_in_prose && candidate.attempt.length == 1 && !is_announced
}

/// If there is an `<answer>` element, only the last one counts.
fn is_in_last_element(later: &Candidate, earlier: &Candidate) -> bool {
    later.region.element > earlier.region.element
}

fn has_no_move(candidate: &Candidate) -> bool {
    candidate.attempt.length == 0
}

/// An example, "the first 10 moves", or a list with an ellipsis is graded only if there is nothing else.
fn is_excerpt(candidate: &Candidate) -> bool {
    match candidate.cue() {
        Some(Cue::Example) => true,
        Some(Cue::Excerpt) => candidate.outcome != Some(Verdict::Solved),
        Some(Cue::Final | Cue::Restart) => false,
        // Moves were written after the ellipsis.
        _ => candidate.is_truncated && candidate.attempt.length > candidate.size(),
    }
}

/// "Final answer", `\boxed{…}`.
fn is_marked_final(candidate: &Candidate) -> bool {
    candidate.cue() == Some(Cue::Final)
}

/// After a final answer, only a restart counts, or a fuller one that is introduced as the solution.
fn takes_back_final_answer(later: &Candidate, earlier: &Candidate) -> bool {
    later.cue() == Some(Cue::Restart)
        || later.cue() == Some(Cue::Answer) && completes(later, earlier)
}

/// A check-through, an explanation, or moves in the middle of sentences speak about the answer.
fn is_commentary(candidate: &Candidate) -> bool {
    match candidate.cue() {
        Some(Cue::Check | Cue::Plan) => true,
        Some(Cue::Answer | Cue::Restart) => false,
        _ => candidate.attempt.is_in_prose,
    }
}

/// Whether `later` goes on where `earlier` was only begun.
fn completes(later: &Candidate, earlier: &Candidate) -> bool {
    let may_be_unfinished = earlier.outcome.is_none_or(|verdict| verdict == Verdict::Unfinished);
    later.size() > earlier.size() && (may_be_unfinished || earlier.size() <= 1)
}

/// A recap that is shorter than what it recaps.
fn only_summarises(later: &Candidate, earlier: &Candidate) -> bool {
    later.cue() == Some(Cue::Recap)
        && later.size() < earlier.size()
        && later.outcome != Some(Verdict::Solved)
}

/// Positions beside moves only illustrate them. They are the answer where they say more.
pub(super) fn positions_replace(positions: &Candidate, moves: &Candidate) -> bool {
    if positions.region.element != moves.region.element {
        return is_in_last_element(positions, moves);
    }
    if positions.outcome.is_none() {
        return has_no_move(moves) || moves.moves <= 1 && positions.attempt.length > 3;
    }
    let first_line = |candidate: &Candidate| candidate.lines.map(|(first, _)| first);
    // Only then is the first position no move.
    let begins_at_start = positions.attempt.length > positions.moves;
    let is_announced = matches!(positions.cue(), Some(Cue::Answer | Cue::Final))
        && first_line(positions) > moves.lines.map(|(_, last)| last)
        && positions.legal_moves > 0;
    // With two disks, AB is a position and a move.
    let is_same_text = positions.lines == moves.lines
        && (moves.form, positions.form) == (Some(Form::Short), Some(Form::Positions))
        && positions.attempt.length == moves.attempt.length
        && positions.legal_moves > moves.legal_moves;
    has_no_move(moves)
        || moves.moves <= 1 && positions.legal_moves > 2
        || begins_at_start && (is_announced || is_same_text)
}
