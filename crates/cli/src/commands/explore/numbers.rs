//! The numbers of the solutions listed, which JSON gives after the last of them.

use std::fmt::{self, Display};

use hanoi_core::Count;

/// Runs of consecutive numbers, each from its first to just past its last. So a listing in order
/// takes no memory, however long it is.
#[derive(Default)]
pub struct Numbers(Vec<(Count, Count)>);

impl Numbers {
    pub fn push(&mut self, number: &Count) {
        let next = number + &1.into();
        match self.0.last_mut() {
            Some((_, end)) if end == number => *end = next,
            _ => self.0.push((number.clone(), next)),
        }
    }
}

/// As the elements of a JSON array.
impl Display for Numbers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut separator = "";
        for (first, end) in &self.0 {
            let run = std::iter::successors(Some(first.clone()), |number| Some(number + &1.into()));
            for number in run.take_while(|number| number < end) {
                write!(f, "{}{}", std::mem::replace(&mut separator, ","), number.to_json())?;
            }
        }
        Ok(())
    }
}
