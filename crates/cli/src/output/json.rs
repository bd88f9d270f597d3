//! JSON output.

use serde::Serialize;

/// A whole result, with its line's end.
pub fn json_line(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("every key is text or a number") + "\n"
}

/// A struct's members without its braces, for an object that is written in parts.
pub fn json_members(value: &impl Serialize) -> String {
    let object = json_line(value);
    object["{".len()..object.len() - "}\n".len()].into()
}
