//! Long work without the GIL, and with Ctrl-C.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use hanoi_core::{Control, Error};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::errors::value_error;

const POLL: Duration = Duration::from_millis(50);

pub type Flag = Arc<AtomicBool>;

/// Does `work` with a control that Ctrl-C cancels. A long search logs how long it will take.
pub fn run<T: Send + 'static>(
    py: Python,
    control: Control,
    work: impl FnOnce(&Control) -> Result<T, Error> + Send + 'static,
) -> PyResult<T> {
    let flag = Flag::default();
    let (began, has_told) = (Instant::now(), AtomicBool::new(false));
    let control = control.cancel_flag(flag.clone()).on_progress(move |progress| {
        if let Some(outlook) = progress.outlook(began.elapsed())
            && !has_told.swap(true, Ordering::Relaxed)
        {
            // With no handler of the user's own, Python writes this to standard error.
            let log = |py: Python| {
                let logger = py.import("logging")?.call_method1("getLogger", ("hanoi",))?;
                logger.call_method1("warning", (outlook,)).map(drop)
            };
            _ = Python::try_attach(log);
        }
    });
    wait_for(py, &flag, move || work(&control))?.map_err(value_error)
}

/// The same on the calling thread, for work that is often tiny and reports its progress often.
pub fn run_here<T: Send>(
    py: Python,
    control: Control,
    work: impl FnOnce(&Control) -> Result<T, Error> + Send,
) -> PyResult<T> {
    let (flag, state) = (Flag::default(), Arc::new(Mutex::new((Instant::now(), Ok(())))));
    let shared = state.clone();
    let control = control.cancel_flag(flag.clone()).on_progress(move |_| {
        if let Ok((polled, outcome @ Ok(()))) = shared.lock().as_deref_mut()
            && polled.elapsed() > POLL
        {
            *outcome = Python::attach(|py| py.check_signals());
            *polled = Instant::now();
            flag.store(outcome.is_err(), Ordering::Relaxed);
        }
    });
    let result = py.detach(|| work(&control));
    state.lock().map_or(Ok(()), |mut state| std::mem::replace(&mut state.1, Ok(())))?;
    result.map_err(value_error)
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
            match result.recv_timeout(POLL) {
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
