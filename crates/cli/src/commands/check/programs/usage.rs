//! What Linux tells of processes. Elsewhere there are none to be seen, and no usage.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use rustix::process::Pid;

/// The time that a process group has had.
#[derive(Debug, Clone, Copy, Default)]
pub struct Usage {
    pub running: Duration,
    /// Ready to run, with no processor free.
    pub queued: Duration,
}

impl Usage {
    pub fn of_group(group: Pid) -> Option<Self> {
        let pids = entries("/proc".into()).filter_map(|path| pid(path.file_name()?.to_str()?));
        let members: Vec<Pid> = pids.filter(|&pid| group_of(pid) == Some(group)).collect();
        let pids = || members.iter().map(|pid| pid.as_raw_nonzero().to_string());
        let times = pids().flat_map(|pid| of_each_thread(&pid, "schedstat")).filter_map(|text| {
            let mut times = text.split(' ').flat_map(str::parse).map(Duration::from_nanos);
            Some(Self { running: times.next()?, queued: times.next()? })
        });
        // A loop in a shell does its work in children that have ended.
        let of_ended = members.iter().filter_map(|&pid| {
            let ticks = status(pid, 16)? + status(pid, 17)?;
            Some(Self { running: Duration::from_millis(10 * ticks), ..Self::default() })
        });
        times
            .chain(of_ended)
            .reduce(|a, b| Self { running: a.running + b.running, queued: a.queued + b.queued })
    }
}

pub fn group_of(pid: Pid) -> Option<Pid> {
    Pid::from_raw(status(pid, 5)? as i32)
}

/// A field of `/proc/PID/stat`, numbered as in its manual page.
fn status(pid: Pid, field: usize) -> Option<u64> {
    let fields = fs::read_to_string(format!("/proc/{}/stat", pid.as_raw_nonzero())).ok()?;
    fields.rsplit(')').next()?.split_whitespace().nth(field - 3)?.parse().ok()
}

pub fn own_children() -> Vec<Pid> {
    of_each_thread("self", "children").collect::<String>().split(' ').filter_map(pid).collect()
}

/// The variables that a process was started with.
pub fn environment(pid: Pid) -> String {
    String::from_utf8_lossy(
        &fs::read(format!("/proc/{}/environ", pid.as_raw_nonzero())).unwrap_or_default(),
    )
    .into()
}

fn of_each_thread(process: &str, file: &'static str) -> impl Iterator<Item = String> + use<> {
    entries(format!("/proc/{process}/task").into())
        .flat_map(move |thread| fs::read_to_string(thread.join(file)))
}

fn entries(folder: PathBuf) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

fn pid(number: &str) -> Option<Pid> {
    Pid::from_raw(number.parse().ok()?)
}
