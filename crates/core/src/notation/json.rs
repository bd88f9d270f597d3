//! JSON that is safe to print.

use std::fmt;
use std::io::{self, Write};

use serde::de::Visitor;
use serde::{Deserializer, Serialize};
use serde_json::ser::{Formatter, Serializer};
use serde_json::value::RawValue;

use crate::error::wording::{is_plain_ascii, reorders_text};

/// One line of JSON, in which nothing can steer a terminal.
pub(crate) fn to_json(value: &(impl Serialize + ?Sized)) -> String {
    let mut json = Vec::new();
    let mut serializer = Serializer::with_formatter(&mut json, Printable);
    value.serialize(&mut serializer).expect("every key is text, and memory takes any write");
    String::from_utf8(json).expect("JSON is UTF-8")
}

/// The bytes of a JSON string, which need not be whole characters: a reply may be cut off in one.
pub(crate) fn string_bytes(json: &RawValue) -> Option<Vec<u8>> {
    struct Bytes;
    impl Visitor<'_> for Bytes {
        type Value = Vec<u8>;

        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str("text")
        }

        fn visit_bytes<E>(self, bytes: &[u8]) -> Result<Vec<u8>, E> {
            Ok(bytes.into())
        }
    }
    let text = Some(json.get()).filter(|text| text.starts_with('"'))?;
    serde_json::Deserializer::from_str(text).deserialize_bytes(Bytes).ok()
}

/// JSON itself escapes only the control characters below U+0020.
struct Printable;

impl Formatter for Printable {
    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> io::Result<()> {
        if is_plain_ascii(text) {
            return out.write_all(text.as_bytes());
        }
        let mut rest = text;
        while let Some((at, found)) =
            rest.match_indices(|c: char| c.is_control() || reorders_text(c)).next()
        {
            out.write_all(&rest.as_bytes()[..at])?;
            match found.chars().next().unwrap_or_default() {
                // Only between the tokens of copied JSON.
                '\n' | '\r' | '\t' => out.write_all(b" ")?,
                other => write!(out, "\\u{:04x}", u32::from(other))?,
            }
            rest = &rest[at + found.len()..];
        }
        out.write_all(rest.as_bytes())
    }

    fn write_raw_fragment<W: Write + ?Sized>(&mut self, out: &mut W, json: &str) -> io::Result<()> {
        self.write_string_fragment(out, json)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_characters_are_escaped_in_text_and_in_copied_json() {
        assert_eq!(to_json("é\u{9b}\n\u{202e}"), r#""é\u009b\n\u202e""#);
        let copied: &RawValue = serde_json::from_str("[1,\n\"\u{9b}\"]").unwrap();
        assert_eq!(to_json(copied), r#"[1, "\u009b"]"#);
    }
}
