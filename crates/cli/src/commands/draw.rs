//! `hanoi draw`

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use hanoi_core::{Control, Drawing, Verdict};

use crate::args::{PuzzleArgs, Resources, With};
use crate::{Outcome, input, output, progress};

const MAX_LISTED_MOVES: usize = 100_000;

/// Draw an animation or the state graph, as GIF or SVG
#[derive(Debug, clap::Args)]
#[command(mut_arg("bare", |arg| arg.help("The number of disks [default: 4]")))]
#[command(after_help = "\
Limits: an animation has at most 64 disks and 1023 moves. The graph has three pegs, at most 8 disks and 100,000 moves. A peg's name has at most 32 characters.

Examples:
  hanoi draw 4 -o hanoi.gif
  hanoi draw --start 14-x-23 --still -o position.svg
  hanoi draw 5 --graph --moves reply.txt -o detour.svg")]
pub struct Draw {
    /// The picture to write: a .gif or an .svg
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Draw this list of moves, in any form that `hanoi check` reads
    #[arg(long, value_name = "FILE")]
    moves: Option<PathBuf>,
    /// Draw the start alone
    #[arg(long, conflicts_with_all = ["moves", "graph", "goal"])]
    still: bool,
    /// Draw every position as a Sierpiński triangle, with the paths on it (SVG only)
    #[arg(long)]
    graph: bool,
    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    resources: Resources,
}

impl Draw {
    pub fn run(self) -> Result<Outcome> {
        let extension = self.output.extension().unwrap_or_default().to_ascii_lowercase();
        let render: fn(&Drawing, &Control) -> Result<Vec<u8>, hanoi_core::Error> =
            match (extension.to_str(), self.graph) {
                (Some("svg"), true) => |drawing, control| drawing.graph(control).map(Into::into),
                (Some("svg"), false) => |drawing, control| drawing.svg(control).map(Into::into),
                (Some("gif"), false) => Drawing::gif,
                (_, true) => bail!("the graph is drawn as SVG: give a name that ends in .svg"),
                (_, false) => bail!("the picture's name has to end in .gif or .svg"),
            };
        let (puzzle, report) = input::puzzle_with_moves(
            self.puzzle.options()?,
            self.moves.as_deref(),
            MAX_LISTED_MOVES,
            &self.resources,
        )?;
        let moves =
            report.as_ref().map(|report| report.played().to_vec()).or(self.still.then(Vec::new));
        let drawing =
            Drawing::new(&puzzle).peg_names(self.puzzle.board.names()).with(moves, Drawing::moves);
        // Within the watch, so that Ctrl-C cannot leave the temporary file behind.
        progress::watch(self.resources.control(), |control| {
            replace_file(&self.output, &render(&drawing, control)?)
                .with_context(|| format!("cannot write {:?}", self.output))
        })?;
        if let Some(report) = report.filter(|report| report.verdict() != Verdict::Solved) {
            output::remark(format_args!(
                "note: the picture ends at the last legal move. {}",
                report.headline()
            ));
        }
        Ok(Outcome::Done)
    }
}

/// Writes under a temporary name and then renames, so that a failure leaves the old file whole.
fn replace_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // A link stays a link, and the file that it names is replaced.
    let path = &path.canonicalize().unwrap_or_else(|_| path.into());
    let folder =
        path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // Created the usual way, so that a new file has the usual permissions.
    let mut file = tempfile::Builder::new()
        .prefix(".hanoi-")
        .make_in(folder, |name| std::fs::File::create_new(name))?;
    if let Ok(old) = path.metadata() {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist(path).map(drop).map_err(|failure| failure.error)
}
