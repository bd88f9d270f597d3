//! Follows a reply from run to run: joins them into attempts, and keeps the one that is the answer.

use super::answer::{self, Candidate, Region};
use super::attempt::{Attempt, counts};
use super::by_words;
use super::diagnosis::Mishaps;
use super::fault::{Fault, Reason, Spot};
use super::grading::Graded;
use super::joining::{self, Relation};
use super::read_as::AttemptSummary;
use super::rubric::Rubric;
use super::skipped::Skipped;
use crate::advice::{Advice, Change, Message, OptionName};
use crate::read::{Cue, Entry, Form, Lead, ReadOptions, Run, Said, Sink, Tag};

pub(super) struct Reply<'a> {
    rubric: &'a Rubric,
    options: &'a ReadOptions,
    region: Region,
    /// Whether the thinking was begun by a tag that writers always close.
    is_surely_thinking: bool,
    elements: u64,
    /// Moves and positions are followed apart, because they often alternate.
    tracks: [Track<'a>; 2],
    skipped: Skipped,
    mishaps: Mishaps,
    lists_found: u64,
    /// The line of prose that is most like a move, with its score.
    likeliest: Option<(usize, u64, Vec<u8>)>,
    /// Whether the part that counts has any words, and whether it says that there is no move.
    has_prose: bool,
    has_empty_list: bool,
    /// Whether a position is labelled as the goal, as where the puzzle is said again.
    shows_goal: bool,
}

#[derive(Default)]
struct Track<'a> {
    current: Option<Attempt<'a>>,
    /// What led up to a remark also leads up to the run after it.
    unused_lead: Lead,
    answer: Option<Candidate<'a>>,
    summaries: Vec<AttemptSummary>,
    attempts: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Moves,
    Positions,
}

impl<'a> Reply<'a> {
    pub(super) fn new(rubric: &'a Rubric, options: &'a ReadOptions) -> Self {
        Self {
            rubric,
            options,
            region: Region::default(),
            is_surely_thinking: false,
            elements: 0,
            tracks: Default::default(),
            skipped: Skipped::default(),
            mishaps: Mishaps::default(),
            lists_found: 0,
            likeliest: None,
            has_prose: false,
            has_empty_list: false,
            shows_goal: false,
        }
    }

    fn track(&mut self, kind: Kind) -> &mut Track<'a> {
        &mut self.tracks[kind as usize]
    }

    fn add(&mut self, kind: Kind, mut run: Run) {
        run.lead = run.lead.after(std::mem::take(&mut self.track(kind).unused_lead));
        let relation = self.relation(kind, run);
        match relation {
            Relation::Remarks => {
                self.track(kind).unused_lead = run.lead;
                if let Some(attempt) = &mut self.track(kind).current {
                    attempt.awaits_position = false;
                }
                for entry in run.entries.iter().filter(|entry| entry.said.is_mention()) {
                    self.skip(entry.line, entry.text(run.texts), "it is a remark beside the list");
                }
                return;
            }
            Relation::Begins => self.end_attempt(kind),
            Relation::Continues | Relation::Corrects => {}
        }
        let current = &mut self.tracks[kind as usize].current;
        let attempt = current.get_or_insert_with(|| Attempt::new(self.rubric, run.lead.cue));
        if relation == Relation::Corrects {
            attempt.take_back_last_move(&mut self.skipped);
        }
        attempt.add(run);
    }

    /// The first position after a move is what the writer takes it to lead to. After prose, that
    /// holds only in a list that explains each move, and not for the start, which begins anew.
    fn take_claim(&mut self, entry: &Entry, texts: &[u8], is_set_off: bool) {
        let start = self.rubric.puzzle().start().homes();
        if let Said::State(state) = &entry.said
            && let Some(attempt) = &mut self.tracks[Kind::Moves as usize].current
            && std::mem::take(&mut attempt.awaits_position)
            && (!is_set_off || attempt.last_run_length == 1 && state.homes.as_deref() != Ok(start))
        {
            attempt.add_claim(state, Spot { line: entry.line, text: entry.text(texts) });
        }
    }

    fn note_position(&mut self, entry: &Entry, texts: &[u8]) {
        let text = entry.text(texts);
        let label = text.split(|byte| !byte.is_ascii_alphabetic()).find(|word| !word.is_empty());
        self.shows_goal |= label.is_some_and(|label| label.eq_ignore_ascii_case(b"goal"));
        // The `main.rs:4:11:` of a crash looks like a peg with its disks.
        if self.counts() && matches!(&entry.said, Said::State(state) if state.homes.is_err()) {
            self.mishaps.notice(Spot { line: entry.line, text });
        }
    }

    /// Whether this part of the reply may hold the answer.
    fn counts(&self) -> bool {
        !self.region.in_thinking && (self.elements == 0 || self.region.element.is_some())
    }

    fn relation(&mut self, kind: Kind, run: Run) -> Relation {
        let Some(attempt) = &mut self.tracks[kind as usize].current else {
            return Relation::Begins;
        };
        // "Wait, step 4 is wrong", and then step 4 again.
        let redone =
            run.entries[0].step.filter(|&step| step > 1 && run.lead.cue == Some(Cue::Restart));
        if self.options.is_strict
            || redone.is_some_and(|step| attempt.take_back_step(step, &mut self.skipped))
        {
            return Relation::Continues;
        }
        if self.rubric.goes_by_words {
            by_words::relation(attempt, run)
        } else {
            joining::relation(attempt, run, self.rubric)
        }
    }

    fn end_attempt(&mut self, kind: Kind) {
        let track = &mut self.tracks[kind as usize];
        let Some(attempt) = track.current.take() else { return };
        let candidate = Candidate::new(attempt, self.region, self.rubric.goes_by_words);
        self.lists_found +=
            u64::from(candidate.form == Some(Form::List) && !self.region.in_thinking);
        if candidate.is_worth_reporting() {
            track.attempts += 1;
            track
                .summaries
                .extend(self.options.lists_attempts.then(|| AttemptSummary::of(&candidate)));
        }
        let is_answer = answer::is_eligible(&candidate)
            && track.answer.as_ref().is_none_or(|earlier| answer::replaces(&candidate, earlier));
        let loser = if is_answer { track.answer.replace(candidate) } else { Some(candidate) };
        if let Some(loser) = loser {
            self.pass_over(&loser);
        }
    }

    fn end_attempts(&mut self) {
        self.end_attempt(Kind::Moves);
        self.end_attempt(Kind::Positions);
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
            if let Some(mut candidate) = track.answer.take() {
                candidate.region.in_thinking = true;
                self.pass_over(&candidate);
            }
        }
        (self.elements, self.lists_found, self.has_prose, self.has_empty_list) =
            (0, 0, false, false);
        self.mishaps = Mishaps::default();
    }

    /// Grades the answer.
    pub(super) fn finish(mut self) -> (Graded<'a>, Option<Vec<AttemptSummary>>) {
        self.end_attempts();
        let Track { answer, mut summaries, attempts, .. } = self.deciding_track();
        let attempt = answer.as_ref().map(|answer| &answer.attempt);
        let mut graded = attempt.unwrap_or(&Attempt::new(self.rubric, None)).graded(true);
        if graded.read_as.form.is_none() && graded.unreadable.is_none() {
            graded.unreadable = self.no_moves();
        }
        let answer = answer.as_ref().map(AttemptSummary::of);
        if let Some(summary) =
            summaries.iter_mut().rfind(|summary| Some(&**summary) == answer.as_ref())
        {
            summary.is_answer = true;
        }
        let read_as = &mut graded.read_as;
        read_as.skipped.merge(self.skipped);
        read_as.mishaps = self.mishaps;
        read_as.other_attempts = attempts.saturating_sub(read_as.form.is_some().into());
        (read_as.lists_found, read_as.in_answer_element) = (self.lists_found, self.elements > 0);
        (graded, self.options.lists_attempts.then_some(summaries))
    }

    /// The track of the moves, joined by that of the positions if the answer is one of those.
    fn deciding_track(&mut self) -> Track<'a> {
        let [mut moves, positions] = std::mem::take(&mut self.tracks);
        let last_element = Some(self.elements).filter(|&elements| elements > 0);
        let are_answer = |positions: &Candidate| {
            // A position alone, after prose, only shows the start or the goal.
            // Nor do those two make a move, even where they are a move apart.
            (positions.attempt.length > 1 + u64::from(self.shows_goal) || !self.has_prose)
                && positions.region.element == last_element
                && moves
                    .answer
                    .as_ref()
                    .is_none_or(|moves| answer::positions_replace(positions, moves))
        };
        let loser = match positions.answer.filter(are_answer) {
            Some(answer) => {
                moves.summaries = merged(moves.summaries, positions.summaries);
                moves.attempts += positions.attempts;
                moves.answer.replace(answer)
            }
            None => moves.answer.take_if(|answer| answer.region.element != last_element),
        };
        if let Some(loser) = loser {
            self.pass_over(&loser);
        }
        moves
    }

    /// Saying nothing solves a puzzle that is solved already. Otherwise a move was needed.
    fn no_moves(&self) -> Option<Fault> {
        let says_nothing = self.has_empty_list || !self.has_prose && self.skipped.count == 0;
        if says_nothing && self.rubric.is_goal(self.rubric.puzzle().start()) {
            return None;
        }
        let fault = Fault::overall(Reason::NoMoves, what_would_be_read(self.options));
        let mention = self
            .skipped
            .first
            .first()
            .map(|mention| Spot { line: mention.line, text: mention.text.as_bytes() });
        let prose = self.likeliest.as_ref().map(|(_, line, text)| Spot { line: *line, text });
        Some(match mention.or(prose) {
            Some(spot) => fault.quoting(spot),
            None => fault,
        })
    }
}

/// Both are in the order of the text, and so is the result.
fn merged(first: Vec<AttemptSummary>, second: Vec<AttemptSummary>) -> Vec<AttemptSummary> {
    let (mut all, mut second) = (Vec::new(), second.into_iter().peekable());
    for summary in first {
        all.extend(std::iter::from_fn(|| second.next_if(|other| other.offset < summary.offset)));
        all.push(summary);
    }
    all.extend(second);
    all
}

fn what_would_be_read(options: &ReadOptions) -> Message {
    match (options.form, &options.template) {
        (_, Some(_)) => "no move was found; no line fits the template".into(),
        (Some(form), _) => Message::advising(
            format!("no move was found in the form '{form}', such as '{}'", form.example()),
            [Advice::new(Change::LeaveOut, OptionName::ReadAs).purpose("for any form")],
        ),
        _ => Message::advising(
            "no move was found; a line such as 'Move disk 1 from A to C' or 'A->C' would be read",
            [Advice::new(Change::Use, OptionName::Template).purpose("for others")],
        ),
    }
}

impl Sink for Reply<'_> {
    fn run(&mut self, run: Run) {
        let is_state = |entry: &Entry| matches!(entry.said, Said::State(_));
        self.has_empty_list |= run.entries[0].said == Said::Count(0) && !self.region.in_thinking;
        if self.track(Kind::Positions).current.is_none()
            && (run.is_all_moves || !run.entries.iter().any(is_state))
        {
            return self.add(Kind::Moves, run);
        }
        let mut leads = [run.lead; 2];
        let mut is_set_off = run.lead.has_prose;
        for entries in run.entries.chunk_by(|first, second| is_state(first) == is_state(second)) {
            self.take_claim(&entries[0], run.texts, std::mem::take(&mut is_set_off));
            entries
                .iter()
                .filter(|entry| is_state(entry))
                .for_each(|entry| self.note_position(entry, run.texts));
            // A gap or a broken line among positions is theirs.
            let has_moves = entries.iter().any(counts)
                || self.track(Kind::Moves).current.as_ref().is_some_and(|moves| moves.length > 0);
            let kind = if is_state(&entries[0])
                || !has_moves && self.track(Kind::Positions).current.is_some()
            {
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
        self.end_attempts();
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
        let counts = self.counts();
        self.has_prose |= counts;
        if counts && self.rubric.finds_mistake {
            self.mishaps.notice(Spot { line, text });
        }
        if counts
            && self.track(Kind::Moves).answer.is_none()
            && self.track(Kind::Moves).current.is_none()
        {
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
