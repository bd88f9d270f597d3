//! Positions, and the moves between them.

use hanoi_core::{Control, Disk, Drawing, Move, Peg, Position, Puzzle};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::convert::{RawMove, Spec, named, raw};
use crate::errors::value_error;

/// A position as JSON, and as text.
#[pyfunction]
pub fn position(text: &str) -> PyResult<(String, String)> {
    text.parse()
        .map(|position: Position| (position.to_json(), position.to_string()))
        .map_err(value_error)
}

#[pyfunction]
pub fn still(spec: Spec) -> PyResult<String> {
    Drawing::new(&puzzle(&spec)?).moves(Vec::new()).svg(&Control::new()).map_err(value_error)
}

/// What each peg is called: a number, or text.
#[pyfunction]
pub fn peg_labels(py: Python, peg_names: Option<&str>) -> PyResult<Vec<Py<PyAny>>> {
    let names: hanoi_core::PegNames = named(peg_names)?.unwrap_or_default();
    let label = |peg| match names.number(peg) {
        Some(number) => number.into_py_any(py),
        None => names.label(peg).into_py_any(py),
    };
    (0..).map_while(Peg::from_index).map(label).collect()
}

#[pyfunction]
pub fn legal_moves(spec: Spec) -> PyResult<Vec<RawMove>> {
    let puzzle = puzzle(&spec)?;
    Ok(puzzle.start().legal_moves(puzzle.rules()).map(raw).collect())
}

/// The position after the move, as JSON.
#[pyfunction]
pub fn play(spec: Spec, disk: Option<usize>, source: &str, target: &str) -> PyResult<String> {
    let (puzzle, names) = (puzzle(&spec)?, spec.peg_names()?.unwrap_or_default());
    let (from, to) =
        (names.peg(source).map_err(value_error)?, names.peg(target).map_err(value_error)?);
    let illegal = |why| {
        PyValueError::new_err(format!("the move from {source} to {target} is illegal: {why}"))
    };
    let disk = disk
        .map(|number| Disk::new(number).ok_or(illegal(hanoi_core::IllegalMove::NoSuchDisk)))
        .transpose()?;
    let step: Move = puzzle.rules().check(puzzle.start(), disk, from, to).map_err(illegal)?;
    Ok(puzzle.start().after(puzzle.rules(), step).map_err(illegal)?.to_json())
}

#[pyclass(module = "hanoi._core")]
pub struct Positions(Box<dyn Iterator<Item = Position> + Send + Sync>);

#[pymethods]
impl Positions {
    #[new]
    fn new(spec: Spec) -> PyResult<Self> {
        let puzzle = puzzle(&spec)?;
        Ok(Self(Box::new(Position::all(puzzle.pegs(), puzzle.disks()).map_err(value_error)?)))
    }

    /// As JSON.
    fn take(&mut self) -> Option<String> {
        self.0.next().map(|position| position.to_json())
    }
}

fn puzzle(spec: &Spec) -> PyResult<Puzzle> {
    spec.options()?.build().map_err(value_error)
}
