//! The tags that divide a reply into thinking, answer and the rest.

use std::ops::Range;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Tag {
    Think,
    /// Like `Think`, but writers often forget to close it: `<reasoning>`.
    Reason,
    EndThink,
    Answer,
    EndAnswer,
    /// HTML that ends a line: `<br>`, `<li>`.
    Break,
}

const THINKING: [&str; 7] =
    ["think", "thinking", "reasoning", "thought", "thoughts", "analysis", "scratchpad"];
const BREAKS: [&str; 7] = ["br", "li", "p", "pre", "code", "tr", "div"];
/// The marks of chat templates that are not written as elements.
const MARKS: [(&str, Tag); 8] = [
    ("[THINK]", Tag::Think),
    ("[/THINK]", Tag::EndThink),
    ("<|channel|>analysis", Tag::Think),
    ("<|channel|>final", Tag::EndThink),
    ("<|begin_of_thought|>", Tag::Think),
    ("<|end_of_thought|>", Tag::EndThink),
    ("<|begin_of_solution|>", Tag::Answer),
    ("<|end_of_solution|>", Tag::EndAnswer),
];

/// The tags in a line of this length, with their places. `text` goes on beyond the line.
pub(super) fn find(text: &[u8], length: usize) -> impl Iterator<Item = (Tag, Range<usize>)> {
    let may_be_tag =
        move |&at: &usize| text[at] == b'<' || matches!(text.get(at + 1), Some(b'T' | b'/'));
    let tag = move |at: usize| {
        let (tag, end) = mark(&text[at..length]).or_else(|| element(&text[at..length]))?;
        let (before, after) = (&text[..at], &text[at + end..]);
        (!is_spoken_of(tag, before, after)).then_some((tag, at..at + end))
    };
    memchr::memchr2_iter(b'<', b'[', &text[..length]).filter(may_be_tag).filter_map(tag)
}

fn mark(text: &[u8]) -> Option<(Tag, usize)> {
    let (mark, tag) = MARKS.iter().find(|(mark, _)| text.starts_with(mark.as_bytes()))?;
    Some((*tag, mark.len()))
}

fn element(text: &[u8]) -> Option<(Tag, usize)> {
    let end = text.iter().take(64).position(|&byte| byte == b'>').filter(|_| text[0] == b'<')?;
    let inside = std::str::from_utf8(&text[1..end]).ok()?.trim().to_ascii_lowercase();
    let name = inside.trim_matches('/').split(' ').next()?;
    let tag = match (name, inside.starts_with('/')) {
        ("answer" | "final_answer", false) => Tag::Answer,
        ("answer" | "final_answer", true) => Tag::EndAnswer,
        ("think", false) => Tag::Think,
        (_, false) if THINKING.contains(&name) => Tag::Reason,
        (_, true) if THINKING.contains(&name) => Tag::EndThink,
        _ if BREAKS.contains(&name) => Tag::Break,
        _ => return None,
    };
    Some((tag, end + 1))
}

/// "`<think>`", "in <think> tags", "in <answer></answer>.", "between <answer> and </answer>".
fn is_spoken_of(tag: Tag, before: &[u8], after: &[u8]) -> bool {
    let is_quoted = before.ends_with(b"`") && !before.ends_with(b"``") && after.starts_with(b"`");
    let is_empty = matches!(before, [.., b'a'..=b'z', b' ']) && after.starts_with(b"</");
    let nouns = [" tag", " block", " element", " section", " and </"];
    let has_noun = nouns.iter().any(|noun| after.starts_with(noun.as_bytes()));
    is_quoted || matches!(tag, Tag::Think | Tag::Reason | Tag::Answer) && (is_empty || has_noun)
}

#[cfg(test)]
mod tests {
    use super::{Tag::*, *};

    fn tags(text: &str) -> Vec<Tag> {
        find(text.as_bytes(), text.len()).map(|(tag, _)| tag).collect()
    }

    #[test]
    fn thinking_has_many_marks() {
        for text in [
            "<Think>a</think>",
            "[THINK]a[/THINK]",
            "<|channel|>analysis<|message|>a<|end|><|channel|>final<|message|>",
        ] {
            assert_eq!(tags(text), [Think, EndThink], "{text}");
        }
        assert_eq!(tags("<reasoning>a</reasoning>"), [Reason, EndThink]);
    }

    #[test]
    fn a_tag_that_is_spoken_of_divides_nothing() {
        assert_eq!(tags("No `<think>`, in <answer> tags: <answer>"), [Answer]);
    }
}
