//! What the prose before some moves says about them.

use super::cursor::Cursor;
use super::tokens::Token;

/// How prose introduces moves. Where a line has several cues, the last of these wins.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Cue {
    /// "Next", "phase 2".
    Continuation,
    /// "The plan", "why this works".
    Plan,
    /// "Solution", "here is the whole sequence".
    Answer,
    /// "In short".
    Recap,
    /// "Let me verify".
    Check,
    /// "The first 10 moves".
    Excerpt,
    /// "For example", "alternatively".
    Example,
    /// "Wait", "start over".
    Restart,
    /// "Final answer".
    Final,
}

impl Cue {
    /// Whether it may stand before any part of an answer.
    pub(crate) fn is_neutral(self) -> bool {
        matches!(self, Self::Continuation | Self::Plan | Self::Answer)
    }
}

/// In these phrases `#` is a number, and `*` the rest of a word.
const PHRASES: [(Cue, &[&str]); 9] = [
    (Cue::Continuation, &["continu*", "next", "then", "phase", "stage", "part", "remaining"]),
    (
        Cue::Plan,
        &[
            "plan",
            "strategy",
            "outline",
            "idea",
            "explanation",
            "why",
            "key",
            "overview",
            "works",
            "notes",
            "pattern",
        ],
    ),
    (
        Cue::Answer,
        &[
            "solution",
            "answer",
            "output",
            "sequence",
            "written out",
            "moves are",
            "steps are",
            "all moves",
            "all the moves",
            "all # moves",
            "list",
            "result",
            "in full",
            "all together",
            "requested format",
            "required format",
        ],
    ),
    (
        Cue::Recap,
        &[
            "recap*",
            "summar*",
            "in short",
            "in brief",
            "in other words",
            "sum up",
            "to repeat",
            "compact*",
        ],
    ),
    (
        Cue::Check,
        &[
            "verif*",
            "check*",
            "validat*",
            "confirm*",
            "simulat*",
            "walkthrough",
            "replay*",
            "sanity",
            "proof",
        ],
    ),
    (
        Cue::Excerpt,
        &[
            "first #",
            "last #",
            "final #",
            "first few",
            "last few",
            "final few",
            "first moves",
            "last moves",
            "opening moves",
            "initial moves",
            "begins with",
            "ends with",
            "starts with",
            "excerpt",
            "preview",
        ],
    ),
    (
        Cue::Example,
        &[
            "example*",
            "for instance",
            "alternative*",
            "another way",
            "another solution",
            "for comparison",
            "common mistake*",
            "wrong way",
            "would be wrong",
            "warm up",
            "if there were",
            "if there was",
            "if you had",
            "if we had",
            "if you wanted",
        ],
    ),
    (
        Cue::Restart,
        &[
            "wait",
            "oops",
            "again",
            "restart*",
            "start over",
            "starting over",
            "redo*",
            "from the beginning",
            "afresh",
            "retry",
            "scratch",
            "mistake",
            "wrong",
            "incorrect",
            "corrected",
            "correction",
            "revised",
            "instead",
            "actually",
            "fails",
            "attempt #",
            "second attempt",
            "second try",
            "recalculat*",
            "reconsider",
            "rethink",
            "fixed",
            "better",
        ],
    ),
    (Cue::Final, &["final answer", "final solution", "answer is", "my answer"]),
];

/// The cue in the tokens that the cursor sees.
pub(super) fn find(prose: Cursor) -> Option<Cue> {
    let cues =
        prose.onwards().filter(|here| matches!(here.peek(), Some(Token::Word(_) | Token::Boxed)));
    let cue = cues.filter_map(cue_at).max();
    title(prose).max(cue.map(|cue| refined(cue, prose)))
}

fn cue_at(here: Cursor) -> Option<Cue> {
    if here.peek() == Some(Token::Boxed) {
        return Some(Cue::Final);
    }
    let initial = here.spelling().as_bytes()[0].to_ascii_lowercase();
    let is_here = |phrase: &&str| phrase.as_bytes()[0] == initial && begins_with(here, phrase);
    PHRASES.iter().rev().find(|(_, phrases)| phrases.iter().any(is_here)).map(|(cue, _)| *cue)
}

/// A word that is all there is: "Answer:", "## Moves".
fn title(prose: Cursor) -> Option<Cue> {
    let mut words = prose
        .onwards()
        .filter(|here| matches!(here.peek(), Some(Token::Word(_) | Token::Number(_))));
    match (words.next()?, words.next()) {
        (word, None) if begins_with(word, "answer") => Some(Cue::Final),
        (word, None) if begins_with(word, "moves") || begins_with(word, "steps") => {
            Some(Cue::Answer)
        }
        _ => None,
    }
}

/// "A common mistake" is no restart, and "check the final answer" or "check again" only checks.
fn refined(cue: Cue, prose: Cursor) -> Cue {
    let has = |phrase| prose.onwards().any(|here| begins_with(here, phrase));
    match cue {
        Cue::Restart if has("common mistake*") || has("wrong way") || has("would be wrong") => {
            Cue::Example
        }
        Cue::Restart if (has("check*") || has("verif*")) && has("again") && !has("wait") => {
            Cue::Check
        }
        Cue::Final if has("verify the") || has("check the") || has("check my") => Cue::Check,
        _ => cue,
    }
}

fn begins_with(mut here: Cursor, phrase: &str) -> bool {
    phrase.split(' ').all(|wanted| {
        let (word, token) = (here.spelling(), here.next_token());
        match wanted.strip_suffix('*') {
            Some(stem) => {
                word.get(..stem.len()).is_some_and(|start| start.eq_ignore_ascii_case(stem))
            }
            None if wanted == "#" => {
                matches!(
                    token,
                    Some(Token::Number(_) | Token::Word(super::words::Word::Numeral(_)))
                )
            }
            None => word.eq_ignore_ascii_case(wanted),
        }
    })
}

#[cfg(test)]
mod tests {
    use super::super::testing::with_cursor;
    use super::Cue::*;

    #[test]
    fn the_strongest_cue_of_a_line_counts() {
        for (text, cue) in [
            ("**Answer:**", Some(Final)),
            ("That is wrong. Final answer:", Some(Final)),
            ("Wait, let me check that.", Some(Restart)),
            ("Let me verify the solution:", Some(Check)),
            ("With this strategy, the moves are:", Some(Answer)),
            ("#### Last 10 Moves", Some(Excerpt)),
            ("A common mistake:", Some(Example)),
            ("Now the big one is free.", None),
        ] {
            assert_eq!(with_cursor(text, super::find), cue, "{text}");
        }
    }
}
