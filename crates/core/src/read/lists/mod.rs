//! The fifth stage: from what the lines say to lists of moves, and to the one that is the answer.

pub(super) mod entry;
pub(super) mod finder;
pub(super) mod move_list;
pub(super) mod numbers;
mod repertoire;
pub(super) mod section;
pub(super) mod sections;
pub(super) mod skipped;
mod unread;
mod whereabouts;
