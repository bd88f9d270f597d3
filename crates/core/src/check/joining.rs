//! Where one attempt ends and the next begins.
//!
//! Words are weak evidence: "check" may stand between two phases, and a writer may start afresh
//! without saying so. So a run is also tried both ways, after the attempt and from the start.

use super::attempt::{Attempt, counts};
use super::report::Verdict;
use super::setting::Setting;
use crate::read::{Cue, Entry, Run, Said, Stance};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Relation {
    /// The run goes on with the attempt.
    Continues,
    /// The run begins another attempt.
    Begins,
    /// The run is a remark on the attempt, and is not played.
    Remarks,
}

/// How well a run's moves fit.
struct Fit {
    /// How many are legal after the attempt.
    going_on: u64,
    /// How many are legal from the start.
    afresh: u64,
    /// How many of the attempt's own moves are legal.
    before: u64,
    solves: bool,
}

impl Fit {
    fn of(attempt: &Attempt, run: Run, setting: &Setting) -> Self {
        let (together, alone) =
            (attempt.trial(run).legal_moves(), Attempt::new(setting, None).trial(run));
        Self {
            going_on: together.saturating_sub(attempt.length),
            afresh: alone.legal_moves(),
            before: together.min(attempt.length),
            solves: alone.finish().verdict() == Verdict::Solved,
        }
    }
}

pub(super) fn relation(attempt: &Attempt, run: Run, setting: &Setting) -> Relation {
    let is_set_off = run.lead.has_prose || run.lead.opens_list;
    let Some(first) = run.entries.iter().find(|entry| counts(entry)) else {
        // A gap or a broken move matters only within the answer.
        let is_within = !is_set_off
            || run.lead.cue.is_none_or(is_weak) && is_open(attempt) && !attempt.is_in_prose;
        let states_count = matches!(run.entries[0].said, Said::Count(_));
        return if is_within {
            Relation::Continues
        } else if states_count {
            Relation::Begins
        } else {
            Relation::Remarks
        };
    };
    let is_in_prose = first.stance == Stance::InProse;
    if attempt.length == 0 || !is_set_off && is_in_prose == attempt.is_in_prose {
        return if is_set_off { Relation::Begins } else { Relation::Continues };
    }
    if let Said::State(state) = &first.said {
        let is_start = state.homes.as_deref() == Ok(setting.puzzle().start().homes());
        let is_over = !is_open(attempt) || attempt.length == 1 || run.lead.cue > Some(Cue::Plan);
        return if is_start && is_over { Relation::Begins } else { Relation::Continues };
    }
    let length = run.entries.iter().filter(|entry| counts(entry)).count() as u64;
    if is_in_prose && !attempt.is_in_prose {
        return of_moves_in_prose(attempt, run, length, &Fit::of(attempt, run, setting));
    }
    let goes_on = match run.lead.cue {
        Some(Cue::Final) => false,
        _ if numbering_goes_on(attempt, first) => true,
        _ => fits_on(attempt, run, first, length, &Fit::of(attempt, run, setting)),
    };
    if goes_on { Relation::Continues } else { Relation::Begins }
}

fn is_weak(cue: Cue) -> bool {
    cue == Cue::Continuation
}

/// Whether the attempt has yet to come to an end.
fn is_open(attempt: &Attempt) -> bool {
    !matches!(attempt.graded(false).verdict(), Verdict::Solved | Verdict::WrongPeg)
}

fn numbering_goes_on(attempt: &Attempt, first: &Entry) -> bool {
    attempt.last_step.zip(first.step).is_some_and(|(last, step)| last.checked_add(1) == Some(step))
}

/// Moves in the middle of sentences join a list only where they fit it.
fn of_moves_in_prose(attempt: &Attempt, run: Run, length: u64, fit: &Fit) -> Relation {
    let is_final = run.lead.cue == Some(Cue::Final);
    if fit.solves || length > 1 && (is_final || fit.afresh > fit.going_on.max(1)) {
        Relation::Begins
    } else if fit.going_on == length && run.lead.cue <= Some(Cue::Answer) && is_open(attempt) {
        Relation::Continues
    } else {
        Relation::Remarks
    }
}

fn fits_on(attempt: &Attempt, run: Run, first: &Entry, length: u64, fit: &Fit) -> bool {
    let cue = run.lead.cue.filter(|&cue| !is_weak(cue));
    let fits_better = fit.going_on > fit.afresh;
    // Then the prose explains each move, and its words are no cues.
    let is_move_by_move = length == 1 && attempt.last_run_length == 1 && attempt.length > 1;
    let is_renumbered = first.step.is_some_and(|step| step <= 1) && fit.afresh > fit.going_on;
    match cue {
        _ if attempt.is_in_prose => fits_better,
        Some(Cue::Excerpt) if !is_move_by_move => {
            fits_better && fit.going_on == length && length > 1
        }
        _ if run.lead.opens_list => {
            let is_next_phase = match run.lead.cue {
                Some(Cue::Continuation | Cue::Check) if fit.afresh == 0 => true,
                _ => length == 1 && fit.going_on == 1 && cue.is_none_or(|cue| cue == Cue::Check),
            };
            (fits_better || is_next_phase) && is_open(attempt)
        }
        Some(Cue::Restart) if is_move_by_move => fit.going_on >= fit.afresh,
        _ if is_move_by_move => !is_renumbered && (cue.is_none() || is_open(attempt)),

        Some(Cue::Plan | Cue::Answer | Cue::Check)
            if attempt.cue <= Some(Cue::Answer) && fit.going_on == fit.afresh =>
        {
            !fit.solves
                && first.step != Some(1)
                && (fit.going_on > 0
                    || cue == Some(Cue::Answer)
                    || cue == Some(Cue::Check) && length > 1)
                && is_open(attempt)
        }
        Some(_) => fits_better && is_open(attempt),
        None => !starts_afresh(attempt, fit, is_renumbered),
    }
}

/// A restart that nothing announces has to be plain from its moves.
fn starts_afresh(attempt: &Attempt, fit: &Fit, is_renumbered: bool) -> bool {
    let is_broken = fit.before < attempt.length;
    let is_no_attempt =
        attempt.cue.is_some_and(|cue| matches!(cue, Cue::Plan | Cue::Example | Cue::Excerpt));
    let gets_further = fit.afresh > fit.going_on && (!is_broken || fit.afresh > fit.before);
    (fit.solves && fit.afresh > fit.going_on || gets_further && (fit.afresh > 1 || is_renumbered))
        && (attempt.length > 1 || is_no_attempt || fit.solves || is_renumbered)
}
