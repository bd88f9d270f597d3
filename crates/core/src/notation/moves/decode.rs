//! Turning a stream in UTF-8 or UTF-16, with or without a byte-order mark, into plain UTF-8.

use std::io::{self, Cursor, Read};

use crate::error::{Error, Result};

type ByteOrder = fn([u8; 2]) -> u16;

pub(crate) fn decoded<'a>(mut input: impl Read + 'a) -> Result<Box<dyn Read + 'a>> {
    let mut head = Vec::new();
    input.by_ref().take(4).read_to_end(&mut head)?;
    let (mark, unit): (usize, Option<ByteOrder>) = match head[..] {
        [0, 0, ..]
        | [_, _, 0, 0]
        | [b'P', b'K', 3, 4]
        | [0x1f, 0x8b, ..]
        | [0xd0, 0xcf, 0x11, 0xe0]
        | [b'%', b'P', b'D', b'F'] => {
            return Err(Error::invalid(
                "the input is not text in UTF-8 or UTF-16; unpack it, or save it as text or CSV",
            ));
        }
        [0xef, 0xbb, 0xbf, ..] => (3, None),
        [0xff, 0xfe, ..] => (2, Some(u16::from_le_bytes)),
        [0xfe, 0xff, ..] => (2, Some(u16::from_be_bytes)),
        [_, 0, ..] => (0, Some(u16::from_le_bytes)),
        [0, _, ..] => (0, Some(u16::from_be_bytes)),
        _ => (0, None),
    };
    let bytes = Cursor::new(head.split_off(mark)).chain(input);
    Ok(match unit {
        None => Box::new(bytes),
        Some(unit) => {
            Box::new(Utf16 { bytes, unit, undecoded: Vec::new(), decoded: Cursor::default() })
        }
    })
}

struct Utf16<R> {
    bytes: R,
    unit: ByteOrder,
    undecoded: Vec<u8>,
    decoded: Cursor<String>,
}

impl<R: Read> Read for Utf16<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        while self.decoded.position() == self.decoded.get_ref().len() as u64 {
            let mut block = [0; 8192];
            let length = self.bytes.read(&mut block)?;
            if length == 0 {
                return Ok(0);
            }
            self.undecoded.extend(&block[..length]);
            let mut units: Vec<u16> =
                self.undecoded.as_chunks().0.iter().map(|&pair| (self.unit)(pair)).collect();
            // The first half of a surrogate pair waits for its second.
            units.pop_if(|last| (0xd800..0xdc00).contains(last));
            self.undecoded.drain(..2 * units.len());
            self.decoded = Cursor::new(String::from_utf16_lossy(&units));
        }
        self.decoded.read(out)
    }
}
