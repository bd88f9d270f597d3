//! The command line, and a module for each command.

mod at;
mod check;
mod count;
mod distance;
mod draw;
mod explore;
mod generate;
mod graph;
mod manual;
mod next;
mod patterns;
mod play;
mod shown;
mod solve;
mod survey;
mod tasks;
mod watch;

use std::ffi::OsString;

use anyhow::{Result, bail};
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::{Outcome, interrupt, output};

const WHERE_TO_BEGIN: &str = "\
Examples:
  hanoi 4                 Solve four disks
  hanoi play              Play in the terminal
  hanoi next 14-x-23      The best move from a position
  hanoi patterns 4        Learn to solve it by hand
  hanoi explore 3         Find a solution by brute force
  hanoi check FILE -n 4   Grade a list of moves

A position lists each peg's disks: 14-x-23 has 1 and 4 on A, nothing on B, and 2 and 3 on C.
Limits: 1,000,000 disks and 9 pegs. `hanoi man` has the others.
Exit codes: 0 done, 1 a negative answer, 2 bad input or a limit, 130 interrupted.";

/// The Tower of Hanoi, exact from any position and at any size
#[derive(Debug, Parser)]
#[command(name = "hanoi", bin_name = "hanoi", version, max_term_width = 100, after_help = WHERE_TO_BEGIN)]
#[command(override_usage = "hanoi <N> [OPTIONS]\n       hanoi <COMMAND> [OPTIONS]")]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Debug, Subcommand)]
enum Command {
    Solve(solve::Solve),
    Next(next::Next),
    Distance(distance::Distance),
    At(at::At),
    Patterns(patterns::Patterns),
    Explore(explore::Explore),
    Count(count::Count),
    Survey(survey::Survey),
    Graph(graph::Graph),
    Check(check::Check),
    Generate(generate::Generate),
    Tasks(tasks::Tasks),
    Play(play::Play),
    Watch(watch::Watch),
    Draw(draw::Draw),
    Completions(manual::Completions),
    Man(manual::Man),
}

pub fn run(mut arguments: Vec<OsString>) -> Result<Outcome> {
    if arguments.get(1).is_some_and(implies_solve) {
        if let Some(command) = arguments[1..]
            .iter()
            .find_map(|word| word.to_str().filter(|word| Command::has_subcommand(word)))
        {
            bail!("the command comes first: hanoi {command} …");
        }
        arguments.insert(1, "solve".into());
    }
    arguments.iter_mut().for_each(mark_empty_first_peg);
    let mut cli = Cli::command();
    if let Some(command) = arguments.get(1).and_then(|name| cli.find_subcommand(name)) {
        crate::flags::keep_to(command);
    }
    let has_controls = arguments.iter().any(|word| word.to_string_lossy().contains(is_unprintable));
    let matches = cli.try_get_matches_from_mut(arguments);
    let command = match matches.and_then(|matches| Cli::from_arg_matches(&matches)) {
        Ok(Cli { command: Some(command) }) => command,
        Ok(Cli { command: None }) => return show(Cli::command().render_help().ansi()),
        Err(help) if !help.use_stderr() => return show(help.render().ansi()),
        // Clap repeats a bad value as it is.
        Err(error) if has_controls => {
            output::remark(error.to_string().trim_end().replace(is_unprintable, "\u{fffd}"));
            return Ok(Outcome::BadInput);
        }
        Err(error) => error.exit(),
    };
    match command {
        Command::Solve(command) => command.run(),
        Command::Next(command) => command.run(),
        Command::Distance(command) => command.run(),
        Command::At(command) => command.run(),
        Command::Patterns(command) => command.run(),
        Command::Explore(command) => command.run(),
        Command::Count(command) => command.run(),
        Command::Survey(command) => command.run(),
        Command::Graph(command) => command.run(),
        Command::Check(command) => command.run(),
        Command::Generate(command) => command.run(),
        Command::Tasks(command) => command.run(),
        Command::Play(command) => command.run(),
        Command::Watch(command) => command.run(),
        Command::Draw(command) => command.run(),
        Command::Completions(command) => command.run(Cli::command()),
        Command::Man(command) => command.run(Cli::command()),
    }
}

fn is_unprintable(character: char) -> bool {
    character.is_control() && character != '\n'
}

/// `hanoi 4` and `hanoi --start …` are short for `hanoi solve …`.
fn implies_solve(first: &OsString) -> bool {
    let first = first.to_string_lossy();
    first.starts_with(|c: char| c.is_ascii_digit() || c == '-')
        && !["-h", "--help", "-V", "--version"].contains(&&*first)
}

/// `-12-3` is a position with nothing on A, which would be taken for an option.
fn mark_empty_first_peg(argument: &mut OsString) {
    let text = argument.to_string_lossy();
    let is_stacks = text.chars().all(|c| c.is_ascii_digit() || "-x,".contains(c))
        && text.matches('-').count() > 1;
    if is_stacks && text.starts_with('-') && text != "--" {
        *argument = format!("x{text}").into();
    }
}

/// Prints a command's whole result.
fn show(text: impl std::fmt::Display) -> Result<Outcome> {
    // Ctrl-C may have come too late for the work to notice.
    if interrupt::was_raised() {
        return Ok(Outcome::Interrupted);
    }
    output::print(text)?;
    Ok(Outcome::Done)
}

/// Prints the line for one size of a range as soon as it is found, as in the OEIS's b-files.
fn show_term(
    disks: usize,
    text: impl std::fmt::Display,
    json: Option<impl serde::Serialize>,
) -> Result<()> {
    #[derive(serde::Serialize)]
    struct Term<T> {
        disks: usize,
        #[serde(flatten)]
        figures: T,
    }
    Ok(output::print(match json {
        Some(figures) => output::json_line(&Term { disks, figures }),
        None => format!("{disks} {text}\n"),
    })?)
}

/// Says, beside the result, what the JSON key `proven` would.
fn remark_if_unproven(proven: bool) {
    if !proven {
        output::remark(
            "note: presumed optimal; Frame-Stewart is not proven for this tower, which is taller than any that distance --prove has confirmed",
        );
    }
}
