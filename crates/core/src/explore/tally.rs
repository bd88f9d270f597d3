//! The totals of a walk.

use std::collections::BTreeMap;

use super::walker::Walker;

/// The totals of a walk.
#[derive(Debug, Clone, Default, PartialEq, Eq, serde::Serialize)]
pub struct Tally {
    pub(crate) solutions: u64,
    pub(crate) states: u64,
    pub(crate) by_length: BTreeMap<u64, u64>,
    pub(crate) complete: bool,
}

impl Tally {
    /// The solutions found.
    pub fn solutions(&self) -> u64 {
        self.solutions
    }

    /// How often the walk entered a position: the start, dead ends and each arrival at the goal.
    pub fn states(&self) -> u64 {
        self.states
    }

    /// The number of solutions of each length.
    pub fn by_length(&self) -> &BTreeMap<u64, u64> {
        &self.by_length
    }

    /// False if the walk was stopped before it had done what was asked.
    pub fn complete(&self) -> bool {
        self.complete
    }

    #[inline]
    pub(super) fn enter(&mut self, walker: &Walker) {
        self.states += 1;
        if walker.is_at_goal() {
            self.add_solutions(walker.depth() as u64, 1);
        }
    }

    pub(super) fn add_solutions(&mut self, length: u64, solutions: u64) {
        self.solutions += solutions;
        *self.by_length.entry(length).or_default() += solutions;
    }

    pub(super) fn merged(mut self, other: Self) -> Self {
        other
            .by_length
            .into_iter()
            .for_each(|(length, solutions)| self.add_solutions(length, solutions));
        Self {
            states: self.states + other.states,
            complete: self.complete && other.complete,
            ..self
        }
    }
}
