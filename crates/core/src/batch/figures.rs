//! A batch's summary as figures for a paper: the rate solved, with its confidence interval.

use serde::{Serialize, Serializer};
use serde_json::Value;

use super::{BatchFormat, BatchSummary};
use crate::check::Verdict;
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
    /// A table, or a JSON array, with the counts and the rate solved for each group. `columns` are those
    /// of [`group_by`](crate::Checker::group_by).
    ///
    /// `rate`, `low` and `high` are the share solved of the valid rows, and its 95% Wilson interval.
    /// The same three with `_without_cut_off` also leave out the replies that were cut off.
    ///
    /// ```
    /// # use hanoi_core::*;
    /// let checker = Checker::new(&Puzzle::classic(1)?).group_by(["disks"]);
    /// let summary = checker.check_batch(&b"answer\nA->C\nA->B"[..], &mut Vec::new(), BatchFormat::Json, &Control::new())?;
    /// assert!(summary.figures(&["disks"], BatchFormat::Json).contains(r#""rate":0.5,"low":0.094531,"high":0.905469"#));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn figures(&self, columns: &[impl AsRef<str>], format: BatchFormat) -> String {
        let mut groups = self.groups();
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
        let valid = self.rows(None) - self.with_verdict(None, Verdict::Invalid);
        for (ending, trials) in [("", valid), ("_without_cut_off", valid - self.cut_off(None))] {
            let shares = wilson(self.with_verdict(None, Verdict::Solved), trials);
            // Without a trial they are not numbers, which JSON writes as null.
            let rounded = shares.map(|share| Value::from((share * 1e6).round() / 1e6 + 0.0));
            figures.extend(
                ["rate", "low", "high"]
                    .map(|name| format!("{name}{ending}"))
                    .into_iter()
                    .zip(rounded),
            );
        }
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

/// The rate, and the ends of its score interval (Wilson, 1927).
fn wilson(successes: u64, trials: u64) -> [f64; 3] {
    let (hits, trials) = (successes as f64, trials as f64);
    let centre = (hits + Z * Z / 2.0) / (trials + Z * Z);
    let reach = Z / (trials + Z * Z) * (hits * (trials - hits) / trials + Z * Z / 4.0).sqrt();
    [hits / trials, centre - reach, centre + reach]
}
