//! Finding the files that a class has handed in.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use same_file::Handle;
use walkdir::{DirEntry, WalkDir};

use crate::{input, output};

/// What operating systems and tools leave in folders, beside names that begin with `.` or `~$`.
const LITTER: [&str; 4] = ["Thumbs.db", "desktop.ini", "__MACOSX", "__pycache__"];

/// A file or a folder to grade, or why it cannot be reached.
pub type Submission = io::Result<PathBuf>;

/// Each with its path as text. A folder gives the files in it and below it, but for hidden ones.
/// At `depth`, a folder is itself a submission.
pub fn find(paths: &[PathBuf], depth: usize) -> Result<Vec<(String, Submission)>> {
    let mut found = Vec::new();
    for path in paths {
        ensure!(
            path != Path::new("-"),
            "a sheet is made of files: name one, or grade standard input alone and without --format"
        );
        path.metadata().with_context(|| format!("cannot read {path:?}"))?;
        let before = found.len();
        if path.is_dir() {
            add_folder(path, depth, &mut found)?;
        } else {
            found.push((name_of(path), Ok(path.clone())));
        }
        ensure!(found.len() > before, "there is no file in the folder {path:?}");
    }
    found.retain(|(name, submission)| {
        let file = submission.iter().find(|path| path.is_file());
        let is_output = file
            .is_some_and(|path| Handle::from_path(path).is_ok_and(|file| input::is_stdout(&file)));
        if is_output {
            output::remark(format_args!(
                "note: {name:?} is left out, because the output goes there"
            ));
        }
        !is_output
    });
    Ok(found)
}

fn add_folder(folder: &Path, depth: usize, found: &mut Vec<(String, Submission)>) -> Result<()> {
    let root = folder.canonicalize()?;
    let name = |entry: &DirEntry| entry.file_name().to_string_lossy().into_owned();
    let entries = WalkDir::new(folder)
        .max_depth(depth)
        .sort_by(move |a, b| natord::compare_ignore_case(&name(a), &name(b)))
        .into_iter()
        .filter_entry(|entry| entry.depth() == 0 || !is_litter(&name(entry)));
    for entry in entries {
        match entry {
            Ok(entry) if entry.file_type().is_dir() && entry.depth() == depth => {
                found.push((name_of(entry.path()), Ok(entry.into_path())))
            }
            Ok(entry) if entry.depth() == 0 || entry.file_type().is_dir() => {}
            Ok(entry) => found.push((name_of(entry.path()), file_within(&root, entry.into_path()))),
            Err(error) => found.push((name_of(error.path().unwrap_or(folder)), Err(error.into()))),
        }
    }
    Ok(())
}

pub fn is_litter(name: &str) -> bool {
    name.starts_with('.')
        || name.starts_with("~$")
        || LITTER.iter().any(|litter| litter.eq_ignore_ascii_case(name))
}

/// A report quotes its file, so a student's link must not reach the teacher's own files.
pub fn file_within(root: &Path, path: PathBuf) -> Submission {
    if !path.exists() {
        Err(io::Error::other("it is a link to a file that is missing"))
    } else if !path.canonicalize()?.starts_with(root) {
        Err(io::Error::other("it is a link that leads out of the folder"))
    } else if path.is_file() {
        Ok(path)
    } else {
        // Opening a named pipe would wait for ever.
        Err(io::Error::other("it is a folder, a pipe or a device, and not a file"))
    }
}

/// Bytes that are no UTF-8 are spelled out, so that two names never become one.
fn name_of(path: &Path) -> String {
    path.to_str().map_or_else(|| format!("{path:?}").trim_matches('"').into(), String::from)
}
