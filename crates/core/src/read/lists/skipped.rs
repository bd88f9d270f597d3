//! The mentions of moves that were not played.

use serde::Serialize;

use super::entry::Spot;
use crate::read::notation::meaning::Skip;

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Skipped {
    pub count: u64,
    /// In the order of their lines.
    pub first: Vec<Mention>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Mention {
    pub line: u64,
    pub text: String,
    #[cfg_attr(test, ts(as = "String"))]
    pub why: Skip,
}

impl Skipped {
    pub(crate) const MOST_QUOTED: usize = 16;

    pub(crate) fn add(&mut self, spot: Spot, why: Skip) {
        self.count += 1;
        let place = self.first.partition_point(|mention| mention.line <= spot.line);
        if place < Self::MOST_QUOTED {
            self.first.insert(place, Mention { line: spot.line, text: spot.quote(), why });
            self.first.truncate(Self::MOST_QUOTED);
        }
    }

    pub(crate) fn merge(&mut self, other: Self) {
        self.count += other.count;
        self.first.extend(other.first);
        self.first.sort_by_key(|mention| mention.line);
        self.first.truncate(Self::MOST_QUOTED);
    }
}
