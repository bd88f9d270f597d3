//! How many solutions there are: by recurrence where there is one, and else by walking.

use std::collections::BTreeMap;

use super::parallel_walk::{self, WorkLimit};
use super::tally::Tally;
use super::{Explorer, recurrence};
use crate::advice::{Advice, Change, OptionName};
use crate::control::Control;
use crate::count::Count;
use crate::error::{Error, Result};
use crate::wording::counted;

impl Explorer {
    /// The number of solutions: by recurrence for a classic tower of up to 17 disks, and for other
    /// puzzles by a walk that gives up at the budget, or without one after about a minute's work.
    ///
    /// # Errors
    ///
    /// [`Limit`](crate::ErrorKind::Limit) if the tower is too tall, or the walk does not fit in
    /// memory or gives up. [`Cancelled`](crate::ErrorKind::Cancelled) if `control` cancels it.
    ///
    /// # Examples
    ///
    /// ```
    /// # use hanoi_core::*;
    /// let count = Explorer::new(&Puzzle::classic(6).unwrap()).count(&Control::new()).unwrap();
    /// assert_eq!(count.to_string(), "282779810171805015122254036992");
    /// ```
    pub fn count(&self, control: &Control) -> Result<Count> {
        if self.follows_recurrence() {
            return recurrence::count(self.puzzle.disks(), self.walk, control);
        }
        Ok(self.complete_tally(control)?.solutions.into())
    }

    /// The same for each length. The recurrence takes up to 9 disks.
    ///
    /// # Errors
    ///
    /// As for [`count`](Self::count).
    ///
    /// # Examples
    ///
    /// ```
    /// # use hanoi_core::*; let explorer = Explorer::new(&Puzzle::classic(3).unwrap());
    /// assert_eq!(explorer.count_by_length(&Control::new()).unwrap()[&13], 3.into());
    /// ```
    pub fn count_by_length(&self, control: &Control) -> Result<BTreeMap<u64, Count>> {
        if self.follows_recurrence() {
            return recurrence::count_by_length(self.puzzle.disks(), self.walk, control);
        }
        Ok(self
            .complete_tally(control)?
            .by_length
            .into_iter()
            .map(|(length, count)| (length, count.into()))
            .collect())
    }

    /// What the solutions are known to take as lists of positions; 0 if nothing is known.
    ///
    /// ```
    /// # use hanoi_core::*;
    /// assert!(Explorer::new(&Puzzle::classic(5).unwrap()).least_bytes() > 1_000_000_000.into());
    /// ```
    pub fn least_bytes(&self) -> Count {
        let excludes_some = |most: u64| (most as f64) < 3f64.powi(self.puzzle.disks() as i32);
        if !self.is_classic_tower() || self.max_steps.is_some_and(excludes_some) {
            return Count::default();
        }
        // Six disks already have more solutions than any limit.
        let all = recurrence::count(self.puzzle.disks().min(6), self.walk, &Control::new())
            .unwrap_or_default();
        let solutions = self.limit.map(Count::from).into_iter().fold(all, Count::min);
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
        let states = control.budget.unwrap_or(tally.states);
        Err(Error::limit(format!(
            "this puzzle's solutions can only be counted by walking, which takes more than {}",
            counted(states, "state")
        ))
        .advising(Advice::new(Change::Raise, OptionName::MaxStates).purpose("to go on")))
    }

    fn is_classic_tower(&self) -> bool {
        self.puzzle.has_three_classic_pegs()
            && self.puzzle.towers().is_some_and(|(from, to)| from != to)
    }

    fn follows_recurrence(&self) -> bool {
        self.is_classic_tower() && self.limit.is_none() && self.max_steps.is_none()
    }

    /// For the progress bar alone.
    pub(super) fn expected_solutions(&self) -> Option<u64> {
        let is_known =
            self.is_classic_tower() && self.max_steps.is_none() && self.puzzle.disks() <= 5;
        let all = is_known
            .then(|| {
                recurrence::count(self.puzzle.disks(), self.walk, &Control::new()).ok()?.to_u64()
            })
            .flatten();
        all.into_iter().chain(self.limit.filter(|&limit| limit > 1)).min()
    }
}
