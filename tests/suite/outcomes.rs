//! Outcome tables, against tables with distances and against plain minimax.

use simtb::solve::folder;
use simtb::strategy::{self, Outcome, Trial};
use simtb::{Build, Cancel, Error, Metric, Oracle, Player, Position, Sources, Table, Winner};

use crate::common::minimax::Minimax;
use crate::common::{game, solved, table_of};

fn outcomes(name: &str) -> Table {
    table_of(&game(name), Metric::Outcome)
}

#[test]
fn every_live_position_of_sim_agrees_with_minimax() {
    Minimax::sim(6).assert_agrees(&outcomes("sim"));
}

/// These have keys of more than 16 bits, so they have several rows to a slice.
#[test]
fn every_class_has_the_winner_and_the_index_of_the_distance_table() {
    for (name, from_ply) in [
        ("sim7", 0),
        ("sim7:bias=2-1", 0),
        ("achieve:K7:K4:bias=1-3", 0),
        ("achieve:K7:C4", 0),
        ("breaker-maker:K7:K3:bias=1-2", 0),
        ("maker-breaker:K7:C5", 3),
        ("avoider-enforcer:K7:K3:bias=2-2", 6),
        ("enforcer-avoider:K7:C4", 0),
        ("score:K7:clique", 0),
        ("score:K7:degree:bias=2-2", 0),
        ("avoid:K10:P3", 0),
        ("sim10", 37),
    ] {
        let [distances, outcomes] = crate::common::METRICS.map(|metric| {
            Build::new(&game(name))
                .metric(metric)
                .from_ply(from_ply)
                .table()
                .unwrap()
        });
        assert_eq!(outcomes.info().layers, distances.info().layers, "{name}");
        assert_ne!(outcomes.info().digest, distances.info().digest);
        for (class, truth) in outcomes
            .classes()
            .map(Result::unwrap)
            .zip(distances.classes().map(Result::unwrap))
        {
            assert_eq!(
                (
                    class.position,
                    class.orbit,
                    class.value.winner,
                    class.value.plies
                ),
                (truth.position, truth.orbit, truth.value.winner, None),
                "{name}"
            );
            if class.index % 97 == 0 {
                assert_eq!(
                    outcomes.answer(class.position).unwrap().winner,
                    truth.value.winner
                );
                assert_eq!(outcomes.position_at(class.index).unwrap(), class.position);
                assert_eq!(
                    outcomes.index_of(class.position).unwrap(),
                    Some(class.index)
                );
            }
        }
        assert_eq!(
            outcomes
                .verify_sample(300, 1, &Cancel::new())
                .unwrap()
                .faults,
            Vec::<String>::new()
        );
    }
}

#[test]
fn best_moves_keep_the_outcome_and_perfect_play_ends_sensibly() {
    for name in ["sim", "tictactoe", "maker-breaker:K5:K3"] {
        let (table, distances) = (outcomes(name), solved(name));
        let (game, perfect) = (
            table.game(),
            strategy::parse("perfect", table.game()).unwrap(),
        );
        for position in table.classes().map(|class| class.unwrap().position) {
            let (ranking, truth) = (
                table.probe(position).unwrap(),
                distances.probe(position).unwrap(),
            );
            let Some(mover) = ranking.to_move else {
                continue;
            };
            let mut keeping: Vec<_> = truth
                .moves
                .iter()
                .filter(|choice| choice.value.winner == truth.value.winner)
                .collect();
            let mut best: Vec<_> = ranking.best_moves().collect();
            best.sort();
            keeping.sort_by_key(|choice| choice.cell);
            assert!(keeping.iter().map(|choice| choice.cell).eq(best));
            assert!(
                ranking
                    .moves
                    .iter()
                    .all(|choice| choice.value.plies.is_none())
            );
            let plies = |cell| {
                truth
                    .moves
                    .iter()
                    .find(|choice| choice.cell == cell)
                    .unwrap()
                    .value
                    .plies
            };
            for cell in perfect
                .moves(&table, position)
                .unwrap()
                .into_iter()
                .chain([ranking.moves[0].cell])
            {
                assert_eq!(
                    plies(cell) == Some(1),
                    truth.value.plies == Some(1),
                    "{name}, {mover}: {}",
                    game.notation().format(position)
                );
            }
        }
    }
}

#[test]
fn strategies_are_judged_as_with_distances() {
    let (table, distances) = (outcomes("sim"), solved("sim"));
    for name in ["mrh", "mrh-r0", "safe"] {
        let strategy = strategy::parse(name, table.game()).unwrap();
        let [report, truth] = [&table, &distances].map(|table| {
            Trial::new(table, &*strategy, Player::Second)
                .check(Position::START)
                .unwrap()
        });
        assert_eq!(report, truth);
    }
    let [mrh, perfect] =
        ["mrh", "perfect"].map(|name| strategy::parse(name, table.game()).unwrap());
    assert_eq!(
        Trial::new(&table, &*perfect, Player::Second)
            .check(Position::START)
            .unwrap()
            .guarantees,
        Outcome::Win
    );
    let total = strategy::Agreement::total(
        &Trial::new(&table, &*mrh, Player::Second)
            .compare(|_| Ok::<(), Error>(()))
            .unwrap(),
    );
    assert_eq!((total.winnable, total.keeps_win), (727, 706));
}

#[test]
fn every_call_works_without_distances() {
    let table = outcomes("sim");
    let moves: Vec<_> = table.game().moves(Position::START).take(1).collect();
    let values = [
        table.value(Position::START).unwrap(),
        table.probe(Position::START).unwrap().value,
        table.classes().next().unwrap().unwrap().value,
        strategy::review(&table, Position::START, &moves).unwrap()[0].value,
        table.info().value.unwrap(),
    ];
    assert_eq!(
        values,
        [simtb::Answer {
            winner: Winner::Second,
            plies: None
        }; 5]
    );
}

#[test]
fn a_folder_prefers_distances_where_they_cover_the_position() {
    let (place, game) = (tempfile::tempdir().unwrap(), game("sim10"));

    for (metric, from_ply) in [(Metric::Distance, 38), (Metric::Outcome, 37)] {
        Build::new(&game)
            .metric(metric)
            .from_ply(from_ply)
            .write(folder::path(place.path(), &game, metric, from_ply))
            .unwrap();
    }
    let tables = Sources::tables(place.path(), &game).unwrap();
    for position in tables
        .table()
        .unwrap()
        .classes()
        .map(|class| class.unwrap().position)
    {
        assert_eq!(
            tables.probe(position).unwrap().value.plies.is_some(),
            position.ply() >= 38
        );
    }
    assert!(matches!(
        tables.answer(Position::START),
        Err(Error::NotCovered { from_ply: 37, .. })
    ));
}

#[test]
fn cancelled_work_stops_and_a_build_goes_on_from_its_checkpoints() {
    let (place, game) = (tempfile::tempdir().unwrap(), game("achieve:K7:K4"));
    let (path, work) = (place.path().join("table"), place.path().join("work"));
    let is_cancelled = |error: Option<Error>| matches!(error, Some(Error::Cancelled { .. }));
    for metric in crate::common::METRICS {
        let (build, cancel) = (
            || Build::new(&game).metric(metric).work_dir(&work),
            Cancel::new(),
        );
        let stopping = build().cancelled_by(&cancel).on_progress(|share| {
            if share > 0.4 {
                cancel.cancel()
            }
        });
        assert!(is_cancelled(stopping.write(&path).err()));
        assert!(std::fs::read_dir(&work).unwrap().count() > 5);
        let other = crate::common::METRICS
            .into_iter()
            .find(|&other| other != metric)
            .unwrap();
        crate::common::assert_has(
            build().metric(other).write(&path).unwrap_err(),
            "belongs to another build",
        );
        assert_eq!(
            build().write(&path).unwrap().digest,
            table_of(&game, metric).info().digest
        );

        let (table, safe) = (
            Table::open(&path).unwrap(),
            strategy::parse("safe", &game).unwrap(),
        );
        let trial = Trial::new(&table, &*safe, Player::Second).cancelled_by(&cancel);
        let search = strategy::Search::new(&table, Player::Second, &[], 1)
            .unwrap()
            .cancelled_by(&cancel);
        let errors = [
            trial.check(Position::START).err(),
            trial.count_games(Position::START).err(),
            trial.compare(|_| Ok(())).err(),
            search.run().err(),
            table.verify(&cancel).err(),
        ];
        assert!(errors.into_iter().all(is_cancelled));
    }
}

#[cfg(feature = "cli")]
#[test]
fn every_command_reads_an_outcome_table() {
    use serde_json::{Value, json};

    use crate::common::assert_has;
    use crate::common::program::Run;

    let folder = crate::common::program::Folder::new();
    let built = folder.json("build --outcomes");
    assert_eq!(
        json!([
            built["path"],
            built["metric"],
            built["winner"],
            built["plies"]
        ]),
        json!(["tables/sim_outcomes.simtb", "outcome", "second", null])
    );
    let table = "-t tables/sim_outcomes.simtb";
    for command in [
        "probe 12 --line",
        "review 12 34",
        "compare mrh 12",
        "export",
        "info",
    ] {
        let reply = folder.json(&format!("{command} {table}"));
        assert_eq!(
            [&reply["winner"], &reply["plies"]],
            [&json!("second"), &Value::Null],
            "{command}"
        );
        let text = folder.run(&format!("{command} {table}"));
        assert!(
            text.status == 0 && !text.stdout.contains(" plies"),
            "{}",
            text.stdout
        );
    }
    assert_has(
        folder.run(&format!("probe 12 {table}")).stdout,
        "second player to move, wins\n",
    );
    let compared = folder.json(&format!("compare mrh {table}"));
    assert_eq!(
        json!([compared["keeps_win"], compared["optimal"]]),
        json!([706, null])
    );
    assert_has(
        folder.run(&format!("compare mrh {table}")).stderr,
        "needs distances",
    );
    assert_eq!(folder.json(&format!("verify {table}"))["checked"], 2250);
    assert_eq!(
        folder.json(&format!("search {table}"))["strategies"],
        folder.json("search")["strategies"]
    );
    assert_has(
        folder.run(&format!("draw 12 --values {table}")).stdout,
        ">W</text>",
    );
    assert_has(
        Run::of(
            &mut folder.command(&format!("play --hints {table}")),
            "12\nquit\n",
        )
        .stdout,
        "perfect plays",
    );
    assert_eq!(folder.json("solve sim7 --outcomes")["plies"], Value::Null);
    assert_has(
        folder.refusal("solve sim9 --memory 200M --method table"),
        "add --outcomes",
    );
    assert!(!folder.refusal("build sim11").contains("--outcomes"));
    assert!(
        folder.json("build sim9 --dry-run")["outcomes"]["estimated_bytes"]
            .as_u64()
            .unwrap()
            < 50_000_000
    );
}
