//! The fast path: a long solution is the same six stretches of text over and over.
//!
//! Between two moves of large disks the smallest twelve travel as a tower, in one of six
//! directions. Each direction is rendered once, and from then on the writer is only handed
//! pointers to it.

use std::cell::OnceCell;
use std::io::{self, IoSlice};

use super::rows::RowWriter;
use crate::puzzle::{Disk, Move};
use crate::solve::gather::Leg;
use crate::solve::tower::Tower;

/// Six blocks of this many disks still fit a core's own cache.
const BLOCK_DISKS: u32 = 12;
const BLOCK_MOVES: u128 = (1 << BLOCK_DISKS) - 1;
/// Blocks and single moves handed over in one call.
const PIECES_A_WRITE: usize = 64;

type Blocks = [[OnceCell<Vec<u8>>; 3]; 3];

pub(super) fn write(legs: Vec<Leg>, mut most: u128, rows: &mut RowWriter) -> io::Result<()> {
    let blocks = Blocks::default();
    for leg in legs {
        match leg {
            _ if most == 0 => break,
            Leg::Move(step) => write_singly([step], &mut most, rows)?,
            Leg::Tower(tower) if tower.disks < BLOCK_DISKS => {
                write_singly(tower.moves(), &mut most, rows)?
            }
            Leg::Tower(tower) => write_tower(tower, &blocks, &mut most, rows)?,
        }
    }
    Ok(())
}

fn write_singly(
    moves: impl IntoIterator<Item = Move>,
    most: &mut u128,
    rows: &mut RowWriter,
) -> io::Result<()> {
    for (_, step) in (0..*most).zip(moves) {
        rows.write_move(step)?;
        *most -= 1;
    }
    Ok(())
}

/// Treats the block as the smallest disk of a shorter tower.
fn write_tower(
    tower: Tower,
    blocks: &Blocks,
    most: &mut u128,
    rows: &mut RowWriter,
) -> io::Result<()> {
    let style = rows.style.clone();
    let block = |Move { from, to, .. }| Tower { disks: BLOCK_DISKS, from, to };
    let enlarged = |step: Move| Move { disk: Disk(step.disk.0 + BLOCK_DISKS - 1), ..step };
    let render = |moves: &mut dyn Iterator<Item = Move>| {
        let mut text = Vec::new();
        moves.for_each(|step| style.push_row(&mut text, step));
        text
    };
    let mut pieces = Tower { disks: tower.disks - BLOCK_DISKS + 1, ..tower }.moves().peekable();
    while *most > BLOCK_MOVES * PIECES_A_WRITE as u128 && pieces.peek().is_some() {
        let texts: Vec<std::borrow::Cow<[u8]>> = (pieces.by_ref().take(PIECES_A_WRITE))
            .map(|piece| {
                if piece.disk == Disk(1) {
                    *most -= BLOCK_MOVES;
                    blocks[piece.from.index()][piece.to.index()]
                        .get_or_init(|| render(&mut block(piece).moves()))
                        .into()
                } else {
                    *most -= 1;
                    render(&mut [enlarged(piece)].into_iter()).into()
                }
            })
            .collect();
        rows.write_rows(&mut texts.iter().map(|text| IoSlice::new(text)).collect::<Vec<_>>())?;
    }
    for piece in pieces {
        match piece.disk {
            _ if *most == 0 => break,
            Disk(1) => write_singly(block(piece).moves(), most, rows)?,
            _ => write_singly([enlarged(piece)], most, rows)?,
        }
    }
    Ok(())
}
