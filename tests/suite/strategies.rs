//! The strategy checker, against the figures of the literature.

use simtb::game::Status;
use simtb::strategy::{self, Agreement, Feature, Outcome, Report, Search, Strategy, Trial};
use simtb::{Cell, Error, Oracle, Player, Position, Table};

use crate::common::program::Folder;
use crate::common::{assert_has, game, solved};

const WITHOUT_RULE_1: &str = "max neutral, min valid-ruined, min losers, min hypothetical-ruined, max mixed, max partial, min valid-losers";

fn parse(table: &Table, text: &str) -> Box<dyn Strategy> {
    strategy::parse(text, table.game()).unwrap()
}

fn check(table: &Table, text: &str) -> Report {
    Trial::new(table, &*parse(table, text), Player::Second)
        .check(Position::START)
        .unwrap()
}

/// Hides that a strategy is symmetric.
struct Labelled(Box<dyn Strategy>);

impl Strategy for Labelled {
    fn name(&self) -> String {
        self.0.name()
    }

    fn moves(&self, oracle: &dyn Oracle, position: Position) -> simtb::Result<Vec<Cell>> {
        self.0.moves(oracle, position)
    }
}

#[test]
fn the_figures_for_sim() {
    let sim = solved("sim");
    for (text, guarantees, decisions, blunders) in [
        ("mrh", Outcome::Win, 294, 0),
        ("mrh-r0", Outcome::Loss, 255, 7),
        ("wrzos-kaminska", Outcome::Win, 304, 0),
    ] {
        let report = check(&sim, text);
        assert_eq!(
            (
                report.guarantees,
                report.best_possible,
                report.decisions,
                report.blunders.len()
            ),
            (guarantees, Outcome::Win, decisions, blunders)
        );
        assert_eq!(
            report.settled.iter().map(|(_, count)| count).sum::<u64>() + report.tied,
            decisions
        );
        assert_eq!(report.counterexample.is_none(), blunders == 0);
    }
    let labelled = Trial::new(
        &sim,
        &Labelled(parse(&sim, "wrzos-kaminska")),
        Player::Second,
    )
    .check(Position::START)
    .unwrap();
    assert_eq!(
        (labelled.guarantees, labelled.decisions),
        (Outcome::Win, 182_145)
    );
    assert_eq!(check(&sim, "perfect").guarantees, Outcome::Win);
}

#[test]
fn rule_1_is_needed() {
    let sim = solved("sim");
    let report = check(&sim, WITHOUT_RULE_1);
    assert_eq!(
        (report.guarantees, report.blunders.len()),
        (Outcome::Loss, 3)
    );
    let known = sim
        .index_of(sim.game().position("12 23 25 45 / 13 24 26").unwrap())
        .unwrap();
    assert!(
        report
            .blunders
            .iter()
            .any(|&position| sim.index_of(position).unwrap() == known)
    );
}

#[test]
fn rule_2_does_not_fix_the_move_up_to_isomorphism() {
    let sim = solved("sim");
    let (game, report) = (sim.game(), check(&sim, "mrh"));
    let is_tied = |(position, moves): &&(Position, Vec<Cell>)| {
        let class = |&cell: &Cell| sim.index_of(game.play(*position, cell).unwrap()).unwrap();
        moves.iter().any(|cell| class(cell) != class(&moves[0]))
    };
    let has_neutral_edge = |(position, _): &&(Position, Vec<Cell>)| {
        game.moves(*position).any(|cell| {
            Player::BOTH.iter().all(|&player| {
                game.completing_cells(*position, player)
                    .all(|loser| loser != cell)
            })
        })
    };
    let tied: Vec<_> = report.replies.iter().filter(is_tied).collect();
    assert_eq!(
        (
            report.tied,
            tied.len(),
            tied.into_iter().filter(has_neutral_edge).count()
        ),
        (55, 55, 30)
    );
    let example = parse(&sim, "mrh")
        .choose(&sim, game.position("12 13 24 56 / 14 15 34").unwrap())
        .unwrap();
    assert_eq!(game.notation().format_cells(example), "2-5 3-5");
    assert_eq!(
        report
            .replies
            .iter()
            .filter(|(position, _)| position.ply() == 3)
            .count(),
        4
    );
}

#[test]
fn table_1() {
    let sim = solved("sim");
    for (start, games) in [
        ("12 13 / 34 14", 507..=509),
        ("12 15 / 34 16", 544..=544),
        ("12 35 / 34 45", 567..=571),
        ("12 56 / 34 15", 742..=742),
    ] {
        let start = sim.game().position(start).unwrap();
        assert_eq!(
            Trial::new(&sim, &*parse(&sim, "mrh"), Player::Second)
                .count_games(start)
                .unwrap(),
            games
        );
        assert_eq!(
            Trial::new(&sim, &Labelled(parse(&sim, "mrh")), Player::Second)
                .count_games(start)
                .unwrap(),
            games
        );
    }
}

/// Whether the strategy can fall short of `goal` within `plies` moves, by trying every line.
fn can_fail_within(
    table: &Table,
    strategy: &dyn Strategy,
    position: Position,
    goal: Outcome,
    plies: usize,
) -> bool {
    let moves = match table.game().status(position) {
        Status::Finished(winner) => return Outcome::of(winner, Player::Second) < goal,
        _ if plies == 0 => return false,
        Status::ToMove(Player::Second) => strategy.moves(table, position).unwrap(),
        Status::ToMove(Player::First) => table.game().moves(position).collect(),
    };
    moves.into_iter().any(|cell| {
        can_fail_within(
            table,
            strategy,
            table.game().play(position, cell).unwrap(),
            goal,
            plies - 1,
        )
    })
}

#[test]
fn counterexamples_follow_the_strategy_and_lose() {
    for (name, text, start) in [
        ("sim", "mrh-r0", "/"),
        ("sim", WITHOUT_RULE_1, "/"),
        ("sim", "safe", "12 13 / 34"),
        ("sim7", "mrh", "/"),
        ("tictactoe", "max completes, max blocks", "/"),
        ("maker-breaker:3x3:bias=1-2", "min potential", "/"),
    ] {
        let table = solved(name);
        let (strategy, start) = (parse(&table, text), table.game().position(start).unwrap());
        let report = Trial::new(&table, &*strategy, Player::Second)
            .check(start)
            .unwrap();
        let example = report.counterexample.unwrap();
        let outcome = |position| Outcome::of(table.value(position).unwrap().winner, Player::Second);
        let mut position = start;
        for (index, &cell) in example.moves.iter().enumerate() {
            if table.game().status(position) == Status::ToMove(Player::Second) {
                assert!(strategy.moves(&table, position).unwrap().contains(&cell));
            }
            if index == example.blunder.index {
                let holds = |&cell: &Cell| {
                    outcome(table.game().play(position, cell).unwrap()) >= report.best_possible
                };
                assert_eq!(
                    example.blunder.holding,
                    table
                        .game()
                        .moves(position)
                        .filter(holds)
                        .collect::<Vec<_>>()
                );
                assert!(
                    !holds(&cell)
                        && outcome(position) >= report.best_possible
                        && position == example.blunder.position
                );
            }
            position = table.game().play(position, cell).unwrap();
        }
        assert_eq!(
            (
                table.game().status(position).to_move(),
                outcome(position),
                report.guarantees
            ),
            (None, Outcome::Loss, Outcome::Loss)
        );
        if table.game().turns() <= 9 {
            assert!(!can_fail_within(
                &table,
                &*strategy,
                start,
                report.best_possible,
                example.moves.len() - 1
            ));
        }
    }
}

#[test]
fn agreement_over_every_class() {
    let sim = solved("sim");
    for (side, counts) in [
        (Player::Second, (727, 706, 633)),
        (Player::First, (649, 569, 560)),
    ] {
        let mut disagreements = 0;
        let count = |_| -> Result<(), Error> {
            disagreements += 1;
            Ok(())
        };
        let total = Agreement::total(
            &Trial::new(&sim, &*parse(&sim, "mrh"), side)
                .compare(count)
                .unwrap(),
        );
        assert_eq!(
            (
                (total.winnable, total.keeps_win, total.optimal),
                disagreements
            ),
            (counts, counts.0 - counts.2)
        );
    }
}

#[test]
fn the_search_finds_two_lists_of_five_and_none_of_four() {
    let sim = solved("sim");
    let search = |max_rules| {
        Search::new(
            &sim,
            Player::Second,
            &Feature::defaults(sim.game()),
            max_rules,
        )
        .unwrap()
        .run()
        .unwrap()
    };
    assert_eq!(
        (search(4).strategies.len(), search(4).proved_none_up_to),
        (0, Some(4))
    );
    let report = search(6);
    assert_eq!(
        (report.strategies.len(), report.proved_none_up_to),
        (2, Some(4))
    );
    for found in report.strategies {
        let checked = check(&sim, &found.rules);
        assert_eq!(
            (
                checked.guarantees,
                checked.decisions,
                found.rules.split(',').count()
            ),
            (Outcome::Win, found.decisions, 5)
        );
    }
    assert_has(
        Search::new(&sim, Player::Second, Feature::all(), 9)
            .unwrap()
            .run()
            .unwrap_err(),
        "rule lists over 2250 positions",
    );
}

#[test]
fn the_search_agrees_with_checking_every_list() {
    let table = solved("achieve:K4:K3");
    let features = ["blocks", "adjacent", "potential"];
    let report = Search::new(
        &table,
        Player::Second,
        &features.map(|name| name.parse().unwrap()),
        1,
    )
    .unwrap()
    .run()
    .unwrap();
    let lists = features
        .iter()
        .flat_map(|feature| ["min", "max"].map(|direction| format!("{direction} {feature}")));
    let mut holding: Vec<String> = lists
        .filter(|list| check(&table, list).guarantees == Outcome::Draw)
        .collect();
    let mut found: Vec<String> = report
        .strategies
        .into_iter()
        .map(|found| found.rules)
        .collect();
    holding.sort();
    found.sort();
    assert!(
        !found.is_empty() && found == holding,
        "{found:?} {holding:?}"
    );
}

#[test]
fn ruling_out_lists_by_their_first_rules_loses_none() {
    let (table, features) = (
        solved("avoid:K6:K1,3"),
        ["dead-sets", "spoiled", "threats", "forks"],
    );
    let parsed = features.map(|name| name.parse().unwrap());
    let report = Search::new(&table, Player::Second, &parsed, 5)
        .unwrap()
        .run()
        .unwrap();
    let rules: Vec<String> = features
        .iter()
        .flat_map(|name| [format!("min {name}"), format!("max {name}")])
        .collect();
    let longer = |lists: Vec<String>, _| {
        lists
            .iter()
            .flat_map(|list| rules.iter().map(move |rule| format!("{list}, {rule}")))
            .collect()
    };
    let mut lists = (0..2).fold(rules.clone(), longer);
    lists.retain(|list| check(&table, list).guarantees == Outcome::Win);
    let mut found: Vec<String> = report
        .strategies
        .into_iter()
        .map(|found| found.rules)
        .collect();
    lists.sort();
    found.sort();
    assert!(!found.is_empty() && found == lists, "{found:?} {lists:?}");
}

#[test]
fn the_features_for_every_game_count_what_they_say() {
    // Crosses on 1 and 6, and noughts on 2 and 5. The move 7 threatens 4, and noughts threaten 8.
    let table = solved("tictactoe");
    let position = table.game().position("1 6 / 2 5").unwrap();
    for (feature, at_7, at_8) in [
        ("safe-for-both", 1.0, 0.0),
        ("spoiled", 1.0, 0.0),
        ("spoiled-for-both", 1.0, 0.0),
        ("their-spoiled", 1.0, 0.0),
        ("their-spoiled-for-both", 1.0, 0.0),
        ("forks", 1.0, 2.0),
        ("their-forks", 0.0, 0.0),
        ("live-sets", 2.0, 1.0),
        ("their-live-sets", 2.0, 2.0),
        ("dead-sets", 0.0, 0.0),
        ("own-potential", 0.375, 0.125),
        ("their-potential", 0.375, 0.625),
        ("total-potential", 0.75, 0.75),
    ] {
        let reasons = strategy::parse(&format!("max {feature}"), table.game())
            .unwrap()
            .explain(&table, position);
        let scores: Vec<f64> = reasons
            .unwrap()
            .moves
            .iter()
            .map(|judged| judged.scores[0].unwrap())
            .collect();
        assert_eq!(scores[2..4], [at_7, at_8], "{feature}");
    }
    // In Sim two of them are the paper's.
    let sim = solved("sim");
    let scores = |feature: &str, position| {
        let reasons = strategy::parse(&format!("max {feature}"), sim.game())
            .unwrap()
            .explain(&sim, position);
        reasons
            .unwrap()
            .moves
            .into_iter()
            .map(|judged| judged.scores)
            .collect::<Vec<_>>()
    };
    for position in sim
        .classes()
        .map(|class| class.unwrap().position)
        .filter(|position| position.ply() < 15)
    {
        assert_eq!(
            scores("safe-for-both", position),
            scores("neutral", position)
        );
        assert_eq!(
            scores("spoiled-for-both", position),
            scores("valid-losers", position)
        );
    }
}

#[test]
fn vertex_features_are_checked_on_labelled_positions_where_symmetries_break_vertices() {
    let table = solved("avoid:K4:C4");
    assert!(!check(&table, "min adjacent").is_by_class);
    assert!(check(&table, "max potential").is_by_class);
}

#[test]
fn bad_strategies_are_explained() {
    for (name, text, message) in [
        ("sim", "mhr", "did you mean `mrh`"),
        (
            "sim",
            "max neutral, min loosers",
            "line 1, column 18: unknown feature `loosers`; did you mean `losers`",
        ),
        (
            "sim",
            "max neutral\n  most mixed",
            "line 2, column 3: expected `min` or `max`, found `most`",
        ),
        ("sim", "max", "expected a feature"),
        ("sim", "max neutral at 3", "expected `ply`"),
        ("sim", "max neutral at ply x", "column 20"),
        ("sim", "", "no rules"),
        ("sim", "max neutral at ply 15", "could never apply"),
        ("sim", "rules.txt", "write @ before"),
        ("tictactoe", "mrh-r0", "tictactoe has no triangles"),
        ("tictactoe", "mrh", "tictactoe has no triangles"),
        ("avoid:K5:C4", "min losers", "has no triangles"),
        ("achieve:K5:K3", "wrzos-kaminska", "is for Sim"),
    ] {
        assert_has(strategy::parse(text, &game(name)).err().unwrap(), message);
    }
}

#[test]
fn a_rule_file_reads_the_same_however_it_is_saved() {
    let folder = Folder::new();
    for text in [
        "max neutral\nmin losers at ply 3\n",
        "\u{feff}# Mine\r\nMAX Neutral,,\r\n\r\n\"min\tlosers at ply 3\" # why\r\n",
    ] {
        folder.write("rules.txt", text);
        assert_eq!(
            folder.json("compare @rules.txt 12")["strategy"],
            "max neutral, min losers at ply 3"
        );
    }
}

#[cfg(unix)]
#[test]
fn a_program_that_misbehaves_is_reported_with_the_position_and_stopped() {
    let folder = Folder::new();
    for (script, message) in [
        ("exit 3", "ended without answering"),
        ("sleep 600", "no answer within"),
        ("yes 5-6", "too much output"),
        ("yes | tr -d '\\n'", "too much output"),
        (
            "read position; echo 1-2; sleep 600",
            "`1-2` is played twice",
        ),
        (
            "read position; echo banana; sleep 600",
            "`banana` is not an edge",
        ),
        ("read position; echo; sleep 600", "empty line"),
    ] {
        // The helper holds the error stream open, so the run could not end while it lived.
        folder.write("strategy.sh", format!("sleep 600 >/dev/null &\n{script}"));
        let seconds = if script == "sleep 600" { 1 } else { 60 };
        let error = folder.refusal(&format!(
            "check 'exec:sh strategy.sh' --from 12 --timeout {seconds}"
        ));
        assert_has(&error, "when asked about `1-2 /`");
        assert_has(&error, message);
    }
}

#[test]
fn safe_and_perfect_take_a_win_and_block_a_threat_with_no_distances() {
    for (name, played, wanted) in [
        ("tictactoe", "1 5 2", "3"),
        ("tictactoe", "1 4 2 5", "3"),
        ("achieve:3x3x3", "14 18 1", "27"),
    ] {
        let table = crate::common::table_of(&name.parse().unwrap(), simtb::Metric::Outcome);
        let (game, position) = (table.game(), table.game().position(played).unwrap());
        for name in ["safe", "perfect"] {
            let chosen = simtb::strategy::parse(name, game)
                .unwrap()
                .choose(&table, position)
                .unwrap();
            assert_eq!(game.notation().format_cells(chosen), wanted);
        }
    }
}
