//! The first stage: from bytes to the lines of a reply's text.

mod chat;
pub(super) mod envelope;
pub(super) mod lines;
pub(super) mod marks;

use std::borrow::Cow;
use std::io::{BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::error::{Error, Result};

/// The most that is held in memory at once: over three times a 20-disk answer in full sentences.
pub(crate) const MAX_HELD_BYTES: usize = 128_000_000;

/// The input in UTF-8, without a byte-order mark. Damaged bytes are passed on.
pub(crate) fn decoded(input: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(BufReader::new(input))
}

/// Like [`String::from_utf8_lossy`], which is several times slower on sound text.
pub(crate) fn lossy(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::Borrowed)
}

pub(crate) fn require_text(bytes: &[u8]) -> Result<()> {
    let cause = "the input is not text in UTF-8, because it holds a NUL byte; if it is an archive, \
                 unpack it, and otherwise save it as UTF-8";
    memchr::memchr(0, bytes).map_or(Ok(()), |_| Err(Error::invalid(cause)))
}
