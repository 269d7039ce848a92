//! A position as the mover sees it, with the partition of the edges of Mead, Rosa and Huang.

use crate::game::{CellSet, Game, Player, Position};
use crate::strategy::geometry::Geometry;

pub(super) struct View<'a> {
    pub game: &'a Game,
    pub geometry: &'a Geometry,
    pub position: Position,
    pub mover: Player,
    pub free: CellSet,
    /// The mover's cells.
    pub own: CellSet,
    /// The opponent's cells.
    pub other: CellSet,
    /// Free edges that close a triangle for neither player.
    pub neutral: CellSet,
    /// Free edges that close a triangle for the opponent alone: the paper's dotted red.
    pub reserved: CellSet,
    /// The mover's edges and the reserved ones.
    pub ours: CellSet,
    /// The opponent's edges, and free ones that close a triangle for the mover.
    pub theirs: CellSet,
}

impl<'a> View<'a> {
    pub fn new(
        game: &'a Game,
        geometry: &'a Geometry,
        position: Position,
        mover: Player,
    ) -> View<'a> {
        let free = game.free(position);
        let own = position.mask(mover);
        let other = position.mask(mover.opponent());
        let [own_losers, other_losers] = [own, other].map(|edges| {
            geometry.triangle_holder.map_or(CellSet::EMPTY, |holder| {
                game.completing(holder, edges) & free
            })
        });
        let reserved = other_losers - own_losers;
        let neutral = free - own_losers - other_losers;
        let ours = own | reserved;
        let theirs = other | own_losers;
        View {
            game,
            geometry,
            position,
            mover,
            free,
            own,
            other,
            neutral,
            reserved,
            ours,
            theirs,
        }
    }

    pub fn opponent(&self) -> Player {
        self.mover.opponent()
    }

    /// The free cells that would complete a set for `player`.
    pub fn completing(&self, player: Player) -> CellSet {
        self.game.completing(player, self.position.mask(player)) & self.free
    }

    /// The free cells that would complete a set for neither player.
    pub fn quiet(&self) -> CellSet {
        self.free - self.completing(Player::First) - self.completing(Player::Second)
    }

    /// The other free cells of each of `player`'s unblocked sets through `cell`.
    pub fn live_rests(&self, player: Player, cell: usize) -> impl Iterator<Item = CellSet> {
        let blocked = self.position.mask(player.opponent());
        self.game
            .rests(player, cell)
            .iter()
            .filter(move |rest| !rest.meets(blocked))
            .map(|&rest| rest & self.free)
    }

    /// The cells that would complete one of those sets once `player` had `cell`.
    pub fn primed(&self, player: Player, cell: usize) -> CellSet {
        self.live_rests(player, cell)
            .filter(|rest| !rest.has_several())
            .collect()
    }

    /// For each triangle on `edge`, its other two edges.
    pub fn pairs(&self, edge: usize) -> &'a [CellSet] {
        self.geometry
            .triangle_holder
            .map_or(&[], |holder| self.game.rests(holder, edge))
    }

    /// Whether one of `pair` is reserved, and is the base of another triangle that is otherwise ours.
    pub fn is_hypothetical(&self, edge: usize, pair: CellSet) -> bool {
        (pair & self.reserved).members().any(|base| {
            self.pairs(base)
                .iter()
                .any(|&other| other.is_within(self.ours) && !other.has(edge))
        })
    }
}
