//! A report for programs.

use super::fault::Fault;
use super::read_as::{AttemptSummary, Numbering, ReadAs};
use super::report::{Report, Verdict};
use super::skipped::Skipped;
use crate::json::{Members, Raw, array, members, object};

impl Report {
    /// The report as one line of JSON.
    ///
    /// ```
    /// # use hanoi_core::*;
    /// let report = Checker::new(PuzzleOptions::new().disks(1)).check(&b"A->C"[..], &Control::new()).unwrap();
    /// assert!(report.to_json().starts_with(r#"{"verdict":"solved","optimal":true,"#));
    /// ```
    pub fn to_json(&self) -> String {
        object(self.members()).0
    }

    pub(super) fn members(&self) -> Members {
        let mut members = members![
            "verdict": self.verdict.to_string(),
            "optimal": self.optimal,
            "proven": self.proven,
            "moves": self.moves,
            "legal_moves": self.legal_moves,
            "optimal_moves": self.optimal_moves,
            "remaining": self.remaining,
            "first_mistake": self.first_mistake,
            "analysis_complete": self.analysis_complete,
            "error": self.error.as_ref().map(Fault::to_json),
            "rules": self.puzzle.rules().to_string(),
            "start": self.puzzle.start(),
            "goal": self.puzzle.goal(),
            "position": self.position,
            "read_as": self.read_as.to_json(),
        ];
        if let Some(violations) = self.violations {
            members.extend(members!["violations": violations]);
        }
        if let Some(game) = self.game {
            let own_moves = game.moves - game.auto_moves;
            members.extend(members!["own_moves": own_moves, "auto_moves": game.auto_moves, "hints": game.hints, "undos": game.undos, "restarts": game.restarts]);
        }
        if let Some(attempts) = &self.attempts {
            members
                .extend(members!["attempts": array(attempts.iter().map(AttemptSummary::to_json))]);
        }
        members
    }
}

/// The same keys for a row that could not be graded.
pub(super) fn invalid(fault: &Fault) -> Members {
    let null = || None::<bool>;
    members![
        "verdict": Verdict::Invalid.to_string(),
        "optimal": null(),
        "proven": false,
        "moves": null(),
        "legal_moves": null(),
        "optimal_moves": null(),
        "remaining": null(),
        "first_mistake": null(),
        "analysis_complete": false,
        "error": fault.to_json(),
        "rules": null(),
        "start": null(),
        "goal": null(),
        "position": null(),
        "read_as": null(),
    ]
}

impl Fault {
    fn to_json(&self) -> Raw {
        object(
            members!["move": self.number, "line": self.line, "message": self.message, "reason": self.reason.name(), "text": self.text],
        )
    }
}

impl ReadAs {
    fn to_json(&self) -> Raw {
        let settled_by = self.numbering.map(|(_, by)| match by {
            Numbering::Option => "option",
            Numbering::List => "list",
            Numbering::CountLine => "count-line",
            Numbering::NoDifference => "no-difference",
        });
        object(members![
            "form": self.form.map(|form| form.to_string()),
            "peg_names": self.numbering.map(|(names, _)| names.to_string()),
            "peg_names_from": settled_by,
            "lines": self.lines.map(|(first, last)| array([first, last])),
            "lists_found": self.lists_found,
            "truncated": self.truncated,
            "in_answer_element": self.in_answer_element,
            "leading_steps": self.leading_steps,
            "skipped": self.skipped.to_json(),
        ])
    }
}

impl Skipped {
    fn to_json(&self) -> Raw {
        let first = self.first.iter().map(|mention| {
            object(members!["line": mention.line, "text": mention.text, "why": mention.why])
        });
        object(members!["count": self.count, "first": array(first)])
    }
}

impl AttemptSummary {
    fn to_json(&self) -> Raw {
        object(members![
            "lines": array([self.lines.0, self.lines.1]),
            "offset": self.offset,
            "in_thinking": self.in_thinking,
            "is_answer": self.is_answer,
            "verdict": self.verdict.to_string(),
            "moves": self.moves,
            "legal_moves": self.legal_moves,
        ])
    }
}
