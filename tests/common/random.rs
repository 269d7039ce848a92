//! Random games and positions.

use fastrand::Rng;
use simtb::{Game, Position, Rules};

fn family(random: &mut Rng, cells: usize) -> Vec<Vec<String>> {
    let (least, is_cyclic) = (random.usize(2..=3), random.u8(..3) == 0);
    let set = |random: &mut Rng| {
        let size = random.usize(least..=least + 2);
        random.choose_multiple(0..cells, size)
    };
    let count = if is_cyclic {
        random.usize(1..=2)
    } else {
        random.usize(1..=2 * cells)
    };
    let sets: Vec<Vec<usize>> = (0..count).map(|_| set(random)).collect();
    // The turned copies give the game some symmetry.
    let turned = |turn: usize| {
        sets.iter().map(move |set| {
            set.iter()
                .map(|cell| format!("c{}", (cell + turn) % cells))
                .collect()
        })
    };
    (0..if is_cyclic { cells } else { 1 })
        .flat_map(turned)
        .collect()
}

/// Under any rule set with no offers and any bias, or with the free turns, separate sets and restricted first move of a `.pg` file.
pub fn game(random: &mut Rng, most_cells: usize) -> Game {
    let cells = random.usize(5..=most_cells);
    if random.u8(..6) > 0 {
        let bias = if random.bool() {
            [1, 1]
        } else {
            [random.usize(1..=3), random.usize(1..=3)]
        };
        return Game::from_sets(
            "random",
            *random.choice(&Rules::ALL[..7]).unwrap(),
            &family(random, cells),
            bias,
        )
        .unwrap();
    }
    let (turns, alternates) = (random.usize(3..=cells), random.bool());
    let is_black = |turn: &usize| {
        *turn == 0
            || if alternates {
                turn.is_multiple_of(2)
            } else {
                random.bool()
            }
    };
    let black: String = (0..turns)
        .filter(is_black)
        .map(|turn| format!("t{turn} "))
        .collect();
    let [names, times] = [("c", cells), ("t", turns)].map(|(stem, count)| {
        (0..count)
            .map(|at| format!("{stem}{at} "))
            .collect::<String>()
    });
    let mut text = format!("#positions\n{names}\n#times\n{times}\n#blackturns\n{black}\n");
    for section in ["blackwins", "whitewins"].iter().take(random.usize(1..=2)) {
        text += &format!(
            "#{section}\n{}",
            family(random, cells)
                .iter()
                .map(|set| set.join(" ") + "\n")
                .collect::<String>()
        );
    }
    if random.bool() {
        text += "#firstmoves\nc1 c3\n";
    }
    Game::from_pg(&text, "random.pg").unwrap()
}

/// After so many moves, or fewer if the game has to end. No move completes a set while another is left.
pub fn position(game: &Game, plies: usize, random: &mut Rng) -> Position {
    (0..plies).fold(Position::START, |position, _| {
        let children: Vec<Position> = game
            .moves(position)
            .map(|cell| game.play(position, cell).unwrap())
            .collect();
        let live: Vec<Position> = children
            .iter()
            .copied()
            .filter(|&child| game.completed_cells(child).count() == 0)
            .collect();
        random
            .choice(live)
            .or(random.choice(children))
            .unwrap_or(position)
    })
}
