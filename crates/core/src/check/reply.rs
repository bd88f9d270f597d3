//! Follows a reply from run to run: joins them into attempts, and keeps the one that is the answer.

use super::answer::{self, Candidate, Region};
use super::attempt::{Attempt, counts};
use super::fault::{Fault, Reason, Spot};
use super::grading::Graded;
use super::joining::{self, Relation};
use super::read_as::AttemptSummary;
use super::setting::Setting;
use super::skipped::Skipped;
use crate::read::{Cue, Entry, Form, Lead, Run, Said, Sink, Tag};

pub(super) struct Reply<'a> {
    setting: &'a Setting,
    is_strict: bool,
    lists_attempts: bool,
    region: Region,
    /// Whether the thinking was begun by a tag that writers always close.
    is_surely_thinking: bool,
    elements: u64,
    /// Moves and positions are followed apart, because they often alternate.
    moves: Track<'a>,
    positions: Track<'a>,
    skipped: Skipped,
    lists_found: u64,
    /// The line of prose that is most like a move, with its score.
    likeliest: Option<(usize, u64, Vec<u8>)>,
    /// Whether the part that counts has any words, and whether it says that there is no move.
    has_prose: bool,
    has_empty_list: bool,
}

#[derive(Default)]
struct Track<'a> {
    current: Option<Attempt<'a>>,
    /// What led up to a remark also leads up to the run after it.
    unused_lead: Lead,
    /// With its index in `summaries`.
    answer: Option<(Candidate<'a>, usize)>,
    summaries: Vec<AttemptSummary>,
    attempts: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Moves,
    Positions,
}

impl<'a> Reply<'a> {
    pub(super) fn new(setting: &'a Setting, is_strict: bool, lists_attempts: bool) -> Self {
        Self {
            setting,
            is_strict,
            lists_attempts,
            region: Region::default(),
            is_surely_thinking: false,
            elements: 0,
            moves: Track::default(),
            positions: Track::default(),
            skipped: Skipped::default(),
            lists_found: 0,
            likeliest: None,
            has_prose: false,
            has_empty_list: false,
        }
    }

    fn track(&mut self, kind: Kind) -> &mut Track<'a> {
        if kind == Kind::Moves { &mut self.moves } else { &mut self.positions }
    }

    fn add(&mut self, kind: Kind, mut run: Run) {
        run.lead = run.lead.after(std::mem::take(&mut self.track(kind).unused_lead));
        let (setting, is_strict) = (self.setting, self.is_strict);
        let mut current = self.track(kind).current.take();
        let step = run.entries.first().and_then(|first| first.step).filter(|&step| step > 1);
        let relation = match (&mut current, step) {
            (None, _) => Relation::Begins,
            (Some(_), _) if is_strict => Relation::Continues,
            // "Wait, step 4 is wrong", and then step 4 again.
            (Some(attempt), Some(step)) if run.lead.cue == Some(Cue::Restart) => {
                match attempt.take_back(step, &mut self.skipped) {
                    true => Relation::Continues,
                    false => joining::relation(attempt, run, setting),
                }
            }
            (Some(attempt), _) => joining::relation(attempt, run, setting),
        };
        self.track(kind).current = current;
        if relation == Relation::Remarks {
            self.track(kind).unused_lead = run.lead;
            for entry in run.entries.iter().filter(|entry| entry.said.is_mention()) {
                self.skip(entry.line, entry.text(run.texts), "it is a remark beside the list");
            }
            return;
        }
        if relation == Relation::Begins {
            self.end_attempt(kind);
        }
        self.track(kind)
            .current
            .get_or_insert_with(|| Attempt::new(setting, run.lead.cue))
            .add(run);
    }

    fn end_attempt(&mut self, kind: Kind) {
        let Some(attempt) = self.track(kind).current.take() else { return };
        let (candidate, lists_attempts) =
            (Candidate::new(attempt, self.region), self.lists_attempts);
        self.lists_found +=
            u64::from(candidate.form == Some(Form::List) && !self.region.in_thinking);
        let track = self.track(kind);
        let is_eligible = answer::is_eligible(&candidate);
        let index = track.summaries.len();
        if candidate.moves > 1
            || candidate.moves == 1 && !candidate.attempt.is_in_prose
            || is_eligible && candidate.attempt.length > 0
        {
            track.attempts += 1;
            track.summaries.extend(lists_attempts.then(|| AttemptSummary::of(&candidate)));
        }
        let index = if index < track.summaries.len() { index } else { usize::MAX };
        let is_answer = is_eligible
            && track
                .answer
                .as_ref()
                .is_none_or(|(earlier, _)| answer::replaces(&candidate, earlier));
        let loser = if is_answer {
            track.answer.replace((candidate, index)).map(|(earlier, _)| earlier)
        } else {
            Some(candidate)
        };
        loser.into_iter().for_each(|loser| self.pass_over(&loser));
    }

    fn pass_over(&mut self, candidate: &Candidate) {
        let why = match candidate.attempt.is_in_prose {
            _ if candidate.region.in_thinking => "it is in the thinking",
            true => "it is in the middle of a sentence",
            false => "it is not in the attempt that is the answer",
        };
        candidate.attempt.pass_over(&mut self.skipped, why);
    }

    /// A closing tag without an opening one: the reply began with its thinking.
    fn take_all_as_thinking(&mut self) {
        for kind in [Kind::Moves, Kind::Positions] {
            let track = self.track(kind);
            // From the back, and only as far as needed, so that many such tags cost no more.
            let unmarked =
                track.summaries.iter_mut().rev().take_while(|summary| !summary.in_thinking);
            unmarked.for_each(|summary| summary.in_thinking = true);
            if let Some((mut candidate, _)) = track.answer.take() {
                candidate.region.in_thinking = true;
                self.pass_over(&candidate);
            }
        }
        (self.elements, self.lists_found, self.has_prose, self.has_empty_list) =
            (0, 0, false, false);
    }

    /// Grades the answer.
    pub(super) fn finish(mut self) -> (Graded<'a>, Option<Vec<AttemptSummary>>) {
        self.end_attempt(Kind::Moves);
        self.end_attempt(Kind::Positions);
        let (last_element, has_prose) =
            (Some(self.elements).filter(|&elements| elements > 0), self.has_prose);
        let is_in_reach =
            |(candidate, _): &(Candidate, usize)| candidate.region.element == last_element;
        // A position alone, after prose, only shows the start or the goal.
        let is_list =
            |(candidate, _): &(Candidate, usize)| candidate.attempt.length > 1 || !has_prose;
        let positions = self.positions.answer.take().filter(is_in_reach).filter(is_list).filter(
            |(positions, _)| {
                self.moves
                    .answer
                    .as_ref()
                    .is_none_or(|(moves, _)| answer::positions_replace(positions, moves))
            },
        );
        let mut track = std::mem::take(&mut self.moves);
        let answer = track.answer.take_if(|answer| positions.is_none() && is_in_reach(answer));
        track.answer.iter().for_each(|(loser, _)| self.pass_over(loser));
        let answer = positions
            .map(|(positions, index)| (positions, index.saturating_add(track.summaries.len())))
            .inspect(|_| {
                track.summaries.append(&mut self.positions.summaries);
                track.attempts += self.positions.attempts;
            })
            .or(answer);
        let attempt = answer.as_ref().map(|(candidate, _)| &candidate.attempt);
        let mut graded = attempt.unwrap_or(&Attempt::new(self.setting, None)).graded(true);
        if let Some(summary) =
            answer.as_ref().and_then(|(_, index)| track.summaries.get_mut(*index))
        {
            summary.is_answer = true;
        }
        track.summaries.sort_by_key(|summary| summary.offset);
        if graded.read_as.form.is_none() && graded.unreadable.is_none() {
            graded.unreadable = self.no_moves();
        }
        let read_as = &mut graded.read_as;
        read_as.skipped.merge(self.skipped);
        read_as.other_attempts = track.attempts.saturating_sub(read_as.form.is_some().into());
        (read_as.lists_found, read_as.in_answer_element) =
            (self.lists_found, last_element.is_some());
        (graded, self.lists_attempts.then_some(track.summaries))
    }

    /// Saying nothing solves a puzzle that is solved already. Otherwise a move was needed.
    fn no_moves(&self) -> Option<Fault> {
        let says_nothing = self.has_empty_list || !self.has_prose && self.skipped.count == 0;
        if says_nothing && self.setting.is_goal(self.setting.puzzle().start()) {
            return None;
        }
        let fault = Fault::overall(
            Reason::NoMoves,
            "no move was found; a line such as 'Move disk 1 from A to C' or 'A->C' would be read",
        );
        let mention = self
            .skipped
            .first
            .first()
            .map(|mention| Spot { line: mention.line, text: mention.text.as_bytes() });
        let prose = self.likeliest.as_ref().map(|(_, line, text)| Spot { line: *line, text });
        Some(match mention.or(prose) {
            Some(spot) => Fault { number: None, ..Fault::at(fault.reason, fault.message, 0, spot) },
            None => fault,
        })
    }
}

impl Sink for Reply<'_> {
    fn run(&mut self, run: Run) {
        let is_state = |entry: &Entry| matches!(entry.said, Said::State(_));
        self.has_empty_list |= run.entries[0].said == Said::Count(0) && !self.region.in_thinking;
        if self.positions.current.is_none()
            && (run.is_all_moves || !run.entries.iter().any(is_state))
        {
            return self.add(Kind::Moves, run);
        }
        let mut leads = [run.lead; 2];
        for entries in run.entries.chunk_by(|first, second| is_state(first) == is_state(second)) {
            // A gap or a broken line among positions is theirs.
            let has_moves = entries.iter().any(counts)
                || self.moves.current.as_ref().is_some_and(|moves| moves.length > 0);
            let kind = if is_state(&entries[0]) || !has_moves && self.positions.current.is_some() {
                Kind::Positions
            } else {
                Kind::Moves
            };
            let lead: Lead = std::mem::take(&mut leads[kind as usize]);
            self.add(kind, Run { lead, entries, ..run });
        }
    }

    fn tag(&mut self, tag: Tag) {
        let region = match tag {
            Tag::Think | Tag::Reason => Region { in_thinking: true, ..self.region },
            Tag::EndThink => Region {
                in_thinking: false,
                element: self.region.element.filter(|_| self.region.in_thinking),
            },
            Tag::Answer | Tag::EndAnswer if self.is_surely_thinking => self.region,
            Tag::Answer => Region { in_thinking: false, element: Some(self.elements + 1) },
            Tag::EndAnswer => Region { element: None, ..self.region },
            Tag::Break => return,
        };
        self.end_attempt(Kind::Moves);
        self.end_attempt(Kind::Positions);
        if tag == Tag::EndThink && !self.region.in_thinking {
            self.take_all_as_thinking();
        }
        if region.element > Some(self.elements) {
            (self.elements, self.lists_found, self.has_prose, self.has_empty_list) =
                (self.elements + 1, 0, false, false);
        }
        self.is_surely_thinking =
            region.in_thinking && (self.is_surely_thinking || tag == Tag::Think);
        self.region = region;
    }

    fn skip(&mut self, line: u64, text: &[u8], why: &'static str) {
        self.skipped.add(Spot { line, text }, why);
    }

    fn prose(&mut self, line: u64, text: &[u8]) {
        let counts =
            !self.region.in_thinking && (self.elements == 0 || self.region.element.is_some());
        self.has_prose |= counts;
        if counts && self.moves.answer.is_none() && self.moves.current.is_none() {
            // Moves have short words: a disk's number, and the pegs' names.
            let words = text
                .split(|byte| !byte.is_ascii_alphanumeric())
                .filter(|word| matches!(word, [b'0'..=b'9' | b'A'..=b'H']));
            let score = words.take(3).count();
            if self.likeliest.as_ref().is_none_or(|(best, ..)| score > *best) {
                self.likeliest = Some((score, line, text.into()));
            }
        }
    }
}
