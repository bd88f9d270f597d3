//! Looking for a template in a text that has hardly any move in the known notations.

use std::cmp::Reverse;

use super::parser::read_in_english;
use super::statement::Statement;
use super::{code, extent};
use crate::read::notation::meaning::{Item, Meaning, Setting, Skip};
use crate::read::notation::template::{self, Template};
use crate::read::tokens::vocabulary::Vocabulary;
use crate::read::tokens::written::Written;

/// A program's moves begin within this many lines.
const MOST_LINES: usize = 8 * template::SAMPLE_LINES;

/// The template of the lines that repeat, unless they are something else. `is_asked_for` says that
/// they are not.
pub(crate) fn find(text: &str, is_asked_for: bool, vocabulary: &Vocabulary) -> Option<Template> {
    let english = |line: &str| read_in_english(line.as_bytes(), vocabulary);
    let lines = text.split(['\r', '\n']).filter(|line| !line.is_empty()).take(MOST_LINES);
    let lines: Vec<&str> =
        lines.filter(|line| !code::is_code(line) && !shows_pegs(&english(line))).collect();
    let (template, example) = (0..lines.len())
        .step_by(template::SAMPLE_LINES / 2)
        .map(|first| &lines[first..lines.len().min(first + template::SAMPLE_LINES)])
        .find_map(|sample| best_template(sample, vocabulary))?;
    (is_asked_for || !is_understood(&english(example), vocabulary)).then_some(template)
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
            readings.flat_map(|reading| reading.items).filter_map(|item| item.meaning.written());
        moves.flat_map(Written::pegs).count()
    };
    whole.into_iter().chain(without_prompt).min_by_key(|(template, _)| Reverse(pegs_read(template)))
}

fn shows_pegs(statement: &Statement) -> bool {
    statement.is_one_stack
        || statement.items.iter().any(|item| matches!(item.meaning, Meaning::Board(_)))
}

/// Whether the known notations have made enough of the line that no template may read it.
pub(crate) fn is_understood(statement: &Statement, vocabulary: &Vocabulary) -> bool {
    let is_something_else = |item: &Item| match item.meaning {
        Meaning::Mention(why, _) => {
            matches!(why, Skip::InHeading | Skip::InCode | Skip::StruckOut | Skip::Outline)
        }
        Meaning::Outline { .. } => true,
        // Words before a pair may name its disk.
        _ => {
            let names_disk = item.meaning.written().and_then(Written::named_disk).is_some();
            item.setting == Setting::Bare && (names_disk || !statement.has_prose)
        }
    };
    statement.is_plain(vocabulary) || statement.items.iter().any(is_something_else)
}
