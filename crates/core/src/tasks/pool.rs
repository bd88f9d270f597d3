//! The distinct puzzles of one size and distance.
//!
//! They are drawn at random, and repeats are passed over. When draw after draw is a repeat, few can
//! be left, so listing them all is quick. That finds the rest, and shows that there are no more.

use std::collections::HashSet;

use super::generate::{Generator, starts_at};
use super::pairs::Pairs;
use super::shape::Shape;
use crate::error::wording::counted;
use crate::error::{Error, ErrorKind, Result};
use crate::notation::PuzzleOptions;
use crate::puzzle::random::RandomStream;
use crate::puzzle::{Count, Position, Puzzle};
use crate::work::Control;

const REPEATS_BEFORE_LISTING: u32 = 200;

pub(super) struct Pool {
    /// Has the rules, and the start and the goal where they are fixed.
    like: Puzzle,
    is_start_fixed: bool,
    goal: Goal,
    distance: Option<Count>,
    rng: Box<RandomStream>,
    source: Source,
    seen: HashSet<Puzzle>,
    has_excluded: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Goal {
    Fixed,
    Random,
    NearestTower,
}

enum Source {
    Anywhere,
    AroundGoal(Box<Generator>),
    /// They are worked out at the first draw.
    Pairs(Option<Pairs>),
    Rest(Vec<Puzzle>),
    /// Why no more can be drawn.
    GivenUp(String),
}

impl Pool {
    pub(super) fn new(
        options: &PuzzleOptions,
        distance: Option<&Count>,
        seed: u64,
    ) -> Result<Self> {
        let like = options.candidates()?.swap_remove(0);
        let goal = match options.goal {
            None => Goal::Random,
            Some(_) if options.has_any_goal() => Goal::NearestTower,
            Some(_) => Goal::Fixed,
        };
        let is_start_fixed = options.start.is_some();
        // Each pool has numbers of its own, so that its puzzles do not resemble another's.
        let length = distance.and_then(Count::to_u64).unwrap_or(0);
        let mut rng = Box::new(RandomStream::new(seed, (like.disks() as u64) << 40 ^ length));
        let source = match distance {
            None => Source::Anywhere,
            Some(_) if is_start_fixed || goal == Goal::NearestTower => {
                return Err(Error::invalid(
                    "at a given distance, starts are drawn around a goal: so state no start, and not the goal 'any'",
                ));
            }
            Some(moves) if moves.0.is_zero() => {
                return Err(Error::invalid("a task is unsolved, so its distance is at least 1"));
            }
            Some(_) if like.disks() == 0 => Source::Rest(Vec::new()),
            Some(_) if goal == Goal::Random => Source::Pairs(None),
            Some(moves) => Source::AroundGoal(
                Generator::new(&like, rng.below(1 << 63)).distance(moves.clone()).into(),
            ),
        };
        let (distance, seen) = (distance.cloned(), HashSet::new());
        Ok(Self { like, is_start_fixed, goal, distance, rng, source, seen, has_excluded: false })
    }

    pub(super) fn disks(&self) -> usize {
        self.like.disks()
    }

    /// A guess at a solution's length, before any is known.
    pub(super) fn expected_moves(&self) -> u64 {
        let disks = self.disks() as u32;
        match &self.distance {
            Some(distance) => distance.to_u64().unwrap_or(u64::MAX),
            None if self.like.pegs() == 3 => 2u64.saturating_pow(disks) / 3 * 2,
            None => 4 * u64::from(disks),
        }
    }

    pub(super) fn most_tasks(&self) -> u64 {
        let choices = |varies| if varies { self.like.positions() } else { 1 };
        choices(!self.is_start_fixed).saturating_mul(choices(self.goal == Goal::Random))
    }

    /// So many new puzzles, or all that are left.
    pub(super) fn next_puzzles(
        &mut self,
        wanted: usize,
        excluded: &HashSet<Shape>,
        control: &Control,
    ) -> Result<Vec<Puzzle>> {
        let (mut puzzles, mut repeats, control) = (Vec::new(), 0, control.quiet());
        while puzzles.len() < wanted && !self.is_empty() {
            control.check_cancelled()?;
            let Some(puzzle) =
                self.draw(&control)?.filter(|puzzle| self.seen.insert(puzzle.clone()))
            else {
                repeats += 1;
                if repeats == REPEATS_BEFORE_LISTING && !matches!(self.source, Source::Rest(_)) {
                    self.source = self.list_rest(&control)?;
                }
                continue;
            };
            repeats = 0;
            if puzzle.disks_in_play() < self.fewest_disks_in_play() {
                continue;
            } else if !excluded.is_empty() && excluded.contains(&Shape::of(&puzzle)) {
                self.has_excluded = true;
            } else {
                puzzles.push(puzzle);
            }
        }
        Ok(puzzles)
    }

    /// The largest disk has to move, unless the user's own settings decide whether it does.
    fn fewest_disks_in_play(&self) -> usize {
        let is_decided = match self.goal {
            Goal::Random => false,
            Goal::Fixed => self.is_start_fixed || self.distance.is_some(),
            Goal::NearestTower => true,
        };
        if is_decided { 1 } else { self.disks().max(1) }
    }

    pub(super) fn shortfall(&self, found: u64, wanted: u64) -> String {
        let apart = self.distance.as_ref().map(|moves| format!(" at distance {}", moves.brief()));
        let share = if found == 0 { "none".into() } else { format!("only {found}") };
        let (disks, wanted) = (counted(self.disks(), "disk"), counted(wanted, "task"));
        let tasks = format!("{share} of the {wanted} for {disks}{}", apart.unwrap_or_default());
        let exist = if found <= 1 { "exists" } else { "exist" };
        match &self.source {
            Source::GivenUp(why) => format!("{tasks} could be drawn: {why}"),
            _ if self.has_excluded => format!("{tasks} {exist} beside those that are excluded"),
            _ => format!("{tasks} {exist}"),
        }
    }

    fn is_empty(&self) -> bool {
        matches!(&self.source, Source::GivenUp(_))
            || matches!(&self.source, Source::Rest(rest) if rest.is_empty())
    }

    /// One attempt, which may fail or give a repeat.
    fn draw(&mut self, control: &Control) -> Result<Option<Puzzle>> {
        let (like, distance) = (&self.like, self.expected_moves());
        let puzzle = match &mut self.source {
            Source::Anywhere => {
                let mut end = |varies, fixed: &Position| {
                    if varies {
                        self.rng.position(like.pegs(), like.disks())
                    } else {
                        fixed.clone()
                    }
                };
                let start = end(!self.is_start_fixed, like.start());
                Some(like.starting_at(start).ending_at(end(self.goal == Goal::Random, like.goal())))
            }
            Source::AroundGoal(generator) => match generator.draw_next(control) {
                Err(why) if why.kind() == ErrorKind::Invalid => {
                    self.source = Source::GivenUp(why.to_string());
                    None
                }
                outcome => Some(outcome?.puzzle),
            },
            Source::Pairs(slot) => {
                let pairs = slot.take().map_or_else(|| Pairs::new(like, distance, control), Ok)?;
                slot.insert(pairs).draw(like, distance, &mut self.rng, control)?
            }
            Source::Rest(rest) => rest.pop(),
            Source::GivenUp(_) => None,
        };
        match puzzle {
            Some(puzzle) if self.goal == Goal::NearestTower => {
                puzzle.to_nearest_tower(control).map(Some)
            }
            puzzle => Ok(puzzle),
        }
    }

    fn list_rest(&mut self, control: &Control) -> Result<Source> {
        let like = &self.like;
        let ends = |varies, fixed: &Position| -> Result<Vec<Position>> {
            Ok(if varies {
                Position::all(like.pegs(), like.disks())?.collect()
            } else {
                vec![fixed.clone()]
            })
        };
        let all = match (&self.source, &self.distance) {
            (Source::Pairs(pairs), _) => pairs.as_ref().and_then(|pairs| pairs.all(like)),
            (_, Some(distance)) => Some(
                starts_at(like, distance, control)?.map(|start| like.starting_at(start)).collect(),
            ),
            (_, None) => {
                let (starts, goals) = (
                    ends(!self.is_start_fixed, like.start())?,
                    ends(self.goal == Goal::Random, like.goal())?,
                );
                let from = |start| {
                    goals.iter().map(move |goal| {
                        like.starting_at(Position::clone(start)).ending_at(goal.clone())
                    })
                };
                Some(starts.iter().flat_map(from).collect())
            }
        };
        let Some(mut all) = all else {
            return Ok(Source::GivenUp("more may exist, but 200 draws in a row found none".into()));
        };
        self.rng.shuffle(&mut all);
        Ok(Source::Rest(all))
    }
}
