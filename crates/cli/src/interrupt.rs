//! Ctrl-C. It ends the process with 130 at once, except while a command that has something to
//! tidy up or report is watching for it. A second Ctrl-C always ends it.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use signal_hook::{consts::SIGINT, flag};

static EXITS_AT_ONCE: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(AtomicBool::new(true)));
static RAISED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

pub fn install() {
    // Should a handler be refused, Ctrl-C still ends the process.
    let _ = flag::register_conditional_shutdown(
        SIGINT,
        crate::Outcome::Interrupted as i32,
        EXITS_AT_ONCE.clone(),
    );
    let _ = flag::register(SIGINT, EXITS_AT_ONCE.clone());
    let _ = flag::register(SIGINT, RAISED.clone());
    // With a handler, a file-size limit is a failed write that we can report, not a kill.
    #[cfg(unix)]
    let _ = flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
}

pub fn was_raised() -> bool {
    RAISED.load(Ordering::SeqCst)
}

/// While this lives, Ctrl-C only raises a flag.
pub struct Watch(());

impl Watch {
    pub fn begin() -> Self {
        EXITS_AT_ONCE.store(false, Ordering::SeqCst);
        Self(())
    }

    pub fn flag(&self) -> Arc<AtomicBool> {
        RAISED.clone()
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        EXITS_AT_ONCE.store(true, Ordering::SeqCst);
    }
}
