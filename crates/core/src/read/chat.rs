//! A chat in JSON, as model APIs and trainers keep one. Its prompt may show moves too, so only the
//! model's last message is read.

use serde::Deserialize;

use crate::error::{Error, Result};

#[derive(Deserialize)]
struct Message {
    role: String,
    #[serde(default)]
    content: Option<Content>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Content {
    Text(String),
    Parts(Vec<Part>),
}

/// Pictures, tool calls and thinking have no `text`.
#[derive(Deserialize)]
struct Part {
    #[serde(default)]
    text: Option<String>,
}

/// Whether the input begins as a list of objects whose first key is that of a message.
pub(crate) fn may_be_chat(head: &[u8]) -> bool {
    let packed: Vec<u8> =
        head.iter().copied().filter(|byte| !byte.is_ascii_whitespace()).take(12).collect();
    packed.starts_with(b"[{\"")
        && (packed[3..].starts_with(b"content\"")
            || memchr::memmem::find(head, b"\"role\"").is_some())
}

/// The text of the model's last message; `None` if this is no chat.
pub(crate) fn last_reply(json: &[u8]) -> Result<Option<String>> {
    let Ok(messages) = serde_json::from_slice::<Vec<Message>>(json) else { return Ok(None) };
    if messages.iter().all(|message| message.content.is_none()) {
        return Ok(None);
    }
    let is_models =
        |message: &Message| ["assistant", "model"].contains(&&*message.role.to_lowercase());
    let Some(reply) = messages.into_iter().rfind(is_models) else {
        return Err(Error::invalid("the chat has no message whose role is \"assistant\""));
    };
    Ok(Some(match reply.content {
        Some(Content::Text(text)) => text,
        Some(Content::Parts(parts)) => {
            parts.into_iter().filter_map(|part| part.text).collect::<Vec<_>>().join("\n")
        }
        None => String::new(),
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_models_last_message_counts() {
        let chat = br#"[{"role":"user","content":"A->B"}, {"role":"assistant","content":"B->C"},
            {"content":[{"thinking":"A->B"},{"text":"A->C"}],"role":"assistant"}, {"role":"user","content":"Thanks"}]"#;
        assert!(may_be_chat(chat));
        assert_eq!(last_reply(chat), Ok(Some("A->C".into())));
        assert!(last_reply(br#"[{"role":"user","content":"A->C"}]"#).is_err());
    }

    #[test]
    fn moves_are_no_chat() {
        assert!(!may_be_chat(br#"[{"disk":1,"from":"A","to":"C"}]"#));
        assert_eq!(last_reply(br#"[{"role":"player","from":"A","to":"C"}]"#), Ok(None));
    }
}
