//! A run of moves, or several, that the writer meant as one solution.

use super::claims::Claim;
use super::fault::Spot;
use super::grading::{Graded, Grading};
use super::rubric::Rubric;
use super::skipped::Skipped;
use crate::read::{Cue, Entry, PegRef, Run, Said, Stance, State};

/// The first entries are held back. They show what the names and numbers mean, and most attempts
/// are over before they have this many, at little cost.
const MOST_HELD: usize = 1024;
/// So are the positions that are stated between them, up to this many disks in all.
const MOST_HELD_DISKS: usize = 1 << 20;
/// How many moves of a run are tried, to see whether it goes on from an attempt.
const LONGEST_TRIAL: usize = 256;

#[derive(Debug, Clone)]
pub(super) struct Attempt<'a> {
    rubric: &'a Rubric,
    /// How it was introduced.
    pub cue: Option<Cue>,
    /// Whether all of its moves stand in the middle of sentences.
    pub is_in_prose: bool,
    /// Its moves or positions, readable or not played.
    pub length: u64,
    pub last_run_length: usize,
    pub last_step: Option<u32>,
    held: Vec<Entry>,
    texts: Vec<u8>,
    claims: Vec<Claim>,
    /// Whether nothing has been said since its last move, of other moves or of positions.
    pub awaits_position: bool,
    /// From when on nothing more is held.
    grading: Option<Box<Grading<'a>>>,
}

impl<'a> Attempt<'a> {
    pub(super) fn new(rubric: &'a Rubric, cue: Option<Cue>) -> Self {
        Self {
            rubric,
            cue,
            is_in_prose: true,
            length: 0,
            last_run_length: 0,
            last_step: None,
            held: Vec::new(),
            texts: Vec::new(),
            claims: Vec::new(),
            awaits_position: false,
            grading: None,
        }
    }

    pub(super) fn first(&self) -> Option<&Entry> {
        self.held.iter().find(|entry| counts(entry)).or(self.held.first())
    }

    pub(super) fn add(&mut self, run: Run) {
        let mut counted = run.entries.iter().filter(|entry| counts(entry));
        self.last_run_length =
            if run.is_all_moves { run.entries.len() } else { counted.clone().count() };
        self.length += self.last_run_length as u64;
        if let Some(last) = counted.next_back() {
            self.last_step = last.step;
            self.awaits_position = true;
            self.is_in_prose &= last.stance == Stance::InProse;
        }
        let room = if self.grading.is_some() { 0 } else { MOST_HELD - self.held.len() };
        let (to_hold, rest) = run.entries.split_at(room.min(run.entries.len()));
        for entry in to_hold {
            let start = self.texts.len() as u32;
            self.texts.extend(entry.text(run.texts));
            self.held.push(Entry { text: start..self.texts.len() as u32, ..entry.clone() });
        }
        // Positions are large, and need no names.
        let shows_positions =
            matches!(self.held.get(Skipped::MOST_QUOTED), Some(Entry { said: Said::State(_), .. }));
        if self.grading.is_none() && (self.held.len() == MOST_HELD || shows_positions) {
            self.grading = Some(Box::new(self.graded_so_far(&[], true)));
        }
        if let Some(grading) = &mut self.grading {
            grading.take(rest, run.texts);
        }
    }

    /// Takes the position that is stated after its last move.
    pub(super) fn add_claim(&mut self, state: &State, spot: Spot) {
        if let Some(grading) = &mut self.grading {
            return grading.compare(state, spot);
        }
        let (after, line, text) = (self.held.len(), spot.line, spot.text.into());
        self.claims.push(Claim { after, state: state.clone(), line, text });
        if self.claims.len() * self.rubric.puzzle().disks() > MOST_HELD_DISKS {
            self.grading = Some(Box::new(self.graded_so_far(&[], true)));
        }
    }

    /// Where the disk was last put, if the moves name their disks and are all still held.
    pub(super) fn last_peg_of(&self, disk: u32) -> Option<PegRef> {
        let mut moves = self.held.iter().filter_map(|entry| entry.said.written());
        let last = moves.rfind(|written| written.named_disk() == Some(disk));
        last.filter(|_| self.grading.is_none()).map(|written| written.to)
    }

    /// Drops the moves from this step on, if they are still held, and counts them in `skipped`.
    pub(super) fn take_back_step(&mut self, step: u32, skipped: &mut Skipped) -> bool {
        self.take_back(|entry| entry.step == Some(step), skipped)
    }

    pub(super) fn take_back_last_move(&mut self, skipped: &mut Skipped) -> bool {
        self.take_back(counts, skipped)
    }

    pub(super) fn without_last_move(&self) -> Option<Self> {
        let mut shorter = self.clone();
        shorter.take_back_last_move(&mut Skipped::default()).then_some(shorter)
    }

    fn take_back(&mut self, is_first: impl FnMut(&Entry) -> bool, skipped: &mut Skipped) -> bool {
        let first = self.held.iter().rposition(is_first);
        let Some(first) = first.filter(|&first| first > 0 && self.grading.is_none()) else {
            return false;
        };
        self.claims.retain(|claim| claim.after <= first);
        for entry in self.held.drain(first..).filter(counts) {
            self.length -= 1;
            skipped
                .add(Spot { line: entry.line, text: entry.text(&self.texts) }, "it was taken back");
        }
        true
    }

    /// `coming` may show more of the pegs' names.
    fn graded_so_far(&self, coming: &[Entry], is_analysed: bool) -> Grading<'a> {
        if let Some(grading) = &self.grading {
            return (**grading).clone();
        }
        let opening = self.held.iter().chain(coming).filter_map(|entry| entry.said.written());
        let mut grading = Grading::new(self.rubric, opening, is_analysed);
        let mut taken = 0;
        for Claim { after, state, line, text } in self.claims.iter().filter(|_| is_analysed) {
            grading.take(&self.held[std::mem::replace(&mut taken, *after)..*after], &self.texts);
            grading.compare(state, Spot { line: *line, text });
        }
        grading.take(&self.held[taken..], &self.texts);
        grading
    }

    /// The grading with the beginning of a run added.
    pub(super) fn trial(&self, run: Run) -> Grading<'a> {
        let entries = &run.entries[..run.entries.len().min(LONGEST_TRIAL)];
        let mut grading = self.graded_so_far(entries, false);
        grading.take(entries, run.texts);
        grading
    }

    pub(super) fn graded(&self, is_analysed: bool) -> Graded<'a> {
        self.graded_so_far(&[], is_analysed).finish()
    }

    /// Counts all of its mentions in `skipped`.
    pub(super) fn pass_over(&self, skipped: &mut Skipped, why: &'static str) {
        let mut quoted = 0;
        for entry in self.held.iter().filter(|entry| entry.said.is_mention()) {
            quoted += u64::from(counts(entry));
            skipped.add(Spot { line: entry.line, text: entry.text(&self.texts) }, why);
        }
        if self.first().is_some_and(|first| first.said.is_mention()) {
            skipped.count += self.length - quoted;
        }
    }
}

/// Whether an entry adds to an attempt's length.
#[inline]
pub(super) fn counts(entry: &Entry) -> bool {
    matches!(entry.said, Said::Move(..) | Said::State(_))
}
