//! Builds that are killed, run out of room, or share their work.
#![cfg(target_os = "linux")]

use std::process::Child;

use simtb::Build;

use crate::common::program::{Folder, Run};
use crate::common::{assert_has, game};

/// About 100 million classes, and a few seconds of work.
const LONGER: &str = "maker-breaker:K8:K4";

fn digest(name: &str) -> String {
    Build::new(&game(name)).summary().unwrap().digest
}

fn checkpoints(folder: &Folder) -> Vec<String> {
    folder
        .names("work")
        .into_iter()
        .filter(|name| name.contains("-values-"))
        .collect()
}

/// Waits until there are that many checkpoints. False if the build ends first.
fn reaches(folder: &Folder, child: &mut Child, count: usize) -> bool {
    while checkpoints(folder).len() < count {
        if child.try_wait().unwrap().is_some() {
            return false;
        }
        std::thread::sleep(std::time::Duration::from_micros(300));
    }
    true
}

fn interrupted(folder: &Folder, arguments: &str, count: usize) {
    let mut child = folder.command(arguments).spawn().unwrap();
    assert!(reaches(folder, &mut child, count));
    child.kill().unwrap();
    child.wait().unwrap();
}

/// Each round kills a build at a random point, and then runs it again.
fn kill_twenty_times(launcher: &[&str], options: &str, kill: impl Fn(&mut Child, usize)) {
    let kinds = ["", "--outcomes"].map(|kind| {
        (
            kind,
            Folder::new().json(&format!("build sim8 {kind}"))["digest"].clone(),
        )
    });
    let mut random = fastrand::Rng::with_seed(9);
    let mut kills = 0;
    for _ in 0..200 {
        let (kind, expected) = &kinds[kills % 2];
        let arguments = format!("build sim8 -o out.simtb --work-dir work --json {options} {kind}");
        let folder = Folder::new();
        folder.json("build sim5 -o out.simtb");
        let mut child = folder.command_under(launcher, &arguments).spawn().unwrap();
        if reaches(&folder, &mut child, random.usize(1..170)) {
            kill(&mut child, random.usize(..));
        }
        kills += usize::from(!child.wait().unwrap().success());
        assert_eq!(folder.json("verify -t out.simtb --sample 10")["ok"], true);
        assert_eq!(
            Run::of(&mut folder.command_under(launcher, &arguments), "").lines(0)[0]["digest"],
            *expected
        );
        assert_eq!(folder.names("work"), Vec::<String>::new());
        assert!(
            !folder
                .names(".")
                .iter()
                .any(|name| name.ends_with(".partial"))
        );
        if kills == 20 {
            return;
        }
    }
    panic!("only {kills} builds were killed in time");
}

#[test]
fn twenty_kills_all_end_in_the_right_digest() {
    kill_twenty_times(&[], "", |child, _| child.kill().unwrap());
}

#[test]
fn a_resumed_build_keeps_good_checkpoints_and_recomputes_damaged_ones() {
    let folder = Folder::new();
    let arguments = format!("build {LONGER} -o out.simtb --work-dir work");
    std::fs::create_dir(folder.path("work")).unwrap();
    folder.write("work/notes.txt", "mine");
    interrupted(&folder, &arguments, 100);
    let saved: Vec<String> = checkpoints(&folder)
        .iter()
        .map(|name| format!("work/{name}"))
        .collect();
    let mut flipped = folder.read(&saved[3]);
    flipped[20] ^= 1;
    folder.write(&saved[3], flipped);
    folder.write(&saved[30], "");
    folder.write(&saved[60], folder.read(&saved[61]));
    let ages = || {
        saved
            .iter()
            .map(|name| folder.path(name).metadata().unwrap().modified().unwrap())
            .collect::<Vec<_>>()
    };
    let before = ages();
    interrupted(&folder, &arguments, saved.len() + 20);
    // The first kill may have cut short a checkpoint on each thread as well.
    let rewritten = before
        .into_iter()
        .zip(ages())
        .filter(|(before, after)| before != after)
        .count();
    assert!((3..saved.len() / 2).contains(&rewritten), "{rewritten}");

    assert_has(
        folder.refusal("build sim7 --work-dir work"),
        "belongs to another build (maker-breaker:K8:K4",
    );
    assert_eq!(folder.json(&arguments)["digest"], digest(LONGER));
    assert_eq!(folder.names("work"), ["notes.txt"]);
}

#[test]
fn a_long_build_checkpoints_unasked_and_locks_its_folder() {
    let folder = Folder::new();
    let mut child = folder
        .command("build sim9 -o out.simtb --threads 1")
        .spawn()
        .unwrap();
    while folder.names("out.simtb.work").len() < 4 {
        assert!(child.try_wait().unwrap().is_none());
    }
    assert_has(
        folder.refusal("build sim9 -o out.simtb"),
        "in use by a running build",
    );
    child.kill().unwrap();
    child.wait().unwrap();
}

#[test]
fn a_full_disk_leaves_the_old_table_and_the_finished_work() {
    let folder = Folder::new();
    folder.json("build sim5 -o out.simtb");
    let old = folder.read("out.simtb");
    let limit = [
        "sh",
        "-c",
        "trap '' XFSZ; ulimit -f 1000; exec \"$0\" \"$@\"",
    ];
    for options in ["", "--work-dir work"] {
        let run = Run::of(
            &mut folder.command_under(&limit, &format!("build sim8 -o out.simtb {options}")),
            "",
        );
        assert_eq!(run.status, 2);
        assert_has(run.stderr, "out.simtb: File too large");
        assert_eq!(folder.read("out.simtb"), old);
    }
    assert_eq!(folder.names("."), ["out.simtb", "work"]);
    // Without the trap, the limit kills the build as it writes.
    Run::of(
        &mut folder.command_under(
            &[
                "sh",
                "-c",
                "ulimit -c 0; ulimit -f 1000; exec \"$0\" \"$@\"",
            ],
            "build sim8 -o out.simtb",
        ),
        "",
    );
    assert_eq!(
        (folder.names(".").len(), folder.read("out.simtb")),
        (3, old)
    );
    assert_eq!(
        folder.json("build sim8 -o out.simtb --work-dir work")["digest"],
        digest("sim8")
    );
    assert_eq!(folder.names("."), ["out.simtb", "work"]);
}

#[test]
fn builds_that_start_together_take_turns_or_are_refused() {
    let expected = digest("sim7");
    for _ in 0..10 {
        let folder = Folder::new();
        let builds = ["a", "b", "c"].map(|name| {
            folder
                .command(&format!("build sim7 -o {name} --work-dir work"))
                .spawn()
                .unwrap()
        });
        let mut built = 0;
        for (name, output) in ["a", "b", "c"]
            .into_iter()
            .zip(builds.map(|build| build.wait_with_output().unwrap()))
        {
            if output.status.success() {
                assert_eq!(folder.json(&format!("info -t {name}"))["digest"], expected);
                built += 1;
            } else {
                assert_has(
                    String::from_utf8(output.stderr).unwrap(),
                    "in use by a running build",
                );
            }
        }
        assert!(built > 0);
    }
}

#[test]
fn a_bad_output_is_refused_before_solving() {
    let folder = Folder::new();
    folder.write("thesis.tex", "mine");
    assert_has(
        folder.refusal("build sim9 -o thesis.tex"),
        "not a simtb table, so it will not be replaced",
    );
    assert_has(
        folder.refusal("build sim9 -o thesis.tex/out.simtb"),
        "thesis.tex/out.simtb",
    );
    assert_has(folder.refusal("build sim9 -o ."), "will not be replaced");
    assert_has(folder.refusal("build sim9 -o new/"), "names a folder");
    assert_has(
        folder.refusal("build sim9 -o both --work-dir both"),
        "cannot be both",
    );
    assert_eq!(
        (folder.names("."), folder.read("thesis.tex")),
        (vec!["thesis.tex".into()], b"mine".to_vec())
    );
}

/// Builds sim7 with a work folder, and with the C library's functions replaced by those in `source`.
fn build_with_system_calls(source: &str) -> Run {
    let folder = Folder::new();
    let headers = [
        "errno",
        "fcntl",
        "stdio",
        "string",
        "sys/file",
        "sys/stat",
        "sys/syscall",
        "unistd",
    ];
    folder.write(
        "calls.c",
        headers
            .map(|name| format!("#include <{name}.h>\n"))
            .concat()
            + source,
    );
    let mut compile = std::process::Command::new("cc");
    compile
        .args(["-shared", "-fPIC", "calls.c", "-o", "calls.so"])
        .current_dir(folder.path("."));
    assert!(compile.status().unwrap().success());
    Run::of(
        folder
            .command("build sim7 --work-dir work --json")
            .env("LD_PRELOAD", folder.path("calls.so")),
        "",
    )
}

/// Every `flock` fails, as on some cluster file systems.
#[test]
fn one_process_builds_where_files_cannot_be_locked() {
    for error in ["ENOSYS", "ENOLCK"] {
        let run = build_with_system_calls(&format!(
            "int flock(int file, int how) {{ errno = {error}; return -1; }}"
        ));
        assert_eq!(run.lines(0)[0]["digest"], digest("sim7"));
    }
}

/// A build that is ending removes the folder just after this one has made it, or has found it there.
#[test]
fn a_work_folder_that_vanishes_is_made_again() {
    let vanishing = |times: usize, result: i32| {
        build_with_system_calls(&format!(
            r#"int mkdir(const char *path, mode_t mode) {{
                static int calls;
                if (strcmp(path, "work") || calls++ >= {times}) return mkdirat(AT_FDCWD, path, mode);
                errno = EEXIST;
                return {result};
            }}"#
        ))
    };
    for result in [0, -1] {
        assert_eq!(vanishing(1, result).lines(0)[0]["digest"], digest("sim7"));
    }
    assert_has(vanishing(1000, 0).stderr, "work: No such file");
}

/// Between the opening and the locking, one build deletes the lock file and the next takes a new one.
#[test]
fn a_lock_on_a_replaced_file_is_no_lock() {
    let run = build_with_system_calls(&format!(
        r#"int flock(int file, int how) {{
            static int is_replaced;
            char link[64], path[4096] = "";
            sprintf(link, "/proc/self/fd/%d", file);
            if (readlink(link, path, sizeof path - 1) > 0 && strstr(path, ".lock") && !is_replaced++) {{
                unlink(path);
                int other = open(path, O_CREAT | O_RDWR, 0600);
                syscall(SYS_flock, other, LOCK_EX);
                dprintf(other, "sim7 from ply 0, distances, simtb {}\n");
            }}
            return syscall(SYS_flock, file, how);
        }}"#,
        env!("CARGO_PKG_VERSION")
    ));
    assert_has(run.stderr, "in use by a running build");
}

#[test]
fn a_refusal_can_be_overridden() {
    let folder = Folder::new();
    assert_has(folder.refusal("build sim7 --memory 1M"), "--force");
    assert_eq!(
        folder.json("solve sim7 --memory 1M --force")["classes"],
        77_608
    );
    assert_eq!(
        folder.json("build sim7 --memory 1M --force")["digest"],
        digest("sim7")
    );
}

#[test]
fn estimates_are_within_a_fifth() {
    for (name, classes) in [
        ("sim8", 5_596_437.0),
        ("sim9", 806_591_788.0),
        ("achieve:3x3x3", 2_227_209_333.0),
    ] {
        let estimated = Folder::new().json(&format!("build {name} --dry-run"))["estimated_classes"]
            .as_f64()
            .unwrap();
        assert!(
            (estimated / classes - 1.0).abs() < 0.2,
            "{name}: {estimated}"
        );
    }
    for name in ["achieve:es7", "avoid:K1,18:K3", "avoid:K9:P3"] {
        let game = game(name);
        let ratio = Build::new(&game).quick_estimate().unwrap().classes
            / Build::new(&game).summary().unwrap().classes as f64;
        assert!((0.25..4.0).contains(&ratio), "{name}: {ratio}");
    }
    let measured = Build::new(&game("sim7")).measured_estimate().unwrap();
    assert!(
        measured.cpu_seconds > 0.0
            && measured.classes == Build::new(&game("sim7")).estimate().unwrap().classes
    );
}

#[test]
fn an_estimate_does_not_depend_on_the_pace_of_the_machine() {
    // So symmetric that only part of each sample is weighed.
    let game = game("achieve:K2,30:C4");
    let classes = |threads| {
        let build = Build::new(&game).threads(threads);
        build.quick_estimate().unwrap().classes
    };
    assert_eq!(classes(1), classes(2));
}

#[cfg(not(feature = "mpi"))]
#[test]
fn ranks_without_mpi_are_refused() {
    assert_has(
        Run::of(
            Folder::new()
                .command("build")
                .env("OMPI_COMM_WORLD_SIZE", "2"),
            "",
        )
        .stderr,
        "--features mpi",
    );
}

/// `SIMTB_PROGRAM` can name a program with MPI, so that these need no build of their own.
mod mpi {
    use super::*;

    const THREE_RANKS: [&str; 4] = ["mpirun", "--oversubscribe", "-n", "3"];

    #[test]
    #[cfg_attr(not(feature = "mpi"), ignore = "needs a program with MPI")]
    fn three_ranks_write_the_same_file() {
        let folder = Folder::new();
        for options in [
            "sim8 --threads 1",
            "sim8 --threads 2",
            "sim8 --outcomes",
            "achieve:K7:K4 --outcomes",
            "sim10 --from-ply 36",
            "sim3",
        ] {
            folder.json(&format!("build {options} -o alone.simtb"));
            let run = Run::of(
                &mut folder.command_under(
                    &THREE_RANKS,
                    &format!("build {options} -o shared.simtb --json"),
                ),
                "",
            );
            assert_eq!(run.lines(0).len(), 1);
            assert!(
                folder.read("alone.simtb") == folder.read("shared.simtb"),
                "{options}"
            );
            assert_eq!(folder.names("."), ["alone.simtb", "shared.simtb"]);
        }
        folder.write("thesis.tex", "mine");
        assert_has(
            Run::of(
                &mut folder.command_under(&THREE_RANKS, "build -o thesis.tex"),
                "",
            )
            .stderr,
            "will not be replaced",
        );
    }

    #[test]
    #[cfg_attr(not(feature = "mpi"), ignore = "needs a program with MPI")]
    fn three_ranks_share_a_search_its_checkpoint_and_its_proof() {
        let folder = Folder::new();
        let shared = |arguments: &str| {
            Run::of(
                &mut folder.command_under(
                    &THREE_RANKS,
                    &format!("prove {arguments} --threads 1 --memory 200M --json"),
                ),
                "",
            )
        };
        for game in [
            "sim8",
            "hex5 --exact",
            "maker-breaker:6x7:5",
            "avoid:K10:K3:one-colour --exact",
            "sim7+",
        ] {
            let (alone, rows) = (
                folder.json(&format!("prove {game}")),
                shared(&format!("{game} --work-dir work")).lines(0),
            );
            assert!(
                rows.len() == 1
                    && ["winner", "plies", "nimber"]
                        .iter()
                        .all(|field| rows[0][field] == alone[field]),
                "{game}: {rows:?}"
            );
        }
        assert!(folder.json("prove sim8 --work-dir work")["nodes"].as_u64() < Some(100));
        shared("sim7 --proof proof").lines(0);
        assert_eq!(folder.json("verify --proof proof")["ok"], true);
        assert_has(shared("sim5..6").stderr, "one game");
    }

    #[test]
    #[cfg_attr(not(feature = "mpi"), ignore = "needs a program with MPI")]
    fn ranks_with_different_games_are_refused() {
        let script = r#""$0" "$@" sim$((7 + OMPI_COMM_WORLD_RANK % 2))"#;
        let launcher = [&THREE_RANKS[..], &["sh", "-c", script]].concat();
        let folder = Folder::new();
        let run = Run::of(
            &mut folder.command_under(&launcher, "prove --threads 1 --memory 200M"),
            "",
        );
        assert!(
            run.status != 0 && !run.stdout.contains("wins"),
            "{}",
            run.stdout
        );
        assert_has(run.stderr, "game");
    }

    /// `mpirun` kills the other ranks once one has failed, so any rank may be the only one heard.
    #[test]
    #[cfg_attr(not(feature = "mpi"), ignore = "needs a program with MPI")]
    fn every_rank_tells_why_one_failed() {
        let folder = Folder::new();
        folder.write("thesis.tex", "mine");
        for (failing, options, cause) in [
            (0, "-o thesis.tex", "will not be replaced"),
            (1, "--threads 2000", "the number of threads must be"),
            (2, "--memory 1M", "sim7 is too large here"),
        ] {
            // The shell outlives its rank and succeeds, so that none is killed.
            let script = format!(
                r#"rank=$OMPI_COMM_WORLD_RANK; [ $rank = {failing} ] && set -- "$@" {options}
                "$0" "$@" 2>said-$rank; echo "status $?" >>said-$rank"#
            );
            let launcher = [&THREE_RANKS[..], &["sh", "-c", &script]].concat();
            Run::of(&mut folder.command_under(&launcher, "build sim7"), "").lines(0);
            for rank in 0..3 {
                let said = String::from_utf8(folder.read(&format!("said-{rank}"))).unwrap();
                assert_has(&said, cause);
                assert_has(&said, "status 2");
                assert_eq!(
                    said.contains(&format!("rank {failing} failed")),
                    rank != failing,
                    "{said}"
                );
            }
        }
    }

    #[test]
    #[cfg_attr(not(feature = "mpi"), ignore = "needs a program with MPI")]
    fn tasks_that_mpi_has_not_joined_up_are_refused() {
        let run = Run::of(
            Folder::new()
                .command("build")
                .envs([("SLURM_STEP_NUM_TASKS", "4"), ("SLURM_PROCID", "0")]),
            "",
        );
        assert_has(run.stderr, "4 tasks were launched, and MPI counts 1");
    }

    #[test]
    #[cfg_attr(not(feature = "mpi"), ignore = "needs a program with MPI")]
    fn twenty_lost_ranks_all_end_in_the_right_digest() {
        kill_twenty_times(&THREE_RANKS, "--threads 1", |launcher, choice| {
            let ranks = std::process::Command::new("pgrep")
                .args(["-P", &launcher.id().to_string()])
                .output()
                .unwrap()
                .stdout;
            if let Some(rank) = String::from_utf8(ranks)
                .unwrap()
                .lines()
                .cycle()
                .nth(choice % 3)
            {
                std::process::Command::new("kill")
                    .args(["-KILL", rank])
                    .status()
                    .unwrap();
            }
        });
    }
}
