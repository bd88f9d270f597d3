//! How APIs say that a model ran out of tokens, in a response or in a row's own columns.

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

/// Of one member of an object, whose value is given as JSON. A table's cell has an inner object as
/// text, and perhaps `FinishReason.MAX_TOKENS` for a value.
pub(crate) fn says_cut_off(key: &str, json: &str) -> bool {
    let is_value = |text: &str| text.rsplit('.').take(1).any(|last| is_among(last, &VALUES));
    let says_so = |(key, value)| is_among(key, &KEYS) && is_value(value);
    let words = json.split(|c: char| !c.is_alphanumeric() && !"_.".contains(c));
    let words = words.filter(|word| !word.is_empty());
    says_so((key, json))
        || is_among(key, &AROUND_KEYS) && words.clone().zip(words.skip(1)).any(says_so)
}
