//! The rules by which one Maker-Breaker lemma follows from others.

use rustc_hash::FxHashSet;

use super::paths::Paths;
use super::statement::Statement;
use crate::game::symmetry::WidePerm;
use crate::game::{CellSet, Player};
use crate::verify::columns::Columns;
use crate::verify::leaves::is_guarded;
use crate::verify::lemma::{Case, Lemma, Relabelling, Rule};

pub(super) struct Inference<'a> {
    pub families: [Columns<'a>; 2],
    /// In place of the families, Maker and the graph.
    pub paths: Option<(Player, Paths<'a>)>,
    pub symmetries: &'a [WidePerm],
    pub board: CellSet,
}

impl Inference<'_> {
    /// What Maker still needs of each set that Breaker has not touched.
    pub fn rests(&self, game: Statement) -> impl Iterator<Item = CellSet> {
        self.families[game.maker as usize]
            .within(game.owned | game.zone)
            .map(move |set| set & game.zone)
    }

    /// Whether a lemma's rule holds. `earlier` gives the statement of a line above it.
    pub fn holds(&self, lemma: &Lemma, earlier: impl Fn(u32) -> Option<Statement>) -> Option<bool> {
        let game = Statement::of(lemma);
        let none = CellSet::EMPTY;
        let one = |cell: u8| {
            game.zone
                .has(cell.into())
                .then(|| CellSet::one(cell.into()))
        };
        if game.owned.meets(game.zone) || !(game.owned | game.zone).is_within(self.board) {
            return Some(false);
        }
        if let Some((maker, paths)) = &self.paths {
            if game.maker != *maker || !paths.is_well_formed(game) {
                return Some(false);
            }
            match &lemma.rule {
                Rule::Done => return Some(game.maker_wins && paths.is_won(game)),
                Rule::Block { pairs, parts } => {
                    return Some(
                        !game.maker_wins
                            && pairs.is_empty()
                            && parts.is_empty()
                            && paths.is_lost(game),
                    );
                }
                &Rule::Series([first, second]) => {
                    return Some(
                        game.maker_wins
                            && paths.are_in_series(game, [earlier(first)?, earlier(second)?]),
                    );
                }
                Rule::Like {
                    relabelling: Relabelling::Exchange(_),
                    ..
                } => return Some(false),
                Rule::Cases(_) | Rule::Pair { .. } | Rule::Like { .. } => {}
            }
        } else if game.between.is_some() {
            return Some(false);
        }
        Some(match &lemma.rule {
            Rule::Series(_) => false,
            Rule::Done => game.maker_wins && self.rests(game).any(CellSet::is_empty),
            // Each case survives any move outside its cell and zone. No move lies inside them all, so one is left.
            Rule::Cases(cases) => {
                let mut unanswered = game.zone;
                for &Case { cell, lemma } in cases {
                    let taken = cell.map_or(Some(none), one)?;
                    let known = earlier(lemma)?;
                    if !self.settles(known, game.after(taken, none), None) {
                        return Some(false);
                    }
                    unanswered &= known.zone | taken;
                }
                !cases.is_empty() && unanswered.is_empty()
            }
            // The winner answers either cell with the other, and plays the lemma as if that had already happened.
            &Rule::Pair {
                cells: [first, second],
                lemma,
            } => {
                let first = one(first)?;
                let second = one(second)?;
                let known = earlier(lemma)?;
                let outcomes = [game.after(first, second), game.after(second, first)];
                first != second
                    && !known.zone.meets(first | second)
                    && outcomes
                        .into_iter()
                        .all(|outcome| self.settles(known, outcome, None))
            }
            Rule::Block { pairs, parts } => {
                let pairs: Vec<CellSet> = pairs
                    .iter()
                    .map(|&[a, b]| Some(one(a)? | one(b)?))
                    .collect::<Option<_>>()?;
                !game.maker_wins
                    && self.blocks(
                        game,
                        pairs,
                        &parts
                            .iter()
                            .map(|&part| earlier(part))
                            .collect::<Option<Vec<_>>>()?,
                    )
            }
            Rule::Like { lemma, relabelling } => {
                self.settles(earlier(*lemma)?, game, self.permutation(relabelling)?)
            }
        })
    }

    /// Whether `known`, with its cells renamed, shows that its winner wins `game` too: each of Maker's rests in the
    /// game that Maker is to like less holds a rest of the other. Whatever completes a set in the worse game then
    /// completes one in the better, so Maker's strategy carries over one way and Breaker's the other.
    pub fn settles(&self, known: Statement, game: Statement, renaming: Option<WidePerm>) -> bool {
        let (worse, better) = if known.maker_wins {
            (known, game)
        } else {
            (game, known)
        };
        let open = better.owned | better.zone;
        if (known.maker, known.maker_wins) != (game.maker, game.maker_wins) {
            return false;
        } else if let Some((_, paths)) = &self.paths {
            return renaming.is_none() && paths.is_no_better(worse, better);
        } else if renaming.is_none()
            && (worse.owned | worse.zone).is_within(open)
            && !worse.owned.meets(better.zone)
        {
            return true;
        }
        // It leads from the cells of `better` to those of `worse`.
        let renaming = renaming.map(|perm| {
            if known.maker_wins {
                perm.inverse()
            } else {
                perm
            }
        });
        let moving: CellSet = renaming
            .iter()
            .flat_map(|perm| {
                self.board
                    .members()
                    .filter(|&cell| perm.image(cell) != cell)
            })
            .collect();
        let renamed = |rest: CellSet| {
            renaming
                .as_ref()
                .map_or(rest, |perm| (rest - moving) | perm.moved(rest & moving))
        };
        let is_carried_over = |set: CellSet| {
            set.is_within(open) && renamed(set & better.zone).is_within(set & worse.zone)
        };
        let sets = self.families[game.maker as usize].within(worse.owned | worse.zone);
        let mut others: FxHashSet<CellSet> = sets
            .filter(|&set| !is_carried_over(set))
            .map(|set| set & worse.zone)
            .collect();
        if others.is_empty() {
            return true;
        }
        let smaller: FxHashSet<CellSet> = self.rests(better).map(renamed).collect();
        others.retain(|rest| !smaller.contains(rest));
        let smaller: Vec<CellSet> = smaller
            .into_iter()
            .take_while(|_| !others.is_empty())
            .collect();
        let columns = Columns::new(&smaller);
        others
            .iter()
            .all(|&rest| columns.within(rest).next().is_some())
    }

    /// The pairs and the parts share no cell, so Breaker can answer in whichever one Maker has moved. That denies Maker
    /// every rest that holds a pair or a part's rest. The others are guarded, with those cells counted as Maker's.
    fn blocks(&self, game: Statement, pairs: Vec<CellSet>, parts: &[Statement]) -> bool {
        let zones = || {
            pairs
                .iter()
                .copied()
                .chain(parts.iter().map(|part| part.zone))
        };
        let answered: CellSet = zones().collect();
        let are_apart = answered.len()
            == 2 * pairs.len() + parts.iter().map(|part| part.zone.len()).sum::<usize>();
        let denied: Vec<CellSet> = pairs
            .iter()
            .copied()
            .chain(parts.iter().flat_map(|&part| self.rests(part)))
            .collect();
        let open = self
            .rests(game)
            .filter(|&rest| !denied.iter().any(|cells| cells.is_within(rest)));
        are_apart
            && parts.iter().all(|part| !part.maker_wins)
            && is_guarded(open.map(|rest| rest - answered).collect(), 1)
    }

    /// `Some(None)` renames nothing.
    fn permutation(&self, relabelling: &Relabelling) -> Option<Option<WidePerm>> {
        let mut perm = WidePerm::IDENTITY;
        match *relabelling {
            Relabelling::Symmetries(ref steps) => {
                for &step in steps {
                    perm = perm.then(self.symmetries.get(step)?);
                }
            }
            Relabelling::Exchange(cells) => {
                let [one, other] = cells.map(usize::from);
                (self.board.has(one) && self.board.has(other)).then(|| perm.0.swap(one, other))?;
            }
        }
        Some((perm != WidePerm::IDENTITY).then_some(perm))
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;

    const CELLS: usize = 6;

    fn maker_wins(sets: &[CellSet], owned: CellSet, free: CellSet, is_makers_turn: bool) -> bool {
        let mut after = free.members().map(|cell| {
            maker_wins(
                sets,
                if is_makers_turn {
                    owned.with(cell)
                } else {
                    owned
                },
                free.without(cell),
                !is_makers_turn,
            )
        });
        sets.iter().any(|set| set.is_within(owned))
            || !free.is_empty()
                && if is_makers_turn {
                    after.any(|wins| wins)
                } else {
                    after.all(|wins| wins)
                }
    }

    fn random_rule(random: &mut Rng, lemmas: usize) -> Rule {
        let kind = random.u8(..9);
        let count = random.usize(..4);
        let lemma = |random: &mut Rng| random.u32(..lemmas as u32);
        let pair = |random: &mut Rng| [(); 2].map(|()| random.u8(..CELLS as u8));
        let case = |random: &mut Rng| Case {
            cell: random.bool().then(|| pair(random)[0]),
            lemma: lemma(random),
        };
        match kind {
            0 => Rule::Done,
            1 | 2 => Rule::Cases((0..count).map(|_| case(random)).collect()),
            3 | 4 => Rule::Pair {
                cells: pair(random),
                lemma: lemma(random),
            },
            5 | 6 => Rule::Block {
                pairs: (0..count).map(|_| pair(random)).collect(),
                parts: (0..random.u8(..3)).map(|_| lemma(random)).collect(),
            },
            7 => Rule::Like {
                lemma: lemma(random),
                relabelling: Relabelling::Exchange(pair(random)),
            },
            _ => Rule::Like {
                lemma: lemma(random),
                relabelling: Relabelling::Symmetries(vec![0; count]),
            },
        }
    }

    /// Every statement about a small game is offered with random rules, and with any true statements as premises.
    #[test]
    fn nothing_false_follows_from_what_is_true() {
        let mut random = Rng::with_seed(23);
        let board = CellSet::below(CELLS);
        let mut followed = [0; 5];
        let turn = [WidePerm::from_images(&[1, 2, 0, 4, 5, 3]).unwrap()];
        for _ in 0..30 {
            let count = random.usize(2..8);
            let mut set = |_| (0..3).map(|_| random.usize(..CELLS)).collect::<CellSet>();
            let sets: Vec<CellSet> = (0..count).map(&mut set).collect();
            let inference = Inference {
                families: [Columns::new(&sets), Columns::new(&[])],
                paths: None,
                symmetries: &turn,
                board,
            };
            let statements = (0..1 << (2 * CELLS + 1)).map(|bits: u64| Statement {
                maker: Player::First,
                maker_wins: bits >> (2 * CELLS) == 1,
                owned: CellSet::from(bits) & board,
                zone: CellSet::from(bits >> CELLS) & board,
                between: None,
            });
            let is_true = |game: &Statement| {
                maker_wins(&sets, game.owned, game.zone, !game.maker_wins) == game.maker_wins
            };
            let statements: Vec<Statement> = statements
                .filter(|game| !game.owned.meets(game.zone))
                .collect();
            let truths: Vec<Statement> = statements.iter().copied().filter(is_true).collect();
            for game in statements {
                let Statement {
                    maker,
                    maker_wins,
                    owned,
                    zone,
                    between,
                } = game;
                let is_true = is_true(&game);
                for _ in 0..if is_true { 5 } else { 100 } {
                    let lemma = Lemma {
                        maker,
                        maker_wins,
                        owned,
                        zone,
                        between,
                        rule: random_rule(&mut random, truths.len()),
                    };
                    if inference.holds(&lemma, |at| Some(truths[at as usize])) == Some(true) {
                        assert!(is_true, "{lemma} in {sets:?}");
                        let rules = ["done", "cases", "pair", "block", "like"];
                        followed[rules
                            .iter()
                            .position(|rule| lemma.to_string().contains(rule))
                            .unwrap()] += 1;
                    }
                }
            }
        }
        assert!(followed.iter().all(|&count| count > 50), "{followed:?}");
    }
}
