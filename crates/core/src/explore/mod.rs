//! Every solution that repeats no position. The walker finds them by brute force, with no
//! knowledge of the puzzle beyond its rules. `copies` counts them, and `index` goes to any of them.

mod choosing;
mod completions;
mod copies;
mod counting;
mod diagram;
mod exploration;
mod graph;
mod index;
mod narration;
mod order;
mod parallel_walk;
mod progress;
mod pruner;
mod tally;
mod walker;

pub use choosing::Seek;
pub use exploration::{Exploration, Finding};
pub use index::{Lengths, NumberedSolution, Selection, SolutionIndex};
pub use tally::Tally;

use crate::error::choices::named_choices;
use crate::error::{ErrorKind, Result};
use crate::notation::PegNames;
use crate::puzzle::{Count, Puzzle, Rules};
use crate::work::Control;
use parallel_walk::WorkLimit;

/// Which paths count as solutions.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Walk {
    /// No position repeats, no disk moves twice in a row, and a winning move is taken at once.
    Strict,
    /// No position repeats.
    Free,
}

named_choices!(Walk, "walk", Strict = "strict", Free = "free");

impl Walk {
    /// Strict under classic rules, and free under the others, where a disk has to move twice in a row.
    pub fn default_for(rules: Rules) -> Self {
        if rules == Rules::Classic { Self::Strict } else { Self::Free }
    }
}

/// The order in which a position's moves are tried.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Branch {
    /// By source peg, then by target peg.
    #[default]
    Standard,
    /// The opposite of that.
    Reverse,
    /// Shuffled for each position, by the explorer's seed. Its first solution is not a uniform
    /// draw, as those of [`SolutionIndex::sample`] are.
    Random,
}

named_choices!(
    Branch,
    "branch order",
    Standard = "standard",
    Reverse = "reverse",
    Random = "random"
);

/// The settings of a walk through a puzzle's game tree. By default it finds every solution.
/// A method returns an [`Invalid`](ErrorKind::Invalid) error for a setting that it would ignore.
///
/// ```
/// use hanoi_core::{Control, Explorer, Puzzle};
/// let explorer = Explorer::new(&Puzzle::classic(3)?).max_steps(9);
/// assert_eq!(explorer.tally(&Control::new())?.solutions(), 3);
/// # Ok::<(), hanoi_core::Error>(())
/// ```
#[derive(Debug, Clone)]
#[must_use]
pub struct Explorer {
    puzzle: Puzzle,
    walk: Walk,
    branch: Branch,
    seed: Option<u64>,
    seek: Option<Seek>,
    limit: Option<u64>,
    lengths: Lengths,
    skip: Option<Count>,
    sample: Option<u64>,
    max_steps: Option<u64>,
    prunes: bool,
    narration: Option<PegNames>,
}

impl Explorer {
    /// The usual walk for the puzzle's rules, in standard order, with pruning.
    pub fn new(puzzle: &Puzzle) -> Self {
        let (walk, branch) = (Walk::default_for(puzzle.rules()), Branch::Standard);
        Self {
            puzzle: puzzle.clone(),
            walk,
            branch,
            seed: None,
            seek: None,
            lengths: Lengths::Any,
            skip: None,
            sample: None,
            limit: None,
            max_steps: None,
            prunes: true,
            narration: None,
        }
    }

    /// Which paths count.
    pub fn walk(self, walk: Walk) -> Self {
        Self { walk, ..self }
    }

    /// The order in which moves are tried.
    pub fn branch(self, branch: Branch) -> Self {
        Self { branch, ..self }
    }

    /// The seed of the random branch order and of a sample; 0 by default.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// Stops at this many solutions.
    pub fn limit(self, solutions: u64) -> Self {
        Self { limit: Some(solutions), ..self }
    }

    /// Keeps to solutions of at most this many moves.
    pub fn max_steps(self, moves: u64) -> Self {
        Self { max_steps: Some(moves), ..self }
    }

    /// Whether to pass over moves that cut the goal off. That changes neither the solutions nor
    /// their order.
    pub fn prune(self, prunes: bool) -> Self {
        Self { prunes, ..self }
    }

    /// Makes [`start`](Self::start) tell each turn of the walk in words.
    pub fn narrate(self, names: PegNames) -> Self {
        Self { narration: Some(names), ..self }
    }

    /// Begins a walk that yields the solutions in order.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Limit`] if the puzzle's positions, at 48 bytes each, do not fit in memory, or
    /// number 2^32 or more. [`ErrorKind::Cancelled`] if `control` cancels the walk's preparation.
    pub fn start(&self, control: &Control) -> Result<Exploration> {
        self.require_whole_walk()?;
        Exploration::new(self, control)
    }

    /// Walks to the same solutions for their totals alone, which is far faster. A walk that enters
    /// more states than the budget returns what it has, marked as not [complete](Tally::complete).
    pub fn tally(&self, control: &Control) -> Result<Tally> {
        self.tally_until_cancelled(control).and_then(|it| control.check_cancelled().map(|()| it))
    }

    /// The same, but a cancelled walk returns what it has.
    #[doc(hidden)]
    pub fn tally_until_cancelled(&self, control: &Control) -> Result<Tally> {
        self.require_whole_walk().and(self.require_silence())?;
        match parallel_walk::tally(self, control, WorkLimit::Unlimited) {
            Err(error) if error.kind() == ErrorKind::Cancelled => Ok(Tally::default()),
            outcome => outcome,
        }
    }
}
