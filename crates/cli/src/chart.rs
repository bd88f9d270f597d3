//! Tables of counts with a bar beside each.

use hanoi_core::Count;

use crate::output::{ACCENT, json_object, paint, table};

const BAR_CELLS: f64 = 40.0;

/// A row for each label and count. Even the smallest count above 0 shows a sliver.
pub fn bar_chart(header: [&str; 2], counts: impl IntoIterator<Item = (u64, Count)>) -> String {
    let rows: Vec<[String; 2]> =
        counts.into_iter().map(|(label, count)| [label.to_string(), count.to_string()]).collect();
    let peak = rows.iter().map(|[_, digits]| log10(digits)).fold(0.0, f64::max);
    let mut lines = table(header, &rows);
    for (line, [_, digits]) in lines[1..].iter_mut().zip(&rows) {
        let eighths =
            ((10f64.powf(log10(digits) - peak) * BAR_CELLS * 8.0).round() as usize).max(1);
        let bar = "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8];
        *line += &format!("  {}", paint(ACCENT, bar));
    }
    lines.join("\n") + "\n"
}

/// From the digits, because a count may be beyond any float.
fn log10(digits: &str) -> f64 {
    let (leading, rest) = digits.split_at(digits.len().min(15));
    leading.parse::<f64>().unwrap_or(1.0).log10() + rest.len() as f64
}

pub fn by_length_json(counts: impl IntoIterator<Item = (u64, Count)>) -> String {
    json_object(counts.into_iter().map(|(length, count)| (length, count.to_json())))
}
