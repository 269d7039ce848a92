//! Richer rule lists, exceptions, features of one's own, and the search for them.

use std::time::Duration;

use serde_json::json;
use simtb::strategy::{self, Feature, Measure, Outcome, Report, RuleList, Search, Strategy, Trial};
use simtb::{Cell, Game, Player, Position, Table};

use crate::common::program::Folder;
use crate::common::proof::checked_by_both;
use crate::common::{assert_has, game, solved};

fn check(table: &Table, strategy: &dyn Strategy) -> Report {
    Trial::new(table, strategy, Player::Second)
        .check(Position::START)
        .unwrap()
}

fn checked(table: &Table, rules: &str) -> Report {
    check(table, &*strategy::parse(rules, table.game()).unwrap())
}

#[test]
fn a_built_in_may_be_followed_by_more_rules() {
    let sim = solved("sim");
    let written = "max neutral, min drawn-losers, max drawn-mixed, max drawn-partial, max forks";
    assert_eq!(
        strategy::parse("MRH-R0,max forks", sim.game())
            .unwrap()
            .name(),
        written
    );
    assert_eq!(
        checked(&sim, "min adjacent at ply 1..3, mrh").replies,
        checked(&sim, "min adjacent at ply 1, min adjacent at ply 3, mrh").replies
    );
}

#[test]
fn a_sum_scores_what_its_features_do() {
    let sim = solved("sim");
    let list = strategy::parse(
        "max losers, max mixed, max potential, min losers + mixed - potential",
        sim.game(),
    )
    .unwrap();
    let explanation = list
        .explain(&sim, sim.game().position("12 13 24 56 / 14 15 34").unwrap())
        .unwrap();
    for judged in explanation.moves {
        let [losers, mixed, potential, sum] = [0, 1, 2, 3].map(|rule| judged.scores[rule].unwrap());
        assert_eq!(sum, losers + mixed - potential);
    }
    assert_eq!(
        checked(&sim, "max potential - potential, mrh").replies,
        checked(&sim, "mrh").replies
    );
    assert_eq!(
        checked(&sim, "max losers - potential").replies,
        checked(&sim, "min potential - losers").replies
    );
}

#[test]
fn an_exception_holds_at_its_images_and_nowhere_else() {
    let sim = solved("sim");
    let list = strategy::parse("max neutral, play 1-4 at 1-2 1-3 / 3-4", sim.game()).unwrap();
    let moves = |position| {
        sim.game().notation().format_cells(
            list.choose(&sim, sim.game().position(position).unwrap())
                .unwrap(),
        )
    };
    assert_eq!([moves("12 13 / 34"), moves("56 46 / 14")], ["1-4", "1-6"]);
    assert!(moves("12 13 / 45").len() > 3);
    // Rule 1 of the 1974 strategy is this exception.
    let rest = "max neutral, min valid-ruined, min losers, min hypothetical-ruined, max mixed, max partial, min valid-losers";
    assert_eq!(
        checked(&sim, &format!("play 3-4 at 1-2 /; {rest}")).replies,
        checked(&sim, "mrh").replies
    );
}

#[test]
fn a_list_that_cannot_be_read_says_why() {
    for (list, problem) in [
        ("min losers+mixed", "a space on each side"),
        ("min losers +", "expected a feature"),
        ("min losers at ply 5..1", "a range such as 1..5"),
        ("min losers at ply 20..30", "could never apply"),
        ("perfect, min losers", "no rule list"),
        ("play 1-2 at 1-2 /", "1-2"),
        ("play 1-4 at 1-2, 1-3 / 3-4", "only spaces"),
        ("play 1-4", "expected `at`"),
    ] {
        assert_has(strategy::parse(list, &game("sim")).err().unwrap(), problem);
    }
}

/// The built-in feature `completes`, less a half.
struct Wins;

impl Measure for Wins {
    fn of_move(&self, game: &Game, position: Position, cell: Cell) -> simtb::Result<f64> {
        Ok(f64::from(game.completed_cells(game.play(position, cell)?).count() > 0) - 0.5)
    }

    fn is_symmetric(&self) -> bool {
        true
    }
}

#[test]
fn a_feature_of_ones_own_serves_as_a_built_in_one() {
    let table = solved("achieve:K4:P4");
    let own = [Feature::own("wins", Wins).unwrap()];
    let list = RuleList::read("max wins, max blocks", table.game().notation(), &own).unwrap();
    assert_eq!(
        check(&table, &list).replies,
        checked(&table, "max completes, max blocks").replies
    );
    let table = solved("achieve:K5:K3");
    let found = |first: Feature| {
        let features =
            ["blocks", "threats", "forks", "total-potential"].map(|name| name.parse().unwrap());
        let report = Search::new(
            &table,
            Player::First,
            &[&features[..], &[first]].concat(),
            4,
        )
        .unwrap()
        .run()
        .unwrap();
        let mut lists: Vec<String> = report
            .strategies
            .iter()
            .map(|found| found.rules.replace("wins", "completes"))
            .collect();
        lists.sort();
        lists
    };
    assert_has(found(own[0].clone()).concat(), "max completes");
    assert_eq!(found(own[0].clone()), found("completes".parse().unwrap()));
    assert!(Feature::own("losers", Wins).is_err() && Feature::own("two words", Wins).is_err());
}

#[test]
fn a_search_that_finds_no_list_shows_the_nearest() {
    let sim = solved("sim");
    let features = Feature::defaults(sim.game());
    let report = Search::new(&sim, Player::Second, &features, 1)
        .unwrap()
        .run()
        .unwrap();
    assert!(report.strategies.is_empty() && report.is_exhaustive);
    let rules = features
        .iter()
        .flat_map(|feature| ["min", "max"].map(|word| format!("{word} {}", feature.name())));
    let fewest = rules
        .map(|rule| checked(&sim, &rule).blunders.len() as u64)
        .min();
    assert_eq!(Some(report.nearest[0].blunders), fewest);
    assert!(report.nearest.is_sorted_by_key(|near| near.blunders));
}

#[test]
fn the_local_search_goes_past_the_lists_that_it_exhausts() {
    let sim = solved("sim");
    let cancel = simtb::Cancel::new();
    let stop_at_a_win = |near: &strategy::Near| {
        if near.blunders == 0 {
            cancel.cancel()
        }
    };
    let search = Search::new(&sim, Player::Second, &Feature::defaults(sim.game()), 1).unwrap();
    let report = search
        .time(Duration::from_secs(600))
        .on_progress(&stop_at_a_win)
        .cancelled_by(&cancel)
        .run()
        .unwrap();
    assert_eq!(
        (report.is_exhaustive, report.proved_none_up_to),
        (false, Some(1))
    );
    assert_eq!(
        checked(&sim, &report.strategies[0].rules).guarantees,
        Outcome::Win
    );
}

#[test]
fn exceptions_complete_any_list_and_the_file_reads_back() {
    let folder = Folder::new();
    for (options, search) in [
        ("", "--extend mrh-r0 --max-rules 0"),
        ("--zero-based", "--max-rules 2"),
        ("-g tictactoe", "--max-rules 0"),
    ] {
        let reply = folder.json(&format!(
            "search {options} {search} --exceptions --output best.rules"
        ));
        let exceptions = reply["strategies"][0]["exceptions"]
            .as_array()
            .unwrap()
            .len();
        assert!(
            (1..=reply["nearest"][0]["blunders"].as_u64().unwrap()).contains(&(exceptions as u64)),
            "{reply}"
        );
        let checked = folder.json(&format!("check @best.rules {options} --certificate c.json"));
        assert_eq!(
            json!([checked["guarantees"], checked["decisions"]]),
            json!([reply["best_possible"], reply["strategies"][0]["decisions"]])
        );
        assert_eq!(folder.json("verify --proof c.json")["ok"], true);
    }
    let short = folder
        .run("search --extend mrh-r0 --max-rules 0 --json")
        .lines(1)
        .remove(0);
    assert_eq!(
        json!([
            short["nearest"][0]["blunders"],
            short["nearest"][0]["decisions"]
        ]),
        json!([7, 255])
    );
    assert_has(folder.refusal("search -g sim7 --memory 1M"), "more memory");
}

#[test]
fn a_blunder_is_told_from_a_slower_win() {
    let folder = Folder::new();
    let counts = folder.json("compare mrh");
    let count = |field: &str| counts[field].as_u64().unwrap() as usize;
    let rows = folder.run("compare mrh --csv").stdout;
    let with = |fault: &str| rows.lines().filter(|row| row.ends_with(fault)).count();
    assert_eq!(
        [with(",blunder"), with(",slower")],
        [
            count("winnable") - count("keeps_win"),
            count("keeps_win") - count("optimal")
        ]
    );
}

#[cfg(unix)]
#[test]
fn a_program_is_told_the_game() {
    let folder = Folder::new();
    folder.write("strategy.py", include_str!("../../examples/strategy.py"));
    let chosen = |strategy: &str| {
        folder.json(&format!("compare '{strategy}' -g sim7 '12 13 47 / 67 57'"))["chosen"].clone()
    };
    assert_eq!(chosen("exec:python3 strategy.py"), chosen("min threats"));
    assert_has(
        folder.refusal("check 'exec:python3 strategy.py' -g tictactoe"),
        "plays Sim, and not tictactoe",
    );
}

#[test]
fn the_short_strategies_win_and_have_their_certificates() {
    let folder = Folder::new();
    for (name, game, decisions) in [("short-k6", "sim", 288), ("short-k7", "sim7", 5525)] {
        let report = folder.json(&format!("check {name} -g {game} --certificate new"));
        assert_eq!(
            json!([report["guarantees"], report["decisions"]]),
            json!(["win", decisions])
        );
        let path = format!("docs/results/certificates/{name}.json.zst");
        assert_has(
            checked_by_both(path.as_ref()).shows,
            "the second player a win",
        );
        let shipped = zstd::decode_all(std::fs::File::open(path).unwrap()).unwrap();
        let [shipped, new] = [shipped, folder.read("new")]
            .map(|bytes| serde_json::from_slice::<serde_json::Value>(&bytes).unwrap());
        assert!(shipped["decisions"] == new["decisions"]);
    }
}
