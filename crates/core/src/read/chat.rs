//! A chat in JSON, as model APIs and trainers keep one. Its prompt may show moves too, so only the
//! model's last message is read.

use serde_json::Value;

use crate::error::{Error, Result};

const MODEL_ROLES: [&str; 5] = ["assistant", "model", "gpt", "ai", "bot"];
const OTHER_ROLES: [&str; 5] = ["user", "human", "system", "developer", "tool"];
const ROLE_KEYS: [&str; 5] = ["role", "from", "type", "speaker", "author"];
const CONTENT_KEYS: [&str; 5] = ["content", "value", "parts", "text", "message"];
const THINKING_TYPES: [&str; 2] = ["thinking", "reasoning"];

struct Message<'a> {
    is_models: bool,
    content: &'a Value,
}

/// Whether the input begins as a chat might. A long first message can push its role out of sight.
pub(crate) fn may_be_chat(head: &[u8]) -> bool {
    let Some(packed) = packed(head) else { return false };
    let first_key = packed.trim_start_matches(['[', '{']);
    let mut roles = MODEL_ROLES.iter().chain(&OTHER_ROLES).chain(&THINKING_TYPES);
    roles.any(|role| is_named(&packed, role))
        || CONTENT_KEYS.iter().any(|key| first_key.starts_with(&format!("\"{key}\":")))
        || packed.contains("[{\"content\":")
}

/// The text of the model's last message; `None` if this is no chat.
pub(crate) fn last_reply(json: &[u8]) -> Result<Option<String>> {
    let Ok(value) = serde_json::from_slice::<Value>(json) else {
        let packed = packed(json).unwrap_or_default();
        let mut roles = OTHER_ROLES.iter().chain(&THINKING_TYPES);
        if roles.any(|role| is_named(&packed, role)) {
            return Err(Error::invalid(
                "this looks like a chat, but it is not one whole JSON value, so its prompt cannot be told \
                 from its reply; in Python, write it with json.dumps",
            ));
        }
        return Ok(None);
    };
    let mut chats = Vec::new();
    find_chats(&value, &mut chats);
    if chats.is_empty() {
        let has_thinking = value.as_array().is_some_and(|parts| parts.iter().any(is_thinking));
        return Ok(has_thinking.then(|| text_of(&value)));
    }
    let mut replies = chats.iter().filter_map(|chat| chat.iter().rfind(|one| one.is_models));
    match (replies.next(), replies.next()) {
        (Some(reply), None) => Ok(Some(text_of(reply.content))),
        (None, _) => Err(Error::invalid("the chat has no message whose role is \"assistant\"")),
        _ => Err(Error::invalid("this holds several chats or replies; give one of them")),
    }
}

/// The text in lower case, with no blanks and one kind of quote; `None` unless it opens a bracket.
fn packed(text: &[u8]) -> Option<String> {
    matches!(text.trim_ascii_start().first(), Some(b'[' | b'{')).then(|| {
        let bytes = text.iter().filter(|byte| !byte.is_ascii_whitespace());
        let unified = |&byte: &u8| if byte == b'\'' { b'"' } else { byte.to_ascii_lowercase() };
        bytes.map(unified).map(char::from).collect()
    })
}

/// Whether the role is a key's value, or leads a pair.
fn is_named(packed: &str, role: &str) -> bool {
    let leads =
        ROLE_KEYS.iter().map(|key| format!("\"{key}\":")).chain(["[[", "[("].map(String::from));
    leads.into_iter().any(|lead| packed.contains(&format!("{lead}\"{role}\"")))
}

/// Adds each list of messages, and each message that is in no list, however deep it lies.
fn find_chats<'a>(value: &'a Value, chats: &mut Vec<Vec<Message<'a>>>) {
    if let Some(message) = as_message(value) {
        return chats.push(vec![message]);
    }
    match value {
        Value::Array(items) if items.iter().any(|item| as_message(item).is_some()) => {
            chats.push(items.iter().filter_map(as_message).collect());
        }
        Value::Array(items) => items.iter().for_each(|item| find_chats(item, chats)),
        Value::Object(members) => members.values().for_each(|item| find_chats(item, chats)),
        _ => {}
    }
}

fn as_message(value: &Value) -> Option<Message<'_>> {
    let is_models = |role: &Value| {
        let role = role.as_str()?.to_lowercase();
        let is_models = MODEL_ROLES.contains(&&*role);
        (is_models || OTHER_ROLES.contains(&&*role)).then_some(is_models)
    };
    if let Some([role, content]) = value.as_array().map(Vec::as_slice) {
        return Some(Message { is_models: is_models(role)?, content });
    }
    let is_models = ROLE_KEYS.iter().find_map(|key| is_models(value.get(key)?))?;
    let content = CONTENT_KEYS.iter().find_map(|key| value.get(key));
    // A message that only calls a tool has no content.
    let content = content.or(value.get("tool_calls").map(|_| &Value::Null))?;
    Some(Message { is_models, content })
}

fn is_thinking(part: &Value) -> bool {
    part["thought"] == true || THINKING_TYPES.iter().any(|&kind| part["type"] == kind)
}

/// Pictures, tool calls and thinking are left out.
fn text_of(content: &Value) -> String {
    match content {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(parts)
            if parts.iter().all(|part| !part.is_array() && part["from"].is_null()) =>
        {
            let spoken = parts.iter().filter(|part| !is_thinking(part));
            let texts = spoken.filter_map(|part| part.as_str().or(part["text"].as_str()));
            texts.collect::<Vec<_>>().join("\n")
        }
        moves => moves.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<Option<String>> {
        if may_be_chat(text.as_bytes()) { last_reply(text.as_bytes()) } else { Ok(None) }
    }

    #[test]
    fn only_the_models_last_message_counts() {
        for chat in [
            r#"[{"role":"user","content":"A->B"}, {"role":"assistant","content":"B->C"},
                {"content":[{"thinking":"A->B"},{"text":"A->C"}],"role":"assistant"}, {"role":"user","content":"Thanks"}]"#,
            r#"[{"role":"user","parts":["A->B"]},{"role":"model","parts":[{"text":"A->B","thought":true},{"text":"A->C"}]}]"#,
            r#"{"conversations":[{"from":"human","value":"A->B"},{"from":"gpt","value":"A->C"}]}"#,
            r#"[[{"type":"human","content":"A->B"},{"type":"ai","content":"A->C"}]]"#,
            r#"[["User","A->B"],["Assistant","A->C"]]"#,
            r#"[{"type":"thinking","thinking":"A->B"},{"type":"text","text":"A->C"}]"#,
            r#"{"choices":[{"index":0,"message":{"role":"assistant","content":"A->C"}}]}"#,
        ] {
            assert_eq!(read(chat), Ok(Some("A->C".into())), "{chat}");
        }
    }

    #[test]
    fn a_chat_without_one_clear_reply_is_refused() {
        for chat in [
            r#"[{"role":"user","content":"A->C"}]"#,
            r#"[{"role":"user","content":"A->C"},{"role":"assistant","content":"No, wa"#,
            r#"[{"message":{"role":"assistant","content":"A->C"}},{"message":{"role":"assistant","content":""}}]"#,
            "[{'role': 'user', 'content': 'A->C'}, {'role': 'assistant', 'content': 'No'}]",
        ] {
            assert!(read(chat).is_err(), "{chat}");
        }
    }

    #[test]
    fn moves_are_no_chat() {
        for list in [
            r#"[{"disk":1,"from":"A","to":"C"}]"#,
            r#"[{"role":"assistant","from":"A","to":"C"}]"#,
            r#"{"text":"Here you are","thinking":"Hm","moves":[[1,0,2]]}"#,
        ] {
            assert_eq!(read(list), Ok(None), "{list}");
        }
    }
}
