//! What is left of a puzzle without the pegs' names and the largest disks that never move. Two
//! puzzles of one shape have the same solution but for those names, so one gives the other away.

use crate::puzzle::{Peg, Puzzle, Rules};

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) struct Shape {
    rules: Rules,
    pegs: usize,
    /// The start's peg for each disk in play, and then the goal's.
    homes: Vec<Peg>,
}

impl Shape {
    pub(super) fn of(puzzle: &Puzzle) -> Self {
        Self::played(puzzle, false).expect("the pegs' own names keep the rules")
    }

    /// That of the solution played backwards, if that keeps the rules. Under the cyclic ones it does
    /// once the pegs are mirrored.
    pub(super) fn backwards(puzzle: &Puzzle) -> Option<Self> {
        Self::played(puzzle, true)
    }

    /// Of the renamings that keep the rules, takes the one that gives the first spelling in the alphabet.
    fn played(puzzle: &Puzzle, is_backwards: bool) -> Option<Self> {
        let (rules, pegs) = (puzzle.rules(), puzzle.pegs());
        let mut ends = [puzzle.start(), puzzle.goal()];
        ends.rotate_left(is_backwards.into());
        let homes = ends.map(|end| &end.homes()[..puzzle.disks_in_play()]).concat();
        let mut by_first_use: Vec<Peg> = Peg::all(pegs).collect();
        by_first_use
            .sort_by_key(|peg| homes.iter().position(|home| home == peg).unwrap_or(usize::MAX));
        let mut names = Vec::new();
        name_pegs(rules, is_backwards, &by_first_use, &mut names).then_some(())?;
        let rename = |home: Peg| {
            by_first_use.iter().position(|&peg| peg == home).map_or(home, |at| names[at])
        };
        Some(Self { rules, pegs, homes: homes.into_iter().map(rename).collect() })
    }
}

/// Backtracks to the earliest names for the pegs that have none yet. False if no names keep the rules.
fn name_pegs(rules: Rules, is_backwards: bool, pegs: &[Peg], names: &mut Vec<Peg>) -> bool {
    let Some(&peg) = pegs.get(names.len()) else { return true };
    let links = |one, other| {
        [rules.connects(pegs.len(), one, other), rules.connects(pegs.len(), other, one)]
    };
    let played = |one, other| if is_backwards { links(other, one) } else { links(one, other) };
    for name in Peg::all(pegs.len()) {
        if pegs
            .iter()
            .zip(&*names)
            .all(|(&other, &its)| its != name && played(peg, other) == links(name, its))
        {
            names.push(name);
            if name_pegs(rules, is_backwards, pegs, names) {
                return true;
            }
            names.pop();
        }
    }
    false
}
