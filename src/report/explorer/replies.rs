//! The replies that are for the page alone. None needs a value, so a game can be played while it is being solved.
use serde_json::{Value as Json, json};

use crate::base::error::Result;
use crate::catalogue::Notation;
use crate::game::{Cell, CellSet, Game, Player, Position};
use crate::oracle::Oracle;
use crate::report::picture::{Notes, SetList};
use crate::strategy::Strategy;

const WEIGHTS_SHOWN: usize = 40;

fn names(notation: Notation, cells: impl IntoIterator<Item = Cell>) -> Json {
    cells
        .into_iter()
        .map(|cell| notation.cell_name(cell))
        .collect()
}

/// The moves from `start`, and all that a board shows before and after each.
pub fn replay(notation: Notation, start: Position, moves: &[Cell]) -> Result<Json> {
    let game = notation.game();
    let mut position = start;
    let mut played = Vec::new();
    let mut positions = vec![step(notation, start, None)];
    for &cell in moves {
        let player = game.mover_at(position).map(Player::as_str);
        position = notation.play(position, cell)?;
        // An offer, or the end of a turn, is a move that takes no cell.
        let number = if game.model().turns.have_phases() {
            played.len() + 1
        } else {
            position.ply()
        };
        played
            .push(json!({"ply": position.ply(), "number": number, "player": player, "move": notation.cell_name(cell)}));
        positions.push(step(notation, position, Some(cell)));
    }
    Ok(json!({"moves": played, "positions": positions}))
}

fn step(notation: Notation, position: Position, last_move: Option<Cell>) -> Json {
    let game = notation.game();
    let notes = Notes::of(game, position);
    let mover = game
        .status(position)
        .to_move()
        .filter(|_| notes.decided_for.is_none());
    let ending = |reader: Option<Player>| match notes.decided_for {
        Some(winner) => {
            let verdict = reader.map(|reader| {
                if reader == winner {
                    "You won: "
                } else {
                    "You lost: "
                }
            });
            notes
                .remark
                .as_ref()
                .map(|remark| format!("{}{remark}", verdict.unwrap_or_default()))
        }
        None => game.ending(position, last_move, reader, notation),
    };
    let set = |&(set, blocked): &(CellSet, bool)| json!({"cells": names(notation, Cell::all_in(set)), "blocked": blocked});
    let list = |list: &SetList| json!({"title": list.title, "sets": list.sets.iter().map(set).collect::<Json>()});
    json!({
        "position": notation.format(position),
        "to_move": mover.map(Player::as_str),
        "left_in_turn": (position.ply()..game.turns()).take_while(|&ply| game.mover(ply) == mover).count(),
        "legal": names(notation, game.moves(position).filter(|_| mover.is_some())),
        "owned": Player::BOTH.map(|player| names(notation, position.cells(player))),
        "completing": Player::BOTH.map(|player| names(notation, game.completing_cells(position, player))),
        "completed": names(notation, Cell::all_in(notes.lit)),
                "cut_off": names(notation, Cell::all_in(notes.cut_off)),
        "scores": game.scores(position),
        "remark": notes.remark.as_ref().filter(|_| notes.decided_for.is_none()),
        "lists": notes.lists.iter().map(list).collect::<Json>(),
        "ending": mover.is_none().then(|| json!({
            "first": ending(Some(Player::First)),
            "second": ending(Some(Player::Second)),
            "onlooker": ending(None),
        })),
    })
}

/// Why a strategy picks its moves.
pub fn reasons(
    oracle: &dyn Oracle,
    notation: Notation,
    strategy: &dyn Strategy,
    position: Position,
) -> Result<Json> {
    let explanation = strategy.explain(oracle, position)?;
    let moves = explanation.moves.iter().map(|judged| {
        let rule = explanation.rule_of(judged.verdict);
        json!({"move": notation.cell_name(judged.cell), "scores": judged.scores, "eliminated_by": rule})
    });
    let weighs = explanation
        .rules
        .iter()
        .any(|rule| rule.split(' ').any(|word| word == "potential"));
    let mover = oracle.game().status(position).to_move().filter(|_| weighs);
    Ok(json!({
        "rules": explanation.rules,
        "chosen": names(notation, explanation.chosen()),
        "moves": moves.collect::<Json>(),
        "weights": mover.map(|mover| weights(oracle.game(), notation, position, mover)),
    }))
}

/// The sets that the feature `potential` adds up, the heaviest first.
fn weights(game: &Game, notation: Notation, position: Position, mover: Player) -> Json {
    let maker = if game.set_masks(mover.opponent()).is_empty() {
        mover
    } else {
        mover.opponent()
    };
    let open = game
        .set_masks(maker)
        .iter()
        .filter(|set| !set.meets(position.mask(maker.opponent())));
    let mut sets: Vec<_> = open
        .map(|&set| (set, 0.5_f64.powi((set - position.taken()).len() as i32)))
        .collect();
    sets.sort_by(|a, b| b.1.total_cmp(&a.1));
    let entry = |&(set, weight): &(CellSet, f64)| json!({"cells": names(notation, Cell::all_in(set)), "weight": weight});
    json!({
        "player": maker.as_str(),
        "count": sets.len(),
        "total": sets.iter().map(|(_, weight)| weight).sum::<f64>(),
        "sets": sets.iter().take(WEIGHTS_SHOWN).map(entry).collect::<Json>(),
    })
}
