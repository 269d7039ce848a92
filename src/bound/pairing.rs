//! Pairing strategies: by matching where that settles it, and otherwise by a SAT solver.

use std::collections::BTreeMap;

use batsat::{BasicCallbacks, BasicSolver, Lit, SolverInterface, SolverOpts, lbool};

use crate::base::cancel::Cancel;
use crate::base::error::{Error, Result};
use crate::bound::matching::own_pairs;
use crate::game::{Cell, CellSet, Ending, Game, MAX_CELLS, Player, Position};

impl Game {
    /// Disjoint pairs of free cells such that each of Maker's unblocked sets holds one, or `None` if there
    /// are no such pairs. By answering each cell with its partner, the other player stops Maker.
    ///
    /// Where both players have sets, Maker is the first player, or in a `.pg` file Black. Where the goal is to
    /// meet every set, as in the domination game, each of those that is unmet holds a pair, and so Maker wins.
    ///
    /// ```
    /// use simtb::{Cancel, Game, Position};
    ///
    /// let game: Game = "achieve:5x5".parse()?;
    /// assert_eq!(game.pairing(Position::START, &Cancel::new())?.map(|pairs| pairs.len()), Some(12));
    /// # Ok::<(), simtb::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a pairing would prove nothing in this game, the position is another game's, or the search is cancelled.
    pub fn pairing(&self, position: Position, cancel: &Cancel) -> Result<Option<Vec<[Cell; 2]>>> {
        if self.breaker_with_goal().is_some() {
            return self.for_the_winner().pairing(position, cancel);
        }
        self.require_usual_turns("a pairing strategy")?;
        self.admit(position)?;
        let maker = self.maker();
        let obstacle = match self.ending_rule() {
            Ending::Scoring(_) => Some("it is won on points"),
            Ending::Avoidance => Some("completing a set loses"),
            Ending::Race => self
                .movers()
                .windows(2)
                .any(|pair| pair == [maker; 2])
                .then_some("the player to be stopped takes several cells a turn"),
        };
        if let Some(obstacle) = obstacle {
            return Err(Error::setting(format!(
                "a pairing proves nothing in {}, since {obstacle}",
                self.name()
            )));
        }
        let unblocked = self
            .set_masks(maker)
            .iter()
            .filter(|set| !set.meets(position.mask(maker.opponent())));
        let mut rests: Vec<CellSet> = unblocked.map(|&set| set & self.free(position)).collect();
        rests.sort_unstable();
        rests.dedup();
        let pairs = own_pairs(&rests)
            .map_or_else(|| shared_pairs(&rests, cancel), |pairs| Ok(Some(pairs)))?;
        Ok(pairs.map(|pairs| {
            let mut pairs: Vec<[Cell; 2]> = pairs
                .into_iter()
                .flat_map(pairs_in)
                .map(|pair| pair.map(Cell::at))
                .collect();
            pairs.sort_unstable();
            pairs
        }))
    }

    /// The player whom a pairing is to stop.
    pub(crate) fn maker(&self) -> Player {
        let by_default = if self.out_of_turns() == Player::First.into() {
            Player::Second
        } else {
            Player::First
        };
        self.black().or(self.decider()).unwrap_or(by_default)
    }
}

fn pairs_in(set: CellSet) -> impl Iterator<Item = [usize; 2]> {
    set.members().flat_map(move |high| {
        (set & CellSet::below(high))
            .members()
            .map(move |low| [low, high])
    })
}

/// The sets cannot all have a pair of their own.
fn shared_pairs(sets: &[CellSet], cancel: &Cancel) -> Result<Option<Vec<CellSet>>> {
    let mut blocks = vec![[0_u64; MAX_CELLS]; MAX_CELLS];
    sets.iter()
        .flat_map(|&set| pairs_in(set))
        .for_each(|[low, high]| blocks[low][high] += 1);
    let best = |&set: &CellSet| pairs_in(set).map(|[low, high]| blocks[low][high]).max();
    let Some(best) = sets.iter().map(best).collect::<Option<Vec<u64>>>() else {
        return Ok(None);
    };
    // SAT solvers are poor at counting. Each set uses up at least this share of a pair, rounded down.
    const PAIR: u64 = 1 << 32;
    let room = sets.iter().copied().collect::<CellSet>().len() as u64 / 2;
    if best.iter().all(|&count| count == 1)
        || best.iter().map(|count| PAIR / count).sum::<u64>() > room * PAIR
    {
        return Ok(None);
    }

    let mut callbacks = BasicCallbacks::new();
    let watched = cancel.clone();
    callbacks.set_stop(move || watched.is_cancelled());
    let mut solver = BasicSolver::new(SolverOpts::default(), callbacks);
    let mut choices = BTreeMap::new();
    for &set in sets {
        let choice = |pair| {
            *choices
                .entry(pair)
                .or_insert_with(|| Lit::new(solver.new_var_default(), true))
        };
        let mut clause = pairs_in(set).map(choice).collect();
        solver.add_clause_reuse(&mut clause);
    }
    for cell in 0..MAX_CELLS {
        let rivals: Vec<Lit> = choices
            .iter()
            .filter(|(pair, _)| pair.contains(&cell))
            .map(|(_, &lit)| lit)
            .collect();
        for (at, &one) in rivals.iter().enumerate() {
            rivals[..at]
                .iter()
                .for_each(|&other| _ = solver.add_clause_reuse(&mut vec![!one, !other]));
        }
    }
    match solver.solve_limited(&[]) {
        found if found == lbool::TRUE => {
            let chosen = choices
                .iter()
                .filter(|&(_, &lit)| solver.value_lit(lit) == lbool::TRUE);
            Ok(Some(without_spares(
                chosen
                    .map(|(pair, _)| pair.iter().copied().collect())
                    .collect(),
                sets,
            )))
        }
        found if found == lbool::FALSE => Ok(None),
        _ => Err(Error::Cancelled),
    }
}

fn without_spares(mut pairs: Vec<CellSet>, sets: &[CellSet]) -> Vec<CellSet> {
    for at in (0..pairs.len()).rev() {
        let pair = pairs.remove(at);
        if sets
            .iter()
            .any(|&set| pair.is_within(set) && !pairs.iter().any(|other| other.is_within(set)))
        {
            pairs.push(pair);
        }
    }
    pairs
}
