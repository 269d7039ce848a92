//! Plain minimax with no symmetry. It takes the rules from their names, and nothing from the library.

use std::cmp::Ordering;
use std::collections::HashMap;

use simtb::{Answer, Metric, Oracle, Position, Table, Winner};

pub const RULES: [&str; 6] = [
    "avoid",
    "achieve",
    "maker-breaker",
    "breaker-maker",
    "avoider-enforcer",
    "enforcer-avoider",
];

pub struct Minimax {
    cells: usize,
    sets: Vec<u64>,
    bias: [usize; 2],
    /// Who wins when each player completes a set, if that ends the game.
    by_set: [Option<Winner>; 2],
    /// From the cells of each player, when the turns run out.
    full_board: Box<dyn Fn([u64; 2]) -> Winner>,
    /// Breaker, if he wins as soon as he has met every set.
    pub breaker_with_goal: Option<usize>,
    pub turns: usize,
    pub first_moves: u64,
    /// Is added to the ply to find the mover, for a handicap.
    pub head_start: usize,
    /// Every live position that has been reached.
    pub known: HashMap<[u64; 2], Answer>,
}

pub fn triangles(vertices: usize) -> Vec<u64> {
    let pairs: Vec<(usize, usize)> = (0..vertices)
        .flat_map(|u| (u + 1..vertices).map(move |v| (u, v)))
        .collect();
    let bit = |pair| 1 << pairs.iter().position(|&other| other == pair).unwrap();
    pairs
        .iter()
        .flat_map(|&(u, v)| (v + 1..vertices).map(move |w| (u, v, w)))
        .map(|(u, v, w)| bit((u, v)) | bit((u, w)) | bit((v, w)))
        .collect()
}

pub fn masks(position: Position) -> [u64; 2] {
    simtb::Player::BOTH.map(|player| position.cells(player).map(|cell| 1 << cell.index()).sum())
}

impl Minimax {
    pub fn new(rules: &str, cells: usize, sets: Vec<u64>, bias: [usize; 2]) -> Minimax {
        use Winner::{Draw, First, Second};
        let (by_set, full_board) = match rules {
            "avoid" => ([Some(Second), Some(First)], Draw),
            "achieve" => ([Some(First), Some(Second)], Draw),
            "maker-breaker" => ([Some(First), None], Second),
            "breaker-maker" => ([None, Some(Second)], First),
            "avoider-enforcer" => ([Some(Second), None], First),
            "enforcer-avoider" => ([None, Some(First)], Second),
            _ => panic!("{rules}"),
        };
        let full_board = Box::new(move |_| full_board);
        Minimax {
            cells,
            sets,
            bias,
            by_set,
            full_board,
            breaker_with_goal: None,
            turns: cells,
            first_moves: u64::MAX,
            head_start: 0,
            known: HashMap::new(),
        }
    }

    /// `score` is given the player, 0 or 1, and that player's cells.
    pub fn scored(
        cells: usize,
        bias: [usize; 2],
        score: impl Fn(usize, u64) -> usize + 'static,
    ) -> Minimax {
        let full_board = Box::new(move |[first, second]: [u64; 2]| {
            match score(0, first).cmp(&score(1, second)) {
                Ordering::Greater => Winner::First,
                Ordering::Less => Winner::Second,
                Ordering::Equal => Winner::Draw,
            }
        });
        Minimax {
            full_board,
            ..Minimax::new("achieve", cells, Vec::new(), bias)
        }
    }

    pub fn sim(vertices: usize) -> Minimax {
        Minimax::new(
            "avoid",
            vertices * (vertices - 1) / 2,
            triangles(vertices),
            [1, 1],
        )
    }

    pub fn value(&mut self, owned: [u64; 2]) -> Answer {
        if let Some(&value) = self.known.get(&owned) {
            return value;
        }
        let is_complete = |player: usize| self.sets.iter().any(|&set| owned[player] & set == set);
        if let Some(winner) =
            (0..2).find_map(|player| self.by_set[player].filter(|_| is_complete(player)))
        {
            return Answer {
                winner,
                plies: Some(0),
            };
        }
        if let Some(breaker) = self
            .breaker_with_goal
            .filter(|&breaker| self.sets.iter().all(|set| set & owned[breaker] != 0))
        {
            return Answer {
                winner: [Winner::First, Winner::Second][breaker],
                plies: Some(0),
            };
        }
        let taken = owned[0] | owned[1];
        let mover = usize::from(
            (taken.count_ones() as usize + self.head_start) % (self.bias[0] + self.bias[1])
                >= self.bias[0],
        );
        let preference = |value: &Answer| match value.winner {
            Winner::Draw => 0,
            winner if winner == [Winner::First, Winner::Second][mover] => {
                100 - value.plies.unwrap() as i32
            }
            _ => value.plies.unwrap() as i32 - 100,
        };
        let legal = match taken.count_ones() as usize {
            0 => self.first_moves,
            ply if ply == self.turns => 0,
            _ => !taken,
        };
        let children = (0..self.cells)
            .filter(|cell| legal >> cell & 1 == 1)
            .map(|cell| {
                let mut child = owned;
                child[mover] |= 1 << cell;
                let value = self.value(child);
                Answer {
                    plies: value.plies.map(|plies| plies + 1),
                    ..value
                }
            });
        let value = children.max_by_key(preference).unwrap_or_else(|| Answer {
            winner: (self.full_board)(owned),
            plies: Some(0),
        });
        self.known.insert(owned, value);
        value
    }

    /// Compares every live position, and the counts.
    pub fn assert_agrees(&mut self, table: &Table) {
        let has_distances = table.info().metric == Metric::Distance;
        let answer = |value: Answer| Answer {
            winner: value.winner,
            plies: value.plies.filter(|&plies| has_distances || plies == 0),
        };
        assert_eq!(table.info().value, Some(answer(self.value([0, 0]))));
        for layer in &table.info().layers {
            let Some(counts) = layer.won_positions else {
                continue;
            };
            let in_layer = self
                .known
                .iter()
                .filter(|([first, second], _)| (first | second).count_ones() as usize == layer.ply);
            assert_eq!(
                counts,
                [Winner::First, Winner::Second].map(|winner| in_layer
                    .clone()
                    .filter(|(_, value)| value.winner == winner)
                    .count() as u128)
            );
        }
        assert_eq!(table.info().positions, self.known.len() as u128);
        for (&[first, second], &value) in &self.known {
            let board: String = (0..self.cells)
                .map(|cell| {
                    ['-', 'x', 'o'][((first >> cell & 1) + 2 * (second >> cell & 1)) as usize]
                })
                .collect();
            assert_eq!(
                table
                    .answer(table.game().position(&board).unwrap())
                    .unwrap(),
                answer(value),
                "{board}"
            );
        }
    }
}

/// Whether `held` cells lead from a cell of one of the `ends` to a cell of the other. An edge is its two cells.
pub fn joins(edges: &[u64], [from, to]: [u64; 2], held: u64) -> bool {
    let mut reached = from & held;
    for _ in 0..held.count_ones() {
        let onward = edges.iter().filter(|&edge| edge & reached != 0);
        reached = onward.fold(reached, |cells, edge| cells | edge & held);
    }
    reached & to != 0
}

/// Those of some sets, in ascending order, that hold no other.
pub fn minimal(sets: impl Iterator<Item = u64>) -> Vec<u64> {
    let mut kept: Vec<u64> = Vec::new();
    for set in sets {
        if kept.iter().all(|other| other & !set != 0) {
            kept.push(set);
        }
    }
    kept
}

/// A game of length, in which the sets are to be met or else avoided.
pub struct Lengths {
    cells: usize,
    sets: Vec<u64>,
    is_to_meet: bool,
    known: HashMap<(u64, bool), usize>,
}

impl Lengths {
    pub fn new(cells: usize, sets: Vec<u64>, is_to_meet: bool) -> Lengths {
        Lengths {
            cells,
            sets,
            is_to_meet,
            known: HashMap::new(),
        }
    }

    pub fn moves(&self, taken: u64) -> Vec<usize> {
        let is_legal = |&cell: &usize| match self.is_to_meet {
            true => self
                .sets
                .iter()
                .any(|set| set & taken == 0 && set >> cell & 1 == 1),
            false => {
                taken >> cell & 1 == 0
                    && self.sets.iter().all(|set| set & !(taken | 1 << cell) != 0)
            }
        };
        (0..self.cells).filter(is_legal).collect()
    }

    pub fn length(&mut self, taken: u64, is_mins_turn: bool) -> usize {
        if let Some(&length) = self.known.get(&(taken, is_mins_turn)) {
            return length;
        }
        let lengths = self
            .moves(taken)
            .into_iter()
            .map(|cell| 1 + self.length(taken | 1 << cell, !is_mins_turn));
        let length = if is_mins_turn {
            lengths.min()
        } else {
            lengths.max()
        }
        .unwrap_or(0);
        self.known.insert((taken, is_mins_turn), length);
        length
    }
}
