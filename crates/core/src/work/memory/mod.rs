//! How much memory the process can still have. It is read once, because a batch runs thousands of
//! tiny searches.

#[cfg(target_os = "linux")]
mod cgroup;
#[cfg(target_os = "linux")]
mod ulimit;

#[cfg(target_os = "linux")]
pub(crate) use ulimit::{allocatable, threads_beside};

/// The least that the machine, the control groups and `ulimit` leave.
#[cfg(not(target_family = "wasm"))]
pub(crate) fn available() -> u64 {
    static AVAILABLE: std::sync::OnceLock<u64> = std::sync::OnceLock::new();
    *AVAILABLE.get_or_init(|| {
        let mut system = sysinfo::System::new();
        system.refresh_memory();
        let machine = Some(system.available_memory()).filter(|&bytes| bytes > 0);
        #[cfg(target_os = "linux")]
        let group = cgroup::room(|path| std::fs::read_to_string(path).ok());
        #[cfg(not(target_os = "linux"))]
        let group = None;
        [machine, group, allocatable()].into_iter().flatten().min().unwrap_or(2 << 30)
    })
}

/// A browser does not say what is free, and phones end a page at about this size.
#[cfg(target_family = "wasm")]
pub(crate) fn available() -> u64 {
    1 << 30
}

#[cfg(not(target_os = "linux"))]
pub(crate) fn allocatable() -> Option<u64> {
    None
}

#[cfg(not(target_os = "linux"))]
pub(crate) fn threads_beside(_work: impl FnOnce() -> u64) -> Option<usize> {
    None
}

/// The number after `key`, in a file of the kernel's that has a key and a number on each line.
#[cfg(target_os = "linux")]
fn number_after(key: &str, text: &str) -> Option<u64> {
    text.lines().find_map(|line| {
        let mut words = line.split_whitespace();
        words.next().filter(|&word| word == key).and(words.next())?.parse().ok()
    })
}
