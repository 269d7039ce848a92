//! What must never be lost or misreported: inputs, outputs, finished rows and open tables.
#![cfg(unix)]

use std::io::{BufRead, BufReader, Write};

use simtb::error::TableFault;
use simtb::strategy::{self, Strategy, Trial};
use simtb::{Cancel, Error, Player, Position, Table};

use crate::common::program::{Folder, Run};
use crate::common::{assert_has, game, solved};

#[test]
fn an_output_never_replaces_a_file_that_the_command_reads() {
    let folder = Folder::new();
    let inputs = [
        ("sets.txt", "a b\na c\n"),
        ("a@b.g6", "Cr\n"),
        ("mine.sh", "exit\n"),
    ];
    inputs
        .iter()
        .for_each(|(name, text)| folder.write(name, text));
    std::os::unix::fs::symlink("sets.txt", folder.path("link")).unwrap();
    for command in [
        "check safe -g achieve:@sets.txt:BIAS=1-2 --certificate sets.txt",
        "check safe --game=achieve:@sets.txt --certificate link",
        "compare safe -gachieve:@./sets.txt --csv sets.txt",
        "draw -g achieve:@a@b.g6:P3 -o a@b.g6",
        "check 'exec:sh mine.sh' --certificate mine.sh",
    ] {
        assert_has(folder.refusal(command), "is read by this command");
    }
    inputs
        .iter()
        .for_each(|(name, text)| assert_eq!(folder.read(name), text.as_bytes()));
}

#[test]
fn a_linked_output_is_replaced_only_on_success_and_stays_a_link() {
    let folder = Folder::new();
    folder.write("kept.csv", "mine");
    std::os::unix::fs::symlink("kept.csv", folder.path("link.csv")).unwrap();
    folder.refusal("compare exec:false --csv link.csv");
    assert_eq!(folder.read("kept.csv"), b"mine");
    folder.json("compare mrh --csv link.csv");
    assert!(
        folder.read("kept.csv").starts_with(b"position,") && folder.path("link.csv").is_symlink()
    );
}

#[test]
fn an_interrupt_leaves_no_temporary_file() {
    let folder = Folder::new();

    let mut child = folder
        .command_under(
            crate::common::program::HEEDING_INTERRUPTS,
            "check 'exec:sleep 60' --timeout 60 --certificate proof.json",
        )
        .spawn()
        .unwrap();
    while folder.names(".").is_empty() {
        assert!(child.try_wait().unwrap().is_none());
    }
    std::process::Command::new("sh")
        .args(["-c", &format!("kill -INT {}", child.id())])
        .status()
        .unwrap();
    assert_eq!(
        (child.wait().unwrap().code(), folder.names(".")),
        (Some(130), vec![])
    );
}

#[test]
fn an_overwritten_table_is_noticed_before_the_next_answer() {
    let folder = Folder::new();
    folder.json("build sim8 -o open.simtb");
    let table = Table::open(folder.path("open.simtb")).unwrap();
    let mut child = folder
        .command("probe -t open.simtb --batch -")
        .spawn()
        .unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    writeln!(child.stdin.as_ref().unwrap(), "12").unwrap();
    assert_has(answers.next().unwrap().unwrap(), "wins in 24 plies");
    table.check_unchanged().unwrap();

    folder.write("open.simtb", std::fs::read("tables/sim.simtb").unwrap());
    writeln!(child.stdin.as_ref().unwrap(), "12 34 56 78 13 24 57").unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert_has(
        String::from_utf8(output.stderr).unwrap(),
        "open.simtb: the file has been written to or touched",
    );
    assert!(matches!(
        table.check_unchanged(),
        Err(Error::Table {
            fault: TableFault::Changed,
            ..
        })
    ));
}

#[test]
fn solve_prints_each_row_as_it_ends_and_announces_a_long_game() {
    let folder = Folder::new();
    let mut child = folder
        .command("solve sim5 sim9 --threads 1 --force")
        .spawn()
        .unwrap();
    let row = BufReader::new(child.stdout.as_mut().unwrap())
        .lines()
        .nth(1)
        .unwrap()
        .unwrap();
    let warning = BufReader::new(child.stderr.as_mut().unwrap())
        .lines()
        .next()
        .unwrap()
        .unwrap();
    child.kill().unwrap();
    assert!(!child.wait().unwrap().success());
    assert_eq!(
        row.split_whitespace().collect::<Vec<_>>(),
        ["sim5", "a", "draw"]
    );
    assert_has(warning, "solving sim9, estimated at 8.");
}

#[test]
fn a_strategy_refuses_the_table_of_another_game() {
    let rules = strategy::RuleList::parse("max neutral", &game("sim")).unwrap();
    assert_eq!(
        rules
            .moves(&solved("avoid:K6:K3"), Position::START)
            .unwrap()
            .len(),
        15
    );
    let mini_board = strategy::parse("wrzos-kaminska", &game("sim")).unwrap();
    for other in ["sim5", "achieve:K6:K3", "tictactoe"] {
        for strategy in [&rules, &*mini_board] as [&dyn Strategy; 2] {
            assert_has(
                Trial::new(&solved(other), strategy, Player::Second)
                    .check(Position::START)
                    .unwrap_err(),
                "was made for sim",
            );
        }
    }
}

#[test]
fn solve_counts_what_it_read_and_library_errors_have_sources_and_no_flags() {
    let folder = Folder::new();
    folder.write("sets.txt", "a b\na c\nb c d\na b d\n");
    let solved = folder.json("solve achieve:@sets.txt");
    assert_eq!(
        serde_json::json!([solved["cells"], solved["sets"], solved["source"]]),
        serde_json::json!([4, 3, "table"])
    );

    let missing = Table::open(folder.path("absent")).unwrap_err();
    assert!(
        std::error::Error::source(&missing)
            .unwrap()
            .is::<std::io::Error>()
    );
    let refusal = Table::solve(&game("sim11")).unwrap_err();
    assert!(!refusal.to_string().contains("--") && !refusal.to_string().contains("simtb"));
    assert!(
        refusal
            .remedies()
            .contains(&simtb::error::Remedy::Bound("sim11".into()))
    );
}

#[test]
fn a_shell_that_slurm_has_started_is_one_task() {
    for variables in [
        &[][..],
        &[("SLURM_PROCID", "0"), ("SLURM_PTY_PORT", "40000")],
    ] {
        let folder = Folder::new();
        let run = Run::of(
            folder
                .command("build --json")
                .env("SLURM_STEP_NUM_TASKS", "4")
                .envs(variables.iter().copied()),
            "",
        );
        assert_eq!(run.lines(0)[0]["classes"], 2250);
    }
}

#[test]
fn a_table_that_is_cut_short_or_rewritten_gives_an_error_and_never_another_value() {
    let folder = Folder::new();
    folder.json("build sim7 -o original.simtb");
    let original = folder.read("original.simtb");
    let is_changed = |error: Error| {
        matches!(
            error,
            Error::Table {
                fault: TableFault::Changed,
                ..
            }
        )
    };
    for replacement in [
        Vec::new(),
        original[..5000].to_vec(),
        vec![1; original.len() + 1],
    ] {
        folder.write("open.simtb", &original);
        let table = Table::open(folder.path("open.simtb")).unwrap();
        table.verify_sample(1, 1, &Cancel::new()).unwrap();
        folder.write("open.simtb", replacement);
        assert!(is_changed(
            table
                .probe(table.game().position("12 34 13 56 24 57 16").unwrap())
                .unwrap_err()
        ));
        assert!(is_changed(table.verify(&Cancel::new()).unwrap_err()));
        assert!(is_changed(table.classes().last().unwrap().unwrap_err()));
    }
}

#[test]
fn a_terminated_command_leaves_no_partial_file() {
    let folder = Folder::new();
    let mut child = folder
        .command("prove sim11 --memory 200M --time 60s --proof out")
        .spawn()
        .unwrap();
    while folder.names(".").is_empty() {
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    std::process::Command::new("kill")
        .arg(child.id().to_string())
        .status()
        .unwrap();
    assert!(!child.wait().unwrap().success());
    assert_eq!(folder.names("."), [""; 0]);
}

#[test]
fn the_time_limit_covers_a_file_that_never_ends() {
    let folder = Folder::new();
    assert!(
        std::process::Command::new("mkfifo")
            .arg(folder.path("sets.txt"))
            .status()
            .unwrap()
            .success()
    );
    for command in ["prove", "solve", "explain", "pair", "probe -g"] {
        let run = Run::of(
            &mut folder.command(&format!("{command} achieve:@sets.txt --time 10ms")),
            "",
        );
        assert_ne!(run.status, 0);
        assert_has(run.stderr + &run.stdout, "did not finish within 0.01 s");
    }
}
