//! A strategy as a tree that a person can read.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::base::error::{Error, Result};
use crate::explain::choice::Leaf;
use crate::explain::planner::{Effort, Link, Plan, Planner, Step};
use crate::game::symmetry::WidePerm;
use crate::game::{Cell, CellSet, Game, Player, Position, Winner};
use crate::oracle::Oracle;
use crate::prover::{Prover, Question};
use crate::verify::Claim;

/// The first strategy that comes. One that takes more work is far too large to read.
const PLAIN: Effort = Effort {
    moves: 1,
    weighs_cases: false,
    slack: 0,
    plies: usize::MAX,
    work: 50_000,
};
/// Just the opening of such a strategy.
const OPENING: Effort = Effort {
    plies: 3,
    work: u64::MAX,
    ..PLAIN
};
const THOROUGH: Effort = Effort {
    weighs_cases: true,
    work: 300_000,
    ..PLAIN
};
const REFINEMENTS: [Effort; 4] = [
    THOROUGH,
    Effort {
        moves: 3,
        ..THOROUGH
    },
    Effort {
        moves: usize::MAX,
        ..THOROUGH
    },
    Effort {
        moves: usize::MAX,
        slack: 2,
        ..THOROUGH
    },
];

/// A small strategy for the winner of a position, or for the second player in a draw.
///
/// ```
/// use simtb::{Position, Prover};
///
/// let game = "achieve:K5:K3".parse()?;
/// let guide = Prover::new(&game).explain(Position::START)?;
/// assert!(guide.decisions() <= 12);
/// println!("{}", guide.text(game.notation()));
/// # Ok::<(), simtb::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Guide {
    pub(crate) game: Game,
    pub(crate) start: Position,
    pub(crate) winner: Winner,
    pub(crate) side: Player,
    pub(crate) root: Part,
    decisions: usize,
    /// Whether `decisions` counts a whole strategy.
    pub(crate) is_planned_out: bool,
}

#[derive(Debug, Clone)]
pub(crate) enum Part {
    /// A move that completes a set has no number. `position` is the one after the move.
    Take {
        number: Option<usize>,
        cell: Cell,
        position: Position,
        then: Box<Part>,
    },
    /// Each with the replies that it answers. Any other reply lets a threat through, or goes with the last case.
    Cases {
        threats: CellSet,
        cases: Vec<(CellSet, Part)>,
    },
    /// As from that decision on, with each of its cells replaced by its image.
    Like {
        number: usize,
        symmetry: Box<WidePerm>,
    },
    Leaf(Leaf),
    Over,
    LeftOut,
}

impl Prover {
    /// Another prover that this one's time limit has stopped says only that it was cancelled.
    fn as_stoppage(&self, error: Error) -> Error {
        if matches!(error, Error::Cancelled) {
            self.stoppage()
        } else {
            error
        }
    }

    /// Finds as small a strategy as it can within a fixed effort and the time limit.
    ///
    /// # Errors
    /// If the position is another game's, or the search stops before it has any strategy.
    pub fn explain(&self, position: Position) -> Result<Guide> {
        let game = self.game();
        let limit = self.limit();
        game.require_usual_turns("a strategy as a tree")?;
        if game.connections().is_some() {
            return self
                .turned_to(game.unfolded()?, &limit)
                .explain(position)
                .map_err(|error| self.as_stoppage(error));
        } else if game.decider().is_some() {
            // Once the game has ended, only the goal that was reached tells the story.
            let plain = game
                .completer(position)
                .map_or_else(|| game.for_the_winner(), |winner| game.for_goal_of(winner));
            let guide = self.turned_to(plain.listed()?, &limit).explain(position);
            return guide
                .map(|guide| Guide {
                    game: game.clone(),
                    ..guide
                })
                .map_err(|error| self.as_stoppage(error));
        }
        let finding = self.search(Question::at(position), &limit, true)?;
        let winner = finding.answer().ok_or_else(|| self.stoppage())?.winner;
        let adviser = self.adviser(Question::at(position), &limit)?;
        let side = winner.player().unwrap_or(Player::Second);
        let claim = &Claim::new(game, side, winner, position, &adviser.turns, None);
        let guide = |effort: Effort| match Planner::run(
            claim,
            &adviser,
            effort,
            finding.won_within.is_some(),
        ) {
            Ok(link) => {
                let mut numbers = FxHashMap::default();
                let root = part(&link, &WidePerm::IDENTITY, &mut numbers);
                let game = game.clone();
                let side = claim.side;
                let is_planned_out = !root.leaves_out();
                Ok(Some(Guide {
                    game,
                    start: position,
                    winner,
                    side,
                    root,
                    decisions: numbers.len(),
                    is_planned_out,
                }))
            }
            Err(Error::Cancelled) => Ok(None),
            Err(fault) => Err(fault),
        };
        let opening = guide(OPENING)?.ok_or_else(|| self.stoppage())?;
        let Some(mut best) = guide(PLAIN)? else {
            return self.unless_cancelled(opening);
        };
        for effort in REFINEMENTS {
            let Some(other) = guide(effort)? else { break };
            best = std::cmp::min_by_key(best, other, Guide::decisions);
        }
        self.unless_cancelled(best)
    }

    fn unless_cancelled(&self, guide: Guide) -> Result<Guide> {
        if let stoppage @ Error::Cancelled = self.stoppage() {
            Err(stoppage)
        } else {
            Ok(guide)
        }
    }
}

/// `outer` leads from the cells of the position that has the link to those that are shown.
fn part(
    link: &Link,
    outer: &WidePerm,
    numbers: &mut FxHashMap<*const Plan, (usize, WidePerm)>,
) -> Part {
    let shown = link.symmetry.then(outer);
    match &link.plan.step {
        Step::Take {
            cell,
            completes,
            then,
        } => {
            if let Some((number, before)) = numbers.get(&Rc::as_ptr(&link.plan)) {
                return Part::Like {
                    number: *number,
                    symmetry: before.inverse().then(&shown).into(),
                };
            }
            let number = (!completes).then_some(numbers.len() + 1);
            numbers.extend(number.map(|number| (Rc::as_ptr(&link.plan), (number, shown))));
            let position = then.plan.position.moved(&then.symmetry.then(&shown));
            Part::Take {
                number,
                cell: Cell::at(shown.image(cell.index())),
                position,
                then: part(then, &shown, numbers).into(),
            }
        }
        Step::Cases { threats, cases } => Part::Cases {
            threats: shown.moved(*threats),
            cases: cases
                .iter()
                .map(|case| (shown.moved(case.covers), part(&case.then, &shown, numbers)))
                .collect(),
        },
        Step::Leaf(leaf) => Part::Leaf(leaf.moved(&shown)),
        Step::Over => Part::Over,
        Step::LeftOut => Part::LeftOut,
    }
}

impl Guide {
    /// The result that it gets.
    pub fn winner(&self) -> Winner {
        self.winner
    }

    /// The player who follows it.
    pub fn side(&self) -> Player {
        self.side
    }

    /// Its moves up to symmetry, without those that complete a set. Of a strategy that was too large to work
    /// out, it counts only the opening. [`Guide::shortened`] does not change it.
    pub fn decisions(&self) -> usize {
        self.decisions
    }

    /// Whether nothing is left out.
    pub fn is_whole(&self) -> bool {
        !self.root.leaves_out()
    }

    /// Its first plies, as many as have at most `most` decisions. The first decision is always kept.
    pub fn shortened(&self, most: usize) -> Guide {
        let mut plies = Vec::new();
        self.root.visit(&mut |part| {
            if let Part::Take {
                number: Some(_),
                position,
                ..
            } = part
            {
                plies.push(position.ply() - self.start.ply());
            }
        });
        plies.sort_unstable();
        match plies.get(most).map(|&ply| (ply - 1).max(plies[0])) {
            Some(kept) => Guide {
                root: self.root.within(kept),
                game: self.game.clone(),
                ..*self
            },
            None => self.clone(),
        }
    }

    pub(crate) fn decisions_shown(&self) -> usize {
        let mut count = 0;
        self.root.visit(&mut |part| {
            count += usize::from(matches!(
                part,
                Part::Take {
                    number: Some(_),
                    ..
                }
            ))
        });
        count
    }
}

impl Part {
    fn visit(&self, visitor: &mut impl FnMut(&Part)) {
        visitor(self);
        match self {
            Part::Take { then, .. } => then.visit(visitor),
            Part::Cases { cases, .. } => cases.iter().for_each(|(_, then)| then.visit(visitor)),
            Part::Like { .. } | Part::Leaf(_) | Part::Over | Part::LeftOut => {}
        }
    }

    fn leaves_out(&self) -> bool {
        let mut is_found = false;
        self.visit(&mut |part| is_found |= matches!(part, Part::LeftOut));
        is_found
    }

    /// A decision and those that are like it are at one ply, so they go together.
    fn within(&self, plies: usize) -> Part {
        let later = |then: &Part| then.within(plies.saturating_sub(1));
        match self {
            Part::Take {
                number: Some(_), ..
            }
            | Part::Like { .. }
                if plies == 0 =>
            {
                Part::LeftOut
            }
            &Part::Take {
                number,
                cell,
                position,
                ref then,
            } => Part::Take {
                number,
                cell,
                position,
                then: later(then).into(),
            },
            Part::Cases { threats, cases } => Part::Cases {
                threats: *threats,
                cases: cases
                    .iter()
                    .map(|(cells, then)| (*cells, later(then)))
                    .collect(),
            },
            other => other.clone(),
        }
    }
}
