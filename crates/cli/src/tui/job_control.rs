//! Stopping for Ctrl-Z or SIGTSTP, with the terminal given back first.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::time::Duration;

use rustix::process::{Signal, kill_current_process_group};
use signal_hook::consts::{SIGCONT, SIGTSTP};
use signal_hook::flag::register_usize;

use super::takeover;
use crate::interrupt::action_of;

const NO_SIGNAL: usize = 0;
const STOP: usize = 1;
const CONTINUE: usize = 2;
/// A signal's handler may run on another thread, a moment after this one has been continued.
const HANDLER_DELAY: Duration = Duration::from_millis(50);

pub struct JobControl {
    /// Only the latest counts: a SIGCONT cancels a stop that has not happened yet.
    signal: Arc<AtomicUsize>,
    /// What SIGTSTP did before we caught it.
    usual_action: libc::sigaction,
}

impl JobControl {
    pub fn begin() -> io::Result<Self> {
        let (signal, usual_action) =
            (Arc::new(AtomicUsize::new(NO_SIGNAL)), action_of(SIGTSTP, None)?);
        register_usize(SIGTSTP, signal.clone(), STOP)?;
        register_usize(SIGCONT, signal.clone(), CONTINUE)?;
        Ok(Self { signal, usual_action })
    }

    /// Raw mode turns Ctrl-Z into a key, so we do what the terminal would, and stop the whole job:
    /// the shell gives no prompt while a script that started us is still running.
    pub fn suspend(&self) -> io::Result<()> {
        self.signal.store(STOP, SeqCst);
        self.stop(|| Ok(kill_current_process_group(Signal::TSTP)?))
    }

    /// Stops if a signal has asked for it. True if the process has been stopped since the last
    /// call, and so has to take the terminal again.
    pub fn was_stopped(&self) -> io::Result<bool> {
        if self.signal.load(SeqCst) == STOP {
            self.stop(|| signal_hook::low_level::raise(SIGTSTP))?;
        }
        Ok(self.signal.compare_exchange(CONTINUE, NO_SIGNAL, SeqCst, SeqCst).is_ok())
    }

    /// Returns once the process is continued. SIGSTOP would be simpler, but it also stops a job
    /// that no shell could continue, as under `ssh -t`. The system discards SIGTSTP there.
    fn stop(&self, send_signal: impl FnOnce() -> io::Result<()>) -> io::Result<()> {
        // If the shell has the terminal already, this in itself stops us until `fg`.
        takeover::give_back();
        std::thread::sleep(HANDLER_DELAY);
        if self.signal.swap(CONTINUE, SeqCst) == STOP {
            let handler = action_of(SIGTSTP, Some(&self.usual_action))?;
            let sent = send_signal();
            action_of(SIGTSTP, Some(&handler))?;
            sent?;
        }
        Ok(())
    }
}
