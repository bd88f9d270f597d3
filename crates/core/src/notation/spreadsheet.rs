//! CSV that is safe to open in a spreadsheet.

use serde::Serialize;

use crate::error::wording::reorders_text;

/// Text as a cell shows it. What a spreadsheet would run as a formula gets a quote before it.
pub(crate) fn as_text(text: &str) -> String {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']);
    let mut cell = String::from(if is_formula { "'" } else { "" });
    for character in text.chars() {
        if character.is_control() || reorders_text(character) {
            cell.extend(character.escape_default());
        } else {
            cell.push(character);
        }
    }
    cell
}

/// The line for a struct or a tuple of cells.
#[cfg(feature = "grade")]
pub(crate) fn line(row: impl Serialize) -> String {
    write(row, false)
}

/// The line that names a struct's fields.
#[cfg(feature = "grade")]
pub(crate) fn header(row: impl Serialize) -> String {
    write(row, true).split_inclusive('\n').take(1).collect()
}

#[cfg(feature = "grade")]
fn write(row: impl Serialize, has_header: bool) -> String {
    let mut writer = csv::WriterBuilder::new()
        .has_headers(has_header)
        // This gets cells with a semicolon quoted too. Some spreadsheets split there.
        .comment(Some(b';'))
        .buffer_capacity(256)
        .from_writer(Vec::new());
    writer.serialize(row).expect("a row is flat");
    String::from_utf8(writer.into_inner().expect("memory takes any write")).expect("cells are text")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_cell_can_become_a_formula() {
        let cells = ["=1+1", "a;=b", "a\t=b", "say \"x\""].map(as_text);
        assert_eq!(line(cells), "'=1+1,\"a;=b\",a\\t=b,\"say \"\"x\"\"\"\n");
    }
}
