//! The core's errors as exceptions, with their advice in terms of keyword arguments.

use hanoi_core::{Advice, Error, ErrorKind, OptionName};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

pyo3::create_exception!(
    hanoi,
    LimitError,
    PyValueError,
    "The input is sound, but beyond a limit of size, memory or search."
);

pub fn value_error(error: Error) -> PyErr {
    let message = error.worded(keyword);
    match error.kind() {
        ErrorKind::Limit => LimitError::new_err(message),
        _ => PyValueError::new_err(message),
    }
}

/// A [`hanoi_core::Spelling`].
pub fn keyword(advice: &Advice) -> Option<String> {
    use OptionName::{Algorithm, Format, Still, Trace};
    let option = Some(advice.option())
        .filter(|option| ![Algorithm, Format, Still, Trace].contains(option))?;
    Some(match advice.value() {
        Some(number) if number.parse::<u64>().is_ok() => format!("{option}={number}"),
        Some(text) => format!("{option}={text:?}"),
        None => format!("{option}="),
    })
}
