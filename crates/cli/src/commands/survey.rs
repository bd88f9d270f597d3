//! `hanoi survey`

use anyhow::{Result, ensure};
use hanoi_core::{Count, Position, PuzzleOptions};
use serde::Serialize;

use crate::args::{Board, Resources, Start, With};
use crate::chart::BarChart;
use crate::output::{self, json_line};
use crate::sizes::Size;
use crate::{Outcome, progress};

/// Count the positions at each distance from the start
#[derive(Debug, clap::Args)]
#[command(mut_arg("bare", |arg| arg.help("The number of disks, or the start. A range such as 1..15 gives a line for each size")))]
#[command(after_help = "\
A survey takes up to 5 million layers: on three pegs, 22 disks under classic rules and 14 under others. On more pegs, --memory is the limit: a tower of 16 disks on four pegs needs about 0.1 GB.

Examples:
  hanoi survey 8 --pegs 4
  hanoi survey 1..15 --pegs 4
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
    /// In a range: to the tower on the last peg.
    #[serde(skip_serializing_if = "Option::is_none")]
    distance: Option<&'a Count>,
}

impl Survey {
    pub fn run(self) -> Result<Outcome> {
        let start = self.size.start(&self.start)?;
        self.board.refuse_idle_names(start.is_some())?;
        let options = self.board.options(None, start, None)?;
        if let Some(sizes) = self.size.range()? {
            return self.sequence(&options, sizes);
        }
        let puzzle = options.with(self.size.one()?, PuzzleOptions::disks).build()?;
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
            return super::show(json_line(&SurveyJson {
                survey: &survey,
                farthest,
                distance: None,
            }));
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

    fn sequence(&self, options: &PuzzleOptions, sizes: Vec<usize>) -> Result<Outcome> {
        ensure!(!self.farthest, "--farthest takes one size");
        if !self.json {
            output::remark(
                "disks, eccentricity, distance to the tower on the last peg, width, states",
            );
        }
        for disks in sizes {
            let puzzle = options.clone().disks(disks).build()?;
            let survey = &progress::watch(self.resources.control(), |it| puzzle.survey(it))?;
            let distance = progress::watch(self.resources.control(), |it| puzzle.distance(it))?;
            let (farthest, tower) = (survey.eccentricity(), distance.moves());
            let text = format!("{farthest} {tower} {} {}", survey.width(), survey.states());
            let json = SurveyJson { survey, farthest: None, distance: Some(tower) };
            super::show_term(disks, text, self.json.then_some(json))?;
        }
        Ok(Outcome::Done)
    }
}
