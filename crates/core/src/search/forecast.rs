//! Whether a search will fit in memory, told from the same search with fewer disks.

use super::has_kernel;
use super::limits::{Monitor, Stop};
use super::space::Space;
use crate::advice::{Advice, Change, OptionName};
use crate::control::Control;
use crate::error::{Error, Result};
use crate::wording::{counted, size_in_words};

/// A trial covers about this many positions, with the kernel and without, which takes milliseconds.
const TRIAL_POSITIONS: [f64; 2] = [2e7, 4e5];
/// Growth is uneven from disk to disk, so only a forecast this far beyond the limit is trusted.
const MARGIN: f64 = 4.0;
/// The growth to assume when saying what would fit.
const LIKELY_SHARE: f64 = 0.82;

/// Runs `search` within the limits of `control`. `trial` does the same job in a smaller space.
///
/// Each disk multiplies the positions by the number of pegs, and the memory by some share of
/// that. A refusal assumes no more than `sure_share`, because a false one is worse than a late one.
pub(super) fn within_limits<T>(
    space: Space,
    sure_share: f64,
    control: &Control,
    trial: impl Fn(Space, &mut Monitor) -> Result<(), Stop>,
    search: impl FnOnce(&mut Monitor) -> Result<T, Stop>,
) -> Result<T> {
    let control = &control.on_pegs(space.pegs);
    let mut monitor = Monitor::new(control);
    let limit = monitor.limit;
    // A search with a budget is short anyway, and one that fits whole needs no forecast.
    let is_at_risk = control.budget.is_none()
        && space.positions() * if has_kernel(space.pegs) { 1.0 } else { 32.0 } > limit as f64;
    let forecast = is_at_risk.then(|| Forecast::new(space, trial)).flatten();
    let too_large = |needs: String| {
        let fitting = forecast.map_or(String::new(), |forecast| {
            let most = (1..space.disks).rev().find(|&disks| {
                forecast.bytes(disks, LIKELY_SHARE * space.pegs as f64) * 2.0 <= limit as f64
            });
            most.map_or(String::new(), |most| {
                format!("; one like it with about {} would fit", counted(most, "disk"))
            })
        });
        let limit = size_in_words(limit);
        Error::limit(format!(
            "a search of {} needs {needs}more than the {limit} allowed{fitting}",
            counted(space.disks, "disk")
        ))
        .advising(Advice::new(Change::Raise, OptionName::Memory).purpose("for this one"))
    };
    if forecast.is_some_and(|forecast| {
        forecast.bytes(space.disks, forecast.growth.min(sure_share * space.pegs as f64))
            > MARGIN * limit as f64
    }) {
        return Err(too_large("far ".into()));
    }
    search(&mut monitor).map_err(|stop| stop.into_error(|| too_large(String::new())))
}

#[derive(Debug, Clone, Copy)]
struct Forecast {
    disks: usize,
    peak: f64,
    /// The factor for each further disk.
    growth: f64,
}

impl Forecast {
    fn new(space: Space, trial: impl Fn(Space, &mut Monitor) -> Result<(), Stop>) -> Option<Self> {
        let disks =
            TRIAL_POSITIONS[usize::from(!has_kernel(space.pegs))].log(space.pegs as f64) as usize;
        if disks >= space.disks {
            return None;
        }
        let control = Control::new().memory(u64::MAX);
        let peak = |disks| {
            let mut monitor = Monitor::new(&control);
            trial(space.with_disks(disks), &mut monitor).ok().map(|()| monitor.peak as f64)
        };
        let (peak, lower) = (peak(disks)?, peak(disks - 3)?);
        Some(Self { disks, peak, growth: (peak / lower.max(1.0)).cbrt().max(1.0) })
    }

    fn bytes(&self, disks: usize, growth: f64) -> f64 {
        self.peak * growth.powi(disks as i32 - self.disks as i32)
    }
}
