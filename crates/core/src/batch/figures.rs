//! A batch's summary as figures for a paper: the rate solved, with its confidence interval.

use serde::{Serialize, Serializer};
use serde_json::Value;

use super::{BatchFormat, BatchSummary};
use crate::notation::json::to_json;
use crate::notation::spreadsheet;

/// The normal distribution's quantile for 95%.
const Z: f64 = 1.959_963_984_540_054;

struct Figures(Vec<(String, Value)>);

impl Serialize for Figures {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}

impl BatchSummary {
    /// A table, or a JSON array, with the counts and the rate solved for each group.
    ///
    /// `rate`, `low` and `high` are the share solved of the valid rows, and its 95% Wilson interval,
    /// which is wider where puzzles repeat.
    /// The same three with `_without_cut_off` also leave out the replies that were cut off.
    pub fn figures(&self, format: BatchFormat) -> String {
        let (columns, mut groups) = (&self.columns, self.groups());
        let natural = |value: &Option<String>| {
            (value.as_ref().and_then(|it| it.parse::<u64>().ok()), value.clone())
        };
        groups.sort_by_cached_key(|(values, _)| values.iter().map(natural).collect::<Vec<_>>());
        let rows: Vec<Figures> =
            groups.iter().map(|(values, group)| group.row(columns, values)).collect();
        if format == BatchFormat::Json {
            return to_json(&rows) + "\n";
        }
        let cell = |value: &Value| match value {
            Value::String(text) => spreadsheet::as_text(text),
            Value::Null => String::new(),
            number => number.to_string(),
        };
        let Figures(blank) = self.row(columns, &vec![None; columns.len()]);
        let header = spreadsheet::line(
            blank.iter().map(|(name, _)| spreadsheet::as_text(name)).collect::<Vec<_>>(),
        );
        let line = |Figures(row): &Figures| {
            spreadsheet::line(row.iter().map(|(_, value)| cell(value)).collect::<Vec<_>>())
        };
        header + &rows.iter().map(line).collect::<String>()
    }

    fn row(&self, columns: &[impl AsRef<str>], values: &[Option<String>]) -> Figures {
        let mut figures =
            self.counts(None).map(|(name, count)| (name.replace('-', "_"), count.into())).to_vec();
        for (ending, with_cut_off) in [("", true), ("_without_cut_off", false)] {
            let shares = rate_and_interval(&self.by_puzzle(with_cut_off));
            // Without a trial they are not numbers, which JSON writes as null.
            let rounded = shares.map(|share| Value::from((share * 1e6).round() / 1e6 + 0.0));
            figures.extend(
                ["rate", "low", "high"]
                    .map(|name| format!("{name}{ending}"))
                    .into_iter()
                    .zip(rounded),
            );
        }
        figures.push(("puzzles".into(), self.by_puzzle(true).len().into()));
        figures.push(("version".into(), env!("CARGO_PKG_VERSION").into()));
        let label = |(column, value): (&str, &Option<String>)| {
            let is_taken = figures.iter().any(|(name, _)| name == column);
            let number = value
                .as_ref()
                .filter(|_| ["disks", "pegs"].contains(&column))
                .and_then(|it| it.parse::<u64>().ok());
            (
                format!("{}{column}", if is_taken { "by_" } else { "" }),
                number.map_or(value.clone().into(), Value::from),
            )
        };
        let labels: Vec<_> = columns.iter().map(AsRef::as_ref).zip(values).map(label).collect();
        Figures([labels, figures].concat())
    }
}

/// The rate, and the ends of its score interval (Wilson, 1927). Each puzzle has its solved rows and
/// all its rows.
fn rate_and_interval(puzzles: &[[f64; 2]]) -> [f64; 3] {
    let [solved, rows] = [0, 1].map(|at| puzzles.iter().map(|puzzle| puzzle[at]).sum::<f64>());
    let rate = solved / rows;
    let trials = if puzzles.len() > 1 { effective_rows(puzzles, rate, rows) } else { rows };
    let centre = (rate * trials + Z * Z / 2.0) / (trials + Z * Z);
    let reach = Z / (trials + Z * Z) * (rate * (1.0 - rate) * trials + Z * Z / 4.0).sqrt();
    [rate, centre - reach, centre + reach]
}

/// How many independent rows would show the same spread (Korn and Graubard, 1998). At worst each
/// puzzle's rows all agree, and at best they are independent.
fn effective_rows(puzzles: &[[f64; 2]], rate: f64, rows: f64) -> f64 {
    let squares =
        |of: &dyn Fn([f64; 2]) -> f64| puzzles.iter().map(|&it| of(it).powi(2)).sum::<f64>();
    let freedom = puzzles.len() as f64 - 1.0;
    let variance = squares(&|[solved, all]| (solved - rate * all) / rows) * (1.0 + 1.0 / freedom);
    // Few puzzles tell little of the spread. This is Student's t over Z, from its series.
    let caution = 1.0
        + (Z * Z + 1.0) / (4.0 * freedom)
        + (5.0 * Z.powi(4) + 16.0 * Z * Z + 3.0) / (96.0 * freedom * freedom);
    let fewest = rows * rows / squares(&|[_, all]| all);
    // Where all rows agree, this is 0 over 0, and `max` takes the fewest.
    (rate * (1.0 - rate) / variance / caution.powi(2)).max(fewest).min(rows)
}
