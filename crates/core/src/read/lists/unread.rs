//! Telling a list from other prose by its shape alone, where none of its moves can be read.
//!
//! ```text
//! Final answer:
//! kleine Scheibe hinüber, große Scheibe hinüber, kleine Scheibe zurück
//! ```

use crate::read::notation::mentions::is_foreign;
use crate::read::notation::template::{FEWEST_LINES, are_alike};
use crate::read::text::lossy;
use crate::read::tokens::cursor::with_tokens;
use crate::read::tokens::vocabulary::Vocabulary;

/// A list has begun within so many different clauses.
const MOST_CLAUSES: usize = 64;

/// The different clauses so far, each with the number of those like it.
#[derive(Debug, Default)]
pub(crate) struct UnreadList(Vec<(String, usize)>);

impl UnreadList {
    /// Takes a line that has no move. True once several clauses are alike. English is left to the
    /// scanner of mentions.
    pub(crate) fn is_shown_by(&mut self, line: &[u8], vocabulary: &Vocabulary) -> bool {
        let line = lossy(line);
        let clauses =
            line.split([',', ';', '.', '。', '，']).filter_map(|it| it.rsplit(':').next());
        let is_foreign = |it: &&str| it.len() < 200 && with_tokens(it, vocabulary, is_foreign);
        clauses.filter(is_foreign).any(|clause| {
            if let Some((_, count)) = self.0.iter_mut().find(|it| are_alike(&it.0, clause)) {
                *count += 1;
                return *count >= FEWEST_LINES;
            }
            self.0.extend((self.0.len() < MOST_CLAUSES).then(|| (clause.into(), 1)));
            false
        })
    }
}
