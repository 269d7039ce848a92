//! A game: its name, its board and its model.

use std::sync::Arc;

use super::ending::Goal;
use crate::base::error::{Error, Result};
use crate::base::on_demand::OnDemand;
use crate::game::board::check_name;
use crate::game::kind::Kind;
use crate::game::scoring::Scorer;
use crate::game::turns::{END, Turns, Way};
use crate::game::{
    Board, Cell, CellSet, Connections, Ending, Figure, MAX_CELLS, Model, Player, Position, Winner,
};

const MAX_VERTICES: usize = 2 * MAX_CELLS;

/// A positional game: players take cells in turn, and completing a set wins, loses or scores.
///
/// Parse one from its name, such as `sim` or `maker-breaker:K7:K3:bias=1-2`, or make one with
/// [`Game::from_sets`]. A name with `@FILE` in it reads that file.
///
/// With serde it can be passed to another process. That form may change between releases.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Game {
    name: String,
    board: Board,
    figure: Figure,
    play: Arc<Model>,
    /// The cells that each player takes in a turn. A small board can cut `play`'s turns too short to show it.
    bias: Option<[usize; 2]>,
    fingerprint: [u8; 32],
    black: Option<Player>,
    /// The graphs of a [`Goal::Join`].
    connections: Option<Arc<Connections>>,
    /// For each player and cell, the sets through the cell, without it. They are many times the size of the sets.
    rests: OnDemand<[Vec<Vec<CellSet>>; 2]>,
    /// Of each cell, counting from 0 and from 1.
    cell_names: [OnDemand<Vec<String>>; 2],
    /// The next step towards [`Game::listed`].
    listing: OnDemand<Option<Arc<Game>>>,
    scorers: Option<Arc<[Scorer; 2]>>,
    counted: Option<Arc<Game>>,
    /// Who moves at each ply, where the ply decides that.
    movers: Vec<Player>,
    /// For each such ply, how many cells the first player has.
    first_counts: Vec<usize>,
}

impl Game {
    /// Checks every part, so that parts read from a file are safe to use.
    pub(crate) fn new(
        name: String,
        board: Board,
        play: Model,
        black: Option<Player>,
    ) -> Result<Game, String> {
        if !(1..=MAX_CELLS).contains(&play.cells) || board.cells() != play.cells {
            return Err(format!("a game needs 1 to {MAX_CELLS} cells"));
        }
        play.turns.check(play.cells)?;
        let all_cells = CellSet::below(play.cells);
        if play.first_moves.is_empty() || !play.first_moves.is_within(all_cells) {
            return Err("the first move needs a cell on the board".into());
        }
        play.check_sets()?;
        play.check_goal_and_ending()?;
        match &board {
            Board::Graph { vertices, edges }
                if *vertices > MAX_VERTICES
                    || edges.iter().any(|&(u, v)| u >= v || v >= *vertices) =>
            {
                return Err(format!(
                    "a board has at most {MAX_VERTICES} vertices, and its edges join two of them"
                ));
            }
            Board::Named { names }
                if play.turns.have_phases()
                    && names.iter().any(|name| name.eq_ignore_ascii_case(END)) =>
            {
                return Err(format!(
                    "`{END}` is the move that ends a turn, so no cell can have that name"
                ));
            }
            Board::Named { names } => names.iter().try_for_each(|name| check_name(name))?,
            _ => {}
        }
        let scorers = play.ending.scoring().map(|scoring| {
            play.sets
                .each_ref()
                .map(|sets| Scorer::new(scoring, sets))
                .into()
        });
        let movers = play.turns.movers(play.cells);
        let mut first_counts = vec![0; movers.len() + 1];
        for (ply, &mover) in movers.iter().enumerate() {
            first_counts[ply + 1] = first_counts[ply]
                + usize::from(mover == Player::First || play.kind().has_one_colour());
        }
        Ok(Game {
            name,
            board,
            figure: Figure::Plain,
            fingerprint: play.fingerprint(),
            play: play.into(),
            bias: None,
            black,
            connections: None,
            rests: OnDemand::new(),
            cell_names: [OnDemand::new(), OnDemand::new()],
            listing: OnDemand::new(),
            scorers,
            counted: None,
            movers,
            first_counts,
        })
    }

    /// Where vertices and grid cells count from `first_number`, which is 0 or 1.
    pub(crate) fn cell_names(&self, first_number: usize) -> &[String] {
        let name = |cell| self.board.cell_name(cell, first_number);
        self.cell_names[first_number].get(|| (0..self.play.cells).map(name).collect())
    }

    /// Refuses a figure that is not of this board.
    pub(crate) fn drawn_as(self, figure: Figure) -> Result<Game, String> {
        if figure.fits(&self.board) {
            Ok(Game { figure, ..self })
        } else {
            Err("the figure does not fit the board".into())
        }
    }

    /// Gives a game its graphs, if its goal is to join two vertices. Refuses those that are not of this board.
    pub(crate) fn joining(self, connections: Option<Arc<Connections>>) -> Result<Game, String> {
        let Some(connections) = connections.filter(|_| self.play.goal.joiner().is_some()) else {
            return Ok(self);
        };
        let Connections { makers, breakers } = &*connections;
        if !breakers
            .iter()
            .chain([makers])
            .all(|graph| graph.fits(self.play.cells))
        {
            return Err(
                "the graph must be on the board's cells, and have a path between its ends".into(),
            );
        }
        let mut hasher = blake3::Hasher::new_keyed(&self.fingerprint);
        for cells in makers.neighbours.iter().chain(&makers.ends) {
            hasher.update(cells.0.map(u64::to_le_bytes).as_flattened());
        }
        Ok(Game {
            fingerprint: hasher.finalize().into(),
            connections: Some(connections),
            ..self
        })
    }

    /// Maker and the graphs, where the goal is to join two vertices.
    pub(crate) fn connections(&self) -> Option<(Player, &Connections)> {
        self.play.goal.joiner().zip(self.connections.as_deref())
    }

    /// Keeps the bias that the turns were made from, where they do not show it.
    pub(crate) fn with_bias(self, bias: Option<[usize; 2]>) -> Game {
        let is_hidden =
            !self.play.turns.have_phases() && self.movers.chunk_by(Player::eq).count() < 3;
        Game {
            bias: bias.filter(|bias| is_hidden && !bias.contains(&0)),
            ..self
        }
    }

    /// This game's name and board, with other rules.
    pub(crate) fn played_as(&self, play: Model) -> Option<Game> {
        let game = Game::new(self.name.clone(), self.board.clone(), play, self.black).ok()?;
        Game {
            figure: self.figure.clone(),
            bias: self.bias,
            ..game
        }
        .joining(self.connections.clone())
        .ok()
    }

    /// The scoring game in which the first player needs this lead, and loses with less.
    pub(crate) fn with_lead(&self, lead: i32) -> Option<Game> {
        self.played_as(Model {
            goal: Goal::Lead(lead),
            out_of_turns: Winner::Second,
            ..Model::clone(&self.play)
        })
    }

    /// This game, played another way. It keeps its name.
    ///
    /// ```
    /// use simtb::{Game, Way};
    ///
    /// let sim: Game = "sim".parse()?;
    /// assert!(sim.with_way(Way::Monotone)?.is_same_as(&"sim+".parse()?));
    /// # Ok::<(), simtb::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Game`] if that makes no sense with its rules or its bias.
    pub fn with_way(&self, way: Way) -> Result<Game> {
        let refuse = |reason: &str| Error::game(&self.name, reason);
        let play = Model::clone(&self.unfolded()?.play);
        let is_fair = self.has_usual_turns()
            && !self.is_scored()
            && self.can_be_drawn()
            && self.black.is_none();
        let play = match way {
            Way::OneColour if !is_fair => {
                return Err(refuse(
                    "one colour is for avoid and achieve, in which both players have the same aim",
                ));
            }
            Way::OneColour if self.bias() != [1, 1] => {
                return Err(refuse(
                    "with one colour the players have the same moves, so there can be no bias",
                ));
            }
            Way::OneColour => Model {
                turns: Turns::OneColour,
                out_of_turns: Model::last_to_move(play.cells).into(),
                ..play
            },
            Way::Monotone if !self.has_usual_turns() || self.completing_wins() => {
                return Err(refuse(
                    "monotone is for avoid, avoider-enforcer and enforcer-avoider, in which another cell can do harm",
                ));
            }
            Way::Monotone => Model {
                turns: Turns::Monotone(self.bias()),
                ..play
            },
        };
        let game = Game::new(self.name.clone(), self.board.clone(), play, None)
            .map_err(|reason| refuse(&reason))?;
        Ok(Game {
            figure: self.figure.clone(),
            ..game
        })
    }

    /// Whether each player takes cells for themselves, in fixed turns.
    pub fn has_usual_turns(&self) -> bool {
        self.play.turns.name().is_none()
    }

    /// Refuses work that is only for games in which each player takes cells for themselves, in fixed turns.
    pub(crate) fn require_usual_turns(&self, work: &str) -> Result<()> {
        self.play.turns.name().map_or(Ok(()), |way| {
            let kind = match self.has_length() {
                true => "game of length".to_owned(),
                false => format!("{way} game"),
            };
            Err(Error::setting(format!(
                "{work} needs fixed turns and a colour for each player, and {} is a {kind}",
                self.name
            )))
        })
    }

    pub(crate) fn renamed(self, name: String) -> Game {
        Game { name, ..self }
    }

    /// The first player's and the second's, in a scoring game.
    pub(super) fn scorers(&self) -> Option<&[Scorer; 2]> {
        self.scorers.as_deref()
    }

    pub(super) fn listing(&self) -> &OnDemand<Option<Arc<Game>>> {
        &self.listing
    }

    /// The cells that each player takes in a turn.
    pub(crate) fn bias(&self) -> [usize; 2] {
        let mut runs = self.movers.chunk_by(Player::eq).map(<[Player]>::len);
        match self.play.turns {
            Turns::Listed(_) | Turns::OneColour => self
                .bias
                .unwrap_or_else(|| Player::BOTH.map(|_| runs.next().unwrap_or(1))),
            Turns::Monotone(bias) => bias,
            Turns::Offers(offers) => [1, offers.most - 1],
        }
    }

    pub(super) fn hidden_bias(&self) -> Option<[usize; 2]> {
        self.bias
    }

    /// What a true picture of the board shows. It always fits [`Game::board`].
    pub(crate) fn figure(&self) -> &Figure {
        &self.figure
    }

    /// The game's name, as it was given but for letter case and defaults.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What the cells are.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Every cell, in board order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone + use<> {
        Cell::all_in(self.all_cells())
    }

    /// How many cells are taken in a game that nobody ends by completing a set.
    pub fn turns(&self) -> usize {
        self.play.plies()
    }

    /// Who moves when `ply` cells are taken, unless the turns have run out. It is `None` too where the
    /// count does not say, as with monotone turns or offers: ask [`Game::status`].
    pub fn mover(&self, ply: usize) -> Option<Player> {
        self.movers.get(ply).copied()
    }

    pub(crate) fn movers(&self) -> &[Player] {
        &self.movers
    }

    pub(crate) fn kind(&self) -> Kind {
        self.play.kind()
    }

    /// The result when the turns run out. In a scoring game the scores overrule it.
    pub fn out_of_turns(&self) -> Winner {
        self.play.out_of_turns
    }

    pub(crate) fn ending_rule(&self) -> Ending {
        self.play.ending
    }

    /// Both players' sets, counted apart.
    pub(crate) fn set_count(&self) -> usize {
        self.play.sets.iter().map(Vec::len).sum()
    }

    /// Whether the rules have draws.
    pub(crate) fn can_be_drawn(&self) -> bool {
        self.out_of_turns() == Winner::Draw
    }

    /// The sets that end the game when `player` completes one. None contains another.
    ///
    /// In a scoring game they end nothing, and one can contain another. They are the sets that
    /// count, or the cliques, or the edges at each vertex. Where the goal is to meet every one of some sets, as in
    /// the domination game, they are the minimal ways to do so, or none if those are more than a million.
    pub fn sets(&self, player: Player) -> impl Iterator<Item = Vec<Cell>> {
        self.set_masks(player)
            .iter()
            .map(|&set| Cell::all_in(set).collect())
    }

    /// Whether [`Game::sets`] can list them all.
    pub fn can_list_sets(&self) -> bool {
        self.listed().is_ok()
    }

    /// Whether completing a set wins. If not, it loses.
    pub fn completing_wins(&self) -> bool {
        self.play.ending.completing_wins()
    }

    /// Which player is Black, in a game from a `.pg` file.
    pub fn black(&self) -> Option<Player> {
        self.black
    }

    /// Whether the two differ in nothing but their names and pictures, so that one table serves both.
    pub fn is_same_as(&self, other: &Game) -> bool {
        let has_same_rules = || match self.play.goal == other.play.goal {
            true => self.play == other.play && self.fingerprint == other.fingerprint,
            false => self
                .listed()
                .is_ok_and(|own| other.listed().is_ok_and(|other| own.play == other.play)),
        };
        (&self.board, self.black) == (&other.board, other.black) && has_same_rules()
    }

    pub(crate) fn model(&self) -> &Model {
        &self.play
    }

    pub(crate) fn fingerprint(&self) -> &[u8; 32] {
        &self.fingerprint
    }

    pub(crate) fn all_cells(&self) -> CellSet {
        CellSet::below(self.play.cells)
    }

    pub(crate) fn free(&self, position: Position) -> CellSet {
        self.all_cells() - position.taken()
    }

    /// As [`Game::sets`]. Where the goal is to meet every set or to join, this lists them, so ask [`Game::listed`] first.
    pub(crate) fn set_masks(&self, player: Player) -> &[CellSet] {
        if self.connections.is_some() {
            return self
                .unfolded()
                .map_or(&[], |unfolded| unfolded.set_masks(player));
        }
        let listed = if self.sets_to_meet(player).is_some() {
            self.listed().ok()
        } else {
            Some(self)
        };
        listed.map_or(&[], |listed| &listed.play.sets[player as usize])
    }

    pub(crate) fn has_sets(&self, player: Player) -> bool {
        !self.play.sets[player as usize].is_empty() || self.connections.is_some()
    }

    /// `player`'s sets through `cell`, each without that cell.
    pub(crate) fn rests(&self, player: Player, cell: usize) -> &[CellSet] {
        let through_each_cell = |player: Player| {
            let mut rests = vec![Vec::new(); self.play.cells];
            for &set in self.set_masks(player) {
                set.members()
                    .for_each(|cell| rests[cell].push(set.without(cell)));
            }
            rests
        };
        &self.rests.get(|| Player::BOTH.map(through_each_cell))[player as usize][cell]
    }

    /// How many cells each player has at `ply`, which is at most `turns()`.
    pub(crate) fn counts(&self, ply: usize) -> [usize; 2] {
        [self.first_counts[ply], ply - self.first_counts[ply]]
    }

    /// For a game whose name asks for `need=max`, the scoring game that tells how far one can go.
    pub(crate) fn counted(&self) -> Option<&Game> {
        self.counted.as_deref()
    }

    /// The scoring game whose value is what `need=max` asks for, if its name does.
    pub(crate) fn for_the_score(&self) -> Option<&Game> {
        self.counted()
            .map(|counted| if self.is_scored() { self } else { counted })
    }

    pub(crate) fn with_counted(self, counted: Option<Game>) -> Game {
        Game {
            counted: counted.map(Arc::new),
            ..self
        }
    }
}
