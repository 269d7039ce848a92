//! The lemmas of a proof, for a win that the search has found.
//!
//! It walks the winner's strategy, and asks the search only for the winner's moves. Each step of the search has a rule:
//!
//! | step | rule |
//! |---|---|
//! | two adjacent vertices, or a finished game | `done` for Maker, and `block` for Breaker |
//! | the and-rule | `series` |
//! | the or-rule, or an empty mustplay | `cases` |
//! | a captured pair | `pair` |
//! | a win that needs only some of the winner's cells | `like` |
//!
//! Dead cells and transpositions need none, since a checker compares reduced graphs. Breaker's own graph has none either,
//! so Breaker's wins are followed until Maker has no path.

use rustc_hash::FxHashMap;

use super::expansion::{Expander, in_order};
use super::graph::{BREAKER, MAKER, Stones};
use super::links::{Links, Named, Origin, Vertex};
use super::memory::Lemmas;
use super::node::{Spot, Threats, Win};
use super::reduced::Capture;
use crate::base::error::{Error, Result};
use crate::base::threads::with_stack;
use crate::game::{Cell, Cells, Connections, PerCell, Player, Position, with_width};
use crate::prover::residual::LemmaId;
use crate::prover::shared::keys::Key;
use crate::prover::technique::Techniques;
use crate::verify::{Case, Lemma, Relabelling, Rule};

/// What a derivation needs of its caller.
pub(crate) trait Scribe {
    /// A move that wins for `mover`, or `None` if any does.
    fn winning_move(&mut self, position: Position, mover: Player) -> Result<Option<Cell>>;

    /// Writes a lemma whose premises have been written, and gives its number.
    fn write(&mut self, lemma: Lemma) -> Result<LemmaId>;

    /// Refuses to go on if the time is up, or so many bytes are too many.
    fn admit(&self, bytes: u64) -> Result<()>;
}

/// A win, with the lemma that holds after its move.
#[derive(Clone, Copy)]
struct Shown<const N: usize> {
    win: Win<N>,
    lemma: LemmaId,
    /// The cells that are Maker's or free in the lemma.
    extent: Cells<N>,
}

/// The lemma of a full connection, and the cells of Maker's that it needs.
type Joined<const N: usize> = (LemmaId, Cells<N>);

struct Deriver<'a, const N: usize> {
    scribe: &'a mut dyn Scribe,
    maker: Player,
    winner: usize,
    expander: Expander<N>,
    shown: FxHashMap<Key, Shown<N>>,
    /// Each as it was shown, where the loser had every cell that it could spare.
    lemmas: Lemmas<N, Shown<N>>,
    /// The connections of the position in hand that have lemmas.
    joined: FxHashMap<Named<N>, Joined<N>>,
    /// Those of any position, with the cells that they need.
    written: FxHashMap<([Vertex; 2], [Cells<N>; 2]), LemmaId>,
}

/// Writes the lemmas of `winner`'s win, where the turns alternate. Gives the winner's move, if they need one, and the
/// lemma that holds after it.
pub(crate) fn derive(
    connections: &Connections,
    [maker, mover, winner]: [Player; 3],
    position: Position,
    scribe: &mut dyn Scribe,
) -> Result<Case> {
    let role = |player: Player| if player == maker { MAKER } else { BREAKER };
    with_width!(connections.makers.neighbours.len(), N => {
        let mut deriver = Deriver::<N>::new(connections, maker, role(winner), scribe);
        let owned = [maker, maker.opponent()].map(|player| position.mask(player).resized());
        let stones = Stones { owned, free: deriver.expander.makers.board - position.taken().resized() };
        deriver.after(stones, None, role(mover)).map(Shown::case)
    })
}

fn like(lemma: LemmaId) -> Rule {
    Rule::Like {
        lemma,
        relabelling: Relabelling::Symmetries(Vec::new()),
    }
}

impl<const N: usize> Shown<N> {
    fn case(self) -> Case {
        Case {
            cell: self.win.cell,
            lemma: self.lemma,
        }
    }
}

impl<'a, const N: usize> Deriver<'a, N> {
    fn new(
        connections: &Connections,
        maker: Player,
        winner: usize,
        scribe: &'a mut dyn Scribe,
    ) -> Self {
        let mut expander = Expander::new(connections, Techniques::default());
        expander.links.origins = (winner == MAKER).then(FxHashMap::default);
        Deriver {
            scribe,
            maker,
            winner,
            expander,
            shown: FxHashMap::default(),
            lemmas: Lemmas::default(),
            joined: FxHashMap::default(),
            written: FxHashMap::default(),
        }
    }

    /// The win once the player who is not the `mover` has taken the `last` cell, if there is one.
    fn after(&mut self, stones: Stones<N>, last: Option<usize>, mover: usize) -> Result<Shown<N>> {
        let mut captures = Vec::new();
        let spot = self
            .expander
            .spot(stones, last, mover, |capture| captures.push(capture));
        let mut shown = match self.shown.get(&spot.key) {
            Some(&known) => known,
            None => with_stack(|| self.at(&spot))?,
        };
        self.shown.insert(spot.key, shown);
        let winner = self.winner;
        // A lemma from elsewhere may reach the same graph by way of other cells. The position above still has the cells that
        // have just been filled in for Maker, and needs a lemma in which they are as harmless as they are here.
        let makers = spot.stones.owned[MAKER];
        if winner == BREAKER && makers.meets(stones.free) && !makers.is_within(shown.extent) {
            shown = self.write(&spot.stones, shown.win, like(shown.lemma))?;
        }
        for Capture { cells, before, .. } in captures
            .into_iter()
            .rev()
            .filter(|capture| capture.captor == winner)
        {
            let win = Win {
                zone: shown.win.zone | cells.into_iter().collect(),
                ..shown.win
            };
            shown = self.write(
                &before,
                win,
                Rule::Pair {
                    cells: cells.map(|cell| cell as u8),
                    lemma: shown.lemma,
                },
            )?;
        }
        Ok(shown)
    }

    /// The win at a reduced position.
    fn at(&mut self, spot: &Spot<N>) -> Result<Shown<N>> {
        let entries = self.shown.capacity() * size_of::<(Key, Shown<N>)>()
            + self.written.capacity() * (24 + 16 * N);
        self.scribe.admit(3 * entries as u64)?;
        let without_move = |zone| Win {
            winner: self.winner,
            zone,
            cell: None,
        };
        match spot.winner {
            Some(winner) if winner != self.winner => {
                return Err(Error::internal("the prover contradicts itself"));
            }
            Some(MAKER) => return self.write(&spot.stones, without_move(Cells::EMPTY), Rule::Done),
            Some(_) => {
                let rule = Rule::Block {
                    pairs: Vec::new(),
                    parts: Vec::new(),
                };
                return self.write(&spot.stones, without_move(Cells::EMPTY), rule);
            }
            None => {}
        }
        let mut threats = Threats::none(spot.stones.free);
        let mut cases = Vec::new();
        for found in self.lemmas.matches(self.winner, &spot.stones, &mut 0) {
            let win = Win {
                winner: self.winner,
                zone: found.zone,
                cell: found.missing.map(|cell| cell as u8),
            };
            let shown = Shown { win, ..found.note };
            if spot.mover == self.winner || win.cell.is_none() {
                // Its zone may have cells that are filled in here, but free above, or the loser's after a transposition.
                if !found.note.win.zone.is_within(spot.stones.free) {
                    return self.write(&spot.stones, win, like(shown.lemma));
                }
                return Ok(shown);
            }
            cases.extend(threats.add(win.zone).then_some(shown));
        }
        if spot.mover == self.winner {
            self.by_a_move(spot)
        } else {
            self.by_cases(spot, threats, cases)
        }
    }

    fn by_a_move(&mut self, spot: &Spot<N>) -> Result<Shown<N>> {
        if self.winner == MAKER {
            self.connect(spot);
            let semi = self.expander.links.winning_semis().next();
            if let Some(shown) = self.by_a_full_connection()? {
                return self.learn(spot, shown);
            } else if let Some((carrier, _)) = semi {
                let shown = self.by_a_semi(carrier)?;
                return self.learn(spot, shown);
            }
        }
        let [makers, breakers] = [
            spot.stones.owned[MAKER],
            spot.stones.owned[BREAKER] - spot.stones.owned[MAKER],
        ];
        let position = Position::START
            .with_all(self.maker, makers.resized())
            .with_all(self.maker.opponent(), breakers.resized());
        let mover = if self.winner == MAKER {
            self.maker
        } else {
            self.maker.opponent()
        };
        let cell = self
            .scribe
            .winning_move(position, mover)?
            .map_or(spot.stones.free.lowest(), Cell::index);
        let shown = self.after(spot.stones, Some(cell), 1 - spot.mover)?;
        let win = Win {
            zone: shown.win.zone.with(cell),
            cell: Some(cell as u8),
            ..shown.win
        };
        Ok(Shown { win, ..shown })
    }

    /// The loser is to move. Each of the `cases` is one of the `threats`.
    fn by_cases(
        &mut self,
        spot: &Spot<N>,
        mut threats: Threats<N>,
        mut cases: Vec<Shown<N>>,
    ) -> Result<Shown<N>> {
        let mut merits = PerCell::filled(0.0);
        if !threats.mustplay.is_empty() {
            self.connect(spot);
            if self.winner == MAKER {
                if let Some(shown) = self.by_a_full_connection()? {
                    return self.learn(spot, shown);
                }
                for (carrier, _) in self.expander.links.winning_semis().collect::<Vec<_>>() {
                    if threats.add(carrier) {
                        cases.push(self.by_a_semi(carrier)?);
                    }
                }
            }
            self.expander.add_merits(&mut merits);
            if self.expander.connect(spot, BREAKER) {
                self.expander.add_merits(&mut merits);
            }
        }
        for cell in in_order(threats.mustplay, &merits) {
            if threats.mustplay.has(cell) {
                let shown = self.after(spot.stones, Some(cell), self.winner)?;
                cases.extend(threats.add(shown.win.zone).then_some(shown));
            }
        }
        let mut used = Vec::new();
        let zone = threats
            .unstoppable(|at| used.push(cases[at].case()))
            .unwrap_or(spot.stones.free);
        let shown = self.write(
            &spot.stones,
            Win {
                winner: self.winner,
                zone,
                cell: None,
            },
            Rule::Cases(used),
        )?;
        self.learn(spot, shown)
    }

    fn connect(&mut self, spot: &Spot<N>) {
        self.joined.clear();
        self.expander.connect(spot, MAKER);
    }

    fn by_a_full_connection(&mut self) -> Result<Option<Shown<N>>> {
        let Some(&zone) = self.expander.links.fulls(Links::<N>::ENDS).first() else {
            return Ok(None);
        };
        let (lemma, needed) = self.connection(Named {
            vertices: Links::<N>::ENDS,
            carrier: zone,
            is_full: true,
        })?;
        Ok(Some(Shown {
            win: Win {
                winner: MAKER,
                zone,
                cell: None,
            },
            lemma,
            extent: needed | zone,
        }))
    }

    fn by_a_semi(&mut self, zone: Cells<N>) -> Result<Shown<N>> {
        let (Case { cell, lemma }, needed) = self.semi(Named {
            vertices: Links::<N>::ENDS,
            carrier: zone,
            is_full: false,
        })?;
        Ok(Shown {
            win: Win {
                winner: MAKER,
                zone,
                cell,
            },
            lemma,
            extent: needed | zone,
        })
    }

    fn origin(&self, named: Named<N>) -> Result<Origin<N>> {
        let origin = self
            .expander
            .links
            .origins
            .as_ref()
            .and_then(|origins| origins.get(&named));
        origin
            .cloned()
            .ok_or_else(|| Error::internal("a connection has no origin"))
    }

    /// A semi's first move and the lemma that then holds, with the cells that it needs beforehand.
    fn semi(&mut self, named: Named<N>) -> Result<(Case, Cells<N>)> {
        let Origin::And { middle, .. } = self.origin(named)? else {
            return Err(Error::internal("a semi has no move"));
        };
        let (lemma, needed) = self.connection(named)?;
        Ok((
            Case {
                cell: Some(middle as u8),
                lemma,
            },
            needed.without(middle),
        ))
    }

    /// The lemma of a connection of the position in hand. That of a semi holds after its first move.
    fn connection(&mut self, named: Named<N>) -> Result<Joined<N>> {
        if let Some(&known) = self.joined.get(&named) {
            return Ok(known);
        }
        let [one, other] = named.vertices;
        let mut needed = self.expander.links.members(one) | self.expander.links.members(other);
        let rule = match self.origin(named)? {
            Origin::Adjacent => Rule::Done,
            Origin::And { middle, carriers } => {
                let (first, first_needs) =
                    self.connection(Named::new(one, middle, carriers[0], true))?;
                let (second, second_needs) =
                    self.connection(Named::new(middle, other, carriers[1], true))?;
                needed |= (first_needs | second_needs).with(middle);
                Rule::Series([first, second])
            }
            Origin::Or(carriers) => {
                let mut cases = Vec::new();
                for carrier in carriers {
                    let (case, its_needs) = self.semi(Named {
                        carrier,
                        is_full: false,
                        ..named
                    })?;
                    cases.push(case);
                    needed |= its_needs;
                }
                Rule::Cases(cases)
            }
        };
        let statement = (named.vertices, [needed, named.carrier - needed]);
        let lemma = match self.written.get(&statement) {
            Some(&lemma) => lemma,
            None => self.write_connection(statement, rule)?,
        };
        self.joined.insert(named, (lemma, needed));
        Ok((lemma, needed))
    }

    fn write_connection(
        &mut self,
        statement: ([Vertex; 2], [Cells<N>; 2]),
        rule: Rule,
    ) -> Result<LemmaId> {
        let (vertices, [owned, zone]) = statement;
        // In a proof the ends come straight after the board's last cell.
        let cells = self.expander.makers.board.len();
        let number = |vertex: Vertex| {
            vertex
                .checked_sub(Cells::<N>::CAPACITY)
                .map_or(vertex, |end| cells + end) as u16
        };
        let between = (vertices != Links::<N>::ENDS).then(|| vertices.map(number));
        let lemma = Lemma {
            maker: self.maker,
            maker_wins: true,
            owned: owned.resized(),
            zone: zone.resized(),
            between,
            rule,
        };
        let lemma = self.scribe.write(lemma)?;
        self.written.insert(statement, lemma);
        Ok(lemma)
    }

    /// Keeps a win for other positions, with only the cells that it needs.
    fn learn(&mut self, spot: &Spot<N>, shown: Shown<N>) -> Result<Shown<N>> {
        let [needed, zone] = self.expander.needed(&spot.stones, shown.win);
        let lost = self.expander.makers.board - needed - zone;
        let owned = if self.winner == MAKER {
            [needed, lost]
        } else {
            [lost, needed]
        };
        let rule = like(shown.lemma);
        let lean = self.write(
            &Stones { owned, free: zone },
            Win {
                winner: self.winner,
                zone,
                cell: None,
            },
            rule,
        )?;
        self.lemmas.add(needed, zone, lean);
        Ok(Shown {
            win: shown.win,
            ..lean
        })
    }

    /// Writes the lemma that holds after the win's move, where the loser has every free cell outside the zone.
    fn write(&mut self, stones: &Stones<N>, win: Win<N>, rule: Rule) -> Result<Shown<N>> {
        let taken: Cells<N> = win.cell.map(usize::from).into_iter().collect();
        let gained = if self.winner == MAKER {
            taken
        } else {
            stones.free - win.zone
        };
        let owned = (stones.owned[MAKER] | gained).resized();
        let zone = (win.zone - taken).resized();
        let lemma = Lemma {
            maker: self.maker,
            maker_wins: self.winner == MAKER,
            owned,
            zone,
            between: None,
            rule,
        };
        Ok(Shown {
            win,
            lemma: self.scribe.write(lemma)?,
            extent: (owned | zone).resized(),
        })
    }
}
