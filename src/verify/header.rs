//! What a proof and a certificate both start with: the rules, some symmetries and a position.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};

use super::assertion::Assertion;
use super::bounded::Bounded;
use crate::base::error::excerpt;
use crate::catalogue::Notation;
use crate::game::symmetry::{WidePerm, preserves};
use crate::game::{
    Board, Cell, CellSet, Connection, Connections, Ending, Game, Goal, Kind, MAX_CELLS, MAX_SETS,
    Model, Offers, Phase, Player, Position, Scoring, Turns, Winner,
};
use crate::verify::Fault;

pub(crate) const PROOF_VERSION: u32 = 3;
pub(super) const CERTIFICATE_VERSION: u32 = 1;
const SCORINGS: [&str; 3] = ["sets", "clique", "degree"];

/// Far more than the prover lists.
const MAX_SYMMETRIES: usize = 10_000;

pub(super) type Names = Bounded<String, MAX_CELLS>;

/// A certificate's replies at one position.
#[derive(Deserialize)]
pub(super) struct Decision {
    pub position: [Names; 2],
    pub replies: Names,
}

/// A game in which Maker wants a path from one of some cells to one of some others.
#[derive(Serialize, Deserialize)]
struct Graph {
    maker: String,
    from: Names,
    to: Names,
    edges: Bounded<[String; 2], { MAX_CELLS * MAX_CELLS }>,
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Header {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub proof: Option<u32>,
    #[serde(skip_serializing)]
    pub(super) certificate: Option<u32>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    winner: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    to_move: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) plies: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) value: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    nimber: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    length: Option<u16>,
    /// In a game of length, who wants it short. `completing` is then `wins` if the sets are to be met.
    #[serde(skip_serializing_if = "Option::is_none")]
    min: Option<String>,
    pub game: String,
    cells: Names,
    /// Each stays as text until it is read, since a list of names takes many times the room.
    sets: [Bounded<Box<RawValue>, MAX_SETS>; 2],
    #[serde(skip_serializing_if = "Option::is_none")]
    connection: Option<Graph>,
    completing: String,
    /// In a proof that has lines they run from `start`, and otherwise from the empty board.
    turns: Names,
    out_of_turns: String,
    first_moves: Option<Names>,
    #[serde(skip_serializing_if = "Option::is_none")]
    scoring: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lead: Option<i32>,
    /// Where the turns are not the usual ones.
    #[serde(skip_serializing_if = "Option::is_none")]
    way: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    bias: Option<[u16; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    offered: Option<Names>,
    #[serde(skip_serializing_if = "Option::is_none")]
    taken: Option<u8>,
    symmetries: Bounded<Names, MAX_SYMMETRIES>,
    start: [Names; 2],
    #[serde(default, skip_serializing)]
    pub(super) side: String,
    #[serde(default, skip_serializing)]
    pub(super) guarantees: String,
    #[serde(default, skip_serializing)]
    pub(super) decisions: Vec<Decision>,
}

/// A header whose parts have been checked.
pub(super) struct Setting {
    pub game: Game,
    pub symmetries: Vec<WidePerm>,
    pub start: Position,
    /// Who moves at each ply from `start` on.
    pub turns: Vec<Player>,
    /// Who is to move, where `start` is a handicap.
    pub starter: Option<Player>,
    numbers: FxHashMap<String, usize>,
}

impl Header {
    /// Each of `symmetries` gives the image of every cell.
    pub fn new(notation: Notation, symmetries: &[Vec<Cell>], start: Position) -> Header {
        let game = notation.game();
        let all: Names = game.cells().map(|cell| notation.cell_name(cell)).collect();
        let names = |cells: CellSet| {
            cells
                .members()
                .map(|cell| all[cell].clone())
                .collect::<Names>()
        };
        let text = |set: &CellSet| to_raw_value(&names(*set)).ok();
        let images = |images: &Vec<Cell>| {
            images
                .iter()
                .map(|&cell| notation.cell_name(cell))
                .collect()
        };
        let graph = |(maker, Connections { makers, .. }): (Player, &Connections)| Graph {
            maker: maker.to_string(),
            from: names(makers.ends[0]),
            to: names(makers.ends[1]),
            edges: makers
                .edges()
                .map(|edge| edge.map(|cell| all[cell].clone()))
                .collect(),
        };
        let sets = |player| {
            if game.connections().is_some() {
                &[]
            } else {
                game.set_masks(player)
            }
        };
        Header {
            connection: game.connections().map(graph),
            game: game.name().to_owned(),
            cells: names(game.all_cells()),
            sets: Player::BOTH.map(|player| sets(player).iter().filter_map(text).collect()),
            min: game.min().as_ref().map(Player::to_string),
            completing: if game.completing_wins()
                || game.has_length() && game.model().goal.meeter().is_some()
            {
                "wins"
            } else {
                "loses"
            }
            .to_owned(),
            turns: game.movers().iter().map(Player::to_string).collect(),
            out_of_turns: game.out_of_turns().to_string(),
            first_moves: Some(names(if game.has_length() {
                game.all_cells()
            } else {
                game.legal(Position::START)
            })),
            scoring: game
                .ending_rule()
                .scoring()
                .map(|scoring| SCORINGS[scoring as usize].to_owned()),
            lead: game.model().goal.lead(),
            way: game.model().turns.name().map(str::to_owned),
            bias: game
                .model()
                .turns
                .have_phases()
                .then(|| game.bias().map(|cells| cells.min(u16::MAX.into()) as u16)),
            offered: Some(names(start.phase.offered)).filter(|offered| !offered.is_empty()),
            taken: Some(start.phase.taken)
                .filter(|&taken| taken > 0 && !game.free(start).is_empty()),
            symmetries: symmetries.iter().map(images).collect(),
            start: [start.first, start.second].map(names),
            ..Header::default()
        }
    }

    /// The header of a proof about `game`, which states the `turns` from its start on.
    pub fn of_proof(
        self,
        game: &Game,
        assertion: Assertion,
        turns: &[Player],
        starter: Option<Player>,
    ) -> Header {
        Header {
            proof: Some(PROOF_VERSION),
            winner: assertion.winner.to_string(),
            plies: assertion.plies,
            value: assertion.value,
            nimber: assertion.nimber,
            length: assertion.length.map(|length| length as u16),
            to_move: starter.as_ref().map(Player::to_string),
            turns: turns.iter().map(Player::to_string).collect(),
            out_of_turns: full_board_result(game, turns).to_string(),
            ..self
        }
    }

    /// Whether it is of a proof of version 2 or later, whose lines are numbered and whose turns run from `start`.
    pub(super) fn has_lines(&self) -> bool {
        self.proof >= Some(2)
    }

    pub(super) fn assertion(&self) -> Result<Assertion, Fault> {
        if self.proof < Some(3)
            && (self.value.is_some() || self.nimber.is_some() || self.length.is_some())
        {
            return Err("`value`, `nimber` and `length` need version 3".into());
        }
        Ok(Assertion {
            winner: winner(&self.winner)?,
            plies: self.plies,
            value: self.value,
            nimber: self.nimber,
            length: self.length.map(usize::from),
        })
    }

    pub(super) fn read(&self) -> Result<Setting, Fault> {
        let numbers: FxHashMap<String, usize> = self.cells.iter().cloned().zip(0..).collect();
        if numbers.len() != self.cells.len() {
            return Err("`cells` must be different".into());
        }
        let turns: Vec<Player> = self
            .turns
            .iter()
            .map(|name| player(name))
            .collect::<Result<_, _>>()?;
        let game = self.read_game(&numbers, &turns)?;
        let symmetries = self.read_symmetries(&game, &numbers)?;
        let starter = self.to_move.as_deref().map(player).transpose()?;
        let mut setting = Setting {
            game,
            symmetries,
            start: Position::START,
            turns,
            starter,
            numbers,
        };
        setting.start = setting.position(&self.start)?;
        setting.start.phase = self.phase(&setting)?;
        let is_complete = |player| {
            setting
                .game
                .complete_sets(player, setting.start.mask(player))
                .next()
                .is_some()
        };
        if Player::BOTH.into_iter().all(is_complete) {
            return Err("both players have a complete set in `start`".into());
        }
        if self.connection.is_some() {
            self.check_fits_a_graph(&setting)?;
        }
        if self.way.is_some() {
            setting.check_turns_of_way()?;
        } else if self.has_lines() {
            setting.check_usual_turns()?;
        } else {
            setting.turns = setting
                .game
                .turns_from(setting.start, starter)
                .map_err(|error| error.to_string())?;
        }
        if winner(&self.out_of_turns)? != full_board_result(&setting.game, &setting.turns) {
            return Err(
                "with one colour, `out_of_turns` must be the player who fills the board".into(),
            );
        }
        Ok(setting)
    }

    fn check_fits_a_graph(
        &self,
        Setting {
            game,
            symmetries,
            start,
            turns,
            ..
        }: &Setting,
    ) -> Result<(), Fault> {
        let alternate = turns.windows(2).all(|pair| pair[0] != pair[1])
            && turns.len() == game.free(*start).len();
        let is_plain = self.plies.is_none()
            && self.lead.is_none()
            && symmetries.is_empty()
            && !game.can_be_drawn();
        match self.proof >= Some(3) && alternate && is_plain {
            true => Ok(()),
            false => Err("`connection` needs version 3 and alternate turns that fill the board, with no limit, draw or symmetry".into()),
        }
    }

    fn read_graph(
        &self,
        numbers: &FxHashMap<String, usize>,
    ) -> Result<Option<(Player, Arc<Connections>)>, Fault> {
        let Some(Graph {
            maker,
            from,
            to,
            edges,
        }) = &self.connection
        else {
            return Ok(None);
        };
        let mut makers = Connection::new(numbers.len());
        makers.ends = [cells(numbers, from)?, cells(numbers, to)?];
        for edge in edges.iter() {
            let ends = cells(numbers, edge)?;
            makers.add_edge(ends.lowest(), ends.end() - 1);
        }
        Ok(Some((
            player(maker)?,
            Connections {
                makers,
                breakers: None,
            }
            .into(),
        )))
    }

    fn read_game(
        &self,
        numbers: &FxHashMap<String, usize>,
        turns: &[Player],
    ) -> Result<Game, Fault> {
        let set = |text: &RawValue| match serde_json::from_str::<Names>(text.get()) {
            Ok(names) => cells(numbers, &names),
            Err(_) => Err(format!("`{}` is not a list of names", excerpt(text.get()))),
        };
        let family = |sets: &[Box<RawValue>]| {
            let mut sets = sets
                .iter()
                .map(|text| set(text))
                .collect::<Result<Vec<_>, _>>()?;
            sets.sort_unstable();
            Ok::<_, Fault>(sets)
        };
        let scoring = self
            .scoring
            .as_ref()
            .map(|name| one_of(name, SCORINGS))
            .transpose()?;
        let completing_wins = one_of(&self.completing, ["loses", "wins"])? == 1;
        let turns = self.way(if self.has_lines() {
            vec![Player::First; numbers.len()]
        } else {
            turns.to_vec()
        })?;
        let min = self.min.as_deref().map(player).transpose()?;
        let ending = match min {
            Some(_) if scoring.is_some() => return Err("`min` does not go with `scoring`".into()),
            Some(min) => Ending::Length(min),
            None => Ending::from_stored(completing_wins, scoring.map(|at| Scoring::ALL[at]))?,
        };
        let meeting = min
            .filter(|_| completing_wins)
            .map(|_| Goal::MeetAll(Player::First));
        let (maker, connections) = self.read_graph(numbers)?.unzip();
        let play = Model {
            cells: numbers.len(),
            sets: [family(&self.sets[0])?, family(&self.sets[1])?],
            goal: maker
                .map(Goal::Join)
                .or(self.lead.map(Goal::Lead))
                .or(meeting)
                .unwrap_or(Goal::HoldOne),
            out_of_turns: match Kind::of(&turns, ending).has_nimbers() {
                true => Model::last_to_move(numbers.len()).into(),
                false => winner(&self.out_of_turns)?,
            },
            ending,
            turns,
            first_moves: cells(numbers, self.first_moves.as_ref().unwrap_or(&self.cells))?,
        };
        Game::new(
            self.game.clone(),
            Board::Named {
                names: self.cells.to_vec(),
            },
            play,
            None,
        )?
        .joining(connections)
    }

    fn read_symmetries(
        &self,
        game: &Game,
        numbers: &FxHashMap<String, usize>,
    ) -> Result<Vec<WidePerm>, Fault> {
        let permutation = |names: &Names| {
            let images: Vec<u8> = names
                .iter()
                .map(|name| Some(*numbers.get(name)? as u8))
                .collect::<Option<_>>()?;
            WidePerm::from_images(&images).filter(|_| images.len() == numbers.len())
        };
        let symmetry = |(at, names)| {
            let refusal =
                || format!("symmetry {at} is not a permutation of the cells that keeps the rules");
            permutation(names)
                .filter(|perm| preserves(game, perm))
                .ok_or_else(refusal)
        };
        self.symmetries.iter().enumerate().map(symmetry).collect()
    }

    /// `listed` serves where there is no `way`. A proof with lines has its own turns, and never reads those.
    fn way(&self, listed: Vec<Player>) -> Result<Turns, Fault> {
        let offers = |waiter, others: u16| {
            Turns::Offers(Offers {
                waiter,
                most: usize::from(others) + 1,
            })
        };
        Ok(match (self.way.as_deref(), self.bias) {
            (None, None) => Turns::Listed(listed),
            _ if !self.has_lines() => {
                return Err("only a proof of version 2 or later has `way` or `bias`".into());
            }
            (Some("one-colour"), None) if self.plies.is_none() => Turns::OneColour,
            (Some("monotone"), Some(bias)) if self.plies.is_none() => {
                Turns::Monotone(bias.map(usize::from))
            }
            (Some("waiter-client"), Some([1, others])) => offers(Player::First, others),
            (Some("client-waiter"), Some([1, others])) => offers(Player::Second, others),
            _ => return Err("`way`, `bias` and `plies` do not go together".into()),
        })
    }

    fn phase(&self, setting: &Setting) -> Result<Phase, Fault> {
        let mover = setting.turns.first().copied();
        let is_handed_over = match setting.game.kind() {
            Kind::Monotone(_) => mover.or(setting.starter) == Some(Player::Second),
            Kind::Offers(offers) => mover == Some(offers.client()),
            Kind::Race | Kind::Avoidance | Kind::Scoring(_) | Kind::OneColour | Kind::Length(_) => {
                false
            }
        };
        let phase = Phase {
            offered: setting.cells(self.offered.as_deref().unwrap_or_default())?,
            taken: self.taken.unwrap_or(0),
            is_handed_over,
        };
        if setting.game.has_phase(Position {
            phase,
            ..setting.start
        }) {
            Ok(phase)
        } else {
            Err("`offered` or `taken` cannot arise at `start`".into())
        }
    }

    /// Whether the cells count from 0. Refuses the first field that `game` would have written differently.
    pub(super) fn compare(&self, setting: &Setting, game: &Game) -> Result<bool, Fault> {
        let has_names = |is_zero_based| {
            game.cells()
                .map(|cell| game.notation().zero_based(is_zero_based).cell_name(cell))
                .eq(self.cells.iter().cloned())
        };
        let own = setting.game.model();
        let other = game.model();
        let has_turns = game
            .turns_from(setting.start, setting.starter)
            .is_ok_and(|turns| turns == setting.turns);
        let fields = [
            ("cells", has_names(false) || has_names(true)),
            ("connection", graph_of(&setting.game) == graph_of(game)),
            ("sets", own.sets == other.sets),
            (
                "completing",
                setting.game.completing_wins() == game.completing_wins(),
            ),
            (
                "way",
                own.turns == other.turns || self.way.is_none() && other.turns.name().is_none(),
            ),
            (
                "turns",
                has_turns && (self.has_lines() || own.turns == other.turns),
            ),
            ("out_of_turns", own.out_of_turns == other.out_of_turns),
            ("first_moves", own.first_moves == other.first_moves),
            ("scoring", own.ending == other.ending),
            ("lead", own.goal == other.goal),
        ];
        match fields.into_iter().find(|(_, is_same)| !is_same) {
            Some((field, _)) => Err(format!("`{field}` is not that of {}", game.name())),
            None => Ok(!has_names(false)),
        }
    }
}

impl Setting {
    /// A proof with lines may state any turns that the board has room for.
    fn check_usual_turns(&self) -> Result<(), Fault> {
        let free = self.game.free(self.start).len();
        if self.turns.len() > free || self.game.is_scored() && self.turns.len() < free {
            Err("`turns` must not outlast the free cells, and in a scoring game must fill the board".into())
        } else if self.starter.is_some()
            && self
                .turns
                .first()
                .is_some_and(|&mover| Some(mover) != self.starter)
        {
            Err("`to_move` is not the first of `turns`".into())
        } else {
            Ok(())
        }
    }

    /// Where the turns are not the usual ones, they must be just those that the rules give.
    fn check_turns_of_way(&self) -> Result<(), Fault> {
        let game = &self.game;
        let start = self.start;
        let is_one_list = !game.kind().has_one_colour() || start.second.is_empty();
        let turns = game
            .turns_from(start, self.starter)
            .map_err(|error| error.to_string())?;
        if is_one_list && turns == self.turns {
            Ok(())
        } else {
            Err("`turns` and `start` do not suit `way`".into())
        }
    }

    pub fn cells(&self, names: &[String]) -> Result<CellSet, Fault> {
        cells(&self.numbers, names)
    }

    pub fn position(&self, [first, second]: &[Names; 2]) -> Result<Position, Fault> {
        let position = Position::of(self.cells(first)?, self.cells(second)?);
        if position.first.meets(position.second) {
            return Err(format!(
                "both players have a cell in `{}`",
                self.game.notation().format(position)
            ));
        }
        Ok(position)
    }
}

fn graph_of(game: &Game) -> Option<(Player, &Connection)> {
    game.connections()
        .map(|(maker, connections)| (maker, &connections.makers))
}

/// The result if the `turns` run out. With one colour they can do so only where there is no set, and then the last
/// mover wins, whom a handicap may have changed.
fn full_board_result(game: &Game, turns: &[Player]) -> Winner {
    let can_fill = game.kind().has_nimbers() && !game.has_sets(Player::First);
    turns
        .last()
        .filter(|_| can_fill)
        .map_or(game.out_of_turns(), |&last| last.into())
}

fn cells(numbers: &FxHashMap<String, usize>, names: &[String]) -> Result<CellSet, Fault> {
    let number = |name: &String| {
        numbers
            .get(name)
            .copied()
            .ok_or_else(|| format!("`{}` is no cell", excerpt(name)))
    };
    names.iter().map(number).collect()
}

pub(super) fn one_of<const COUNT: usize>(word: &str, words: [&str; COUNT]) -> Result<usize, Fault> {
    let unknown = || format!("`{}` is not one of {}", excerpt(word), words.join(", "));
    words
        .iter()
        .position(|&known| known == word)
        .ok_or_else(unknown)
}

pub(super) fn player(name: &str) -> Result<Player, Fault> {
    Ok(Player::BOTH[one_of(name, Player::BOTH.map(Player::as_str))?])
}

pub(super) fn winner(name: &str) -> Result<Winner, Fault> {
    let results = [Winner::First, Winner::Second, Winner::Draw];
    Ok(results[one_of(name, results.map(Winner::as_str))?])
}
