//! `hanoi survey`

use anyhow::Result;

use crate::args::{Board, Resources, Size, Start};
use crate::chart::BarChart;
use crate::output::json_line;
use crate::{Outcome, progress};

/// Count the positions at each distance from the start
#[derive(Debug, clap::Args)]
#[command(mut_arg("bare", |arg| arg.help("The number of disks")))]
#[command(after_help = "\
A survey takes up to 2^40 positions in 5 million layers: 22 disks on three classic pegs, 14 under other rules, and 20 on four pegs. It keeps within --memory: 16 disks on four pegs need about 0.5 GB.

Examples:
  hanoi survey 8 --pegs 4
  hanoi survey --start 14-x-23 --rules cyclic --json")]
pub struct Survey {
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    size: Size,
    #[command(flatten)]
    start: Start,
    #[command(flatten)]
    board: Board,
    #[command(flatten)]
    resources: Resources,
}

impl Survey {
    pub fn run(self) -> Result<Outcome> {
        self.board.refuse_idle_names(self.start.start.is_some())?;
        let puzzle =
            self.board.options(self.size.disks(), self.start.start.as_deref(), None)?.build()?;
        let survey = progress::watch(self.resources.control(), |control| puzzle.survey(control))?;
        if self.json {
            return super::show(json_line(&survey));
        }
        let (layers, radius, width, states) =
            (survey.layers(), survey.radius(), survey.width(), survey.states());
        let chart = BarChart(
            ["Distance", "Positions"],
            (0..).zip(layers.iter().map(|&width| width.into())),
        );
        super::show(format_args!("{chart}\nRadius: {radius}\nWidth: {width}\nStates: {states}\n"))
    }
}
