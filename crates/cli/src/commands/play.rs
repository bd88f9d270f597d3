//! `hanoi play`

use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use hanoi_core::Game;

use crate::args::{PuzzleArgs, Resources};
use crate::tui::play::PlayScreen;
use crate::tui::{check_size, session};
use crate::{Outcome, output};

/// Play in the terminal, with undo and exact hints
#[derive(Debug, clap::Args)]
#[command(mut_arg("bare", |arg| arg.help("The number of disks, up to 1000 [default: 4]")))]
#[command(after_help = "\
Pick up and drop with a peg's digit, the arrow keys or the mouse. The other keys are shown on screen. \"Finish\" makes at most a million moves for you.

Examples:
  hanoi play
  hanoi play 8 --pegs 4
  hanoi play --start 14-x-23 --record game.csv")]
pub struct Play {
    /// Log the game as CSV while it goes on; `hanoi check FILE` grades it
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Overwrite the log if it exists
    #[arg(long, requires = "record")]
    force: bool,
    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    resources: Resources,
}

impl Play {
    pub fn run(self) -> Result<Outcome> {
        let puzzle = self.resources.build(&self.puzzle.options()?.default_disks(4))?;
        check_size(&puzzle)?;
        session::require_terminal(
            "play",
            "`hanoi next` for a hint, or `hanoi check` to grade moves",
        )?;
        let log = self.record.as_deref().map(|path| self.create_log(path)).transpose()?;
        let mut screen = PlayScreen::new(
            Game::new(&puzzle),
            self.puzzle.board.names(),
            session::has_colour(),
            self.resources.control(),
            log,
        );
        let outcome = session::run(&mut screen)?;
        output::print(screen.controller.game().summary() + "\n")?;
        Ok(outcome)
    }

    fn create_log(&self, path: &Path) -> Result<File> {
        let create = || {
            ensure!(
                self.force || !path.is_file(),
                "it exists already; choose another name, or add --force to overwrite it"
            );
            let log = open_log(path)?;
            if log.metadata()?.is_file() {
                log.set_len(0)?;
            }
            Ok(log)
        };
        create().with_context(|| format!("cannot write {path:?}"))
    }
}

/// For this game alone: a second game's rows would mix with ours.
fn open_log(path: &Path) -> Result<File> {
    output::check_may_overwrite(path)?;
    let log = File::options().create(true).append(true).open(path)?;
    #[cfg(unix)]
    ensure!(
        rustix::fs::flock(&log, rustix::fs::FlockOperation::NonBlockingLockExclusive)
            != Err(rustix::io::Errno::WOULDBLOCK),
        "another game is being recorded in it"
    );
    Ok(log)
}
