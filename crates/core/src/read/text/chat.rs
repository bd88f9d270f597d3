//! The model's last visible turn in a chat or an API's response.
//!
//! ```text
//! {"choices": [{"message": {"role": "assistant", "reasoning": "A->B?", "content": "A->C"}}]}
//! ```
//!
//! One rule serves every maker: go down from the response to its last message, and keep the text
//! that no label marks as anything else. What this does not reach is no reply.

use std::collections::BTreeMap;

use serde_json::value::RawValue;

use crate::error::{Error, Result};
use crate::notation::json::string_bytes;
use crate::notation::stop_reason::says_cut_off;

const TO_CHOICES: [&str; 2] = ["choices", "candidates"];
/// Beside one of these, even a null one, a chat is the request.
const TO_RESPONSE: [&str; 5] = ["result", "body", "output", "outputs", "message"];
/// The same, and these may hold the reply's text itself.
const TO_COMPLETION: [&str; 3] = ["response", "completion", "generated_text"];
const TO_CHAT: [&str; 4] = ["messages", "conversations", "conversation", "contents"];
const TO_TEXT: [&str; 4] = ["content", "parts", "value", "text"];

const MODEL_ROLES: [&str; 6] = ["assistant", "model", "gpt", "ai", "bot", "model_output"];
const OTHER_ROLES: [&str; 7] =
    ["user", "human", "system", "developer", "tool", "function", "user_input"];
const LABELS: [&str; 5] = ["type", "channel", "phase", "thought", "recipient"];
const VISIBLE: [&str; 7] =
    ["text", "output_text", "message", "final", "final_answer", "false", "all"];

/// No format nests its reply deeper.
pub(super) const DEEPEST: usize = 12;

pub(super) type Json<'a> = &'a RawValue;

#[derive(Debug, Default)]
pub(super) struct Reply {
    pub text: Vec<u8>,
    pub ran_out_of_tokens: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Speaker {
    Model,
    Other,
    Unknown,
}

/// An object's members, as slices of the input. Any other value has none. `finishReason` and
/// `finish_reason` are one key.
pub(super) struct Object<'a>(pub BTreeMap<String, Json<'a>>);

impl Reply {
    /// `None` if this is no chat and no response.
    pub(super) fn of(json: Json) -> Result<Option<Self>> {
        let mut reply = Self::default();
        Ok(reply.add(json, false, DEEPEST)?.then_some(reply))
    }

    /// False if no reply is reached. `is_models` once the way down has shown whose text it is.
    fn add(&mut self, json: Json, is_models: bool, depth: usize) -> Result<bool> {
        let Some(depth) = depth.checked_sub(1) else { return Ok(false) };
        match (json.get().as_bytes()[0], is_models) {
            (b'{', _) => self.add_object(&Object::of(json), is_models, depth),
            (b'[', true) => self.add_parts(json, &items(json), depth),
            (b'[', false) => self.add_last_turn(json, depth),
            (_, true) => {
                self.text.extend(string_bytes(json).unwrap_or_default());
                Ok(true)
            }
            (_, false) => Ok(false),
        }
    }

    fn add_object(&mut self, object: &Object, is_models: bool, depth: usize) -> Result<bool> {
        self.ran_out_of_tokens |= object.0.iter().any(|(key, it)| says_cut_off(key, it.get()));
        let is_models = match object.speaker() {
            Some(Speaker::Model) => true,
            Some(Speaker::Other) => return Err(no_turn()),
            Some(Speaker::Unknown) => return Ok(false),
            None => is_models || object.get("type").and(object.get("text")).is_some(),
        };
        if let Some(choices) = object.first(&TO_CHOICES) {
            return match items(choices)[..] {
                [] => Ok(choices.get().starts_with('[')),
                [only] => self.add(only, true, depth),
                _ => Err(several()),
            };
        }
        // Gemini's `Interaction` has steps, but so has many an answer.
        let is_typed = |steps: &Json| items(steps).iter().all(|it| Object::of(it).has(&["type"]));
        let steps = || object.get("steps").filter(|it| object.has(&["status"]) && is_typed(it));
        let inner = match is_models {
            true if !object.is_visible() => None,
            true => object.first(&TO_TEXT).or(object.first(&TO_RESPONSE)),
            false if object.has(&TO_RESPONSE) || object.has(&TO_COMPLETION) => {
                object.first(&TO_COMPLETION).or(object.first(&TO_RESPONSE))
            }
            false => object.first(&TO_CHAT).or_else(steps),
        };
        let is_text = object.first(&TO_COMPLETION).is_some_and(|it| it.get().starts_with('"'));
        inner.map_or(Ok(is_models), |inner| self.add(inner, is_models || is_text, depth))
    }

    /// Text parts are joined with nothing between them. A list of moves stays as it is.
    fn add_parts(&mut self, list: Json, parts: &[Json], depth: usize) -> Result<bool> {
        let is_move = |part: &Json| part.get().starts_with('[') || Object::of(part).has(&["to"]);
        if parts.first().is_some_and(is_move) {
            self.text.extend(list.get().bytes());
            return Ok(true);
        }
        parts
            .iter()
            .try_fold(true, |is_reached, part| Ok(is_reached & self.add(part, true, depth)?))
    }

    /// A list may hold messages, the parts of a reply, both, or one response.
    fn add_last_turn(&mut self, list: Json, depth: usize) -> Result<bool> {
        let all = items(list);
        let is_others = |item: &&Json| speaker(item) == Some(Speaker::Other);
        let items = &all[..all.len() - all.iter().rev().take_while(is_others).count()];
        let is_part =
            |item: &&Json| speaker(item).is_none() && Object::of(item).has(&["type", "text"]);
        let parts = &items[items.len() - items.iter().rev().take_while(is_part).count()..];
        let Some(&last) = items.last().filter(|_| parts.is_empty()) else {
            let has_turn = all.is_empty() || !parts.is_empty();
            return if has_turn { self.add_parts(list, parts, depth) } else { Err(no_turn()) };
        };
        match speaker(last) {
            Some(Speaker::Model) => self.add(pair(last).map_or(last, |it| it.1), true, depth),
            Some(_) => Err(no_turn()),
            None => match self.add(last, false, depth)? {
                true if all.len() > 1 => Err(several()),
                is_reached => Ok(is_reached),
            },
        }
    }
}

pub(super) fn several() -> Error {
    Error::invalid("this holds several chats or replies; give one of them")
}

fn no_turn() -> Error {
    Error::invalid("the chat does not end with a message whose role is \"assistant\"")
}

impl<'a> Object<'a> {
    pub(super) fn of(json: Json<'a>) -> Self {
        let members: BTreeMap<String, Json> = serde_json::from_str(json.get()).unwrap_or_default();
        Self(members.into_iter().map(|(key, value)| (plain(&key), value)).collect())
    }

    pub(super) fn get(&self, key: &str) -> Option<Json<'a>> {
        self.0.get(&plain(key)).copied().filter(|value| value.get() != "null")
    }

    pub(super) fn has(&self, keys: &[&str]) -> bool {
        keys.iter().any(|&key| self.0.contains_key(&plain(key)))
    }

    fn first(&self, keys: &[&str]) -> Option<Json<'a>> {
        keys.iter().find_map(|key| self.get(key))
    }

    fn words(&self, keys: &[&str]) -> impl Iterator<Item = &'a str> {
        keys.iter().filter_map(|key| Some(self.get(key)?.get().trim_matches('"')))
    }

    fn speaker(&self) -> Option<Speaker> {
        let mut others = self.words(&["from", "type"]).map(Speaker::named);
        let role = self.words(&["role"]).map(Speaker::named).next();
        role.or_else(|| others.find(|&speaker| speaker != Speaker::Unknown))
    }

    fn is_visible(&self) -> bool {
        self.words(&LABELS).all(|label| is_among(label, &VISIBLE) || is_among(label, &MODEL_ROLES))
    }
}

impl Speaker {
    pub(super) fn named(role: &str) -> Self {
        match (is_among(role, &MODEL_ROLES), is_among(role, &OTHER_ROLES)) {
            (true, _) => Self::Model,
            (_, true) => Self::Other,
            _ => Self::Unknown,
        }
    }
}

/// `None` if this is no message.
fn speaker(item: Json) -> Option<Speaker> {
    let of_pair = pair(item).map(|(role, _)| Speaker::named(&role));
    of_pair.filter(|&it| it != Speaker::Unknown).or_else(|| Object::of(item).speaker())
}

/// `["user", "Go on"]`
fn pair(item: Json<'_>) -> Option<(String, Json<'_>)> {
    serde_json::from_str(item.get()).ok()
}

fn items(list: Json<'_>) -> Vec<Json<'_>> {
    serde_json::from_str(list.get()).unwrap_or_default()
}

pub(super) fn plain(key: &str) -> String {
    key.replace(['_', ' '], "").to_ascii_lowercase()
}

fn is_among(word: &str, words: &[&str]) -> bool {
    words.iter().any(|known| known.eq_ignore_ascii_case(word))
}
