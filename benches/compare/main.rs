//! Prints the figures of `docs/results/performance.md`: `cargo bench --bench compare`, which takes about
//! half an hour. With `-- --quick` it leaves out K9 and the other long builds.
//!
//! The yardstick needs a C compiler and nauty (Debian: libnauty2-dev). The MPI row needs
//! `--features mpi`, and a user other than root. `SIMTB_EARLIER` may name an earlier release's program
//! to compare with, and `SIMTB_BASELINE` one that finds the winners of Sim on as many vertices as its argument.
//! `-- --only NAME` runs one part: builds, rivals, threads, commands, memory, prover, maker-breaker, prover-threads,
//! ranks, techniques, proofs, lean, sweeps, routes, ways, connections, lengths, races or strategies.

mod prover;
mod questions;
mod specialists;
mod strategies;
mod timing;

use std::fs::File;
use std::hint::black_box;
use std::io::{BufWriter, Write};
use std::time::Instant;

use serde_json::Value;
use simtb::table::Kernel;
use simtb::{Player, Position, Table};
use timing::{Cost, Scratch, median};

fn main() {
    let scratch = Scratch::new();
    let is_quick = std::env::args().any(|argument| argument == "--quick");
    let largest = if is_quick { 8 } else { 9 };
    if cfg!(feature = "mpi") && !is_quick {
        // If ranks cannot start here, say so before the long builds.
        scratch.time(&mut scratch.command("mpirun", "-n 2 true"), 1);
    }
    let only = std::env::args()
        .skip_while(|argument| argument != "--only")
        .nth(1);
    let is_wanted = |part: &str| only.as_ref().is_none_or(|only| only == part);
    if is_wanted("builds") {
        builds(&scratch, largest, is_quick);
    }
    if is_wanted("rivals") {
        rivals(&scratch, largest);
    }
    if is_wanted("threads") {
        threads_and_kernels(&scratch, largest);
    }
    if is_wanted("commands") {
        for game in ["sim", "sim7", "sim8", &format!("sim{largest}")]
            .into_iter()
            .filter(|_| only.is_some())
        {
            scratch.time(&mut scratch.simtb(&format!("build {game}")), 1);
        }
        commands(&scratch, largest);
        look_ups(&scratch, largest);
    }
    if is_wanted("prover") {
        prover::searches(&scratch, is_quick);
    }
    if is_wanted("maker-breaker") {
        prover::maker_breaker(&scratch);
    }
    if is_wanted("prover-threads") && !is_quick {
        prover::threads(&scratch);
    }

    if is_wanted("ranks") && cfg!(feature = "mpi") && !is_quick {
        prover::ranks(&scratch);
    }
    if is_wanted("techniques") {
        prover::techniques(&scratch);
    }
    if is_wanted("proofs") {
        prover::proofs(&scratch, is_quick);
    }
    if is_wanted("lean") {
        prover::lean(&scratch, is_quick);
    }
    if is_wanted("sweeps") {
        questions::sweeps(&scratch, is_quick);
    }
    if is_wanted("routes") {
        questions::routes(&scratch);
    }
    if is_wanted("ways") {
        questions::ways(&scratch);
    }
    if is_wanted("connections") {
        specialists::connections(&scratch, is_quick);
    }
    if is_wanted("lengths") {
        specialists::lengths(&scratch);
    }
    if is_wanted("races") {
        specialists::races(&scratch);
    }
    if is_wanted("strategies") {
        strategies::search(&scratch, is_quick);
    }
    if is_wanted("memory") {
        memory();
    }
}

fn heading(columns: &[&str]) {
    println!(
        "\n| {} |\n|{}",
        columns.join(" | "),
        "---|".repeat(columns.len())
    );
}

fn runs_for(vertices: usize) -> usize {
    if vertices < 9 { 21 } else { 3 }
}

fn build(scratch: &Scratch, arguments: &str, runs: usize) -> (Cost, Value) {
    let cost = scratch.time(
        &mut scratch.simtb(&format!("build {arguments} --json")),
        runs,
    );
    let built: Value = serde_json::from_str(&scratch.printed()).unwrap();
    let (classes, bytes) = (
        built["classes"].as_f64().unwrap(),
        built["bytes"].as_f64().unwrap(),
    );
    let Cost {
        wall,
        cpu,
        peak_mib,
    } = cost;
    let (each, bits) = (cpu * 1e9 / classes, 8.0 * bytes / classes);
    println!(
        "| `{arguments}` | {classes} | {wall:.3} | {cpu:.3} | {each:.0} | {peak_mib:.0} | {bytes} | {bits:.2} |"
    );
    (cost, built)
}

fn builds(scratch: &Scratch, largest: usize, is_quick: bool) {
    heading(&[
        "build",
        "classes",
        "wall s",
        "CPU s",
        "CPU ns a class",
        "peak MiB",
        "bytes",
        "bits a class",
    ]);
    let sims: Vec<(Cost, Value)> = (6..=largest)
        .map(|vertices| build(scratch, &format!("sim{vertices}"), runs_for(vertices)))
        .collect();
    (8..=largest).for_each(|vertices| {
        drop(build(
            scratch,
            &format!("sim{vertices} --outcomes"),
            runs_for(vertices),
        ))
    });
    build(scratch, "achieve:4x4", 21);
    build(scratch, "maker-breaker:K8:K4", 3);
    if !is_quick {
        assert_eq!(
            build(scratch, "sim9 --memory 1G", 3).1["digest"],
            sims[3].1["digest"]
        );
        build(scratch, "achieve:3x3x3", 1);
        build(scratch, "sim10 --from-ply 31", 1);
    }

    let mut compile = scratch.command("cc", "-O2 -o nauty_solver");
    compile.args([
        concat!(env!("CARGO_MANIFEST_DIR"), "/benches/nauty_solver.c"),
        "-lnauty",
    ]);
    if !compile.status().is_ok_and(|status| status.success()) {
        return println!("\nThe yardstick is left out: it could not be compiled against nauty.");
    }
    heading(&["board", "nauty solver, CPU s", "simtb, CPU s", "ratio"]);
    for (vertices, (ours, built)) in (6..largest).zip(&sims) {
        let theirs = scratch.time(
            &mut scratch.command(scratch.path("nauty_solver"), &vertices.to_string()),
            1,
        );
        assert_eq!(
            scratch.printed(),
            format!(
                "{} {} {}\n",
                built["classes"],
                built["winner"].as_str().unwrap(),
                built["plies"]
            )
        );
        println!(
            "| K{vertices} | {:.2} | {:.3} | {:.0} |",
            theirs.cpu,
            ours.cpu,
            theirs.cpu / ours.cpu
        );
    }
}

/// Other programs that do the same work. The two take turns, as in `threads_and_kernels`.
fn rivals(scratch: &Scratch, largest: usize) {
    heading(&["build", "against", "CPU s", "its CPU s", "ratio"]);
    let endgame = if largest == 9 {
        "sim10 --from-ply 31"
    } else {
        "sim10 --from-ply 35"
    };
    for (variable, ours, theirs) in [
        (
            "SIMTB_BASELINE",
            format!("sim{largest} --outcomes"),
            largest.to_string(),
        ),
        (
            "SIMTB_EARLIER",
            format!("sim{largest}"),
            format!("build sim{largest} -o earlier.simtb"),
        ),
        (
            "SIMTB_EARLIER",
            format!("sim{largest} --outcomes"),
            format!("build sim{largest} --outcomes -o earlier.simtb"),
        ),
        (
            "SIMTB_EARLIER",
            endgame.to_owned(),
            format!("build {endgame} -o earlier.simtb"),
        ),
        (
            "SIMTB_EARLIER",
            format!("{endgame} --outcomes"),
            format!("build {endgame} --outcomes -o earlier.simtb"),
        ),
        // Its group has three billion symmetries.
        (
            "SIMTB_EARLIER",
            "avoid:K8,8:P3".to_owned(),
            "build avoid:K8,8:P3 -o earlier.simtb".to_owned(),
        ),
    ] {
        let Some(program) = std::env::var_os(variable) else {
            continue;
        };
        let mut commands = [
            scratch.simtb(&format!("build {ours}")),
            scratch.command(program, &theirs),
        ];
        let pairs: Vec<[f64; 2]> = (0..3)
            .map(|_| {
                commands
                    .each_mut()
                    .map(|command| scratch.time(command, 1).cpu)
            })
            .collect();
        let of = |figure: fn(&[f64; 2]) -> f64| median(pairs.iter().map(figure).collect());
        println!(
            "| `{ours}` | {variable} | {:.1} | {:.1} | {:.2} |",
            of(|pair| pair[0]),
            of(|pair| pair[1]),
            of(|pair| pair[1] / pair[0])
        );
    }
}

fn threads_and_kernels(scratch: &Scratch, largest: usize) {
    heading(&["build", "against", "speed-up"]);
    std::fs::write(scratch.path("wide.pg"), wide_game()).unwrap();
    for vertices in 8..=largest {
        let command = |options: &str| scratch.simtb(&format!("build sim{vertices} {options}"));
        // The two take turns, so that a change in the machine's load falls on both.
        let ratio = |slow: &mut _, fast: &mut _, runs| {
            median(
                (0..runs)
                    .map(|_| scratch.time(slow, 1).wall / scratch.time(fast, 1).wall)
                    .collect(),
            )
        };
        let speed_up = ratio(
            &mut command("--threads 1"),
            &mut command("--threads 2"),
            runs_for(vertices),
        );
        println!("| `sim{vertices}`, two threads | one thread | {speed_up:.2} |");
        if vertices == 8 {
            // Cores that share caches and memory slow each other down, whatever the program does.
            let script = |script| {
                scratch.command(
                    "sh",
                    &format!("-c '{script}' '{}'", env!("CARGO_BIN_EXE_simtb")),
                )
            };
            let mut one = script(r#""$0" build sim8 --threads 1 -o a"#);
            let mut two = script(
                r#""$0" build sim8 --threads 1 -o a & "$0" build sim8 --threads 1 -o b && wait $!"#,
            );
            println!(
                "| two separate `sim8` builds at once | one after the other | {:.2} |",
                2.0 * ratio(&mut one, &mut two, 21)
            );
        }
        for kernel in
            Kernel::available().filter(|&kernel| kernel != Kernel::Portable && vertices == 8)
        {
            // The last has keys of more than 32 bits.
            for (build, runs) in [("sim8", 21), ("sim9 --outcomes", 1), ("@wide.pg", 3)] {
                let [mut portable, mut vector] =
                    [0; 2].map(|_| scratch.simtb(&format!("build {build}")));
                let speed_up = ratio(
                    portable.env("SIMTB_KERNEL", "portable"),
                    vector.env("SIMTB_KERNEL", kernel.to_string()),
                    runs,
                );
                println!("| `{build}`, {kernel} kernel | portable kernel | {speed_up:.2} |");
            }
        }
        if cfg!(feature = "mpi") && vertices == 9 {
            let ranks = |count| {
                scratch.command(
                    "mpirun",
                    &format!(
                        "-n {count} '{}' build sim9 --threads 1",
                        env!("CARGO_BIN_EXE_simtb")
                    ),
                )
            };
            println!(
                "| `sim9`, two MPI ranks | one rank | {:.2} |",
                ratio(&mut ranks(1), &mut ranks(2), 3)
            );
        }
    }
}

/// Seven turns on 37 cells with no symmetry, so that every key is wide and every lookup dense.
fn wide_game() -> String {
    let cells: String = (0..37).map(|cell| format!("c{cell} ")).collect();
    let sets: String = (0..35)
        .map(|cell| {
            format!(
                "c{cell} c{} c{}\n",
                cell + 1,
                if cell == 0 { 5 } else { cell + 2 }
            )
        })
        .collect();
    format!(
        "#positions\n{cells}\n#times\n1 2 3 4 5 6 7\n#blackturns\n1 7\n#blackwins\n{sets}#whitewins\n{sets}"
    )
}

fn commands(scratch: &Scratch, largest: usize) {
    heading(&["command", "wall s", "peak MiB"]);
    let row = |arguments: &str, runs| {
        let cost = scratch.time(&mut scratch.simtb(arguments), runs);
        println!(
            "| `{arguments}` | {:.3} | {:.0} |",
            cost.wall, cost.peak_mib
        );
    };
    for arguments in [
        "probe 12 34 13",
        &format!("probe -g sim{largest} 12 34 13 56 25 78"),
        "check mrh",
        "check wrzos-kaminska",
        "check mrh -g sim7",
        "search --max-rules 5",
    ] {
        row(arguments, 5);
    }
    for arguments in [
        "compare mrh -g sim8",
        "verify -g sim8",
        &format!("verify -g sim{largest} --sample 10000"),
        "build sim10 --dry-run",
    ] {
        row(arguments, 1);
    }
    let sim = Table::open(scratch.path("tables/sim.simtb")).unwrap();
    for count in [100_000, 1_000_000] {
        // A child's peak memory starts from this process's, so the lines are not collected here.
        let mut file =
            BufWriter::new(File::create(scratch.path(&format!("{count}-positions.txt"))).unwrap());
        random_positions(&sim, count)
            .try_for_each(|position| writeln!(file, "{}", sim.game().notation().format(position)))
            .unwrap();
        file.flush().unwrap();
        row(&format!("probe --json --batch {count}-positions.txt"), 3);
    }
}

/// Positions of Sim that are uniform over classes, with their vertices shuffled.
fn random_positions(table: &Table, count: usize) -> impl Iterator<Item = Position> {
    let (mut random, symmetries) = (
        fastrand::Rng::with_seed(1),
        table.symmetries().collect::<Vec<_>>(),
    );
    let draw = move || {
        let position = table
            .position_at(random.u64(..table.info().classes))
            .unwrap();
        let mut cells = Player::BOTH.map(|player| position.cells(player).collect::<Vec<_>>());
        for images in (0..30).map(|_| random.choice(&symmetries).unwrap()) {
            cells
                .iter_mut()
                .flatten()
                .for_each(|cell| *cell = images[cell.index()]);
        }
        let [first, second] = cells.map(|cells| table.game().notation().format_cells(cells));
        table
            .game()
            .position(&format!("{first} / {second}"))
            .unwrap()
    };
    std::iter::repeat_with(draw).take(count)
}

fn look_ups(scratch: &Scratch, largest: usize) {
    heading(&[
        "`Table::value`, one thread, newly opened",
        "look-ups",
        "mean µs",
        "slowest µs",
    ]);
    for (name, count) in [
        ("sim".to_owned(), 2_000_000),
        (format!("sim{largest}"), 10_000),
    ] {
        let open = || Table::open(scratch.path(&format!("tables/{name}.simtb"))).unwrap();
        let positions: Vec<Position> = random_positions(&open(), count).collect();
        let table = open();
        let (mut last, mut total, mut slowest) = (Instant::now(), 0.0, 0.0_f64);
        for position in positions {
            black_box(table.value(position).unwrap());
            let before = std::mem::replace(&mut last, Instant::now());
            let micros = (last - before).as_secs_f64() * 1e6;
            (total, slowest) = (total + micros, slowest.max(micros));
        }
        println!(
            "| {name} | {count} | {:.2} | {slowest:.0} |",
            total / count as f64
        );
    }
}

/// What the memory system can do, for one core.
fn memory() {
    heading(&[
        "memory, one core",
        "streaming GB/s",
        "independent reads ns",
        "dependent reads ns",
    ]);
    const READS: usize = 5_000_000;
    for mebibytes in [4, 1024] {
        let mut bytes = memmap2::MmapMut::map_anon(mebibytes << 20).unwrap();
        #[cfg(target_os = "linux")]
        bytes.advise(memmap2::Advice::HugePage).ok();
        bytes.fill(1);
        let mask = bytes.len() - 1;
        let seconds = |work: &dyn Fn() -> usize| {
            let started = Instant::now();
            black_box(work());
            started.elapsed().as_secs_f64()
        };
        let scrambled = |step: usize| {
            step.wrapping_mul(0x9e37_79b9_7f4a_7c15_u64 as usize)
                .rotate_left(29)
        };
        let passes = 2048 / mebibytes;
        let stream = seconds(&|| {
            (0..passes)
                .map(|_| {
                    black_box(&bytes)
                        .iter()
                        .step_by(64)
                        .map(|&byte| usize::from(byte))
                        .sum::<usize>()
                })
                .sum()
        });
        let apart = seconds(&|| {
            (0..READS)
                .map(|step| usize::from(bytes[scrambled(step) & mask]))
                .sum()
        });
        let chained = seconds(&|| {
            (0..READS).fold(0, |step, _| {
                step + usize::from(bytes[scrambled(step) & mask])
            })
        });
        let each = |seconds: f64| seconds * 1e9 / READS as f64;
        println!(
            "| {mebibytes} MiB | {:.0} | {:.1} | {:.0} |",
            (passes * bytes.len()) as f64 / stream / 1e9,
            each(apart),
            each(chained)
        );
    }
}
