//! The first stage: from bytes to the lines of a reply's text.

pub(super) mod envelope;
pub(super) mod lines;
pub(super) mod marks;

use std::borrow::Cow;
use std::io::{self, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::error::Error;

/// Text has no NUL. Like Git, we look only at its beginning.
const BYTES_TESTED: usize = 8000;

/// The input in UTF-8, without a byte-order mark. Damaged bytes are passed on.
pub(crate) fn decoded(input: impl Read) -> impl Read {
    let mut decoder = DecodeReaderBytesBuilder::new();
    let input = decoder.utf8_passthru(true).strip_bom(true).build(BufReader::new(input));
    OnlyText { input, untested: BYTES_TESTED }
}

/// Like [`String::from_utf8_lossy`], which is several times slower on sound text.
#[inline]
pub(crate) fn lossy(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::Borrowed)
}

struct OnlyText<R> {
    input: R,
    untested: usize,
}

impl<R: Read> Read for OnlyText<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let length = self.input.read(out)?;
        let tested = &out[..length.min(self.untested)];
        self.untested -= tested.len();
        if tested.contains(&0) {
            let cause = "the input is not text in UTF-8, because it holds a NUL byte; if it is an archive, unpack it, and otherwise save it as UTF-8";
            return Err(io::Error::new(io::ErrorKind::InvalidData, Error::invalid(cause)));
        }
        Ok(length)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_byte_order_mark_says_the_encoding_and_a_nul_is_refused() {
        let text = |bytes: &[u8]| io::read_to_string(decoded(bytes));
        for bytes in [&b"\xef\xbb\xbfA->C"[..], b"\xff\xfeA\0-\0>\0C\0"] {
            assert_eq!(text(bytes).unwrap(), "A->C");
        }
        assert!(text(b"PK\x03\x04\x14\0").unwrap_err().to_string().contains("not text"));
    }
}
