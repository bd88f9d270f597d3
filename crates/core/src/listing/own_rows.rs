//! The text of each format when the pegs have the user's own names, which have to be escaped.

use super::Format;
use crate::json::ToJson;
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
            Format::Json => name.json(),
            Format::Csv => spreadsheet_cell(name),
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

/// A name that a spreadsheet would run as a formula gets a quote before it. Some split cells at
/// semicolons, so those are quoted too.
fn spreadsheet_cell(name: &str) -> String {
    let guard = if name.starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    if name.contains([';', '"']) {
        format!("\"{guard}{}\"", name.replace('"', "\"\""))
    } else {
        format!("{guard}{name}")
    }
}
