//! Walking and counting solutions.

use std::collections::BTreeMap;

use hanoi_core::{
    Count, Effort, Error, Exploration, ExploreOptions, Explorer, Finding, Lengths, Puzzle,
    Selection, SolutionIndex,
};
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;

use crate::convert::{Int, RawMove, ReadSpec, Spec, Text, named, raw};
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
    fn options(&self) -> PyResult<ExploreOptions> {
        let mut walk = ExploreOptions::default();
        walk.seek = self.seek.parse().map_err(value_error)?;
        walk.limit = self.limit;
        walk.max_steps = self.max_steps;
        walk.branch = named(self.branch.as_deref())?.unwrap_or_default();
        walk.seed = self.seed;
        walk.walk = named(self.walk.as_deref())?;
        walk.no_prune = !self.prune;
        walk.skip = self.skip.as_ref().map(|Int(solutions)| solutions.clone());
        walk.sample = self.sample;
        walk.lengths = match (self.length, self.longest, self.optimal) {
            (None, false, false) => Lengths::Any,
            (Some(length), false, false) => Lengths::Exactly(length),
            (None, true, false) => Lengths::Longest,
            (None, false, true) => Lengths::Shortest,
            _ => return Err(PyValueError::new_err("give only one of length, longest and optimal")),
        };
        Ok(walk)
    }

    fn explorer(&self, py: Python, spec: &Spec) -> PyResult<Explorer> {
        self.options()?.build(&puzzle(py, spec)?).map_err(value_error)
    }
}

fn puzzle(py: Python, spec: &Spec) -> PyResult<Puzzle> {
    let options = spec.options()?;
    run(py, spec.resources(), move |control| options.build_with(control))
}

/// A solution's number and its moves; no moves if they are too many.
type Found = (Int, Option<Vec<RawMove>>);

enum Source {
    Walked(Box<Exploration>),
    Picked(Box<Selection>),
}

impl Source {
    fn next(&mut self) -> Option<Result<Found, Error>> {
        match self {
            Self::Walked(walk) => {
                let Finding::Solution(moves) = walk.next()? else { return self.next() };
                let number = Int(walk.tally().solutions().into());
                Some(Ok((number, Some(moves.into_iter().map(raw).collect()))))
            }
            Self::Picked(selection) => Some(selection.next()?.map(|found| {
                let fits = *found.solution().length() <= MAX_LISTED_MOVES.into();
                let moves = fits.then(|| found.solution().moves().map(raw).collect());
                (Int(found.number().clone()), moves)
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
        let (options, puzzle, cancel) = (walk.options()?, puzzle(py, &spec)?, Flag::default());
        let control = spec.control().cancel_flag(cancel.clone());
        let source = wait_for(py, &cancel, move || {
            Ok(if options.is_selective() {
                Source::Picked(Box::new(options.select(&puzzle, &control)?))
            } else {
                Source::Walked(Box::new(options.build(&puzzle)?.start(&control)?))
            })
        })?;
        Ok(Self { source: Some(source.map_err(value_error)?), cancel })
    }

    fn take(&mut self, py: Python, most: usize) -> PyResult<Vec<(Int, Vec<RawMove>)>> {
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
    let (options, puzzle) = (walk.options()?, puzzle(py, &spec)?);
    let row = |length: Count, count: Count| (Int(length), Int(count));
    run(py, spec.control(), move |control| {
        if options.is_selective() {
            let counts = options.select(&puzzle, control)?.count_by_length()?;
            return Ok((0, counts.into_iter().map(|(length, count)| row(length, count)).collect()));
        }
        let tally = options.build(&puzzle)?.tally(control)?;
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
    let options = walk.options()?;
    run(py, spec.control(), move |control| {
        // Only the moves are wanted, so no distance is worth a long search.
        let report = checker.check(answer.bytes(), &control.clone().effort(Effort::Instant))?;
        options.index(report.puzzle(), control)?.rank_report(&report).map(Int)
    })
}

#[pyfunction]
pub fn count(py: Python, spec: Spec, walk: WalkSpec) -> PyResult<Int> {
    let explorer = walk.explorer(py, &spec)?;
    run(py, spec.control(), move |control| explorer.count(control).map(Int))
}

#[pyfunction]
pub fn count_by_length(py: Python, spec: Spec, walk: WalkSpec) -> PyResult<BTreeMap<u64, Int>> {
    let explorer = walk.explorer(py, &spec)?;
    let counts = run(py, spec.control(), move |control| explorer.count_by_length(control))?;
    Ok(counts.into_iter().map(|(length, count)| (length, Int(count))).collect())
}
