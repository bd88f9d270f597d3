//! Tasks, rewards and summaries.

use hanoi_core::{Batch, BatchFormat, Checker, ErrorKind, PuzzleOptions, TaskSet};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;

use crate::convert::{Int, ReadSpec, Spec, Text, named, parse_row};
use crate::errors::value_error;
use crate::interrupt::run;

#[derive(FromPyObject)]
pub struct TaskSpec {
    sizes: Vec<usize>,
    distances: Vec<Int>,
    count: u64,
    seed: u64,
    style: String,
    next_moves: Option<u64>,
    /// Rows, as a file has them.
    exclude: Option<Text>,
}

/// The rows as JSON, and a sentence for each size that has too few.
#[pyfunction]
pub fn tasks(py: Python, spec: Spec, wanted: TaskSpec) -> PyResult<(Vec<String>, Vec<String>)> {
    let options = wanted.next_moves.into_iter().fold(spec.options()?, PuzzleOptions::next_moves);
    let set = TaskSet::new(options, wanted.seed)
        .disks(wanted.sizes)
        .distances(wanted.distances.into_iter().map(|Int(moves)| moves))
        .count(wanted.count)
        .style(named(Some(&wanted.style))?.unwrap_or_default());
    run(py, spec.control(), move |control| {
        let mut rows = Vec::new();
        let set = wanted.exclude.iter().try_fold(set, |set, rows| set.exclude(rows.bytes()))?;
        let shortfalls = set.draw(control, |task| {
            rows.push(task.to_json());
            Ok(())
        })?;
        Ok((rows, shortfalls))
    })
}

/// A row that is `None` states no puzzle, and gets no reward.
#[pyfunction]
pub fn rewards(
    py: Python,
    spec: Spec,
    rows: Vec<Option<(PyBackedStr, Text)>>,
    reading: ReadSpec,
    if_unknown: Option<f64>,
) -> PyResult<Vec<Option<f64>>> {
    let checker = reading.checker(&spec)?;
    let rewards = run(py, spec.control(), move |control| {
        let stated = rows.iter().flatten().map(|(row, answer)| parse_row(row, Some(answer)));
        let mut rewards = Batch::new(checker).rewards(&Vec::from_iter(stated), control).into_iter();
        Ok(rows
            .iter()
            .map(|row| row.as_ref().and_then(|_| rewards.next()).transpose())
            .collect::<Vec<_>>())
    })?;
    let reward = |(index, reward): (usize, Result<Option<f64>, hanoi_core::Error>)| match reward {
        Err(error) if if_unknown.is_some() && error.kind() == ErrorKind::Limit => Ok(if_unknown),
        outcome => outcome.map_err(|error| {
            let error = value_error(error);
            PyErr::from_type(error.get_type(py), format!("completion {index}: {}", error.value(py)))
        }),
    };
    rewards.into_iter().enumerate().map(reward).collect()
}

#[pyfunction]
pub fn game_reward(py: Python, spec: Spec, log: String) -> PyResult<f64> {
    let checker = Checker::new(PuzzleOptions::new());
    run(py, spec.control(), move |control| checker.check_text(&log, control)?.reward())
}

#[pyfunction]
pub fn require_known_json(json: Text) -> PyResult<()> {
    Checker::require_known_json(json.bytes()).map_err(value_error)
}

/// `rows` are JSON Lines, and the figures a JSON array.
#[pyfunction]
pub fn summarize(
    py: Python,
    spec: Spec,
    rows: Text,
    reading: ReadSpec,
    by: Vec<String>,
) -> PyResult<String> {
    let batch = Batch::new(reading.checker(&spec)?).group_by(&by);
    run(py, spec.control(), move |control| {
        let summary =
            batch.check(rows.bytes(), &mut std::io::sink(), BatchFormat::Json, control)?;
        Ok(summary.figures(BatchFormat::Json))
    })
}
