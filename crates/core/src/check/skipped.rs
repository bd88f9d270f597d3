//! The mentions of moves that were not played.

use super::fault::Spot;
use crate::short_sort::sort_short;

#[derive(Debug, Clone, Default, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Skipped {
    pub count: u64,
    /// In the order of their lines.
    pub first: Vec<Mention>,
}

#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Mention {
    pub line: u64,
    pub text: String,
    pub why: &'static str,
}

impl Skipped {
    pub(super) const MOST_QUOTED: usize = 16;

    pub(super) fn add(&mut self, spot: Spot, why: &'static str) {
        self.count += 1;
        let place = self.first.partition_point(|mention| mention.line <= spot.line);
        if place < Self::MOST_QUOTED {
            self.first.insert(place, Mention { line: spot.line, text: spot.quote(), why });
            self.first.truncate(Self::MOST_QUOTED);
        }
    }

    pub(super) fn merge(&mut self, other: Self) {
        self.count += other.count;
        self.first.extend(other.first);
        sort_short(&mut self.first, |mention| mention.line);
        self.first.truncate(Self::MOST_QUOTED);
    }
}
