//! Renamings of the pegs that keep a puzzle as it is.
//!
//! If a renaming keeps the rules and the sources of a search, it keeps every layer too. So a
//! frontier need store only one of each set of positions that such renamings turn into each other.

use super::space::{Code, Space};
use crate::puzzle::MAX_PEGS;

/// Beyond this many interchangeable pegs, trying each renaming costs more than it saves.
const MAX_INTERCHANGEABLE: usize = 5;

/// The new name of each peg.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Renaming(pub [u8; MAX_PEGS]);

impl Renaming {
    pub(super) const IDENTITY: Self = Self([0, 1, 2, 3, 4, 5, 6, 7, 8]);

    /// For a set that has a bit for each peg.
    pub(super) fn of_pegs(self, pegs: u16) -> u16 {
        (0..MAX_PEGS).fold(0, |renamed, peg| renamed | (pegs >> peg & 1) << self.0[peg])
    }

    pub(super) fn apply(self, space: &Space, code: Code) -> Code {
        space.encode_with(|disk| self.0[space.home(code, disk).index()])
    }
}

/// A group of renamings that keep the rules and the sorted `sources`, the identity first.
pub(super) fn symmetries(space: &Space, sources: &[Code]) -> Vec<Renaming> {
    let side = Side::new(space, sources);
    let mut pinned = side;
    for peg in 0..space.pegs {
        let alike = side.marks[..peg].iter().filter(|&&mark| mark == side.marks[peg]).count();
        if alike >= MAX_INTERCHANGEABLE {
            pinned.marks[peg] = u64::MAX - peg as u64;
        }
    }
    let mut group = Vec::new();
    pinned.renamings_into(&pinned, Renaming::IDENTITY, 0, &mut |renaming| {
        group.push(renaming);
        false
    });
    group
}

/// A renaming that turns the search back from `goals` into the search from `starts`.
pub(super) fn mirror(space: &Space, starts: &[Code], goals: &[Code]) -> Option<Renaming> {
    let (reversed, mut found) = (space.reversed(), None);
    if starts.len() == goals.len() {
        let (forward, backward) = (Side::new(space, starts), Side::new(&reversed, goals));
        backward.renamings_into(&forward, Renaming::IDENTITY, 0, &mut |renaming| {
            found.replace(renaming);
            true
        });
    }
    found
}

/// Some positions, with the rules that lead on from them.
#[derive(Clone, Copy)]
struct Side<'a> {
    space: &'a Space,
    codes: &'a [Code],
    /// A summary of the disks on each peg. A peg can take only the name of one with the same.
    marks: [u64; MAX_PEGS],
}

impl<'a> Side<'a> {
    fn new(space: &'a Space, codes: &'a [Code]) -> Self {
        let mut marks = [0u64; MAX_PEGS];
        for &code in codes {
            (0..space.disks).for_each(|disk| {
                let mark = &mut marks[space.home(code, disk).index()];
                *mark = mark.wrapping_add(1 << disk);
            });
        }
        Self { space, codes, marks }
    }

    /// Backtracks through the names of `peg` and the later ones, until `visit` says that it is done.
    fn renamings_into(
        &self,
        other: &Side,
        mut renaming: Renaming,
        peg: usize,
        visit: &mut dyn FnMut(Renaming) -> bool,
    ) -> bool {
        if peg == self.space.pegs {
            let is_kept =
                |&code| other.codes.binary_search(&renaming.apply(self.space, code)).is_ok();
            return self.codes.iter().all(is_kept) && visit(renaming);
        }
        (0..self.space.pegs).any(|name| {
            let agrees = |earlier: usize| {
                let earlier_name = usize::from(renaming.0[earlier]);
                earlier_name != name
                    && self.space.connects(peg, earlier) == other.space.connects(name, earlier_name)
                    && self.space.connects(earlier, peg) == other.space.connects(earlier_name, name)
            };
            let fits = self.marks[peg] == other.marks[name] && (0..peg).all(agrees);
            renaming.0[peg] = name as u8;
            fits && self.renamings_into(other, renaming, peg + 1, visit)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rules;

    #[test]
    fn a_tower_has_the_symmetry_that_the_rules_leave_it() {
        for (rules, pegs, tower, order, has_mirror) in [
            (Rules::Classic, 4, 0, 6, true),
            (Rules::Classic, 9, 0, 120, true),
            (Rules::Star, 4, 0, 6, false),
            (Rules::Star, 4, 1, 2, true),
            (Rules::Adjacent, 5, 2, 2, false),
            (Rules::Adjacent, 4, 0, 1, true),
            (Rules::Cyclic, 4, 0, 1, true),
        ] {
            let space = Space::new(rules, pegs, 3).unwrap();
            let [start, goal] = [tower, pegs as u8 - 1].map(|peg| space.encode_with(|_| peg));
            assert_eq!(symmetries(&space, &[start]).len(), order, "{rules} {tower}");
            assert_eq!(mirror(&space, &[start], &[goal]).is_some(), has_mirror, "{rules} {tower}");
        }
    }
}
