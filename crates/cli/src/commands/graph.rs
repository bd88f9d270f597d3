//! `hanoi graph`

use std::io::{self, IsTerminal};

use anyhow::{Result, ensure};
use hanoi_core::{GraphFormat, StateGraph};

use crate::args::{Board, Threads, one_of};
use crate::output::{self, Stdout, json_line};
use crate::sizes::Size;
use crate::{Outcome, progress};

/// Export the graph of all positions, or measure it
#[derive(Debug, clap::Args)]
#[command(mut_arg("bare", |arg| arg.help("The number of disks. With --summary, a range such as 1..6 gives a line for each size")))]
#[command(after_help = "\
An export takes up to 2^32 positions. A summary takes up to 10 disks on four classic pegs, which is a few minutes' work.

Examples:
  hanoi graph 3 --format dot | neato -Tsvg > graph.svg
  hanoi graph 4 --rules cyclic --format graphml > graph.graphml
  hanoi graph 6 --pegs 4 --summary")]
pub struct Graph {
    /// How to write the edges [default: csv]
    #[arg(long, conflicts_with_all = ["summary", "json", "threads"], value_parser = one_of::<GraphFormat>(&["csv", "dot", "graphml"]), ignore_case = true)]
    format: Option<GraphFormat>,
    /// Print the size, the diameter, the radius and the average distance
    #[arg(long)]
    summary: bool,
    /// Print the summary as JSON
    #[arg(long, requires = "summary")]
    json: bool,
    /// Write more than 1 GB to a file or a terminal
    #[arg(long, conflicts_with = "summary")]
    force: bool,
    #[command(flatten)]
    size: Size,
    #[command(flatten)]
    board: Board,
    #[command(flatten)]
    threads: Threads,
}

impl Graph {
    pub fn run(self) -> Result<Outcome> {
        ensure!(
            self.board.peg_names.is_none(),
            "--peg-names has no effect here: a graph names pegs by letter"
        );
        if let Some(sizes) = self.size.range()? {
            return self.sequence(sizes);
        }
        let graph =
            StateGraph::of(&self.board.options(self.size.one_alone()?, None, None)?.build()?);
        if !self.summary {
            let (mut out, bytes) = (Stdout::open()?, graph.least_bytes()?);
            if !self.force {
                out.refuse_to_flood(&bytes, "fewer disks")?;
                out.stop_at_flood();
            }
            progress::watch_if(self.threads.control(), !io::stdout().is_terminal(), |control| {
                graph.write(self.format.unwrap_or_default(), &mut out, control)
            })?;
            return Ok(Outcome::Done);
        }
        let summary = progress::watch(self.threads.control(), |control| graph.summary(control))?;
        if self.json {
            return super::show(json_line(&summary));
        }
        super::show(format_args!(
            "Positions: {}\nEdges: {}{}\nDiameter: {}\nRadius: {}\nAverage distance: {:.6}\n",
            summary.positions(),
            summary.edges(),
            if summary.is_directed() { ", directed" } else { "" },
            summary.diameter(),
            summary.radius(),
            summary.average_distance()
        ))
    }

    fn sequence(&self, sizes: Vec<usize>) -> Result<Outcome> {
        ensure!(self.summary, "a range of sizes needs --summary");
        if !self.json {
            output::remark("disks, positions, edges, diameter, radius, average distance");
        }
        for disks in sizes {
            let graph = StateGraph::of(&self.board.options(Some(disks), None, None)?.build()?);
            let summary = progress::watch(self.threads.control(), |it| graph.summary(it))?;
            let (positions, edges) = (summary.positions(), summary.edges());
            let (diameter, radius) = (summary.diameter(), summary.radius());
            let text = format!(
                "{positions} {edges} {diameter} {radius} {:.6}",
                summary.average_distance()
            );
            super::show_term(disks, text, self.json.then_some(summary))?;
        }
        Ok(Outcome::Done)
    }
}
