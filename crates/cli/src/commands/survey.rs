//! `hanoi survey`

use anyhow::Result;
use hanoi_core::Position;
use serde::Serialize;

use crate::args::{Board, Resources, Size, Start};
use crate::chart::BarChart;
use crate::output::json_line;
use crate::{Outcome, progress};

/// Count the positions at each distance from the start
#[derive(Debug, clap::Args)]
#[command(mut_arg("bare", |arg| arg.help("The number of disks")))]
#[command(after_help = "\
A survey takes up to 5 million layers: on three pegs, 22 disks under classic rules and 14 under others. On more pegs, --memory is the limit: a tower of 16 disks on four pegs needs about 0.1 GB.

Examples:
  hanoi survey 8 --pegs 4
  hanoi survey --start 14-x-23 --rules cyclic --json")]
pub struct Survey {
    /// Also list the positions of the last layer
    #[arg(long)]
    farthest: bool,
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

#[derive(Serialize)]
struct SurveyJson<'a> {
    #[serde(flatten)]
    survey: &'a hanoi_core::Survey,
    #[serde(skip_serializing_if = "Option::is_none")]
    farthest: Option<Vec<Position>>,
}

impl Survey {
    pub fn run(self) -> Result<Outcome> {
        self.board.refuse_idle_names(self.start.start.is_some())?;
        let puzzle =
            self.board.options(self.size.disks(), self.start.start.as_deref(), None)?.build()?;
        let (survey, farthest) = progress::watch(self.resources.control(), |control| {
            if self.farthest {
                puzzle
                    .survey_with_farthest(control)
                    .map(|(survey, farthest)| (survey, Some(farthest)))
            } else {
                puzzle.survey(control).map(|survey| (survey, None))
            }
        })?;
        if self.json {
            return super::show(json_line(&SurveyJson { survey: &survey, farthest }));
        }
        let listed = farthest.map_or(String::new(), |positions| {
            positions
                .iter()
                .fold("\nFarthest:\n".into(), |text, position| text + &format!("  {position}\n"))
        });
        let (layers, eccentricity, width, states) =
            (survey.layers(), survey.eccentricity(), survey.width(), survey.states());
        let chart = BarChart(
            ["Distance", "Positions"],
            (0..).zip(layers.iter().map(|&width| width.into())),
        );
        super::show(format_args!(
            "{chart}\nEccentricity: {eccentricity}\nWidth: {width}\nStates: {states}\n{listed}"
        ))
    }
}
