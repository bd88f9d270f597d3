//! Grading the answer that the reader has chosen. The board may refuse it or remark on it, and
//! never picks another.

use super::attempts::Attempts;
use super::fault::{Fault, Reason};
use super::grading::{Graded, Grading};
use super::read_as::AttemptSummary;
use super::rubric::Rubric;
use super::verdict::Verdict;
use crate::error::{Advice, Change, Message, OptionName};
use crate::read::{Doubt, Entries, FoundAnswer, MoveList, Quote, ReadOptions, Skip, Spot};

/// One such line may be prose that only looks like code.
const FEWEST_LINES_OF_CODE: u64 = 2;

pub(super) fn grade<'a>(
    mut reading: FoundAnswer<Attempts<'a>>,
    attempts: Attempts<'a>,
    rubric: &'a Rubric,
    options: &ReadOptions,
) -> (Graded<'a>, Option<Vec<AttemptSummary>>) {
    let mut graded = match &mut reading.answer {
        Some(list) => attempts.grade(list),
        None => Grading::new(rubric, &Entries::default()).finish(),
    };
    if graded.read_as.form.is_none() && graded.unreadable.is_none() {
        graded.unreadable = no_answer(&reading, rubric, options);
    }
    if let Some(list) = &mut reading.answer {
        // Where the list names no disks, only the replay shows which it moves.
        let is_checked =
            graded.replay.violations == 0 && graded.replay.transcript.largest_disk.is_none();
        let unplayed =
            list.mentions.iter().find(|it| is_checked && graded.replay.has_not_played(it.0));
        if let Some((_, quote)) = unplayed.cloned() {
            list.doubt(Doubt::NeverPlayed, quote);
        }
        graded.read_as.may_be_slip = list.is_split_by_peg && graded.failing_move() == Some(1);
        graded.may_be_remark.take().into_iter().for_each(|it| list.doubt(Doubt::MayBeRemark, it));
        if let Some(fault) = doubt(list, &graded) {
            graded.refuse(fault);
        }
    }
    let has_failed = graded.verdict() != Verdict::Solved;
    let summary = reading.answer.as_ref().map(|list| AttemptSummary::of(list, &graded, false));
    let (read_as, remainder) = (&mut graded.read_as, reading.remainder);
    read_as.truncated |= reading.ends_in_thinking || reading.ran_out_of_tokens && has_failed;
    read_as.cut_off |= reading.ends_in_thinking || reading.ran_out_of_tokens;
    read_as.cut_off &= has_failed;
    read_as.is_loose_in_prose =
        (remainder.has_prose || remainder.skipped.count > 0) && !reading.is_element_closed;
    read_as.skipped.merge(remainder.skipped);
    read_as.signs = remainder.notes;
    read_as.other_attempts = attempts.count();
    read_as.solving_lines =
        (has_failed && rubric.finds_mistake).then(|| attempts.solving_lines()).flatten();
    (read_as.lists_found, read_as.in_answer_element) =
        (remainder.bracketed_lists, reading.is_in_element);
    (graded, attempts.summaries(summary))
}

/// Why the verdict may be the reader's and not the writer's.
fn doubt(list: &MoveList<Grading>, graded: &Graded) -> Option<Fault> {
    let violation = graded.replay.first_violation.as_ref();
    if violation.is_none() && graded.unreadable.is_some() {
        return None;
    }
    let has_failed = graded.verdict() != Verdict::Solved;
    let comes_first = |quote: &Quote| violation.is_none_or(|fault| fault.line >= Some(quote.line));
    let applies = |(doubt, quote): &&(Doubt, Quote)| match doubt {
        Doubt::MoveOnNextLine | Doubt::Alternative | Doubt::NeverPlayed => comes_first(quote),
        Doubt::UnreadList => true,
        _ if !has_failed => false,
        Doubt::MoveSkipped | Doubt::MoveInSentence => comes_first(quote),
        Doubt::MoveSkippedAbove | Doubt::PartedByStyle => graded.failing_move() == Some(1),
        Doubt::AfterPrompt => graded.replay.lacks_only_first_move(),
        Doubt::OtherWording if list.is_final() => false,
        _ => true,
    };
    let number = graded.failing_move().unwrap_or(graded.moves + 1);
    let template = || [Advice::new(Change::Use, OptionName::Template).purpose("to say how")];
    if has_failed && graded.solves_reversed {
        let cause = "these lines would solve the puzzle if each named its target first";
        let fault = Fault::overall(Reason::UnreadableMove, Message::advising(cause, template()));
        return Some(fault.on_move(1).on_line(list.first.line));
    }
    let (doubt, quote) = list.doubts.iter().find(applies)?;
    let message: Message = match doubt {
        Doubt::MoveSkipped | Doubt::MoveSkippedAbove => {
            "this line may be meant as a move of the list, which fails without it".into()
        }
        Doubt::MoveOnNextLine => {
            "this line may be meant as a move of the list; begin it with the move, written like the others".into()
        }
        Doubt::Alternative => "this is offered as an alternative; give one list".into(),
        Doubt::NeverPlayed => {
            "this line names a move that the list does not play; begin a line with it, or leave it out".into()
        }
        Doubt::UnreadList => Message::advising("a list that is marked final cannot be read", template()),
        Doubt::PartedByWord | Doubt::PartedByStyle => "these moves may go on with those above, or begin again; number them".into(),
        Doubt::AfterPrompt => {
            "the first move is missing, and may be at the end of a prompt; begin a new line after that".into()
        }
        Doubt::OtherWording => {
            Message::advising("this line is worded unlike the other moves, so it is not clear what it says", template())
        }
        Doubt::Directions => "these moves may name directions, and only pegs can be read".into(),
        Doubt::MayBeRemark => "this line may only speak of its move, and the list fails with it".into(),
        Doubt::OneMove => "this one move may only be a remark on the list before it".into(),
        Doubt::MoveInSentence => {
            "this line may only speak of its second move, and the list fails with it".into()
        }
        Doubt::OddNumbers => Message::advising("these numbers may not be moves at all", template()),
        Doubt::SameNumber => {
            Message::advising("every move has this number, so it may not be the disk", template())
        }
        Doubt::LateFirstStep => "the steps begin after 1, so the first moves may be missing".into(),
    };
    Some(Fault::at(Reason::UnreadableMove, message, number, quote.spot()))
}

/// Saying nothing solves a puzzle that is solved already. Otherwise a move was needed.
fn no_answer(
    reading: &FoundAnswer<Attempts>,
    rubric: &Rubric,
    options: &ReadOptions,
) -> Option<Fault> {
    let remainder = &reading.remainder;
    if reading.ends_in_thinking {
        return Some(Fault::overall(Reason::CutOff, "the reply ends inside its thinking".into()));
    } else if reading.ran_out_of_tokens {
        let cause = "the reply ran out of tokens before any answer";
        return Some(Fault::overall(Reason::CutOff, cause.into()));
    }
    let says_nothing =
        remainder.has_empty_list || !remainder.has_prose && remainder.skipped.count == 0;
    if says_nothing && rubric.is_goal(rubric.puzzle().start()) {
        return None;
    }
    let mut mentions = remainder.skipped.first.iter();
    let is_code = remainder.lines_of_code >= FEWEST_LINES_OF_CODE
        && remainder.notes.crash.is_none()
        || mentions.clone().next().is_some()
            && mentions.all(|it| it.why == Skip::InCode)
            && remainder.lines_of_code > 0;
    let fault = match is_code {
        true => Fault::source_code(),
        false => Fault::overall(Reason::NoMoves, what_would_be_read(options)),
    };
    let mention = remainder.skipped.first.first();
    let spot = mention.map(|mention| Spot { line: mention.line, text: mention.text.as_bytes() });
    Some(match spot.or(remainder.first_line.as_ref().map(Quote::spot)) {
        Some(spot) => fault.quoting(spot),
        None => fault,
    })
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
