//! The tags that divide a reply.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Tag {
    Think,
    EndThink,
    Answer,
    EndAnswer,
    /// HTML that ends a line: `<br>`, `<li>`.
    Break,
}

/// The tag that is used at this `<`, and its length.
pub(super) fn tag_at(text: &[u8], at: usize) -> Option<(Tag, usize)> {
    let (tag, length) = tag(&text[at..])?;
    let (before, after) = (&text[..at], &text[at + length..]);
    let is_quoted = before.ends_with(b"`") && !before.ends_with(b"``") && after.starts_with(b"`");
    let is_opening = matches!(tag, Tag::Think | Tag::Answer);
    (!(is_quoted || is_opening && is_spoken_of(before, after))).then_some((tag, length))
}

/// "In <think> tags", "in <answer></answer>.", "between <answer> and </answer>".
fn is_spoken_of(before: &[u8], after: &[u8]) -> bool {
    let follows_word = matches!(before, [.., b'a'..=b'z', b' ']);
    let is_empty = after.starts_with(b"</") && after.get(b"</answer>".len()).is_some();
    let nouns = [" tag", " block", " element", " section", " and </"];
    follows_word && is_empty || nouns.iter().any(|noun| after.starts_with(noun.as_bytes()))
}

fn tag(text: &[u8]) -> Option<(Tag, usize)> {
    let end = text.iter().take(64).position(|&byte| byte == b'>')?;
    let name = text[1..end].trim_ascii().split(|&byte| byte == b' ').next()?.to_ascii_lowercase();
    let tag = match &name[..] {
        b"think" | b"thinking" => Tag::Think,
        b"/think" | b"/thinking" => Tag::EndThink,
        b"answer" => Tag::Answer,
        b"/answer" => Tag::EndAnswer,
        b"br" | b"br/" | b"li" | b"/li" | b"p" | b"/p" | b"pre" | b"/pre" | b"code" | b"/code" => {
            Tag::Break
        }
        _ => return None,
    };
    Some((tag, end + 1))
}
