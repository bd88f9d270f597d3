//! How many positions lie at each distance from a start.

use super::forecast::within_limits;
use super::frontier::Frontier;
use super::limits::{Monitor, Stop};
use super::space::{Code, Space};
use super::with_best_frontier;
use crate::control::Control;
use crate::error::{Error, Result};
use crate::puzzle::Puzzle;

/// About an hour's work on four pegs.
const MAX_POSITIONS: f64 = (1u64 << 40) as f64;
const MAX_LAYERS: f64 = 5e6;

/// Every position of a puzzle, by its distance from the start.
///
/// ```
/// # use hanoi_core::*;
/// let survey = Puzzle::classic(2)?.survey(&Control::new())?;
/// assert_eq!(survey.layers(), [1, 2, 2, 4]);
/// assert_eq!(survey.radius(), 3);
/// assert_eq!(survey.width(), 4);
/// assert_eq!(survey.states(), 9);
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize)]
pub struct Survey {
    pub(crate) layers: Vec<u64>,
    pub(crate) radius: u64,
    pub(crate) width: u64,
    pub(crate) states: u64,
}

impl Survey {
    /// The number of positions at distance 0, 1, 2 …
    pub fn layers(&self) -> &[u64] {
        &self.layers
    }

    /// The greatest distance.
    pub fn radius(&self) -> u64 {
        self.radius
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
    /// Visits every position from the start; the goal plays no part. It takes up to 2^40
    /// positions in up to 5 million layers.
    ///
    /// # Errors
    ///
    /// [`Limit`](crate::ErrorKind::Limit) beyond that size, or beyond the memory or the budget of
    /// `control`. [`Cancelled`](crate::ErrorKind::Cancelled) if `control` cancels it.
    ///
    /// # Examples
    ///
    /// ```
    /// use hanoi_core::{Control, PuzzleOptions};
    /// let puzzle = PuzzleOptions::new().disks(8).pegs(4).build().unwrap();
    /// assert_eq!(puzzle.survey(&Control::new()).unwrap().radius(), 33);
    /// ```
    pub fn survey(&self, control: &Control) -> Result<Survey> {
        check_size(self)?;
        let space = Space::new(self.rules(), self.pegs(), self.disks())?;
        let run = |space: Space, monitor: &mut Monitor| {
            let start = space.encode(self.start().homes());
            monitor.total = Some(space.positions() as u64);
            with_best_frontier!(space, F => widths::<F>(space, start, monitor))
        };
        let layers = within_limits(
            space,
            0.8,
            control,
            |space, monitor| run(space, monitor).map(drop),
            |monitor| run(space, monitor),
        )?;
        let (radius, width) = (layers.len() as u64 - 1, layers.iter().copied().max().unwrap_or(0));
        Ok(Survey { radius, width, states: layers.iter().sum(), layers })
    }
}

fn check_size(puzzle: &Puzzle) -> Result<()> {
    let by_positions = MAX_POSITIONS.log(puzzle.pegs() as f64);
    // Only on three pegs do the layers grow about as fast as the positions.
    let by_layers = match (puzzle.pegs(), puzzle.rules()) {
        (4.., _) => by_positions,
        (_, crate::Rules::Classic) => MAX_LAYERS.log2(),
        _ => MAX_LAYERS.log(3.0),
    };
    let most = (by_positions.min(by_layers) + 1e-9) as usize;
    if puzzle.disks() > most {
        let (pegs, rules) = (puzzle.pegs(), puzzle.rules());
        return Err(Error::limit(format!(
            "a survey takes at most 2^40 positions in 5 million layers: on {pegs} pegs with {rules} rules that is {most} disks, if memory allows"
        )));
    }
    Ok(())
}

fn widths<F: Frontier>(space: Space, start: Code, monitor: &mut Monitor) -> Result<Vec<u64>, Stop> {
    let (mut frontier, mut widths) = (F::new(space).start_from(&[start]), Vec::new());
    while frontier.width() > 0 {
        widths.push(frontier.width());
        frontier.advance_within(monitor, size_of_val(&widths[..]) as u64)?;
    }
    Ok(widths)
}
