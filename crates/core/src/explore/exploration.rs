//! A walk that hands out its solutions one by one.

use std::sync::Arc;

use super::narration::Narrator;
use super::walker::{Event, GameTree, Walker};
use super::{Explorer, Tally};
use crate::error::Result;
use crate::puzzle::Move;
use crate::work::Control;

/// What an [`Exploration`] has to tell.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Finding {
    /// The moves of a solution.
    Solution(Vec<Move>),
    /// Some lines of narration, if that was asked for.
    Narration(String),
}

/// A walk under way. It ends early if its [`Control`] cancels it.
#[derive(Debug)]
pub struct Exploration {
    walker: Walker,
    narrator: Option<Narrator>,
    control: Control,
    limit: u64,
    total: Option<u64>,
    tally: Tally,
    /// A solution waiting behind the narration of its last move.
    pending: Option<Finding>,
}

impl Exploration {
    pub(super) fn new(explorer: &Explorer, control: &Control) -> Result<Self> {
        Ok(Self {
            walker: Walker::new(Arc::new(GameTree::new(explorer, control)?)),
            narrator: explorer
                .narration
                .clone()
                .map(|names| Narrator::new(&explorer.puzzle, names)),
            control: control.clone(),
            limit: explorer.sought().unwrap_or(u64::MAX),
            total: explorer.expected_solutions(),
            tally: Tally::default(),
            pending: None,
        })
    }

    /// What has been found so far.
    pub fn tally(&self) -> &Tally {
        &self.tally
    }

    fn advance(&mut self) -> Result<Option<Finding>> {
        while self.tally.solutions < self.limit {
            self.control.check_cancelled()?;
            let event = self.walker.next_event(&self.control)?;
            match event {
                Event::Finished => break,
                Event::Entered => self.count_state(),
                Event::Pruned(_) | Event::Left(_) => {}
            }
            if let Some(narrator) = &mut self.narrator {
                return Ok(Some(Finding::Narration(narrator.tell(
                    event,
                    &mut self.walker,
                    self.tally.states,
                ))));
            }
            if self.pending.is_some() {
                return Ok(self.pending.take());
            }
        }
        self.tally.complete = true;
        Ok(None)
    }

    fn count_state(&mut self) {
        self.tally.enter(&self.walker);
        if self.walker.is_at_goal() {
            self.pending = Some(Finding::Solution(self.walker.moves()));
        }
        if self.tally.states.is_multiple_of(1 << 12) {
            super::progress::report(
                &self.control,
                self.tally.solutions,
                self.tally.states,
                self.total,
            );
        }
    }
}

impl Iterator for Exploration {
    type Item = Finding;

    fn next(&mut self) -> Option<Finding> {
        // The only error is cancellation, which leaves the tally incomplete.
        self.pending.take().or_else(|| self.advance().ok().flatten())
    }
}
