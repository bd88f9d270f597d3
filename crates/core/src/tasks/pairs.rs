//! A random start and goal at an exact distance, between which the largest disk moves.
//!
//! To draw a goal and then one of its starts would favour the goals that have few.

use std::collections::HashMap;

use super::generate::classic::scatter;
use crate::error::Result;
use crate::puzzle::random::RandomStream;
use crate::puzzle::{Peg, Position, Puzzle};
use crate::search::{End, Layer};
use crate::solve::classic::Route;
use crate::work::Control;

/// Each goal takes a search.
const MOST_GOALS_LISTED: u64 = 1300;
const GIBBS_ROUNDS: usize = 4;

pub(super) enum Pairs {
    Classic(ClassicPairs),
    Listed(Vec<Puzzle>),
    /// Too many to list. Draws are then close to uniform, and not exactly so.
    Searched,
}

impl Pairs {
    pub(super) fn new(like: &Puzzle, distance: u64, control: &Control) -> Result<Self> {
        if like.has_three_classic_pegs() {
            return Ok(Self::Classic(ClassicPairs::new(like.disks(), distance)));
        } else if like.positions() > MOST_GOALS_LISTED {
            return Ok(Self::Searched);
        }
        let mut all = Vec::new();
        for goal in Position::all(like.pegs(), like.disks())? {
            let puzzle = like.ending_at(goal);
            if let Ok(starts) = Layer::around(End::Goal, &puzzle, distance, control)? {
                let starts = starts.with_largest_disk_moved(puzzle.goal());
                all.extend(
                    (0..starts.width()).map(|index| puzzle.starting_at(starts.position(index))),
                );
            }
        }
        Ok(Self::Listed(all))
    }

    /// One attempt, which may fail.
    pub(super) fn draw(
        &self,
        like: &Puzzle,
        distance: u64,
        rng: &mut RandomStream,
        control: &Control,
    ) -> Result<Option<Puzzle>> {
        Ok(match self {
            Self::Classic(pairs) => pairs.draw(like, rng),
            Self::Listed(all) => all.get(rng.below(all.len().max(1) as u64) as usize).cloned(),
            Self::Searched => gibbs_sample(like, distance, rng, control)?,
        })
    }

    /// For when draws have shown that there are few. `None` if they cannot be listed.
    pub(super) fn all(&self, like: &Puzzle) -> Option<Vec<Puzzle>> {
        match self {
            Self::Classic(pairs) => Some(pairs.all(like)),
            Self::Listed(all) => Some(all.clone()),
            Self::Searched => None,
        }
    }
}

/// Draws each end afresh from the other, a few times over, which tends to a uniform pair.
fn gibbs_sample(
    like: &Puzzle,
    distance: u64,
    rng: &mut RandomStream,
    control: &Control,
) -> Result<Option<Puzzle>> {
    let Some(mut puzzle) = first_goal(like, distance, rng, control)? else { return Ok(None) };
    let mut pick = |layer: Result<Layer, u64>, other_end: &Position| {
        let layer = layer.ok()?.with_largest_disk_moved(other_end);
        (layer.width() > 0).then(|| layer.position(rng.below(layer.width())))
    };
    for _ in 0..GIBBS_ROUNDS {
        let Some(start) =
            pick(Layer::around(End::Goal, &puzzle, distance, control)?, puzzle.goal())
        else {
            return Ok(None);
        };
        puzzle = puzzle.starting_at(start);
        let Some(goal) =
            pick(Layer::around(End::Start, &puzzle, distance, control)?, puzzle.start())
        else {
            return Ok(None);
        };
        puzzle = puzzle.ending_at(goal);
    }
    Ok(Some(puzzle))
}

/// A goal that is likely to have a start. For a short distance that is one near a move of the
/// largest disk, and for the very longest a tower.
fn first_goal(
    like: &Puzzle,
    distance: u64,
    rng: &mut RandomStream,
    control: &Control,
) -> Result<Option<Puzzle>> {
    let mut pegs: Vec<Peg> = Peg::all(like.pegs()).collect();
    rng.shuffle(&mut pegs);
    let is_tower = rng.below(8) == 0;
    let others = if is_tower { &pegs[..1] } else { &pegs[2..] };
    let smaller = (1..like.disks()).map(|_| others[rng.below(others.len() as u64) as usize]);
    let position = Position::from_homes(like.pegs(), smaller.chain([pegs[0]]).collect());
    let moves = if is_tower { 0 } else { rng.below(distance) };
    let layer = Layer::around(End::Start, &like.starting_at(position), moves, control)?.ok();
    Ok(layer.map(|layer| like.ending_at(layer.position(rng.below(layer.width())))))
}

/// On three classic pegs, the smaller disks gather in g moves and scatter in s, and the largest
/// crosses in between. For each 1 in the bits of g and of s, a disk can be on either of two pegs.
pub(super) struct ClassicPairs {
    smaller: usize,
    distance: u64,
    /// g + s if the largest disk moves once, and if it moves twice.
    sums: [Option<u64>; 2],
    /// For a number of disks and a sum, in how many ways those disks can lie.
    ways: HashMap<(usize, u64), u64>,
}

impl ClassicPairs {
    fn new(disks: usize, distance: u64) -> Self {
        let smaller = disks.saturating_sub(1);
        let once = distance.checked_sub(1).filter(|_| disks > 0);
        let sums =
            [once, once.and_then(|sum| sum.checked_sub(2u64.saturating_pow(smaller as u32)))];
        let mut pairs = Self { smaller, distance, sums, ways: HashMap::new() };
        sums.into_iter().flatten().for_each(|sum| _ = pairs.count(smaller, sum));
        pairs
    }

    /// The last bits of g and s that fit their sum, with their ways, and the sum of the other bits.
    fn last_bits(sum: u64) -> impl Iterator<Item = ([u64; 2], u64, u64)> {
        let fitting = [[0, 0], [0, 1], [1, 0], [1, 1]]
            .into_iter()
            .filter(move |[g, s]| g + s <= sum && (g + s) % 2 == sum % 2);
        fitting.map(move |[g, s]| ([g, s], 1 << (g + s), (sum - g - s) / 2))
    }

    fn count(&mut self, disks: usize, sum: u64) -> u64 {
        if sum > 0 && disks > 0 && !self.ways.contains_key(&(disks, sum)) {
            let ways = Self::last_bits(sum)
                .map(|(_, ways, rest)| ways * self.count(disks - 1, rest))
                .sum();
            self.ways.insert((disks, sum), ways);
        }
        self.counted(disks, sum)
    }

    fn counted(&self, disks: usize, sum: u64) -> u64 {
        self.ways.get(&(disks, sum)).copied().unwrap_or((sum == 0).into())
    }

    fn draw(&self, like: &Puzzle, rng: &mut RandomStream) -> Option<Puzzle> {
        let routes = [false, true]
            .into_iter()
            .zip(self.sums)
            .filter_map(|(is_twice, sum)| Some((is_twice, sum?)));
        let (moves_twice, mut sum) =
            rng.weighted(routes.map(|route| (route, self.counted(self.smaller, route.1))))?;
        let (mut gathering, mut bit) = (0, 0);
        let whole_sum = sum;
        while sum > 0 {
            let weight = |(bits, ways, rest)| {
                ((bits, rest), ways * self.counted(self.smaller - bit - 1, rest))
            };
            let ([last, _], rest): ([u64; 2], u64) =
                rng.weighted(Self::last_bits(sum).map(weight))?;
            (gathering, sum, bit) = (gathering | last << bit, rest, bit + 1);
        }
        let way = rng.below(6);
        self.pair(like, way, moves_twice, [gathering, whole_sum - gathering], || rng.below(2))
    }

    fn all(&self, like: &Puzzle) -> Vec<Puzzle> {
        let (mut all, most) = (Vec::new(), 2u64.saturating_pow(self.smaller as u32) - 1);
        for (moves_twice, sum) in [false, true].into_iter().zip(self.sums) {
            for lengths in sum.into_iter().flat_map(|sum| {
                (sum.saturating_sub(most)..=sum.min(most)).map(move |g| [g, sum - g])
            }) {
                for choices in 0..6u64 << (lengths[0].count_ones() + lengths[1].count_ones()) {
                    let mut bits = (0..).map(|bit| (choices / 6) >> bit & 1);
                    all.extend(self.pair(like, choices % 6, moves_twice, lengths, || {
                        bits.next().unwrap_or(0)
                    }));
                }
            }
        }
        all
    }

    /// `way` is one of the six that the largest disk can go. `None` if the other route is the pair's own.
    fn pair(
        &self,
        like: &Puzzle,
        way: u64,
        moves_twice: bool,
        lengths: [u64; 2],
        mut choose: impl FnMut() -> u64,
    ) -> Option<Puzzle> {
        let (from, to) = (Peg(way as u8 % 3), Peg((way as u8 + 1 + way as u8 / 3) % 3));
        let waiting = if moves_twice { [to, from] } else { [from.third(to); 2] };
        let [start, goal] = [0, 1].map(|end| {
            let mut homes = vec![[from, to][end]; self.smaller + 1];
            scatter(&mut homes[..self.smaller], waiting[end], &lengths[end].into(), &mut choose);
            Position::from_homes(3, homes)
        });
        let puzzle = like.starting_at(start).ending_at(goal);
        let route = Route::shortest(&puzzle);
        (route.moves_twice == moves_twice && route.length == self.distance.into()).then_some(puzzle)
    }
}
