//! `hanoi watch`

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use hanoi_core::{Disk, Solution};

use crate::args::{PuzzleArgs, Resources};
use crate::output::counted;
use crate::tui::watch::{SPEEDS, Settings, WatchScreen};
use crate::tui::{check_size, session};
use crate::{Outcome, progress};

const MAX_LISTED_MOVES: usize = 2_000_000;

/// Watch a solution, or anyone's list of moves, in the terminal
#[derive(Debug, clap::Args)]
#[command(mut_arg("bare", |arg| arg.help("The number of disks, up to 1000 [default: 4]")))]
#[command(after_help = "\
Examples:
  hanoi watch 5 --follow 1 --parity
  hanoi watch 64
  hanoi watch 3 --moves reply.txt")]
pub struct Watch {
    /// Replay this list of up to 2,000,000 moves, in any form that `hanoi check` reads
    #[arg(long, value_name = "FILE")]
    moves: Option<PathBuf>,
    /// Highlight one disk and trace its cycle
    #[arg(long, value_name = "D")]
    follow: Option<usize>,
    /// Colour the disks by parity
    #[arg(long)]
    parity: bool,
    /// Moves a second, from 0.25 to 4096
    #[arg(long, default_value = "2")]
    speed: f64,
    /// Begin paused
    #[arg(long)]
    paused: bool,
    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    resources: Resources,
}

impl Watch {
    pub fn run(self) -> Result<Outcome> {
        ensure!(SPEEDS.contains(&self.speed), "--speed is from 0.25 to 4096 moves a second");
        let (puzzle, report) = crate::commands::shown::puzzle_with_moves(
            self.puzzle.options()?,
            self.moves.as_deref(),
            MAX_LISTED_MOVES,
            &self.resources,
        )?;
        check_size(&puzzle)?;
        let disk = |number| Disk::new(number).filter(|_| number <= puzzle.disks());
        let followed = self
            .follow
            .map(|number| {
                disk(number).with_context(|| {
                    format!("--follow: there is no disk {number} among {}", puzzle.disks())
                })
            })
            .transpose()?;
        session::require_terminal(
            "watch",
            "`hanoi draw -o FILE.gif` for an animation, or `hanoi solve --format states`",
        )?;

        let (solution, ending) = match report {
            Some(report) => (
                Solution::from_moves(puzzle.rules(), puzzle.start(), report.played().to_vec())?,
                report.headline(),
            ),
            None => {
                let solution =
                    progress::watch(self.resources.control(), |control| puzzle.solve(control))?;
                let presumed = if solution.is_proven() { "" } else { "presumed " };
                let ending = format!(
                    "Solved in {}, the {presumed}minimum.",
                    counted(solution.length().brief(), "move")
                );
                (solution, ending)
            }
        };
        let (names, has_colour) = (self.puzzle.board.names(), session::has_colour());
        let settings = Settings {
            names: names.clone(),
            has_colour,
            by_parity: self.parity,
            followed,
            speed: self.speed,
            is_paused: self.paused,
        };
        session::run(&mut WatchScreen::new(puzzle, solution, ending, settings))
    }
}
