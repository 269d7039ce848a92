//! Runs the `simtb` program in an empty folder.

use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use serde_json::Value;

/// A shell that runs the tests in the background makes them ignore interrupts, and this launcher undoes that.
pub const HEEDING_INTERRUPTS: &[&str] = if cfg!(target_os = "linux") {
    &["env", "--default-signal=INT"]
} else {
    &[]
};

pub struct Folder(pub tempfile::TempDir);

pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

/// `SIMTB_PROGRAM` names another copy of the program to test.
pub fn program() -> PathBuf {
    std::env::var_os("SIMTB_PROGRAM")
        .unwrap_or(option_env!("CARGO_BIN_EXE_simtb").unwrap_or("simtb").into())
        .into()
}

impl Folder {
    pub fn new() -> Folder {
        Folder(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    pub fn names(&self, folder: &str) -> Vec<String> {
        let entries = std::fs::read_dir(self.path(folder))
            .into_iter()
            .flatten()
            .flatten();
        let mut names: Vec<String> = entries
            .map(|entry| entry.file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }

    /// `arguments` are split as a shell would split them.
    pub fn command(&self, arguments: &str) -> Command {
        self.command_under(&[], arguments)
    }

    pub fn command_under(&self, launcher: &[&str], arguments: &str) -> Command {
        let words: Vec<PathBuf> = launcher
            .iter()
            .map(PathBuf::from)
            .chain([program()])
            .collect();
        let mut command = Command::new(&words[0]);
        command
            .args(&words[1..])
            .args(shlex::split(arguments).unwrap())
            .current_dir(self.0.path())
            .env_remove("SIMTB_TABLES");
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command
    }

    pub fn run(&self, arguments: &str) -> Run {
        Run::of(&mut self.command(arguments), "")
    }

    #[track_caller]
    pub fn json(&self, arguments: &str) -> Value {
        self.run(&format!("{arguments} --json")).lines(0).remove(0)
    }

    /// The message of a command that must not be able to run.
    #[track_caller]
    pub fn refusal(&self, arguments: &str) -> String {
        let run = self.run(arguments);
        assert_eq!((run.status, run.stdout.as_str()), (2, ""), "{}", run.stderr);
        run.stderr
    }
}

impl Run {
    pub fn of(command: &mut Command, input: &str) -> Run {
        let mut child = command.spawn().unwrap();
        child
            .stdin
            .take()
            .unwrap()
            .write_all(input.as_bytes())
            .unwrap();
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Run {
            status: output.status.code().unwrap_or(-1),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }

    #[track_caller]
    pub fn lines(&self, status: i32) -> Vec<Value> {
        assert_eq!(self.status, status, "{}", self.stderr);
        self.stdout
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }
}
