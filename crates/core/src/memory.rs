//! How much memory the process can still have.

/// Read once, because a batch runs thousands of tiny searches.
#[cfg(not(target_family = "wasm"))]
pub(crate) fn available() -> u64 {
    static AVAILABLE: std::sync::OnceLock<u64> = std::sync::OnceLock::new();
    *AVAILABLE.get_or_init(|| {
        let mut system = sysinfo::System::new();
        system.refresh_memory();
        let machine = Some(system.available_memory()).filter(|&bytes| bytes > 0);
        let container =
            system.cgroup_limits().map(|group| group.total_memory.saturating_sub(group.rss));
        #[cfg(target_os = "linux")]
        let process = rustix::process::getrlimit(rustix::process::Resource::As).current;
        #[cfg(not(target_os = "linux"))]
        let process = None;
        [machine, container, process].into_iter().flatten().min().unwrap_or(2 << 30)
    })
}

/// A browser does not say what is free, and phones end a page at about this size.
#[cfg(target_family = "wasm")]
pub(crate) fn available() -> u64 {
    1 << 30
}
