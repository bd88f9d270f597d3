//! How long towers take to go round.
//!
//! Call a tower's journey, with the one move that follows it, a *trip*. A trip takes q moves if the
//! tower goes one peg on, and r if it goes two. With one disk more, a short trip is two long ones,
//! and a long trip is two long ones and a short one: q(n+1) = 2·r(n) and r(n+1) = 2·r(n) + q(n).
//! With no disks, both are 1.

use dashu_int::{UBig, ops::BitTest};

use crate::solve::tasks::{Subtower, Task};

/// The lengths within a band of this many heights fit two machine words.
const BAND: usize = 64;

/// A number of short trips and of long trips, by towers of one height.
#[derive(Debug, Clone, Default)]
pub(super) struct Trips([UBig; 2]);

impl Trips {
    pub(super) fn add(&mut self, Self([short, long]): &Self) {
        self.0[0] += short;
        self.0[1] += long;
    }

    pub(super) fn add_one(&mut self, tower: Subtower) {
        self.0[kind(tower)] += 1u8;
    }

    pub(super) fn total(&self) -> UBig {
        &self.0[0] + &self.0[1]
    }
}

fn kind(tower: Subtower) -> usize {
    usize::from(!tower.is_straight)
}

/// What a short trip and a long trip consist of, some levels further down.
pub(super) struct TransferMatrix([Trips; 2]);

impl TransferMatrix {
    /// The matrices for 1, 2, 4 … levels, up to `levels`.
    pub(super) fn doublings(levels: usize) -> Vec<Self> {
        let mut matrices = Vec::new();
        for _ in 0..usize::BITS - levels.leading_zeros() {
            let next = matrices
                .last()
                .map_or(Trips([0u8, 2].map(UBig::from)), |last: &Self| last.apply(&last.0[0]));
            matrices.push(Self::from_short_trip(next));
        }
        matrices
    }

    /// The recurrence ties the long trip's parts to the short one's.
    fn from_short_trip(short: Trips) -> Self {
        let long = Trips([&short.0[1] >> 1, short.total()]);
        Self([short, long])
    }

    pub(super) fn apply(&self, Trips([short, long]): &Trips) -> Trips {
        Trips([0, 1].map(|kind| short * &self.0[0].0[kind] + long * &self.0[1].0[kind]))
    }

    pub(super) fn parts_of(&self, tower: Subtower) -> &Trips {
        &self.0[kind(tower)]
    }

    /// How many parts a trip has on average, rounded up if the levels are even. That is
    /// (1+√3)^levels, and the matrix's trace only adds (1-√3)^levels.
    pub(super) fn average(&self) -> UBig {
        &self.0[0].0[0] + &self.0[1].0[1]
    }
}

/// The moves of all the trips among `tasks`. Merging neighbouring heights pairwise keeps the large
/// multiplications few, where a sum from the bottom up would be quadratic.
pub(super) fn moves_of_trips(tasks: &[Task]) -> UBig {
    let towers = || tasks.iter().filter_map(Task::subtower);
    let tallest = towers().map(|tower| tower.disks as usize).max().unwrap_or(0);
    let doublings = TransferMatrix::doublings(tallest.max(1));
    // The first merges are on small numbers, so a table does them all at once.
    let first = TransferMatrix::from_short_trip(Trips([UBig::ONE, UBig::ZERO]));
    let next = |last: &TransferMatrix| {
        Some(TransferMatrix::from_short_trip(doublings[0].apply(&last.0[0])))
    };
    let table: Vec<TransferMatrix> =
        std::iter::successors(Some(first), next).take(BAND.min(tallest + 1)).collect();
    let mut bands = vec![Trips::default(); tallest / BAND + 1];
    for tower in towers() {
        let height = tower.disks as usize;
        bands[height / BAND].add(table[height % BAND].parts_of(tower));
    }
    for matrix in doublings.iter().skip(BAND.ilog2() as usize) {
        let merge = |pair: &[Trips]| {
            let mut trips = pair.get(1).map(|high| matrix.apply(high)).unwrap_or_default();
            trips.add(&pair[0]);
            trips
        };
        bands = bands.chunks(2).map(merge).collect();
    }
    bands[0].total()
}

/// The q and r of one height, which it moves as it is asked about others.
#[derive(Debug, Clone)]
pub(super) struct TripLengths {
    height: u32,
    q: UBig,
    r: UBig,
}

impl TripLengths {
    pub(super) fn at(height: u32) -> Self {
        let doublings = TransferMatrix::doublings(height as usize).into_iter().enumerate();
        let short = doublings
            .filter(|(bit, _)| height >> bit & 1 == 1)
            .fold(Trips([UBig::ONE, UBig::ZERO]), |trips, (_, matrix)| matrix.apply(&trips));
        let [q, r] = TransferMatrix::from_short_trip(short).0.map(|trips| trips.total());
        Self { height, q, r }
    }

    /// The tower's number of moves, unless it is more than `most`.
    pub(super) fn length_within(&mut self, tower: Subtower, most: &UBig) -> Option<UBig> {
        // No tower is quicker than the classic 2^n - 1, so a short jump needs no large numbers.
        if tower.disks as usize > most.bit_len() {
            return None;
        }
        self.seek(tower.disks);
        Some([&self.q, &self.r][kind(tower)] - 1u8).filter(|length| length <= most)
    }

    fn seek(&mut self, height: u32) {
        if self.height.abs_diff(height) > 4096 {
            *self = Self::at(height);
        }
        while self.height < height {
            self.r <<= 1;
            std::mem::swap(&mut self.q, &mut self.r);
            self.r += &self.q;
            self.height += 1;
        }
        while self.height > height {
            self.r -= &self.q;
            std::mem::swap(&mut self.q, &mut self.r);
            self.r >>= 1;
            self.height -= 1;
        }
    }
}
