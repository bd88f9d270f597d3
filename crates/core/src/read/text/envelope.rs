//! Opening the JSON around an answer, which is parsed whole and replaced by the text in it.
//!
//! ```text
//! {"scratch": [[1, 0, 1]], "final_answer": "Move disk 1 from A to C"}
//! ```
//!
//! Such an object is opened wherever it begins a line, and a chat or a response where it is all of
//! the text. Moves and boards in JSON are left to the notations, which read them as they come.

use serde::de::IgnoredAny;
use serde_json::Deserializer;

use super::chat::{DEEPEST, Json, Object, Reply, Speaker, several};
use super::lines::{Lines, count_breaks};
use super::{MAX_HELD_BYTES, lossy};
use crate::error::{Error, Result};
use crate::notation::json::string_bytes;

/// The keys of an answer. The first row that an object has is read.
const ANSWER_KEYS: [&[&str]; 3] = [&["final_answer"], &["answer", "moves", "solution"], &["steps"]];
/// No move or board that is an object is longer.
const LONGEST_OPENING: usize = 1 << 12;

pub(crate) enum Opened {
    Chat {
        ran_out_of_tokens: bool,
    },
    Answer {
        key: &'static str,
    },
    /// JSON that stays as it is, and the line on which it ends.
    Nothing {
        last_line: u64,
    },
}

/// Opens what the unread text begins with. `is_at_start` if nothing but thinking has come before.
/// `is_data` tells whether a text begins with a move or a board.
pub(crate) fn open(
    lines: &mut Lines,
    is_at_start: bool,
    is_data: impl Fn(&str) -> bool,
) -> Result<Option<Opened>> {
    let before: &[u8] = if is_at_start { b"[( \t\r\n" } else { b" \t" };
    let text = lines.ahead(LONGEST_OPENING)?;
    let (brackets, rest) = text.split_at(text.iter().take_while(|it| before.contains(it)).count());
    if !rest.starts_with(b"{") && !is_at_start {
        return Ok(None);
    }
    let (brackets, opening) = (brackets.trim_ascii().len(), lossy(rest).into_owned());
    let first_key = opening.strip_prefix('{').and_then(first_word);
    let is_role = first_word(&opening).is_some_and(|it| Speaker::named(it) != Speaker::Unknown);
    let may_be_envelope = first_key.is_some() || is_role && brackets > 1;
    if !may_be_envelope && !is_printed_object(&opening) {
        return Ok(None);
    }
    let is_refusable = is_at_start && !is_data(&opening);
    if !is_refusable && (brackets > 0 || first_key.is_none()) {
        return Ok(None);
    }
    let length = match hold_value(lines)? {
        Ok(length) => length,
        Err(_) if is_refusable && !has_one_answer(first_key, lines.unread()) => {
            return Err(Error::invalid(
                "this begins like a chat or an API's response, but is not whole JSON, so its reply \
                 cannot be told from the rest; in Python, write it with json.dumps or model_dump_json",
            ));
        }
        Err(breaks) => return Ok(Some(Opened::Nothing { last_line: lines.number + breaks })),
    };
    let next = lines.ahead(length + LONGEST_OPENING)?[length..].trim_ascii_start().first().copied();
    let value = lossy(&lines.unread()[..length]);
    let json: Json = serde_json::from_str(&value).map_err(|it| Error::invalid(it.to_string()))?;
    let reply = if is_refusable { Reply::of(json)? } else { None };
    let is_one_of_many = is_refusable && matches!(next, Some(b'{' | b'['));
    let (text, opened) = match (reply, answer_in(json, DEEPEST)) {
        (Some(Reply { text, ran_out_of_tokens }), _) if next.is_none() => {
            (text, Opened::Chat { ran_out_of_tokens })
        }
        (Some(_), _) => return Err(several()),
        (None, Some((key, answer))) if !is_one_of_many => {
            (in_its_place(answer, &value), Opened::Answer { key })
        }
        // A program may print a line of JSON above its moves.
        _ if is_one_of_many || is_refusable && (next.is_none() || json.get().contains('\n')) => {
            return Err(Error::invalid(
                "this JSON is no chat, no API's response and no list of moves, and it has no key \
                 \"answer\" or \"moves\"; give the reply's text",
            ));
        }
        _ => {
            let last_line = lines.number + count_breaks(value.as_bytes());
            return Ok(Some(Opened::Nothing { last_line }));
        }
    };
    lines.replace(length, text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&text))?;
    Ok(Some(opened))
}

/// Reads on until the value is whole, and gives its length; or else the line breaks before its fault.
fn hold_value(lines: &mut Lines) -> Result<Result<usize, u64>> {
    let mut wanted = lines.unread().len();
    loop {
        let text = lines.ahead(wanted)?;
        let mut values = Deserializer::from_slice(text).into_iter::<IgnoredAny>();
        match values.next() {
            Some(Err(error)) if !error.is_eof() || text.len() < wanted => {
                return Ok(Err(error.line().saturating_sub(1) as u64));
            }
            Some(Ok(_)) => return Ok(Ok(values.byte_offset())),
            _ if wanted >= MAX_HELD_BYTES => {
                return Err(Error::limit("JSON around an answer may have 128 MB"));
            }
            _ => wanted = (4 * wanted).min(MAX_HELD_BYTES),
        }
    }
}

fn first_word(text: &str) -> Option<&str> {
    text.trim_start().strip_prefix(['"', '\''])?.split(['"', '\'']).next()
}

/// Python's `{'moves': [(1, 0, 2)]}` and a reply that was cut off are no JSON, but leave no doubt.
fn has_one_answer(first_key: Option<&str>, text: &[u8]) -> bool {
    let keys = ANSWER_KEYS.concat();
    let is_in_text = |key: &&&str| {
        let quoted = [format!("\"{key}\":"), format!("'{key}':")];
        quoted.iter().any(|key| memchr::memmem::find(text, key.as_bytes()).is_some())
    };
    let is_first = |key: &&str| first_key.is_some_and(|first| first.eq_ignore_ascii_case(key));
    keys.iter().any(is_first) && keys.iter().filter(is_in_text).all(is_first)
}

/// `Message(id='…', content=[…])`, as Python prints the objects of an SDK.
fn is_printed_object(text: &str) -> bool {
    let Some((class, fields)) = text.lines().next().and_then(|line| line.split_once('(')) else {
        return false;
    };
    let is_name = |name: &str| {
        !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'_')
    };
    class.starts_with(|c: char| c.is_ascii_uppercase())
        && is_name(class)
        && fields.split_once('=').is_some_and(|(field, _)| is_name(field.trim_start()))
        && fields.contains(['\'', '"'])
}

/// An answer's key and its value. In one row of keys, a list goes before a text, which may only
/// speak of it.
fn answer_in(json: Json<'_>, depth: usize) -> Option<(&'static str, Json<'_>)> {
    let object = Object::of(json);
    ANSWER_KEYS.iter().find_map(|keys| {
        let begins_with = |first| {
            let mut members = keys.iter().filter_map(|&key| Some((key, object.get(key)?)));
            members.find(|(_, value)| value.get().starts_with(first))
        };
        let nested = || answer_in(begins_with('{')?.1, depth.checked_sub(1)?);
        begins_with('[').or_else(nested).or_else(|| begins_with('"'))
    })
}

/// The text of a member of `whole`, with empty lines for the rest, so that each move keeps its line.
fn in_its_place(member: Json, whole: &str) -> Vec<u8> {
    let start = member.get().as_ptr().addr() - whole.as_ptr().addr();
    let empty_lines = |text: &str| vec![b'\n'; count_breaks(text.as_bytes()) as usize];
    let text = string_bytes(member).unwrap_or_else(|| member.get().into());
    [empty_lines(&whole[..start]), text, empty_lines(&whole[start + member.get().len()..])].concat()
}
