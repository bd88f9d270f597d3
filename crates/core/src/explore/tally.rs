//! The totals of a walk.

use std::borrow::Borrow;

use std::collections::BTreeMap;

use super::walker::Walker;
use crate::accessors::accessors;

/// The totals of a walk.
///
/// ```
/// use hanoi_core::{Control, Explorer, Puzzle};
/// let tally = Explorer::new(&Puzzle::classic(4).unwrap()).tally(&Control::new()).unwrap();
/// assert_eq!((tally.solutions(), tally.by_length()[&15]), (1872, 1));
/// ```
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Tally {
    pub(crate) solutions: u64,
    pub(crate) states: u64,
    pub(crate) by_length: BTreeMap<u64, u64>,
    pub(crate) complete: bool,
}

accessors! {
    Tally;
    let tally = Explorer::new(&Puzzle::classic(2)?).tally(&Control::new())?;
    /// The solutions found.
    solutions -> u64 => 2;
    /// How often the walk entered a position: the start, dead ends and each arrival at the goal.
    states -> u64 => 9;
    /// The number of solutions of each length.
    by_length.borrow() -> &BTreeMap<u64, u64> => &[(3, 1), (5, 1)].into();
    /// False if the walk was stopped before it had done what was asked.
    complete -> bool => true;
}

impl Tally {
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
