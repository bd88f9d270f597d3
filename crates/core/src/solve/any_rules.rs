//! The shortest way between any two positions on three pegs, whichever moves are allowed.
//!
//! A disk can move only while all smaller ones are on the third peg, and the largest never comes
//! back to a peg. So it has two ways from p to q. It goes straight, while the others wait on r. Or
//! it goes by way of r, while they wait first on q and then on p.
//!
//! Either way, the smaller disks make only three kinds of trip: from the start to a tower, from
//! tower to tower, and from a tower to the goal. Three small tables of those lengths give the same
//! tables for one disk more. Sapir (2004) has the table from tower to tower, and shows that there
//! the straight way is best wherever it is allowed.

use dashu_int::{UBig, ops::BitTest};

use super::journeys::{self, Part};
use super::tasks::{Recursion, Subtower, Task, TaskStack};
use crate::error::{Error, Result};
use crate::puzzle::{Peg, Puzzle, Rules};
use crate::work::Control;

/// The time grows with the square of the disks, because the lengths get longer too.
const MAX_DISKS: usize = 100_000;
/// A jump needs the towers' lengths at every height. It keeps those of every so many.
const HEIGHTS_A_BAND: usize = 256;
const PEGS: [Peg; 3] = [Peg::A, Peg::B, Peg::C];

/// The moves that a tower takes, by its source and its target.
type Towers = [[UBig; 3]; 3];

/// The moves of the smaller disks before a disk sets out and after it has arrived, for each peg
/// that they may wait on.
struct Smaller<'a> {
    before: [&'a UBig; 3],
    after: [&'a UBig; 3],
    towers: &'a Towers,
}

impl Smaller<'_> {
    fn straight(&self, from: Peg, to: Peg) -> UBig {
        let spare = from.third(to).index();
        self.before[spare] + self.after[spare] + 1u8
    }

    fn detour(&self, from: Peg, to: Peg) -> UBig {
        let (from, to) = (from.index(), to.index());
        self.before[to] + &self.towers[to][from] + self.after[from] + 2u8
    }

    /// The length of the shorter way that the rules allow, and whether that is the detour.
    fn shorter(&self, rules: Rules, from: Peg, to: Peg) -> (UBig, bool) {
        let spare = from.third(to);
        let has_detour = rules.connects(3, from, spare) && rules.connects(3, spare, to);
        let straight = rules.connects(3, from, to).then(|| (self.straight(from, to), false));
        let detour = has_detour.then(|| (self.detour(from, to), true));
        straight.into_iter().chain(detour).min().expect("every peg can be reached")
    }
}

fn leaving(towers: &Towers, from: Peg) -> [&UBig; 3] {
    towers[from.index()].each_ref()
}

fn arriving(towers: &Towers, to: Peg) -> [&UBig; 3] {
    towers.each_ref().map(|row| &row[to.index()])
}

fn with_one_disk_more(rules: Rules, towers: &Towers) -> Towers {
    let length = |from: Peg, to: Peg| {
        let smaller =
            Smaller { before: leaving(towers, from), after: arriving(towers, to), towers };
        match rules.connects(3, from, to) {
            _ if from == to => UBig::ZERO,
            true => smaller.straight(from, to),
            false => smaller.detour(from, to),
        }
    };
    PEGS.map(|from| PEGS.map(|to| length(from, to)))
}

/// The solution and its length. The start must differ from the goal.
pub(super) fn plan(puzzle: &Puzzle, control: &Control) -> Result<(TaskStack<AnyRules>, UBig)> {
    let (rules, largest) = (puzzle.rules(), puzzle.disks_in_play() - 1);
    if largest >= MAX_DISKS {
        return Err(Error::limit(format!(
            "with the rules {rules}, at most 100,000 disks can be moved"
        )));
    }
    let (start, goal) = (puzzle.start().homes(), puzzle.goal().homes());
    let (mut towers, mut gathering, mut scattering) = <(Towers, [UBig; 3], [UBig; 3])>::default();
    // For each disk and each peg of the tower: whether it takes the detour to there, and from there.
    let mut detours = vec![[[false; 3]; 2]; largest];
    for (disk, [to_tower, from_tower]) in detours.iter_mut().enumerate() {
        control.check_cancelled()?;
        let towers_now = &towers;
        gathering = next_table(gathering, start[disk], to_tower, |before, peg| {
            Smaller { before, after: arriving(towers_now, peg), towers: towers_now }.shorter(
                rules,
                start[disk],
                peg,
            )
        });
        scattering = next_table(scattering, goal[disk], from_tower, |after, peg| {
            Smaller { before: leaving(towers_now, peg), after, towers: towers_now }
                .shorter(rules, peg, goal[disk])
        });
        towers = with_one_disk_more(rules, &towers);
    }
    let smaller =
        Smaller { before: gathering.each_ref(), after: scattering.each_ref(), towers: &towers };
    let (length, is_detour) = smaller.shorter(rules, start[largest], goal[largest]);
    let tasks = journeys::tasks(puzzle, |part, journey| match part {
        Part::Gathering => detours[journey.disk.index()][0][journey.to.index()],
        Part::Crossing => is_detour,
        Part::Scattering => detours[journey.disk.index()][1][journey.from.index()],
    });
    Ok((
        TaskStack::new(AnyRules { rules, bands: Vec::new(), band: (0, Vec::new()) }, tasks),
        length,
    ))
}

/// A disk adds nothing to a tower on its own `home`.
fn next_table(
    mut table: [UBig; 3],
    home: Peg,
    detours: &mut [bool; 3],
    way: impl Fn([&UBig; 3], Peg) -> (UBig, bool),
) -> [UBig; 3] {
    let ways = PEGS.map(|peg| (peg != home).then(|| way(table.each_ref(), peg)));
    for (index, way) in ways.into_iter().enumerate() {
        way.into_iter().for_each(|way| (table[index], detours[index]) = way);
    }
    table
}

#[derive(Debug, Clone)]
pub(super) struct AnyRules {
    rules: Rules,
    /// The towers at the foot of each band of heights, as far as a jump has needed them.
    bands: Vec<Towers>,
    /// The band that was asked about last: its number, and its heights so far.
    band: (usize, Vec<Towers>),
}

impl AnyRules {
    fn towers(&mut self, height: usize) -> &Towers {
        let (number, above_foot) = (height / HEIGHTS_A_BAND, height % HEIGHTS_A_BAND);
        while self.bands.len() <= number {
            let below = (self.bands.len() * HEIGHTS_A_BAND).checked_sub(1);
            let foot = below.map(|height| with_one_disk_more(self.rules, self.towers(height)));
            self.bands.push(foot.unwrap_or_default());
        }
        if self.band.0 != number || self.band.1.is_empty() {
            self.band = (number, vec![self.bands[number].clone()]);
        }
        let heights = &mut self.band.1;
        while heights.len() <= above_foot {
            heights.push(with_one_disk_more(self.rules, &heights[heights.len() - 1]));
        }
        &heights[above_foot]
    }
}

impl Recursion for AnyRules {
    fn split(&self, subtower: Subtower, parts: &mut Vec<Task>) {
        journeys::split(self.rules, subtower, parts);
    }

    fn length_within(&mut self, tower: Subtower, most: &UBig) -> Option<UBig> {
        // No tower is quicker than the classic 2^n - 1, so a short jump needs no large numbers.
        let towers =
            (tower.disks as usize <= most.bit_len()).then(|| self.towers(tower.disks as usize))?;
        Some(&towers[tower.from.index()][tower.to.index()])
            .filter(|&length| length <= most)
            .cloned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Count, Position};

    #[test]
    fn the_closed_forms_agree_with_it_at_1000_disks() {
        let (mut random, control) = (fastrand::Rng::with_seed(26), Control::new());
        for rules in ["classic", "cyclic", "adjacent", "star", "AC,CB,BA", "AC,CA,BC,CB"].repeat(3)
        {
            let [start, goal] = [(); 2].map(|()| {
                Position::from_homes(3, (0..1000).map(|_| Peg(random.u8(..3))).collect())
            });
            let puzzle = Puzzle::new(rules.parse().unwrap(), start, goal).unwrap();
            let (solution, (stack, length)) =
                (puzzle.solve(&control).unwrap(), plan(&puzzle, &control).unwrap());
            assert_eq!(solution.length().0, length, "{rules}");
            let step = (length * random.u32(..)) >> 32;
            let (there, rest) = solution.after(&Count(step.clone())).unwrap();
            let (also_there, also_rest) = stack.resume(puzzle.start(), &step);
            assert!(there == also_there && rest.take(100).eq(also_rest.take(100)), "{rules}");
        }
    }
}
