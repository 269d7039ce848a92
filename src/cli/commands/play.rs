//! `simtb play`.

use std::io::{self, BufRead, IsTerminal, Write};

use anyhow::{Result, bail};

use crate::catalogue::Notation;
use crate::cli::options::tables::OracleChoice;
use crate::cli::options::{ProgramOptions, Side};
use crate::cli::terminal::board::TextBoard;
use crate::cli::terminal::output::{Exit, Output, situation};
use crate::game::Status;
use crate::strategy::{Strategy, hurried_move};
use crate::{Cancel, Cell, Error, Oracle, Player, Position, Sources};

const HELP: &str = "Type a move, or: hint, values (show or hide them all), undo, help, quit.";

/// Play in the terminal
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  simtb play\n  simtb play --side second --opponent safe\n  simtb play -g tictactoe --hints"
)]
pub struct Arguments {
    /// Your side
    #[arg(long, default_value = "first")]
    side: Side,
    /// Any strategy that `check` takes, or `human` for two people
    #[arg(long, value_name = "STRATEGY", default_value = "perfect")]
    opponent: String,
    /// Show the value of every move on the board
    #[arg(long)]
    hints: bool,
    /// Start here [default: the empty board]
    #[arg(long, value_name = "POSITION")]
    from: Option<String>,
    /// Makes the opponent's tie-breaks repeatable
    #[arg(long)]
    seed: Option<u64>,
    #[command(flatten)]
    program: ProgramOptions,
    #[command(flatten)]
    oracle: OracleChoice,
}

struct Match<'a> {
    table: &'a Sources,
    choice: &'a OracleChoice,
    notation: Notation<'a>,
    /// The other side and its strategy, unless two people play.
    opponent: Option<(Player, Box<dyn Strategy>)>,
    shows_values: bool,
    position: Position,
    /// Each move, with the position before it.
    history: Vec<(Position, Cell)>,
}

pub fn run(arguments: Arguments, out: &mut Output) -> Result<Exit> {
    if out.is_json {
        bail!(
            "`play` is for people and has no JSON; a program can converse with `simtb probe --batch - --json`"
        );
    }
    let table = arguments.oracle.open()?;
    let notation = arguments.oracle.notation(table.game(), out)?;
    let position = notation.parse(arguments.from.as_deref().unwrap_or_default())?;
    let winner = match table.answer(position) {
        Err(Error::Unfinished { .. }) => None,
        answer => Some(answer?.winner),
    };
    let strategy = (!arguments.opponent.eq_ignore_ascii_case("human")).then(|| {
        arguments
            .program
            .strategy(&arguments.opponent, table.game(), out)
    });
    let opponent = strategy
        .transpose()?
        .map(|strategy| (Player::from(arguments.side).opponent(), strategy));
    let mut random = arguments
        .seed
        .map_or_else(fastrand::Rng::new, fastrand::Rng::with_seed);
    let has_colour = io::stdout().is_terminal()
        && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());

    let marks = if table.game().kind().has_one_colour() {
        "both players mark their cells with X"
    } else {
        "the first player is X and the second O"
    };
    writeln!(out, "{}: {marks}.", table.game().name())?;
    let goals = Player::BOTH.map(|player| table.game().goal(player));
    match opponent.is_some() || goals[0] == goals[1] {
        true => writeln!(out, "{}", goals[Player::from(arguments.side) as usize]),
        false => writeln!(
            out,
            "First player: {}\nSecond player: {}",
            goals[0], goals[1]
        ),
    }?;
    writeln!(out, "{HELP}")?;
    if let Some((side, _)) = opponent
        .as_ref()
        .filter(|(side, _)| winner == Some((*side).into()))
    {
        writeln!(
            out,
            "Your side loses against perfect play. To have the winning side, add --side {side}."
        )?;
    }
    let mut game = Match {
        table: &table,
        choice: &arguments.oracle,
        notation,
        opponent,
        shows_values: arguments.hints,
        position,
        history: Vec::new(),
    };
    let mut lines = io::stdin().lock().split(b'\n');
    let mut shown = None;
    loop {
        game.let_opponent_move(&mut random, out)?;
        let view = (game.position, game.shows_values);
        if shown.replace(view) != Some(view) {
            let board = TextBoard {
                table: &table,
                notation,
                position: game.position,
                shows_values: game.shows_values,
                has_colour,
            };
            write!(out, "\n{}", board.text()?)?;
            game.announce_end(out)?;
        }
        write!(
            out,
            "{}> ",
            table
                .game()
                .status(game.position)
                .to_move()
                .map_or("undo or quit".to_owned(), |mover| format!("{mover} player"))
        )?;
        out.flush()?;
        let Some(line) = lines.next().transpose()? else {
            break;
        };
        table.check_unchanged()?;
        if !game.obey(String::from_utf8_lossy(&line).trim(), out)? {
            return Ok(Exit::Positive);
        }
    }
    writeln!(out)?;
    Ok(Exit::Positive)
}

impl Match<'_> {
    fn is_opponents_turn(&self) -> bool {
        self.opponent.as_ref().is_some_and(|(side, _)| {
            self.table.game().status(self.position) == Status::ToMove(*side)
        })
    }

    fn play(&mut self, cell: Cell) -> crate::Result<()> {
        let after = self.notation.play(self.position, cell)?;
        self.history
            .push((std::mem::replace(&mut self.position, after), cell));
        Ok(())
    }

    /// Whether the player to move could make all of these moves in a row.
    fn is_one_turn(&self, cells: &[Cell]) -> bool {
        let game = self.table.game();
        let play = |position, &cell| {
            game.play(position, cell)
                .ok()
                .filter(|_| game.mover_at(position) == game.mover_at(self.position))
        };
        cells.iter().try_fold(self.position, play).is_some()
    }

    fn let_opponent_move(&mut self, random: &mut fastrand::Rng, out: &mut Output) -> Result<()> {
        while let Some((_, strategy)) = self.opponent.as_ref().filter(|_| self.is_opponents_turn())
        {
            let prover = self
                .table
                .prover_at(self.position)
                .filter(|_| strategy.name() == "perfect");
            let (cell, is_proved) = match prover {
                Some(prover) => {
                    hurried_move(prover, self.position, self.choice.time, &Cancel::new())?
                }
                None => {
                    let moves = strategy.choose(self.table, self.position)?;
                    (moves[random.usize(..moves.len())], true)
                }
            };
            let doubt = if is_proved {
                ""
            } else {
                ", its best guess in the time"
            };
            writeln!(
                out,
                "{} plays {}{doubt}",
                strategy.name(),
                self.notation.cell_name(cell)
            )?;
            self.play(cell)?;
        }
        Ok(())
    }

    /// False to quit. A cell's name wins over a command's, and `:undo` is always the command.
    fn obey(&mut self, line: &str, out: &mut Output) -> Result<bool> {
        // The board is a table, so `1 3` is a natural way to type an edge.
        let cells = self.notation.parse_cells(line).or_else(|error| {
            self.notation
                .parse_cells(&format!("({line})"))
                .map_err(|_| error)
        });
        match (
            cells.as_deref(),
            line.trim_start_matches(':').to_lowercase().as_str(),
        ) {
            (Ok([]), _) => {}
            (Ok(&[cell]), _) => self.play(cell).or_else(|error| writeln!(out, "{error}"))?,
            (Ok(cells), _) if self.is_one_turn(cells) => cells
                .iter()
                .try_for_each(|&cell| self.play(cell))
                .or_else(|error| writeln!(out, "{error}"))?,
            (Ok(_), _) => writeln!(out, "one move at a time, please, or all of your own turn")?,
            (_, "quit" | "q" | "exit") => return Ok(false),
            (_, "help" | "?") => writeln!(out, "{HELP}")?,
            (_, "values" | "v") => self.shows_values = !self.shows_values,
            (_, "undo" | "u") => self.undo(out)?,
            (_, "hint" | "h") => {
                let probe = self.table.probe(self.position)?;
                writeln!(
                    out,
                    "{}; best: {}",
                    situation(self.table.game(), probe.to_move, probe.value),
                    self.notation.format_cells(probe.best_moves())
                )?;
            }
            (Err(error), _) => writeln!(out, "{error}")?,
        }
        Ok(true)
    }

    /// Goes back to before a person's last move.
    fn undo(&mut self, out: &mut Output) -> io::Result<()> {
        let opponent = self.opponent.as_ref().map(|&(side, _)| side);
        let Some(at) = self
            .history
            .iter()
            .rposition(|&(before, _)| self.table.game().mover_at(before) != opponent)
        else {
            return writeln!(out, "there is nothing to undo");
        };
        self.position = self.history[at].0;
        self.history.truncate(at);
        Ok(())
    }

    fn announce_end(&self, out: &mut Output) -> io::Result<()> {
        let last = self.history.last().map(|&(_, cell)| cell);
        let reader = self.opponent.as_ref();
        let reader = reader.map(|(side, _)| side.opponent());
        let Some(ending) = self
            .table
            .game()
            .ending(self.position, last, reader, self.notation)
        else {
            return Ok(());
        };
        writeln!(out, "{ending}")?;
        let moves = self
            .notation
            .format_cells(self.history.iter().map(|&(_, cell)| cell));
        let start = self
            .history
            .first()
            .map(|&(start, _)| start)
            .filter(|&start| start != Position::START)
            .map(|start| self.notation.format(start));
        let words: Vec<&str> = ["review", &moves]
            .into_iter()
            .chain(start.iter().flat_map(|start| ["--from", start]))
            .collect();
        let command = self.choice.table.command(&words, out);
        if moves.is_empty() {
            Ok(())
        } else {
            writeln!(out, "To go through the game: {command}")
        }
    }
}
