//! The distinct puzzles of one size and distance.
//!
//! They are drawn at random, and repeats are passed over. When draw after draw is a repeat, few can
//! be left, so a sweep over all of them is short. It finds the rest, and shows that there are no more.

use std::collections::HashSet;

use crate::error::wording::counted;
use crate::error::{Error, ErrorKind, Result};
use crate::notation::PuzzleOptions;
use crate::puzzle::random::RandomStream;
use crate::puzzle::{Count, Peg, Position, Puzzle};
use crate::tasks::generate::{Generator, starts_at};
use crate::work::Control;

const REPEATS_BEFORE_SWEEP: u32 = 200;
/// Each goal takes a search. Among more, only the towers are tried, which lie far from the rest.
const MOST_GOALS_SEARCHED: u64 = 1 << 13;

type Positions = Box<dyn Iterator<Item = Position>>;

pub(super) struct Pool {
    /// Has the rules, and the start and the goal where they are fixed.
    like: Puzzle,
    is_start_fixed: bool,
    goal: Goal,
    distance: Option<Count>,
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
    Uniform(Box<RandomStream>),
    AtDistance(Box<Generator>),
    /// The goals that are still to come, and the starts that are left for the present one.
    Sweep {
        goals: Positions,
        present: Option<(Puzzle, Positions)>,
        tries_only_towers: bool,
    },
    /// Why no more can be drawn.
    GivenUp(Error),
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
        let mut rng = RandomStream::new(seed, (like.disks() as u64) << 40 ^ length);
        let source = match distance {
            None => Source::Uniform(Box::new(rng)),
            Some(_) if is_start_fixed || goal == Goal::NearestTower => {
                return Err(Error::invalid(
                    "at a given distance, starts are drawn around a goal: so state no start, and not the goal 'any'",
                ));
            }
            Some(moves) if moves.0.is_zero() => {
                return Err(Error::invalid("a task is unsolved, so its distance is at least 1"));
            }
            Some(moves) => {
                let generator = Generator::new(&like, rng.below(1 << 63)).distance(moves.clone());
                Source::AtDistance(Box::new(generator.random_goal(goal == Goal::Random)))
            }
        };
        let (distance, seen) = (distance.cloned(), HashSet::new());
        Ok(Self { like, is_start_fixed, goal, distance, source, seen, has_excluded: false })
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
        excluded: &HashSet<Puzzle>,
        control: &Control,
    ) -> Result<Vec<Puzzle>> {
        let (mut puzzles, mut repeats) = (Vec::new(), 0);
        while puzzles.len() < wanted {
            control.check_cancelled()?;
            let Some(puzzle) = self.candidate(&control.quiet())? else { break };
            if !self.seen.insert(puzzle.clone()) {
                repeats += 1;
                if repeats == REPEATS_BEFORE_SWEEP && !matches!(self.source, Source::Sweep { .. }) {
                    self.begin_sweep(false)?;
                }
                continue;
            }
            repeats = 0;
            if excluded.contains(&puzzle) {
                self.has_excluded = true;
            } else if puzzle.start() != puzzle.goal() {
                puzzles.push(puzzle);
            }
        }
        Ok(puzzles)
    }

    pub(super) fn shortfall(&self, found: u64, wanted: u64) -> String {
        let apart = self.distance.as_ref().map(|moves| format!(" at distance {}", moves.brief()));
        let share = if found == 0 { "none".into() } else { format!("only {found}") };
        let (disks, wanted) = (counted(self.disks(), "disk"), counted(wanted, "task"));
        let tasks = format!("{share} of the {wanted} for {disks}{}", apart.unwrap_or_default());
        let exist = if found <= 1 { "exists" } else { "exist" };
        match &self.source {
            Source::GivenUp(why) => format!("{tasks} could be drawn: {why}"),
            Source::Sweep { tries_only_towers: true, .. } => format!(
                "{tasks} could be drawn: more may exist, but few goals have a start so far away"
            ),
            _ if self.has_excluded => format!("{tasks} {exist} beside those that are excluded"),
            _ => format!("{tasks} {exist}"),
        }
    }

    /// It may be a repeat, or solved. `None` when there are no more.
    fn candidate(&mut self, control: &Control) -> Result<Option<Puzzle>> {
        let like = &self.like;
        let may_miss_goals = self.goal == Goal::Random && !like.has_three_classic_pegs();
        let puzzle = match &mut self.source {
            Source::Uniform(rng) => {
                let mut draw = |varies, fixed: &Position| {
                    if varies { rng.position(like.pegs(), like.disks()) } else { fixed.clone() }
                };
                let start = draw(!self.is_start_fixed, like.start());
                Some(
                    like.starting_at(start).ending_at(draw(self.goal == Goal::Random, like.goal())),
                )
            }
            Source::AtDistance(generator) => match generator.draw_next(control) {
                // Only a few goals may have a start that far away.
                Err(why) if why.kind() == ErrorKind::Invalid && may_miss_goals => {
                    self.begin_sweep(like.positions() > MOST_GOALS_SEARCHED)?;
                    self.sweep(control)?
                }
                Err(why) if why.kind() == ErrorKind::Invalid => {
                    self.source = Source::GivenUp(why);
                    None
                }
                outcome => Some(outcome?.puzzle),
            },
            Source::Sweep { .. } => self.sweep(control)?,
            Source::GivenUp(_) => None,
        };
        match puzzle {
            Some(puzzle) if self.goal == Goal::NearestTower => {
                puzzle.to_nearest_tower(control).map(Some)
            }
            puzzle => Ok(puzzle),
        }
    }

    fn begin_sweep(&mut self, tries_only_towers: bool) -> Result<()> {
        let (pegs, disks) = (self.like.pegs(), self.disks());
        let goals: Positions = if tries_only_towers {
            Box::new(Peg::all(pegs).map(move |peg| Position::from_homes(pegs, vec![peg; disks])))
        } else {
            self.all_or_one(self.goal == Goal::Random, self.like.goal())?
        };
        self.source = Source::Sweep { goals, present: None, tries_only_towers };
        Ok(())
    }

    fn sweep(&mut self, control: &Control) -> Result<Option<Puzzle>> {
        loop {
            control.check_cancelled()?;
            let every_start = self.all_or_one(!self.is_start_fixed, self.like.start())?;
            let Source::Sweep { goals, present, .. } = &mut self.source else { return Ok(None) };
            if let Some((puzzle, starts)) = present
                && let Some(start) = starts.next()
            {
                return Ok(Some(puzzle.starting_at(start)));
            }
            let Some(goal) = goals.next() else { return Ok(None) };
            let puzzle = self.like.ending_at(goal);
            let starts = match &self.distance {
                Some(distance) => starts_at(&puzzle, distance, control)?,
                None => every_start,
            };
            *present = Some((puzzle, starts));
        }
    }

    fn all_or_one(&self, varies: bool, fixed: &Position) -> Result<Positions> {
        Ok(match varies {
            true => Box::new(Position::all(self.like.pegs(), self.disks())?),
            false => Box::new(std::iter::once(fixed.clone())),
        })
    }
}
