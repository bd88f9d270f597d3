//! The limits of `ulimit -v` and `ulimit -d`. They count what is mapped, used or not, and an
//! allocation beyond them aborts the process.

use std::sync::LazyLock;

use rustix::process::{Resource, getrlimit};

use super::number_after;

/// A thread's stack of 2 MiB, and its scratch space.
const DATA_A_THREAD: u64 = 4 << 20;
/// glibc also reserves 64 MiB for each thread's heap, and maps twice that while it aligns them.
const ADDRESSES_A_THREAD: u64 = DATA_A_THREAD + (128 << 20);

/// What one limit leaves.
struct Room {
    bytes: u64,
    bytes_a_thread: u64,
}

static ROOMS: LazyLock<Vec<Room>> = LazyLock::new(|| {
    let room = |(resource, key, bytes_a_thread)| {
        let limit = getrlimit(resource).current?;
        let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
        let mapped = number_after(key, &status).unwrap_or(0) * 1024;
        Some(Room { bytes: limit.saturating_sub(mapped), bytes_a_thread })
    };
    [(Resource::As, "VmSize:", ADDRESSES_A_THREAD), (Resource::Data, "VmData:", DATA_A_THREAD)]
        .into_iter()
        .filter_map(room)
        .collect()
});

/// The bytes that can still be allocated, if there is a limit.
pub(crate) fn allocatable() -> Option<u64> {
    ROOMS.iter().map(|room| room.bytes).min()
}

/// How many threads fit beside work of so many bytes, if there is a limit. They get two thirds of
/// what the work leaves, and the calling thread is there already.
pub(crate) fn threads_beside(work: impl FnOnce() -> u64) -> Option<usize> {
    let work = allocatable().map(|_| work())?;
    let further = |room: &Room| room.bytes.saturating_sub(work) / 3 * 2 / room.bytes_a_thread;
    ROOMS.iter().map(further).min().map(|count| usize::try_from(count + 1).unwrap_or(usize::MAX))
}
