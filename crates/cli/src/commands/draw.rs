//! `hanoi draw`

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use hanoi_core::{Control, Drawing, Verdict};

use crate::args::{PuzzleArgs, Resources, With, big_number};
use crate::{Outcome, output, progress};

const MAX_LISTED_MOVES: usize = 100_000;

/// Draw an animation, a position, the tree of calls or the state graph
#[derive(Debug, clap::Args)]
#[command(mut_arg("bare", |arg| arg.help("The number of disks [default: 4]")))]
#[command(group = clap::ArgGroup::new("picture").args(["still", "step", "filmstrip", "calls", "graph", "speed"]))]
#[command(after_help = "\
Limits: 64 disks, and 32 characters in a peg's name. An animation has at most 1023 moves, and a filmstrip 127. The \
graph has three pegs, at most 8 disks and 100,000 moves.

Examples:
  hanoi draw 4 -o hanoi.gif
  hanoi draw 4 --calls -o tree.png
  hanoi draw --start 14-x-23 --still -o position.svg
  hanoi draw 5 --graph --moves reply.txt -o detour.svg")]
pub struct Draw {
    /// The picture to write: .svg, .gif for the pegs, or .png for anything still
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Draw this list of moves, in any form that `hanoi check` reads
    #[arg(long, value_name = "FILE")]
    moves: Option<PathBuf>,
    /// The animation's moves a second, 0.1 to 25 [default: faster for a longer list]
    #[arg(long, value_name = "M")]
    speed: Option<f32>,
    /// Draw the start alone
    #[arg(long, conflicts_with_all = ["moves", "goal"])]
    still: bool,
    /// Draw the position after K moves
    #[arg(long, value_name = "K", allow_negative_numbers = true)]
    step: Option<String>,
    /// Draw all the positions in a grid
    #[arg(long)]
    filmstrip: bool,
    /// Draw the recursion's tree of calls, for up to 6 disks
    #[arg(long, conflicts_with = "moves")]
    calls: bool,
    /// Draw every position as a Sierpiński triangle, with the paths on it
    #[arg(long)]
    graph: bool,
    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    resources: Resources,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum FileType {
    Svg,
    Gif,
    Png,
}

impl Draw {
    pub fn run(self) -> Result<Outcome> {
        let file_type = self.file_type()?;
        let step = self.step.as_ref().map(|text| big_number("--step", text)).transpose()?;
        let (puzzle, report) = crate::commands::shown::puzzle_with_moves(
            self.puzzle.options()?,
            self.moves.as_deref(),
            MAX_LISTED_MOVES,
            &self.resources,
        )?;
        let drawing = Drawing::new(&puzzle)
            .peg_names(self.puzzle.board.names().clone())
            .with(self.still.then(Vec::new), Drawing::moves)
            .with(report.as_ref(), Drawing::graded)
            .with(step, Drawing::step)
            .with(self.speed, Drawing::speed);
        let picture = progress::watch(self.resources.control(), |control| {
            self.render(&drawing, file_type, control)
        })?;
        output::replace_file(&self.output, &picture)?;
        if let Some(report) =
            report.filter(|report| report.verdict() != Verdict::Solved && self.step.is_none())
        {
            output::remark(format_args!(
                "note: the list does not solve the puzzle. {}",
                report.headline()
            ));
        }
        Ok(Outcome::Done)
    }

    fn file_type(&self) -> Result<FileType> {
        let is_diagram = self.filmstrip || self.calls || self.graph;
        let extension = self.output.extension().unwrap_or_default().to_ascii_lowercase();
        Ok(match extension.to_str() {
            Some("svg") => FileType::Svg,
            Some("") if output::is_written_through(&self.output) => FileType::Svg,
            Some("png") => {
                ensure!(
                    is_diagram || self.still || self.step.is_some(),
                    "a PNG cannot move: add --still, --step or --filmstrip, or write a .gif or an .svg"
                );
                FileType::Png
            }
            _ if is_diagram => {
                bail!("this is drawn as SVG or PNG: give a name that ends in .svg or .png")
            }
            Some("gif") => FileType::Gif,
            _ => bail!("the picture's name has to end in .gif or .svg, or for a still in .png"),
        })
    }

    fn render(&self, drawing: &Drawing, file_type: FileType, control: &Control) -> Result<Vec<u8>> {
        let svg = match file_type {
            FileType::Gif => return Ok(drawing.gif(control)?),
            _ if self.filmstrip => drawing.filmstrip(control)?,
            _ if self.calls => drawing.calls()?,
            _ if self.graph => drawing.graph(control)?,
            _ => drawing.svg(control)?,
        };
        if file_type == FileType::Png { output::png(&svg) } else { Ok(svg.into()) }
    }
}
