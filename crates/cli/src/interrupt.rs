//! Ctrl-C. It ends the process with 130 at once, except while a command that has something to
//! tidy up or report is watching for it. A later Ctrl-C always ends it, and so does the first if
//! the report is stuck behind a reader that has stopped reading.

use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock, Once};
use std::time::Duration;

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

#[cfg(unix)]
const ENDING_SIGNALS: [i32; 2] = [SIGTERM, signal_hook::consts::SIGHUP];
#[cfg(not(unix))]
const ENDING_SIGNALS: [i32; 1] = [SIGTERM];

/// Signals closer than this are one: `timeout` sends one to the process and one to its group.
const SAME_PRESS: Duration = Duration::from_millis(250);
/// After Ctrl-C, a write that takes longer than this is given up.
const STALL: Duration = Duration::from_millis(500);

/// Counts the beginnings and the ends of waits for a reader, so it is odd during one.
static WAITS: AtomicU64 = AtomicU64::new(0);
static EXITS_AT_ONCE: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(AtomicBool::new(true)));
static RAISED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

pub fn install() {
    // Should a handler be refused, Ctrl-C still ends the process.
    if is_heeded(&SIGINT) {
        let _ = flag::register_conditional_shutdown(
            SIGINT,
            crate::Outcome::Interrupted as i32,
            EXITS_AT_ONCE.clone(),
        );
        let _ = flag::register(SIGINT, RAISED.clone());
    }
    // With a handler, a file-size limit is a failed write that we can report, not a kill.
    #[cfg(unix)]
    let _ = flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
}

/// Lets `work` finish before a signal ends the process, so that it leaves nothing half done.
pub fn with_signals_put_off<T>(work: impl FnOnce() -> T) -> T {
    let (is_over, caught) = (Arc::new(AtomicBool::new(false)), Arc::new(AtomicUsize::new(0)));
    for signal in ENDING_SIGNALS.into_iter().filter(is_heeded) {
        let _ = flag::register_conditional_default(signal, is_over.clone());
        let _ = flag::register_usize(signal, caught.clone(), signal as usize);
    }
    let exited_at_once = EXITS_AT_ONCE.swap(false, Ordering::SeqCst);
    let outcome = work();
    EXITS_AT_ONCE.store(exited_at_once, Ordering::SeqCst);
    is_over.store(true, Ordering::SeqCst);
    if let signal @ 1.. = caught.load(Ordering::SeqCst) {
        let _ = signal_hook::low_level::emulate_default_handler(signal as i32);
    }
    outcome
}

fn follow_first_press() {
    while !was_raised() {
        std::thread::sleep(SAME_PRESS);
    }
    loop {
        let waits = WAITS.load(Ordering::SeqCst);
        std::thread::sleep(SAME_PRESS);
        EXITS_AT_ONCE.store(true, Ordering::SeqCst);
        std::thread::sleep(STALL - SAME_PRESS);
        if waits % 2 == 1 && waits == WAITS.load(Ordering::SeqCst) {
            signal_hook::low_level::exit(crate::Outcome::Interrupted as i32);
        }
    }
}

/// Lives as long as a write to a pipe or a terminal. The system resumes such a write after a
/// signal, so the writer cannot notice Ctrl-C by itself.
pub struct WaitForReader(());

impl WaitForReader {
    pub fn begin() -> Self {
        WAITS.fetch_add(1, Ordering::SeqCst);
        Self(())
    }
}

impl Drop for WaitForReader {
    fn drop(&mut self) {
        WAITS.fetch_add(1, Ordering::SeqCst);
    }
}

/// As [`with_signals_put_off`], but a signal also cancels `work`, as Ctrl-C does.
#[cfg(unix)]
pub fn with_signals_cancelling<T>(work: impl FnOnce() -> T) -> T {
    ENDING_SIGNALS
        .into_iter()
        .filter(is_heeded)
        .for_each(|signal| _ = flag::register(signal, RAISED.clone()));
    with_signals_put_off(work)
}

pub fn was_raised() -> bool {
    RAISED.load(Ordering::SeqCst)
}

/// While this lives, Ctrl-C only raises a flag.
pub struct Watch(());

impl Watch {
    pub fn begin() -> Self {
        static ARMING: Once = Once::new();
        ARMING.call_once(|| drop(std::thread::Builder::new().spawn(follow_first_press)));
        EXITS_AT_ONCE.store(false, Ordering::SeqCst);
        Self(())
    }

    pub fn flag(&self) -> Arc<AtomicBool> {
        RAISED.clone()
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        stop_watching();
    }
}

/// From now on Ctrl-C ends the process at once, unless it has come and its summary is yet to be printed.
pub fn stop_watching() {
    EXITS_AT_ONCE.fetch_or(!was_raised(), Ordering::SeqCst);
}

/// False for a signal that we were started to ignore, as a hangup is under `nohup`.
#[cfg(unix)]
pub fn is_heeded(signal: &i32) -> bool {
    !action_of(*signal, None).is_ok_and(|action| action.sa_sigaction == libc::SIG_IGN)
}

#[cfg(not(unix))]
pub fn is_heeded(_: &i32) -> bool {
    true
}

/// Returns the action for a signal, and replaces it with `new`, which an earlier call returned.
/// signal-hook has no way to put an action back.
#[cfg(unix)]
#[allow(unsafe_code)]
pub fn action_of(signal: i32, new: Option<&libc::sigaction>) -> std::io::Result<libc::sigaction> {
    let new = new.map_or(std::ptr::null(), std::ptr::from_ref);
    // SAFETY: All zeroes is a valid `sigaction`, and both pointers are valid or null. `new` was
    // installed for this signal before, so it holds no handler that could not already run.
    unsafe {
        let mut old = std::mem::zeroed();
        match libc::sigaction(signal, new, &mut old) {
            0 => Ok(old),
            _ => Err(std::io::Error::last_os_error()),
        }
    }
}
