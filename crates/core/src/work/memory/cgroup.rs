//! The memory limits of Linux's control groups, as Docker, systemd and SLURM set them.
//!
//! Groups nest, and each one from the process's own up to the root may have a limit.

use std::path::Path;

use super::number_after;

/// Where one version of control groups keeps its figures.
struct Version {
    file_system: &'static str,
    /// Version 1 has a tree for each controller. Version 2 has one tree, with no name.
    controller: Option<&'static str>,
    limit_files: &'static [&'static str],
    /// The keys in `memory.stat` of what is in use. The file cache gives way, but `/dev/shm` cannot.
    used_keys: [&'static str; 2],
}

const VERSIONS: [Version; 2] = [
    Version {
        file_system: "cgroup",
        controller: Some("memory"),
        limit_files: &["memory.limit_in_bytes"],
        used_keys: ["total_rss", "total_shmem"],
    },
    Version {
        file_system: "cgroup2",
        controller: None,
        // Beyond `memory.high` a process is not killed, but slowed to a crawl.
        limit_files: &["memory.max", "memory.high"],
        used_keys: ["anon", "shmem"],
    },
];

/// The least that any group around this process has left. `read` gives the text of a file.
pub(super) fn room(read: impl Fn(&Path) -> Option<String>) -> Option<u64> {
    let groups = read(Path::new("/proc/self/cgroup"))?;
    let mounts = read(Path::new("/proc/self/mountinfo"))?;
    let mut rooms = Vec::new();
    for version in &VERSIONS {
        let Some(group) = groups.lines().find_map(|line| version.group(line)) else { continue };
        for (root, folder) in mounts.lines().filter_map(|line| version.mount(line)) {
            // A container sees only a part of the tree.
            let below_root = group.strip_prefix(root).unwrap_or(Path::new(""));
            let folders = below_root.ancestors().map(|group| folder.join(group));
            rooms.extend(folders.filter_map(|folder| version.room_in(&folder, &read)));
        }
    }
    rooms.into_iter().min()
}

impl Version {
    /// The group in a line such as `4:memory:/slurm/job_7` or `0::/user.slice`.
    fn group<'a>(&self, line: &'a str) -> Option<&'a Path> {
        let (controllers, group) = line.split_once(':')?.1.split_once(':')?;
        lists(controllers, self.controller.unwrap_or("")).then_some(Path::new(group))
    }

    /// The group that is mounted and its folder, in a line such as
    /// `40 36 0:36 / /sys/fs/cgroup/memory rw - cgroup cgroup rw,memory`.
    fn mount<'a>(&self, line: &'a str) -> Option<(&'a Path, &'a Path)> {
        let (place, kind) = line.split_once(" - ")?;
        let (mut place, mut kind) = (place.split(' ').map(Path::new), kind.split(' '));
        let (file_system, options) = (kind.next()?, kind.nth(1)?);
        let is_ours = file_system == self.file_system
            && self.controller.is_none_or(|controller| lists(options, controller));
        is_ours.then_some((place.nth(3)?, place.next()?))
    }

    fn room_in(&self, folder: &Path, read: impl Fn(&Path) -> Option<String>) -> Option<u64> {
        // No limit is written `max`.
        let limit = |name| read(&folder.join(name))?.trim().parse::<u64>().ok();
        let limit = self.limit_files.iter().filter_map(limit).min()?;
        let statistics = read(&folder.join("memory.stat")).unwrap_or_default();
        let used = self.used_keys.iter().filter_map(|key| number_after(key, &statistics));
        Some(limit.saturating_sub(used.sum()))
    }
}

fn lists(list: &str, name: &str) -> bool {
    list.split(',').any(|item| item == name)
}

#[cfg(test)]
mod tests {
    use super::*;

    const VERSION_1: &str = "37 36 0:33 / /cg/cpu rw - cgroup cgroup rw,cpu\n\
                             40 36 0:36 / /cg/memory rw shared:9 - cgroup cgroup rw,memory\n\
                             46 36 0:42 / /cg/unified rw - cgroup2 cgroup2 rw";
    const VERSION_2: &str = "30 23 0:26 / /cg rw,nosuid shared:4 - cgroup2 cgroup2 rw,nsdelegate";

    fn room_with(groups: &str, mounts: &str, files: &[(&str, &str)]) -> Option<u64> {
        let own = [("/proc/self/cgroup", groups), ("/proc/self/mountinfo", mounts)];
        room(|path| {
            let mut files = own.iter().chain(files);
            files.find(|(name, _)| Path::new(name) == path).map(|(_, text)| text.to_string())
        })
    }

    #[test]
    fn a_slurm_step_is_held_to_the_limit_of_its_job() {
        let files = [
            ("/cg/memory/memory.limit_in_bytes", "9223372036854771712\n"),
            ("/cg/memory/slurm/job/memory.limit_in_bytes", "1000\n"),
            ("/cg/memory/slurm/job/memory.stat", "rss 0\ntotal_rss_huge 7\ntotal_rss 300\n"),
            ("/cg/memory/slurm/job/step/memory.limit_in_bytes", "900\n"),
            ("/cg/memory/other/memory.limit_in_bytes", "1\n"),
        ];
        let groups = "5:cpu:/other\n4:memory:/slurm/job/step\n0::/\n";
        assert_eq!(room_with(groups, VERSION_1, &files), Some(700));
    }

    #[test]
    fn a_systemd_scope_is_held_to_its_lowest_limit() {
        let files = [
            ("/cg/user.slice/memory.max", "5000\n"),
            ("/cg/user.slice/run.scope/memory.max", "max\n"),
            ("/cg/user.slice/run.scope/memory.high", "2000\n"),
            ("/cg/user.slice/run.scope/memory.stat", "anon 60\nfile 1800\nshmem 40\n"),
        ];
        let room = |files| room_with("0::/user.slice/run.scope\n", VERSION_2, files);
        assert_eq!(room(&files), Some(1900));
        assert_eq!(room(&files[..2]), Some(5000));
        assert_eq!(room(&files[1..2]), None);
    }

    #[test]
    fn a_container_sees_its_own_group_as_the_root() {
        assert_eq!(room_with("0::/\n", VERSION_2, &[("/cg/memory.max", "800\n")]), Some(800));
        let mounts = "40 36 0:36 /docker/abc /cg ro - cgroup cgroup rw,memory";
        let files = [("/cg/memory.limit_in_bytes", "800"), ("/cg/in/memory.limit_in_bytes", "60")];
        assert_eq!(room_with("4:memory:/docker/abc", mounts, &files), Some(800));
        assert_eq!(room_with("4:memory:/docker/abc/in", mounts, &files), Some(60));
    }
}
