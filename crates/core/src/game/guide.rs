//! A known shortest way from the game's position, which stays good while the player follows it.

use std::sync::Arc;

use crate::puzzle::{Count, Move};
use crate::solve::{Moves, Solution};

/// A place on a solution. Cheap enough to keep one for every move of a game.
#[derive(Debug, Clone)]
pub(super) struct Bookmark {
    solution: Arc<Solution>,
    step: u64,
}

#[derive(Debug, Clone)]
pub(super) struct Guide {
    pub bookmark: Bookmark,
    pub next: Option<Move>,
    rest: Moves,
}

impl Guide {
    pub(super) fn new(solution: Solution) -> Self {
        let mut rest = solution.moves();
        Self {
            bookmark: Bookmark { solution: Arc::new(solution), step: 0 },
            next: rest.next(),
            rest,
        }
    }

    pub(super) fn resume(bookmark: Bookmark) -> Option<Self> {
        let (_, mut rest) = bookmark.solution.after(&bookmark.step.into()).ok()?;
        Some(Self { bookmark, next: rest.next(), rest })
    }

    /// The guide after `step`, unless that leaves its way.
    pub(super) fn follow(mut self, step: Move) -> Option<Self> {
        (self.next == Some(step)).then(|| {
            self.next = self.rest.next();
            self.bookmark.step += 1;
            self
        })
    }

    pub(super) fn remaining(&self) -> Option<Count> {
        self.bookmark.solution.length().checked_sub(&self.bookmark.step.into())
    }

    pub(super) fn is_presumed(&self) -> bool {
        self.bookmark.solution.is_presumed()
    }
}
