//! Several files, or the files in a folder: finding them, and their results as a table.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use hanoi_core::{Sheet, SheetRow, Verdict};
use textwrap::core::display_width;
use walkdir::WalkDir;

use crate::output::{BAD, GOOD, STRONG, counted, paint};

/// With less room than this beside the other columns, feedback goes below them.
const NARROWEST_FEEDBACK: usize = 36;

/// A file to grade, or why it cannot be reached.
pub type Submission = io::Result<PathBuf>;

/// Each with its path as text. A folder gives the files in it and below it, but for hidden ones.
pub fn submissions(paths: &[PathBuf]) -> Result<Vec<(String, Submission)>> {
    let mut found = Vec::new();
    for path in paths {
        ensure!(
            path != Path::new("-"),
            "a sheet is made of files: name one, or grade standard input alone and without --format"
        );
        if !path.is_dir() {
            found.push((path.display().to_string(), Ok(path.clone())));
            continue;
        }
        let entries = WalkDir::new(path).follow_links(true).sort_by(|a, b| {
            natord::compare_ignore_case(
                &a.file_name().to_string_lossy(),
                &b.file_name().to_string_lossy(),
            )
        });
        let is_shown = |entry: &walkdir::DirEntry| {
            entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
        };
        let before = found.len();
        for entry in entries.into_iter().filter_entry(is_shown) {
            let name = entry
                .as_ref()
                .map_or_else(|error| error.path().unwrap_or(path), |entry| entry.path());
            let name = name.display().to_string();
            match entry {
                Ok(entry) if entry.file_type().is_dir() => {}
                Ok(entry) if entry.file_type().is_file() => {
                    found.push((name, Ok(entry.into_path())))
                }
                // Opening a named pipe would wait for ever.
                Ok(_) => found.push((name, Err(io::Error::other("it is not a regular file")))),
                Err(error) => {
                    let cause = error
                        .into_io_error()
                        .unwrap_or(io::Error::other("it links to a folder above it"));
                    found.push((name, Err(cause)));
                }
            }
        }
        ensure!(found.len() > before, "there is no file in the folder {path:?}");
    }
    Ok(found)
}

pub fn open(submission: Submission) -> io::Result<File> {
    File::open(submission?)
}

/// For a terminal that is `width` columns wide.
pub fn table(sheet: &Sheet, width: usize) -> String {
    // A file's name is its author's text.
    let name = |row: &SheetRow| row.id().replace(|c: char| c.is_control(), "\u{fffd}");
    let names = sheet.rows().iter().map(|row| display_width(&name(row)));
    let name_width = names.chain(["file".len()]).max().unwrap_or(0);
    let lead = |name: &str, verdict: &str, moves: &str| {
        format!("{name}{}  {verdict}  {moves:>5}", " ".repeat(name_width - display_width(name)))
    };
    let header = lead("file", "verdict   ", "moves");
    let is_beside = width >= header.len() + 2 + NARROWEST_FEEDBACK;
    let indent = " ".repeat(if is_beside { header.len() + 2 } else { 4 });

    let mut text = paint(STRONG, if is_beside { header + "  feedback" } else { header }) + "\n";
    for row in sheet.rows() {
        let colour = if row.verdict() == Verdict::Solved { GOOD } else { BAD };
        let moves = row.report().map(|report| report.moves().to_string()).unwrap_or_default();
        text += &lead(&name(row), &paint(colour, format!("{:10}", row.verdict())), &moves);
        text += if is_beside { "  " } else { "\n    " };
        text += &textwrap::wrap(&row.feedback(), width.saturating_sub(indent.len()).max(20))
            .join(&format!("\n{indent}"));
        text += "\n";
    }
    text
}

pub fn totals(sheet: &Sheet) -> String {
    let reports = || sheet.rows().iter().filter_map(SheetRow::report);
    let solved = reports().filter(|report| report.verdict() == Verdict::Solved).count();
    let optimal = reports().filter(|report| report.optimal() == Some(true)).count();
    format!(
        "Graded {}: {solved} solved, {optimal} of them optimally.",
        counted(sheet.rows().len(), "file")
    )
}
