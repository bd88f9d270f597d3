//! Where every disk is.

use std::fmt;

use super::{Disk, IllegalMove, MAX_DISKS, MAX_PEGS, Move, Peg, Rules};
use crate::error::{Advice, Error, OptionName, Result};

/// Which peg holds each disk. Disks on a peg lie in order of size, so every position is legal.
///
/// It parses from every notation that states its own size, and displays as stacks.
///
/// ```
/// use hanoi_core::Position;
/// let position: Position = "ACCA".parse().unwrap();
/// assert_eq!(position.to_string(), "xx14-xxxx-xx23");
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Position {
    pegs: u8,
    homes: Vec<Peg>,
    // Each peg is also a linked list, so that a move is checked and played in constant time.
    tops: [Disk; MAX_PEGS],
    below: Vec<Disk>,
}

/// Under the bottom disk of every peg; larger than any disk.
const FLOOR: Disk = Disk(u32::MAX);

impl Position {
    /// The position with each disk on the given peg, **smallest disk first**.
    ///
    /// # Errors
    ///
    /// If there are not 3 to 9 pegs, or over 1,000,000 disks, or one is on a peg beyond the last.
    pub fn new(pegs: usize, homes: impl IntoIterator<Item = Peg>) -> Result<Self> {
        let homes: Vec<Peg> = homes.into_iter().take(MAX_DISKS + 1).collect();
        check_size(pegs, homes.len())?;
        homes.iter().try_for_each(|&peg| check_peg(pegs, peg))?;
        Ok(Self::from_homes(pegs, homes))
    }

    /// All disks on one peg.
    pub fn tower(pegs: usize, disks: usize, peg: Peg) -> Result<Self> {
        check_size(pegs, disks)?;
        check_peg(pegs, peg)?;
        Ok(Self::from_homes(pegs, vec![peg; disks]))
    }

    /// Every position of this size, in the alphabetical order of [`to_letters`](Self::to_letters).
    /// There are `pegs` to the power of `disks`, and they are made as they are asked for.
    pub fn all(pegs: usize, disks: usize) -> Result<impl Iterator<Item = Self> + use<>> {
        // Counts in base `pegs`, with the smallest disk as the last digit.
        let next = move |position: &Self| {
            let mut homes = position.homes.clone();
            let digit = homes.iter().position(|peg| peg.index() + 1 < pegs)?;
            homes[..digit].fill(Peg::A);
            homes[digit].0 += 1;
            Some(Self::from_homes(pegs, homes))
        };
        Ok(std::iter::successors(Some(Self::tower(pegs, disks, Peg::A)?), next))
    }

    /// The number of disks.
    pub fn disks(&self) -> usize {
        self.homes.len()
    }

    /// The number of pegs.
    #[inline]
    pub fn pegs(&self) -> usize {
        self.pegs.into()
    }

    /// The peg that holds `disk`, if there is such a disk.
    #[inline]
    pub fn peg_of(&self, disk: Disk) -> Option<Peg> {
        self.homes.get(disk.number().wrapping_sub(1)).copied()
    }

    /// The smallest disk on `peg`, unless it is empty.
    #[inline]
    pub fn top(&self, peg: Peg) -> Option<Disk> {
        self.tops.get(peg.index()).copied().filter(|&disk| disk != FLOOR)
    }

    /// The disks on each peg, bottom first.
    pub fn stacks(&self) -> Vec<Vec<Disk>> {
        let mut stacks = vec![Vec::new(); self.pegs()];
        for (index, peg) in self.homes.iter().enumerate().rev() {
            stacks[peg.index()].push(Disk::at(index));
        }
        stacks
    }

    /// The moves that the rules allow here, by source peg and then by target peg.
    pub fn legal_moves(&self, rules: Rules) -> impl Iterator<Item = Move> {
        let pegs = Peg::all(self.pegs());
        let pairs = pegs.clone().flat_map(move |from| pegs.clone().map(move |to| (from, to)));
        pairs.filter_map(move |(from, to)| rules.check(self, None, from, to).ok())
    }

    /// The position after a move. This one stays as it is.
    pub fn after(&self, rules: Rules, step: Move) -> Result<Self, IllegalMove> {
        let mut next = self.clone();
        next.play(rules, step).map(|()| next)
    }

    /// Plays a move.
    ///
    /// # Errors
    ///
    /// If the move is illegal. Nothing changes then.
    pub fn play(&mut self, rules: Rules, step: Move) -> Result<(), IllegalMove> {
        rules.check(self, Some(step.disk), step.from, step.to).map(|legal| self.apply(legal))
    }

    /// For homes that are known to fit the pegs.
    pub(crate) fn from_homes(pegs: usize, homes: Vec<Peg>) -> Self {
        let mut tops = [FLOOR; MAX_PEGS];
        let mut below = vec![FLOOR; homes.len()];
        for (index, peg) in homes.iter().enumerate().rev() {
            below[index] = std::mem::replace(&mut tops[peg.index()], Disk::at(index));
        }
        Self { pegs: pegs as u8, homes, tops, below }
    }

    /// The peg of each disk, smallest first.
    pub(crate) fn homes(&self) -> &[Peg] {
        &self.homes
    }

    /// The disks on `peg`, top first.
    pub(crate) fn stack(&self, peg: Peg) -> impl Iterator<Item = Disk> {
        let under = |disk: &Disk| Some(self.below[disk.index()]).filter(|&disk| disk != FLOOR);
        std::iter::successors(self.top(peg), under)
    }

    /// The peg that has all the disks, if there are any and one has.
    pub fn tower_peg(&self) -> Option<Peg> {
        let occupied = self.tops.iter().filter(|&&top| top != FLOOR).count();
        (occupied == 1).then(|| self.homes[0])
    }

    /// Plays a move that is known to be legal.
    #[inline]
    pub(crate) fn apply(&mut self, Move { disk, from, to }: Move) {
        self.tops[from.index()] = self.below[disk.index()];
        self.below[disk.index()] = std::mem::replace(&mut self.tops[to.index()], disk);
        self.homes[disk.index()] = to;
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Position({self})")
    }
}

pub(crate) fn check_size(pegs: usize, disks: usize) -> Result<()> {
    if !(3..=MAX_PEGS).contains(&pegs) {
        return Err(Error::invalid(format!("a puzzle has 3 to 9 pegs, not {pegs}")));
    }
    if disks > MAX_DISKS {
        return Err(Error::limit("too many disks: the limit is 1,000,000"));
    }
    Ok(())
}

fn check_peg(pegs: usize, peg: Peg) -> Result<()> {
    if peg.index() < pegs {
        return Ok(());
    }
    let last = Peg(pegs as u8 - 1);
    let error = Error::invalid(format!("there is no peg {peg}: the pegs are A to {last}"));
    Err(match peg.index() + 1 {
        needed @ ..=MAX_PEGS => {
            error.advising(Advice::set(OptionName::Pegs, needed).purpose("for more"))
        }
        _ => error,
    })
}
