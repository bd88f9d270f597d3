//! The fourth stage: what a whole line says, and which of its moves are made.

pub(super) mod cache;
pub(super) mod code;
pub(super) mod extent;
pub(super) mod label;
pub(super) mod options;
pub(super) mod parser;
pub(super) mod sampling;
pub(super) mod statement;
