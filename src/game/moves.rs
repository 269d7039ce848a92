//! Play: whose move it is, which moves are legal, and where they lead.

use crate::base::error::{Error, Result};
use crate::game::Game;
use crate::game::cell_set::CellSet;
use crate::game::position::{Cell, Position, Status};
use crate::game::turns::{Phase, Turns, alternating};
use crate::game::value::Player;

impl Game {
    /// Whose turn it is, or who has won.
    pub fn status(&self, position: Position) -> Status {
        match (self.completer(position), self.mover_at(position)) {
            (Some(player), _) => Status::Finished(self.winner_by_set(player)),
            (None, Some(mover)) => Status::ToMove(mover),
            (None, None) => Status::Finished(self.final_winner(position)),
        }
    }

    /// The cells that can be taken: the free ones, or none once the game is over. A `.pg` file can
    /// restrict the first move. Waiter's moves are the cells to offer, one by one, and Client's those on offer.
    /// [`Game::end_of_turn`] is among them where it may be played.
    pub fn moves(&self, position: Position) -> impl Iterator<Item = Cell> + Clone + use<> {
        Cell::all_in(
            self.status(position)
                .to_move()
                .map_or(CellSet::EMPTY, |_| self.legal(position)),
        )
    }

    /// The move `end`, with which a player closes a monotone turn, or Waiter a short offer. It is no cell of the board.
    pub fn end_of_turn(&self) -> Option<Cell> {
        let can_end = match self.model().turns {
            Turns::Listed(_) | Turns::OneColour => false,
            Turns::Monotone(_) => true,
            Turns::Offers(offers) => !offers.are_exact(),
        };
        can_end.then(|| Cell::at(self.model().cells))
    }

    /// Who moves, unless the turns have run out.
    pub(crate) fn mover_at(&self, position: Position) -> Option<Player> {
        let (opener, least) = match self.model().turns {
            Turns::OneColour if self.has_length() && self.legal(position).is_empty() => {
                return None;
            }
            Turns::Listed(_) | Turns::OneColour => return self.mover(position.ply()),
            Turns::Monotone(_) => (Player::First, 1),
            Turns::Offers(offers) => (
                offers.waiter,
                if offers.are_exact() { offers.most } else { 1 },
            ),
        };
        let mover = if position.phase.is_handed_over {
            opener.opponent()
        } else {
            opener
        };
        (self.free(position).len() >= least).then_some(mover)
    }

    /// The moves in a position that is not finished.
    pub(crate) fn legal(&self, position: Position) -> CellSet {
        let free = self.free(position);
        let Phase {
            offered,
            taken,
            is_handed_over,
        } = position.phase;
        let end = |may_end: bool| CellSet::one(self.model().cells).only_if(may_end);
        match self.model().turns {
            Turns::Listed(_) if position.taken().is_empty() => self.model().first_moves,
            Turns::OneColour if self.has_length() => self.moves_left(position.taken()),
            Turns::Listed(_) | Turns::OneColour => free,
            Turns::Monotone(bias) => {
                free | end(usize::from(taken) >= bias[usize::from(is_handed_over)])
            }
            Turns::Offers(_) if is_handed_over => offered,
            Turns::Offers(offers) => {
                (free - offered) | end(!offers.are_exact() && !offered.is_empty())
            }
        }
    }

    /// The position after a legal move.
    pub(crate) fn after(&self, position: Position, mover: Player, cell: Cell) -> Position {
        let phase = position.phase;
        let is_end = cell.index() == self.model().cells;
        match self.model().turns {
            Turns::Listed(_) => position.with(mover, cell),
            Turns::OneColour => position.with(Player::First, cell),
            Turns::Monotone(_) if is_end => Position {
                phase: Phase::turn_of(mover.opponent()),
                ..position
            },
            Turns::Monotone(bias) => {
                let taken = phase.taken + u8::from(usize::from(phase.taken) < bias[mover as usize]);
                Position {
                    phase: Phase { taken, ..phase },
                    ..position.with(mover, cell)
                }
            }
            Turns::Offers(offers) if mover == offers.waiter => {
                let offered = if is_end {
                    phase.offered
                } else {
                    phase.offered.with(cell.index())
                };
                let is_handed_over =
                    is_end || offered.len() == offers.most || offered == self.free(position);
                Position {
                    phase: Phase {
                        offered,
                        is_handed_over,
                        ..phase
                    },
                    ..position
                }
            }
            Turns::Offers(offers) => {
                let picked = Position {
                    phase: Phase::START,
                    ..position.with(mover, cell)
                };
                let round = picked.with_all(offers.waiter, phase.offered.without(cell.index()));
                // Too few cells for an offer go to Waiter.
                let is_last = self.mover_at(round).is_none() && self.completer(round).is_none();
                round.with_all(offers.waiter, self.free(round).only_if(is_last))
            }
        }
    }

    /// The player whose colour `mover`'s cells take.
    pub(crate) fn colour_of(&self, mover: Player) -> Player {
        match self.model().turns {
            Turns::OneColour => Player::First,
            Turns::Listed(_) | Turns::Monotone(_) | Turns::Offers(_) => mover,
        }
    }

    /// The cells that count towards `player`'s sets.
    pub(crate) fn held(&self, position: Position, player: Player) -> CellSet {
        position.mask(self.colour_of(player))
    }

    /// Two lists of cells as this game keeps them. `starter` begins a turn there, if that is known.
    pub(crate) fn arranged(&self, position: Position, starter: Option<Player>) -> Position {
        match (&self.model().turns, starter) {
            (Turns::OneColour, _) if !position.first.meets(position.second) => {
                Position::of(position.taken(), CellSet::EMPTY)
            }
            (Turns::Monotone(_), Some(starter)) => Position {
                phase: Phase::turn_of(starter),
                ..position
            },
            (Turns::Listed(_) | Turns::OneColour | Turns::Monotone(_) | Turns::Offers(_), _) => {
                position
            }
        }
    }

    /// Whether `position` is on this board, with counts that the turns give and a legal first move.
    pub(crate) fn fits(&self, position: Position) -> bool {
        let has_counts = match self.model().turns {
            Turns::Listed(_) | Turns::OneColour => {
                position.ply() <= self.turns()
                    && self.counts(position.ply())[0] == position.first.len()
                    && (position.taken().is_empty()
                        || position.first.meets(self.model().first_moves))
            }
            Turns::Monotone(_) => true,
            Turns::Offers(offers) => {
                let rounds = position.mask(offers.client()).len();
                let waiters = position.mask(offers.waiter).len();
                let spare = waiters.checked_sub(rounds * (offers.most - 1));
                let has_leftovers = spare.is_some_and(|spare| spare < offers.most)
                    && self.free(position).is_empty();
                spare == Some(0)
                    || if offers.are_exact() {
                        has_leftovers
                    } else {
                        spare.is_none()
                    }
            }
        };
        let is_on_board = position.taken().is_within(self.all_cells());
        is_on_board
            && has_counts
            && self.has_phase(position)
            && !self.is_past_saturation(position.taken())
    }

    /// Whether a turn could have got as far as the position says.
    pub(crate) fn has_phase(&self, position: Position) -> bool {
        let free = self.free(position);
        let Phase {
            offered,
            taken,
            is_handed_over,
        } = position.phase;
        match self.model().turns {
            Turns::Listed(_) | Turns::OneColour => position.phase == Phase::START,
            Turns::Monotone(bias) => {
                let mover = Player::BOTH[usize::from(is_handed_over)];
                offered.is_empty()
                    && usize::from(taken) <= bias[mover as usize].min(position.mask(mover).len())
            }
            Turns::Offers(offers) => {
                let is_full = offered.len() == offers.most || offered == free;
                let may_stand = match is_handed_over {
                    true => !offered.is_empty() && (is_full || !offers.are_exact()),
                    false => offered.is_empty() || !is_full,
                };
                let has_room = offered.is_empty() || self.mover_at(position).is_some();
                taken == 0
                    && offered.is_within(free)
                    && offered.len() <= offers.most
                    && may_stand
                    && has_room
            }
        }
    }

    /// Who moves at each ply from `position` on. With a `starter` it is a handicap: any two disjoint
    /// lists of cells, after which that player starts a whole turn. Where turns have phases, only the first
    /// mover and the number of plies are known, and that mover fills the list.
    pub(crate) fn turns_from(
        &self,
        position: Position,
        starter: Option<Player>,
    ) -> Result<Vec<Player>> {
        let free = self.free(position).len();
        let refuse = |reason: &str| Err(Error::position(reason));
        let by_phase = || {
            self.mover_at(position)
                .map_or(Vec::new(), |mover| vec![mover; free])
        };
        let Some(starter) = starter else {
            self.admit(position)?;
            let has_phases = self.model().turns.have_phases();
            return Ok(if has_phases {
                by_phase()
            } else {
                self.movers()[position.ply()..].to_vec()
            });
        };
        if position.first.meets(position.second) || !position.taken().is_within(self.all_cells()) {
            return refuse(
                "a handicap needs two lists of this board's cells, with no cell in both",
            );
        } else if self.is_past_saturation(position.taken()) {
            return refuse("those cells hold a set, which no move may complete");
        } else if let Some(player) = self.completer(position) {
            return refuse(&format!("the {player} player has already completed a set"));
        }
        match &self.model().turns {
            Turns::Listed(movers) => {
                let bias = self.bias();
                let is_known =
                    self.hidden_bias().is_some() || movers.chunk_by(Player::eq).count() > 2;
                let is_regular = *movers == alternating(Player::First, bias, self.model().cells);
                if self.black().is_some() || self.model().restricts_first_move() || !is_regular {
                    refuse("a .pg file fixes every turn, so it takes no handicap")
                } else if starter == Player::Second && !is_known && free > bias[1].max(1) {
                    refuse(
                        "the board ends within the second player's first turn, so the game does not fix its length",
                    )
                } else {
                    Ok(alternating(starter, bias, free))
                }
            }
            Turns::OneColour if free == 0 => {
                refuse("the board is full, so nobody can start a turn")
            }
            Turns::OneColour => Ok(alternating(starter, [1, 1], free)),
            Turns::Offers(offers) if starter != offers.waiter => refuse(&format!(
                "every round starts with an offer from Waiter, who is the {} player",
                offers.waiter
            )),
            Turns::Monotone(_) | Turns::Offers(_)
                if position != self.arranged(position.settled(), Some(starter)) =>
            {
                refuse("a handicap starts a whole turn")
            }
            Turns::Monotone(_) | Turns::Offers(_) => Ok(by_phase()),
        }
    }

    /// Refuses a position that came from another game.
    pub(crate) fn admit(&self, position: Position) -> Result<()> {
        if self.fits(position) {
            Ok(())
        } else {
            Err(Error::position(format!(
                "the position is not one of the game `{}`",
                self.name()
            )))
        }
    }
}
