//! The `simtb` program: its commands, terminal and server. This file chooses the command.

mod advice;
mod batch;
mod commands;
mod help;
mod options;
mod terminal;
mod web;

use std::ffi::OsString;
use std::io::{self, Write};

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use commands::{
    bound, build, check, compare, draw, explain, export, family, info, pair, play, probe, prove,
    review, search, serve, solve, strategies, verify,
};
use terminal::output::{Exit, Output, note};

use crate::catalogue::boards::paths::counting_from_zero;
use crate::table::Kernel;

/// Tablebases for Sim and other positional games
#[derive(Parser)]
#[command(
    name = "simtb",
    max_term_width = 100,
    after_help = "Examples:
  simtb build sim7
  simtb probe \"12 13 / 34\"
  simtb check mrh
  simtb solve achieve:K3..7:K3
  simtb prove hex5 --exact
  simtb serve

Exit status: 0 done; 1 done, with a negative verdict; 2 could not run."
)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// Print JSON instead of text
    #[arg(long, global = true, display_order = 100)]
    json: bool,
    /// Count a graph's vertices, and a grid's cells, from 0, in input and output
    #[arg(long, global = true, display_order = 101)]
    zero_based: bool,
}

#[derive(Subcommand)]
enum Command {
    Build(build::Arguments),
    Solve(solve::Arguments),
    Prove(prove::Arguments),
    Explain(explain::Arguments),
    Probe(probe::Arguments),
    Review(review::Arguments),
    Info(info::Arguments),
    Verify(verify::Arguments),
    Export(export::Arguments),
    Check(check::Arguments),
    Compare(compare::Arguments),
    Search(search::Arguments),
    /// List the built-in strategies and the features that rules can use
    #[command(after_help = "Examples:\n  simtb strategies")]
    Strategies,
    Bound(bound::Arguments),
    Pair(pair::Arguments),
    Family(family::Arguments),
    Play(play::Arguments),
    Serve(serve::Arguments),
    Draw(draw::Arguments),
    /// Print a completion script for a shell
    #[command(
        after_help = "Examples:\n  source <(simtb completions bash)\n  simtb completions zsh > ~/.zfunc/_simtb"
    )]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Write a manual page for each command
    #[command(after_help = "Examples:\n  simtb man ~/.local/share/man/man1")]
    Man {
        /// The folder for them
        folder: std::path::PathBuf,
    },
}

/// Runs the program with these arguments, the first of which is its name, and gives the exit status.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let is_closed_pipe = |cause: &io::Error| cause.kind() == io::ErrorKind::BrokenPipe;
    match dispatch(arguments.into_iter().collect()).map_err(anyhow::Error::downcast::<clap::Error>)
    {
        Ok(Exit::Positive) => 0,
        Ok(Exit::Negative) => 1,
        // `--help` and `--version` come this way too.
        Err(Ok(usage)) => {
            usage.print().ok();
            usage.exit_code() as u8
        }
        Err(Err(error)) if error.downcast_ref().is_some_and(is_closed_pipe) => 0,
        Err(Err(error)) => {
            note(format!("error: {}", advice::explained(&error)));
            2
        }
    }
}

fn dispatch(words: Vec<OsString>) -> anyhow::Result<Exit> {
    let version = format!(
        "{} ({} kernel)",
        env!("CARGO_PKG_VERSION"),
        Kernel::selected()?
    );
    let command = help::grouped(Arguments::command().version(&*version.leak()));
    // A game's name must say how the ends of its path are counted, since files keep the name and not the option.
    let is_zero_based = words.iter().any(|word| word == "--zero-based");
    let renumbered = |word: &OsString| match word.to_str().filter(|_| is_zero_based) {
        Some(text) => counting_from_zero(text).into(),
        None => word.clone(),
    };
    let matches =
        command.try_get_matches_from(words.iter().map(renumbered).map(shield_board_string))?;
    let arguments = Arguments::from_arg_matches(&matches)?;
    let out = &mut Output::new(arguments.json, arguments.zero_based, words);
    let verdict = match arguments.command {
        Command::Build(arguments) => build::run(arguments, out),
        Command::Solve(arguments) => solve::run(arguments, out),
        Command::Prove(arguments) => prove::run(arguments, out),
        Command::Explain(arguments) => explain::run(arguments, out),
        Command::Probe(arguments) => probe::run(arguments, out),
        Command::Review(arguments) => review::run(arguments, out),
        Command::Info(arguments) => info::run(arguments, out),
        Command::Verify(arguments) => verify::run(arguments, out),
        Command::Export(arguments) => export::run(arguments, out),
        Command::Check(arguments) => check::run(arguments, out),
        Command::Compare(arguments) => compare::run(arguments, out),
        Command::Search(arguments) => search::run(arguments, out),
        Command::Strategies => strategies::run(out),
        Command::Bound(arguments) => bound::run(arguments, out),
        Command::Pair(arguments) => pair::run(arguments, out),
        Command::Family(arguments) => family::run(arguments, out),
        Command::Play(arguments) => play::run(arguments, out),
        Command::Serve(arguments) => serve::run(arguments, out),
        Command::Draw(arguments) => draw::run(arguments, out),
        Command::Man { folder } => {
            std::fs::create_dir_all(&folder)?;
            clap_mangen::generate_to(Arguments::command(), &folder)?;
            Ok(Exit::Positive)
        }
        Command::Completions { shell } => {
            // The generator panics if its writer fails, so it gets one that cannot.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "simtb", &mut script);
            out.write_all(&script)?;
            Ok(Exit::Positive)
        }
    }?;
    out.flush()?;
    Ok(verdict)
}

/// A board string may begin with `-`. A space in front keeps it from being read as an option.
fn shield_board_string(argument: OsString) -> OsString {
    match argument.to_str() {
        Some(text)
            if text.starts_with('-')
                && !["-", "--", "-o"].contains(&text)
                && text.chars().all(|c| "xXoO-.".contains(c)) =>
        {
            format!(" {text}").into()
        }
        _ => argument,
    }
}
