//! The graph of all positions and moves: its edges for other programs, and its own figures.

use std::io::{BufWriter, Write};

use super::metrics::Metrics;
use crate::error::choices::named_choices;
use crate::error::wording::counted;
use crate::error::{Error, Result};
use crate::notation::PegNames;
use crate::puzzle::{Count, Move, Peg, Position, Puzzle, Rules};
use crate::work::Control;

const MAX_POSITIONS: f64 = (1u64 << 32) as f64;
const POSITIONS_A_REPORT: u64 = 1 << 12;

/// How a [`StateGraph`] is written.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum GraphFormat {
    /// The columns `source,target,disk,from,to`.
    #[default]
    Csv,
    /// For Graphviz.
    Dot,
    /// For networkx, igraph and Gephi.
    GraphMl,
}

named_choices!(GraphFormat, "format", Csv = "csv", Dot = "dot", GraphMl = "graphml");

/// A node for each position, and an edge for each move. If every move can be taken back, it is
/// undirected and has one edge for the two.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct StateGraph {
    rules: Rules,
    pegs: usize,
    disks: usize,
}

/// The figures of a [`StateGraph`]. A position's *eccentricity* is the greatest distance from it.
#[derive(Debug, Clone, PartialEq, serde::Serialize)]
pub struct GraphSummary {
    positions: u64,
    edges: u64,
    directed: bool,
    diameter: u64,
    radius: u64,
    average_distance: f64,
    total_distance: Count,
}

impl GraphSummary {
    /// The number of nodes.
    pub fn positions(&self) -> u64 {
        self.positions
    }

    /// The number of edges.
    pub fn edges(&self) -> u64 {
        self.edges
    }

    /// Whether some move cannot be taken back.
    pub fn is_directed(&self) -> bool {
        self.directed
    }

    /// The greatest eccentricity.
    pub fn diameter(&self) -> u64 {
        self.diameter
    }

    /// The least eccentricity.
    pub fn radius(&self) -> u64 {
        self.radius
    }

    /// The mean over all ordered pairs of different positions; 0 if there are none.
    pub fn average_distance(&self) -> f64 {
        self.average_distance
    }

    /// The sum over those pairs, from which the mean follows exactly.
    pub fn total_distance(&self) -> &Count {
        &self.total_distance
    }
}

impl StateGraph {
    /// The graph of the puzzle's disks, pegs and rules. Its start and goal play no part.
    pub fn of(puzzle: &Puzzle) -> Self {
        Self { rules: puzzle.rules(), pegs: puzzle.pegs(), disks: puzzle.disks() }
    }

    /// Measures the distance between every two positions.
    ///
    /// # Errors
    ///
    /// [`Limit`](crate::ErrorKind::Limit) if that would take more than a few minutes, and
    /// [`Cancelled`](crate::ErrorKind::Cancelled) if `control` cancels it.
    pub fn summary(&self, control: &Control) -> Result<GraphSummary> {
        let Metrics { diameter, radius, total_distance } =
            Metrics::new(self.rules, self.pegs, self.disks, control)?;
        let positions = self.positions()?;
        Ok(GraphSummary {
            positions,
            edges: self.edges()?,
            directed: self.rules.is_directed(self.pegs),
            diameter,
            radius,
            average_distance: total_distance as f64 / (positions * (positions - 1)).max(1) as f64,
            total_distance: total_distance.into(),
        })
    }

    /// No format is shorter than this.
    #[doc(hidden)]
    pub fn least_bytes(&self) -> Result<Count> {
        Ok((self.edges()? * (2 * self.disks + ",,1,A,B\n".len()) as u64).into())
    }

    /// Writes each edge with its move. A node is named by its disks' pegs, largest disk first.
    ///
    /// # Errors
    ///
    /// [`Limit`](crate::ErrorKind::Limit) beyond 2^32 positions, [`Io`](crate::ErrorKind::Io) if
    /// `out` fails, and [`Cancelled`](crate::ErrorKind::Cancelled) if `control` cancels it.
    pub fn write(
        &self,
        format: GraphFormat,
        out: &mut impl Write,
        control: &Control,
    ) -> Result<()> {
        let (positions, is_directed) = (self.positions()?, self.rules.is_directed(self.pegs));
        let mut out = BufWriter::with_capacity(1 << 16, out);
        let (opening, ending) = frame(format, is_directed);
        out.write_all(opening.as_bytes())?;
        for (done, position) in (0u64..).zip(Position::all(self.pegs, self.disks)?) {
            if done.is_multiple_of(POSITIONS_A_REPORT) {
                control.check_cancelled()?;
                control.report(done, Some(positions), "positions");
            }
            let source = position.peg_per_disk(&PegNames::Letters);
            match format {
                GraphFormat::Csv => {}
                GraphFormat::Dot => writeln!(out, "  \"{source}\";")?,
                GraphFormat::GraphMl => writeln!(out, "    <node id=\"{source}\"/>")?,
            }
            for step in
                position.legal_moves(self.rules).filter(|step| is_directed || step.from < step.to)
            {
                let (mut target, place) = (source.clone(), self.disks - step.disk.number());
                target.replace_range(place..=place, PegNames::Letters.label(step.to));
                write_edge(&mut out, format, is_directed, [&source, &target], step)?;
            }
        }
        out.write_all(ending.as_bytes())?;
        Ok(out.flush()?)
    }

    fn positions(&self) -> Result<u64> {
        let most = (MAX_POSITIONS.log(self.pegs as f64) + 1e-9) as usize;
        if self.disks > most {
            let (pegs, most) = (self.pegs, counted(most, "disk"));
            return Err(Error::limit(format!(
                "a graph has at most 2^32 positions: on {pegs} pegs, {most}"
            )));
        }
        Ok((self.pegs as u64).pow(self.disks as u32))
    }

    /// Two pegs allow one move, one way or the other, unless both are empty.
    fn edges(&self) -> Result<u64> {
        let each_way = (self.positions()? - (self.pegs as u64 - 2).pow(self.disks as u32)) / 2;
        let pairs =
            Peg::all(self.pegs).flat_map(|from| Peg::all(self.pegs).map(move |to| (from, to)));
        let ways =
            pairs.filter(|&(from, to)| self.rules.connects(self.pegs, from, to)).count() as u64;
        Ok(each_way * if self.rules.is_directed(self.pegs) { ways } else { ways / 2 })
    }
}

/// What comes before the first node, and after the last edge.
fn frame(format: GraphFormat, is_directed: bool) -> (String, &'static str) {
    match format {
        GraphFormat::Csv => ("source,target,disk,from,to\n".into(), ""),
        GraphFormat::Dot => {
            (format!("{} hanoi {{\n", if is_directed { "digraph" } else { "graph" }), "}\n")
        }
        GraphFormat::GraphMl => {
            let keys = [("disk", "int"), ("from", "string"), ("to", "string")].map(|(name, kind)| {
                format!("  <key id=\"{name}\" for=\"edge\" attr.name=\"{name}\" attr.type=\"{kind}\"/>\n")
            });
            let opening = format!(
                "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n\
                 <graphml xmlns=\"http://graphml.graphdrawing.org/xmlns\">\n{}  <graph id=\"hanoi\" edgedefault=\"{}\">\n",
                keys.concat(),
                if is_directed { "directed" } else { "undirected" }
            );
            (opening, "  </graph>\n</graphml>\n")
        }
    }
}

fn write_edge(
    out: &mut impl Write,
    format: GraphFormat,
    is_directed: bool,
    [source, target]: [&str; 2],
    Move { disk, from, to }: Move,
) -> std::io::Result<()> {
    let (disk, link) = (disk.number(), if is_directed { "->" } else { "--" });
    match format {
        GraphFormat::Csv => writeln!(out, "{source},{target},{disk},{from},{to}"),
        GraphFormat::Dot => {
            writeln!(out, "  \"{source}\" {link} \"{target}\" [disk={disk}, from={from}, to={to}];")
        }
        GraphFormat::GraphMl => writeln!(
            out,
            "    <edge source=\"{source}\" target=\"{target}\"><data key=\"disk\">{disk}</data>\
             <data key=\"from\">{from}</data><data key=\"to\">{to}</data></edge>"
        ),
    }
}
