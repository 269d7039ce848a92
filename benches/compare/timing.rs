//! Times whole processes, in a scratch folder.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use wait4::Wait4;

pub struct Scratch(tempfile::TempDir);

#[derive(Clone, Copy)]
pub struct Cost {
    pub wall: f64,
    pub cpu: f64,
    pub peak_mib: f64,
}

impl Scratch {
    pub fn new() -> Scratch {
        Scratch(tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn command(&self, program: impl AsRef<Path>, arguments: &str) -> Command {
        let mut command = Command::new(program.as_ref());
        command
            .args(shlex::split(arguments).unwrap())
            .current_dir(self.0.path())
            .env_remove("SIMTB_TABLES");
        command
    }

    pub fn simtb(&self, arguments: &str) -> Command {
        self.command(env!("CARGO_BIN_EXE_simtb"), arguments)
    }

    /// The median of each figure over `runs` runs.
    pub fn time(&self, command: &mut Command, runs: usize) -> Cost {
        let costs: Vec<Cost> = (0..runs).map(|_| self.time_once(command)).collect();
        let of = |figure: fn(&Cost) -> f64| median(costs.iter().map(figure).collect());
        Cost {
            wall: of(|cost| cost.wall),
            cpu: of(|cost| cost.cpu),
            peak_mib: of(|cost| cost.peak_mib),
        }
    }

    fn time_once(&self, command: &mut Command) -> Cost {
        command
            .stdout(File::create(self.path("stdout")).unwrap())
            .stderr(File::create(self.path("stderr")).unwrap());
        let started = Instant::now();
        let used = command.spawn().unwrap().wait4().unwrap();
        let wall = started.elapsed().as_secs_f64();
        // Only from `check` or at a time limit is status 1 a verdict. Otherwise it is a failure, whose time means nothing.
        let is_verdict = used.status.code() == Some(1)
            && command
                .get_args()
                .any(|word| word == "check" || word == "--time");
        if !used.status.success() && !is_verdict {
            panic!(
                "{command:?} failed: {}",
                fs::read_to_string(self.path("stderr")).unwrap()
            );
        }
        Cost {
            wall,
            cpu: (used.rusage.utime + used.rusage.stime).as_secs_f64(),
            peak_mib: used.rusage.maxrss as f64 / f64::from(1 << 20),
        }
    }

    /// What the last timed command printed.
    pub fn printed(&self) -> String {
        fs::read_to_string(self.path("stdout")).unwrap()
    }
}

pub fn median(mut figures: Vec<f64>) -> f64 {
    figures.sort_by(f64::total_cmp);
    figures[figures.len() / 2]
}
