//! The text of each format when the pegs have the user's own names, which have to be escaped.

use super::Format;
use crate::notation::json::to_json;
use crate::notation::spreadsheet;
use crate::notation::{PegNames, push_number};
use crate::puzzle::Move;

#[derive(Debug, Clone)]
pub(super) struct OwnRows {
    format: Format,
    /// Each peg's name, escaped once for the whole listing.
    names: Vec<String>,
}

impl OwnRows {
    /// None unless the names are the user's own.
    pub(super) fn new(format: Format, names: &PegNames) -> Option<Self> {
        let escaped = |name: &str| match format {
            Format::Json => to_json(name),
            // A name has no comma and no line break. Some spreadsheets split at a semicolon.
            Format::Csv if name.contains(['"', ';']) => {
                format!("\"{}\"", spreadsheet::as_text(name).replace('"', "\"\""))
            }
            Format::Csv => spreadsheet::as_text(name),
            Format::Table => markdown_escaped(name),
            Format::Text | Format::Judge | Format::States => name.into(),
        };
        Some(Self { format, names: names.own()?.map(escaped).collect() })
    }

    /// Out of line, to keep the loop for letters and numbers small.
    #[inline(never)]
    pub(super) fn push(&self, text: &mut Vec<u8>, step: Move) {
        let (before_disk, [before_source, before_target, end]) = match self.format {
            Format::Text => (Some("Move disk "), [" from ", " to ", "\n"]),
            Format::Judge => (None, ["", " ", "\n"]),
            Format::Json => (Some(",["), [",", ",", "]"]),
            Format::Csv => (Some(","), [",", ",", "\n"]),
            Format::Table => (Some(" | Move disk "), [" from ", " to ", " | "]),
            Format::States => return,
        };
        if let Some(opening) = before_disk {
            text.extend(opening.as_bytes());
            push_number(text, step.disk.0);
        }
        let [source, target] = [step.from, step.to].map(|peg| self.names[peg.index()].as_str());
        for piece in [before_source, source, before_target, target, end] {
            text.extend(piece.as_bytes());
        }
    }
}

fn markdown_escaped(name: &str) -> String {
    let mut escaped = String::new();
    for (at, character) in name.char_indices() {
        // Within a word, an underscore means nothing.
        let is_emphasis =
            character == '_' && (at == 0 || name[..at].ends_with(|c: char| !c.is_alphanumeric()));
        if is_emphasis || "\\|*`~<>[]&$".contains(character) {
            escaped.push('\\');
        }
        escaped.push(character);
    }
    escaped
}
