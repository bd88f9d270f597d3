//! Standard output at full speed, and the guard against filling a disk with it.

use std::fs::File;
use std::io::{self, BufWriter, IoSlice, IsTerminal, Write};

use anyhow::{Result, bail};
use hanoi_core::Count;

use crate::blocking::Blocking;
use crate::interrupt;

/// More than this goes to a file or a terminal only with `--force`.
const LARGE_OUTPUT: u64 = 1_000_000_000;

/// Standard output without the standard library's line buffering, which would halve our speed.
pub struct Stdout {
    pub(super) file: File,
    /// Whether a write may have to wait for a reader, as one to a file on a disk never does.
    has_reader: bool,
    /// How many more bytes may be written.
    room: u64,
}

impl Stdout {
    pub fn open() -> io::Result<Self> {
        #[cfg(unix)]
        let handle = std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned();
        #[cfg(windows)]
        let handle = std::os::windows::io::AsHandle::as_handle(&io::stdout()).try_clone_to_owned();
        let file = File::from(handle.map_err(failed_write)?);
        let has_reader = !file.metadata().is_ok_and(|metadata| metadata.is_file());
        Ok(Self { file, has_reader, room: u64::MAX })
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
        if self.file.is_terminal() {
            Some("the terminal")
        } else {
            (!self.has_reader).then_some("a file")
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
        let _wait = self.has_reader.then(interrupt::WaitForReader::begin);
        let written = Blocking(&self.file).write_vectored(slices).map_err(failed_write)?;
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

/// For the last write of a command that has its answer: a reader that has seen enough must not
/// turn a negative exit code into 0.
pub fn ignore_closed_pipe(outcome: io::Result<()>) -> io::Result<()> {
    match outcome {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        outcome => outcome,
    }
}

fn failed_write(error: io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot write the output: {error}"))
}
