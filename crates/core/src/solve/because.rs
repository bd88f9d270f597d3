//! Why the best move is the best, in a sentence or two.
//!
//! On three pegs a disk can only move while all smaller ones are on the third peg. So the first move
//! of the largest misplaced disk decides where the others have to gather. The largest of them that
//! is not there yet is the next link of the chain, and the last link is a move that can be made now.

use super::Solution;
use super::solution::Plan;
use super::tasks::Task;
use crate::notation::PegNames;
use crate::puzzle::{Disk, Move, Peg, Puzzle};

/// Of a longer chain, only both ends are told.
const MOST_LINKS_TOLD: usize = 4;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Because {
    Chain {
        /// The first move of each disk that has to make way, largest first.
        links: Vec<Move>,
        /// Where the first link's disk ends.
        goal: Peg,
        /// Whether larger disks are at their goal already.
        is_on_others: bool,
    },
    /// A tower on more pegs, by the rule of that name.
    Parking(&'static str, Disk, Peg),
}

impl Solution {
    /// `None` at the goal, and where only a search knows.
    pub(crate) fn because(&self) -> Option<Because> {
        let puzzle = self.puzzle();
        let largest = Disk::at(puzzle.disks_in_play().checked_sub(1)?);
        let goal = puzzle.goal().peg_of(largest)?;
        let links = match self.plan() {
            Plan::Listed(_) => return None,
            Plan::FrameStewart(_) => {
                return Some(Because::Parking("The Frame-Stewart rule", largest, goal));
            }
            Plan::Star(_) => return Some(Because::Parking("Stockmeyer's rule", largest, goal)),
            Plan::AnyRules((stack, _)) => first_moves(stack.tasks()),
            Plan::Classic(route) => chain(puzzle, |disk| disk == largest && route.moves_twice),
            Plan::Row(_) | Plan::Cyclic(_) => chain(puzzle, |_| false),
        };
        Some(Because::Chain { links, goal, is_on_others: largest.number() < puzzle.disks() })
    }
}

/// A disk goes by way of the third peg if the rules or `prefers_detour` say so.
fn chain(puzzle: &Puzzle, prefers_detour: impl Fn(Disk) -> bool) -> Vec<Move> {
    let in_play = &puzzle.start().homes()[..puzzle.disks_in_play()];
    let (mut links, mut target) = (Vec::new(), puzzle.goal().homes()[in_play.len() - 1]);
    for (index, &home) in in_play.iter().enumerate().rev() {
        if home != target {
            let disk = Disk::at(index);
            let is_direct = puzzle.rules().connects(3, home, target) && !prefers_detour(disk);
            let to = if is_direct { target } else { home.third(target) };
            links.push(Move::new(disk, home, to));
            target = home.third(to);
        }
    }
    links
}

/// The same from a solution's tasks, of which the next is last: each move of a larger disk than any before.
fn first_moves(tasks: &[Task]) -> Vec<Move> {
    let mut links: Vec<Move> = Vec::new();
    for task in tasks.iter().rev() {
        if let Task::Move(step) = *task
            && links.last().is_none_or(|last| last.disk < step.disk)
        {
            links.push(step);
        }
    }
    links.reverse();
    links
}

impl Because {
    /// Whether it leads to this move.
    pub(crate) fn explains(&self, best: Move) -> bool {
        !matches!(self, Self::Chain { links, .. } if links.last() != Some(&best))
    }

    pub(crate) fn to_text(&self, names: &PegNames) -> String {
        let (links, goal, is_on_others) = match self {
            Self::Chain { links, goal, is_on_others } => (links, *goal, *is_on_others),
            Self::Parking(_, Disk(1), goal) => {
                return format!("Only disk 1 has to go to {}.", names.label(*goal));
            }
            Self::Parking(rule, largest, goal) => {
                return format!(
                    "Disk {largest} has to go to {}, so the smaller disks have to wait on the spare pegs. \
                     {rule} shares them out, and begins with this move.",
                    names.label(*goal)
                );
            }
        };
        let first = links[0];
        let which = if is_on_others { ", the largest that is out of place," } else { "" };
        let aim = format!("Disk {}{which} has to go to {}", first.disk, names.label(goal));
        let way = match first.to == goal {
            true => String::new(),
            false => format!(", which is quickest by way of {}", names.label(first.to)),
        };
        let link =
            |step: &Move| format!("disk {} has to go to {}", step.disk, names.label(step.to));
        let rest = match &links[1..] {
            [] => return format!("{aim}{way}. Nothing is in its way."),
            [.., before_last, last] if links.len() > MOST_LINKS_TOLD => {
                format!(
                    "{}, and so on down: {}, so {}",
                    link(&links[1]),
                    link(before_last),
                    link(last)
                )
            }
            all => all.iter().map(link).collect::<Vec<_>>().join(", so "),
        };
        let gathering = names.label(first.from.third(first.to));
        match first.disk {
            Disk(2) => format!("{aim}{way}, so {rest}."),
            _ => format!(
                "{aim}{way}, so the smaller disks have to gather on {gathering}. For that, {rest}."
            ),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Control, Position, Rules};

    #[test]
    fn each_link_is_its_disks_first_move_in_the_solution() {
        let mut random = fastrand::Rng::with_seed(24);
        for round in 0..4000 {
            let rules = [
                "classic",
                "classic",
                "cyclic",
                "adjacent",
                "star",
                "AB,BA,AC,CA,BC",
                "AB,BC,CA,BA",
            ]
            .map(|name| name.parse::<Rules>().unwrap());
            let disks = random.usize(1..8);
            let [start, goal] = [(); 2].map(|()| {
                Position::from_homes(3, (0..disks).map(|_| Peg(random.u8(..3))).collect())
            });
            let puzzle = Puzzle::new(rules[round % rules.len()], start, goal).unwrap();
            let solution = puzzle.solve(&Control::new()).unwrap();
            let Some(Because::Chain { links, .. }) = solution.because() else {
                assert_eq!(puzzle.start(), puzzle.goal());
                continue;
            };
            assert_eq!(links.last().copied(), solution.moves().next(), "{puzzle}");
            for link in links {
                assert_eq!(
                    solution.moves().find(|step| step.disk == link.disk),
                    Some(link),
                    "{puzzle}"
                );
            }
        }
    }
}
