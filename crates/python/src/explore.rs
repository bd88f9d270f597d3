//! Walking and counting solutions.

use std::collections::BTreeMap;

use hanoi_core::{Exploration, ExploreOptions, Explorer, Finding};
use pyo3::prelude::*;

use crate::convert::{Int, RawMove, Spec, named, raw};
use crate::errors::value_error;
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
}

impl WalkSpec {
    fn explorer(&self, py: Python, spec: &Spec) -> PyResult<Explorer> {
        let options = spec.options()?;
        let puzzle = run(py, spec.resources(), move |control| options.build_with(control))?;
        let mut walk = ExploreOptions::default();
        walk.seek = self.seek.parse().map_err(value_error)?;
        walk.limit = self.limit;
        walk.max_steps = self.max_steps;
        walk.branch = named(self.branch.as_deref())?.unwrap_or_default();
        walk.seed = self.seed;
        walk.walk = named(self.walk.as_deref())?;
        walk.no_prune = !self.prune;
        walk.build(&puzzle).map_err(value_error)
    }
}

#[pyclass(module = "hanoi._core")]
pub struct Walk {
    /// Gone once it has been interrupted.
    exploration: Option<Exploration>,
    cancel: Flag,
}

#[pymethods]
impl Walk {
    #[new]
    fn new(py: Python, spec: Spec, walk: WalkSpec) -> PyResult<Self> {
        let (explorer, cancel) = (walk.explorer(py, &spec)?, Flag::default());
        let control = spec.control().cancel_flag(cancel.clone());
        let exploration =
            wait_for(py, &cancel, move || explorer.start(&control))?.map_err(value_error)?;
        Ok(Self { exploration: Some(exploration), cancel })
    }

    fn take(&mut self, py: Python, most: usize) -> PyResult<Vec<Vec<RawMove>>> {
        let mut exploration = self.exploration.take().ok_or_else(|| {
            pyo3::exceptions::PyRuntimeError::new_err("this walk was interrupted")
        })?;
        let moves = |finding| {
            if let Finding::Solution(moves) = finding {
                Some(moves.into_iter().map(raw).collect())
            } else {
                None
            }
        };
        let (solutions, exploration) = wait_for(py, &self.cancel, move || {
            (exploration.by_ref().filter_map(moves).take(most).collect(), exploration)
        })?;
        self.exploration = Some(exploration);
        Ok(solutions)
    }
}

#[pyfunction]
pub fn tally(py: Python, spec: Spec, walk: WalkSpec) -> PyResult<(u64, u64, BTreeMap<u64, u64>)> {
    let explorer = walk.explorer(py, &spec)?;
    let tally = run(py, spec.control(), move |control| explorer.tally(control))?;
    Ok((tally.solutions(), tally.states(), tally.by_length().clone()))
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
