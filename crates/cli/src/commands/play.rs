//! `hanoi play`

use std::fs::File;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use hanoi_core::{Game, PegNames, Position, Rules};

use crate::args::{PuzzleArgs, Resources};
use crate::tui::play::PlayScreen;
use crate::tui::{check_size, session};
use crate::{Outcome, output};

/// Play in the terminal, with undo and exact hints
#[derive(Debug, clap::Args)]
#[command(mut_arg("bare", |arg| arg.help("The number of disks, up to 1000, or the start, such as 14-x-23 [default: 4]")))]
#[command(after_help = "\
Pick up and drop with a peg's digit or letter, the arrow keys or the mouse. The other keys are shown on screen. \"Finish\" makes at most a million moves for you.

Examples:
  hanoi play
  hanoi play 8 --pegs 4
  hanoi play --start 14-x-23 --record game.csv
  hanoi play --resume game.csv")]
pub struct Play {
    /// Log the game as CSV while it goes on; `hanoi check FILE` grades it
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Go on with a game log, and append to it
    #[arg(long, value_name = "FILE", conflicts_with_all = ["record", "bare", "disks", "start", "goal", "pegs", "rules"])]
    resume: Option<PathBuf>,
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
        let resumed = self
            .resume
            .as_deref()
            .map(|path| Resumed::open(path).with_context(|| format!("cannot resume {path:?}")));
        let (game, log, time_before) = match resumed.transpose()? {
            Some(Resumed { game, log, time }) => (game, Some(log), time),
            None => {
                let puzzle = self.resources.build(&self.puzzle.options()?.default_disks(4))?;
                (Game::new(&puzzle), None, Duration::ZERO)
            }
        };
        let names = self.puzzle.board.names();
        ensure!(
            names.pegs().is_none_or(|pegs| pegs == game.puzzle().pegs()),
            "--peg-names has to name each of the game's {} pegs",
            game.puzzle().pegs()
        );
        check_size(game.puzzle())?;
        session::require_terminal(
            "play",
            "`hanoi next` for a hint, or `hanoi check` to grade moves",
        )?;
        let log = log.or(self.record.as_deref().map(|path| self.create_log(path)).transpose()?);
        let mut screen = PlayScreen::new(
            game,
            names.clone(),
            session::has_colour(),
            self.resources.control(),
            log,
        );
        screen.time_before = time_before;
        let outcome = session::run(&mut screen)?;
        let game = screen.controller.recorded();
        output::print(game.summary() + "\n")?;
        if !game.is_solved() && game.statistics().moves() > 0 {
            output::print(format_args!("To go on: {}\n", self.command_to_go_on(game)))?;
        }
        Ok(outcome)
    }

    fn command_to_go_on(&self, game: &Game) -> String {
        let (puzzle, names) = (game.puzzle(), self.puzzle.board.names());
        let log = self.resume.iter().chain(&self.record).find(|path| path.is_file());
        // The padding helps only where positions stand in a column.
        let stacks = |position: &Position| {
            let text = position.to_string();
            let stacks = text
                .split('-')
                .map(|stack| &stack[stack.find(|c| c != 'x').unwrap_or(stack.len() - 1)..]);
            stacks.collect::<Vec<_>>().join("-")
        };
        let mut options = match log {
            Some(path) => vec![("resume", path.to_string_lossy().into_owned())],
            None => vec![("start", stacks(game.position())), ("goal", stacks(puzzle.goal()))],
        };
        if log.is_none() && puzzle.rules() != Rules::Classic {
            options.push(("rules", puzzle.rules().to_string()));
        }
        if *names != PegNames::Letters {
            options.push(("peg-names", names.to_string()));
        }
        let written = options.iter().map(|(flag, value)| {
            let between = if value.starts_with('-') { '=' } else { ' ' };
            format!(" --{flag}{between}{}", shlex::try_quote(value).unwrap_or_default())
        });
        format!("hanoi play{}", written.collect::<String>())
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

struct Resumed {
    game: Game,
    log: File,
    /// Of the last row.
    time: Duration,
}

impl Resumed {
    fn open(path: &Path) -> Result<Self> {
        ensure!(path.is_file(), "there is no such file");
        let (mut log, mut text) = (open_log(path)?, String::new());
        File::open(path)?.read_to_string(&mut text).context("it is not text in UTF-8")?;
        let (mut kept, whole_rows) = (text.len(), text.rfind('\n').map_or(0, |end| end + 1));
        let game_of = |text: &str| Game::from_log(text.trim_start_matches('\u{feff}'));
        // A full disk or a crash may leave half a row.
        let game = game_of(&text).or_else(|error| {
            kept = whole_rows;
            game_of(&text[..kept]).map_err(|_| error)
        })?;
        let (text, line_end) = (&text[..kept], if kept == whole_rows { "" } else { "\n" });
        let mut longer = game.clone();
        longer.refuse_nonsense();
        let with_new_row = game_of(&format!("{text}{line_end}{}", longer.take_log(Duration::ZERO)));
        ensure!(
            with_new_row.is_ok_and(|read| read.statistics() == longer.statistics()),
            "its columns are not as `play` writes them, so new rows would not fit; save it as CSV with commas"
        );
        log.set_len(kept as u64)?;
        log.write_all(line_end.as_bytes())?;
        let seconds = text.lines().rev().find_map(|row| row.split(',').next()?.parse().ok());
        let time =
            seconds.and_then(|seconds: f64| Duration::try_from_secs_f64(seconds.min(1e9)).ok());
        Ok(Self { game, log, time: time.unwrap_or_default() })
    }
}
