//! Walking and counting solutions.

use std::collections::BTreeMap;

use hanoi_core::{
    Count, Effort, Error, Exploration, Explorer, Finding, Lengths, Puzzle, Selection, SolutionIndex,
};
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;

use crate::convert::{Int, RawMove, ReadSpec, Spec, Text, raw};
use crate::errors::{LimitError, value_error};
use crate::interrupt::{Flag, run, wait_for};

#[derive(FromPyObject)]
pub struct WalkSpec {
    walk: Option<String>,
    branch: Option<String>,
    seed: Option<u64>,
    limit: Option<u64>,
    max_steps: Option<u64>,
    prune: bool,
    seek: String,
    skip: Option<Int>,
    sample: Option<u64>,
    length: Option<u64>,
    longest: bool,
    optimal: bool,
}

/// Each takes about 70 bytes in a Python list.
const MAX_LISTED_MOVES: u64 = 1 << 25;

impl WalkSpec {
    fn explorer(&self, puzzle: &Puzzle) -> Result<Explorer, Error> {
        let lengths = match self.length {
            Some(length) => Lengths::Exactly(length),
            None if self.longest => Lengths::Longest,
            None if self.optimal => Lengths::Shortest,
            None => Lengths::Any,
        };
        let mut explorer =
            Explorer::new(puzzle).seek(self.seek.parse()?).prune(self.prune).lengths(lengths);
        explorer = self.limit.into_iter().fold(explorer, Explorer::limit);
        explorer = self.max_steps.into_iter().fold(explorer, Explorer::max_steps);
        explorer = self.seed.into_iter().fold(explorer, Explorer::seed);
        explorer = self.sample.into_iter().fold(explorer, Explorer::sample);
        explorer = self.skip.iter().map(|Int(skip)| skip.clone()).fold(explorer, Explorer::skip);
        explorer = self
            .branch
            .as_deref()
            .map(str::parse)
            .transpose()?
            .into_iter()
            .fold(explorer, Explorer::branch);
        let walk = self.walk.as_deref().map(str::parse).transpose()?;
        Ok(walk.into_iter().fold(explorer, Explorer::walk))
    }

    fn explorer_for(&self, py: Python, spec: &Spec) -> PyResult<Explorer> {
        if [self.length.is_some(), self.longest, self.optimal].iter().filter(|&&is| is).count() > 1
        {
            return Err(PyValueError::new_err("give only one of length, longest and optimal"));
        }
        self.explorer(&puzzle(py, spec)?).map_err(value_error)
    }
}

fn puzzle(py: Python, spec: &Spec) -> PyResult<Puzzle> {
    let options = spec.options()?;
    run(py, spec.resources(), move |control| options.build_with(control))
}

/// A solution's number and its moves; no moves if they are too many.
type Found = (Option<Int>, Option<Vec<RawMove>>);

enum Source {
    Walked(Box<Exploration>),
    Picked(Box<Selection>),
}

impl Source {
    fn next(&mut self) -> Option<Result<Found, Error>> {
        match self {
            Self::Walked(walk) => {
                let Finding::Solution(moves) = walk.next()? else { return self.next() };
                let number = Some(Int(walk.tally().solutions().into()));
                Some(Ok((number, Some(moves.into_iter().map(raw).collect()))))
            }
            Self::Picked(selection) => Some(selection.next()?.map(|found| {
                let fits = *found.solution().length() <= MAX_LISTED_MOVES.into();
                let moves = fits.then(|| found.solution().moves().map(raw).collect());
                (found.number().cloned().map(Int), moves)
            })),
        }
    }
}

#[pyclass(module = "hanoi._core")]
pub struct Walk {
    /// Gone once it has been interrupted.
    source: Option<Source>,
    cancel: Flag,
}

#[pymethods]
impl Walk {
    #[new]
    fn new(py: Python, spec: Spec, walk: WalkSpec) -> PyResult<Self> {
        let (explorer, cancel) = (walk.explorer_for(py, &spec)?, Flag::default());
        let control = spec.control().cancel_flag(cancel.clone());
        let source = wait_for(py, &cancel, move || {
            Ok(if explorer.is_selective() {
                Source::Picked(Box::new(explorer.select(&control)?))
            } else {
                Source::Walked(Box::new(explorer.start(&control)?))
            })
        })?;
        Ok(Self { source: Some(source.map_err(value_error)?), cancel })
    }

    fn take(&mut self, py: Python, most: usize) -> PyResult<Vec<(Option<Int>, Vec<RawMove>)>> {
        let mut source = self
            .source
            .take()
            .ok_or_else(|| PyRuntimeError::new_err("this walk was interrupted"))?;
        let (solutions, source) = wait_for(py, &self.cancel, move || {
            let solutions = std::iter::from_fn(|| source.next()).take(most);
            (solutions.collect::<Result<Vec<_>, _>>(), source)
        })?;
        self.source = Some(source);
        let too_long =
            || LimitError::new_err("this solution is too long for a list; solve is lazy");
        let listed = |(number, moves): Found| Ok((number, moves.ok_or_else(too_long)?));
        solutions.map_err(value_error)?.into_iter().map(listed).collect()
    }
}

/// The states walked, and the number of solutions of each length.
#[pyfunction]
pub fn tally(py: Python, spec: Spec, walk: WalkSpec) -> PyResult<(u64, Vec<(Int, Int)>)> {
    let explorer = walk.explorer_for(py, &spec)?;
    let row = |length: Count, count: Count| (Int(length), Int(count));
    run(py, spec.control(), move |control| {
        if explorer.is_selective() {
            let counts = explorer.select(control)?.count_by_length()?;
            return Ok((0, counts.into_iter().map(|(length, count)| row(length, count)).collect()));
        }
        let tally = explorer.tally(control)?;
        let counts = tally.by_length().iter();
        Ok((
            tally.states(),
            counts.map(|(&length, &count)| row(length.into(), count.into())).collect(),
        ))
    })
}

#[pyfunction]
pub fn rank(
    py: Python,
    spec: Spec,
    walk: WalkSpec,
    answer: Text,
    reading: ReadSpec,
) -> PyResult<Int> {
    let checker = reading.checker(&spec)?.keep_moves(SolutionIndex::MAX_MOVES_TO_RANK);
    run(py, spec.control(), move |control| {
        // Only the moves are wanted, so no distance is worth a long search.
        let report = checker.check(answer.bytes(), &control.clone().effort(Effort::Instant))?;
        walk.explorer(report.puzzle())?.index(control)?.rank_report(&report).map(Int)
    })
}

#[pyfunction]
pub fn count(py: Python, spec: Spec, walk: WalkSpec) -> PyResult<Int> {
    let explorer = walk.explorer_for(py, &spec)?;
    run(py, spec.control(), move |control| explorer.count(control).map(Int))
}

#[pyfunction]
pub fn count_by_length(py: Python, spec: Spec, walk: WalkSpec) -> PyResult<BTreeMap<u64, Int>> {
    let explorer = walk.explorer_for(py, &spec)?;
    let counts = run(py, spec.control(), move |control| explorer.count_by_length(control))?;
    Ok(counts.into_iter().map(|(length, count)| (length, Int(count))).collect())
}
