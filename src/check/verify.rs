//! Opens a proof or a certificate, checks it, and says what it shows.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use serde::Deserialize;

use super::header::{CERTIFICATE_VERSION, Header, PROOF_VERSION, Setting, player, winner};
use super::replay::{Earlier, Replay, Words};
use super::situation::Claim;
use super::{Fault, certificate, lines};
use crate::base::cancel::Cancel;
use crate::base::error::{Error, Result, excerpt};
use crate::base::numbers::counted;
use crate::game::read::spec::Spec;
use crate::game::{Allowance, Game, Player, Position, Winner};

/// The first byte of a zstd frame, with which no JSON starts.
const COMPRESSED: u8 = 0x28;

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
    /// What is shown, in words. It is empty unless the proof holds.
    pub shows: String,
}

impl ProofCheck {
    /// Checks a file with no table and no search. Its rules must be those of `game`, or else of its own
    /// name, where that is one that needs no other file.
    ///
    /// # Errors
    /// If the file cannot be opened, is from a later release, or the check is cancelled. A false or
    /// damaged proof is no error: it has `faults`.
    pub fn of_file(path: impl AsRef<Path>, game: Option<&Game>, cancel: &Cancel) -> Result<ProofCheck> {
        let path = path.as_ref();
        ProofCheck::of_reader(BufReader::new(File::open(path).map_err(Error::io(path))?), path, game, cancel)
    }

    /// As [`ProofCheck::of_file`], where `path` only names the file in errors.
    pub(crate) fn of_reader(
        mut file: impl BufRead,
        path: &Path,
        game: Option<&Game>,
        cancel: &Cancel,
    ) -> Result<ProofCheck> {
        let source: Box<dyn Read> = match file.fill_buf().map_err(Error::io(path))?.first() {
            Some(&COMPRESSED) => Box::new(zstd::Decoder::with_buffer(file).map_err(Error::io(path))?),
            _ => Box::new(file),
        };
        let (mut source, mut check) = (BufReader::with_capacity(1 << 16, source), ProofCheck::default());
        let checked = match Header::deserialize(&mut serde_json::Deserializer::from_reader(&mut source)) {
            Ok(header) if header.proof > Some(PROOF_VERSION) || header.certificate > Some(CERTIFICATE_VERSION) => {
                return Err(Error::setting(format!(
                    "{} is newer than this simtb reads; upgrade simtb",
                    path.display()
                )));
            }
            Ok(header) => check.run(&header, source, game, cancel),
            Err(cause) => Err(format!("not a proof or a certificate: {}", excerpt(&cause.to_string()))),
        };
        cancel.check()?;
        check.faults.extend(checked.err());
        Ok(check)
    }

    fn run(
        &mut self,
        header: &Header,
        source: impl BufRead,
        game: Option<&Game>,
        cancel: &Cancel,
    ) -> Result<(), Fault> {
        self.game = Some(header.game.clone());
        let setting = header.read().map_err(in_header)?;
        let start = setting.game.notation().format(setting.start);
        let is_over = setting.game.completer(setting.start).is_some();
        (self.position, self.is_handicap) = (Some(start.clone()), setting.starter.is_some());
        self.to_move = setting.turns.first().copied().filter(|_| !is_over);
        let named = if game.is_none() { named_game(header, &setting).map_err(in_header)? } else { None };
        let game = game.or(named.as_ref());
        let mut is_dual = false;
        if let Some(game) = game {
            // Where every set must be met, a proof is of the dual game, which has the same winner but not the same distances.
            let dual = game.dual().filter(|dual| dual.out_of_turns() == setting.game.out_of_turns());
            let stated =
                dual.as_ref().map_or_else(|| game.listed(), Ok).map_err(|error| in_header(error.to_string()))?;
            self.is_zero_based = header.compare(&setting, stated).map_err(in_header)?;
            is_dual = dual.is_some();
            self.is_name_checked = true;
        }
        let (winner, mut shows) = match (header.proof, header.certificate) {
            (Some(1 | PROOF_VERSION), None) => proof(header, &setting, is_dual, source, cancel)?,
            (None, Some(CERTIFICATE_VERSION)) if self.is_handicap => {
                return Err(in_header("a certificate takes no `to_move`".into()));
            }
            (None, Some(CERTIFICATE_VERSION)) => {
                let side = player(&header.side).map_err(in_header)?;
                certificate::check(&setting, side, &header.guarantees, &header.decisions, cancel)?;
                Words::new(source, 1).finish()?;
                let shows = format!("the replies guarantee the {side} player a {}", header.guarantees);
                ((header.guarantees == "win").then_some(side.into()), shows)
            }
            _ => return Err(in_header("it must say `\"proof\": 2`, `\"proof\": 1` or `\"certificate\": 1`".into())),
        };
        shows += &format!(" in {}", game.map_or("the game that the file states".into(), |game| excerpt(game.name())));
        if setting.start != Position::START {
            shows += &format!(" from `{start}`{}", if self.is_zero_based { ", counting from 0" } else { "" });
        }
        shows.extend(setting.starter.map(|starter| format!(", with the {starter} player to move")));
        (self.winner, self.shows) = (winner, shows);
        Ok(())
    }
}

fn in_header(problem: Fault) -> Fault {
    format!("header: {problem}")
}

/// The game of the header's name. A file that somebody else wrote must not choose what else is opened.
fn named_game(header: &Header, setting: &Setting) -> Result<Option<Game>, Fault> {
    let Some(spec) = Spec::parse(&header.game).ok().filter(|spec| spec.file().is_none()) else { return Ok(None) };
    // Files of version 1 may use a name of Hex for the game in which both players join top to bottom.
    let sets = &setting.game.rules().sets;
    let has_old_meaning = matches!(&spec, Spec::Sets { sets: named, rules, .. } if named.has_crossing_goals(*rules))
        && header.proof != Some(PROOF_VERSION)
        && sets[0] == sets[1];
    (!has_old_meaning).then(|| spec.game(&Allowance::default())).transpose().map_err(|error| error.to_string())
}

fn proof(
    header: &Header,
    setting: &Setting,
    is_dual: bool,
    source: impl BufRead,
    cancel: &Cancel,
) -> Result<(Option<Winner>, String), Fault> {
    let Setting { game, symmetries, start, turns, .. } = setting;
    let winner = winner(&header.winner).map_err(in_header)?;
    if winner == Winner::Draw && (game.out_of_turns() != winner || header.plies.is_some()) {
        return Err(in_header("a draw needs a game that can be drawn, and takes no `plies`".into()));
    } else if game.is_scored() && header.plies.is_some() {
        return Err(in_header("a scoring game takes no `plies`".into()));
    }
    let claims = Claim::all(game, *start, turns, winner, header.plies);
    if header.proof == Some(PROOF_VERSION) {
        lines::check(setting, &claims, source, cancel)?;
    } else {
        let words = &mut Words::new(source, 1);
        for claim in &claims {
            let earlier = Earlier::Positions(Default::default());
            Replay { claim, symmetries, words, cancel, earlier }.position(*start)?;
        }
        words.finish()?;
    }
    let limit =
        header.plies.filter(|_| !is_dual).map(|plies| format!(" within {}", counted(plies as u64, "ply", "plies")));
    let shows = match winner {
        Winner::Draw => "each player can force a draw".to_owned(),
        player => format!("the {player} player wins{}", limit.unwrap_or_default()),
    };
    Ok((Some(winner), shows))
}
