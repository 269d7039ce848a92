//! Opens a proof or a certificate, checks it, and says what it shows.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use serde::Deserialize;

use super::assertion::Assertion;
use super::header::{CERTIFICATE_VERSION, Header, PROOF_VERSION, Setting, player};
use super::limits::Limits;
use super::replay::{Earlier, Replay, Words};
use super::{Fault, certificate, lines, named};
use crate::base::cancel::Cancel;
use crate::base::error::{Error, Result, excerpt};
use crate::base::machine::available_memory;
use crate::game::{Allowance, Game, Player, Position, Winner};

/// A header's lists of names take up to this many times the room of their text.
const BYTES_A_HEADER_BYTE: u64 = 8;

/// What the check of a proof or a certificate found.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ProofCheck {
    /// Why it is refused, with the place. It is empty if the proof holds.
    pub faults: Vec<String>,
    /// The name that the file gives its game.
    pub game: Option<String>,
    /// Whether the rules in the file are known to be those of that name, or of the game that was given.
    pub is_name_checked: bool,
    /// Where the proof starts, as two lists.
    pub position: Option<String>,
    /// Whether `position` counts the named game's vertices or cells from 0.
    pub is_zero_based: bool,
    /// Who moves there, unless the game is over.
    pub to_move: Option<Player>,
    /// Whether that player starts a whole turn, whatever the numbers of cells.
    pub is_handicap: bool,
    /// Who is shown to win there. A certificate shows that only if it guarantees a win.
    pub winner: Option<Winner>,
    /// Maker's points or the first player's lead, if the file proves that number.
    pub score: Option<i32>,
    /// The position's nimber, if the file proves it.
    pub nimber: Option<u32>,
    /// The moves that are left with best play, if the file proves that number.
    pub length: Option<usize>,
    /// What is shown, in words. It is empty unless the proof holds.
    pub shows: String,
}

impl ProofCheck {
    /// Checks a file with no table and no search. Its rules must be those of `game`, or else of its own
    /// name, where that is one that needs no other file.
    ///
    /// # Errors
    /// If the file cannot be opened, is from a later release or needs more memory than is free, or if the check is
    /// cancelled. A false or damaged proof is no error: it has `faults`.
    pub fn of_file(
        path: impl AsRef<Path>,
        game: Option<&Game>,
        cancel: &Cancel,
    ) -> Result<ProofCheck> {
        ProofCheck::of_file_within(path, game, cancel, available_memory())
    }

    /// As [`ProofCheck::of_file`], in about so many bytes of `memory`.
    ///
    /// # Errors
    /// As [`ProofCheck::of_file`].
    pub fn of_file_within(
        path: impl AsRef<Path>,
        game: Option<&Game>,
        cancel: &Cancel,
        memory: u64,
    ) -> Result<Self> {
        let path = path.as_ref();
        ProofCheck::of_reader(
            File::open(path).map_err(Error::io(path))?,
            path,
            game,
            cancel,
            memory,
        )
    }

    /// As [`ProofCheck::of_file_within`], where `path` only names the file in errors.
    pub(crate) fn of_reader(
        file: impl Read,
        path: &Path,
        game: Option<&Game>,
        cancel: &Cancel,
        memory: u64,
    ) -> Result<ProofCheck> {
        let text = Stoppable {
            source: decompressed(file).map_err(Error::io(path))?,
            cancel,
        };
        let mut source = BufReader::with_capacity(1 << 16, text);
        let mut opening = source.by_ref().take(memory / BYTES_A_HEADER_BYTE);
        let header = Header::deserialize(&mut serde_json::Deserializer::from_reader(&mut opening));
        let limits = Limits {
            cancel,
            memory,
            is_short_of_memory: (opening.limit() == 0).into(),
        };

        let mut check = ProofCheck::default();
        let checked = match header {
            Ok(header)
                if header.proof > Some(PROOF_VERSION)
                    || header.certificate > Some(CERTIFICATE_VERSION) =>
            {
                let path = path.display();
                return Err(Error::setting(format!(
                    "{path} is newer than this simtb reads; upgrade simtb"
                )));
            }
            Ok(header) => check.run(&header, source, game, &limits),
            Err(cause) => Err(format!(
                "not a proof or a certificate: {}",
                excerpt(&cause.to_string())
            )),
        };
        cancel.check()?;
        if checked.is_err() && limits.is_short_of_memory.get() {
            return Err(Error::too_large(format!(
                "checking {} needs more memory than is allowed",
                path.display()
            )));
        }
        check.faults.extend(checked.err());
        Ok(check)
    }

    /// Whether a file that starts with these bytes is compressed. `pzstd` puts a skippable frame first.
    pub(crate) fn is_compressed(start: &[u8]) -> bool {
        matches!(
            start,
            [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..]
        )
    }

    fn run(
        &mut self,
        header: &Header,
        source: impl BufRead,
        game: Option<&Game>,
        limits: &Limits,
    ) -> Result<(), Fault> {
        self.game = Some(header.game.clone());
        let setting = header.read().map_err(in_header)?;
        let start = setting.game.notation().format(setting.start);
        let is_over = setting.game.completer(setting.start).is_some();
        self.position = Some(start.clone());
        self.is_handicap = setting.starter.is_some();
        self.to_move = setting.turns.first().copied().filter(|_| !is_over);

        let allowance = Allowance::new(Some(limits.memory), limits.cancel);
        let named = named::compared(header, &setting, game, &allowance);
        limits
            .is_short_of_memory
            .set(allowance.is_short_of_memory());
        let named = named.map_err(in_header)?;
        self.is_name_checked = named.is_some();
        self.is_zero_based = named.as_ref().is_some_and(|named| named.is_zero_based);

        let result = match (header.proof, header.certificate) {
            (Some(1..=PROOF_VERSION), None) => {
                self.check_proof(header, &setting, source, limits)?
            }
            (None, Some(CERTIFICATE_VERSION)) => {
                self.check_certificate(header, &setting, source, limits.cancel)?
            }
            _ => {
                return Err(in_header(
                    "it must say `\"proof\": 3`, 2 or 1, or `\"certificate\": 1`",
                ));
            }
        };
        let name = named.map_or("the game that the file states".into(), |named| {
            excerpt(&named.name)
        });
        self.shows = format!("{result} in {name}");
        if setting.start != Position::START {
            let counting = if self.is_zero_based {
                ", counting from 0"
            } else {
                ""
            };
            self.shows += &format!(" from `{start}`{counting}");
        }
        self.shows.extend(
            setting
                .starter
                .map(|starter| format!(", with the {starter} player to move")),
        );
        Ok(())
    }

    /// Gives what is shown, in words.
    fn check_proof(
        &mut self,
        header: &Header,
        setting: &Setting,
        source: impl BufRead,
        limits: &Limits,
    ) -> Result<String, Fault> {
        let Setting {
            game,
            symmetries,
            start,
            turns,
            ..
        } = setting;
        let assertion: Assertion = header.assertion().map_err(in_header)?;
        assertion.suits(game).map_err(in_header)?;
        let games = assertion.games(game).map_err(in_header)?;
        let claims = assertion.claims(&games, *start, turns);
        if header.has_lines() {
            lines::check(setting, &claims, source, limits)?;
        } else {
            let words = &mut Words::new(source, 1);
            for claim in &claims {
                let earlier = Earlier::Positions(Default::default());
                Replay {
                    claim,
                    symmetries,
                    words,
                    cancel: limits.cancel,
                    earlier,
                }
                .position(*start)?;
            }
            words.finish()?;
        }
        self.winner = assertion.length.is_none().then_some(assertion.winner);
        self.length = assertion.length;
        self.score = assertion.score(game);
        self.nimber = assertion.nimber;
        Ok(assertion.text(game))
    }

    /// Gives what is shown, in words.
    fn check_certificate(
        &mut self,
        header: &Header,
        setting: &Setting,
        source: impl BufRead,
        cancel: &Cancel,
    ) -> Result<String, Fault> {
        if self.is_handicap {
            return Err(in_header("a certificate takes no `to_move`"));
        }
        let side = player(&header.side).map_err(in_header)?;
        certificate::check(setting, side, &header.guarantees, &header.decisions, cancel)?;
        Words::new(source, 1).finish()?;
        self.winner = (header.guarantees == "win").then_some(side.into());
        Ok(match &*header.guarantees {
            "loss" => format!("the replies are legal, but guarantee the {side} player nothing"),
            result => format!("the replies guarantee the {side} player a {result}"),
        })
    }
}

fn in_header(problem: impl std::fmt::Display) -> Fault {
    format!("header: {problem}")
}

fn decompressed<'a>(file: impl Read + 'a) -> io::Result<Box<dyn Read + 'a>> {
    let mut file = BufReader::new(file);
    Ok(match ProofCheck::is_compressed(file.fill_buf()?) {
        true => Box::new(zstd::Decoder::with_buffer(file)?),
        false => Box::new(file),
    })
}

/// A few kilobytes can decompress to gigabytes, so reading has to watch the time too.
struct Stoppable<'a, R> {
    source: R,
    cancel: &'a Cancel,
}

impl<R: Read> Read for Stoppable<'_, R> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        self.cancel.check().map_err(io::Error::other)?;
        self.source.read(bytes)
    }
}
