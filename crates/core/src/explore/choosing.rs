//! Choosing among a walk's solutions, and refusing settings that would have no effect.

use super::{Branch, Explorer, Lengths, Selection};
use crate::error::choices::named_choices;
use crate::error::{Advice, Change, Error, OptionName, Result};
use crate::puzzle::Count;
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

impl Explorer {
    /// The first solution, or all. A [`limit`](Self::limit) comes before it.
    pub fn seek(self, seek: Seek) -> Self {
        Self { seek: Some(seek), ..self }
    }

    /// Has [`select`](Self::select) and [`index`](Self::index) keep to solutions of some length.
    pub fn lengths(self, lengths: Lengths) -> Self {
        Self { lengths, ..self }
    }

    /// Has [`select`](Self::select) leave out the first so many.
    pub fn skip(self, solutions: Count) -> Self {
        Self { skip: Some(solutions), ..self }
    }

    /// Has [`select`](Self::select) draw so many, each uniformly from all.
    pub fn sample(self, solutions: u64) -> Self {
        Self { sample: Some(solutions), ..self }
    }

    /// Whether it takes [`select`](Self::select), because a walk from the first solution won't do.
    #[doc(hidden)]
    pub fn is_selective(&self) -> bool {
        self.lengths != Lengths::Any || self.skip.is_some() || self.sample.is_some()
    }

    /// How many solutions are wanted; `None` for all.
    #[doc(hidden)]
    pub fn sought(&self) -> Option<u64> {
        self.sample.or(self.limit).or((self.seek == Some(Seek::Lazy)).then_some(1))
    }

    /// Refuses the settings that only [`select`](Self::select) honours.
    pub(super) fn require_whole_walk(&self) -> Result<()> {
        self.validate()?;
        if self.is_selective() {
            return Err(Error::invalid("a skip, a sample or a choice of lengths takes `select`"));
        }
        Ok(())
    }

    pub(super) fn require_silence(&self) -> Result<()> {
        let refusal = || Err(Error::invalid("only a walk from `start` can be narrated"));
        self.narration.as_ref().map_or(Ok(()), |_| refusal())
    }

    /// Refuses settings that contradict each other, as every method that walks or counts does.
    #[doc(hidden)]
    pub fn validate(&self) -> Result<()> {
        if self.seed.is_some() && self.branch != Branch::Random && self.sample.is_none() {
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
            self.skip.is_some() || self.limit.is_some() || self.seek == Some(Seek::Exhaustive);
        if self.sample.is_some() && is_in_order {
            return Err(Error::invalid(
                "a sample already says how many solutions to draw, in no order; leave out the skip, the limit or the exhaustive seek",
            ));
        }
        Ok(())
    }

    /// The solutions that are wanted, each with its number.
    ///
    /// # Examples
    ///
    /// ```
    /// # use hanoi_core::*;
    /// let explorer = Explorer::new(&Puzzle::classic(6)?).lengths(Lengths::Longest);
    /// let longest = explorer.select(&Control::new())?.next().unwrap()?;
    /// assert_eq!(longest.solution().length(), &Count::from(485));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn select(&self, control: &Control) -> Result<Selection> {
        self.validate().and(self.require_silence())?;
        let is_near_start = self.lengths == Lengths::Any
            && self.sample.is_none()
            && self.skip.as_ref().is_none_or(|skip| *skip <= FEW_SOLUTIONS.into());
        let index = if is_near_start && self.puzzle.disks() >= SLOW_JUMP_DISKS && self.prunes {
            self.walking_index(control)
        } else {
            self.unchecked_index(control)?
        };
        let selection = match self.sample {
            Some(_) => index.sample(self.seed.unwrap_or_default())?,
            None => index.skip(&self.skip.clone().unwrap_or_default())?,
        };
        Ok(selection.limit(self.sought().unwrap_or(u64::MAX)))
    }

    pub(super) fn unlimited(&self) -> Self {
        let seed = self.seed.filter(|_| self.branch == Branch::Random);
        let (limit, seek, sample, skip) = Default::default();
        Self { limit, seek, sample, skip, seed, lengths: Lengths::Any, ..self.clone() }
    }
}
