//! The walk in words.

use super::walker::{Event, Walker};
use crate::error::wording::counted;
use crate::notation::{PegNames, TriedMove};
use crate::puzzle::{Move, Peg, Position, Puzzle, Rules};

#[derive(Debug)]
pub(super) struct Narrator {
    rules: Rules,
    position: Position,
    names: PegNames,
}

impl Narrator {
    pub(super) fn new(puzzle: &Puzzle, names: PegNames) -> Self {
        Self { rules: puzzle.rules(), position: puzzle.start().clone(), names }
    }

    pub(super) fn tell(&mut self, event: Event, walker: &mut Walker, state: u64) -> String {
        match event {
            Event::Entered if walker.depth() == 0 => {
                format!("State {state}: {}, the start.\n{}", self.position, self.choices(walker))
            }
            Event::Entered => {
                let step = walker.last_step().to_move();
                self.position.apply(step);
                let (step, depth) = (self.phrase(step), counted(walker.depth(), "move"));
                format!(
                    "Try {step}.\nState {state}: {}, after {depth}.\n{}",
                    self.position,
                    self.choices(walker)
                )
            }
            Event::Pruned(step) => {
                let in_time = if walker.tree.max_steps < walker.tree.graph.size {
                    " in the moves that are left"
                } else {
                    ""
                };
                let or_twice = if walker.tree.graph.is_strict {
                    " or moving a disk twice in a row"
                } else {
                    ""
                };
                format!(
                    "Prune {}: from there the goal cannot be reached{in_time} without repeating a position{or_twice}.\n",
                    self.phrase(step.to_move())
                )
            }
            Event::Left(step) => {
                self.position.apply(step.to_move().reversed());
                format!(
                    "Nothing more to try: backtrack to {}, undoing {}.\n",
                    self.position,
                    self.phrase(step.to_move())
                )
            }
            Event::Finished => String::new(),
        }
    }

    fn choices(&self, walker: &mut Walker) -> String {
        if walker.is_at_goal() {
            return "  This is the goal.\n".into();
        }
        if walker.depth() == walker.tree.max_steps {
            return "  No candidates: the limit on moves is reached.\n".into();
        }
        walker.list_candidates();
        let candidates: Vec<String> =
            walker.candidates.iter().map(|step| self.phrase(step.to_move())).collect();
        let mut text = match candidates.len() {
            0 => "  No candidates: a dead end.\n".into(),
            _ => format!("  Candidates: {}.\n", candidates.join(", then ")),
        };
        let pegs = Peg::all(self.position.pegs());
        for from in pegs.clone() {
            let source = self.names.label(from);
            if self.position.top(from).is_none() {
                text += &format!("  Not from {source}: it is empty.\n");
                continue;
            }
            for to in pegs.clone().filter(|&to| to != from) {
                if let Some(reason) = self.objection(walker, from, to) {
                    text += &format!("  Not {source} to {}: {reason}.\n", self.names.label(to));
                }
            }
        }
        text
    }

    fn objection(&self, walker: &Walker, from: Peg, to: Peg) -> Option<String> {
        let legal = match self.rules.check(&self.position, None, from, to) {
            Ok(legal) => legal,
            Err(why) => {
                return Some(TriedMove { disk: None, from, to }.explain(
                    why,
                    self.rules,
                    &self.position,
                    &self.names,
                ));
            }
        };
        let (graph, last, mut steps) = (&walker.tree.graph, walker.last_step(), Vec::new());
        graph.steps(last.target, |_| true, &mut steps);
        let step = steps
            .into_iter()
            .find(|step| step.to_move() == legal)
            .filter(|step| !walker.candidates.contains(step))?;
        Some(if graph.moves_twice(last, step) {
            format!("disk {} has just moved", legal.disk)
        } else if walker.on_path.contains(step.target) {
            "that position is on the path already".into()
        } else {
            "a winning move is taken at once".into()
        })
    }

    fn phrase(&self, step: Move) -> String {
        format!(
            "disk {} from {} to {}",
            step.disk,
            self.names.label(step.from),
            self.names.label(step.to)
        )
    }
}
