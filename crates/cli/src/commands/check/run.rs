//! Running a student's program, within limits, and leaving nothing of it running.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::os::fd::OwnedFd;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use hanoi_core::RunEnding;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{Pid, Signal, WaitOptions, kill_process, kill_process_group, waitpid};
use tempfile::SpooledTempFile;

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

pub struct Runner {
    script: String,
    timeout: Duration,
    /// The shells that are running, each with its folder. Any other child of ours has been orphaned by one.
    shells: Mutex<Vec<(Pid, PathBuf)>>,
}

impl Runner {
    pub fn new(command: &str, timeout: Duration) -> Result<Self> {
        let script = format!("{{ {LIMITS}; }} 2>/dev/null\n{}", as_script(command)?);
        // A process that leaves its group then still comes to us when its parent has gone.
        #[cfg(target_os = "linux")]
        rustix::process::set_child_subreaper(Some(rustix::process::getpid()))?;
        Ok(Self { script, timeout, shells: Mutex::default() })
    }

    /// Gives what it printed, and how it ended.
    pub fn run(&self, file: &Path, disks: usize) -> io::Result<(SpooledTempFile, RunEnding)> {
        let folder = tempfile::Builder::new().prefix("hanoi-run-").tempdir()?;
        let mut shell = self.spawn(&std::path::absolute(file)?, disks, folder.path())?;
        let mut output = tempfile::spooled_tempfile(BYTES_IN_MEMORY);
        let ending = self.watch(&mut shell, &mut output, most_output(disks));
        self.end(shell, !matches!(ending, Ok(RunEnding::Normal | RunEnding::Failed { .. })));
        output.rewind()?;
        Ok((output, ending?))
    }

    fn spawn(&self, file: &Path, disks: usize, folder: &Path) -> io::Result<Child> {
        let mut command = Command::new("sh");
        command.args(["-c", &self.script, "sh"]).arg(file).arg(disks.to_string());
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
        most_bytes: u64,
    ) -> io::Result<RunEnding> {
        let pipes =
            [shell.stdout.take().map(OwnedFd::from), shell.stderr.take().map(OwnedFd::from)];
        let mut pipes = pipes.map(|pipe| pipe.map(File::from));
        let (began, mut errors, mut bytes) = (Instant::now(), Vec::new(), 0);
        let mut buffer = vec![0; 1 << 16];
        loop {
            // Asked first, so that all that it printed is in the pipes.
            let status = shell.try_wait()?;
            if status.is_some() {
                _ = kill_process_group(Pid::from_child(shell), Signal::KILL);
            }
            let Some(index) = ready(&pipes, status.is_none()) else {
                match status {
                    Some(status) => return ending_of(status, &errors),
                    None if began.elapsed() < self.timeout && !interrupt::was_raised() => continue,
                    None => return Ok(RunEnding::OutOfTime(self.timeout)),
                }
            };
            let length = pipes[index].as_ref().map_or(Ok(0), |mut pipe| pipe.read(&mut buffer))?;
            match index {
                _ if length == 0 => pipes[index] = None,
                0 => output.write_all(&buffer[..length])?,
                _ => keep_ends(&mut errors, &buffer[..length]),
            }
            bytes += length as u64;
            if bytes > most_bytes {
                return Ok(RunEnding::TooMuchOutput);
            } else if began.elapsed() >= self.timeout && status.is_none() || interrupt::was_raised()
            {
                return Ok(RunEnding::OutOfTime(self.timeout));
            }
        }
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
            end_orphans(&shells);
        }
    }
}

/// Room to draw the board after each move of the longest way on three pegs, but at most 4 GB.
fn most_output(disks: usize) -> u64 {
    let disks = disks.min(20) as u64;
    ((1 << 20) + 3u64.pow(disks as u32) * (500 + 20 * disks * disks)).min(4 << 30)
}

/// The file and the size reach the shell as `$1` and `$2`, so a name is never read as shell text.
fn as_script(command: &str) -> Result<String> {
    let command = command.replace("'{}'", "{}").replace("\"{}\"", "{}");
    ensure!(
        command.contains("{}"),
        "--run needs {{}} where the file belongs, as in --run 'python3 {{}}'"
    );
    let is_outside_quotes = |(at, _)| shlex::split(&command[..at]).is_some();
    ensure!(
        command.match_indices("{}").chain(command.match_indices("{n}")).all(is_outside_quotes),
        "in --run, {{}} and {{n}} have to stand outside quotes; the file's name is quoted for you"
    );
    Ok(command.replace("{}", "\"$1\"").replace("{n}", "\"$2\""))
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

fn ending_of(status: ExitStatus, errors: &[u8]) -> io::Result<RunEnding> {
    let errors = String::from_utf8_lossy(errors).into_owned();
    if let Some(line) = errors
        .lines()
        .next_back()
        .filter(|line| status.code() == Some(127) && line.ends_with("not found"))
    {
        return Err(io::Error::other(format!("the command could not be run: {line:.200?}")));
    }
    // A shell reports its command's signal as 128 more.
    let signal = status.signal().or(status.code().map(|code| code - 128));
    let with = match signal.and_then(signal_hook::low_level::signal_name) {
        _ if status.success() => return Ok(RunEnding::Normal),
        Some("SIGSEGV") => "a segmentation fault".into(),
        Some(name) => format!("the signal {name}"),
        None => format!("exit code {}", status.code().unwrap_or_default()),
    };
    Ok(RunEnding::Failed { with, errors })
}

/// Ending one orphans its own children, so this goes on until none is left.
fn end_orphans(shells: &[(Pid, PathBuf)]) {
    // A program that is still running may need one that it started in the background.
    let is_of_running_shell = |pid: Pid| {
        let variables =
            std::fs::read(format!("/proc/{}/environ", pid.as_raw_nonzero())).unwrap_or_default();
        let variables = String::from_utf8_lossy(&variables);
        shells.iter().any(|(shell, folder)| {
            *shell == pid || variables.contains(&format!("{MARK}={}", folder.display()))
        })
    };
    let orphans = || -> Vec<Pid> {
        let threads = std::fs::read_dir("/proc/self/task").into_iter().flatten().flatten();
        let children: String = threads
            .flat_map(|thread| std::fs::read_to_string(thread.path().join("children")))
            .collect();
        let pids = children.split(' ').filter_map(|number| Pid::from_raw(number.parse().ok()?));
        pids.filter(|&pid| !is_of_running_shell(pid) && kill_process(pid, Signal::KILL).is_ok())
            .collect()
    };
    while let killed @ [_, ..] = &orphans()[..] {
        killed.iter().for_each(|&pid| _ = waitpid(Some(pid), WaitOptions::empty()));
    }
}
