//! Tasks and rewards.

use hanoi_core::{ErrorKind, TaskSet};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;

use crate::convert::{Int, ReadSpec, Spec, Text, named};
use crate::errors::value_error;
use crate::interrupt::run;

#[derive(FromPyObject)]
pub struct TaskSpec {
    sizes: Vec<usize>,
    distances: Vec<Int>,
    count: u64,
    seed: u64,
    style: String,
    /// Rows, as JSON Lines.
    exclude: String,
}

/// The rows as JSON, and a sentence for each size that has too few.
#[pyfunction]
pub fn tasks(py: Python, spec: Spec, wanted: TaskSpec) -> PyResult<(Vec<String>, Vec<String>)> {
    let set = TaskSet::new(spec.options()?, wanted.seed)
        .disks(wanted.sizes)
        .distances(wanted.distances.into_iter().map(|Int(moves)| moves))
        .count(wanted.count)
        .style(named(Some(&wanted.style))?.unwrap_or_default());
    run(py, spec.control(), move |control| {
        let mut rows = Vec::new();
        let shortfalls = set.exclude(wanted.exclude.as_bytes())?.draw(control, |task| {
            rows.push(task.to_json());
            Ok(())
        })?;
        Ok((rows, shortfalls))
    })
}

/// With `allows_unknown`, a reward that is beyond the budget is `None`.
#[pyfunction]
pub fn rewards(
    py: Python,
    spec: Spec,
    rows: Vec<(PyBackedStr, Text)>,
    reading: ReadSpec,
    allows_unknown: bool,
) -> PyResult<Vec<Option<f64>>> {
    let checker = reading.checker(&spec)?;
    let rewards = run(py, spec.control(), move |control| {
        Ok(checker.reward_rows(rows.iter().map(|(row, answer)| (&**row, answer.bytes())), control))
    })?;
    let reward = |(index, reward): (usize, Result<f64, hanoi_core::Error>)| match reward {
        Err(error) if allows_unknown && error.kind() == ErrorKind::Limit => Ok(None),
        outcome => outcome.map(Some).map_err(|error| {
            let error = value_error(error);
            PyErr::from_type(error.get_type(py), format!("completion {index}: {}", error.value(py)))
        }),
    };
    rewards.into_iter().enumerate().map(reward).collect()
}
