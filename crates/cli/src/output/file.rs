//! Writing to a file that the user named, without losing what they have.

use std::fs::File;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use same_file::Handle;

use crate::{input, interrupt};

/// Writes under a temporary name and then renames, so that a failure leaves the old file whole.
pub fn replace_file(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || -> Result<()> {
        check_may_overwrite(path)?;
        if is_written_through(path) {
            return Ok(File::options().append(true).create(true).open(path)?.write_all(bytes)?);
        }
        // A link stays a link, and the file that it names is replaced.
        let path = path.canonicalize().unwrap_or_else(|_| path.into());
        interrupt::with_signals_put_off(|| write_and_rename(&path, bytes))
    };
    write().with_context(|| format!("cannot write {path:?}"))
}

/// Sees that [`replace_file`] would succeed, and leaves all as it is.
pub fn try_writing(path: &Path) -> Result<()> {
    let try_it = || -> Result<()> {
        ensure!(!path.is_dir(), "it is a folder");
        check_may_overwrite(path)?;
        if is_written_through(path) {
            Ok(())
        } else {
            file_beside(&path.canonicalize().unwrap_or(path.into())).map(drop)
        }
    };
    try_it().with_context(|| format!("cannot write {path:?}"))
}

/// A pipe, a device, a link to a file that is not there yet, or the file of standard output.
pub fn is_written_through(path: &Path) -> bool {
    match path.metadata() {
        Ok(old) if old.is_file() => {
            Handle::from_path(path).is_ok_and(|file| input::is_stdout(&file))
        }
        Ok(_) => true,
        Err(_) => path.is_symlink(),
    }
}

pub fn check_may_overwrite(path: &Path) -> Result<()> {
    let Some(old) = path.metadata().ok().filter(|old| old.is_file()) else { return Ok(()) };
    ensure!(!old.permissions().readonly(), "it is read-only; choose another name");
    ensure!(!input::has_read(path), "it is also an input; choose another name");
    Ok(())
}

fn file_beside(path: &Path) -> Result<tempfile::NamedTempFile> {
    let folder =
        path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    ensure!(folder.is_dir(), "there is no folder {folder:?}");
    // Created the usual way, so that a new file has the usual permissions.
    Ok(tempfile::Builder::new().prefix(".hanoi-").make_in(folder, |name| File::create_new(name))?)
}

fn write_and_rename(path: &Path, bytes: &[u8]) -> Result<()> {
    let mut file = file_beside(path)?;
    if let Ok(old) = path.metadata() {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    Ok(file.persist(path).map(drop).map_err(|failure| failure.error)?)
}
