//! A uniformly random position at an exact distance, on three classic pegs and at any size.
//!
//! The distance to a tower has a 1 for each disk that is out of place, and such a disk can be on
//! either other peg: 2^ones positions, each easy to draw. For any other goal, a start's distance
//! is that of its gathering, plus a known rest that depends on its largest misplaced disk and on
//! that disk's route. So draw one of those cases by its size, draw a start in it, and keep it if
//! that route really is the shorter one.

use dashu_int::{UBig, ops::BitTest};

use crate::puzzle::count::power_of_two;
use crate::puzzle::random::RandomStream;
use crate::puzzle::{Peg, Position, Puzzle};
use crate::solve::classic::Route;
use crate::solve::gather::Gathering;

/// The greatest distance from `goal`, which a tower attains.
pub(super) fn reach(goal: &Position) -> UBig {
    Peg::all(3).map(|peg| Gathering::new(goal.homes(), peg).length).max().unwrap_or_default()
}

/// Fills `homes` with disks that are `distance` moves from a tower on `target`. For each that is
/// out of place, `choose` picks one of the other two pegs with 0 or 1.
pub(in crate::tasks) fn scatter(
    homes: &mut [Peg],
    mut target: Peg,
    distance: &UBig,
    mut choose: impl FnMut() -> u64,
) {
    for (index, home) in homes.iter_mut().enumerate().rev() {
        *home = target;
        if distance.bit(index) {
            *home = Peg((target.0 + 1 + choose() as u8) % 3);
            target = home.third(target);
        }
    }
}

/// The starts whose largest misplaced disk is on `home` and takes one kind of route.
#[derive(Debug)]
struct Case {
    disk: usize,
    home: Peg,
    moves_twice: bool,
    /// Where the smaller disks gather first, and in how many moves.
    waiting: Peg,
    gathering: UBig,
    ones: usize,
}

#[derive(Debug)]
pub(super) struct Sphere {
    cases: Vec<Case>,
    distance: UBig,
}

impl Sphere {
    /// The positions at `distance` from `goal`. It has to be above 0 and within reach.
    pub(super) fn new(goal: &Position, distance: &UBig) -> Self {
        let (homes, bits, mut cases) = (goal.homes(), distance.bit_len(), Vec::new());
        // A gathering of the disks below `disk` has fewer than 2^disk moves, and so has the scattering.
        let first = bits.saturating_sub(2);
        // From the goal's smallest disks to a tower on each peg; `None` once that exceeds the distance.
        let mut scatterings =
            [Peg::A, Peg::B, Peg::C].map(|peg| Some(Gathering::new(&homes[..first], peg).length));
        for (disk, &target) in homes.iter().enumerate().skip(first) {
            for home in Peg::all(3).filter(|&home| home != target) {
                let spare = home.third(target);
                for (moves_twice, waiting, leaving) in [(false, spare, spare), (true, target, home)]
                {
                    let crossing = if moves_twice {
                        (disk < bits).then(|| power_of_two(disk) + 1u8)
                    } else {
                        Some(UBig::ONE)
                    };
                    let rest = crossing
                        .zip(scatterings[leaving.index()].as_ref())
                        .map(|(crossing, scattering)| crossing + scattering);
                    if let Some(gathering) = rest
                        .filter(|rest| rest <= distance)
                        .map(|rest| distance - rest)
                        .filter(|moves| moves.bit_len() <= disk)
                    {
                        cases.push(Case {
                            disk,
                            home,
                            moves_twice,
                            waiting,
                            ones: gathering.count_ones(),
                            gathering,
                        });
                    }
                }
            }
            scatterings = [Peg::A, Peg::B, Peg::C].map(|peg| match peg == target {
                true => scatterings[peg.index()].clone(),
                false => scatterings[peg.third(target).index()]
                    .as_ref()
                    .filter(|_| disk < bits)
                    .map(|below| below + power_of_two(disk)),
            });
        }
        Self { cases, distance: distance.clone() }
    }

    /// One attempt, which fails if the start has a shorter route than its case's.
    pub(super) fn draw(&self, puzzle: &Puzzle, rng: &mut RandomStream) -> Option<Position> {
        let mut ticket =
            rng.below_big(&self.cases.iter().map(|case| power_of_two(case.ones)).sum());
        let case = self.cases.iter().find(|case| {
            let is_drawn = ticket.bit_len() <= case.ones;
            if !is_drawn {
                ticket -= power_of_two(case.ones);
            }
            is_drawn
        })?;
        self.start(case, puzzle, || rng.below(2))
    }

    /// Each of the positions once.
    pub(super) fn all(self, puzzle: Puzzle) -> impl Iterator<Item = Position> {
        let sizes: Vec<u64> =
            self.cases.iter().map(|case| 2u64.saturating_pow(case.ones as u32)).collect();
        let choices = sizes
            .into_iter()
            .enumerate()
            .flat_map(|(case, size)| (0..size).map(move |bits| (case, bits)));
        choices.filter_map(move |(case, mut bits)| {
            self.start(&self.cases[case], &puzzle, || {
                let lowest = bits & 1;
                bits >>= 1;
                lowest
            })
        })
    }

    fn start(&self, case: &Case, puzzle: &Puzzle, choose: impl FnMut() -> u64) -> Option<Position> {
        let mut homes = puzzle.goal().homes().to_vec();
        homes[case.disk] = case.home;
        scatter(&mut homes[..case.disk], case.waiting, &case.gathering, choose);
        let start = Position::from_homes(3, homes);
        let route = Route::shortest(&puzzle.starting_at(start.clone()));
        (route.moves_twice == case.moves_twice && route.length == self.distance).then_some(start)
    }
}
