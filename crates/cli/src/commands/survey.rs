//! `hanoi survey`

use anyhow::Result;

use crate::args::{Board, Resources, Size, Start};
use crate::chart::bar_chart;
use crate::output::json_object;
use crate::{Outcome, progress};

/// Count the positions at each distance from the start
#[derive(Debug, clap::Args)]
#[command(after_help = "\
A survey takes up to 2^40 positions in 5 million layers, within --memory: 16 disks on four pegs need about 0.5 GB.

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
        let puzzle =
            self.board.options(self.size.disks(), self.start.start.as_deref(), None)?.build()?;
        let survey = progress::watch(self.resources.control(), |control| puzzle.survey(control))?;
        let hanoi_core::Survey { layers, radius, width, states, .. } = survey;
        if self.json {
            let layers: Vec<String> = layers.iter().map(u64::to_string).collect();
            let totals = [("radius", radius), ("width", width), ("states", states)]
                .map(|(key, value)| (key, value.to_string()));
            return super::show(
                json_object(
                    [("layers", format!("[{}]", layers.join(",")))].into_iter().chain(totals),
                ) + "\n",
            );
        }
        let chart =
            bar_chart(["Distance", "Positions"], (0..).zip(layers.into_iter().map(Into::into)));
        super::show(format_args!("{chart}\nRadius: {radius}\nWidth: {width}\nStates: {states}\n"))
    }
}
