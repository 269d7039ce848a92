//! A strategy that is another program.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use crate::base::error::{Error, Result, excerpt};
use crate::base::threads::Locked;
use crate::game::{Cell, Game, Position};
use crate::oracle::Oracle;
use crate::strategy::Strategy;

const LONGEST_ANSWER: u64 = 4096;

/// A program that is started once, by the system's shell. It reads a position a line, such as
/// `1-2 1-3 / 3-4`, and answers each with its tied moves on one line.
///
/// It is stopped when this is dropped or it misbehaves. On Unix so is all that it started, even if
/// this process is killed.
pub struct Program {
    command: String,
    timeout: Duration,
    is_symmetric: bool,
    is_zero_based: bool,
    /// After a failure, its message.
    running: Mutex<Result<Running, String>>,
}

struct Running {
    questions: Sender<String>,
    answers: Receiver<Result<String, &'static str>>,
    child: Child,
    guard: Option<Child>,
}

impl Program {
    /// Starts `command`, which finds the name of the `game` in `SIMTB_GAME`, and has `timeout` for each answer.
    ///
    /// # Errors
    /// If the shell cannot be started.
    pub fn start(command: &str, game: &Game, timeout: Duration) -> Result<Program> {
        let running = Running::start(command, game.name()).map_err(|cause| {
            Error::strategy(format!("cannot start `{}`: {cause}", excerpt(command)))
        })?;
        Ok(Program {
            command: command.to_owned(),
            timeout,
            is_symmetric: false,
            is_zero_based: false,
            running: Mutex::new(Ok(running)),
        })
    }

    /// Promises that the program's moves do not depend on labels. See [`Strategy::is_symmetric`].
    pub fn symmetric(self, is_symmetric: bool) -> Program {
        Program {
            is_symmetric,
            ..self
        }
    }

    /// Counts vertices from 0 in the questions and answers.
    pub fn zero_based(self, is_zero_based: bool) -> Program {
        Program {
            is_zero_based,
            ..self
        }
    }

    fn ask(
        &self,
        running: &Running,
        oracle: &dyn Oracle,
        position: Position,
    ) -> Result<Vec<Cell>, String> {
        let notation = oracle.game().notation().zero_based(self.is_zero_based);
        running
            .questions
            .send(notation.format(position) + "\n")
            .map_err(|_| ENDED)?;
        let late = |cause| match cause {
            RecvTimeoutError::Timeout => {
                format!(
                    "gave no answer within {:?} (it must flush its output after each line)",
                    self.timeout
                )
            }
            RecvTimeoutError::Disconnected => "can no longer be read from".to_owned(),
        };
        let answer = running.answers.recv_timeout(self.timeout).map_err(late)??;
        let illegal = |reason: Error| {
            format!(
                "answered `{}`, an illegal move: {reason}",
                excerpt(answer.trim())
            )
        };
        let cells = notation.parse_cells(&answer).map_err(illegal)?;
        cells
            .iter()
            .try_for_each(|&cell| notation.play(position, cell).map(drop))
            .map_err(illegal)?;
        if cells.is_empty() {
            Err("answered with an empty line".into())
        } else {
            Ok(cells)
        }
    }
}

impl Strategy for Program {
    fn name(&self) -> String {
        format!("exec:{}", self.command)
    }

    fn moves(&self, oracle: &dyn Oracle, position: Position) -> Result<Vec<Cell>> {
        let mut running = self.running.locked();
        self.ask(running.as_ref().map_err(Error::strategy)?, oracle, position)
            .map_err(|problem| {
                let asked = oracle
                    .game()
                    .notation()
                    .zero_based(self.is_zero_based)
                    .format(position);
                let message = format!(
                    "when asked about `{asked}`, the program `{}` {problem}",
                    excerpt(&self.command)
                );
                *running = Err(message.clone());
                Error::strategy(message)
            })
    }

    fn is_symmetric(&self, _: &dyn Oracle) -> bool {
        self.is_symmetric
    }
}

const ENDED: &str = "ended without answering";

impl Running {
    fn start(command: &str, game: &str) -> io::Result<Running> {
        let (mut shell, guard) = shell(command)?;
        shell.env("SIMTB_GAME", game);
        let mut child = shell.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let (mut input, output) = child
            .stdin
            .take()
            .zip(child.stdout.take())
            .ok_or(io::ErrorKind::BrokenPipe)?;
        let (questions, asked) = mpsc::channel::<String>();
        let (answered, answers) = mpsc::channel();
        // A pipe has no time-out of its own, so another thread does the waiting.
        std::thread::Builder::new().spawn(move || {
            let mut output = BufReader::new(output);
            asked.into_iter().try_for_each(|question| {
                answered.send(exchange(&mut input, &mut output, &question))
            })
        })?;
        Ok(Running {
            questions,
            answers,
            child,
            guard,
        })
    }
}

fn exchange(
    input: &mut ChildStdin,
    output: &mut BufReader<ChildStdout>,
    question: &str,
) -> Result<String, &'static str> {
    let mut line = Vec::new();
    input
        .write_all(question.as_bytes())
        .and_then(|()| output.take(LONGEST_ANSWER).read_until(b'\n', &mut line))
        .map_err(|_| ENDED)?;
    if line.len() as u64 == LONGEST_ANSWER || !output.buffer().is_empty() {
        return Err("wrote too much output: an answer is one line of at most 4096 bytes");
    }
    if line.is_empty() {
        Err(ENDED)
    } else {
        Ok(String::from_utf8_lossy(&line).into_owned())
    }
}

/// The shell to run the program in, and a guard that kills their process group when its input
/// closes. That happens however this process ends.
#[cfg(unix)]
fn shell(command: &str) -> io::Result<(Command, Option<Child>)> {
    use std::os::unix::process::CommandExt;
    let guard = Command::new("sh")
        .args(["-c", "read _; kill -s KILL 0"])
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .process_group(0)
        .spawn()?;
    let mut shell = Command::new("sh");
    shell.args(["-c", command]).process_group(guard.id() as i32);
    Ok((shell, Some(guard)))
}

#[cfg(windows)]
fn shell(command: &str) -> io::Result<(Command, Option<Child>)> {
    use std::os::windows::process::CommandExt;
    let mut shell = Command::new("cmd");
    // cmd does not undo the quoting that `arg` adds. With /S it drops the outer quotes, and no others.
    shell.args(["/S", "/C"]).raw_arg(format!("\"{command}\""));
    Ok((shell, None))
}

#[cfg(not(any(unix, windows)))]
fn shell(_: &str) -> io::Result<(Command, Option<Child>)> {
    Err(io::ErrorKind::Unsupported.into())
}

impl Drop for Running {
    fn drop(&mut self) {
        // Waiting for the guard closes its input first.
        self.guard.as_mut().map(Child::wait);
        self.child.kill().and_then(|()| self.child.wait()).ok();
    }
}
