//! A guide in words.

use crate::base::numbers::{counted, grouped};
use crate::catalogue::Notation;
use crate::explain::choice::Leaf;
use crate::explain::guide::{Guide, Part};
use crate::game::symmetry::WidePerm;
use crate::game::{Cell, CellSet, Position, Winner};

/// One sentence of a guide.
pub(crate) struct Line {
    pub depth: usize,
    pub text: String,
    /// The decision that it follows.
    pub after: Option<usize>,
    /// Its own, with the move and the position after it.
    pub decision: Option<(usize, Cell, Position)>,
}

struct Speaker<'a> {
    notation: Notation<'a>,
    opponent: String,
    lines: Vec<Line>,
}

impl Guide {
    /// An indented tree, a sentence a line.
    pub fn text(&self, notation: Notation) -> String {
        let line = |Line {
                        depth,
                        text,
                        decision,
                        ..
                    }| {
            let number = decision
                .map(|(number, ..)| format!("{number}. "))
                .unwrap_or_default();
            format!("{}{number}{text}\n", "  ".repeat(depth))
        };
        let body: String = self.lines(notation).into_iter().map(line).collect();
        let weights = self.weights_defined().map(|words| words + "\n\n");
        let weights = weights.unwrap_or_default();
        format!(
            "{}\n\n{body}\n{weights}{}\n",
            self.heading(notation),
            self.footnote()
        )
    }

    /// A paragraph on what "weight" means, if a line speaks of it.
    pub(crate) fn weights_defined(&self) -> Option<String> {
        let opponent = self.game.title(self.side.opponent());
        let too_long = "or that there are too few turns for";
        let (owner, left_out, weight) = match weighing_leaf(&self.root)? {
            Leaf::Lu => ("you", "Leave out any that holds another".to_owned(), "2^-n"),
            Leaf::Beck => (
                &*opponent,
                format!("Leave out any that holds another, {too_long}"),
                "(1 + q)^-n, where you take q cells a turn",
            ),
            _ => (
                &*opponent,
                format!(
                    "Leave out any that holds a pair, {too_long}. Then remove any paired cells, and leave out a rest that holds another"
                ),
                "2^-n",
            ),
        };
        let set = match self.game.sets_to_meet(self.side) {
            Some(_) => "one of the sets that you must meet, such as a neighbourhood",
            None => "a set",
        };
        Some(format!(
            "A rest is the free cells with which {owner} would complete {set}. {left_out}.\n\
             A rest of n cells weighs {weight}. A cell's weight is that of all the rests through it."
        ))
    }

    pub(crate) fn heading(&self, notation: Notation) -> String {
        let start = notation.format(self.start);
        let place = if self.start == Position::START {
            String::new()
        } else {
            format!(" from {start}")
        };
        let aim = if self.winner == Winner::Draw {
            "draws"
        } else {
            "wins"
        };
        format!(
            "How {} {aim} {}{place}",
            self.game.title(self.side),
            self.game.name()
        )
    }

    /// How large it is, and what is left out.
    pub(crate) fn footnote(&self) -> String {
        let shown = self.decisions_shown();
        let all = counted(self.decisions() as u64, "decision", "decisions");
        match self.is_planned_out {
            true if self.is_whole() => format!("{all}, up to symmetry."),
            true => format!(
                "{all}, up to symmetry. The {} later ones are left out.",
                grouped((self.decisions() - shown) as u64)
            ),
            false => {
                "This is only the opening. The rest is left out: it is too large to work out as a tree.".to_owned()
            }
        }
    }

    pub(crate) fn lines(&self, notation: Notation) -> Vec<Line> {
        let opponent = self.game.title(self.side.opponent());
        let mut speaker = Speaker {
            notation,
            opponent,
            lines: Vec::new(),
        };
        speaker.sentence(String::new(), &self.root, 0, None);
        speaker.lines
    }
}

impl Speaker<'_> {
    /// `condition` is empty, or ends in a comma and a space.
    fn sentence(&mut self, condition: String, part: &Part, depth: usize, after: Option<usize>) {
        let (action, decision, next) = match part {
            &Part::Take {
                number,
                cell,
                position,
                ref then,
            } => {
                let remark = match (number, self.remark(then)) {
                    (None, _) => " and win".to_owned(),
                    (_, remark) => remark
                        .map(|remark| format!("; {remark}"))
                        .unwrap_or_default(),
                };
                let decision = number.map(|number| (number, cell, position));
                (
                    format!("take {}{remark}", self.notation.cell_name(cell)),
                    decision,
                    &**then,
                )
            }
            Part::Cases { .. } if condition.is_empty() && self.remark(part).is_none() => {
                return self.branches(part, depth, after);
            }
            _ => (
                self.remark(part).unwrap_or_else(|| "it goes on".to_owned()),
                None,
                part,
            ),
        };
        let mut text = format!("{condition}{action}.");
        text[..1].make_ascii_uppercase();
        self.lines.push(Line {
            depth,
            text,
            after,
            decision,
        });
        let after = decision.map(|(number, ..)| number).or(after);
        match next {
            Part::Take { .. } => {
                self.sentence("then ".to_owned(), next, depth + 1, after);
            }
            _ => self.branches(next, depth + 1, after),
        }
    }

    /// Cases that are said alike share a line.
    fn branches(&mut self, part: &Part, depth: usize, after: Option<usize>) {
        let Part::Cases { threats, cases } = part else {
            return;
        };
        if is_left_out(cases) {
            return;
        }
        let mut merged: Vec<(CellSet, &Part)> = Vec::new();
        for (mut cells, then) in cases.iter().map(|(cells, then)| (*cells, then)) {
            let is_alike = |(_, other): &(CellSet, &Part)| {
                matches!((then, other), (Part::Like { .. }, Part::Like { .. }))
                    && self.remark(then) == self.remark(other)
            };
            // The line moves down to its last case, so that the last of all still stands for everything else.
            cells |= merged
                .iter()
                .position(is_alike)
                .map(|at| merged.remove(at).0)
                .unwrap_or_default();
            merged.push((cells, then));
        }
        for (at, &(cells, then)) in merged.iter().enumerate() {
            let opponent = &self.opponent;
            let named = self.notation.format_cells(Cell::all_in(cells));
            let condition = match (at, at + 1 == merged.len()) {
                _ if !threats.is_empty() => format!("when {opponent} blocks it, "),
                (0, true) => format!("whatever {opponent} takes, "),
                (_, true) => format!("if {opponent} takes anything else, "),
                _ if cells.has_several() => format!("if {opponent} takes any of {named}, "),
                _ => format!("if {opponent} takes {named}, "),
            };
            self.sentence(condition, then, depth, after);
        }
    }

    /// What can be said of a part in a few words.
    fn remark(&self, part: &Part) -> Option<String> {
        let opponent = &self.opponent;
        let named = |cells| self.notation.format_cells(Cell::all_in(cells));
        Some(match part {
            Part::Take { .. } => return None,
            Part::Cases { threats, cases } => match threats.len() {
                0 if cases.is_empty() => format!("{opponent} has no safe move"),
                0 | 1 if !cases.is_empty() && is_left_out(cases) => {
                    "the rest is left out".to_owned()
                }
                0 => return None,
                1 => format!("that threatens {}", named(*threats)),
                2 => format!("two threats: {}", named(*threats).replace(' ', " and ")),
                many => format!("{many} threats: {}", named(*threats)),
            },
            Part::Like { number, symmetry } if **symmetry == WidePerm::IDENTITY => {
                format!("go on as in {number}")
            }
            Part::Like { number, .. } => format!("go on as in {number}, by symmetry"),
            Part::Leaf(Leaf::Block {
                pairs,
                needs_potential,
            }) => {
                let listed: Vec<String> = pairs
                    .iter()
                    .map(|&pair| format!("{{{}}}", named(pair)))
                    .collect();
                let pairing = format!(
                    "answer each cell of a pair with the other: {}",
                    listed.join(" ")
                );
                let potential = "take the cell with the most weight, as Erdős and Selfridge do";
                match (pairs.is_empty(), needs_potential) {
                    (true, false) => format!("{opponent} can no longer win"),
                    (true, true) => format!("from now on, {potential}"),
                    (false, false) => format!("from now on, {pairing}"),
                    (false, true) => format!("from now on, {pairing}, and otherwise {potential}"),
                }
            }
            Part::Leaf(Leaf::Paving(pairs)) => {
                let listed: Vec<String> = pairs
                    .iter()
                    .map(|&pair| format!("{{{}}}", named(pair)))
                    .collect();
                format!(
                    "from now on, answer each cell with all of its partners: {}",
                    listed.join(" ")
                )
            }
            Part::Leaf(Leaf::Beck) => {
                "from now on, take the cell with the most weight, as Beck does".to_owned()
            }
            Part::Leaf(Leaf::Lu) => {
                "from now on, take the safe cell with the least weight, as Lu does".to_owned()
            }
            Part::Leaf(Leaf::Count(count)) => {
                let kept = self
                    .notation
                    .format_cells(count.kept.into_iter().flat_map(Cell::all_in));
                let order = if kept.is_empty() {
                    kept
                } else {
                    format!(" (each time, take the first free cell among {kept})")
                };
                let sure = counted(count.sure as u64, "safe move", "safe moves");
                format!(
                    "you are sure of {sure}{order}, and {opponent} has at most {}",
                    count.most
                )
            }
            Part::Leaf(Leaf::Score | Leaf::Weights) => {
                "no later move can change the result".to_owned()
            }
            Part::Over => "the game is over".to_owned(),
            Part::LeftOut => "the rest is left out".to_owned(),
        })
    }
}

/// A reason below `part` whose rule is to weigh the cells.
fn weighing_leaf(part: &Part) -> Option<&Leaf> {
    match part {
        Part::Take { then, .. } => weighing_leaf(then),
        Part::Cases { cases, .. } => cases.iter().find_map(|(_, then)| weighing_leaf(then)),
        Part::Leaf(
            leaf @ (Leaf::Lu
            | Leaf::Beck
            | Leaf::Block {
                needs_potential: true,
                ..
            }),
        ) => Some(leaf),
        Part::Leaf(_) | Part::Like { .. } | Part::Over | Part::LeftOut => None,
    }
}

fn is_left_out(cases: &[(CellSet, Part)]) -> bool {
    cases.iter().all(|(_, then)| matches!(then, Part::LeftOut))
}
