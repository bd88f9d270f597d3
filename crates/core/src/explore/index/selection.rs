//! Solutions from an index, one by one: in order from some number on, or at random.

use std::collections::{BTreeMap, VecDeque};

use dashu_int::UBig;

use super::scan::Scan;
use super::{Method, SolutionIndex};
use crate::error::wording::counted;
use crate::error::{Advice, Change, Error, OptionName, Result};
use crate::explore::walker::Walker;
use crate::puzzle::Count;
use crate::puzzle::random::RandomStream;
use crate::solve::Solution;
use crate::work::parallel;

/// Solutions are made in batches of about this many moves, to share them among threads.
const MOVES_A_BATCH: u64 = 1 << 18;
/// A batch of draws that have to be walked to takes one walk, so it is larger.
const DRAWS_A_WALK: u64 = 1 << 14;

/// Up to so many solutions are made to learn their lengths.
const MOST_MADE_TO_COUNT: u64 = 1_000_000;

/// A solution, with its number in the walk's order. [`SolutionIndex`] has an example.
#[derive(Debug, Clone)]
pub struct NumberedSolution {
    number: Option<Count>,
    solution: Solution,
}

impl NumberedSolution {
    /// The walk's first solution has the number 1. [`Lengths::Exactly`](crate::Lengths::Exactly) may give none.
    pub fn number(&self) -> Option<&Count> {
        self.number.as_ref()
    }

    /// The solution.
    pub fn solution(&self) -> &Solution {
        &self.solution
    }
}

/// The solutions that were asked of a [`SolutionIndex`]. It ends after an error.
#[derive(Debug)]
pub struct Selection {
    index: SolutionIndex,
    order: Order,
    ready: VecDeque<NumberedSolution>,
    given: u64,
    limit: u64,
    /// The walk that has come to the last solution made, if one has.
    scan: Option<Scan>,
}

#[derive(Debug)]
enum Order {
    /// After so many of the solutions that are wanted.
    Skipping(UBig),
    Random {
        seed: u64,
        count: UBig,
    },
}

impl SolutionIndex {
    /// The wanted solutions in order, without the first so many.
    ///
    /// # Errors
    ///
    /// [`Invalid`](crate::ErrorKind::Invalid) if that leaves none, and
    /// [`NotFound`](crate::ErrorKind::NotFound) if there are none.
    /// [`Limit`](crate::ErrorKind::Limit) if a walk gives up, and
    /// [`Cancelled`](crate::ErrorKind::Cancelled).
    pub fn skip(self, solutions: &Count) -> Result<Selection> {
        let mut selection = Selection::new(self, Order::Skipping(solutions.0.clone()));
        if let Method::Walk = selection.index.method {
            selection.walk_past(&solutions.0)?;
        } else {
            let count = selection.index.count()?;
            selection.index.check_holds(&count, solutions)?;
            selection.make_batch()?;
        }
        Ok(selection)
    }

    /// An endless supply of the wanted solutions, each drawn uniformly from all of them. A draw
    /// depends only on the seed and on its place in the sequence.
    pub fn sample(self, seed: u64) -> Result<Selection> {
        if let Method::Walk = self.method {
            self.explorer.check_can_pass_all()?;
        }
        let count = self.count()?;
        self.check_holds(&count, &Count::default())?;
        Ok(Selection::new(self, Order::Random { seed, count: count.0 }))
    }

    fn check_holds(&self, count: &Count, skipped: &Count) -> Result<()> {
        let length = self.length.as_ref().map(|length| counted(length.brief(), "move"));
        if skipped < count {
            return Ok(());
        }
        if count.0.is_zero() {
            return Err(self.explorer.no_solution(self.length.as_ref()));
        }
        let kind = length.map_or(String::new(), |length| format!(" of {length}"));
        let (number, excess) =
            (Count(&skipped.0 + 1u8).brief(), Count(&skipped.0 + 1u8 - &count.0).brief());
        Err(Error::invalid(format!(
            "solution {number} is {excess} past the end: this walk has {}{kind}",
            counted(count.brief(), "solution")
        ))
        .advising(Advice::new(Change::Lower, OptionName::Skip)))
    }

    fn is_wanted(&self, walker: &Walker) -> bool {
        self.length.as_ref().is_none_or(|length| length.0 == walker.depth().into())
    }

    fn found_by(&self, scan: &Scan) -> NumberedSolution {
        let solution = Solution::listed(&self.explorer.puzzle, scan.walker.moves(), false);
        NumberedSolution { number: self.has_numbers.then(|| Count(scan.number.clone())), solution }
    }

    /// The wanted solutions with these ranks among their kind.
    fn unrank(&self, ranks: Vec<UBig>) -> Result<Vec<NumberedSolution>> {
        let (wanted, all) = match &self.method {
            Method::Jump(wanted) | Method::Shortest(wanted) => (wanted, None),
            Method::JumpWithin { wanted, all } => (wanted, Some(all)),
            Method::Walk => return self.walk_to(&ranks),
        };
        let control = if ranks.len() > 1 { &self.control.quiet() } else { &self.control };
        let jump = |mut rank: UBig| {
            control.check_cancelled()?;
            let solution = wanted.unrank(rank.clone(), control)?;
            if let Some(all) = all {
                let moves: Vec<_> = solution.moves().collect();
                rank = all.rank(&moves, control)?.expect("the walk has this solution");
            }
            Ok(NumberedSolution { number: Some(Count(rank + 1u8)), solution })
        };
        parallel::map(self.control.thread_count(), ranks, jump).into_iter().collect()
    }

    fn walk_to(&self, ranks: &[UBig]) -> Result<Vec<NumberedSolution>> {
        let mut scan = Scan::new(&self.explorer, &self.control)?;
        let mut found: BTreeMap<_, _> = ranks.iter().map(|rank| (rank, None)).collect();
        let mut passed = UBig::ZERO;
        ranks.iter().try_for_each(|rank| scan.check_reach(rank))?;
        for (&rank, solution) in &mut found {
            scan.find(|walker| {
                passed += u8::from(self.is_wanted(walker));
                passed > *rank
            })?;
            *solution = Some(self.found_by(&scan));
        }
        Ok(ranks.iter().filter_map(|rank| found[rank].clone()).collect())
    }
}

impl Selection {
    fn new(index: SolutionIndex, order: Order) -> Self {
        Self { index, order, ready: VecDeque::new(), given: 0, limit: u64::MAX, scan: None }
    }

    /// Stops after so many solutions. Unlike `take`, it makes none beyond them.
    #[must_use]
    pub fn limit(self, solutions: u64) -> Self {
        Self { limit: solutions, ..self }
    }

    /// The next solution, which stays the next.
    pub fn peek(&mut self) -> Result<Option<&NumberedSolution>> {
        if self.given == self.limit {
            return Ok(None);
        }
        if self.ready.is_empty() {
            self.make_batch().inspect_err(|_| self.limit = self.given)?;
        }
        Ok(self.ready.front())
    }

    /// How many of the solutions have each length. They are counted where that is possible, and
    /// else made.
    pub fn count_by_length(mut self) -> Result<BTreeMap<Count, Count>> {
        if let Order::Skipping(skipped) = &self.order {
            let (index, passed) = (&self.index, skipped + self.given);
            let is_endless = self.limit == u64::MAX;
            if let Some(length) = index.length.clone().filter(|_| is_endless || self.scan.is_none())
            {
                let rest = index.count()?.0 - passed;
                let count =
                    if is_endless { rest } else { rest.min((self.limit - self.given).into()) };
                return Ok([(length, Count(count))].into());
            }
            if is_endless && index.count()?.0 > &passed + MOST_MADE_TO_COUNT {
                return index.count_by_length_after(&passed);
            }
        }
        self.try_fold(BTreeMap::new(), |mut counts: BTreeMap<Count, Count>, found| {
            counts.entry(found?.solution.length().clone()).or_default().0 += 1u8;
            Ok(counts)
        })
    }

    /// The states that a walk has entered to list solutions in order. A jump enters none.
    pub fn states(&self) -> u64 {
        self.scan.as_ref().map_or(0, |scan| scan.states)
    }

    fn walk_past(&mut self, skipped: &UBig) -> Result<()> {
        let index = &self.index;
        let mut scan = Scan::new(&index.explorer, &index.control)?;
        if let Err(error) = scan.check_reach(skipped) {
            index.explorer.check_can_pass_all()?;
            return Err(error);
        }
        let mut passed = UBig::ZERO;
        scan.find(|walker| {
            passed += u8::from(index.is_wanted(walker));
            passed > *skipped
        })?;
        index.check_holds(&Count(passed), &Count(skipped.clone()))?;
        self.ready.push_back(index.found_by(&scan));
        self.scan = Some(scan);
        Ok(())
    }

    fn make_batch(&mut self) -> Result<()> {
        let index = &self.index;
        if let Some(scan) = &mut self.scan {
            if scan.find(|walker| index.is_wanted(walker))? {
                self.ready.push_back(index.found_by(scan));
            }
            return Ok(());
        }
        let places = self.given..self.given.saturating_add(self.batch_size()).min(self.limit);
        let ranks: Vec<UBig> = match &self.order {
            Order::Random { seed, count } => {
                places.map(|place| RandomStream::new(*seed, place).below_big(count)).collect()
            }
            Order::Skipping(skipped) => {
                let count = index.count()?.0;
                places.map(|place| skipped + place).take_while(|rank| *rank < count).collect()
            }
        };
        self.ready = index.unrank(ranks)?.into();
        Ok(())
    }

    /// Batches grow, so that the first solutions come at once.
    fn batch_size(&self) -> u64 {
        let index = &self.index;
        let length = index.length.as_ref().map(|length| length.to_u64().unwrap_or(u64::MAX));
        let moves = length.unwrap_or(index.explorer.puzzle.positions());
        let threads = index.control.thread_count() as u64;
        match (&index.method, &self.order) {
            (Method::Walk, _) => DRAWS_A_WALK,
            (_, Order::Skipping(_)) if self.given == 0 => 1,
            _ => self.given.min(MOVES_A_BATCH / moves.max(1)).max(threads),
        }
    }

    /// The solutions next to one are found far sooner by walking on than by jumping again. Where a
    /// walk does not fit in memory, the jumps go on.
    fn walk_on_from(&mut self, last: &NumberedSolution) {
        self.scan = Scan::new(&self.index.explorer, &self.index.control).ok();
        if let Some((scan, number)) = self.scan.as_mut().zip(last.number()) {
            scan.resume(last.solution.moves(), number.0.clone());
        }
    }
}

impl Iterator for Selection {
    type Item = Result<NumberedSolution>;

    fn next(&mut self) -> Option<Self::Item> {
        if let Err(error) = self.peek().transpose()? {
            return Some(Err(error));
        }
        let next = self.ready.pop_front()?;
        self.given += 1;
        let has_jumped =
            matches!((&self.index.method, &self.order), (Method::Jump(_), Order::Skipping(_)));
        if has_jumped && self.given == 1 && self.limit > 1 {
            self.walk_on_from(&next);
        }
        Some(Ok(next))
    }
}
