//! The textbook's solution.
//!
//! To move a tower, move all but its largest disk out of the way, move that disk, and move the
//! others back on top of it. No solution is shorter, because the largest disk cannot move until
//! all the others stand on the third peg.

use std::ops::ControlFlow;

use crate::puzzle::{Disk, Move, Peg};

/// Each disk takes one stack frame, and this many fit the smallest stack that we run on.
pub(crate) const MAX_RECURSIVE_DISKS: usize = 1000;

/// Whoever watches the recursion. Either method can end it by breaking.
pub(crate) trait Observer {
    /// Whether to go into this call. A call that lies before a window of moves is passed over.
    fn enters(&mut self, disks: u32, from: Peg, to: Peg, via: Peg) -> ControlFlow<(), bool>;

    fn moves(&mut self, step: Move) -> ControlFlow<()>;
}

pub(crate) fn hanoi(
    n: u32,
    from: Peg,
    to: Peg,
    via: Peg,
    observer: &mut impl Observer,
) -> ControlFlow<()> {
    if n > 0 && observer.enters(n, from, to, via)? {
        hanoi(n - 1, from, via, to, observer)?;
        observer.moves(Move::new(Disk(n), from, to))?;
        hanoi(n - 1, via, to, from, observer)?;
    }
    ControlFlow::Continue(())
}
