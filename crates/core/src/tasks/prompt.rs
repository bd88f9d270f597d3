//! The wording of a task, and of its answer.
//!
//! A prompt shows the form of a move with placeholders, so that repeating it earns nothing.

use std::borrow::Borrow;

use crate::error::choices::named_choices;
use crate::error::wording::counted;
use crate::listing::{Format, Listing};
use crate::notation::PegNames;
use crate::puzzle::{Peg, Position, Puzzle, Rules};
use crate::solve::Solution;

/// The form of answer that a [`Task`](crate::Task) asks for.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum PromptStyle {
    /// `Move disk 1 from A to C`, a line for each move.
    #[default]
    Sentences,
    /// `[[1,0,2],[2,0,1]]`: disk, source and target, by default with pegs from 0.
    Triples,
    /// One move at a time, each followed by the position after it.
    Steps,
}

named_choices!(PromptStyle, "style", Sentences = "sentences", Triples = "triples", Steps = "steps");

impl Puzzle {
    /// The rules, the start and the goal in words, as a task's prompt begins.
    pub fn to_prose(&self, names: impl Borrow<PegNames>) -> String {
        let names = names.borrow();
        let disks = match self.disks() {
            1 => "1 disk, numbered 1".into(),
            disks => format!("{disks} disks, numbered by size with 1 the smallest"),
        };
        let links = allowed_moves(self, names).map(|links| format!("- {links}\n"));
        format!(
            "Solve this Tower of Hanoi puzzle in as few moves as you can.\n\n\
             There are {} and {disks}.\n\
             - A move takes the top disk off one peg and puts it on top of another.\n\
             - A disk may never lie on a smaller one.\n\
             {}\n\
             Each peg's disks are listed from the bottom to the top.\n\
             Start: {}\n\
             Goal: {}",
            counted(self.pegs(), "peg"),
            links.unwrap_or_default(),
            board(self.start(), names),
            board(self.goal(), names),
        )
    }
}

impl PromptStyle {
    pub(super) fn default_names(self) -> PegNames {
        if self == Self::Triples { PegNames::FromZero } else { PegNames::Letters }
    }

    /// About how long an answer is.
    pub(super) fn bytes(self, disks: usize, moves: u64) -> u64 {
        moves.saturating_mul(match self {
            Self::Sentences => 25,
            Self::Triples => 8,
            Self::Steps => 60 + 4 * disks as u64,
        })
    }

    pub(super) fn prompt(
        self,
        puzzle: &Puzzle,
        next_moves: Option<u64>,
        names: &PegNames,
    ) -> String {
        let wanted = match next_moves {
            None => "Give one final answer, with every move written out,".into(),
            Some(1) => "Give only the first move of a shortest solution,".into(),
            Some(moves) => format!(
                "Give only the first {moves} moves of a shortest solution, or all if it has fewer,"
            ),
        };
        let (prose, request) = (puzzle.to_prose(names), self.request(names));
        format!("{prose}\n\n{wanted} between <answer> and </answer>. {request}")
    }

    fn request(self, names: &PegNames) -> &'static str {
        match self {
            Self::Sentences => {
                "Write each move on a line of its own, in this form:\n\
                 Move disk {disk} from {source peg} to {target peg}"
            }
            Self::Triples if names.first_number().is_some() => {
                "Write the moves as one JSON list, in which each is [disk, source peg, target peg]."
            }
            Self::Triples => {
                "Write the moves as one JSON list, in which each is [disk, \"source peg\", \"target peg\"]."
            }
            Self::Steps => {
                "Go one move at a time, with two lines for each. The first has this form:\n\
                 Move disk {disk} from {source peg} to {target peg}\n\
                 The second shows all the pegs after that move, in the same way as the start."
            }
        }
    }

    pub(super) fn answer(self, solution: &Solution, names: &PegNames) -> String {
        let listed = |format| {
            let mut text = Vec::new();
            let listing = Listing::new(solution).format(format).peg_names(names.clone());
            listing.write(&mut text).expect("the names fit, and memory takes any write");
            String::from_utf8(text).expect("a listing is text")
        };
        let moves = match self {
            Self::Sentences => listed(Format::Text),
            Self::Triples => listed(Format::Json),
            Self::Steps => {
                let mut position = solution.puzzle().start().clone();
                solution.moves().fold(String::new(), |text, step| {
                    position.apply(step);
                    text + &step.to_text(names) + "\n" + &board(&position, names) + "\n"
                })
            }
        };
        format!("<answer>\n{moves}</answer>")
    }
}

/// What the rules add to the classic ones.
pub(super) fn allowed_moves(puzzle: &Puzzle, names: &PegNames) -> Option<String> {
    let (rules, pegs) = (puzzle.rules(), puzzle.pegs());
    let from_each = Peg::all(pegs).map(|from| {
        let targets = Peg::all(pegs).filter(|&to| rules.connects(pegs, from, to));
        let targets: Vec<&str> = targets.map(|to| names.label(to)).collect();
        format!("from peg {} only to peg {}", names.label(from), targets.join(" or "))
    });
    (rules != Rules::Classic)
        .then(|| format!("A disk may go {}.", from_each.collect::<Vec<_>>().join("; ")))
}

/// `Peg A: [3, 2] | Peg B: [] | Peg C: [1]`
fn board(position: &Position, names: &PegNames) -> String {
    let stack = |(peg, disks): (Peg, Vec<_>)| {
        let disks: Vec<String> = disks.iter().map(ToString::to_string).collect();
        format!("Peg {}: [{}]", names.label(peg), disks.join(", "))
    };
    Peg::all(position.pegs()).zip(position.stacks()).map(stack).collect::<Vec<_>>().join(" | ")
}
