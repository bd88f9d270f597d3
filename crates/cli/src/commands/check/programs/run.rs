//! Running a student's program, within limits, and leaving nothing of it running.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::os::fd::OwnedFd;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::{Path, PathBuf};
use std::process::{self, Child, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock, RwLock};
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use hanoi_core::RunEnding;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{
    Pid, Signal, WaitOptions, getpid, kill_process, kill_process_group, waitpid,
};
use tempfile::SpooledTempFile;

use super::command::Command;
use super::copy::Copy;
use super::usage::{self, Usage};
use crate::interrupt;

/// A soft limit on each process, so that one that hoards memory crashes before the machine does.
const LIMITS: &str = "ulimit -c 0; ulimit -S -d 4000000";
/// All that a run starts inherits this variable, which tells whose an orphan is.
const MARK: &str = "HANOI_RUN_FOLDER";
/// For programs that wait for Enter.
const EMPTY_LINES: &str = "\n\n\n\n";
/// More output than this waits in a file.
const BYTES_IN_MEMORY: usize = 1 << 20;
/// Of standard error, so much is kept at each end.
const ERROR_BYTES: usize = 1 << 14;
const TICK: Timespec = Timespec { tv_sec: 0, tv_nsec: 10_000_000 };

/// How runtimes say that they have been refused memory.
const OUT_OF_MEMORY: [&str; 6] = [
    "memoryerror",
    "bad_alloc",
    "out of memory",
    "cannot allocate",
    "failed to allocate",
    "could not reserve",
];
/// A longer gap between two looks at a run is time for which we were stopped.
const LONGEST_GAP: Duration = Duration::from_millis(200);
/// On a busy machine, a run that is alone may take so many times as long as it is allowed.
const MOST_OVERTIME: u32 = 10;

enum Ending {
    Exit(ExitStatus),
    Stopped(RunEnding),
    Starved,
}

pub struct Runner<'a> {
    command: &'a Command,
    timeout: Duration,
    /// The shells that are running, each with its folder.
    shells: Mutex<Vec<(Pid, PathBuf)>>,
    /// The process groups that we began with. A child in one, such as the `tee` of `> >(tee file)`, is no run's orphan.
    own_groups: Vec<Option<Pid>>,
    /// Runs share it, and one that has to be alone takes it whole.
    machine: RwLock<()>,
    suspected_mistake: OnceLock<String>,
    has_worked: AtomicBool,
}

impl<'a> Runner<'a> {
    pub fn new(command: &'a Command, timeout: Duration) -> Result<Self> {
        // A process that leaves its group then still comes to us when its parent has gone.
        #[cfg(target_os = "linux")]
        rustix::process::set_child_subreaper(Some(getpid()))?;
        let own_groups =
            usage::own_children().into_iter().chain([getpid()]).map(usage::group_of).collect();
        let (shells, machine, suspected_mistake, has_worked) = Default::default();
        Ok(Self { command, timeout, shells, own_groups, machine, suspected_mistake, has_worked })
    }

    /// Gives what it printed, and how it ended. `set_up` fills an empty folder.
    pub fn run(
        &self,
        set_up: impl Fn(&Path) -> io::Result<Copy>,
        disks: usize,
    ) -> io::Result<(SpooledTempFile, RunEnding)> {
        let beside_others = self.machine.read();
        let run = self.run_once(&set_up, disks, false)?;
        drop(beside_others);
        if let Some(run) = run {
            return Ok(run);
        }
        let _alone = self.machine.write();
        let run = self.run_once(&set_up, disks, true)?;
        run.ok_or_else(|| io::Error::other("the machine is too busy to run it"))
    }

    /// A word of the command that some run has missed is a mistake, unless the command has worked for someone.
    pub fn require_sound_command(&self) -> Result<()> {
        match self.suspected_mistake.get() {
            Some(mistake) if !self.has_worked.load(Relaxed) => bail!("{mistake}"),
            _ => Ok(()),
        }
    }

    /// `None` if its time ran out, and it may have been short of the processor.
    fn run_once(
        &self,
        set_up: impl Fn(&Path) -> io::Result<Copy>,
        disks: usize,
        is_alone: bool,
    ) -> io::Result<Option<(SpooledTempFile, RunEnding)>> {
        if interrupt::was_raised() {
            return Err(io::ErrorKind::Interrupted.into());
        }
        let scratch = tempfile::Builder::new().prefix("hanoi-run-").tempdir()?;
        // One level down, so that `..` is private too.
        let folder = scratch.path().canonicalize()?.join("work");
        std::fs::create_dir(&folder)?;
        let copy = set_up(&folder)?;
        let mut shell = self.spawn(&copy, disks)?;
        let (mut output, mut errors) = (tempfile::spooled_tempfile(BYTES_IN_MEMORY), Vec::new());
        let ending = self.watch(&mut shell, &mut output, &mut errors, most_output(disks), is_alone);
        self.end(shell, !matches!(ending, Ok(Ending::Exit(_))));
        output.rewind()?;
        let errors = String::from_utf8_lossy(&errors);
        let ending = match ending? {
            Ending::Starved => return Ok(None),
            Ending::Stopped(ending) => ending,
            Ending::Exit(status) => {
                match self.command.mistake(&errors, &copy.folder) {
                    Some(mistake) => _ = self.suspected_mistake.set(mistake),
                    None => _ = self.has_worked.fetch_or(status.success(), Relaxed),
                }
                // The copy's path is new in each run, and means nothing to the student.
                ending_of(status, errors.replace(&format!("{}/", copy.folder.display()), ""))
            }
        };
        Ok(Some((output, ending)))
    }

    fn spawn(&self, Copy { folder, program }: &Copy, disks: usize) -> io::Result<Child> {
        let script = format!("{{ {LIMITS}; }} 2>/dev/null; {}", self.command.script);
        let mut command = process::Command::new("sh");
        command
            .args(["-c", &script, "sh"])
            .arg(program.as_ref().unwrap_or(folder))
            .arg(disks.to_string());
        command.current_dir(folder).env(MARK, folder).process_group(0);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut shells = self.shells.lock().expect("no holder panics");
        let mut shell = command.spawn()?;
        shells.push((Pid::from_child(&shell), folder.into()));
        // A program need not read its input.
        _ = shell
            .stdin
            .take()
            .map(|mut input| input.write_all(format!("{disks}\n{EMPTY_LINES}").as_bytes()));
        Ok(shell)
    }

    fn watch(
        &self,
        shell: &mut Child,
        output: &mut impl Write,
        errors: &mut Vec<u8>,
        most_bytes: u64,
        is_alone: bool,
    ) -> io::Result<Ending> {
        let pipes =
            [shell.stdout.take().map(OwnedFd::from), shell.stderr.take().map(OwnedFd::from)];
        let mut pipes = pipes.map(|pipe| pipe.map(File::from));
        let (mut last_look, mut spent, mut deadline) =
            (Instant::now(), Duration::ZERO, self.timeout);
        let (mut buffer, mut bytes) = (vec![0; 1 << 16], 0);
        loop {
            // Asked first, so that all that it printed is in the pipes.
            let status = shell.try_wait()?;
            spent += std::mem::replace(&mut last_look, Instant::now()).elapsed().min(LONGEST_GAP);
            if interrupt::was_raised() {
                return Err(io::ErrorKind::Interrupted.into());
            } else if status.is_some() {
                _ = kill_process_group(Pid::from_child(shell), Signal::KILL);
            } else if spent >= deadline {
                match self.out_of_time(Usage::of_group(Pid::from_child(shell)), spent, is_alone) {
                    Some(ending) => return Ok(ending),
                    None => deadline += self.timeout / 10,
                }
            }
            let Some(index) = ready(&pipes, status.is_none()) else {
                match status {
                    Some(status) => return Ok(Ending::Exit(status)),
                    None => continue,
                }
            };
            let length = pipes[index].as_ref().map_or(Ok(0), |mut pipe| pipe.read(&mut buffer))?;
            match index {
                _ if length == 0 => pipes[index] = None,
                0 => output.write_all(&buffer[..length])?,
                _ => keep_ends(errors, &buffer[..length]),
            }
            bytes += length as u64;
            if bytes > most_bytes {
                return Ok(Ending::Stopped(RunEnding::TooMuchOutput));
            }
        }
    }

    /// `None` if it may go on: a run that is alone is not charged for the time that others took from it.
    fn out_of_time(&self, usage: Option<Usage>, spent: Duration, is_alone: bool) -> Option<Ending> {
        let Usage { running, queued } = usage.unwrap_or_default();
        let has_had_processor = running >= self.timeout * 9 / 10;
        if !is_alone {
            let had_its_share = has_had_processor && queued < self.timeout / 10;
            return Some(if had_its_share {
                Ending::Stopped(RunEnding::OutOfTime(self.timeout))
            } else {
                Ending::Starved
            });
        }
        if !has_had_processor && spent.saturating_sub(queued) < self.timeout {
            return (spent / MOST_OVERTIME >= self.timeout).then_some(Ending::Starved);
        }
        let has_waited = usage.is_some() && running < self.timeout / 2;
        Some(Ending::Stopped(if has_waited { RunEnding::Waiting } else { RunEnding::OutOfTime }(
            self.timeout,
        )))
    }

    fn end(&self, mut shell: Child, was_stopped: bool) {
        let pid = Pid::from_child(&shell);
        if was_stopped {
            _ = kill_process_group(pid, Signal::KILL);
        }
        _ = shell.wait();
        let mut shells = self.shells.lock().expect("no holder panics");
        shells.retain(|(other, _)| *other != pid);
        if was_stopped || shells.is_empty() {
            end_orphans(&shells, &self.own_groups);
        }
    }
}

/// Room to draw the board after each move of the longest way on three pegs, but at most 4 GB.
fn most_output(disks: usize) -> u64 {
    let disks = disks.min(20) as u64;
    ((1 << 20) + 3u64.pow(disks as u32) * (500 + 20 * disks * disks)).min(4 << 30)
}

/// Which pipe can be read, if one can soon.
fn ready(pipes: &[Option<File>; 2], may_wait: bool) -> Option<usize> {
    let open =
        || pipes.iter().enumerate().filter_map(|(index, pipe)| Some((index, pipe.as_ref()?)));
    let mut polled: Vec<_> = open().map(|(_, pipe)| PollFd::new(pipe, PollFlags::IN)).collect();
    // With both pipes closed, the exit is usually a moment away.
    let nanoseconds = if polled.is_empty() { TICK.tv_nsec / 50 } else { TICK.tv_nsec };
    poll(&mut polled, Some(&Timespec { tv_nsec: if may_wait { nanoseconds } else { 0 }, ..TICK }))
        .ok()?;
    open()
        .zip(&polled)
        .find(|(_, polled)| !polled.revents().is_empty())
        .map(|((index, _), _)| index)
}

fn keep_ends(errors: &mut Vec<u8>, more: &[u8]) {
    errors.extend(more);
    if errors.len() > 2 * ERROR_BYTES {
        errors.drain(ERROR_BYTES..errors.len() - ERROR_BYTES);
    }
}

fn ending_of(status: ExitStatus, errors: String) -> RunEnding {
    // A shell reports its command's signal as 128 more.
    let signal = status.signal().or(status.code().map(|code| code - 128));
    let mut with = match signal.and_then(signal_hook::low_level::signal_name) {
        _ if status.success() => return RunEnding::Normal,
        Some("SIGSEGV") => "a segmentation fault".into(),
        Some(name) => format!("the signal {name}"),
        None => format!("exit code {}", status.code().unwrap_or_default()),
    };
    if cfg!(target_os = "linux")
        && OUT_OF_MEMORY.iter().any(|sign| errors.to_lowercase().contains(sign))
    {
        with += " under the grader's limit of 4 GB of memory";
    }
    RunEnding::Failed { with, errors }
}

/// Ending one orphans its own children, so this goes on until none is left.
fn end_orphans(shells: &[(Pid, PathBuf)], own_groups: &[Option<Pid>]) {
    // A program that is still running may need one that it started in the background.
    let is_spared = |pid: Pid| {
        let variables = usage::environment(pid);
        let is_its = |(shell, folder): &(Pid, PathBuf)| {
            *shell == pid || variables.contains(&format!("{MARK}={}", folder.display()))
        };
        shells.iter().any(is_its) || own_groups.contains(&usage::group_of(pid))
    };
    let orphans = || -> Vec<Pid> {
        let children = usage::own_children().into_iter();
        children.filter(|&pid| !is_spared(pid) && kill_process(pid, Signal::KILL).is_ok()).collect()
    };
    while let killed @ [_, ..] = &orphans()[..] {
        killed.iter().for_each(|&pid| _ = waitpid(Some(pid), WaitOptions::empty()));
    }
}
