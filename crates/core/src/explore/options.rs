//! The one place where the options that a user gave become an [`Explorer`].

use super::{Branch, Explorer, Walk};
use crate::advice::{Advice, Change, OptionName};
use crate::choices::named_choices;
use crate::error::{Error, Result};
use crate::puzzle::Puzzle;

/// How many solutions a walk looks for, where no limit says.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Seek {
    /// The first.
    #[default]
    Lazy,
    /// All of them.
    Exhaustive,
}

named_choices!(Seek, "seek mode", Lazy = "lazy", Exhaustive = "exhaustive");

/// A walk as users state it. Unlike [`Explorer`], it refuses an option that would have no effect.
///
/// ```
/// use hanoi_core::{Control, ExploreOptions, Puzzle};
/// let (puzzle, mut options) = (Puzzle::classic(3)?, ExploreOptions::default());
/// assert_eq!(options.build(&puzzle)?.start(&Control::new())?.count(), 1);
/// options.seed = Some(7);
/// assert!(options.build(&puzzle).is_err());
/// # Ok::<(), hanoi_core::Error>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ExploreOptions {
    /// The first solution, or all.
    pub seek: Seek,
    /// So many solutions, whatever `seek` says.
    pub limit: Option<u64>,
    /// Only solutions of at most so many moves.
    pub max_steps: Option<u64>,
    /// The order in which moves are tried.
    pub branch: Branch,
    /// The seed, where [`is_random`](Self::is_random).
    pub seed: Option<u64>,
    /// Which paths count; by default the usual ones for the rules.
    pub walk: Option<Walk>,
    /// Whether to enter dead ends too.
    pub no_prune: bool,
}

impl ExploreOptions {
    /// Whether the outcome depends on the seed, so that a front end should draw a fresh one.
    pub fn is_random(&self) -> bool {
        self.branch == Branch::Random
    }

    /// How many solutions are wanted; `None` for all.
    pub fn sought(&self) -> Option<u64> {
        self.limit.or((self.seek == Seek::Lazy).then_some(1))
    }

    /// The explorer for this puzzle.
    ///
    /// # Errors
    ///
    /// If the limit is 0, or there is a seed and nothing is random.
    pub fn build(&self, puzzle: &Puzzle) -> Result<Explorer> {
        if self.seed.is_some() && !self.is_random() {
            return Err(Error::invalid("a seed has no effect where nothing is random")
                .advising(Advice::set(OptionName::Branch, Branch::Random))
                .advising(Advice::new(Change::LeaveOut, OptionName::Seed)));
        }
        if self.limit == Some(0) {
            let advice = Advice::new(Change::Raise, OptionName::Limit);
            return Err(Error::invalid("the limit has to be at least 1").advising(advice));
        }
        let usual = Explorer::new(puzzle);
        Ok(Explorer {
            walk: self.walk.unwrap_or(usual.walk),
            branch: self.branch,
            seed: self.seed.unwrap_or(usual.seed),
            limit: self.sought(),
            max_steps: self.max_steps,
            prunes: !self.no_prune,
            ..usual
        })
    }
}
