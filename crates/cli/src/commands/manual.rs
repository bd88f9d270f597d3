//! `hanoi completions` and `hanoi man`, both made from the definition of the command line.

use std::io::Write;

use anyhow::Result;
use clap::Command;

use crate::Outcome;
use crate::output::Stdout;

/// Those that few users meet, and that `--help` therefore leaves out.
const RARE_LIMITS: &str = "\
A number has at most 1,000,000 digits, and an @FILE 32 MB.
Your own peg names take at most 10,000 bytes in all.
A row of a batch has at most 128 MB.
A student's zip unpacks to at most 200 MB, and a class's to 4 GB.
A game log takes back at most 1,000,000 moves in a row.
A task's solution has at most 100 MB, and a worksheet 1000 puzzles.";

/// Print a shell's completion script
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  source <(hanoi completions bash)
  hanoi completions fish > ~/.config/fish/completions/hanoi.fish")]
pub struct Completions {
    /// The shell
    shell: clap_complete::Shell,
}

impl Completions {
    pub fn run(self, mut cli: Command) -> Result<Outcome> {
        // Into memory first, because the generator panics on a failed write.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut cli, "hanoi", &mut script);
        Stdout::open()?.write_all(&script)?;
        Ok(Outcome::Done)
    }
}

/// Print the manual page
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  hanoi man | man -l -
  hanoi man > ~/.local/share/man/man1/hanoi.1")]
pub struct Man {}

impl Man {
    /// One page for everything: the usual list of subcommands would point to pages that do not exist.
    pub fn run(self, cli: Command) -> Result<Outcome> {
        let mut cli = cli.disable_help_subcommand(true);
        cli.build();
        let overview = clap_mangen::Man::new(cli.clone());
        let mut page = Vec::new();
        overview.render_title(&mut page)?;
        overview.render_name_section(&mut page)?;
        overview.render_synopsis_section(&mut page)?;
        write_verbatim(
            &mut page,
            "SH OVERVIEW",
            &cli.get_after_help().cloned().unwrap_or_default().to_string(),
        )?;
        writeln!(page, ".SH COMMANDS")?;
        for command in cli.get_subcommands() {
            let help = command.clone().term_width(72).render_long_help().to_string();
            write_verbatim(&mut page, &format!("SS \"hanoi {}\"", command.get_name()), &help)?;
        }
        write_verbatim(&mut page, "SH LIMITS", RARE_LIMITS)?;
        Stdout::open()?.write_all(&page)?;
        Ok(Outcome::Done)
    }
}

fn write_verbatim(page: &mut Vec<u8>, heading: &str, text: &str) -> std::io::Result<()> {
    writeln!(page, ".{heading}\n.nf")?;
    for line in text.lines() {
        writeln!(page, "\\&{}", line.trim_end().replace('\\', "\\e").replace('-', "\\-"))?;
    }
    writeln!(page, ".fi")
}
