//! Where one attempt ends and the next begins.
//!
//! Words are weak evidence: "check" may stand between two phases, and a writer may start afresh
//! without saying so. So a run is also tried both ways, after the attempt and from the start.

use super::attempt::{Attempt, counts};
use super::report::Verdict;
use super::rubric::Rubric;
use crate::read::{Cue, Entry, Run, Said, Stance, State};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Relation {
    /// The run goes on with the attempt.
    Continues,
    /// The run goes on in the place of the attempt's last move.
    Corrects,
    /// The run begins another attempt.
    Begins,
    /// The run is a remark on the attempt, and is not played.
    Remarks,
}

pub(super) fn relation(attempt: &Attempt, run: Run, rubric: &Rubric) -> Relation {
    let is_set_off = run.lead.has_prose || run.lead.opens_list;
    let Some(first) = run.entries.iter().find(|entry| counts(entry)) else {
        return of_gap_or_broken_move(attempt, run, is_set_off);
    };
    let is_in_prose = first.stance == Stance::InProse;
    if attempt.length == 0 || !is_set_off && is_in_prose == attempt.is_in_prose {
        return if is_set_off { Relation::Begins } else { Relation::Continues };
    }
    let seam = || Seam::new(attempt, run, first, rubric);
    let goes_on = match &first.said {
        Said::State(state) => !shows_start_again(attempt, run, state, rubric),
        _ if is_in_prose && !attempt.is_in_prose => return seam().of_moves_in_prose(),
        _ if run.lead.cue == Some(Cue::Final) => false,
        _ if numbering_goes_on(attempt, first) => true,
        _ if corrects_last_move(attempt, run, first, rubric) => return Relation::Corrects,
        _ => seam().goes_on(),
    };
    if goes_on { Relation::Continues } else { Relation::Begins }
}

/// These matter only within the answer.
fn of_gap_or_broken_move(attempt: &Attempt, run: Run, is_set_off: bool) -> Relation {
    let is_uncued = matches!(run.lead.cue, None | Some(Cue::Continuation));
    if !is_set_off || is_uncued && is_open(attempt) && !attempt.is_in_prose {
        Relation::Continues
    } else if matches!(run.entries[0].said, Said::Count(_)) {
        Relation::Begins
    } else {
        Relation::Remarks
    }
}

/// A list of positions may also come back to the start on its way.
fn shows_start_again(attempt: &Attempt, run: Run, state: &State, rubric: &Rubric) -> bool {
    let is_announced = !matches!(run.lead.cue, None | Some(Cue::Continuation | Cue::Plan));
    state.homes.as_deref() == Ok(rubric.puzzle().start().homes())
        && (is_announced || attempt.length == 1 || !is_open(attempt))
}

/// Whether the attempt has yet to come to an end.
fn is_open(attempt: &Attempt) -> bool {
    !matches!(attempt.graded(false).verdict(), Verdict::Solved | Verdict::WrongPeg)
}

pub(super) fn numbering_goes_on(attempt: &Attempt, first: &Entry) -> bool {
    attempt.last_step.zip(first.step).is_some_and(|(last, step)| last.checked_add(1) == Some(step))
}

/// "Wait, that is illegal", and then moves that fit in its place and nowhere else.
fn corrects_last_move(attempt: &Attempt, run: Run, first: &Entry, rubric: &Rubric) -> bool {
    if run.lead.cue != Some(Cue::Restart) || run.lead.opens_list || first.step == Some(1) {
        return false;
    }
    attempt.trial(run).legal_moves() + 1 == attempt.length
        && attempt.without_last_move().is_some_and(|shorter| {
            let in_its_place = shorter.trial(run).legal_moves().saturating_sub(shorter.length);
            in_its_place > Attempt::new(rubric, None).trial(run).legal_moves()
        })
}

/// The place between an attempt and a run of moves, and how well they fit there.
struct Seam<'a> {
    attempt: &'a Attempt<'a>,
    run: Run<'a>,
    first: &'a Entry,
    length: u64,
    /// How many of the run's moves are legal after the attempt.
    going_on: u64,
    /// How many are legal from the start.
    afresh: u64,
    /// How many of the attempt's own moves are legal.
    before: u64,
    solves_alone: bool,
}

impl<'a> Seam<'a> {
    fn new(attempt: &'a Attempt, run: Run<'a>, first: &'a Entry, rubric: &Rubric) -> Self {
        let together = attempt.trial(run).legal_moves();
        let alone = Attempt::new(rubric, None).trial(run);
        Self {
            attempt,
            run,
            first,
            length: run.entries.iter().filter(|entry| counts(entry)).count() as u64,
            going_on: together.saturating_sub(attempt.length),
            afresh: alone.legal_moves(),
            before: together.min(attempt.length),
            solves_alone: alone.finish().verdict() == Verdict::Solved,
        }
    }

    /// Moves in the middle of sentences join a list only where they fit it.
    fn of_moves_in_prose(&self) -> Relation {
        let cue = self.run.lead.cue;
        let is_own_list = cue == Some(Cue::Final) || self.afresh > self.going_on.max(1);
        if self.solves_alone || self.length > 1 && is_own_list {
            Relation::Begins
        } else if self.going_on == self.length
            && cue.is_none_or(Cue::is_neutral)
            && is_open(self.attempt)
        {
            Relation::Continues
        } else {
            Relation::Remarks
        }
    }

    fn goes_on(&self) -> bool {
        let cue = self.run.lead.cue.filter(|&cue| cue != Cue::Continuation);
        let fits_better = self.going_on > self.afresh;
        let is_next_phase = match cue {
            _ if self.attempt.is_in_prose => return fits_better,
            _ if self.is_move_by_move() && !self.run.lead.opens_list => {
                return self.is_next_move(cue);
            }
            None if !self.run.lead.opens_list => return !self.starts_afresh(),
            // "The first 3 moves", and then "the last 4".
            Some(Cue::Excerpt) => {
                return fits_better && self.going_on == self.length && self.length > 1;
            }
            _ if self.run.lead.opens_list => self.is_next_list(),
            Some(Cue::Restart) if self.is_no_beginning() => return true,
            Some(cue @ (Cue::Plan | Cue::Answer | Cue::Check)) => self.is_doubtful_phase(cue),
            _ => false,
        };
        (fits_better || is_next_phase) && is_open(self.attempt)
    }

    /// Then the prose explains each move, and its words are hardly cues.
    fn is_move_by_move(&self) -> bool {
        self.length == 1 && self.attempt.last_run_length == 1 && self.attempt.length > 1
    }

    fn is_next_move(&self, cue: Option<Cue>) -> bool {
        match cue {
            Some(Cue::Restart) => self.going_on >= self.afresh,
            _ => !self.is_renumbered() && (cue.is_none() || is_open(self.attempt)),
        }
    }

    fn is_renumbered(&self) -> bool {
        self.first.step.is_some_and(|step| step <= 1) && self.afresh > self.going_on
    }

    fn is_no_beginning(&self) -> bool {
        self.afresh == 0 && self.first.step != Some(1)
    }

    /// A bracketed list mostly holds a whole attempt.
    fn is_next_list(&self) -> bool {
        match self.run.lead.cue {
            Some(Cue::Continuation | Cue::Check) if self.afresh == 0 => true,
            None | Some(Cue::Continuation | Cue::Check) => self.length == 1 && self.going_on == 1,
            _ => false,
        }
    }

    /// Moves that fit equally well both ways go on, after a cue that may also stand between phases.
    fn is_doubtful_phase(&self, cue: Cue) -> bool {
        let may_be_faulty_phase = cue == Cue::Answer || cue == Cue::Check && self.length > 1;
        self.going_on == self.afresh
            && self.attempt.cue.is_none_or(Cue::is_neutral)
            && !self.solves_alone
            && self.first.step != Some(1)
            && (self.going_on > 0 || may_be_faulty_phase)
    }

    /// A restart that nothing announces has to be plain from its moves.
    fn starts_afresh(&self) -> bool {
        let is_broken = self.before < self.attempt.length;
        let gets_further =
            (self.afresh > 1 || self.is_renumbered()) && (!is_broken || self.afresh > self.before);
        self.afresh > self.going_on
            && (self.solves_alone || gets_further)
            && !self.follows_first_move()
    }

    /// One move and a remark are the beginning of a list, if the next moves are written in the same way.
    fn follows_first_move(&self) -> bool {
        let style = |entry: &Entry| (entry.look, entry.stance, entry.said.form());
        let is_aside = matches!(self.attempt.cue, Some(Cue::Plan | Cue::Example | Cue::Excerpt));
        let is_alike = self.attempt.first().map(style) == Some(style(self.first));
        self.attempt.length == 1
            && !is_aside
            && !self.is_renumbered()
            && (is_alike || !self.solves_alone)
    }
}
