//! Writing a result to a named file.

use std::io::{self, Write};
use std::path::Path;

/// Writes under a temporary name and then renames, so that a failure leaves the old file whole.
pub fn replace_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // A link stays a link, and the file that it names is replaced.
    let path = &path.canonicalize().unwrap_or_else(|_| path.into());
    let folder =
        path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // Created the usual way, so that a new file has the usual permissions.
    let mut file = tempfile::Builder::new()
        .prefix(".hanoi-")
        .make_in(folder, |name| std::fs::File::create_new(name))?;
    if let Ok(old) = path.metadata() {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist(path).map(drop).map_err(|failure| failure.error)
}
