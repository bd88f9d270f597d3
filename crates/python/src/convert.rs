//! Values on their way between Python and the core.

use hanoi_core::{Checker, Control, Count, Error, Move, PegNames, PuzzleOptions, Row};

use pyo3::prelude::*;
use pyo3::pybacked::{PyBackedBytes, PyBackedStr};
use pyo3::types::{PyBytes, PyInt};

use crate::errors::{keyword, value_error};

/// The puzzle options, as the Python half has put them in order.
#[derive(FromPyObject)]
pub struct Spec {
    disks: Option<usize>,
    pegs: Option<usize>,
    rules: Option<String>,
    start: Option<String>,
    goal: Option<String>,
    peg_names: Option<String>,
    memory: Option<u64>,
    threads: Option<usize>,
    budget: Option<u64>,
}

impl Spec {
    pub fn options(&self) -> PyResult<PuzzleOptions> {
        let mut options = PuzzleOptions::new();
        options = self.disks.into_iter().fold(options, PuzzleOptions::disks);
        options = self.pegs.into_iter().fold(options, PuzzleOptions::pegs);
        options = self.start.iter().fold(options, PuzzleOptions::start);
        options = self.goal.iter().fold(options, PuzzleOptions::goal);
        options = named(self.rules.as_deref())?.into_iter().fold(options, PuzzleOptions::rules);
        Ok(self.peg_names()?.into_iter().fold(options, PuzzleOptions::peg_names))
    }

    pub fn peg_names(&self) -> PyResult<Option<PegNames>> {
        named(self.peg_names.as_deref())
    }

    /// The memory and the threads, without the budget.
    pub fn resources(&self) -> Control {
        let control = self.memory.into_iter().fold(Control::new(), Control::memory);
        self.threads.into_iter().fold(control, Control::threads)
    }

    pub fn control(&self) -> Control {
        self.budget.into_iter().fold(self.resources(), Control::budget)
    }
}

/// How to read an answer.
#[derive(FromPyObject)]
pub struct ReadSpec {
    strict: bool,
    keep_going: bool,
    attempts: bool,
    read_as: Option<String>,
    template: Option<String>,
    disks_from: Option<usize>,
    require_tags: bool,
    next_moves: Option<u64>,
}

impl ReadSpec {
    pub fn checker(&self, spec: &Spec) -> PyResult<Checker> {
        let options = self.disks_from.into_iter().fold(spec.options()?, PuzzleOptions::disks_from);
        let options = self.next_moves.into_iter().fold(options, PuzzleOptions::next_moves);
        let mut checker = Checker::new(options)
            .spelling(keyword)
            .strict(self.strict)
            .require_tags(self.require_tags)
            .keep_going(self.keep_going)
            .attempts(self.attempts);
        checker = named(self.read_as.as_deref())?.into_iter().fold(checker, Checker::read_as);
        Ok(named(self.template.as_deref())?.into_iter().fold(checker, Checker::template))
    }
}

pub fn named<T: std::str::FromStr<Err = Error>>(name: Option<&str>) -> PyResult<Option<T>> {
    name.map(str::parse).transpose().map_err(value_error)
}

/// A disk's number and two pegs' indices.
pub type RawMove = (usize, usize, usize);

pub fn raw(step: Move) -> RawMove {
    (step.disk().number(), step.from().index(), step.to().index())
}

/// A Python int of any size. It travels as bytes, because Python refuses long decimal strings.
pub struct Int(pub Count);

impl<'py> IntoPyObject<'py> for Int {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        if let Some(small) = self.0.to_u64() {
            return Ok(small.into_pyobject(py)?.into_any());
        }
        py.get_type::<PyInt>()
            .call_method1("from_bytes", (PyBytes::new(py, &self.0.to_le_bytes()), "little"))
    }
}

impl FromPyObject<'_, '_> for Int {
    type Error = PyErr;

    fn extract(number: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let bits: usize = number.call_method0("bit_length")?.extract()?;
        let bytes = number.call_method1("to_bytes", (bits.div_ceil(8), "little"))?;
        Ok(Self(Count::from_le_bytes(bytes.extract()?)))
    }
}

/// Borrowed from Python, because copying a long answer would take as long as grading it.
#[derive(FromPyObject)]
pub enum Text {
    Str(PyBackedStr),
    Bytes(PyBackedBytes),
}

impl Text {
    pub fn bytes(&self) -> &[u8] {
        match self {
            Self::Str(text) => text.as_bytes(),
            Self::Bytes(bytes) => bytes,
        }
    }
}

pub fn parse_row<'a>(json: &'a str, answer: Option<&'a Text>) -> Row<'a> {
    Row::parse(json.as_bytes()).with_answer(answer.map(Text::bytes))
}
