//! How APIs say that a model ran out of tokens, in a response or in a row's own columns.

use std::collections::BTreeMap;

use serde_json::value::RawValue;

/// These are in lower case and without `_`, so `finishReason` and `finish_reason` are one key.
const KEYS: [&str; 6] =
    ["finishreason", "stopreason", "donereason", "completionreason", "reason", "status"];
const AROUND_KEYS: [&str; 3] = ["incompletedetails", "responsemetadata", "generationinfo"];
const VALUES: [&str; 6] = [
    "length",
    "maxtokens",
    "maxoutputtokens",
    "modellength",
    "modelcontextwindowexceeded",
    "incomplete",
];

fn is_among(word: &str, words: &[&str]) -> bool {
    let letters = word.bytes().filter(u8::is_ascii_alphanumeric).map(|it| it.to_ascii_lowercase());
    words.iter().any(|known| letters.clone().eq(known.bytes()))
}

pub(crate) fn may_say_cut_off(key: &str) -> bool {
    is_among(key, &KEYS) || is_among(key, &AROUND_KEYS)
}

/// Of one member of an object, whose value is given as JSON.
pub(crate) fn says_cut_off(key: &str, json: &str) -> bool {
    let says_so = |key: &str, json: &str| is_among(key, &KEYS) && is_among(json, &VALUES);
    let inner = || serde_json::from_str::<BTreeMap<String, &RawValue>>(json).unwrap_or_default();
    says_so(key, json)
        || is_among(key, &AROUND_KEYS) && inner().iter().any(|(key, it)| says_so(key, it.get()))
}
