//! How many solutions there are: copy by copy on three classic pegs, and else by walking.

use std::collections::BTreeMap;

use super::parallel_walk::{self, WorkLimit};
use super::tally::Tally;
use super::{Explorer, copies};
use crate::error::wording::counted;
use crate::error::{Advice, Change, Error, OptionName, Result};
use crate::puzzle::Count;
use crate::work::Control;

impl Explorer {
    /// The number of solutions. On three classic pegs they are counted without walking, for up to
    /// 17 disks, or 9 with [`max_steps`](Self::max_steps). Other puzzles take a walk that gives up
    /// at the budget, or without one after about a minute's work.
    ///
    /// # Errors
    ///
    /// [`Limit`](crate::ErrorKind::Limit) if there are too many disks, or the walk does not fit in
    /// memory or gives up. [`Cancelled`](crate::ErrorKind::Cancelled) if `control` cancels it.
    pub fn count(&self, control: &Control) -> Result<Count> {
        self.require_whole_walk().and(self.require_silence())?;
        if !self.is_counted_by_copies() {
            return Ok(self.complete_tally(control)?.solutions.into());
        }
        if self.binding_max_steps().is_none() {
            return copies::count(self, control);
        }
        Ok(Count(self.count_by_length(control)?.into_values().map(|count| count.0).sum()))
    }

    /// The same for each length. Three classic pegs take up to 9 disks.
    pub fn count_by_length(&self, control: &Control) -> Result<BTreeMap<u64, Count>> {
        self.require_whole_walk().and(self.require_silence())?;
        if self.is_counted_by_copies() {
            let mut counts = copies::count_by_length(self, control)?;
            counts.retain(|&length, _| self.max_steps.is_none_or(|most| length <= most));
            return Ok(counts);
        }
        let counts = self.complete_tally(control)?.by_length.into_iter();
        Ok(counts.map(|(length, count)| (length, count.into())).collect())
    }

    /// What the solutions are known to take as lists of positions; 0 if nothing is known.
    #[doc(hidden)]
    pub fn least_bytes(&self) -> Count {
        if !self.is_classic_tower() || self.binding_max_steps().is_some() {
            return Count::default();
        }
        // Six disks already have more solutions than any limit.
        let puzzle = self.puzzle.largest_disks(self.puzzle.disks().min(6));
        let all =
            copies::count(&Self { puzzle, ..self.clone() }, &Control::new()).unwrap_or_default();
        let solutions = self.sought().map(Count::from).into_iter().fold(all, Count::min);
        Count((solutions.0 << self.puzzle.disks()) * self.puzzle.start().to_string().len())
    }

    fn complete_tally(&self, control: &Control) -> Result<Tally> {
        if self.puzzle.start() == self.puzzle.goal() {
            return Ok(Tally {
                solutions: 1,
                states: 1,
                by_length: [(0, 1)].into(),
                complete: true,
            });
        }
        let tally = parallel_walk::tally(self, control, WorkLimit::AboutAMinute)?;
        control.check_cancelled()?;
        if tally.complete {
            return Ok(tally);
        }
        Err(gives_up("counted", control.budget.unwrap_or(tally.states)))
    }

    fn is_classic_tower(&self) -> bool {
        self.puzzle.has_three_classic_pegs()
            && self.puzzle.towers().is_some_and(|(from, to)| from != to)
    }

    fn is_counted_by_copies(&self) -> bool {
        let is_small = self.puzzle.disks() <= copies::MAX_DISKS_BY_LENGTH;
        self.puzzle.has_three_classic_pegs()
            && self.sought().is_none()
            && (is_small || self.binding_max_steps().is_none())
    }

    /// The limit on length, unless no path is that long anyway.
    pub(super) fn binding_max_steps(&self) -> Option<u64> {
        self.max_steps.filter(|&most| most < self.puzzle.positions())
    }

    /// For the progress bar alone.
    pub(super) fn expected_solutions(&self) -> Option<u64> {
        let is_known = self.puzzle.has_three_classic_pegs()
            && self.max_steps.is_none()
            && self.puzzle.disks() <= 5;
        let all = is_known.then(|| copies::count(self, &Control::new()).ok()?.to_u64()).flatten();
        all.into_iter().chain(self.sought().filter(|&limit| limit > 1)).min()
    }
}

/// `job` is what was to be done to the solutions, as in "counted".
pub(super) fn gives_up(job: &str, states: u64) -> Error {
    Error::limit(format!(
        "this puzzle's solutions can only be {job} by walking, which takes more than {}",
        counted(states, "state")
    ))
    .advising(Advice::new(Change::Raise, OptionName::MaxStates).purpose("to go on"))
}
