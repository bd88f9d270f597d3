//! How a path can use a copy, and how the usages of three parts make up that of the whole.
//!
//! Corner `c` of a copy is the position with all of its disks on peg `c`. Part `p` has the copy's
//! largest disk on peg `p`. So corner `p` of part `p` is corner `p` of the whole, and any other
//! corner `c` of it is one move from corner `c` of the part that is neither `p` nor `c`.

use std::sync::LazyLock;

/// Where the path leads that comes into a copy at some corner.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Link {
    Unused,
    /// To one of the path's two ends.
    End,
    /// Out again, at the other corner that is marked so.
    Across,
}
use Link::{Across, End, Unused};

/// A link for each corner.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Usage([Link; 3]);

pub(super) const MAX_USAGES: usize = 6;
/// In a copy with no end or with both, the index of the usage that touches no corner.
pub(super) const NO_CORNER: usize = 0;

/// Every usage of a copy that holds none, one or both of the path's ends.
pub(super) const USAGES: [&[Usage]; 3] = [
    &[
        Usage([Unused, Unused, Unused]),
        Usage([Unused, Across, Across]),
        Usage([Across, Unused, Across]),
        Usage([Across, Across, Unused]),
    ],
    // The index of each of the first three is its corner.
    &[
        Usage([End, Unused, Unused]),
        Usage([Unused, End, Unused]),
        Usage([Unused, Unused, End]),
        Usage([End, Across, Across]),
        Usage([Across, End, Across]),
        Usage([Across, Across, End]),
    ],
    &[
        Usage([Unused, Unused, Unused]),
        Usage([Unused, End, End]),
        Usage([End, Unused, End]),
        Usage([End, End, Unused]),
    ],
];

impl Usage {
    pub(super) fn uses(self, corner: usize) -> bool {
        self.0[corner] != Unused
    }

    pub(super) fn is_crossed(self) -> bool {
        self.0.contains(&Across)
    }
}

/// Usages of the three parts that fit together. Each is an index into its list in [`USAGES`].
#[derive(Debug, Clone, Copy)]
pub(super) struct Join {
    pub parts: [usize; 3],
    /// How many of the three moves between the parts it takes.
    pub moves: usize,
}

/// The joins that make each usage of the whole, those of fewer moves first.
type Joins = [Vec<Join>; MAX_USAGES];

/// For parts that hold so many ends each.
pub(super) fn joins(ends: [usize; 3]) -> &'static Joins {
    static JOINS: LazyLock<Vec<Joins>> =
        LazyLock::new(|| triples([3; 3]).map(find_joins).collect());
    &JOINS[9 * ends[0] + 3 * ends[1] + ends[2]]
}

fn triples([a, b, c]: [usize; 3]) -> impl Iterator<Item = [usize; 3]> {
    (0..a * b * c).map(move |index| [index / (b * c), index / c % b, index % c])
}

fn find_joins(ends: [usize; 3]) -> Joins {
    let mut joins = Joins::default();
    let Some(wholes) = USAGES.get(ends.iter().sum::<usize>()) else { return joins };
    for parts in triples(ends.map(|ends| USAGES[ends].len())) {
        let usages = [0, 1, 2].map(|part| USAGES[ends[part]][parts[part]]);
        let Some(moves) = moves_between(usages) else { continue };
        let whole = Usage([0, 1, 2].map(|corner| follow(usages, corner)));
        if let Some(whole) = wholes.iter().position(|&usage| usage == whole) {
            joins[whole].push(Join { parts, moves });
        }
    }
    joins.iter_mut().for_each(|joins| joins.sort_by_key(|join| join.moves));
    joins
}

/// `None` unless both sides agree on each move, and the moves close no loop.
fn moves_between(parts: [Usage; 3]) -> Option<usize> {
    let sides = [0, 1, 2].map(|corner| [1, 2].map(|turn| parts[(corner + turn) % 3].0[corner]));
    let agree = sides.iter().all(|&[one, other]| (one == Unused) == (other == Unused));
    let is_loop = sides == [[Across; 2]; 3];
    (agree && !is_loop).then(|| sides.iter().filter(|[one, _]| *one != Unused).count())
}

/// Follows the path from a corner of the whole, part by part.
fn follow(parts: [Usage; 3], outer_corner: usize) -> Link {
    let (mut part, mut corner) = (outer_corner, outer_corner);
    loop {
        let Usage(links) = parts[part];
        let exit = (0..3).find(|&other| other != corner && links[other] == Across);
        match exit.filter(|_| links[corner] == Across) {
            None => return links[corner],
            Some(exit) if exit == part => return Across,
            Some(exit) => (part, corner) = (3 - part - exit, exit),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_copy_is_crossed_by_way_of_two_parts_or_of_all_three() {
        for crossing in &joins([0; 3])[1..4] {
            assert!(crossing.iter().map(|join| join.moves).eq([1, 2]));
        }
    }
}
