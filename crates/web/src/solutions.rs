//! A puzzle's solutions, for the Explore view.

use hanoi_core::{Count, Explorer, Finding, Lengths, Seek};
use wasm_bindgen::prelude::*;

use crate::progress::reporting;
use crate::puzzle::Puzzle;
use crate::refusal::{Refusal, Result};
use crate::shapes::{Numbered, flatten, json};

#[wasm_bindgen]
impl Puzzle {
    /// The first solutions that a walk finds.
    pub fn explore(&self, limit: u32) -> Result<String> {
        let walk = Explorer::new(&self.0).limit(limit.into()).start(&reporting())?;
        let solutions = walk.filter_map(|finding| {
            if let Finding::Solution(moves) = finding { Some(flatten(moves)) } else { None }
        });
        Ok(json(&solutions.collect::<Vec<_>>()))
    }

    /// Each length, with the number of solutions that have it.
    pub fn lengths(&self) -> Result<String> {
        let counts = Explorer::new(&self.0).count_by_length(&reporting())?;
        Ok(json(&counts.into_iter().collect::<Vec<(u64, Count)>>()))
    }

    /// The solution after so many, or the first of a length, or a random one.
    pub fn pick(
        &self,
        skip: Option<String>,
        length: Option<u32>,
        seed: Option<u32>,
    ) -> Result<String> {
        let mut explorer = Explorer::new(&self.0).seek(Seek::Lazy);
        if let Some(skip) = skip {
            explorer = explorer.skip(skip.parse()?);
        }
        if let Some(length) = length {
            explorer = explorer.lengths(Lengths::Exactly(length.into()));
        }
        if let Some(seed) = seed {
            explorer = explorer.sample(1).seed(seed.into());
        }
        let found = explorer.select(&reporting())?.next();
        let found = found.ok_or_else(|| Refusal("there is no such solution".into()))??;
        let moves = flatten(found.solution().moves());
        Ok(json(&Numbered {
            number: found.number().map(Count::to_string).unwrap_or_default(),
            moves,
        }))
    }
}
