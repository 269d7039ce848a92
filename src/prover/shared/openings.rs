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

use super::keys::{Canonicaliser, Key, mixed};
use crate::base::error::{Error, Result, excerpt};
use crate::base::threads::Locked;
use crate::catalogue::read::text;
use crate::game::{Game, Player, Position};

/// Every position at most so many plies below the one that is searched is an opening.
pub(crate) const OPENING_PLIES: usize = 7;

/// One position of each class, with its winner.
type Settled = FxHashMap<Key, (Position, Player)>;

pub(crate) struct Openings {
    path: PathBuf,
    game: Game,
    trusted: Vec<Key>,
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
        let (settled, trusted) = read(&text, game, keys)
            .map_err(|(line, reason)| Error::syntax(&path.display().to_string(), line, reason))?;
        if text.trim().is_empty() {
            writeln!(file, "# {}", game.name()).map_err(Error::io(path))?;
        } else if !text.ends_with('\n') {
            writeln!(file).map_err(Error::io(path))?;
        }
        Ok(Openings {
            path: path.to_owned(),
            game: game.clone(),
            trusted,
            kept: Mutex::new((file, settled)),
        })
    }

    /// For each opening that was there at the start, a hash of it and of all before it.
    pub fn trusted(&self) -> &[Key] {
        &self.trusted
    }

    pub fn settled(&self) -> Vec<(Position, Player)> {
        self.kept.locked().1.values().copied().collect()
    }

    /// Writes a line, unless the position has one. Fails if that one has the other winner.
    pub fn add(&self, position: Position, winner: Player, keys: &Canonicaliser) -> Result<()> {
        let (file, settled) = &mut *self.kept.locked();
        let key = keys.key_of_position(position).0;
        let notation = self.game.notation();
        match settled.get(&key) {
            Some(&(_, listed)) if listed == winner => return Ok(()),
            Some(&(listed_position, _)) => {
                return Err(Error::setting(format!(
                    "{} has a wrong line: the search finds the other winner for `{}`",
                    self.path.display(),
                    notation.format(listed_position)
                )));
            }
            None => settled.insert(key, (position, winner)),
        };
        // One write, so that a search that is killed leaves no half of a line.
        let line = format!("{}: {winner}\n", notation.format(position));
        file.write_all(line.as_bytes())
            .map_err(Error::io(&self.path))
    }
}

/// Also gives the hashes of [`Openings::trusted`]. Fails with a line's number and its fault.
fn read(
    text: &str,
    game: &Game,
    keys: &Canonicaliser,
) -> Result<(Settled, Vec<Key>), (usize, String)> {
    let mut trusted = Vec::new();
    let mut settled = Settled::default();
    let mut is_named = false;
    for (number, line) in text::whole_lines(text) {
        let line = line.trim();
        let fault = |reason: String| (number, reason);
        if let Some(comment) = line.strip_prefix('#').map(str::trim) {
            let is_this_game = names(comment, game);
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
        let key = keys.key_of_position(position).0;
        match settled.insert(key, (position, winner)) {
            Some((_, earlier)) if earlier == winner => {}
            Some(_) => {
                return Err(fault(
                    "an earlier line gives this position the other winner".into(),
                ));
            }
            None => trusted.push(mixed(
                trusted.last().unwrap_or(&0) ^ mixed(key ^ winner as Key),
            )),
        }
    }
    Ok((settled, trusted))
}

/// A game may have several names, as `sim8` is `avoid:K8:K3`. A name that would read a file is not looked into.
fn names(word: &str, game: &Game) -> bool {
    let is_synonym =
        || !word.contains('@') && word.parse().is_ok_and(|named: Game| named.is_same_as(game));
    word.eq_ignore_ascii_case(game.name()) || is_synonym()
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
