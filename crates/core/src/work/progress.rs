//! What long work tells its caller.

use std::time::Duration;

use crate::error::wording::counted;

/// How far long work has come.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Progress {
    pub(crate) done: u64,
    pub(crate) total: Option<u64>,
    pub(crate) unit: &'static str,
    /// Of a search: the work so far, and that which is expected in all, if its trials can tell.
    pub(crate) work: Option<(u64, Option<u64>)>,
}

impl Progress {
    /// How many units are done.
    pub fn done(&self) -> u64 {
        self.done
    }

    /// How many there will be, where that is known.
    pub fn total(&self) -> Option<u64> {
        self.total
    }

    /// What is being counted, as a plural noun.
    pub fn unit(&self) -> &'static str {
        self.unit
    }

    /// For a search that will be long, about how long, or that this cannot be told. The core has no
    /// clock, so it takes the time since the work began.
    pub fn outlook(&self, elapsed: Duration) -> Option<String> {
        let ((done, expected), so_far) = (self.work?, elapsed.as_secs_f64());
        let Some(expected) = expected.filter(|&expected| 2 * expected > done) else {
            return (so_far > 30.0).then(|| "how long this search will take cannot be told".into());
        };
        let seconds = so_far * expected as f64 / done.max(1) as f64;
        let units = [("year", 3.156e7), ("day", 86400.0), ("hour", 3600.0), ("minute", 60.0)];
        let (unit, length) = units.into_iter().find(|it| seconds > 2.0 * it.1).unwrap_or(units[3]);
        // The first seconds say too little about the speed.
        (so_far > 4.0 && seconds > 60.0).then(|| {
            format!(
                "this search will take about {}",
                counted((seconds / length).round() as u64, unit)
            )
        })
    }
}
