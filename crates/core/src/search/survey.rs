//! How many positions lie at each distance from a start.

use super::forecast::{Extent, within_limits};
use super::frontier::Frontier;
use super::limits::{Monitor, Stop};
use super::space::Space;
use super::with_best_frontier;
use crate::error::{Error, Result};
use crate::puzzle::{Position, Puzzle};
use crate::work::Control;

const MAX_LAYERS: f64 = 5e6;
/// A position with its lists, and as text.
const BYTES_A_LISTED_POSITION: u64 = 400;

/// Every position of a puzzle, by its distance from the start.
#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize)]
pub struct Survey {
    pub(crate) layers: Vec<u64>,
    pub(crate) width: u64,
    pub(crate) states: u64,
    pub(crate) eccentricity: u64,
}

impl Survey {
    /// The number of positions at distance 0, 1, 2 …
    pub fn layers(&self) -> &[u64] {
        &self.layers
    }

    /// The greatest distance from the start.
    pub fn eccentricity(&self) -> u64 {
        self.eccentricity
    }

    /// The size of the largest layer.
    pub fn width(&self) -> u64 {
        self.width
    }

    /// The number of positions.
    pub fn states(&self) -> u64 {
        self.states
    }
}

impl Puzzle {
    /// Visits every position from the start; the goal plays no part. Memory is its only limit,
    /// but for the 5 million layers that three pegs may have.
    ///
    /// # Errors
    ///
    /// [`Limit`](crate::ErrorKind::Limit) beyond that size, or beyond the memory or the budget of
    /// `control`. [`Cancelled`](crate::ErrorKind::Cancelled) if `control` cancels it.
    pub fn survey(&self, control: &Control) -> Result<Survey> {
        Ok(self.survey_listing(false, control)?.0)
    }

    /// The same, with the positions of the last layer.
    pub fn survey_with_farthest(&self, control: &Control) -> Result<(Survey, Vec<Position>)> {
        self.survey_listing(true, control)
    }

    fn survey_listing(
        &self,
        lists_farthest: bool,
        control: &Control,
    ) -> Result<(Survey, Vec<Position>)> {
        check_layers("a survey has", self, self.disks())?;
        let space = Space::new(self.rules(), self.pegs(), self.disks())?;
        let run = |space: Space, monitor: &mut Monitor, lists_farthest: bool| {
            monitor.total = Some(space.positions() as u64);
            with_best_frontier!(space, F => {
                let mut frontier = F::new(space).start_from(&[space.encode(self.start().homes())]);
                let layers = spread(space, &mut frontier, monitor)?;
                if lists_farthest && frontier.width() * BYTES_A_LISTED_POSITION > monitor.limit {
                    return Err(Stop::OutOfMemory);
                }
                Ok((layers, if lists_farthest { frontier.codes() } else { Vec::new() }))
            })
        };
        let (layers, farthest) = within_limits(
            space,
            Extent::Survey,
            control,
            |space, monitor| run(space, monitor, false).map(drop),
            |monitor| run(space, monitor, lists_farthest),
        )?;
        let (eccentricity, width) =
            (layers.len() as u64 - 1, layers.iter().copied().max().unwrap_or(0));
        let survey = Survey { eccentricity, width, states: layers.iter().sum(), layers };
        Ok((survey, farthest.into_iter().map(|code| space.decode(code)).collect()))
    }
}

/// Only on three pegs do the layers grow about as fast as the positions.
pub(super) fn check_layers(job: &str, puzzle: &Puzzle, disks: usize) -> Result<()> {
    let rules = puzzle.rules();
    let most = MAX_LAYERS.log(if rules == crate::Rules::Classic { 2.0 } else { 3.0 }) as usize;
    if puzzle.pegs() == 3 && disks > most {
        return Err(Error::limit(format!(
            "{job} at most 5 million layers: on three pegs with {rules} rules that is at most {most} disks"
        )));
    }
    Ok(())
}

/// Advances to the last layer, and gives the width of each. Under all our rules, every position can
/// be reached.
pub(super) fn spread(
    space: Space,
    frontier: &mut impl Frontier,
    monitor: &mut Monitor,
) -> Result<Vec<u64>, Stop> {
    let mut left = (space.pegs as u128).pow(space.disks as u32);
    while left > frontier.width().into() {
        assert!(frontier.width() > 0, "{left} positions were never reached");
        left -= u128::from(frontier.width());
        frontier.advance_within(monitor, 0)?;
    }
    monitor.layer(frontier.width(), frontier.bytes(), |_| Ok(()))?;
    Ok(std::mem::take(&mut monitor.widths))
}
