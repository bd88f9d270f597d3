//! Telling a list from other prose by its shape alone, where none of its moves can be read.
//!
//! ```text
//! Final answer:
//! kleine Scheibe hinüber, große Scheibe hinüber, kleine Scheibe zurück
//! ```

use crate::read::notation::template::{FEWEST_LINES, are_alike};
use crate::read::text::lossy;

/// A list has begun within so many different clauses.
const MOST_CLAUSES: usize = 64;

/// The different clauses so far, each with the number of those like it.
#[derive(Debug, Default)]
pub(crate) struct UnreadList(Vec<(String, usize)>);

impl UnreadList {
    /// Takes a line of prose. True once several clauses are alike.
    pub(crate) fn is_shown_by(&mut self, prose: &[u8]) -> bool {
        lossy(prose)
            .split([',', ';'])
            .map(without_label)
            .filter(|clause| (7..200).contains(&clause.len()))
            .any(|clause| {
                if let Some((_, count)) = self.0.iter_mut().find(|it| are_alike(&it.0, clause)) {
                    *count += 1;
                    return *count >= FEWEST_LINES;
                }
                self.0.extend((self.0.len() < MOST_CLAUSES).then(|| (clause.into(), 1)));
                false
            })
    }
}

fn without_label(clause: &str) -> &str {
    clause.rsplit(':').next().unwrap_or(clause).trim()
}
