//! The marks that divide a reply into thinking, answer and the rest.
//!
//! ```text
//! <think>A->B? No.</think> In <answer> tags: <answer>A->C</answer>
//! ```

use std::ops::Range;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mark {
    /// With its row of [`THINKING`], since only the matching mark ends it.
    Think(usize),
    EndThink(usize),
    Answer,
    EndAnswer,
    /// HTML that ends a line: `<br>`, `<li>`.
    Break,
}

/// What opens and what closes the thinking, in chat templates and in common prompts.
const THINKING: [[&str; 2]; 16] = [
    ["<think>", "</think>"],
    ["<thinking>", "</thinking>"],
    ["<thought>", "</thought>"],
    ["<thoughts>", "</thoughts>"],
    ["<reasoning>", "</reasoning>"],
    ["<analysis>", "</analysis>"],
    ["<scratchpad>", "</scratchpad>"],
    ["[THINK]", "[/THINK]"],
    ["◁think▷", "◁/think▷"],
    ["<|begin_of_thought|>", "<|end_of_thought|>"],
    ["<|START_THINKING|>", "<|END_THINKING|>"],
    ["<|channel|>analysis", "<|channel|>final"],
    ["<|channel>thought", "<channel|>"],
    ["<|content_thinking|>", "<|content_text|>"],
    [TO_SELF, "<|eom|>"],
    BARE_CHANNELS,
];
/// What is left of gpt-oss's channels once their special tokens are stripped.
const BARE_CHANNELS: [&str; 2] = ["analysis", "assistantfinal"];
const TO_SELF: &str = "to=self<|message|>";
const ANSWER: [[&str; 2]; 3] = [
    ["<answer>", "</answer>"],
    ["<final_answer>", "</final_answer>"],
    ["<|begin_of_solution|>", "<|end_of_solution|>"],
];
const BREAKS: [&str; 7] = ["br", "li", "p", "pre", "code", "tr", "div"];

/// The first mark in a line of this length, with its place. `text` goes on beyond the line.
pub(crate) fn find(text: &[u8], length: usize) -> Option<(Mark, Range<usize>)> {
    let line = &text[..length];
    let is_sign = |at: &usize| {
        matches!(line[*at..], [b'<', ..] | [b'[', b'T' | b't' | b'/', ..] | [_, 0x97, ..])
    };
    let signs = memchr::memchr3_iter(b'<', b'[', "◁".as_bytes()[0], line).filter(is_sign);
    let mark_from = |start: usize| {
        let (mark, end) = mark_at(&text[start..]).map(|(mark, length)| (mark, start + length))?;
        is_meant(mark, &text[..start], &text[end..]).then_some((mark, start..end))
    };
    let mut starts = signs.map(|at| line[..at].strip_suffix(b"to=self").map_or(at, <[u8]>::len));
    let signed = starts.find_map(mark_from);
    // "analysisWe need" is a channel, and "analysis of" is not.
    let [opening, closing] = BARE_CHANNELS.map(str::as_bytes);
    let is_word = |rest: &[u8]| matches!(rest.trim_ascii_start(), [] | [b'a'..=b'z' | b':', ..]);
    let opens = line.strip_prefix(opening).filter(|rest| !is_word(rest)).map(|_| 0);
    let before = &text[..signed.as_ref().map_or(length, |(_, place)| place.start)];
    opens.or_else(|| memchr::memmem::find(before, closing)).and_then(mark_from).or(signed)
}

fn mark_at(text: &[u8]) -> Option<(Mark, usize)> {
    let is_here = |mark: &&str| {
        text.get(..mark.len()).is_some_and(|start| start.eq_ignore_ascii_case(mark.as_bytes()))
    };
    let thinking = THINKING
        .iter()
        .enumerate()
        .flat_map(|(row, &[open, close])| [(Mark::Think(row), open), (Mark::EndThink(row), close)]);
    let answer =
        ANSWER.iter().flat_map(|&[open, close]| [(Mark::Answer, open), (Mark::EndAnswer, close)]);
    let found = thinking.chain(answer).find(|(_, spelling)| is_here(spelling));
    found.map(|(mark, spelling)| (mark, spelling.len())).or_else(|| html_break(text))
}

fn html_break(text: &[u8]) -> Option<(Mark, usize)> {
    let end = text.iter().take(64).position(|&byte| byte == b'>').filter(|_| text[0] == b'<')?;
    let name = str::from_utf8(&text[1..end]).ok()?.trim_matches(['/', ' ']).split(' ').next()?;
    BREAKS.iter().any(|known| known.eq_ignore_ascii_case(name)).then_some((Mark::Break, end + 1))
}

/// Not "`</think>`", "no <think> is needed", "in <answer> tags" or "in <answer></answer>."
fn is_meant(mark: Mark, before: &[u8], after: &[u8]) -> bool {
    let is_quoted = matches!(before, [.., b'`' | b'"' | b'\'']) && !before.ends_with(b"``");
    match mark {
        Mark::Think(_) => {
            // A chat template's own tokens may stand before it, or the speaker.
            let before = before.trim_ascii();
            before.is_empty()
                || before.eq_ignore_ascii_case(b"assistant:")
                || before.starts_with(b"<|")
                || before.starts_with("<｜".as_bytes())
        }
        Mark::Answer => {
            let is_empty = matches!(before, [.., b'a'..=b'z', b' ']) && after.starts_with(b"</");
            let nouns = [" tag", " block", " element", " section", " and </"];
            !is_quoted && !is_empty && !nouns.iter().any(|noun| after.starts_with(noun.as_bytes()))
        }
        Mark::EndThink(_) | Mark::EndAnswer => !(is_quoted && after.first() == before.last()),
        Mark::Break => true,
    }
}

/// How much of a line of this length comes before any mark of thinking or of an answer.
pub(crate) fn before_division(text: &[u8], length: usize) -> usize {
    let mut start = 0;
    while let Some((mark, place)) = find(&text[start..], length.saturating_sub(start)) {
        if mark != Mark::Break {
            return start + place.start;
        }
        start += place.end;
    }
    length
}

#[cfg(test)]
mod tests {
    use super::{Mark::*, *};

    fn marks(text: &str) -> Vec<Mark> {
        let mut rest = text.as_bytes();
        let next = || find(rest, rest.len()).inspect(|(_, place)| rest = &rest[place.end..]);
        std::iter::from_fn(next).map(|(mark, _)| mark).collect()
    }

    #[test]
    fn each_pair_of_marks_is_found_in_any_case() {
        for (row, [open, close]) in THINKING.into_iter().enumerate() {
            assert_eq!(marks(&format!("{open}A{close}")), [Think(row), EndThink(row)], "{open}");
        }
        assert_eq!(marks("<|start|>assistant <think>"), [Think(0)]);
        assert_eq!(marks("<Think>a</THINK>"), [Think(0), EndThink(0)]);
    }

    #[test]
    fn a_mark_that_is_spoken_of_divides_nothing() {
        assert_eq!(
            marks("analysis: No <think> or `</think>`, in <answer> tags: <answer>"),
            [Answer]
        );
    }
}
