//! Tables of counts with a bar beside each.

use std::fmt::{self, Display};

use hanoi_core::Count;

use crate::output::{ACCENT, STRONG};

const BAR_CELLS: f64 = 40.0;

/// A row for each label and count. It is made as it is written, because there can be millions.
pub struct BarChart<Rows>(pub [&'static str; 2], pub Rows);

impl<Label: Display, Rows: Iterator<Item = (Label, Count)> + Clone> Display for BarChart<Rows> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self([labels, counts], rows) = self;
        let peak = rows.clone().map(|(_, count)| count).max().unwrap_or_default().to_string();
        let last = rows.clone().last().map_or(String::new(), |(label, _)| label.to_string());
        let (left, right, peak) =
            (labels.len().max(last.len()), counts.len().max(peak.len()), log10(&peak));
        writeln!(f, "{STRONG}{labels:>left$}  {counts:>right$}{STRONG:#}")?;
        for (label, count) in rows.clone() {
            let digits = count.to_string();
            // Even the smallest count shows a sliver.
            let eighths =
                ((10f64.powf(log10(&digits) - peak) * BAR_CELLS * 8.0).round() as usize).max(1);
            let bar =
                "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8];
            writeln!(f, "{label:>left$}  {digits:>right$}  {ACCENT}{bar}{ACCENT:#}")?;
        }
        Ok(())
    }
}

/// From the digits, because a count may be beyond any float.
fn log10(digits: &str) -> f64 {
    let (leading, rest) = digits.split_at(digits.len().min(15));
    leading.parse::<f64>().unwrap_or(1.0).log10() + rest.len() as f64
}
