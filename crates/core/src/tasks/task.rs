//! One puzzle, with its prompt and its solution.

use serde::{Serialize, Serializer};

use super::PromptStyle;
use crate::check::Checker;
use crate::error::{Error, Result};
use crate::notation::json::to_json;
use crate::notation::{PegNames, PuzzleOptions};
use crate::puzzle::{Count, Puzzle};
use crate::solve::Solution;
use crate::work::Control;

/// A puzzle from a [`TaskSet`](crate::TaskSet).
#[derive(Debug, Clone)]
pub struct Task {
    pub(super) shortest: Solution,
    pub(super) names: PegNames,
    style: PromptStyle,
    next_moves: Option<u64>,
}

impl Task {
    pub(super) fn new(
        shortest: Solution,
        style: PromptStyle,
        options: &PuzzleOptions,
        control: &Control,
    ) -> Result<Self> {
        let names = options.peg_names.clone().unwrap_or(style.default_names());
        let task = Self { shortest, style, names, next_moves: options.next_moves };
        // Own names may be any words, also such as have a meaning in a move.
        if let PegNames::Own(names) = &task.names {
            let checker =
                Checker::new(PuzzleOptions::from(task.puzzle()).peg_names(task.names.clone()));
            let report = checker.check_text(&task.solution(), &control.clone().budget(0))?;
            let is_read =
                report.position() == task.wanted().puzzle().goal() && report.error().is_none();
            if !is_read || report.false_position().is_some() {
                return Err(Error::invalid(format!(
                    "a right answer would be misread with the peg names {}; choose single words or letters",
                    names.in_words()
                )));
            }
        }
        Ok(task)
    }

    /// The rules, the number of pegs, the start and the goal. It depends on nothing else.
    pub fn id(&self) -> String {
        let puzzle = self.puzzle();
        let rules = puzzle.rules().to_string().replace(',', "+");
        let [start, goal] = [puzzle.start(), puzzle.goal()].map(|end| end.to_letters());
        format!("{rules}-{}-{start}-{goal}", puzzle.pegs())
    }

    /// The puzzle.
    pub fn puzzle(&self) -> &Puzzle {
        self.shortest.puzzle()
    }

    /// The question for a model.
    pub fn prompt(&self) -> String {
        self.style.prompt(self.puzzle(), self.next_moves, &self.names)
    }

    /// An optimal answer, in the form that the prompt asks for.
    pub fn solution(&self) -> String {
        self.style.answer(&self.wanted(), &self.names)
    }

    fn wanted(&self) -> Solution {
        let Some(next) = self.next_moves else { return self.shortest.clone() };
        let moves = self.shortest.moves().take(next.try_into().unwrap_or(usize::MAX)).collect();
        Solution::from_moves(self.puzzle().rules(), self.puzzle().start(), moves)
            .expect("a solution's moves are legal")
    }

    /// A row that a [`Batch`](crate::Batch) takes once it has an `answer`.
    pub fn to_json(&self) -> String {
        to_json(self)
    }
}

/// The puzzle that an id stands for, if it has the form of one.
pub(super) fn options_of_id(id: &str) -> Option<PuzzleOptions> {
    let [rules, pegs, start, goal] = id.split('-').collect::<Vec<_>>()[..] else { return None };
    let options = PuzzleOptions::new().rules(rules.parse().ok()?).pegs(pegs.parse().ok()?);
    (start.len() == goal.len()).then(|| options.disks(start.len()).start(start).goal(goal))
}

impl Serialize for Task {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Row<'a> {
            id: String,
            disks: usize,
            pegs: usize,
            #[serde(flatten)]
            puzzle: &'a Puzzle,
            optimal_moves: &'a Count,
            proven: bool,
            peg_names: PegNames,
            #[serde(skip_serializing_if = "Option::is_none")]
            next_moves: Option<u64>,
            prompt: String,
            solution: String,
        }
        let puzzle = self.puzzle();
        Row {
            id: self.id(),
            disks: puzzle.disks(),
            pegs: puzzle.pegs(),
            puzzle,
            optimal_moves: self.shortest.length(),
            proven: self.shortest.is_proven(),
            peg_names: self.names.clone(),
            next_moves: self.next_moves,
            prompt: self.prompt(),
            solution: self.solution(),
        }
        .serialize(serializer)
    }
}
