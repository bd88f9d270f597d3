//! `hanoi._core`: plain values in and out. The package in `python/hanoi` gives them their types.

mod convert;
mod errors;
mod explore;
mod game;
mod graph;
mod interrupt;
mod models;
mod positions;

use hanoi_core::{Batch, BatchFormat, Generator, Moves, Row};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;

use convert::{Int, RawMove, ReadSpec, Spec, Text, parse_row, raw};
use errors::value_error;
use interrupt::{run, run_here};

#[pyclass(module = "hanoi._core")]
struct Cursor(Moves);

#[pymethods]
impl Cursor {
    fn take(&mut self, most: usize) -> Vec<RawMove> {
        self.0.by_ref().take(most).map(raw).collect()
    }
}

#[pyfunction]
fn solve(py: Python, spec: Spec, skip: Int) -> PyResult<(Cursor, Int, bool)> {
    let options = spec.options()?;
    run(py, spec.control(), move |control| {
        let solution = options.build_with(control)?.solve(control)?;
        Ok((
            Cursor(solution.after(&skip.0)?.1),
            Int(solution.length().clone()),
            solution.is_proven(),
        ))
    })
}

type RawHint = (Option<RawMove>, Int, bool, Option<Int>, Option<String>);

#[pyfunction]
fn next_move(py: Python, spec: Spec) -> PyResult<RawHint> {
    let (options, names) = (spec.options()?, spec.peg_names()?.unwrap_or_default());
    let hint =
        run(py, spec.control(), move |control| options.build_with(control)?.next_move(control))?;
    Ok((
        hint.best().map(raw),
        Int(hint.remaining().clone()),
        hint.is_proven(),
        hint.on_path_at().cloned().map(Int),
        hint.because(names),
    ))
}

#[pyfunction]
fn at(py: Python, spec: Spec, step: Int) -> PyResult<(Option<RawMove>, String)> {
    let options = spec.options()?;
    let (last_move, position) = run(py, spec.control(), move |control| {
        options.build_with(control)?.solve(control)?.at(&step.0)
    })?;
    Ok((last_move.map(raw), position.to_json()))
}

#[pyfunction]
fn count_optimal(py: Python, spec: Spec) -> PyResult<Int> {
    let options = spec.options()?;
    run(py, spec.control(), move |control| {
        options.build_with(control)?.count_optimal(control).map(Int)
    })
}

/// The report as JSON, and as text.
#[pyfunction]
fn check(py: Python, spec: Spec, answer: Text, reading: ReadSpec) -> PyResult<(String, String)> {
    let checker = reading.checker(&spec)?;
    run_here(py, spec.control(), move |control| {
        checker.check(answer.bytes(), control).map(|report| (report.to_json(), report.to_string()))
    })
}

#[pyfunction]
fn check_rows(
    py: Python,
    spec: Spec,
    rows: Vec<(PyBackedStr, Option<Text>)>,
    reading: ReadSpec,
) -> PyResult<Vec<String>> {
    let checker = reading.checker(&spec)?;
    run(py, spec.control(), move |control| {
        let rows: Vec<Row> =
            rows.iter().map(|(row, answer)| parse_row(row, answer.as_ref())).collect();
        let graded = Batch::new(checker).check_rows(&rows, control)?;
        Ok(graded.iter().map(|row| row.to_line(BatchFormat::Json)).collect())
    })
}

#[pyfunction]
fn classify_key(name: &str) -> (Option<&'static str>, bool) {
    Row::classify_key(name)
}

/// The rows as JSON, and a remark on repeats.
#[pyfunction]
fn generate(
    py: Python,
    spec: Spec,
    count: u64,
    seed: u64,
    distance: Option<Int>,
    random_goal: bool,
) -> PyResult<(Vec<String>, Option<String>)> {
    let generator = Generator::from_options(&spec.options()?, seed)
        .map_err(value_error)?
        .random_goal(random_goal);
    let mut generator =
        distance.into_iter().fold(generator, |generator, Int(moves)| generator.distance(moves));
    run(py, spec.control(), move |control| {
        let rows = (0..count).map(|_| generator.draw(control).map(|drawn| drawn.to_json()));
        Ok((rows.collect::<Result<_, _>>()?, generator.remark()))
    })
}

#[pyfunction]
fn parse_int(digits: &str) -> PyResult<Int> {
    digits.parse().map(Int).map_err(value_error)
}

#[pymodule]
mod _core {
    #[pymodule_export]
    use super::errors::LimitError;
    #[pymodule_export]
    use super::explore::{Walk, count, count_by_length, rank, tally};
    #[pymodule_export]
    use super::game::Game;
    #[pymodule_export]
    use super::graph::{distance, graph, graph_summary, survey};
    #[pymodule_export]
    use super::models::{game_reward, require_known_json, rewards, summarize, tasks};
    #[pymodule_export]
    use super::positions::{Positions, legal_moves, peg_labels, play, position, still};
    #[pymodule_export]
    use super::{
        Cursor, at, check, check_rows, classify_key, count_optimal, generate, next_move, parse_int,
        solve,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
