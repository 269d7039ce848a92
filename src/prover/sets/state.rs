//! A position, with the turns that are left.

use crate::game::{CellSet, Cells, Player, Position};

/// A player as an index: 0 for the first and 1 for the second.
pub(crate) type Side = usize;

/// The turns are part of the state, so that bias, handicaps and limits need no case of their own.
#[derive(Debug, Clone, Copy)]
pub(crate) struct State<const N: usize> {
    pub owned: [Cells<N>; 2],
    pub free: Cells<N>,
    /// Bit `i` is the side that has the `i`-th turn from now. The bits from `turns` on are clear.
    pub order: Cells<N>,
    pub turns: usize,
}

impl State<4> {
    pub fn new(
        position: Position,
        free: CellSet,
        movers: impl Iterator<Item = Player>,
    ) -> State<4> {
        let mut state = State {
            owned: [position.first, position.second],
            free,
            order: Cells::EMPTY,
            turns: 0,
        };
        for mover in movers {
            state.order |= Cells::one(state.turns).only_if(mover == Player::Second);
            state.turns += 1;
        }
        state
    }

    pub fn narrowed<const N: usize>(&self) -> State<N> {
        let State {
            owned,
            free,
            order,
            turns,
        } = *self;
        State {
            owned: owned.map(Cells::resized),
            free: free.resized(),
            order: order.resized(),
            turns,
        }
    }
}

impl<const N: usize> State<N> {
    pub fn position(&self) -> Position {
        Position::of(self.owned[0].resized(), self.owned[1].resized())
    }

    /// Whether every free cell has a turn.
    #[inline(always)]
    pub fn fills_board(&self) -> bool {
        self.turns == self.free.len()
    }

    #[inline(always)]
    pub fn mover(&self) -> Side {
        self.order.has(0).into()
    }

    #[inline(always)]
    pub fn after(&self, cell: usize) -> State<N> {
        debug_assert!(self.turns > 0 && self.free.has(cell));
        let taken = Cells::one(cell);
        let is_second = self.order.has(0);
        let owned = [
            self.owned[0] | taken.only_if(!is_second),
            self.owned[1] | taken.only_if(is_second),
        ];
        State {
            owned,
            free: self.free ^ taken,
            order: self.order.shifted_down(),
            turns: self.turns - 1,
        }
    }

    /// For a game whose turns are not listed: `order` then holds only the mover.
    #[inline(always)]
    pub fn moved_by(&self, mover: Side) -> State<N> {
        State {
            order: Cells::one(0).only_if(mover == 1),
            ..*self
        }
    }

    /// With no more than `turns` turns left.
    #[inline(always)]
    pub fn limited(&self, turns: usize) -> State<N> {
        State {
            order: self.order & Cells::below(turns),
            turns: self.turns.min(turns),
            ..*self
        }
    }

    /// Bit `i` is set if `side` has the `i`-th turn from now.
    #[inline(always)]
    pub fn turns_of(&self, side: Side) -> Cells<N> {
        self.order ^ Cells::below(self.turns).only_if(side == 0)
    }

    /// How many cells the mover takes before the other side has a turn.
    #[inline(always)]
    pub fn run(&self) -> usize {
        (!self.turns_of(self.mover())).leading_gap()
    }

    /// Whether `side` never takes two cells in a row.
    #[inline(always)]
    pub fn steps_singly(&self, side: Side) -> bool {
        let turns = self.turns_of(side);
        !turns.meets(turns.shifted_down())
    }

    #[inline(always)]
    pub fn alternates(&self) -> bool {
        self.steps_singly(0) & self.steps_singly(1)
    }
}
