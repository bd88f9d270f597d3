//! The positions that a reply states between its moves. They are compared, and never played.

use super::fault::{Fault, Reason};
use super::replay::Replay;
use crate::puzzle::Disk;
use crate::read::{Board, Spot};

impl Replay<'_> {
    /// Notes the first stated position that is not the true one.
    pub(super) fn compare(&mut self, stated: &Board, spot: Spot) {
        // Under other names, the order in which a board shows the pegs is a guess.
        let has_own_names = self.rubric.names.as_ref().is_some_and(|names| names.own().is_some());
        let knows_order = self.naming.counts_pegs() || has_own_names;
        if self.false_position.is_some() || self.violations > 0 || !knows_order {
            return;
        }
        let why = match &stated.homes {
            Err(_) => None,
            Ok(_) if !stated.is_in_order => Some("a peg's disks are not in order of size".into()),
            Ok(homes) => {
                let mut disks = self.position.homes().iter().zip(homes).enumerate();
                disks.find(|(_, (real, meaning))| real != meaning).map(
                    |(index, (&real, &meaning))| {
                        let (disk, names) = (Disk::at(index), self.names());
                        format!(
                            "disk {disk} is on peg {}, not on peg {}",
                            names.label(real),
                            names.label(meaning)
                        )
                    },
                )
            }
        };
        self.false_position = why
            .map(|why| Box::new(Fault::at(Reason::FalsePosition, why.into(), self.played, spot)));
    }
}
