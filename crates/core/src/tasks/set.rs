//! Sets of distinct puzzles, each with its solution.

use std::collections::HashSet;
use std::io::{self, Read};

use super::pool::Pool;
use super::prompt::PromptStyle;
use super::shape::Shape;
use super::task::{self, Task};
use crate::batch::stated_puzzles;
use crate::error::{Advice, Change, Error, OptionName, Result};
use crate::notation::PuzzleOptions;
use crate::puzzle::{Count, Puzzle};
use crate::work::Control;
use crate::work::parallel;

/// Puzzles are solved side by side in groups of this many, if their searches are small.
const TASKS_A_GROUP: usize = 256;
const MOST_POSITIONS_SIDE_BY_SIDE: u64 = 1 << 24;
/// A solution's text has to fit a row of a batch.
const MAX_SOLUTION_BYTES: u64 = 100_000_000;
/// Sizes times distances. Each pair is checked before any task is drawn.
const MAX_POOLS: usize = 100_000;
const PROMPT_BYTES: u64 = 700;
const BYTES_A_DISK: u64 = 20;

/// Draws distinct, unsolved puzzles for several sizes and distances.
///
/// A start or a goal that the options leave open is random, and then the largest disk has to move.
/// A seed gives the same tasks on every platform, and a larger count only adds to them.
///
/// ```
/// use hanoi_core::{Control, PuzzleOptions, TaskSet};
/// let mut ids = Vec::new();
/// let set = TaskSet::new(PuzzleOptions::new().goal("C"), 1).disks([1, 5]).count(3);
/// let shortfalls = set.draw(&Control::new(), |task| Ok(ids.push(task.id())))?;
/// assert_eq!(ids.len(), 2 + 3);
/// assert_eq!(shortfalls, ["only 2 of the 3 tasks for 1 disk exist"]);
/// # Ok::<(), hanoi_core::Error>(())
/// ```
#[derive(Debug, Clone)]
#[must_use]
pub struct TaskSet {
    pub(super) options: PuzzleOptions,
    pub(super) seed: u64,
    sizes: Vec<usize>,
    distances: Vec<Count>,
    pub(super) count: u64,
    style: PromptStyle,
    excluded: HashSet<Shape>,
}

impl TaskSet {
    /// One task of the size that `options` state, in sentences.
    pub fn new(options: PuzzleOptions, seed: u64) -> Self {
        let (sizes, distances, style, excluded) = Default::default();
        Self { options, seed, sizes, distances, count: 1, style, excluded }
    }

    /// The numbers of disks.
    pub fn disks(self, sizes: impl IntoIterator<Item = usize>) -> Self {
        Self { sizes: without_repeats(sizes), ..self }
    }

    /// For each size, only puzzles whose shortest solutions have these lengths.
    pub fn distances(self, moves: impl IntoIterator<Item = Count>) -> Self {
        Self { distances: without_repeats(moves), ..self }
    }

    /// How many tasks to draw for each size and distance.
    pub fn count(self, count: u64) -> Self {
        Self { count, ..self }
    }

    /// The form that prompts ask for, and that solutions have.
    pub fn style(self, style: PromptStyle) -> Self {
        Self { style, ..self }
    }

    /// Leaves out the puzzles of these rows: JSON Lines, a JSON array or CSV, as tasks and a
    /// [`Generator`](crate::Generator) give them. A task's `id` alone will do. A puzzle is also left
    /// out if it is one of them after the pegs are renamed and the largest disks that rest are set aside,
    /// or played backwards.
    pub fn exclude(mut self, rows: impl Read) -> Result<Self> {
        // A failed export would otherwise let the training set into the held-out one.
        let puzzles = Some(stated_puzzles(rows, task::options_of_id)?).filter(|it| !it.is_empty());
        for puzzle in
            puzzles.ok_or_else(|| Error::invalid("it has no row, so it excludes nothing"))?
        {
            self.excluded.extend(Shape::backwards(&puzzle).into_iter().chain([Shape::of(&puzzle)]));
        }
        Ok(self)
    }

    /// About how many bytes the tasks take as rows of JSON.
    #[doc(hidden)]
    pub fn bytes(&self) -> Result<Count> {
        let bytes = |pool: &Pool| {
            let solution = self.solution_bytes(pool.disks(), pool.expected_moves());
            let row = PROMPT_BYTES + BYTES_A_DISK * pool.disks() as u64 + solution;
            pool.most_tasks().min(self.count).saturating_mul(row)
        };
        Ok(self.pools()?.iter().map(bytes).fold(0, u64::saturating_add).into())
    }

    /// Hands each task to `take`, size by size. Returns a sentence for each size and distance
    /// that has fewer tasks than were asked for.
    ///
    /// # Errors
    ///
    /// If the options state no puzzle, there is no task at all, a solution would take over 100 MB,
    /// a search is cancelled or meets a limit, or `take` fails.
    pub fn draw(
        &self,
        control: &Control,
        mut take: impl FnMut(Task) -> io::Result<()>,
    ) -> Result<Vec<String>> {
        let (mut shortfalls, mut total) = (Vec::new(), 0);
        for mut pool in self.pools()? {
            let mut drawn = 0;
            while drawn < self.count {
                let wanted = (self.count - drawn).min(TASKS_A_GROUP as u64) as usize;
                let group = pool.next_puzzles(wanted, &self.excluded, control)?;
                let is_short = group.len() < wanted;
                drawn += group.len() as u64;
                self.solve(group, control)?.into_iter().try_for_each(&mut take)?;
                control.report(total + drawn, None, "tasks");
                if is_short {
                    shortfalls.push(pool.shortfall(drawn, self.count));
                    break;
                }
            }
            total += drawn;
        }
        match shortfalls.first() {
            Some(why) if total == 0 => Err(Error::invalid(why)),
            _ => Ok(shortfalls),
        }
    }

    pub(super) fn pools(&self) -> Result<Vec<Pool>> {
        if self.sizes.len().saturating_mul(self.distances.len()) > MAX_POOLS {
            return Err(Error::limit(
                "the sizes times the distances make more than 100,000 pairs; narrow one of the ranges",
            ));
        }
        if self.options.next_moves.is_some() && !self.distances.is_empty() {
            return Err(Error::invalid(
                "a task for the next moves takes no distance: whether that is odd tells if disk 1 moves",
            ));
        }
        let sized = |&disks: &usize| self.options.clone().disks(disks);
        let mut sizes: Vec<PuzzleOptions> = self.sizes.iter().map(sized).collect();
        if sizes.is_empty() {
            sizes.push(self.options.clone());
        }
        let mut distances: Vec<Option<&Count>> = self.distances.iter().map(Some).collect();
        if distances.is_empty() {
            distances.push(None);
        }
        let mut pools = Vec::new();
        for options in &sizes {
            for &distance in &distances {
                let pool = Pool::new(options, distance, self.seed)?;
                self.check_fits(pool.disks(), pool.expected_moves())?;
                pools.push(pool);
            }
        }
        Ok(pools)
    }

    fn solve(&self, puzzles: Vec<Puzzle>, control: &Control) -> Result<Vec<Task>> {
        let are_small = puzzles.iter().all(|one| one.positions() <= MOST_POSITIONS_SIDE_BY_SIDE);
        // The memory is looked up once, because that takes longer than a small search.
        let for_each = control.quiet().memory(control.memory_limit());
        let (threads, for_each) =
            if are_small { (control.thread_count(), for_each.threads(1)) } else { (1, for_each) };
        let solve = |puzzle: Puzzle| {
            let solution = puzzle.solve(&for_each)?;
            self.check_fits(puzzle.disks(), solution.length().to_u64().unwrap_or(u64::MAX))?;
            Task::new(solution, self.style, &self.options, &for_each)
        };
        parallel::map(threads, puzzles, solve).into_iter().collect()
    }

    fn solution_bytes(&self, disks: usize, moves: u64) -> u64 {
        self.style.bytes(disks, moves.min(self.options.next_moves.unwrap_or(u64::MAX)))
    }

    fn check_fits(&self, disks: usize, moves: u64) -> Result<()> {
        if self.solution_bytes(disks, moves) <= MAX_SOLUTION_BYTES {
            return Ok(());
        }
        let cause =
            format!("a task holds its solution, and for {disks} disks that takes over 100 MB");
        Err(Error::limit(cause)
            .advising(Advice::new(Change::Lower, OptionName::Disks))
            .advising(Advice::set(OptionName::Distance, 100).purpose("for a shorter one")))
    }
}

fn without_repeats<T: Clone + Eq + std::hash::Hash>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut seen = HashSet::new();
    items.into_iter().filter(|item| seen.insert(item.clone())).collect()
}
