//! Playing moves against the rules, in one reading of the pegs' names.

use super::analysis::{Oracle, Tracker};
use super::fault::{Fault, Reason};
use super::naming::Naming;
use super::rubric::Rubric;
use super::transcript::Transcript;
use crate::error::{Advice, Change, Message, OptionName};
use crate::notation::{PegNames, TriedMove};
use crate::puzzle::{Count, Disk, IllegalMove, Move, Peg, Position};
use crate::read::{PegRef, Spot, Written};

#[derive(Debug, Clone)]
pub(super) struct Replay<'a> {
    pub rubric: &'a Rubric,
    pub naming: Naming,
    /// Whether the list calls pegs by number.
    pub has_numbers: bool,
    pub position: Position,
    pub played: u64,
    pub violations: u64,
    pub first_violation: Option<Box<Fault>>,
    /// Where the disks were then, and which the move was about.
    pub at_first_violation: Option<Position>,
    pub offending_disk: Option<Disk>,
    /// Where it was to go, if it lies on top of its peg and there is such a peg.
    pub offending_target: Option<Peg>,
    pub false_position: Option<Box<Fault>>,
    pub transcript: Transcript,
    /// One for each goal.
    pub trackers: Vec<Tracker>,
    pub kept: Vec<Move>,
    /// For each of the smallest disks, a bit for each source and target that it has moved between.
    routes: [u128; 16],
}

impl<'a> Replay<'a> {
    pub(super) fn new(rubric: &'a Rubric, naming: Naming) -> Self {
        Self {
            rubric,
            naming,
            has_numbers: false,
            position: rubric.puzzle().start().clone(),
            played: 0,
            violations: 0,
            first_violation: None,
            at_first_violation: None,
            offending_disk: None,
            offending_target: None,
            false_position: None,
            transcript: Transcript::default(),
            trackers: rubric.oracles.iter().map(Tracker::new).collect(),
            kept: Vec::new(),
            routes: [0; 16],
        }
    }

    /// How pegs are named in messages.
    pub(super) fn names(&self) -> PegNames {
        match (self.has_numbers, self.naming.first_number) {
            (true, 0) => PegNames::FromZero,
            (true, _) => PegNames::FromOne,
            _ => {
                let stated = self.rubric.names.clone().filter(|names| names.own().is_some());
                stated
                    .or_else(|| self.naming.own_names(self.rubric))
                    .or(self.rubric.names.clone())
                    .unwrap_or_default()
            }
        }
    }

    /// The largest disk that is named, if the puzzle lacks it or the list is long enough to move more.
    pub(super) fn likely_disks(&self) -> Option<usize> {
        let (largest, disks) = (self.transcript.largest_disk?.number(), self.position.disks());
        let is_whole =
            largest > 1 && self.transcript.moves + 1 >= 2u64.saturating_pow(largest as u32);
        (largest > disks || largest < disks && is_whole).then_some(largest)
    }

    #[inline]
    pub(super) fn has_stopped(&self) -> bool {
        self.violations > 0 && !self.rubric.keeps_going
    }

    /// Whether it has just the next moves that were asked for, each of which brought the goal closer.
    pub(super) fn has_next_moves(&self) -> bool {
        let Rubric { next_moves: Some(wanted), oracles, .. } = self.rubric else { return false };
        let nearest = oracles.iter().filter_map(Oracle::optimal).min();
        let is_straight = |(tracker, oracle): (&Tracker, &Oracle)| {
            oracle.optimal() == nearest && tracker.is_flawless(&self.position, self.played, oracle)
        };
        nearest.is_some_and(|nearest| Count::from(self.played) == *nearest.min(&(*wanted).into()))
            && self.trackers.iter().zip(oracles).any(is_straight)
    }

    /// Boards that lack their first show two moves at once.
    pub(super) fn lacks_only_first_move(&self) -> bool {
        let mut solutions =
            self.rubric.oracles.iter().filter_map(|oracle| oracle.solution.as_ref());
        let fault = self.first_violation.as_ref().map(|fault| (fault.number, fault.reason));
        fault == Some((Some(1), Reason::NotOneMove))
            || solutions.any(|solution| self.transcript.is_of(solution.moves().skip(1)))
    }

    /// False also where that cannot be told.
    pub(super) fn has_not_played(&self, mention: Written) -> bool {
        let routes = mention.named_disk().and_then(|disk| self.routes.get(disk as usize));
        let peg = |name| self.naming.known_peg(name, self.has_numbers).filter(|peg| peg.0 < 9);
        let wanted = mention.from.and_then(peg).zip(peg(mention.to));
        routes.zip(wanted).is_some_and(|(routes, (from, to))| routes & route(from, to) == 0)
    }

    /// Resolves a written move against the position, and tries it. `None` if it names no peg.
    #[inline(always)]
    pub(super) fn try_written(
        &mut self,
        written: Written,
        disk: Option<Disk>,
        spot: Spot,
    ) -> Option<()> {
        let home =
            |replay: &Self| disk.and_then(|disk| replay.position.peg_of(disk)).unwrap_or(Peg::A);
        let from = match written.from {
            None | Some(PegRef::Disk(_)) => home(self),
            Some(name) => self.naming.peg(name, self.rubric)?,
        };
        let to = match written.to {
            PegRef::Disk(below) => self.position.peg_of(Disk(below)).unwrap_or(Peg::A),
            name => self.naming.peg(name, self.rubric)?,
        };
        self.transcript.add(TriedMove { disk, from, to });
        let rests_on_disks = written.pegs().any(|peg| matches!(peg, PegRef::Disk(_)));
        if !self.has_stopped() && (!rests_on_disks || self.finds_disks_as_written(written, spot)) {
            self.try_move(TriedMove { disk, from, to }, spot);
        }
        Some(())
    }

    /// A planner names the disk that a disk leaves, and the one it goes on. Both have to be right.
    #[cold]
    fn finds_disks_as_written(&mut self, written: Written, spot: Spot) -> bool {
        let (position, moved) = (&self.position, Disk(written.named_disk().unwrap_or(0)));
        let disk = |peg| if let PegRef::Disk(number) = peg { Some(Disk(number)) } else { None };
        let (left, target) = (written.from.and_then(disk), disk(written.to));
        let below = position
            .peg_of(moved)
            .and_then(|peg| position.stack(peg).skip_while(|&disk| disk != moved).nth(1));
        let cover = |disk| position.top(position.peg_of(disk)?).filter(|&top| top != disk);
        let (why, message) = if let Some(disk) =
            [left, target].into_iter().flatten().find(|&disk| position.peg_of(disk).is_none())
        {
            (IllegalMove::NoSuchDisk, format!("there is no disk {disk}"))
        } else if let Some(left) = left.filter(|&left| below != Some(left)) {
            (IllegalMove::NotOnTop, format!("disk {moved} does not lie on disk {left}"))
        } else if let Some((target, top)) = target.zip(target.and_then(cover)) {
            (
                IllegalMove::NotOnTop,
                format!("disk {target} lies under disk {top}, so nothing can go on it"),
            )
        } else {
            return true;
        };
        self.violate(Reason::Illegal(why), |_| message.into(), spot);
        false
    }

    /// Makes the move that leads to a position. `is_first` if none was shown before.
    pub(super) fn try_reaching(&mut self, homes: &[Peg], is_first: bool, spot: Spot) {
        let moved = self
            .position
            .homes()
            .iter()
            .zip(homes)
            .enumerate()
            .filter(|(_, (from, to))| from != to);
        let moves: Vec<_> = moved
            .map(|(index, (&from, &to))| TriedMove { disk: Some(Disk::at(index)), from, to })
            .collect();
        match moves[..] {
            _ if self.has_stopped() => {}
            [] => {}
            [only] => self.try_move(only, spot),
            _ => {
                let before = if is_first { "the start" } else { "the last legal position" };
                let cause = format!("{} disks are on other pegs than in {before}", moves.len());
                let advice = is_first
                    .then(|| Advice::new(Change::Use, OptionName::Start).purpose("for another"));
                self.violate(Reason::NotOneMove, |_| Message::advising(cause, advice), spot);
            }
        }
    }

    #[inline(always)]
    pub(super) fn try_move(&mut self, tried: TriedMove, spot: Spot) {
        match self.rubric.puzzle().rules().check(&self.position, tried.disk, tried.from, tried.to) {
            Ok(step) => self.play(step),
            Err(why) => self.refuse(tried, why, spot),
        }
    }

    #[inline(always)]
    pub(super) fn play(&mut self, step: Move) {
        for (tracker, oracle) in self.trackers.iter_mut().zip(&self.rubric.oracles) {
            tracker.observe(step, &self.position, self.played, oracle);
        }
        if let Some(routes) = self.routes.get_mut(step.disk.0 as usize) {
            *routes |= route(step.from, step.to);
        }
        self.position.apply(step);
        self.played += 1;
        if self.kept.len() < self.rubric.moves_to_keep {
            self.kept.push(step);
        }
    }

    #[cold]
    fn refuse(&mut self, tried: TriedMove, why: IllegalMove, spot: Spot) {
        let explain = |replay: &Self| {
            let message = tried.explain(
                why,
                replay.rubric.puzzle().rules(),
                &replay.position,
                &replay.names(),
            );
            let from_zero = Advice::set(OptionName::DisksFrom, 0).purpose("for disks from 0");
            let names = Advice::new(Change::Use, OptionName::PegNames).purpose("for other names");
            let advice = match why {
                IllegalMove::NoSuchPeg => replay.rubric.names.is_none().then_some(names),
                _ => (tried.disk == Some(Disk(0))).then_some(from_zero),
            };
            Message::advising(message, advice)
        };
        if self.violations == 0 {
            let top = || {
                (tried.from.index() < self.position.pegs())
                    .then(|| self.position.top(tried.from))?
            };
            self.offending_disk =
                tried.disk.or_else(top).filter(|&disk| self.position.peg_of(disk).is_some());
            let can_be_lifted = top().is_some() && self.offending_disk == top();
            self.offending_target =
                Some(tried.to).filter(|to| can_be_lifted && to.index() < self.position.pegs());
        }
        self.violate(Reason::Illegal(why), explain, spot);
    }

    fn violate(&mut self, reason: Reason, explain: impl FnOnce(&Self) -> Message, spot: Spot) {
        self.violations += 1;
        if self.first_violation.is_none() {
            self.at_first_violation = Some(self.position.clone());
            self.first_violation =
                Some(Box::new(Fault::at(reason, explain(self), self.played + 1, spot)));
        }
    }
}

fn route(from: Peg, to: Peg) -> u128 {
    1 << (9 * from.0 + to.0)
}
