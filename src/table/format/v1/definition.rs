//! The game and its group, as a table stores them. This is the only use of bincode.

use bincode::{Decode, Encode, config};

use crate::game::symmetry::{Group, Perm};
use crate::game::{
    Board, CellSet, Ending, Game, Goal, Metric, Model, Player, Scoring, Turns, Winner,
};
use crate::table::format::v1::Symmetry;
use crate::table::format::{Decoded, Definition, damaged};

/// Without a limit, a forged length would make bincode allocate it.
const CONFIG: config::Configuration<
    config::LittleEndian,
    config::Varint,
    config::Limit<{ 64 << 20 }>,
> = config::standard().with_limit();

const WINNERS: [Winner; 3] = [Winner::First, Winner::Second, Winner::Draw];

/// The order and types of these fields are the file format.
#[derive(Encode, Decode)]
struct Stored {
    name: String,
    board: StoredBoard,
    first_sets: Vec<u64>,
    /// `None` where they are the first player's.
    second_sets: Option<Vec<u64>>,
    completing_wins: bool,
    second_moves: Vec<bool>,
    out_of_turns: u8,
    black_is_second: Option<bool>,
    generators: Vec<Vec<u8>>,
    is_full_group: bool,
    from_ply: u8,
}

#[derive(Encode, Decode)]
enum StoredBoard {
    Graph(usize, Vec<(usize, usize)>),
    Grid(Vec<usize>),
    Named(Vec<String>),
}

pub fn encode(definition: &Definition) -> std::io::Result<Vec<u8>> {
    let play = definition.game.model();
    let narrow = |sets: &[CellSet]| sets.iter().map(|set| set.narrow()).collect();
    let stored = Stored {
        name: definition.game.name().to_owned(),
        board: match definition.game.board().clone() {
            Board::Graph { vertices, edges } => StoredBoard::Graph(vertices, edges),
            Board::Grid { sides } => StoredBoard::Grid(sides),
            Board::Named { names } => StoredBoard::Named(names),
        },
        first_sets: narrow(&play.sets[0]),
        second_sets: (play.sets[0] != play.sets[1]).then(|| narrow(&play.sets[1])),
        completing_wins: play.ending.completing_wins(),
        second_moves: definition
            .game
            .movers()
            .iter()
            .map(|&mover| mover == Player::Second)
            .collect(),
        out_of_turns: play.out_of_turns as u8,
        black_is_second: definition.game.black().map(|black| black == Player::Second),
        generators: definition
            .symmetry
            .group()
            .generators()
            .iter()
            .map(|perm| perm.0[..play.cells].to_vec())
            .collect(),
        is_full_group: definition.is_full_group,
        from_ply: definition.from_ply as u8,
    };
    bincode::encode_to_vec(stored, CONFIG).map_err(std::io::Error::other)
}

/// The rules that version 1 lacks, for the version that has them.
#[derive(Default)]
pub struct LaterRules {
    pub first_moves: Option<CellSet>,
    pub scoring: Option<Scoring>,
    pub lead: Option<i32>,
    pub is_one_colour: bool,
}

pub fn decode(bytes: &[u8], later: LaterRules) -> Decoded<Definition> {
    check(bytes, later).map_err(|reason| damaged(format!("in the game's definition, {reason}")))
}

fn check(
    bytes: &[u8],
    LaterRules {
        first_moves,
        scoring,
        lead,
        is_one_colour,
    }: LaterRules,
) -> Result<Definition, String> {
    let (stored, length): (Stored, _) =
        bincode::decode_from_slice(bytes, CONFIG).map_err(|_| "a field cannot be decoded")?;
    if length != bytes.len() {
        return Err("bytes are left over".into());
    }
    let board = match stored.board {
        StoredBoard::Graph(vertices, edges) => Board::Graph { vertices, edges },
        StoredBoard::Grid(sides) => Board::Grid { sides },
        StoredBoard::Named(names) => Board::Named { names },
    };
    let player = |is_second: bool| Player::BOTH[usize::from(is_second)];
    let cells = board.cells();
    if cells > 64 {
        return Err("there are more than 64 cells".into());
    }
    let play = Model {
        goal: lead.map_or(Goal::HoldOne, Goal::Lead),
        cells,
        sets: [
            stored.first_sets.clone(),
            stored.second_sets.unwrap_or(stored.first_sets),
        ]
        .map(|sets| sets.into_iter().map(CellSet::from).collect()),
        first_moves: first_moves.unwrap_or(CellSet::below(cells)),
        ending: Ending::from_stored(stored.completing_wins, scoring)?,
        turns: if is_one_colour {
            Turns::OneColour
        } else {
            Turns::Listed(stored.second_moves.into_iter().map(player).collect())
        },
        out_of_turns: *WINNERS
            .get(usize::from(stored.out_of_turns))
            .ok_or("the final result is unknown")?,
    };
    let game =
        Game::new(stored.name, board, play, stored.black_is_second.map(player))?.with_named_bias();
    let generators = stored
        .generators
        .iter()
        .map(|images| Perm::from_images(images).filter(|_| images.len() == cells));
    // Each generator that a search keeps at least doubles the group.
    let generators = generators
        .collect::<Option<Vec<Perm>>>()
        .filter(|generators| generators.len() <= 64);
    let group = generators
        .map(Group::new)
        .filter(Group::is_practical)
        .ok_or("the symmetries are not valid")?;
    let from_ply = usize::from(stored.from_ply);
    if from_ply > game.turns() {
        return Err("the first ply is past the last".into());
    }
    Ok(Definition {
        game,
        symmetry: Symmetry::new(group, cells),
        is_full_group: stored.is_full_group,
        from_ply,
        metric: Metric::Distance,
    })
}
