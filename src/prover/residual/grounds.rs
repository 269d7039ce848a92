//! Each kind of win, with the rule of the proof format that it rests on.

use super::cache::Match;
use super::family::Node;
use super::search::Residual;
use super::win::Win;
use crate::game::{CellSet, Cells};
use crate::prover::sets::pairs::Pairing;
use crate::verify::{Lemma, Relabelling, Rule};

impl<const N: usize> Residual<'_, N> {
    /// A win at `node`, with a new lemma if the search keeps them.
    pub(super) fn derived(
        &self,
        node: &Node<N>,
        maker_wins: bool,
        cell: Option<usize>,
        zone: Cells<N>,
        rule: impl FnOnce() -> Rule,
    ) -> Win<N> {
        let taken = cell.map_or(Cells::EMPTY, Cells::one);
        let lemma = self.derivation.map_or(0, |derivation| {
            let owned = node.maker
                | if maker_wins {
                    taken
                } else {
                    node.free - zone - taken
                };
            let owned = owned.resized();
            let zone = (zone - taken).resized();
            let rule = rule();
            derivation.lock().add(Lemma {
                maker: self.maker,
                maker_wins,
                owned,
                zone,
                between: None,
                rule,
            })
        });
        Win {
            maker_wins,
            zone: zone | taken,
            cell: cell.map(|cell| cell as u8),
            lemma,
        }
    }

    /// Maker's win by a cell that completes a set.
    pub(super) fn completion(&self, node: &Node<N>, cell: usize) -> Win<N> {
        self.completing(node, Cells::one(cell), cell)
    }

    /// Maker's win by `cell`, once Maker has the others of a `rest`.
    fn completing(&self, node: &Node<N>, rest: Cells<N>, cell: usize) -> Win<N> {
        let lemma = self.derivation.map_or(0, |derivation| {
            let set = self
                .arena
                .get(node.sets)
                .iter()
                .find(|&&set| set & node.free == rest);
            derivation
                .lock()
                .completion(self.maker, set.map_or(CellSet::EMPTY, |set| set.resized()))
        });
        Win {
            maker_wins: true,
            zone: Cells::EMPTY,
            cell: None,
            lemma,
        }
        .by(cell)
    }

    /// Maker's win by a cell that lies in two rests of two cells.
    pub(super) fn fork(&self, node: &Node<N>, cell: usize) -> Win<N> {
        let short = node
            .rests(&self.arena)
            .filter(|rest| rest.has(cell) && !rest.without(cell).has_several());
        let ends = short.collect::<Cells<N>>().without(cell);
        let cases = [ends.lowest(), ends.without_lowest().lowest()]
            .map(|end| self.completing(node, Cells::one(cell).with(end), end));
        self.by_cases(node, Some(cell), &cases)
    }

    /// Maker's win by `cell`, if there is one, and then by two threats whose zones do not meet.
    pub(super) fn by_cases(
        &self,
        node: &Node<N>,
        cell: Option<usize>,
        cases: &[Win<N>; 2],
    ) -> Win<N> {
        let rule = || Rule::Cases(cases.iter().map(Win::as_case).collect());
        self.derived(node, true, cell, cases[0].zone | cases[1].zone, rule)
    }

    /// Breaker's win by pairs and the potential.
    pub(super) fn by_pairs(&self, node: &Node<N>, pairing: &Pairing<N>, zone: Cells<N>) -> Win<N> {
        let rule = || Rule::Block {
            pairs: pairing.pairs().collect(),
            parts: Vec::new(),
        };
        self.derived(node, false, pairing.first_move(), zone, rule)
    }

    /// A win that needs one cell of `pair`, and either will do.
    pub(super) fn with_pair(&self, node: &Node<N>, pair: [usize; 2], win: Win<N>) -> Win<N> {
        let rule = || Rule::Pair {
            cells: pair.map(|cell| cell as u8),
            lemma: win.lemma,
        };
        self.derived(
            node,
            win.maker_wins,
            win.cell.map(usize::from),
            win.zone.with(pair[0]).with(pair[1]),
            rule,
        )
    }

    /// A known win, without the cells that no longer matter.
    pub(super) fn by_lemma(
        &self,
        node: &Node<N>,
        maker_wins: bool,
        found: Match<N>,
        live: Cells<N>,
    ) -> Win<N> {
        let rule = || Rule::Like {
            lemma: found.lemma,
            relabelling: Relabelling::Symmetries(Vec::new()),
        };
        self.derived(
            node,
            maker_wins,
            (found.missing & live).members().next(),
            found.zone & live,
            rule,
        )
    }

    /// The same win, with the `better` cell, which it does not use, in place of the `worse`.
    pub(super) fn exchanged(
        &self,
        node: &Node<N>,
        win: Win<N>,
        [worse, better]: [usize; 2],
    ) -> Win<N> {
        if !win.zone.has(worse) {
            return win;
        }
        let cell = win.cell.map(|cell| {
            if usize::from(cell) == worse {
                better
            } else {
                cell.into()
            }
        });
        let rule = || Rule::Like {
            lemma: win.lemma,
            relabelling: Relabelling::Exchange([worse as u8, better as u8]),
        };
        self.derived(
            node,
            win.maker_wins,
            cell,
            win.zone.without(worse).with(better),
            rule,
        )
    }
}
