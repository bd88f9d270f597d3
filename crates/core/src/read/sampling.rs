//! Whether a text needs a template, judged from a sample of its lines.

use std::cmp::Reverse;

use super::notation::table::Table;
use super::notation::template::{self, Template};
use super::parser::Parser;
use super::said::{Item, Said, Stance};
use super::statement::Statement;
use super::{Vocabulary, Written, extent};

pub(super) enum Finding {
    /// No lines of one shape repeat here.
    Nothing,
    /// They do, and the other notations read them.
    NoNeed,
    Template(Template),
}

pub(super) fn examine(sample: &str, parser: &Parser) -> Finding {
    let (vocabulary, is_asked_for) = (parser.vocabulary, parser.options.form.is_some());
    let english = |line: &str| parser.read_in_english(line.as_bytes());
    let lines = sample.split(['\r', '\n']).filter(|line| !line.is_empty());
    let lines: Vec<&str> = lines.take(template::SAMPLE_LINES).collect();
    if lines.len() < template::FEWEST_LINES || !is_asked_for && is_usual_reply(&lines, parser) {
        return Finding::Nothing;
    }
    let is_board = |line: &&str| shows_pegs(&english(line));
    let has_boards = lines.iter().take(16).any(is_board);
    let others: Vec<&str> =
        lines.iter().copied().filter(|line| !has_boards || !is_board(line)).collect();
    let found = best_template(&others, vocabulary);
    let Some((template, example)) = found else { return Finding::Nothing };
    // Then the template's lines rather show the pegs.
    let is_rival = |line: &&&str| {
        is_sure_move(&english(line), vocabulary) && template.read(line, vocabulary).is_none()
    };
    let is_needless = || {
        is_understood(&english(example), vocabulary)
            || lines.iter().any(|line| Table::under(line, vocabulary).is_some())
            || lines.iter().filter(is_rival).count() >= (lines.len() / 10).max(3)
    };
    if !is_asked_for && is_needless() { Finding::NoNeed } else { Finding::Template(template) }
}

/// A shortcut: whether the middle of the lines is English moves, with or without boards between.
fn is_usual_reply(lines: &[&str], parser: &Parser) -> bool {
    let Some(middle) = lines.get(lines.len() / 2..lines.len() / 2 + 3) else { return false };
    let middle: Vec<Statement> =
        middle.iter().map(|line| parser.read_in_english(line.as_bytes())).collect();
    let is_plain = |line: &Statement| line.is_plain(parser.vocabulary);
    middle.iter().all(is_plain)
        || middle.iter().any(|line| is_sure_move(line, parser.vocabulary))
            && middle.iter().all(|line| is_plain(line) || shows_pegs(line))
}

/// A short list cannot spare the move behind a prompt, so it is also tried without that.
fn best_template<'a>(lines: &[&'a str], vocabulary: &Vocabulary) -> Option<(Template, &'a str)> {
    const LONGEST_SHORT_LIST: usize = 12;
    let whole = template::infer(lines, vocabulary);
    if lines.len() > LONGEST_SHORT_LIST {
        return whole;
    }
    let without_prompt = lines.iter().enumerate().take(4).flat_map(|(index, &line)| {
        extent::ends_of_prompt(line.as_bytes()).take(2).filter_map(move |end| {
            template::infer(&[&[&line[end..]], &lines[index + 1..]].concat(), vocabulary)
        })
    });
    let pegs_read = |template: &Template| {
        let readings = lines.iter().filter_map(|line| template.read(line, vocabulary));
        let moves =
            readings.flat_map(|reading| reading.items).filter_map(|item| item.said.written());
        moves.flat_map(Written::pegs).count()
    };
    whole.into_iter().chain(without_prompt).min_by_key(|(template, _)| Reverse(pegs_read(template)))
}

fn shows_pegs(statement: &Statement) -> bool {
    statement.is_one_stack || statement.items.iter().any(|item| matches!(item.said, Said::State(_)))
}

/// Bare numbers may be a picture.
fn is_sure_move(statement: &Statement, vocabulary: &Vocabulary) -> bool {
    statement.is_plain(vocabulary) && statement.items.iter().all(|item| item.stance != Stance::Bare)
}

fn is_understood(statement: &Statement, vocabulary: &Vocabulary) -> bool {
    let is_something_else =
        |item: &Item| matches!(item.said, Said::Outline { .. }) || item.stance == Stance::Bare;
    statement.is_plain(vocabulary)
        || shows_pegs(statement)
        || statement.items.iter().any(is_something_else)
}
