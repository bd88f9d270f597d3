//! Running a class's programs, each in a private copy of the student's files.

mod command;
mod copy;
mod run;
mod usage;

use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use hanoi_core::{Class, Control, Student};

use super::Check;
use super::submissions::{self, Submission};
use crate::{interrupt, progress};
use command::Command;
use run::Runner;

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(5);

impl Check {
    pub(super) fn check_programs(
        &self,
        class: &Class,
        sizes: &[usize],
        control: Control,
    ) -> Result<Vec<Student>> {
        let command = Command::new(&self.running, sizes.len())?;
        for path in &self.running.with {
            path.metadata().with_context(|| format!("--with: cannot read {path:?}"))?;
        }
        let runner = Runner::new(&command, self.running.timeout.unwrap_or(DEFAULT_TIMEOUT))?;
        let run = |submission: &Submission, disks| {
            let path = submission.as_ref().map_err(|why| io::Error::other(why.to_string()))?;
            runner.run(
                |folder| copy::set_up(path, &self.running.with, command.program(), folder),
                disks,
            )
        };
        let students = interrupt::with_signals_cancelling(|| {
            progress::watch(control, |control| {
                let unpacked = tempfile::Builder::new().prefix("hanoi-class-").tempdir()?;
                let programs = students(&self.files, unpacked.path())?;
                anyhow::Ok(class.check_programs(&programs, sizes, run, control)?)
            })
        })?;
        runner.require_sound_command()?;
        Ok(students)
    }
}

/// A zip that is named alone is the class, and is unpacked into `folder`.
fn students(paths: &[PathBuf], folder: &Path) -> Result<Vec<(String, Submission)>> {
    let ([zip], true) = (paths, copy::is_zip(&paths[0])) else {
        return submissions::find(paths, 1);
    };
    let context = || format!("cannot read the class {zip:?}");
    let root = copy::unpack(zip, folder, copy::LARGEST_CLASS).with_context(context)?;
    let found = submissions::find(std::slice::from_ref(&root), 1).with_context(context)?;
    let within = format!("{}/", root.display());
    Ok(found.into_iter().map(|(name, student)| (name.replacen(&within, "", 1), student)).collect())
}
