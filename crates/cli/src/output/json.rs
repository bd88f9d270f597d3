//! JSON from values that are JSON already, as the core's numbers of any size are.

use std::fmt::Display;

pub fn json_object<K: Display>(members: impl IntoIterator<Item = (K, String)>) -> String {
    format!("{{{}}}", json_members(members))
}

/// An object without its braces, for one that is written in parts.
pub fn json_members<K: Display>(members: impl IntoIterator<Item = (K, String)>) -> String {
    let member = |(key, value)| format!("\"{key}\":{value}");
    members.into_iter().map(member).collect::<Vec<_>>().join(",")
}

pub fn json_or_null<T>(value: Option<T>, to_json: impl FnOnce(T) -> String) -> String {
    value.map_or("null".into(), to_json)
}
