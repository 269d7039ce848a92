//! A picture, certificate or CSV file, which replaces nothing that must be kept.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::base::atomic_file::AtomicFile;
use crate::catalogue::read::files_named;
use crate::cli::terminal::output::Output;
use crate::error::TableFault;
use crate::{Cancel, Error, Table};

pub struct OutputFile {
    path: PathBuf,
    sink: Sink,
}

enum Sink {
    File(AtomicFile),
    /// A device or pipe cannot be replaced, so it is written to directly.
    Stream(BufWriter<File>),
}

impl OutputFile {
    /// Fails now, before any work, if the path cannot be written or holds something that must be kept.
    pub fn create(path: &Path, out: &Output) -> Result<OutputFile> {
        OutputFile::admit(path, out)?;
        tidy_up_on_interrupt();
        let sink = match fs::metadata(path) {
            Ok(found) if !found.is_file() => {
                File::create(path).map(BufWriter::new).map(Sink::Stream)
            }
            _ => AtomicFile::create(path).map(Sink::File),
        };
        Ok(OutputFile {
            path: path.to_owned(),
            sink: sink.with_context(|| path.display().to_string())?,
        })
    }

    /// Refuses a path that holds something that must be kept.
    pub fn admit(path: &Path, out: &Output) -> Result<()> {
        let is_other = matches!(
            Table::open(path),
            Err(Error::Io { .. }
                | Error::Table {
                    fault: TableFault::Empty | TableFault::Foreign,
                    ..
                })
        );
        ensure!(
            is_other,
            "{} is a table, so it will not be replaced",
            path.display()
        );
        ensure!(
            !is_input(path, out),
            "{} is read by this command, so it will not be replaced",
            path.display()
        );
        Ok(())
    }

    pub fn writer(&mut self) -> &mut dyn Write {
        match &mut self.sink {
            Sink::File(file) => file,
            Sink::Stream(stream) => stream,
        }
    }

    /// Writes the last of the text, and puts the file in place.
    pub fn finish(mut self, text: &str) -> Result<()> {
        let written = self
            .writer()
            .write_all(text.as_bytes())
            .and_then(|()| -> io::Result<()> {
                match self.sink {
                    Sink::File(file) => file.commit(),
                    Sink::Stream(mut stream) => stream.flush(),
                }
            });
        written.with_context(|| self.path.display().to_string())
    }
}

/// The command of an `exec:` strategy.
pub fn exec_command(strategy: &str) -> Option<&str> {
    strategy
        .split_at_checked(5)
        .filter(|(prefix, _)| prefix.eq_ignore_ascii_case("exec:"))
        .map(|(_, command)| command)
}

/// Whether an argument names the file: in a game, as a strategy, or as a word of an `exec:` command.
fn is_input(path: &Path, out: &Output) -> bool {
    let Ok(target) = fs::canonicalize(path) else {
        return false;
    };
    let inputs = |argument: &str| {
        // A game may be joined to its option, as in `--game=GAME` and `-gGAME`.
        let value = argument
            .strip_prefix("-g")
            .unwrap_or(argument)
            .trim_start_matches('=');
        let value = value
            .strip_prefix("--")
            .and_then(|option| option.split_once('='))
            .map_or(value, |(_, value)| value);
        let mut files = files_named(value);
        files.extend(value.strip_prefix('@').map(PathBuf::from));
        files.extend(
            exec_command(value)
                .and_then(shlex::split)
                .into_iter()
                .flatten()
                .map(PathBuf::from),
        );
        files
    };
    let mut named = out
        .arguments
        .iter()
        .flat_map(|argument| inputs(&argument.to_string_lossy()));
    named.any(|input| fs::canonicalize(input).is_ok_and(|input| input == target))
}

/// Makes Ctrl-C and SIGTERM delete unfinished files. Where Ctrl-C is ignored or already handled, that stays so.
pub fn tidy_up_on_interrupt() {
    tidy_up_on_termination();
    ctrlc::try_set_handler(abandon).ok();
}

/// Makes Ctrl-C stop a search, so that it can report. A second one ends the program as usual.
pub fn cancel_on_interrupt() -> Cancel {
    tidy_up_on_termination();
    let cancel = Cancel::new();
    let asked = cancel.clone();
    let handler = move || {
        if asked.is_cancelled() {
            abandon()
        } else {
            asked.cancel()
        }
    };
    ctrlc::try_set_handler(handler).ok();
    cancel
}

fn tidy_up_on_termination() {
    #[cfg(unix)]
    {
        use signal_hook::consts::SIGTERM;
        use signal_hook::iterator::Signals;
        use signal_hook::low_level::emulate_default_handler;
        static WATCHED: std::sync::Once = std::sync::Once::new();
        WATCHED.call_once(|| {
            let Ok(mut signals) = Signals::new([SIGTERM]) else {
                return;
            };
            let end = |signal| AtomicFile::abandon_all(|| drop(emulate_default_handler(signal)));
            std::thread::Builder::new()
                .spawn(move || signals.forever().for_each(end))
                .ok();
        });
    }
}

fn abandon() {
    AtomicFile::abandon_all(|| std::process::exit(130));
}
