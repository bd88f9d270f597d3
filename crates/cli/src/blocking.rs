//! Standard streams that wait. A parent such as Node or ssh may have made them non-blocking, and
//! that mode is shared with the parent, so it is not ours to change.

use std::io::{self, IoSlice, Read, Write};
#[cfg(unix)]
use std::os::fd::AsFd as Stream;
#[cfg(windows)]
use std::os::windows::io::AsHandle as Stream;

/// Waits where the stream inside would fail with `WouldBlock`.
pub struct Blocking<S>(pub S);

#[derive(Clone, Copy)]
enum Until {
    Readable,
    Writable,
}

impl<S: Stream> Blocking<S> {
    fn retry<T>(
        &mut self,
        until: Until,
        mut attempt: impl FnMut(&mut S) -> io::Result<T>,
    ) -> io::Result<T> {
        loop {
            match attempt(&mut self.0) {
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => self.wait(until),
                outcome => return outcome,
            }
        }
    }

    fn wait(&self, #[cfg_attr(not(unix), allow(unused))] until: Until) {
        #[cfg(unix)]
        {
            use rustix::event::{PollFd, PollFlags, poll};
            let event = match until {
                Until::Readable => PollFlags::IN,
                Until::Writable => PollFlags::OUT,
            };
            let mut streams = [PollFd::new(&self.0, event)];
            if poll(&mut streams, None).is_ok() && streams[0].revents().contains(event) {
                return;
            }
        }
        // Not every stream can be polled, and trying again at once would spin.
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
}

impl<S: Stream + Read> Read for Blocking<S> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        self.retry(Until::Readable, |stream| stream.read(bytes))
    }
}

impl<S: Stream + Write> Write for Blocking<S> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.retry(Until::Writable, |stream| stream.write(bytes))
    }

    fn write_vectored(&mut self, slices: &[IoSlice<'_>]) -> io::Result<usize> {
        self.retry(Until::Writable, |stream| stream.write_vectored(slices))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.retry(Until::Writable, S::flush)
    }
}
