//! Standard output and standard error.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufWriter, IoSlice, IsTerminal, Write};

use anyhow::{Result, bail};
use clap::builder::styling::{AnsiColor, Style};
use hanoi_core::Count;

pub const STRONG: Style = Style::new().bold();
pub const GOOD: Style = AnsiColor::Green.on_default();
pub const BAD: Style = AnsiColor::Red.on_default();
pub const ACCENT: Style = AnsiColor::Cyan.on_default();

/// More than this goes to a file or a terminal only with `--force`.
const LARGE_OUTPUT: u64 = 1_000_000_000;

/// Standard output without the standard library's line buffering, which would halve our speed.
pub struct Stdout {
    file: File,
    /// How many more bytes may be written.
    room: u64,
}

impl Stdout {
    pub fn open() -> io::Result<Self> {
        #[cfg(unix)]
        let handle = std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned();
        #[cfg(windows)]
        let handle = std::os::windows::io::AsHandle::as_handle(&io::stdout()).try_clone_to_owned();
        Ok(Self { file: handle.map_err(failed_write)?.into(), room: u64::MAX })
    }

    pub fn buffered() -> io::Result<BufWriter<Self>> {
        Ok(BufWriter::with_capacity(64 << 10, Self::open()?))
    }

    /// Fewer, larger handovers between us and the reader. Anything but a pipe just declines.
    pub fn enlarge_pipe(&self) {
        #[cfg(target_os = "linux")]
        let _ = rustix::pipe::fcntl_setpipe_size(&self.file, 1 << 20);
    }

    /// Refuses more than 1 GB unless it goes to a pipe or a device.
    pub fn refuse_to_flood(&self, bytes: &Count, shorteners: &str) -> Result<()> {
        if let Some(place) = self.floodable().filter(|_| *bytes > LARGE_OUTPUT.into()) {
            let size = size_in_words(bytes);
            bail!(
                "this would write at least {size} to {place}; shorten it with {shorteners}, pipe it, or add --force"
            );
        }
        Ok(())
    }

    /// The same limit for output whose size is not known in advance.
    pub fn stop_at_flood(&mut self) {
        if self.floodable().is_some() {
            self.room = LARGE_OUTPUT;
        }
    }

    fn floodable(&self) -> Option<&'static str> {
        match self.file.metadata() {
            _ if self.file.is_terminal() => Some("the terminal"),
            Ok(metadata) if metadata.is_file() => Some("a file"),
            _ => None,
        }
    }
}

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_vectored(&[IoSlice::new(bytes)])
    }

    fn write_vectored(&mut self, slices: &[IoSlice<'_>]) -> io::Result<usize> {
        if self.room == 0 {
            return Err(io::Error::other(
                "stopped after 1 GB of output; shorten it, pipe it, or add --force",
            ));
        }
        let written = self.file.write_vectored(slices).map_err(failed_write)?;
        self.room = self.room.saturating_sub(written as u64);
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// From the digits, because a size may be beyond any machine number.
fn size_in_words(bytes: &Count) -> String {
    let digits = bytes.to_string();
    let (power, whole) = ((digits.len() - 1) / 3, (digits.len() - 1) % 3 + 1);
    match ["bytes", "kB", "MB", "GB", "TB", "PB", "EB", "ZB", "YB"].get(power) {
        Some(unit) if whole == 3 || power == 0 => format!("{} {unit}", &digits[..whole]),
        Some(unit) => format!("{}.{} {unit}", &digits[..whole], &digits[whole..=whole]),
        None => format!("{}.{}e{} bytes", &digits[..1], &digits[1..2], digits.len() - 1),
    }
}

fn failed_write(error: io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot write the output: {error}"))
}

/// Prints a whole result. Its colours are dropped unless they reach a terminal that wants them.
pub fn print(text: impl Display) -> io::Result<()> {
    let mut out =
        BufWriter::with_capacity(64 << 10, anstream::AutoStream::auto(Stdout::open()?.file));
    write!(out, "{text}").and_then(|()| out.flush()).map_err(failed_write)
}

/// Prints a line that is not part of the result. If that fails there is nowhere left to say so.
pub fn remark(text: impl Display) {
    let _ = writeln!(anstream::stderr(), "{text}");
}

pub fn paint(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}

/// A number with its noun: "1 move", "2 moves".
pub fn counted(number: impl Display, noun: &str) -> String {
    let number = number.to_string();
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}

/// One line of JSON from keys and values that are JSON already.
pub fn json_object<K: Display>(fields: impl IntoIterator<Item = (K, String)>) -> String {
    let fields: Vec<String> =
        fields.into_iter().map(|(key, value)| format!("\"{key}\":{value}")).collect();
    format!("{{{}}}", fields.join(","))
}

pub fn json_or_null<T>(value: Option<T>, to_json: impl FnOnce(T) -> String) -> String {
    value.map_or("null".into(), to_json)
}

/// Right-aligned columns under a bold header.
pub fn table<const N: usize>(header: [&str; N], rows: &[[String; N]]) -> Vec<String> {
    let header = header.map(String::from);
    let widths: [usize; N] = std::array::from_fn(|column| {
        rows.iter().chain([&header]).map(|row| row[column].chars().count()).max().unwrap_or(0)
    });
    let line = |row: &[String; N]| {
        let cells: Vec<String> =
            row.iter().zip(widths).map(|(cell, width)| format!("{cell:>width$}")).collect();
        cells.join("  ")
    };
    [paint(STRONG, line(&header))].into_iter().chain(rows.iter().map(line)).collect()
}
