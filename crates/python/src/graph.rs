//! Distances, and the graph of all positions.

use hanoi_core::{Position, StateGraph};
use pyo3::prelude::*;

use crate::convert::{Int, Spec};
use crate::errors::{LimitError, value_error};
use crate::interrupt::run;

const MAX_EXPORT_BYTES: u64 = 500_000_000;

/// The moves, and the layers of a proof.
#[pyfunction]
pub fn distance(py: Python, spec: Spec, proves: bool) -> PyResult<(Int, Vec<u64>)> {
    let options = spec.options()?;
    let distance = run(py, spec.control(), move |control| {
        let puzzle = options.build_with(control)?;
        if proves { puzzle.prove(control) } else { puzzle.distance(control) }
    })?;
    Ok((Int(distance.moves().clone()), distance.layers().unwrap_or_default().to_vec()))
}

/// The layers, and the farthest positions as JSON.
#[pyfunction]
pub fn survey(py: Python, spec: Spec, lists_farthest: bool) -> PyResult<(Vec<u64>, Vec<String>)> {
    let options = spec.options()?;
    let (survey, farthest) = run(py, spec.control(), move |control| {
        let puzzle = options.build()?;
        if lists_farthest {
            puzzle.survey_with_farthest(control)
        } else {
            Ok((puzzle.survey(control)?, Vec::new()))
        }
    })?;
    Ok((survey.layers().to_vec(), farthest.iter().map(Position::to_json).collect()))
}

fn state_graph(spec: &Spec) -> PyResult<StateGraph> {
    Ok(StateGraph::of(&spec.options()?.build().map_err(value_error)?))
}

#[pyfunction]
pub fn graph(py: Python, spec: Spec, format: &str) -> PyResult<String> {
    let (graph, format) = (state_graph(&spec)?, format.parse().map_err(value_error)?);
    if graph.least_bytes().map_err(value_error)? > MAX_EXPORT_BYTES.into() {
        return Err(LimitError::new_err(
            "this graph is too large for a string; the command streams it",
        ));
    }
    run(py, spec.control(), move |control| {
        let mut text = Vec::new();
        graph.write(format, &mut text, control)?;
        Ok(String::from_utf8(text).expect("a graph is written in ASCII"))
    })
}

#[pyfunction]
pub fn graph_summary(py: Python, spec: Spec) -> PyResult<(u64, u64, bool, u64, u64, f64, Int)> {
    let graph = state_graph(&spec)?;
    let summary = run(py, spec.control(), move |control| graph.summary(control))?;
    Ok((
        summary.positions(),
        summary.edges(),
        summary.is_directed(),
        summary.diameter(),
        summary.radius(),
        summary.average_distance(),
        Int(summary.total_distance().clone()),
    ))
}
