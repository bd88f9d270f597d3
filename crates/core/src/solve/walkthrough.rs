//! The recursion in slow motion: each call, move and return, as a debugger would show it.
//!
//! ```text
//! hanoi(3, A, C, B):
//!   if 3 == 1: move(1, A, C); return
//!   hanoi(2, A, B, C)
//!   move(3, A, C)
//!   hanoi(2, B, C, A)
//! ```

use super::{Call, Solution};
use crate::notation::PegNames;
use crate::puzzle::{Count, Peg};

/// The recursion just after a move, a return or a call.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Moment {
    /// The open calls, outermost first.
    pub calls: Vec<Call>,
    /// The line of the innermost one's [function](Call::function) that was reached.
    pub line: Option<usize>,
    /// The call or the return in words. A move has none.
    pub caption: Option<String>,
}

fn lines([n, less, from, to, spare]: [&str; 5]) -> [String; 5] {
    [
        format!("hanoi({n}, {from}, {to}, {spare}):"),
        format!("  if {n} == 1: move(1, {from}, {to}); return"),
        format!("  hanoi({less}, {from}, {spare}, {to})"),
        format!("  move({n}, {from}, {to})"),
        format!("  hanoi({less}, {spare}, {to}, {from})"),
    ]
}

impl Call {
    /// The lines of the textbook's function for three pegs.
    pub fn textbook() -> [String; 5] {
        lines(["n", "n - 1", "from", "to", "spare"])
    }

    /// Those that this call reaches, with its arguments filled in.
    pub fn function(self) -> Vec<String> {
        let (Some(spare), n) = (self.spare, self.largest.number()) else { return Vec::new() };
        let [from, to, spare] = [self.from, self.to, spare].map(|peg: Peg| peg.to_string());
        let lines = lines([&n.to_string(), &(n - 1).to_string(), &from, &to, &spare]);
        lines[..if n == 1 { 2 } else { 5 }].into()
    }
}

impl Solution {
    /// Move number `step`, or the start, and then each return and call up to the next move.
    pub fn moments_at(&self, step: &Count) -> Vec<Moment> {
        let (mut calls, next) = (self.calls_at(step), self.calls_at(&Count(&step.0 + 1u8)));
        let line = calls.last().map(|call| if call.largest.number() == 1 { 1 } else { 3 });
        let mut moments = vec![Moment { calls: calls.clone(), line, caption: None }];
        let mut note = |calls: &[Call], line, call: Call, what| {
            let caption = Some(format!("{} {what}.", call.to_text(PegNames::Letters)));
            moments.push(Moment { calls: calls.into(), line, caption });
        };
        while let Some(call) = (!next.starts_with(&calls)).then(|| calls.pop()).flatten() {
            let line = calls.last().map(|caller| if caller.from == call.from { 2 } else { 4 });
            note(&calls, line, call, "returns");
        }
        for depth in calls.len()..next.len() {
            note(&next[..=depth], Some(0), next[depth], "is called");
        }
        moments
    }
}
