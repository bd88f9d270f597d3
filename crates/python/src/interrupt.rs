//! Long work without the GIL, and with Ctrl-C.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use hanoi_core::{Control, Error};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::convert::value_error;

pub type Flag = Arc<AtomicBool>;

/// Does `work` with a control that Ctrl-C cancels.
pub fn run<T: Send + 'static>(
    py: Python,
    control: Control,
    work: impl FnOnce(&Control) -> Result<T, Error> + Send + 'static,
) -> PyResult<T> {
    let flag = Flag::default();
    let control = control.cancel_flag(flag.clone());
    wait_for(py, &flag, move || work(&control))?.map_err(value_error)
}

/// Python handles signals only on the calling thread, so that one waits while another works.
pub fn wait_for<T: Send + 'static>(
    py: Python,
    cancel: &Flag,
    work: impl FnOnce() -> T + Send + 'static,
) -> PyResult<T> {
    let (sender, result) = mpsc::channel();
    std::thread::Builder::new().spawn(move || sender.send(work()).is_ok())?;
    py.detach(move || {
        loop {
            match result.recv_timeout(Duration::from_millis(50)) {
                Ok(value) => return Ok(value),
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(PyRuntimeError::new_err("hanoi failed internally"));
                }
                Err(RecvTimeoutError::Timeout) => Python::attach(|py| py.check_signals())
                    .inspect_err(|_| cancel.store(true, Ordering::Relaxed))?,
            }
        }
    })
}
