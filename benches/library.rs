//! The library's hot paths: `cargo bench --bench library`.

use std::hint::black_box;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use simtb::{Build, Game, Position, Table};

fn game(name: &str) -> Game {
    name.parse().unwrap()
}

/// Positions from random games, so with random labels.
fn played_positions(game: &Game, count: usize) -> Vec<Position> {
    let mut random = fastrand::Rng::with_seed(1);
    let mut position = Position::START;
    let mut next = || {
        let cell = random.choice(game.moves(position).collect::<Vec<_>>());
        position = cell.map_or(Position::START, |cell| game.play(position, cell).unwrap());
        position
    };
    std::iter::repeat_with(&mut next)
        .filter(|&position| game.status(position).to_move().is_some())
        .take(count)
        .collect()
}

fn look_ups(criterion: &mut Criterion) {
    for name in ["sim", "sim7", "sim8"] {
        let table = Table::solve(&game(name)).unwrap();
        // Few enough that their rows stay cached, which leaves the cost of canonicalising.
        let positions = played_positions(table.game(), 200);
        let mut cycle = positions.iter().copied().cycle();
        let mut next = || black_box(cycle.next().unwrap());
        criterion.bench_function(&format!("canonicalise/{name}"), |bench| {
            bench.iter(|| table.index_of(next()).unwrap())
        });
        criterion.bench_function(&format!("probe/{name}"), |bench| {
            bench.iter(|| table.probe(next()).unwrap())
        });
    }
}

fn solving(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("solve");
    for game in ["sim", "sim7", "sim8", "achieve:4x4"].map(game) {
        let build = Build::new(&game).threads(1);
        group
            .sample_size(10)
            .throughput(Throughput::Elements(build.summary().unwrap().classes));
        group.bench_function(game.name(), |bench| bench.iter(|| build.table().unwrap()));
    }
}

criterion_group!(benches, look_ups, solving);
criterion_main!(benches);
