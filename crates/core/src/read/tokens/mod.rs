//! The second stage: from a line to its tokens.

pub(super) mod cursor;
pub(super) mod lexer;
pub(super) mod own_names;
pub(super) mod vocabulary;
pub(super) mod words;
pub(super) mod written;
