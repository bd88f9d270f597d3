//! Playing a list's moves against the rules, as they are read.

use super::analysis::{Oracle, Tracker};
use super::fault::{Fault, Reason};
use crate::notation::moves::Spot;
use crate::notation::{Attempt, PegNames};
use crate::puzzle::{IllegalMove, Move, Position};

/// What every list in one reply is graded by.
#[derive(Debug)]
pub(super) struct Setting {
    pub oracle: Oracle,
    pub names: Option<PegNames>,
    pub is_strict: bool,
    pub keeps_going: bool,
    pub moves_to_keep: usize,
}

#[derive(Debug, Clone)]
pub(super) struct Replay<'a> {
    pub setting: &'a Setting,
    /// How the list's numbers are read, and how pegs are named in messages.
    pub names: PegNames,
    pub position: Position,
    pub played: u64,
    pub violations: u64,
    pub first_violation: Option<Fault>,
    pub tracker: Tracker,
    pub kept: Vec<Move>,
}

impl<'a> Replay<'a> {
    pub(super) fn new(setting: &'a Setting, names: PegNames) -> Self {
        let (position, tracker) =
            (setting.oracle.puzzle.start().clone(), Tracker::new(&setting.oracle));
        Self {
            setting,

            names,
            position,
            played: 0,
            violations: 0,
            first_violation: None,
            tracker,
            kept: Vec::new(),
        }
    }

    pub(super) fn has_stopped(&self) -> bool {
        self.violations > 0 && !self.setting.keeps_going
    }

    #[inline(always)]
    pub(super) fn attempt(&mut self, attempt: Attempt, spot: Spot) {
        if self.has_stopped() {
            return;
        }
        match self.setting.oracle.puzzle.rules().check(
            &self.position,
            attempt.disk,
            attempt.from,
            attempt.to,
        ) {
            Ok(step) => self.play(step),
            Err(why) => self.refuse(attempt, why, spot),
        }
    }

    #[inline(always)]
    fn play(&mut self, step: Move) {
        self.tracker.observe(step, &self.position, self.played, &self.setting.oracle);
        self.position.apply(step);
        self.played += 1;
        if self.kept.len() < self.setting.moves_to_keep {
            self.kept.push(step);
        }
    }

    #[cold]
    fn refuse(&mut self, attempt: Attempt, why: IllegalMove, spot: Spot) {
        let explain = |replay: &Self| {
            attempt.explain(
                why,
                replay.setting.oracle.puzzle.rules(),
                &replay.position,
                replay.names,
            )
        };
        self.violate(Reason::Illegal(why), explain, spot);
    }

    pub(super) fn violate(
        &mut self,
        reason: Reason,
        explain: impl FnOnce(&Self) -> String,
        spot: Spot,
    ) {
        self.violations += 1;
        if self.first_violation.is_none() {
            self.first_violation = Some(Fault::at(reason, explain(self), self.played + 1, spot));
        }
    }
}
