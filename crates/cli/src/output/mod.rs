//! Printing results and remarks.

mod file;
mod json;
mod png;
mod stdout;

use std::fmt::Display;
use std::io::{self, BufWriter, Write};

use anstream::{AutoStream, ColorChoice};
use clap::builder::styling::{AnsiColor, Style};

pub use file::{check_may_overwrite, is_written_through, replace_file, try_writing};
pub use json::{json_line, json_members};
pub use png::png;
pub use stdout::{Stdout, ignore_closed_pipe};

use crate::blocking::Blocking;
use crate::interrupt;

pub const STRONG: Style = Style::new().bold();
pub const GOOD: Style = AnsiColor::Green.on_default();
pub const BAD: Style = AnsiColor::Red.on_default();
pub const ACCENT: Style = AnsiColor::Cyan.on_default();

/// Prints a whole result. Its colours are dropped unless they reach a terminal that wants them.
pub fn print(text: impl Display) -> io::Result<()> {
    let out = Stdout::open()?;
    let colours = AutoStream::auto(out.file.try_clone()?).current_choice();
    ignore_closed_pipe(write_whole(out, colours, text))
}

/// Prints a line that is not part of the result. If that fails there is nowhere left to say so.
pub fn remark(text: impl Display) {
    let _wait = interrupt::WaitForReader::begin();
    let colours = anstream::stderr().current_choice();
    let _ = write_whole(Blocking(io::stderr()), colours, format_args!("{text}\n"));
}

fn write_whole(
    out: impl Write + 'static,
    colours: ColorChoice,
    text: impl Display,
) -> io::Result<()> {
    let out: Box<dyn Write> = Box::new(BufWriter::with_capacity(64 << 10, out));
    let mut out = match colours {
        ColorChoice::AlwaysAnsi => AutoStream::always_ansi(out),
        _ => AutoStream::never(out),
    };
    write!(out, "{text}").and_then(|()| out.flush())
}

pub fn paint(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}

/// A number with its noun: "1 move", "2 moves".
pub fn counted(number: impl Display, noun: &str) -> String {
    let number = number.to_string();
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}

/// Right-aligned columns under a bold header.
pub fn table(header: &[impl AsRef<str>], rows: &[impl AsRef<[String]>]) -> Vec<String> {
    let header: Vec<String> = header.iter().map(|name| name.as_ref().into()).collect();
    let rows = || rows.iter().map(AsRef::as_ref);
    let width = |column: usize| {
        rows().chain([&header[..]]).map(|row| row[column].chars().count()).max().unwrap_or(0)
    };
    let widths: Vec<usize> = (0..header.len()).map(width).collect();
    let line = |row: &[String]| {
        let cells: Vec<String> =
            row.iter().zip(&widths).map(|(cell, width)| format!("{cell:>width$}")).collect();
        cells.join("  ")
    };
    [paint(STRONG, line(&header))].into_iter().chain(rows().map(line)).collect()
}
