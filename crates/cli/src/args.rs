//! The options that commands share.

use std::ffi::OsStr;
use std::hash::{BuildHasher, RandomState};
use std::marker::PhantomData;
use std::str::FromStr;

use anyhow::{Context, Result, ensure};
use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use hanoi_core::{Control, Count, PegNames, Puzzle, PuzzleOptions, Rules};

use crate::sizes::Size;
use crate::{input, progress};

#[derive(Debug, Args)]
pub struct Start {
    /// The start: 14-x-23, [[4,1],[],[3,2]], ACCA, 0220, a tower's peg, or @FILE [default: A]
    #[arg(
        long,
        visible_alias = "from",
        value_name = "POS",
        allow_hyphen_values = true,
        help_heading = "Puzzle"
    )]
    pub start: Option<String>,
}

#[derive(Debug, Args)]
pub struct Goal {
    /// The goal, in any notation, or `any` for a tower on any peg but a starting tower's [default: a tower on the last peg]
    #[arg(
        long,
        visible_alias = "to",
        value_name = "POS",
        allow_hyphen_values = true,
        help_heading = "Puzzle"
    )]
    pub goal: Option<String>,
}

impl Goal {
    pub fn is_any(&self) -> bool {
        self.goal.as_ref().is_some_and(|goal| goal.trim().eq_ignore_ascii_case("any"))
    }
}

/// The pegs, and what is allowed on them.
#[derive(Debug, Args)]
pub struct Board {
    /// The number of pegs, 3 to 9 [default: 3, or as many as a position or --peg-names shows]
    #[arg(long, value_name = "P", help_heading = "Puzzle")]
    pegs: Option<usize>,
    /// Which pegs a disk may move between: classic, adjacent, cyclic, star, or the moves that are
    /// allowed, such as AB,BC,CA,BA [default: classic]
    #[arg(long, value_name = "R", value_parser = RULES, hide_possible_values = true, help_heading = "Puzzle")]
    rules: Option<Rules>,
    /// How pegs are written and read: letters, 0 or 1 (numbers from there), or your own names, such
    /// as source,spare,target
    #[arg(long, value_name = "NAMES", value_parser = PEG_NAMES, hide_possible_values = true, help_heading = "Puzzle")]
    pub peg_names: Option<PegNames>,
}

impl Board {
    pub fn names(&self) -> &PegNames {
        self.peg_names.as_ref().unwrap_or(&PegNames::Letters)
    }

    /// For output that names no peg. There, own names can only serve to read a position, or to
    /// give the number of pegs.
    pub fn refuse_idle_names(&self, has_position: bool) -> Result<()> {
        let is_idle = |named_pegs| !has_position && named_pegs == self.pegs.unwrap_or(3);
        ensure!(
            !self.names().pegs().is_some_and(is_idle),
            "--peg-names has no effect here: the output names no peg, and no position is given"
        );
        Ok(())
    }

    pub fn options(
        &self,
        disks: Option<usize>,
        start: Option<&str>,
        goal: Option<&str>,
    ) -> Result<PuzzleOptions> {
        Ok(PuzzleOptions::new()
            .with(disks, PuzzleOptions::disks)
            .with(self.pegs, PuzzleOptions::pegs)
            .with(self.rules, PuzzleOptions::rules)
            .with(self.peg_names.clone(), PuzzleOptions::peg_names)
            .with(start.map(input::argument).transpose()?, PuzzleOptions::start)
            .with(goal.map(input::argument).transpose()?, PuzzleOptions::goal))
    }
}

/// A whole puzzle.
#[derive(Debug, Args)]
pub struct PuzzleArgs {
    #[command(flatten)]
    size: Size,
    #[command(flatten)]
    start: Start,
    #[command(flatten)]
    goal: Goal,
    #[command(flatten)]
    pub board: Board,
}

impl PuzzleArgs {
    pub fn options(&self) -> Result<PuzzleOptions> {
        Ok(self.unsized_options()?.with(self.size.one()?, PuzzleOptions::disks))
    }

    /// For a range of sizes, the puzzle at each.
    pub fn sequence(&self) -> Result<Option<Vec<(usize, PuzzleOptions)>>> {
        let Some(sizes) = self.size.range()? else { return Ok(None) };
        let options = self.unsized_options()?;
        Ok(Some(sizes.into_iter().map(|disks| (disks, options.clone().disks(disks))).collect()))
    }

    fn unsized_options(&self) -> Result<PuzzleOptions> {
        self.board.options(None, self.size.start(&self.start)?, self.goal.goal.as_deref())
    }

    pub fn has_any_goal(&self) -> bool {
        self.goal.is_any()
    }

    pub fn refuse_idle_names(&self) -> Result<()> {
        self.board
            .refuse_idle_names(self.size.start(&self.start)?.is_some() || self.goal.goal.is_some())
    }
}

/// What a search may use.
#[derive(Debug, Args)]
pub struct Resources {
    /// The most memory for a search, such as 500MB or 8GB. A search moves at most 32 disks on four
    /// pegs, 21 on five to eight, and 16 on nine [default: half of what is available]
    #[arg(long, value_name = "SIZE", value_parser = size, help_heading = "Search")]
    memory: Option<u64>,
    #[command(flatten)]
    threads: Threads,
}

impl Resources {
    pub fn control(&self) -> Control {
        self.threads.control().with(self.memory, Control::memory)
    }

    /// The puzzle, which with `--goal any` may take a search.
    pub fn build(&self, options: &PuzzleOptions) -> Result<Puzzle> {
        Ok(progress::watch(self.control(), |control| options.build_with(control))?)
    }
}

#[derive(Debug, Args)]
pub struct Threads {
    /// How many threads to use, up to 256 [default: all cores]
    #[arg(long, value_name = "T", value_parser = clap::value_parser!(u16).range(1..=256), help_heading = "Search")]
    threads: Option<u16>,
}

impl Threads {
    pub fn control(&self) -> Control {
        Control::new().with(self.threads.map(usize::from), Control::threads)
    }
}

/// A seed that is short enough to type again.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000_000
}

/// Hands an option to a builder only if it was given.
pub trait With: Sized {
    fn with<T>(self, value: Option<T>, set: impl FnOnce(Self, T) -> Self) -> Self {
        match value {
            Some(value) => set(self, value),
            None => self,
        }
    }
}

impl<Builder> With for Builder {}

/// Parses one of the core's enums, and tells help and completions its names.
pub fn one_of<T>(names: &'static [&'static str]) -> impl TypedValueParser<Value = T>
where
    T: FromStr<Err = hanoi_core::Error> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(names).try_map(|name| name.parse::<T>())
}

pub const PEG_NAMES: OpenChoice<PegNames> = OpenChoice(&["letters", "0", "1"], PhantomData);
const RULES: OpenChoice<Rules> =
    OpenChoice(&["classic", "adjacent", "cyclic", "star"], PhantomData);

/// Takes whatever the core can read, and still tells completions the fixed choices.
#[derive(Debug, Clone, Copy)]
pub struct OpenChoice<T>(&'static [&'static str], PhantomData<T>);

impl<T> TypedValueParser for OpenChoice<T>
where
    T: FromStr<Err = hanoi_core::Error> + Clone + Send + Sync + 'static,
{
    type Value = T;

    fn parse_ref(
        &self,
        command: &clap::Command,
        argument: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<T, clap::Error> {
        // Clap's own message would repeat the value, control characters and all.
        let text = clap::builder::StringValueParser::new().parse_ref(command, argument, value)?;
        let flag = argument.and_then(clap::Arg::get_long).unwrap_or_default();
        text.parse().map_err(|error| {
            command
                .clone()
                .error(clap::error::ErrorKind::InvalidValue, format!("--{flag}: {error}"))
        })
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(self.0.iter().map(PossibleValue::new)))
    }
}

/// A number of any size, written out or in `@FILE`.
pub fn big_number(flag: &'static str, text: &str) -> Result<Count> {
    input::argument(text)?.parse().context(flag)
}

fn size(text: &str) -> Result<u64, &'static str> {
    text.parse()
        .map(|size: bytesize::ByteSize| size.as_u64())
        .map_err(|_| "write a size such as 500MB, 8GB or 2GiB")
}
