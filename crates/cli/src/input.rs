//! Files and standard input.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result, bail, ensure};
use same_file::Handle;

use crate::blocking::Blocking;

/// Room for 1,000,000 disks as indented JSON.
const MAX_ARGUMENT_BYTES: u64 = 32_000_000;

static STDIN_IS_TAKEN: AtomicBool = AtomicBool::new(false);
static FILES_READ: Mutex<Vec<Handle>> = Mutex::new(Vec::new());

pub fn stdin_is_taken() -> bool {
    STDIN_IS_TAKEN.load(Ordering::Relaxed)
}

/// Opens a file, or standard input for `-`.
pub fn open(path: &Path) -> Result<Box<dyn Read>> {
    if path == Path::new("-") {
        ensure!(
            !STDIN_IS_TAKEN.swap(true, Ordering::Relaxed),
            "standard input can supply only one thing; put the other in a file"
        );
        note(Handle::stdin()).context("cannot read standard input")?;
        return Ok(Box::new(Blocking(io::stdin())));
    }
    let open = || -> Result<File> {
        ensure!(!path.is_dir(), "it is a folder");
        let file = File::open(path)?;
        note(file.try_clone().and_then(Handle::from_file))?;
        Ok(file)
    };
    Ok(Box::new(open().with_context(|| format!("cannot read {path:?}"))?))
}

fn note(input: io::Result<Handle>) -> Result<()> {
    let is_file = |input: &Handle| input.as_file().metadata().is_ok_and(|about| about.is_file());
    if let Some(input) = input.ok().filter(is_file) {
        ensure!(!is_stdout(&input), "the output goes to the same file; send it to another");
        FILES_READ.lock().expect("no holder panics").push(input);
    }
    Ok(())
}

pub fn is_stdout(file: &Handle) -> bool {
    Handle::stdout().is_ok_and(|stdout| stdout == *file)
}

/// Whether this file has been opened as an input, under any name.
pub fn has_read(path: &Path) -> bool {
    Handle::from_path(path)
        .is_ok_and(|file| FILES_READ.lock().expect("no holder panics").contains(&file))
}

/// An argument's own text, or that of the file that `@FILE` or `@-` names.
pub fn argument(text: &str) -> Result<String> {
    let Some(path) = text.strip_prefix('@').map(Path::new) else { return Ok(text.into()) };
    let mut bytes = Vec::new();
    open(path)?
        .take(MAX_ARGUMENT_BYTES + 1)
        .read_to_end(&mut bytes)
        .with_context(|| format!("cannot read {path:?}"))?;
    if bytes.len() as u64 > MAX_ARGUMENT_BYTES {
        bail!("{path:?} is too long: a position or a number takes at most 32 MB");
    }
    let (text, _, is_damaged) = encoding_rs::UTF_8.decode(&bytes);
    ensure!(!is_damaged, "{path:?} is not text in UTF-8 or UTF-16");
    Ok(text.into_owned())
}
