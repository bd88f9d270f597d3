//! A private copy of what a student has handed in: a file, a folder or a zip.

use std::fs::{self, File, Permissions};
use std::io::{self, Read};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use glob::{MatchOptions, Pattern};
use walkdir::WalkDir;
use zip::ZipArchive;

use crate::commands::check::submissions::{file_within, is_litter};

/// The most that a zip may unpack to. Each file counts as a block of the disk at least.
const LARGEST_STUDENT: u64 = 200_000_000;
pub const LARGEST_CLASS: u64 = 4_000_000_000;
const BLOCK: u64 = 4096;

/// Where a student's command runs, and what `{}` stands for.
pub struct Copy {
    pub folder: PathBuf,
    pub program: Option<PathBuf>,
}

/// Fills the empty `folder` with the student's files, and then the teacher's.
pub fn set_up(
    student: &Path,
    with: &[PathBuf],
    program: Option<&Pattern>,
    folder: &Path,
) -> io::Result<Copy> {
    let mut folder = folder.to_owned();
    // Moodle puts a student's zip into a folder.
    let files = own_files(student);
    match &files[..] {
        [zip] if is_zip(zip) && is_within(student, zip)? => {
            folder = unpack(zip, &folder, LARGEST_STUDENT)?
        }
        _ if student.is_dir() => copy_into(&student.join("."), &folder)?,
        _ => copy_into(student, &folder)?,
    }
    let mut files = own_files(&folder);
    if files.is_empty() {
        return Err(io::Error::other("nothing was handed in"));
    }
    for path in with {
        copy_into(path, &folder)?;
        let theirs = own_files(path);
        let place = |file: &PathBuf| Some(folder.join(file.strip_prefix(parent_of(path)).ok()?));
        files.retain(|file| !theirs.iter().any(|it| place(it).as_ref() == Some(file)));
    }
    let program = program.map(|name| only_match(name, files, &folder)).transpose()?;
    Ok(Copy { folder, program })
}

fn is_within(student: &Path, file: &Path) -> io::Result<bool> {
    Ok(file_within(&student.canonicalize()?, file.into()).is_ok())
}

/// Without hidden files and a system's own.
fn own_files(path: &Path) -> Vec<PathBuf> {
    let entries = WalkDir::new(path).sort_by_file_name().into_iter();
    let entries =
        entries.filter_entry(|it| it.depth() == 0 || !is_litter(&it.file_name().to_string_lossy()));
    entries.flatten().filter(|it| it.path().is_file()).map(|it| it.into_path()).collect()
}

fn only_match(name: &Pattern, mut files: Vec<PathBuf>, folder: &Path) -> io::Result<PathBuf> {
    let shown = |files: &[PathBuf]| {
        let names = files
            .iter()
            .take(4)
            .map(|file| format!("{:?}", file.strip_prefix(folder).unwrap_or(file)));
        names.chain((files.len() > 4).then(|| "…".into())).collect::<Vec<_>>().join(", ")
    };
    let all = shown(&files);
    let options = MatchOptions {
        case_sensitive: false,
        require_literal_separator: true,
        ..MatchOptions::new()
    };
    let at_any_depth = Pattern::new(&format!("**/{name}")).map_err(io::Error::other)?;
    files.retain(|file| {
        file.strip_prefix(folder)
            .is_ok_and(|it| at_any_depth.matches_with(&it.to_string_lossy(), options))
    });
    let cause = match files.len() {
        1 => return Ok(files.remove(0)),
        0 => format!("no file is named {name}; there is only {all}"),
        _ => format!("several files could be the program: {}; --program says which", shown(&files)),
    };
    Err(io::Error::other(cause))
}

/// As with `cp -r`, `tests/.` stands for what is in that folder.
fn parent_of(path: &Path) -> &Path {
    let is_contents =
        path.file_name().is_none() || path.as_os_str().as_encoded_bytes().ends_with(b"/.");
    path.parent().filter(|_| !is_contents).unwrap_or(path)
}

/// Leaves out Git's history, and links that lead outside.
fn copy_into(path: &Path, folder: &Path) -> io::Result<()> {
    let root = path.canonicalize()?;
    for entry in WalkDir::new(path).into_iter().filter_entry(|it| it.file_name() != ".git") {
        let entry = entry?;
        let place =
            folder.join(entry.path().strip_prefix(parent_of(path)).map_err(io::Error::other)?);
        if entry.file_type().is_dir() || entry.depth() == 0 && root.is_dir() {
            fs::create_dir_all(place)?;
        } else if let Ok(file) = file_within(&root, entry.into_path()) {
            // What it replaces may be read-only.
            _ = fs::remove_file(&place);
            fs::copy(file, place)?;
        }
    }
    Ok(())
}

pub fn is_zip(path: &Path) -> bool {
    path.is_file() && path.extension().is_some_and(|it| it.eq_ignore_ascii_case("zip"))
}

/// Gives the folder that the files are in, which is the zip's own if it holds only one.
pub fn unpack(zip: &Path, folder: &Path, most_bytes: u64) -> io::Result<PathBuf> {
    let damaged = |why: &dyn std::error::Error| {
        io::Error::other(format!("the zip is damaged or locked: {why}"))
    };
    let mut archive = ZipArchive::new(File::open(zip)?).map_err(|why| damaged(&why))?;
    let mut room = most_bytes;
    for index in 0..archive.len() {
        let mut entry = archive.by_index(index).map_err(|why| damaged(&why))?;
        let name = entry
            .enclosed_name()
            .ok_or_else(|| io::Error::other("the zip has a file that leads outside its folder"))?;
        if entry.is_symlink() || name.iter().any(|part| part == "__MACOSX") {
            continue;
        }
        let (place, mut bytes) = (folder.join(name), 0);
        fs::create_dir_all(place.parent().filter(|_| !entry.is_dir()).unwrap_or(&place))?;
        if !entry.is_dir() {
            let mut file = File::create(place)?;
            file.set_permissions(Permissions::from_mode(
                0o644 | entry.unix_mode().unwrap_or(0) & 0o111,
            ))?;
            // The size that an entry states may be false.
            bytes = io::copy(&mut entry.by_ref().take(room + 1), &mut file)
                .map_err(|why| damaged(&why))?;
        }
        room = room.checked_sub(bytes.max(BLOCK)).ok_or_else(|| {
            io::Error::other(format!(
                "the zip unpacks to more than {}",
                bytesize::ByteSize(most_bytes).display().si()
            ))
        })?;
    }
    let entries =
        fs::read_dir(folder)?.flatten().filter(|it| !is_litter(&it.file_name().to_string_lossy()));
    Ok(match &entries.map(|it| it.path()).collect::<Vec<_>>()[..] {
        [only] if only.is_dir() => only.clone(),
        _ => folder.into(),
    })
}
