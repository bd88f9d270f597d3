//! Cuts JSON Lines, or a JSON array, into rows. It parses none, so a broken row spoils no other.

use std::io::{BufRead, BufReader, Read};

use super::{MAX_ROW_BYTES, MOST_PASSED_OVER, RawRow, endless_row};
use crate::error::{Error, Result};

pub(super) struct JsonRows<R> {
    input: BufReader<R>,
    /// The line that the next byte is on.
    line: u64,
    is_in_array: bool,
}

impl<R: Read> JsonRows<R> {
    pub(super) fn new(input: BufReader<R>) -> Self {
        Self { input, line: 1, is_in_array: false }
    }

    /// Whether another row has begun to arrive.
    pub(super) fn is_ready(&self) -> bool {
        !self.input.buffer().trim_ascii_start().is_empty()
    }

    pub(super) fn next_row(&mut self) -> Result<Option<RawRow>> {
        while let Some(byte) = self.skip_blanks()? {
            let line = self.line;
            let json = match (self.is_in_array, byte) {
                (true, b',' | b']') => {
                    self.input.consume(1);
                    self.is_in_array = byte == b',';
                    continue;
                }
                (true, _) => self.element()?,
                (false, b'[') => {
                    self.input.consume(1);
                    self.is_in_array = matches!(self.skip_blanks()?, Some(b'{' | b']'));
                    if self.is_in_array {
                        continue;
                    }
                    self.rest_of_line()?.map(|rest| [&b"["[..], &rest].concat())
                }
                (false, _) => self.rest_of_line()?,
            };
            return Ok(Some(RawRow { line, json }));
        }
        if std::mem::take(&mut self.is_in_array) {
            let json =
                Err(Error::invalid("the array of rows breaks off before its closing bracket"));
            return Ok(Some(RawRow { line: self.line, json }));
        }
        Ok(None)
    }

    /// Returns the byte after them, which stays unread.
    fn skip_blanks(&mut self) -> Result<Option<u8>> {
        loop {
            match self.input.fill_buf()?.first() {
                Some(&byte) if byte.is_ascii_whitespace() => self.line += u64::from(byte == b'\n'),
                next => return Ok(next.copied()),
            }
            self.input.consume(1);
        }
    }

    fn rest_of_line(&mut self) -> Result<Result<Vec<u8>>> {
        self.take_row(|bytes| memchr::memchr(b'\n', bytes))
    }

    /// Up to the array's next comma, or its end.
    fn element(&mut self) -> Result<Result<Vec<u8>>> {
        let (mut strings, mut depth) = (Strings::default(), 0usize);
        self.take_row(|bytes| {
            bytes.iter().position(|&byte| {
                match byte {
                    _ if strings.holds(byte) => {}
                    b',' | b']' if depth == 0 => return true,
                    b'[' | b'{' => depth += 1,
                    b']' | b'}' => depth = depth.saturating_sub(1),
                    _ => {}
                }
                false
            })
        })
    }

    /// The bytes before the end that `find_end` sees. The inner error spoils this row alone.
    fn take_row(
        &mut self,
        mut find_end: impl FnMut(&[u8]) -> Option<usize>,
    ) -> Result<Result<Vec<u8>>> {
        let (mut row, mut length, line) = (Vec::new(), 0, self.line);
        while length < MOST_PASSED_OVER {
            let buffer = self.input.fill_buf()?;
            let end = find_end(buffer).or(buffer.is_empty().then_some(0));
            let part = &buffer[..end.unwrap_or(buffer.len())];
            let taken = part.len();
            length += taken;
            if length <= MAX_ROW_BYTES {
                row.extend(part);
            }
            self.line += memchr::memchr_iter(b'\n', part).count() as u64;
            self.input.consume(taken);
            if end.is_some() {
                let too_large = || Error::limit("the row is larger than 128 MB");
                return Ok((length <= MAX_ROW_BYTES).then_some(row).ok_or_else(too_large));
            }
        }
        Err(endless_row().about(&format!("line {line}")))
    }
}

/// Tells, byte by byte, what is part of a JSON string.
#[derive(Default)]
struct Strings {
    is_open: bool,
    is_escaped: bool,
}

impl Strings {
    fn holds(&mut self, byte: u8) -> bool {
        let was_open = self.is_open;
        self.is_open ^= byte == b'"' && !self.is_escaped;
        self.is_escaped = was_open && byte == b'\\' && !self.is_escaped;
        was_open || self.is_open
    }
}

/// Python writes `NaN` and `Infinity`, which JSON does not have. The first is a missing value, and
/// the second is kept as text.
pub(super) fn as_standard_json(json: &[u8]) -> Vec<u8> {
    const STAND_INS: [(&str, &str); 3] =
        [("NaN", "null"), ("Infinity", "\"Infinity\""), ("-Infinity", "\"-Infinity\"")];
    let (mut standard, mut strings, mut rest) = (Vec::new(), Strings::default(), json);
    while let Some(&byte) = rest.first() {
        let stand_in = || STAND_INS.into_iter().find(|(word, _)| rest.starts_with(word.as_bytes()));
        let (taken, written) = match (!strings.holds(byte)).then(stand_in).flatten() {
            Some((word, stand_in)) => (word.len(), stand_in.as_bytes()),
            None => (1, &rest[..1]),
        };
        standard.extend(written);
        rest = &rest[taken..];
    }
    standard
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rows(text: &str) -> Vec<(u64, String)> {
        // A tiny buffer, so that every row spans several.
        let mut rows = JsonRows::new(BufReader::with_capacity(2, text.as_bytes()));
        let shown = |RawRow { line, json }| {
            (
                line,
                json.map_or_else(
                    |error| error.to_string(),
                    |json| String::from_utf8(json).unwrap(),
                ),
            )
        };
        std::iter::from_fn(|| rows.next_row().unwrap()).map(shown).collect()
    }

    #[test]
    fn lines_and_elements_are_rows() {
        let tricky = r#"{"a":[1,{}],"b":"],\"\\"}"#;
        assert_eq!(
            rows(&format!("[\n{tricky},\n\n 7]\n[]")),
            [(2, tricky.into()), (4, "7".into())]
        );
        assert_eq!(
            rows("[[1,0,2]]\n\n{\n{}"),
            [(1, "[[1,0,2]]".into()), (3, "{".into()), (4, "{}".into())]
        );
    }

    #[test]
    fn an_array_that_breaks_off_says_so() {
        assert!(rows("[{},{}")[2].1.contains("breaks off"));
    }

    #[test]
    fn only_bare_words_get_stand_ins() {
        let standard = as_standard_json(br#"{"NaN\"NaN":NaN,"b":[-Infinity]}"#);
        assert_eq!(standard, br#"{"NaN\"NaN":null,"b":["-Infinity"]}"#);
    }
}
