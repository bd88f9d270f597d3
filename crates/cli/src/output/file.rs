//! Writing to a file that the user named, without losing what they have.

use std::fs::File;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::{input, interrupt};

/// Writes under a temporary name and then renames, so that a failure leaves the old file whole.
/// A pipe or a device is written through.
pub fn replace_file(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || -> Result<()> {
        if path.metadata().is_ok_and(|old| !old.is_file()) {
            return Ok(File::options().write(true).open(path)?.write_all(bytes)?);
        }
        check_may_overwrite(path)?;
        // A link stays a link, and the file that it names is replaced.
        let path = path.canonicalize().unwrap_or_else(|_| path.into());
        interrupt::with_signals_put_off(|| write_and_rename(&path, bytes))
    };
    write().with_context(|| format!("cannot write {path:?}"))
}

pub fn check_may_overwrite(path: &Path) -> Result<()> {
    let Some(old) = path.metadata().ok().filter(|old| old.is_file()) else { return Ok(()) };
    ensure!(!old.permissions().readonly(), "it is read-only");
    ensure!(!input::has_read(path), "it is also an input; choose another name");
    Ok(())
}

fn write_and_rename(path: &Path, bytes: &[u8]) -> Result<()> {
    let folder =
        path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // Created the usual way, so that a new file has the usual permissions.
    let mut file = tempfile::Builder::new()
        .prefix(".hanoi-")
        .make_in(folder, |name| File::create_new(name))?;
    if let Ok(old) = path.metadata() {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    Ok(file.persist(path).map(drop).map_err(|failure| failure.error)?)
}
