//! The value of every move of many positions, for people who train agents.

use rayon::prelude::*;
use simtb::oracle::Source;
use simtb::{Cancel, Cell, Oracle, Winner};

use crate::errors::{Result, bad_input};

/// In place of a winner and of plies, where a cell is no legal move.
const ILLEGAL: i16 = -2;

/// For each position and cell, the winner and the plies as native 16-bit numbers. A mask is `width` bytes.
pub fn values(
    oracle: &dyn Oracle,
    [first, second]: [&[u8]; 2],
    width: usize,
    cancel: &Cancel,
) -> Result<Vec<u8>> {
    let game = oracle.game();
    if game.has_length() {
        return Err(bad_input(
            "a game of length has no winners; `probe` gives the length after each move",
        ));
    }
    let cells: Vec<Cell> = game.cells().collect();
    let members = |mask: &[u8]| -> Result<Vec<Cell>> {
        let bits = (0..8 * width).filter(|bit| mask[bit / 8] >> (bit % 8) & 1 == 1);
        let off_board = || bad_input("a mask has a bit past the last cell");
        bits.map(|bit| cells.get(bit).copied().ok_or_else(off_board))
            .collect()
    };
    let fill = |(at, row): (usize, &mut [[[u8; 2]; 2]])| {
        if cancel.is_cancelled() {
            return Err(bad_input("the work was stopped"));
        }
        let [first, second] = [first, second].map(|masks| members(&masks[at * width..][..width]));
        for choice in oracle
            .probe(game.position_of_cells(&first?, &second?)?)?
            .moves
        {
            let winner = i16::from(choice.value.winner == Winner::First)
                - i16::from(choice.value.winner == Winner::Second);
            let plies = choice.value.plies.map_or(-1, |plies| plies as i16);
            // The end of a turn is a move that has no column.
            if let Some(place) = row.get_mut(choice.cell.index()) {
                *place = [winner, plies].map(i16::to_ne_bytes);
            }
        }
        Ok(())
    };
    let mut rows = vec![[ILLEGAL.to_ne_bytes(); 2]; first.len() / width * cells.len()];
    // A search has every core already.
    match oracle.source() {
        Source::Prover => rows
            .chunks_mut(cells.len())
            .enumerate()
            .try_for_each(fill)?,
        _ => rows
            .par_chunks_mut(cells.len())
            .enumerate()
            .try_for_each(fill)?,
    }
    Ok(rows.into_flattened().into_flattened())
}
