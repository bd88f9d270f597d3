//! JSON around a reply: a chat, an API's response, or an object with an answer.
//!
//! Only what the format marks as the model's visible text is kept. Values stay slices of the input,
//! and arrays are walked, so nothing else is ever stored.

use std::fmt;

use serde::Deserialize;
use serde::de::{Deserializer, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::lines::count_breaks;
use super::lossy;
use crate::error::{Error, Result};
use crate::notation::json::string_bytes;
use crate::read::line::parser;
use crate::read::tokens::vocabulary::Vocabulary;

const MODEL_ROLES: [&str; 5] = ["assistant", "model", "gpt", "ai", "bot"];
const OTHER_ROLES: [&str; 6] = ["user", "human", "system", "developer", "tool", "function"];
const TEXT_TYPES: [&str; 2] = ["text", "output_text"];
const OUT_OF_TOKENS: [&str; 4] =
    ["length", "max_tokens", "max_output_tokens", "model_context_window_exceeded"];
const ANSWER_KEYS: [&str; 5] = ["final_answer", "answer", "moves", "solution", "steps"];
/// No format nests its reply deeper.
const DEEPEST: usize = 8;

/// What an envelope holds.
#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Reply {
    pub text: Vec<u8>,
    pub ran_out_of_tokens: bool,
}

type Json<'a> = &'a RawValue;

/// The keys of all the formats. Any other is passed over.
#[derive(Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'a"))]
struct Object<'a> {
    role: Option<Json<'a>>,
    from: Option<Json<'a>>,
    #[serde(rename = "type")]
    kind: Option<Json<'a>>,
    content: Option<Json<'a>>,
    parts: Option<Json<'a>>,
    value: Option<Json<'a>>,
    text: Option<Json<'a>>,
    thought: Option<Json<'a>>,
    phase: Option<Json<'a>>,
    #[serde(alias = "conversations", alias = "conversation", alias = "contents")]
    messages: Option<Json<'a>>,
    output: Option<Json<'a>>,
    #[serde(alias = "candidates")]
    choices: Option<Json<'a>>,
    message: Option<Json<'a>>,
    #[serde(alias = "body")]
    response: Option<Json<'a>>,
    #[serde(alias = "finishReason", alias = "done_reason")]
    finish_reason: Option<Json<'a>>,
    stop_reason: Option<Json<'a>>,
    incomplete_details: Option<Json<'a>>,
    reason: Option<Json<'a>>,
    final_answer: Option<Json<'a>>,
    answer: Option<Json<'a>>,
    moves: Option<Json<'a>>,
    solution: Option<Json<'a>>,
    steps: Option<Json<'a>>,
}

/// Whether a text that begins with `head` has to be opened. Moves and boards in JSON do not, and
/// nor does a list under an answer's key that is too long for the head: they are read as they come.
pub(crate) fn is_envelope(head: &[u8], is_whole: bool, vocabulary: &Vocabulary) -> bool {
    let start = head.iter().position(|byte| !b"[( \t\r\n".contains(byte)).unwrap_or(head.len());
    let (brackets, rest) = head.split_at(start);
    let opening = lossy(&rest[..rest.len().min(1 << 12)]);
    let first_word = |text: &str| {
        let word = text.trim_start().strip_prefix(['"', '\''])?;
        Some(word.split(['"', '\'']).next()?.to_ascii_lowercase())
    };
    let is_data = || parser::begins_with_data(&opening, vocabulary);
    if let Some(key) = opening.strip_prefix('{').and_then(first_word) {
        let is_json = || serde_json::from_slice::<Json>(head).is_ok();
        !is_data() && (!ANSWER_KEYS.contains(&&*key) || is_whole && is_json())
    } else if let Some(word) = first_word(&opening) {
        brackets.trim_ascii().len() > 1 && is_models(&word).is_some() && !is_data()
    } else {
        is_printed_object(&opening) && !is_data()
    }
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

/// `None` if the JSON is only a header that some other text follows.
pub(crate) fn open(input: &[u8]) -> Result<Option<Reply>> {
    let text = lossy(input);
    let mut values = serde_json::Deserializer::from_str(&text).into_iter::<Json>();
    let Some(Ok(json)) = values.next() else {
        return Err(Error::invalid(
            "this begins like a chat or an API's response, but is not whole JSON, so its reply \
             cannot be told from the rest; in Python, write it with json.dumps or model_dump_json",
        ));
    };
    let rest = text[values.byte_offset()..].trim_start();
    match (reply_in(json, DEEPEST)?, rest.is_empty()) {
        (Some(reply), true) => Ok(Some(reply)),
        (Some(_), false) => Err(several()),
        (None, false)
            if !rest.starts_with(['{', '['])
                && (!json.get().contains('\n') || answer_in(json, DEEPEST).is_some()) =>
        {
            Ok(None)
        }
        (None, _) => {
            let answer = answer_in(json, DEEPEST).filter(|_| rest.is_empty()).ok_or_else(|| {
                Error::invalid(
                    "this JSON is no chat, no API's response and no list of moves, and it has no \
                     key \"answer\" or \"moves\"; give the reply's text",
                )
            })?;
            // Empty lines take the place of what comes before, so that each move keeps its line.
            let before = &text.as_bytes()[..answer.get().as_ptr().addr() - text.as_ptr().addr()];
            let mut text = vec![b'\n'; count_breaks(before) as usize];
            text.extend(string_bytes(answer).unwrap_or_else(|| answer.get().into()));
            Ok(Some(Reply { text, ran_out_of_tokens: false }))
        }
    }
}

fn several() -> Error {
    Error::invalid("this holds several chats or replies; give one of them")
}

/// The value of an answer's key. `final_answer` comes first, and `steps` last. Among the others a
/// list goes before a text, which may only speak of it.
fn answer_in(json: Json<'_>, depth: usize) -> Option<Json<'_>> {
    let Object { final_answer, answer, moves, solution, steps, .. } = object(json)?;
    let among = |values: &[Option<_>]| {
        let begins_with = |first| {
            values.iter().flatten().copied().find(|value: &Json| value.get().starts_with(first))
        };
        let nested = || answer_in(begins_with('{')?, depth.checked_sub(1)?);
        begins_with('[').or_else(nested).or_else(|| begins_with('"'))
    };
    among(&[final_answer]).or_else(|| among(&[answer, moves, solution])).or_else(|| among(&[steps]))
}

/// The model's last turn. `None` if this is no chat and no response.
fn reply_in(json: Json, depth: usize) -> Result<Option<Reply>> {
    let Some(depth) = depth.checked_sub(1) else { return Ok(None) };
    let Some(object) = object(json) else { return last_turn(json, depth) };
    let reply = if let Some(choices) = object.choices {
        let (mut last, mut count) = (None, 0);
        for_each(choices, |choice| (last, count) = (self::object(choice), count + 1));
        let choice = if count > 1 { return Err(several()) } else { last.unwrap_or_default() };
        let message = choice.message.or(choice.content).and_then(self::object);
        let content = message.and_then(|message| message.content()).or(choice.text);
        Some(Reply { text: visible_text(content), ran_out_of_tokens: choice.ran_out_of_tokens() })
    } else if let Some(is_models) = object.is_models() {
        let text = is_models.then(|| visible_text(object.content())).ok_or_else(no_turn)?;
        Some(Reply { text, ran_out_of_tokens: false })
    } else {
        let inner = object.messages.or(object.output).or(object.message).or(object.response);
        match inner {
            Some(inner) if inner.get() == "[]" => Some(Reply::default()),
            Some(inner) => reply_in(inner, depth)?,
            None if object.kind.is_some() && object.text.is_some() => {
                Some(Reply { text: visible_text(Some(json)), ran_out_of_tokens: false })
            }
            None => None,
        }
    };
    let ran_out = |reply: &Reply| reply.ran_out_of_tokens || object.ran_out_of_tokens();
    Ok(reply.map(|reply| Reply { ran_out_of_tokens: ran_out(&reply), ..reply }))
}

fn no_turn() -> Error {
    Error::invalid("the chat has no message whose role is \"assistant\"")
}

/// An array may hold messages, the items or parts of one response, or one chat.
fn last_turn(array: Json, depth: usize) -> Result<Option<Reply>> {
    let (mut turn, mut has_others, mut has_parts, mut last, mut length) =
        (None, false, false, None, 0);
    for_each(array, |item| {
        (last, length) = (Some(item), length + 1);
        let object = object(item).unwrap_or_default();
        let pair = || {
            let (role, content) = serde_json::from_str::<(String, Json)>(item.get()).ok()?;
            Some((is_models(&role)?, Some(content)))
        };
        match object.is_models().map(|is_models| (is_models, object.content())).or_else(pair) {
            // What a model says while it works is not its answer.
            Some((true, _)) if is_one_of(object.phase, &["commentary"]) => {
                turn = Some((None, false))
            }
            Some((true, content)) => turn = Some((content, object.ran_out_of_tokens())),
            Some((false, _)) => has_others = true,
            None => has_parts |= object.kind.is_some() || object.text.is_some(),
        }
    });
    match (turn, last) {
        (Some((content, ran_out_of_tokens)), _) => {
            Ok(Some(Reply { text: visible_text(content), ran_out_of_tokens }))
        }
        _ if has_others => Err(no_turn()),
        _ if has_parts => {
            Ok(Some(Reply { text: visible_text(Some(array)), ran_out_of_tokens: false }))
        }
        (_, Some(last)) => match reply_in(last, depth)? {
            Some(_) if length > 1 => Err(several()),
            reply => Ok(reply),
        },
        _ => Ok(None),
    }
}

/// Text, or the text parts of a list with nothing between them. A list of moves stays as it is.
fn visible_text(content: Option<Json>) -> Vec<u8> {
    let Some(content) = content else { return Vec::new() };
    let (mut text, mut has_moves) = (Vec::new(), false);
    let mut add = |part: Json| {
        let object = object(part).unwrap_or_default();
        has_moves |= part.get().starts_with('[') || object.from.is_some() && object.kind.is_none();
        let is_visible = (object.kind.is_none() || is_one_of(object.kind, &TEXT_TYPES))
            && object.thought.is_none_or(|thought| thought.get() == "false");
        let own = object.text.filter(|_| is_visible).unwrap_or(part);
        text.extend(string_bytes(own).unwrap_or_default());
    };
    if content.get().starts_with('[') {
        for_each(content, &mut add)
    } else {
        add(content)
    }
    let is_only_moves = has_moves && text.is_empty() && !content.get().contains("\"type\"");
    if is_only_moves { content.get().into() } else { text }
}

impl<'a> Object<'a> {
    /// Whether a message is the model's. `None` if this is no message.
    fn is_models(&self) -> Option<bool> {
        let roles = [self.role, self.from, self.kind].into_iter().flatten();
        roles.filter_map(|role| serde_json::from_str(role.get()).ok()).find_map(is_models)
    }

    fn content(&self) -> Option<Json<'a>> {
        self.content.or(self.parts).or(self.value).or(self.text)
    }

    fn ran_out_of_tokens(&self) -> bool {
        let detail = self.incomplete_details.and_then(object).and_then(|details| details.reason);
        [self.finish_reason, self.stop_reason, detail]
            .into_iter()
            .any(|reason| is_one_of(reason, &OUT_OF_TOKENS))
    }
}

fn is_models(role: &str) -> Option<bool> {
    let is_among = |roles: &[&str]| roles.iter().any(|known| known.eq_ignore_ascii_case(role));
    is_among(&MODEL_ROLES).then_some(true).or(is_among(&OTHER_ROLES).then_some(false))
}

fn is_one_of(value: Option<Json>, words: &[&str]) -> bool {
    let word = value.map_or("", |value| value.get().trim_matches('"'));
    words.iter().any(|known| known.eq_ignore_ascii_case(word))
}

fn object(json: Json<'_>) -> Option<Object<'_>> {
    json.get().starts_with('{').then(|| serde_json::from_str(json.get()).ok())?
}

/// Visits each item of an array. Anything else has none.
fn for_each<'a>(array: Json<'a>, visit: impl FnMut(Json<'a>)) {
    struct Items<F>(F);
    impl<'a, F: FnMut(Json<'a>)> Visitor<'a> for Items<F> {
        type Value = ();

        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str("an array")
        }

        fn visit_seq<S: SeqAccess<'a>>(mut self, mut items: S) -> Result<(), S::Error> {
            while let Some(item) = items.next_element()? {
                self.0(item);
            }
            Ok(())
        }
    }
    _ = serde_json::Deserializer::from_str(array.get()).deserialize_seq(Items(visit));
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::read::testing::with_cursor;

    fn read(text: &str) -> Result<Option<(String, bool)>> {
        let is_envelope =
            with_cursor("", |line| is_envelope(text.as_bytes(), true, line.vocabulary));
        let reply = if is_envelope { open(text.as_bytes())? } else { None };
        Ok(reply.map(|reply| (String::from_utf8(reply.text).unwrap(), reply.ran_out_of_tokens)))
    }

    #[test]
    fn only_the_visible_text_of_the_last_turn_counts() {
        for json in [
            r#"[{"role":"user","content":"A->B"}, {"role":"assistant","content":"B->C"},
                {"content":[{"thinking":"A->B"},{"text":"A-"},{"text":">C"}],"role":"assistant"}, {"role":"user","content":"Thanks"}]"#,
            r#"{"contents":[{"role":"user","parts":["A->B"]},{"role":"model","parts":[{"text":"A->B","thought":true},{"text":"A->C"}]}]}"#,
            r#"{"conversations":[{"from":"human","value":"A->B"},{"from":"gpt","value":"A->C"}]}"#,
            r#"[[{"type":"human","content":"A->B"},{"type":"ai","content":"A->C"}]]"#,
            r#"[["User","A->B"],["Assistant","A->C"]]"#,
            r#"[{"thinking":"A->B","type":"thinking"},{"text":"A->C","type":"text"}]"#,
            r#"{"choices":[{"finish_reason":"stop","message":{"reasoning_content":"A->B","content":"A->C"}}]}"#,
            r#"{"output":[{"type":"reasoning","content":[{"type":"reasoning_text","text":"A->B"}]},
                {"type":"message","content":[{"type":"output_text","text":"A->C"}],"role":"assistant"}],"text":{"format":{}}}"#,
            r#"{"candidates":[{"content":{"parts":[{"thought":true,"text":"A->B"},{"thought":null,"text":"A->C"}]}}]}"#,
            r#"{"reasoning":"A->B","moves":3,"answer":"A->C"}"#,
        ] {
            assert_eq!(read(json), Ok(Some(("A->C".into(), false))), "{json}");
        }
    }

    #[test]
    fn each_format_says_when_it_ran_out_of_tokens() {
        for json in [
            r#"{"choices":[{"message":{"role":"assistant","content":null},"finish_reason":"length"}]}"#,
            r#"{"output":[{"type":"reasoning","summary":[]}],"incomplete_details":{"reason":"max_output_tokens"}}"#,
            r#"{"content":[{"type":"thinking","thinking":"A->C"}],"role":"assistant","stop_reason":"max_tokens"}"#,
            r#"{"candidates":[{"finishReason":"MAX_TOKENS"}]}"#,
        ] {
            assert_eq!(read(json), Ok(Some((String::new(), true))), "{json}");
        }
    }

    #[test]
    fn any_other_shape_is_refused() {
        for json in [
            r#"[{"role":"user","content":"A->C"}]"#,
            r#"[{"role":"user","content":"A->C"},{"role":"assistant","content":"No, wa"#,
            r#"{"choices":[{"message":{"content":"A->C"}},{"message":{"content":""}}]}"#,
            r#"{"thoughts":"A->C","reply":"No"}"#,
            "[{'role': 'user', 'content': 'A->C'}, {'role': 'assistant', 'content': 'No'}]",
            "Message(id='1', content=[ThinkingBlock(thinking='A->C')])",
        ] {
            assert!(read(json).is_err(), "{json}");
        }
    }

    #[test]
    fn moves_and_boards_are_no_envelope() {
        for text in [
            r#"[{"disk":1,"from":"A","to":"C"}]"#,
            r#"[{"role":"assistant","from":"A","to":"C"}]"#,
            r#"{"A":[3,2,1],"B":[],"C":[]}"#,
            "{'moves': [(1, 0, 2)]}",
            "{\"disks\": 1}\nA->C",
            "Move(disk=1, src=0, dst=2)",
        ] {
            assert_eq!(read(text), Ok(None), "{text}");
        }
    }
}
