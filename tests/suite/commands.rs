//! The command line, as scripts use it.

use std::io::{BufRead, BufReader, Write};

use serde_json::{Value, json};

use crate::common::assert_has;
use crate::common::program::{Folder, Run};

fn fields(json: &Value, names: &str) -> Value {
    names
        .split(' ')
        .map(|name| {
            json.get(name)
                .unwrap_or_else(|| panic!("no {name} in {json}"))
                .clone()
        })
        .collect()
}

#[test]
fn build_info_and_verify() {
    let folder = Folder::new();
    let built = folder.json("build");
    assert_eq!(
        fields(&built, "game path classes positions winner plies"),
        json!(["sim", "tables/sim.simtb", 2250, 1_350_022, "second", 15])
    );
    assert_eq!(built["bytes"], folder.read("tables/sim.simtb").len());
    let info = folder.json("info -g avoid:K6:K3");
    assert_eq!(
        fields(&info, "path digest symmetries"),
        json!([built["path"], built["digest"], 720])
    );
    assert_eq!(
        info["layers"][4],
        json!({"ply": 4, "classes": 25, "positions": 8190, "first_wins": 9, "second_wins": 16, "draws": 0, "first_win_positions": 3600, "second_win_positions": 4590})
    );
    assert_eq!(
        fields(&folder.json("verify"), "ok faults"),
        json!([true, []])
    );
    assert_eq!(folder.json("verify --sample 100")["ok"], true);
    assert_eq!(folder.names("tables"), ["sim.simtb"]);
}

#[test]
fn tables_are_found_solved_or_asked_for() {
    let folder = Folder::new();
    assert_eq!(folder.json("info -g sim7")["path"], Value::Null);
    let missing = folder.refusal("info -g sim9");
    ["sim9.simtb. Estimated: ", "make it with `simtb build sim9`"]
        .iter()
        .for_each(|part| assert_has(&missing, part));
    Run::of(
        folder
            .command("build sim5 --json")
            .env("SIMTB_TABLES", "elsewhere"),
        "",
    )
    .lines(0);
    assert_eq!(
        (folder.names("."), folder.names("elsewhere")),
        (vec!["elsewhere".into()], vec!["sim5.simtb".into()])
    );
    folder.json("build sim5 -o tables/sim.simtb");
    assert_has(folder.refusal("probe"), "holds the game sim5, not sim");
    assert_eq!(
        fields(
            &folder.json("build sim10 --from-ply 38"),
            "classes winner plies"
        ),
        json!([28, null, null])
    );
    assert_has(
        folder.refusal("probe -t tables/sim10_from38.simtb 12"),
        "covers positions with at least 38 cells taken",
    );
}

#[test]
fn a_table_from_a_file_opens_without_it_and_an_edited_file_is_another_game() {
    let folder = Folder::new();
    folder.write("sets.txt", "a b\na c\n");
    let path = folder.json("build achieve:@sets.txt")["path"]
        .as_str()
        .unwrap()
        .to_owned();
    folder.write("sets.txt", "a b\nc d\n");
    assert_eq!(folder.json("probe -g achieve:@sets.txt")["winner"], "draw");
    assert_eq!(folder.json(&format!("probe -t {path}"))["winner"], "first");
}

#[test]
fn probe() {
    let folder = Folder::new();
    let probe = folder.json("probe '12 13 / 34' --line");
    assert_eq!(
        fields(&probe, "position to_move finished winner plies"),
        json!(["1-2 1-3 / 3-4", "second", false, "second", 12])
    );
    assert_eq!(
        probe["moves"][0],
        json!({"move": "1-4", "winner": "second", "plies": 12, "best": true})
    );
    assert_eq!(probe["line"].as_array().unwrap().len(), 12);
    assert_eq!(folder.json("probe 12 13 / 34 --line"), probe);
    assert_eq!(folder.json("probe --x------------")["position"], "1-4 /");
    assert_eq!(
        folder.json("probe -o--x---------- --zero-based")["position"],
        "0-5 / 0-2"
    );
    assert_eq!(
        fields(
            &folder.json("probe 12 45 13 46 23"),
            "to_move finished winner plies moves"
        ),
        json!([null, true, "second", 0, []])
    );
    assert_has(
        folder.run("probe").stdout,
        "first player to move, loses in 15 plies",
    );
    assert_has(folder.refusal("probe 12 17"), "`17`");
}

#[test]
fn a_game_in_place_of_a_position_is_pointed_out() {
    let folder = Folder::new();
    assert_has(folder.refusal("probe hex5 c3"), "write -g before it");
    assert_has(folder.refusal("probe 12 banana"), "is not an edge");
}

#[test]
fn a_batch_keeps_its_order_and_goes_on_after_a_bad_line() {
    let input = format!("# mine\n12\n\n17\r\n{}\n12 34 # two\r/", "1".repeat(70_000));
    let lines = Run::of(&mut Folder::new().command("probe --batch - --json"), &input).lines(1);
    let summary: Vec<Value> = lines
        .iter()
        .map(|line| {
            json!([
                line["input_line"],
                line["position"],
                line["error"].is_string()
            ])
        })
        .collect();
    assert_eq!(
        json!(summary),
        json!([
            [2, "1-2 /", false],
            [4, null, true],
            [5, null, true],
            [6, "1-2 / 3-4", false],
            [7, "/", false]
        ])
    );
}

#[test]
fn a_batch_reads_the_position_column_however_it_is_saved() {
    let folder = Folder::new();
    let utf16: Vec<u8> = "\u{feff}note\tposition\r\nx\t12 / 34\r\n"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let texts = [
        "position\n12 / 34",
        "#,position\n# a comment, with a comma\n#56,12 34",
        "\u{feff}Note;POSITION\r\n;\r\na, b;12/34\r\n",
        "sep=,\nposition,note\n\"(1,2) / (3,4)\",\"two\nlines, 5\"\"\"\n",
        "\"12 / 34\",,",
        "note,position\n5\" wide,12 34",
    ];
    for bytes in texts
        .map(|text| text.as_bytes().to_vec())
        .into_iter()
        .chain([utf16])
    {
        folder.write("in.csv", bytes);
        let lines = folder.run("probe --batch in.csv --json").lines(0);
        assert_eq!(
            lines
                .iter()
                .map(|line| &line["position"])
                .collect::<Vec<_>>(),
            ["1-2 / 3-4"]
        );
    }
    for (text, message) in [
        ("position,note\n12,34,x", "put quotes"),
        ("position,note\n,x", "no position"),
        ("note,position\n\"x,12\n", "never closed"),
    ] {
        folder.write("in.csv", text);
        assert_has(
            &folder.run("probe --batch in.csv --json").lines(1)[0]["error"],
            message,
        );
    }
}

#[test]
fn a_program_can_converse_with_a_batch() {
    let folder = Folder::new();
    let mut child = folder.command("probe --batch - --json").spawn().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for (position, plies) in [("/", 15), ("12", 14)] {
        writeln!(child.stdin.as_ref().unwrap(), "{position}").unwrap();
        assert_eq!(
            serde_json::from_str::<Value>(&answers.next().unwrap().unwrap()).unwrap()["plies"],
            plies
        );
    }
    assert!(child.wait().unwrap().success());
}

#[test]
fn an_export_reads_back_and_holds_no_formulas() {
    let folder = Folder::new();
    folder.write("sets.txt", "{=1+1 @a -b}\n+c @a <i>\n");
    for game in ["sim", "achieve:@sets.txt"] {
        let csv = folder.run(&format!("export -g {game}")).stdout;
        assert!(csv.starts_with("index,position,ply,orbit,winner,plies\n0,/,0,1,"));
        assert!(
            !csv.split([',', '\n'])
                .any(|field| field.starts_with(['=', '+', '-', '@']))
        );
        folder.write("all.csv", csv);
        let values = |command: &str| -> Vec<Value> {
            folder
                .run(&format!("{command} -g {game} --json"))
                .lines(0)
                .iter()
                .map(|line| fields(line, "position winner plies"))
                .collect()
        };
        assert_eq!(values("probe --batch all.csv"), values("export"));
    }
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let folder = Folder::new();
    for command in [
        "export -g sim7",
        "export -g sim7 --json",
        "compare safe -g sim7 --csv",
    ] {
        let mut child = folder.command(command).spawn().unwrap();
        drop(child.stdout.take());
        let output = child.wait_with_output().unwrap();
        assert_eq!(
            (output.status.code(), output.stderr),
            (Some(0), Vec::new()),
            "{command}"
        );
    }
}

#[test]
fn a_range_goes_on_past_a_game_that_is_too_large() {
    let folder = Folder::new();
    let lines = folder
        .run("solve sim24..25 achieve:K4..5:K3 --json")
        .lines(1);
    let summary: Vec<Value> = lines
        .iter()
        .map(|line| json!([line["game"], line["winner"], line["error"].is_string()]))
        .collect();
    assert_eq!(
        json!(summary),
        json!([
            ["sim24", null, true],
            ["sim25", null, true],
            ["achieve:K4:K3", "draw", false],
            ["achieve:K5:K3", "first", false]
        ])
    );
    assert_eq!(
        folder.run("bound achieve:3..12^3 --json").lines(0).len(),
        10
    );
    let names = "sets potential blocker_holds_moving_first blocker_holds_moving_second";
    assert_eq!(
        fields(&folder.json("bound achieve:4x4"), names),
        json!(["10", "5/8", true, true])
    );
    folder.write("corner.pg", include_str!("../fixtures/corner.pg"));
    assert_eq!(
        fields(&folder.json("solve @corner.pg"), "winner black_wins"),
        json!(["second", true])
    );
}

#[test]
fn strategy_commands() {
    let folder = Folder::new();
    let names = "strategy side guarantees best_possible decisions blunders counterexample";
    assert_eq!(
        fields(&folder.json("check mrh"), names),
        json!(["mrh", "second", "win", "win", 294, 0, null])
    );
    assert_eq!(
        folder.run("check mrh-r0 --json").lines(1)[0]["counterexample"]
            .as_array()
            .unwrap()
            .len(),
        14
    );
    assert_has(
        folder.run("check mrh --side first").stderr,
        "no strategy can fall short; `simtb compare`",
    );
    assert_eq!(
        fields(
            &folder.json("check mrh --from '12 13 / 34 14' --count-games"),
            "games_min games_max"
        ),
        json!([507, 509])
    );

    let at_one = folder.json("compare mrh '12 13 24 56 / 14 15 34'");
    assert_eq!(
        fields(&at_one, "chosen best"),
        json!([["2-5", "3-5"], ["3-5"]])
    );
    assert_eq!(
        fields(&at_one["moves"][1], "move scores eliminated_by"),
        json!(["1-6", [null, 1, 0, 1, 0, 1, 2, 1], "max mixed"])
    );
    assert_eq!(
        fields(
            &folder.json("compare mrh --csv out.csv"),
            "winnable keeps_win optimal"
        ),
        json!([727, 706, 633])
    );
    assert_eq!(
        String::from_utf8(folder.read("out.csv"))
            .unwrap()
            .lines()
            .count(),
        1 + 727 - 633
    );
    assert_has(
        folder.refusal("compare mrh 12 45 13 46 23"),
        "the game is over",
    );
    assert_eq!(
        fields(
            &folder.run("search --max-rules 2 --json").lines(1)[0],
            "strategies proved_none_up_to"
        ),
        json!([[], 2])
    );

    let review = folder.json("review 12 34 13 24");
    assert_eq!(
        fields(&review["moves"][2], "ply player move winner plies mistake"),
        json!([3, "first", "1-3", "second", 13, false])
    );
    assert_eq!(
        fields(&review["moves"][3], "winner plies mistake best"),
        json!([
            "first",
            11,
            true,
            ["1-4", "1-5", "1-6", "2-5", "2-6", "3-5", "3-6"]
        ])
    );
    assert_has(folder.refusal("review 12 / 34"), "in the order played");
}

#[test]
fn play_asks_again_undoes_and_ends() {
    let run = Run::of(
        &mut Folder::new().command("play --opponent human"),
        "undo\n17\n12\n12\n34\nundo\nhint\n4 5\nvalues\n13\n46\n23\nquit\n",
    );
    for part in [
        "nothing to undo",
        "`17` has the unknown vertex",
        "`1-2` is played twice",
        "wins in 14 plies; best:",
        "2-3:L1!",
        "Whoever first completes a triangle in their own colour loses.",
        "The second player won: 2-3 completed the first player's triangle 1-2-3.",
        "simtb review '1-2 4-5 1-3 4-6 2-3'\n",
    ] {
        assert_has(&run.stdout, part);
    }
    assert!(run.status == 0 && !run.stdout.contains('\x1b'));
    let from = Run::of(
        &mut Folder::new()
            .command("play -g sim5 --zero-based --opponent human --from '01 02 / 34 13'"),
        "12\n",
    );
    assert_has(
        from.stdout,
        "simtb review 1-2 --from '0-1 0-2 / 1-3 3-4' -g sim5 --zero-based\n",
    );
    let every_cell = "1\n2\n3\n4\n5\n6\n7\n8\n9\n";
    assert_has(
        Run::of(
            &mut Folder::new().command("play -g tictactoe --side second --seed 1"),
            every_cell,
        )
        .stdout,
        "You lost: ",
    );
}

#[test]
fn pictures_keep_cell_names_as_text() {
    let folder = Folder::new();
    folder.write("sets.txt", "{<script> a&b \\input $_%}\n");
    let svg = folder
        .run("draw -g achieve:@sets.txt '<script>' --values --losers --numbers")
        .stdout;
    assert!(svg.contains("&lt;script&gt;") && svg.contains("a&amp;b") && !svg.contains("<script"));
    folder.run("draw -g achieve:@sets.txt -o out.tex");
    let tikz = String::from_utf8(folder.read("out.tex")).unwrap();
    assert!(
        tikz.contains("\\textbackslash{}input")
            && tikz.contains("\\$\\_\\%")
            && !tikz.contains("\\input")
    );
    assert_eq!(
        folder
            .run("draw --counterexample mrh-r0")
            .stdout
            .matches(">6</text>")
            .count(),
        7 + 1
    );
    assert_has(
        folder.refusal("draw --counterexample mrh"),
        "no counterexample",
    );
}

#[test]
fn an_output_file_replaces_no_table_or_input_and_appears_only_whole() {
    let folder = Folder::new();
    folder.write(
        "cut.simtb",
        &std::fs::read("tables/sim.simtb").unwrap()[..100],
    );
    folder.write("rules.txt", "max neutral");
    assert_has(folder.refusal("draw -o cut.simtb"), "is a table");
    assert_has(
        folder.refusal("check @rules.txt --certificate ./rules.txt"),
        "is read by this command",
    );
    assert_has(
        folder.refusal("check mrh --certificate absent/proof.json"),
        "absent/proof.json",
    );
    folder.refusal("compare exec:false --csv rules.txt");
    assert_eq!(
        (folder.names(".").len(), folder.read("rules.txt")),
        (2, b"max neutral".to_vec())
    );
}

#[test]
fn an_answer_is_in_words_and_gives_a_loser_no_move() {
    let folder = Folder::new();
    let answer = |arguments: &str| {
        let printed = folder.run(arguments).stdout;
        printed.trim_end().rsplit("  ").next().unwrap().to_owned()
    };
    assert_eq!(answer("prove sim"), "the second player wins");
    assert_eq!(answer("solve tictactoe"), "a draw");
    assert_has(
        answer("prove achieve:K5:K3"),
        "the first player wins; play ",
    );
    assert!(!folder.run("probe").stdout.contains("best"));
    assert!(
        !folder
            .run("solve hex5 --format markdown")
            .stdout
            .contains("classes")
    );
    assert_has(
        folder.refusal("solve avoid:3x3:one-colour:misere"),
        "`misere`",
    );
}

#[test]
fn every_help_has_examples() {
    let folder = Folder::new();
    let help = folder.run("--help").stdout;
    let listed = help.lines().take_while(|line| *line != "Options:");
    let commands: Vec<&str> = listed
        .filter_map(|line| line.strip_prefix("  ")?.split(' ').next())
        .filter(|name| !["", "help"].contains(name))
        .collect();
    assert_eq!(commands.len(), 21);
    assert_eq!(folder.run("man pages").status, 0);
    for command in commands {
        assert!(folder.path(&format!("pages/simtb-{command}.1")).exists());
        assert_has(
            folder
                .run(&format!("{command} --help"))
                .stdout
                .split_once("Examples:")
                .unwrap()
                .1,
            &format!("simtb {command}"),
        );
    }
    assert_has(folder.run("completions bash").stdout, "--work-dir");
}
