//! Reaching solutions by walking past the earlier ones.

use std::sync::Arc;

use dashu_int::UBig;

use crate::error::Result;
use crate::explore::Explorer;
use crate::explore::counting::gives_up;
use crate::explore::parallel_walk::minute_of_one_walker;
use crate::explore::walker::{Event, GameTree, Walker};
use crate::puzzle::Move;
use crate::work::Control;

const EVENTS_A_CHECK: u64 = 1 << 12;

#[derive(Debug)]
pub(super) struct Scan {
    pub walker: Walker,
    control: Control,
    most_effort: u64,
    /// The number of the solution that the walker last came to.
    pub number: UBig,
    pub states: u64,
    events: u64,
}

impl Scan {
    pub(super) fn new(explorer: &Explorer, control: &Control) -> Result<Self> {
        Ok(Self {
            walker: Walker::new(Arc::new(GameTree::new(explorer, control)?)),
            control: control.clone(),
            most_effort: minute_of_one_walker(explorer.puzzle.pegs()),
            number: UBig::ZERO,
            states: 0,
            events: 0,
        })
    }

    /// Goes on as if it had just come to this solution.
    pub(super) fn resume(&mut self, moves: impl Iterator<Item = Move>, number: UBig) {
        self.walker.follow(moves);
        self.number = number;
    }

    /// Refuses at once to pass more solutions than its budget could.
    pub(super) fn check_reach(&self, solutions: &UBig) -> Result<()> {
        let most = self.control.budget.unwrap_or(self.most_effort);
        if *solutions > most.into() { Err(gives_up("reached", most)) } else { Ok(()) }
    }

    /// Walks to the next solution that is wanted, within the budget. False if there is none.
    pub(super) fn find(&mut self, mut is_wanted: impl FnMut(&Walker) -> bool) -> Result<bool> {
        let (first_state, first_effort) = (self.states, self.effort());
        loop {
            self.events += 1;
            if self.events.is_multiple_of(EVENTS_A_CHECK) {
                self.control.check_cancelled()?;
                self.control.report(self.states, None, "states");
            }
            match self.walker.next_event(&self.control)? {
                Event::Finished => return Ok(false),
                Event::Pruned(_) | Event::Left(_) => continue,
                Event::Entered => self.states += 1,
            }
            let states = self.states - first_state;
            let is_tired = self.effort() - first_effort > self.most_effort;
            if self.control.budget.map_or(is_tired, |most| states > most) {
                return Err(gives_up("reached", states - 1));
            }
            if self.walker.is_at_goal() {
                self.number += 1u8;
                if is_wanted(&self.walker) {
                    return Ok(true);
                }
            }
        }
    }

    fn effort(&self) -> u64 {
        self.events + self.walker.pruning_effort()
    }
}
