//! Bytes to text.

use std::io::{self, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

/// How zip (and so xlsx and docx), gzip, old Office and PDF files begin.
const CONTAINERS: [&[u8]; 4] = [b"PK\x03", b"\x1f\x8b", b"\xd0\xcf\x11", b"%PD"];
const MOST_NULS_IN_A_ROW: usize = 1 << 20;

/// The input in UTF-8, without a byte-order mark or NULs. Damaged bytes are passed on.
pub(crate) fn decoded(input: impl Read) -> impl Read {
    without_nuls(DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input))
}

pub(crate) fn without_nuls(input: impl Read) -> impl Read {
    Text { input, is_begun: false }
}

struct Text<R> {
    input: R,
    is_begun: bool,
}

impl<R: Read> Read for Text<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let mut nuls = 0;
        while nuls < MOST_NULS_IN_A_ROW {
            let length = self.input.read(out)?;
            let is_first = !std::mem::replace(&mut self.is_begun, true);
            if is_first && CONTAINERS.iter().any(|start| out[..length].starts_with(start)) {
                break;
            }
            match remove_nuls(&mut out[..length]) {
                0 if length > 0 => nuls += length,
                kept => return Ok(kept),
            }
        }
        Err(io::Error::new(
            io::ErrorKind::InvalidData,
            crate::Error::invalid(
                "the input is not text in UTF-8 or UTF-16; unpack it, or save it as text or CSV",
            ),
        ))
    }
}

/// Returns how many bytes are left, at the front.
fn remove_nuls(bytes: &mut [u8]) -> usize {
    let Some(first) = memchr::memchr(0, bytes) else { return bytes.len() };
    let mut kept = first;
    for at in first..bytes.len() {
        bytes[kept] = bytes[at];
        kept += usize::from(bytes[at] != 0);
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::*;

    fn text(bytes: &[u8]) -> io::Result<String> {
        io::read_to_string(decoded(bytes))
    }

    #[test]
    fn marks_and_nuls_are_dropped() {
        for bytes in [&b"\xef\xbb\xbfA->C"[..], b"\xff\xfeA\0-\0>\0C\0", b"\0A\0-\0>\0C", b"A\0->C"]
        {
            assert_eq!(text(bytes).unwrap(), "A->C");
        }
    }

    #[test]
    fn an_archive_is_refused() {
        assert!(text(b"PK\x03\x04 and so on").unwrap_err().to_string().contains("not text"));
    }
}
