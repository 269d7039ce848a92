//! Checks the certificate of a strategy, which `docs/how-to/strategies.md` defines.

use rustc_hash::FxHashMap;

use crate::base::cancel::Cancel;
use crate::game::{Cell, Game, Player, Position, Status, Winner};
use crate::verify::Fault;
use crate::verify::chain::Chain;
use crate::verify::header::{Decision, Setting, one_of};

const GUARANTEES: [&str; 3] = ["loss", "draw", "win"];

/// Refuses the decisions unless the worst that they lead to is what they are said to guarantee.
pub(super) fn check(
    setting: &Setting,
    side: Player,
    guarantees: &str,
    decisions: &[Decision],
    cancel: &Cancel,
) -> Result<(), Fault> {
    let game = &setting.game;
    let claimed = one_of(guarantees, GUARANTEES)?;
    let chain = Chain::new(game.model().cells, &setting.symmetries);
    let mut children: FxHashMap<Position, Vec<Position>> = FxHashMap::default();
    for (at, decision) in decisions.iter().enumerate() {
        let placed = |problem| format!("decision {}: {problem}", at + 1);
        let position = setting.position(&decision.position).map_err(placed)?;
        let replies = setting.cells(&decision.replies).map_err(placed)?;
        if replies.is_empty() || !replies.is_within(game.legal(position)) {
            return Err(placed(format!(
                "the replies at `{}` are not legal moves",
                game.notation().format(position)
            )));
        }
        let after = Cell::all_in(replies).map(|cell| position.with(side, cell));
        children
            .entry(chain.least(position))
            .or_default()
            .extend(after);
    }
    let mut walk = Walk {
        game,
        side,
        claimed,
        chain,
        children,
        worst: FxHashMap::default(),
        cancel,
    };
    match walk.worst(setting.start)? {
        worst if worst == claimed => Ok(()),
        worst => Err(format!(
            "`guarantees`: the replies guarantee a {}, not a {guarantees}",
            GUARANTEES[worst]
        )),
    }
}

struct Walk<'a> {
    game: &'a Game,
    side: Player,
    claimed: usize,
    chain: Chain,
    /// These two are by least image.
    children: FxHashMap<Position, Vec<Position>>,
    worst: FxHashMap<Position, usize>,
    cancel: &'a Cancel,
}

impl Walk<'_> {
    /// A place in `GUARANTEES`.
    fn worst(&mut self, position: Position) -> Result<usize, Fault> {
        let game = self.game;
        let fault = |problem: &str| {
            Err(format!(
                "at `{}`: {problem}",
                game.notation().format(position)
            ))
        };
        let mover = match game.status(position) {
            Status::ToMove(mover) => mover,
            Status::Finished(winner) => {
                let result = if winner == Winner::Draw {
                    1
                } else {
                    2 * usize::from(winner == self.side.into())
                };
                return if result < self.claimed {
                    fault("the game is over, and not as claimed")
                } else {
                    Ok(result)
                };
            }
        };
        let least = self.chain.least(position);
        if let Some(&known) = self.worst.get(&least) {
            return Ok(known);
        }
        let children = match self.children.get(&least) {
            _ if self.cancel.is_cancelled() => return fault("stopped"),
            _ if mover != self.side => game
                .moves(position)
                .map(|cell| position.with(mover, cell))
                .collect(),
            Some(children) => children.clone(),
            None => return fault("there is no decision for this position"),
        };
        let worst = children.into_iter().try_fold(2, |worst, child| {
            self.worst(child).map(|result| result.min(worst))
        })?;
        self.worst.insert(least, worst);
        Ok(worst)
    }
}
