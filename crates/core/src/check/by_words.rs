//! Where one attempt ends and the next begins, by the words alone.
//!
//! `joining` tries moves on the board to see what the writer meant. A reward cannot: a reply could
//! offer two readings, and be given whichever is right. Nothing here knows the start or the goal.

use super::attempt::{Attempt, counts};
use super::joining::{Relation, numbering_goes_on};
use crate::read::{Cue, Entry, Run, Said, Stance};

pub(super) fn relation(attempt: &Attempt, run: Run) -> Relation {
    let is_set_off = run.lead.has_prose || run.lead.opens_list;
    let is_uncued = matches!(run.lead.cue, None | Some(Cue::Continuation));
    let Some(first) = run.entries.iter().find(|entry| counts(entry)) else {
        return match run.entries[0].said {
            _ if !is_set_off => Relation::Continues,
            Said::Count(_) => Relation::Begins,
            _ => Relation::Remarks,
        };
    };
    let is_in_prose = first.stance == Stance::InProse;
    if attempt.length == 0 || !is_set_off && is_in_prose == attempt.is_in_prose {
        return if is_set_off { Relation::Begins } else { Relation::Continues };
    }
    let goes_on = match first.said {
        Said::State(_) => is_uncued && attempt.length > 1,
        _ if run.lead.cue == Some(Cue::Final) && !(is_in_prose && run.entries.len() == 1) => false,
        _ if numbering_goes_on(attempt, first) => true,
        _ if is_in_prose && !attempt.is_in_prose && run.lead.cue != Some(Cue::Continuation) => {
            return Relation::Remarks;
        }
        _ if attempt.is_in_prose && !is_in_prose => false,
        _ => is_next_phase(attempt, run, first),
    };
    if goes_on { Relation::Continues } else { Relation::Begins }
}

fn is_next_phase(attempt: &Attempt, run: Run, first: &Entry) -> bool {
    let is_move_by_move = attempt.last_run_length == 1
        && run.entries.iter().filter(|entry| counts(entry)).count() == 1;
    let is_aside = matches!(attempt.cue, Some(Cue::Example | Cue::Excerpt));
    let may_go_on = match run.lead.cue {
        Some(Cue::Continuation) => true,
        Some(Cue::Restart) => false,
        _ if is_written_afresh(attempt, first) => false,
        _ if is_move_by_move => true,
        None | Some(Cue::Plan) => !run.lead.opens_list && !is_aside,
        _ => false,
    };
    may_go_on && !takes_disk_from_elsewhere(attempt, first)
}

/// The phases of one list are in one notation, and do not count from 1 again.
fn is_written_afresh(attempt: &Attempt, first: &Entry) -> bool {
    first.step == Some(1)
        || attempt.first().is_some_and(|entry| entry.said.form() != first.said.form())
}

/// A disk that is taken from another peg than it was last put on shows a fresh start.
fn takes_disk_from_elsewhere(attempt: &Attempt, first: &Entry) -> bool {
    first.said.written().is_some_and(|written| {
        let last_put_on = written.named_disk().and_then(|disk| attempt.last_peg_of(disk));
        written.from.zip(last_put_on).is_some_and(|(from, last)| from != last)
    })
}
