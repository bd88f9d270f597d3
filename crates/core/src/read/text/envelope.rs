//! Opening the JSON around an answer, which is parsed whole and replaced by the text in it.
//!
//! ```text
//! {"scratch": [[1, 0, 1]], "final_answer": "Move disk 1 from A to C"}
//! ```
//!
//! Such an object is opened wherever it stands, and a chat or a response where it is all of the text.
//! Moves and boards in JSON are left to the notations, which read them as they come.

use serde::de::IgnoredAny;
use serde_json::Deserializer;

use super::chat::{DEEPEST, Json, Object, Reply, Speaker, plain, several};
use super::lines::{Lines, count_breaks};
use super::marks::before_division;
use super::{MAX_HELD_BYTES, lossy};
use crate::error::{Error, Result};
use crate::notation::json::string_bytes;

/// The keys of an answer. The first row that an object has is read.
const ANSWER_KEYS: [&[&str]; 3] = [&["final_answer"], &["answer", "moves", "solution"], &["steps"]];
/// No move or board that is an object is longer.
const LONGEST_MOVE: usize = 1 << 12;

pub(crate) enum Opened {
    Chat {
        ran_out_of_tokens: bool,
    },
    Answer {
        is_final: bool,
    },
    /// JSON that stays as it is, and the line on which it ends.
    Nothing {
        last_line: u64,
    },
    Refused(Error),
}

/// Opens a text that is JSON and no list of moves. `is_data` if a text begins with a move or a board.
pub(crate) fn open_whole(
    lines: &mut Lines,
    is_data: impl Fn(&str) -> bool,
) -> Result<Option<Opened>> {
    let text = lines.unread();
    let (brackets, rest) =
        text.split_at(text.iter().take_while(|it| b"[( \t\r\n".contains(it)).count());
    let (brackets, opening) =
        (brackets.trim_ascii().len(), lossy(&rest[..rest.len().min(LONGEST_MOVE)]));
    let is_role = first_word(&opening).is_some_and(|it| Speaker::named(it) != Speaker::Unknown);
    let first_key = opening.strip_prefix('{').and_then(first_word);
    let is_string = brackets == 0 && opening.starts_with('"');
    let may_be_envelope =
        first_key.is_some() || is_role && brackets > 1 || is_printed_object(&opening);
    if !is_string && (!may_be_envelope || is_data(&opening)) {
        return Ok(None);
    }
    // Python's `{'moves': [(1, 0, 2)]}` and an answer that was cut off are no JSON, but can be read.
    let may_be_text = is_string || first_key.is_some_and(|key| ANSWER_KEYS.concat().contains(&key));
    let refusal = |cause| Ok(Some(Opened::Refused(Error::invalid(cause))));
    let Ok(length) = hold_value(lines, 0)? else {
        return if may_be_text {
            Ok(None)
        } else {
            refusal(
                "this begins like a chat or an API's response, but is not whole JSON, so its reply \
             cannot be told from the rest; in Python, write it with json.dumps or model_dump_json",
            )
        };
    };
    let next = lines.ahead(length + LONGEST_MOVE)?[length..].trim_ascii_start().first().copied();
    let value = lossy(&lines.unread()[..length]);
    let Ok(json) = serde_json::from_str::<Json>(&value) else { return Ok(None) };
    let of_string = string_bytes(json).map(|text| Reply { text, ran_out_of_tokens: false });
    match (of_string.map_or_else(|| Reply::of(json), |it| Ok(Some(it))), next) {
        (Err(error), _) => Ok(Some(Opened::Refused(error))),
        (Ok(Some(Reply { text, ran_out_of_tokens })), None) => {
            lines.replace(length, text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&text))?;
            Ok(Some(Opened::Chat { ran_out_of_tokens }))
        }
        _ if is_string => Ok(None),
        (Ok(Some(_)), _) | (_, Some(b'{' | b'[')) => Ok(Some(Opened::Refused(several()))),
        (_, None) if answer_in(json, DEEPEST).is_none() => refusal(
            "this JSON is no chat, no API's response, no object with a key \"answer\" or \"moves\", \
             and no list of moves that can be read; give the reply's text",
        ),
        // A program may print some JSON above its moves.
        _ => Ok(None),
    }
}

/// Opens an object with an answer's key, if one begins on the next line and is in no list.
pub(crate) fn open_answer(lines: &mut Lines) -> Result<Option<Opened>> {
    let (text, length) = (lines.unread(), lines.end_of_line(0).0);
    let is_object = |&at: &usize| text[at] == b'{' && before_division(text, at) == at;
    let Some(start) = memchr::memchr2(b'{', b'[', &text[..length]).filter(is_object) else {
        return Ok(None);
    };
    let nothing =
        |lines: &Lines, breaks| Ok(Some(Opened::Nothing { last_line: lines.number + breaks }));
    let end = match hold_value(lines, start)? {
        Ok(length) => start + length,
        Err(breaks) => return nothing(lines, breaks),
    };
    let (before, value) = (&lines.unread()[..start], lossy(&lines.unread()[start..end]));
    let json = serde_json::from_str::<Json>(&value).ok();
    let Some((key, answer)) = json.and_then(|json| answer_in(json, DEEPEST)) else {
        return nothing(lines, count_breaks(value.as_bytes()));
    };
    lines.replace(end, &[before, &in_its_place(answer, &value)].concat())?;
    Ok(Some(Opened::Answer { is_final: key.ends_with("answer") }))
}

/// The keys of an answer in a line that has not been opened, as it is no JSON.
pub(crate) fn answer_keys_in(line: &[u8]) -> impl Iterator<Item = &'static str> {
    let keys = memchr::memchr_iter(b':', line).filter_map(|colon| {
        let key = line[..colon].strip_suffix(b"\"").or(line[..colon].strip_suffix(b"'"))?;
        line[colon + 1..].trim_ascii_start().first().filter(|it| b"[\"'".contains(it))?;
        key.rsplit(|it| b"\"'".contains(it)).next()
    });
    keys.filter_map(|key| {
        ANSWER_KEYS.into_iter().flatten().copied().find(|it| it.as_bytes() == key)
    })
}

/// Reads on until the value is whole, and gives its length; or else the line breaks before its fault.
fn hold_value(lines: &mut Lines, start: usize) -> Result<Result<usize, u64>> {
    let mut wanted = lines.unread().len();
    loop {
        let text = lines.ahead(wanted)?;
        let mut values = Deserializer::from_slice(&text[start..]).into_iter::<IgnoredAny>();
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
        // Whatever a final answer is, nothing else may stand in for it.
        let is_binding = keys == &["final_answer"] && object.has(keys);
        let unusable = || is_binding.then(|| (keys[0], object.0[&plain(keys[0])]));
        begins_with('[').or_else(nested).or_else(|| begins_with('"')).or_else(unusable)
    })
}

/// The text of a member of `whole`, with empty lines for the rest, so that each move keeps its line.
fn in_its_place(member: Json, whole: &str) -> Vec<u8> {
    let start = member.get().as_ptr().addr() - whole.as_ptr().addr();
    let empty_lines = |text: &str| vec![b'\n'; count_breaks(text.as_bytes()) as usize];
    let text = string_bytes(member).unwrap_or_else(|| member.get().into());
    [empty_lines(&whole[..start]), text, empty_lines(&whole[start + member.get().len()..])].concat()
}
