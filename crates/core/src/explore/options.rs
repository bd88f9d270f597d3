//! The one place where the options that a user gave become an [`Explorer`].

use super::{Branch, Explorer, Lengths, Selection, SolutionIndex, Walk};
use crate::error::choices::named_choices;
use crate::error::{Advice, Change, Error, OptionName, Result};
use crate::puzzle::{Count, Puzzle};
use crate::work::Control;

/// From this size on a jump takes many seconds, and walking past so few solutions is quicker.
const SLOW_JUMP_DISKS: usize = 13;
const FEW_SOLUTIONS: u64 = 1000;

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
    /// Only the solutions of some length.
    pub lengths: Lengths,
    /// Without the first so many.
    pub skip: Option<Count>,
    /// So many, drawn uniformly, and not in order.
    pub sample: Option<u64>,
}

impl ExploreOptions {
    /// Whether the outcome depends on the seed, so that a front end should draw a fresh one.
    pub fn is_random(&self) -> bool {
        self.branch == Branch::Random || self.sample.is_some()
    }

    /// Whether it takes [`select`](Self::select), because the explorer alone would only walk.
    pub fn is_selective(&self) -> bool {
        self.lengths != Lengths::Any || self.skip.is_some() || self.sample.is_some()
    }

    /// How many solutions are wanted; `None` for all.
    pub fn sought(&self) -> Option<u64> {
        self.sample.or(self.limit).or((self.seek == Seek::Lazy).then_some(1))
    }

    /// The explorer for this puzzle.
    ///
    /// # Errors
    ///
    /// If the limit or the sample is 0, there is a seed and nothing is random, or a sample goes
    /// with another way to choose solutions.
    pub fn build(&self, puzzle: &Puzzle) -> Result<Explorer> {
        if self.seed.is_some() && !self.is_random() {
            return Err(Error::invalid("a seed has no effect where nothing is random")
                .advising(Advice::set(OptionName::Branch, Branch::Random))
                .advising(Advice::new(Change::Use, OptionName::Sample))
                .advising(Advice::new(Change::LeaveOut, OptionName::Seed)));
        }
        if self.limit == Some(0) {
            let advice = Advice::new(Change::Raise, OptionName::Limit);
            return Err(Error::invalid("the limit has to be at least 1").advising(advice));
        }
        if self.sample == Some(0) {
            let advice = Advice::new(Change::Raise, OptionName::Sample);
            return Err(Error::invalid("a sample has at least 1 solution").advising(advice));
        }
        let is_in_order =
            self.skip.is_some() || self.limit.is_some() || self.seek == Seek::Exhaustive;
        if self.sample.is_some() && is_in_order {
            return Err(Error::invalid(
                "a sample has a size of its own and no order, so it takes no skip, limit or exhaustive seek",
            ));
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

    /// The solutions that the options ask for, each with its number.
    ///
    /// # Errors
    ///
    /// Those of [`build`](Self::build), [`Explorer::index`] and [`SolutionIndex::skip`].
    ///
    /// # Examples
    ///
    /// ```
    /// # use hanoi_core::*;
    /// let mut options = ExploreOptions::default();
    /// options.lengths = Lengths::Longest;
    /// let longest = options.select(&Puzzle::classic(6)?, &Control::new())?.next().unwrap()?;
    /// assert_eq!(longest.solution().length(), &Count::from(485));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn select(&self, puzzle: &Puzzle, control: &Control) -> Result<Selection> {
        let is_near_start = self.lengths == Lengths::Any
            && self.sample.is_none()
            && self.skip.as_ref().is_none_or(|skip| *skip <= FEW_SOLUTIONS.into());
        let index = if is_near_start && puzzle.disks() >= SLOW_JUMP_DISKS && !self.no_prune {
            self.build(puzzle)?.walking_index(control)
        } else {
            self.index(puzzle, control)?
        };
        let selection = match self.sample {
            Some(_) => index.sample(self.seed.unwrap_or_default())?,
            None => index.skip(&self.skip.clone().unwrap_or_default())?,
        };
        Ok(selection.limit(self.sought().unwrap_or(u64::MAX)))
    }

    /// The index that [`select`](Self::select) draws on.
    ///
    /// # Errors
    ///
    /// Those of [`build`](Self::build) and [`Explorer::index`].
    pub fn index(&self, puzzle: &Puzzle, control: &Control) -> Result<SolutionIndex> {
        self.build(puzzle)?.index(self.lengths, control)
    }
}
