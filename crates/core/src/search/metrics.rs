//! Distances between all pairs of positions: a survey from one of each set of alike positions.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::frontier::Frontier;
use super::limits::{Monitor, Stop};
use super::space::{Code, Space};
use super::survey::spread;
use super::symmetry::symmetries;
use super::with_best_frontier;
use crate::error::wording::counted;
use crate::error::{Error, Result};
use crate::puzzle::{Position, Rules};
use crate::work::{Control, Progress, parallel};

const SOURCES_A_JOB: usize = 16;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Metrics {
    pub diameter: u64,
    pub radius: u64,
    /// Over all ordered pairs.
    pub total_distance: u64,
}

impl Metrics {
    const OF_NOTHING: Self = Self { diameter: 0, radius: u64::MAX, total_distance: 0 };

    pub(crate) fn new(rules: Rules, pegs: usize, disks: usize, control: &Control) -> Result<Self> {
        let group = symmetries(&Space::new(rules, pegs, 0)?, &[]);
        let most_disks =
            (most_visits(rules, pegs) * group.len() as f64).log((pegs * pegs) as f64) as usize;
        if disks > most_disks {
            return Err(Error::limit(format!(
                "a summary measures the distance between every two positions: on {pegs} pegs with {rules} rules \
                 that takes up to {}, in a few minutes",
                counted(most_disks, "disk")
            )));
        }
        let space = Space::new(rules, pegs, disks)?;
        let with_orbit_size = |position: Position| {
            let code = space.encode(position.homes());
            let images = || group.iter().map(|renaming| renaming.apply(&space, code));
            let is_least = images().all(|image| image >= code);
            is_least.then(|| {
                (code, (group.len() / images().filter(|&image| image == code).count()) as u64)
            })
        };
        let sources: Vec<(Code, u64)> =
            Position::all(pegs, disks)?.filter_map(with_orbit_size).collect();
        let (single, done) = (control.quiet().threads(1), AtomicU64::new(0));
        let jobs = sources.chunks(SOURCES_A_JOB).collect();
        let parts = parallel::map(control.thread_count(), jobs, |job| {
            control.check_cancelled()?;
            let (done, total) =
                (done.fetch_add(job.len() as u64, Relaxed), Some(sources.len() as u64));
            control.tell(Progress { done, total, unit: "surveys", work: Some((done, total)) });
            let measured = with_best_frontier!(space, F => Self::of::<F>(space, job, &single));
            measured.map_err(|stop| {
                stop.into_error(|| Error::limit("a summary needs more memory than is allowed"))
            })
        });
        parts.into_iter().try_fold(Self::OF_NOTHING, |all, part| Ok(all.with(part?)))
    }

    fn of<F: Frontier>(
        space: Space,
        sources: &[(Code, u64)],
        control: &Control,
    ) -> Result<Self, Stop> {
        let tables = F::new(space);
        sources.iter().try_fold(Self::OF_NOTHING, |all, &(source, alike)| {
            let widths =
                spread(space, &mut tables.start_from(&[source]), &mut Monitor::new(control))?;
            let eccentricity = widths.len() as u64 - 1;
            let total: u64 = (0..).zip(widths).map(|(distance, width)| distance * width).sum();
            Ok(all.with(Self {
                diameter: eccentricity,
                radius: eccentricity,
                total_distance: alike * total,
            }))
        })
    }

    fn with(self, other: Self) -> Self {
        Self {
            diameter: self.diameter.max(other.diameter),
            radius: self.radius.min(other.radius),
            total_distance: self.total_distance + other.total_distance,
        }
    }
}

/// The positions that a few minutes can visit. Thin layers, and the plain frontier, are slower.
fn most_visits(rules: Rules, pegs: usize) -> f64 {
    match (pegs, rules) {
        (3, _) | (9, _) => 1e9,
        (_, Rules::Classic) => 5e10,
        _ => 1.5e10,
    }
}
