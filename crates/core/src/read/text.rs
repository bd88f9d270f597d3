//! Bytes to text.

use std::borrow::Cow;
use std::io::{self, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

/// How the files begin that hold text but are not text themselves.
const CONTAINERS: [&[u8]; 15] = [
    b"PK\x03",            // zip, and so xlsx and docx
    b"\x1f\x8b",          // gzip
    b"\x1f\x9d",          // compress
    b"BZh",               // bzip2
    b"\xfd7z",            // xz
    b"\x5d\0\0",          // lzma
    b"\x28\xb5\x2f",      // Zstandard
    b"\x04\x22\x4d",      // LZ4
    b"7z\xbc",            // 7-Zip
    b"Rar!\x1a",          // RAR
    b"PAR1",              // Parquet
    b"ARROW1",            // Arrow and Feather
    b"SQLite format 3\0", // SQLite
    b"\xd0\xcf\x11",      // old Office files
    b"%PDF",              // PDF
];
const MOST_NULS_IN_A_ROW: usize = 1 << 20;

/// The input in UTF-8, without a byte-order mark or NULs. Damaged bytes are passed on.
pub(crate) fn decoded(input: impl Read) -> impl Read {
    let input = NoContainer { input, is_begun: false };
    without_nuls(
        DecodeReaderBytesBuilder::new()
            .utf8_passthru(true)
            .strip_bom(true)
            .build(BufReader::new(input)),
    )
}

pub(crate) fn without_nuls(input: impl Read) -> impl Read {
    WithoutNuls(input)
}

/// Like [`String::from_utf8_lossy`], which is several times slower on sound text.
#[inline]
pub(super) fn lossy(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::Borrowed)
}

/// Refuses a program, a picture or the like, whose bytes would pass for a move here and there.
/// About one random byte in twelve is a control character that no terminal's output has.
pub(super) fn refuse_binary(head: &[u8]) -> io::Result<()> {
    let strange = head.iter().filter(|byte| matches!(byte, 1..=6 | 16..=25 | 28..=31)).count();
    if strange >= 8 && strange * 40 > head.len() { Err(not_text()) } else { Ok(()) }
}

fn not_text() -> io::Error {
    let message = "the input is not text in UTF-8 or UTF-16; unpack it, or save it as text or CSV";
    io::Error::new(io::ErrorKind::InvalidData, crate::Error::invalid(message))
}

struct NoContainer<R> {
    input: R,
    is_begun: bool,
}

impl<R: Read> Read for NoContainer<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let length = self.input.read(out)?;
        let is_first = !std::mem::replace(&mut self.is_begun, true);
        if is_first && CONTAINERS.iter().any(|start| out[..length].starts_with(start)) {
            return Err(not_text());
        }
        Ok(length)
    }
}

struct WithoutNuls<R>(R);

impl<R: Read> Read for WithoutNuls<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let mut nuls = 0;
        while nuls < MOST_NULS_IN_A_ROW {
            let length = self.0.read(out)?;
            match remove_nuls(&mut out[..length]) {
                0 if length > 0 => nuls += length,
                kept => return Ok(kept),
            }
        }
        Err(not_text())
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
        for start in
            [&b"PK\x03\x04"[..], b"BZh91AY&SY", b"\xfd7zXZ\0", b"\x28\xb5\x2f\xfd", b"PAR1\x15"]
        {
            assert!(
                text(&[start, b" and so on"].concat())
                    .unwrap_err()
                    .to_string()
                    .contains("not text")
            );
        }
    }
}
