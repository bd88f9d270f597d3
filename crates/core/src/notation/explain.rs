//! Why a move is illegal, in words about the pegs and disks at hand.

use super::PegNames;
use crate::error::wording::counted;
use crate::puzzle::{Disk, IllegalMove, Move, Peg, Position, Rules};

/// A move as somebody tried it, which need not name its disk.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct TriedMove {
    pub disk: Option<Disk>,
    pub from: Peg,
    pub to: Peg,
}

impl From<Move> for TriedMove {
    fn from(step: Move) -> Self {
        Self { disk: Some(step.disk), from: step.from, to: step.to }
    }
}

impl TriedMove {
    pub(crate) fn explain(
        self,
        why: IllegalMove,
        rules: Rules,
        position: &Position,
        names: &PegNames,
    ) -> String {
        let name = |peg| names.label(peg);
        let top = |peg| position.top(peg).map_or(0, Disk::number);
        let Self { disk, from, to } = self;
        let last = Peg(position.pegs() as u8 - 1);
        match why {
            IllegalMove::NoSuchPeg => match &names {
                PegNames::Own(own) => {
                    format!("there is no such peg: the pegs are {}", own.in_words())
                }
                _ => {
                    format!("there is no such peg: the pegs are {} to {}", name(Peg::A), name(last))
                }
            },
            IllegalMove::NoSuchDisk => format!(
                "there is no such disk: the puzzle has {}, numbered from 1",
                counted(position.disks(), "disk")
            ),
            IllegalMove::EmptyPeg => format!("peg {} is empty", name(from)),
            IllegalMove::NotOnTop => {
                match disk.and_then(|disk| Some((disk, position.peg_of(disk)?))) {
                    Some((disk, home)) if home != from => {
                        format!("disk {disk} is on peg {}, not on peg {}", name(home), name(from))
                    }
                    _ => format!(
                        "disk {} lies under disk {} on peg {}",
                        disk.map_or(0, Disk::number),
                        top(from),
                        name(from)
                    ),
                }
            }
            IllegalMove::SamePeg => format!("disk {} is on peg {} already", top(from), name(from)),
            IllegalMove::ForbiddenByRules => {
                let rule = match rules {
                    Rules::Cyclic => "a disk moves one peg forward".into(),
                    Rules::Star => format!("every move leaves or enters peg {}", name(Peg::A)),
                    Rules::Own(_) => "a disk makes only the moves listed".into(),
                    _ => "a disk moves to a neighbouring peg".into(),
                };
                format!(
                    "under the {rules} rules {rule}, so not from {} to {}",
                    name(from),
                    name(to)
                )
            }
            IllegalMove::LargerOnSmaller => {
                format!("disk {} cannot go on the smaller disk {}", top(from), top(to))
            }
        }
    }
}
