//! The memory limits of Linux's control groups, as Docker, systemd and SLURM set them.
//!
//! Groups nest, and each one from the process's own up to the root may have a limit. A container sees
//! its own group as the root.

use std::path::Path;

use super::number_after;

/// Beyond `memory.high` a process is not killed, but slowed to a crawl.
const LIMIT_FILES: [&str; 3] = ["memory.limit_in_bytes", "memory.max", "memory.high"];
/// What is in use. The file cache gives way, but `/dev/shm` cannot.
const USED_IN_VERSION_1: [&str; 2] = ["total_rss", "total_shmem"];
const USED_IN_VERSION_2: [&str; 2] = ["anon", "shmem"];

/// The least that any group around this process has left. `read` gives the text of a file.
pub(super) fn room(read: impl Fn(&Path) -> Option<String>) -> Option<u64> {
    // A line is like `4:memory:/slurm/job_7` in version 1, and `0::/user.slice` in version 2.
    let room_by_line = |line: &str| {
        let (controller, group) = line.split_once(':')?.1.split_once(":/")?;
        let used_keys = if controller.is_empty() { USED_IN_VERSION_2 } else { USED_IN_VERSION_1 };
        let room_in = |group: &Path| {
            let file =
                |name| read(&Path::new("/sys/fs/cgroup").join(controller).join(group).join(name));
            let limit_in = |name| file(name)?.trim().parse::<u64>().ok();
            let limit = LIMIT_FILES.into_iter().filter_map(limit_in).min()?;
            let statistics = file("memory.stat").unwrap_or_default();
            let used = used_keys.iter().filter_map(|key| number_after(key, &statistics));
            Some(limit.saturating_sub(used.sum()))
        };
        Path::new(group).ancestors().filter_map(room_in).min()
    };
    read(Path::new("/proc/self/cgroup"))?.lines().filter_map(room_by_line).min()
}

#[test]
fn the_least_room_of_any_group_around_the_process_counts() {
    let files = [
        ("memory/memory.limit_in_bytes", "9000\n"),
        ("memory/slurm/job/memory.limit_in_bytes", "1000\n"),
        ("memory/slurm/job/memory.stat", "rss 0\nshmem 5\ntotal_rss_huge 7\ntotal_rss 300\n"),
        ("memory/slurm/job/step/memory.limit_in_bytes", "900\n"),
        ("memory/other/memory.limit_in_bytes", "1\n"),
        ("user.slice/memory.max", "5000\n"),
        ("user.slice/run.scope/memory.max", "max\n"),
        ("user.slice/run.scope/memory.high", "2000\n"),
        ("user.slice/run.scope/memory.stat", "anon 60\nfile 1800\nshmem 40\n"),
    ];
    for (groups, expected) in [
        ("5:cpu:/other\n4:memory:/slurm/job/step\n0::/\n", Some(700)),
        ("4:memory:/docker/abc\n", Some(9000)),
        ("0::/user.slice/run.scope\n", Some(1900)),
        ("0::/user.slice/other.scope\n", Some(5000)),
        ("0::/\n", None),
    ] {
        let read = |path: &Path| match path.strip_prefix("/sys/fs/cgroup") {
            Ok(path) => files.iter().find(|it| Path::new(it.0) == path).map(|it| it.1.into()),
            Err(_) => Some(groups.into()),
        };
        assert_eq!(room(read), expected, "{groups}");
    }
}
