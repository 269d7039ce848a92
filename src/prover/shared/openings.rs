//! The openings that a long search has settled, as a text file that any machine can go on from.
//!
//! ```text
//! # sim11
//! 1-2 1-3 4-5 / 3-4 6-7: second
//! ```
//!
//! Each line is a fact about the game, whatever was asked. So the files of several machines can simply be joined.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use rustc_hash::FxHashMap;

use super::keys::{Canonicaliser, Key};
use crate::base::error::{Error, Result, excerpt};
use crate::base::threads::Locked;
use crate::catalogue::read::text;
use crate::game::{Game, Player, Position};

/// An opening lies at most so many plies below the position that is searched.
pub(crate) const OPENING_PLIES: usize = 7;

/// One position of each class, with its winner.
type Settled = FxHashMap<Key, (Position, Player)>;

pub(crate) struct Openings {
    path: PathBuf,
    game: Game,
    kept: Mutex<(File, Settled)>,
}

impl Openings {
    /// Reads the file, or starts it.
    pub fn open(path: &Path, game: &Game, keys: &Canonicaliser) -> Result<Openings> {
        let mut file = File::options()
            .append(true)
            .create(true)
            .open(path)
            .map_err(Error::io(path))?;
        let text = text::read(path)?;
        let settled = read(&text, game, keys)
            .map_err(|(line, reason)| Error::syntax(&path.display().to_string(), line, reason))?;
        if text.trim().is_empty() {
            writeln!(file, "# {}", game.name()).map_err(Error::io(path))?;
        } else if !text.ends_with('\n') {
            writeln!(file).map_err(Error::io(path))?;
        }
        Ok(Openings {
            path: path.to_owned(),
            game: game.clone(),
            kept: Mutex::new((file, settled)),
        })
    }

    pub fn settled(&self) -> Vec<(Position, Player)> {
        self.kept.locked().1.values().copied().collect()
    }

    /// Writes a line, unless the position has one.
    pub fn add(&self, position: Position, winner: Player, keys: &Canonicaliser) -> Result<()> {
        let (file, settled) = &mut *self.kept.locked();
        if settled
            .insert(keys.key_of_position(position).0, (position, winner))
            .is_some()
        {
            return Ok(());
        }
        // One write, so that a search that is killed leaves no half of a line.
        let line = format!("{}: {winner}\n", self.game.notation().format(position));
        file.write_all(line.as_bytes())
            .map_err(Error::io(&self.path))
    }
}

/// Fails with a line's number and its fault.
fn read(text: &str, game: &Game, keys: &Canonicaliser) -> Result<Settled, (usize, String)> {
    let mut settled = Settled::default();
    let mut is_named = false;
    for (number, line) in text::whole_lines(text) {
        let line = line.trim();
        let fault = |reason: String| (number, reason);
        if let Some(comment) = line.strip_prefix('#').map(str::trim) {
            let is_this_game = comment.eq_ignore_ascii_case(game.name());
            if !is_this_game && !comment.is_empty() && !comment.contains(char::is_whitespace) {
                return Err(fault(format!(
                    "these are openings of {}, and not of {}",
                    excerpt(comment),
                    game.name()
                )));
            }
            is_named |= is_this_game;
            continue;
        } else if !is_named {
            return Err(fault(format!(
                "a file of openings starts with its game, as in `# {}`",
                game.name()
            )));
        }
        let (position, winner) = read_line(line, game).map_err(fault)?;
        let earlier = settled.insert(keys.key_of_position(position).0, (position, winner));
        if earlier.is_some_and(|(_, earlier)| earlier != winner) {
            return Err(fault(
                "an earlier line gives this position the other winner".into(),
            ));
        }
    }
    Ok(settled)
}

fn read_line(line: &str, game: &Game) -> Result<(Position, Player), String> {
    let expected = || "expected a position, a colon, and `first` or `second`".to_owned();
    let (position, winner) = line
        .rsplit_once([':', ',', ';', '\t'])
        .ok_or_else(expected)?;
    let is_named = |player: &Player| player.as_str().eq_ignore_ascii_case(winner.trim());
    let winner = Player::BOTH
        .into_iter()
        .find(is_named)
        .ok_or_else(expected)?;
    let position = game.position(position).map_err(|error| error.to_string())?;
    game.status(position)
        .to_move()
        .ok_or("the game is over in this position")?;
    Ok((position, winner))
}
