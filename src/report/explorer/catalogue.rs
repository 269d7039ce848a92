//! The games that a request can name: the tables that were opened at the start, and any game that needs no file.
use std::collections::VecDeque;
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use serde_json::{Value as Json, json};

use crate::base::cancel::Cancel;
use crate::base::error::{Error, Result, TableFault};
use crate::base::threads::Locked;
use crate::catalogue::read::files_named;
use crate::catalogue::read::format::{self, Input};
use crate::game::{Game, Metric, Rules};
use crate::oracle::Oracle;
use crate::report::explorer::failure::{Failure, Reply, text};
use crate::report::explorer::limits::{GAME_MEMORY, KEPT_GAMES, MAX_MEMBERS, MAX_TIME};
use crate::report::explorer::served::{Served, prover};
use crate::report::json;
use crate::solve::{Choice, Sources};
use crate::table::Table;
use crate::table::retrograde::Build;
use crate::verify::ProofCheck;

/// For checking a visitor's proof. A web page has 4 GiB in all.
const PROOF_MEMORY: u64 = 2 << 30;

pub struct Catalogue {
    /// The default one first.
    offers: Vec<Arc<Served>>,
    /// The most recently used first.
    typed: Mutex<VecDeque<Arc<Served>>>,
    pub is_zero_based: bool,
    /// The limit on one search.
    pub time: Duration,
}

/// It depends on the table alone, so a link means the same whatever else is in the folder.
fn id_of(table: &Table) -> String {
    let name = table.game().name();
    match (
        table.info().metric == Metric::Outcome,
        table.info().from_ply,
    ) {
        (false, 0) => name.to_owned(),
        (true, 0) => format!("{name} (outcomes)"),
        (false, ply) => format!("{name} (endgame from ply {ply})"),
        (true, ply) => format!("{name} (endgame outcomes from ply {ply})"),
    }
}

/// Tells apart the games of a file that was edited between builds.
fn long_id_of(table: &Table) -> String {
    format!("{} [{:.8}]", id_of(table), table.info().digest)
}

impl Catalogue {
    /// The default game is `searched`, which has no table, or else that of the first tables.
    pub fn new(searched: Option<&Game>, offered: Vec<Sources>, time: Duration) -> Catalogue {
        let ids: Vec<Option<String>> = offered
            .iter()
            .map(|sources| sources.table().map(|table| id_of(table)))
            .collect();
        let offer = |(sources, id): (Sources, &Option<String>)| {
            let is_shared = ids.iter().filter(|other| *other == id).count() > 1;
            let id = if is_shared {
                sources.table().map(|table| long_id_of(table))
            } else {
                id.clone()
            };
            Served::new(
                id.unwrap_or_else(|| sources.game().name().to_owned()),
                sources,
            )
        };
        let searched = searched
            .map(|game| Served::new(game.name().to_owned(), prover(game).time(time).into()));
        let offers = searched
            .into_iter()
            .chain(offered.into_iter().zip(&ids).map(offer))
            .collect();
        Catalogue {
            offers,
            typed: Mutex::default(),
            is_zero_based: false,
            time,
        }
    }

    pub fn offers(&self) -> &[Arc<Served>] {
        &self.offers
    }

    pub(super) fn tables(&self) -> Reply {
        let entry = |offer: &Arc<Served>| {
            let mut entry = offer.coverage();
            entry["classes"] = offer.table().map(|table| table.info().classes).into();
            entry
        };
        text(&json!({"tables": self.offers.iter().map(entry).collect::<Json>()}))
    }

    /// Takes a visitor's file. A proof gives `{"proof": …}` with its check. A table, or sets to play by `rules`, is
    /// put on offer, and gives `{"game": …}`.
    pub fn add_file(&mut self, path: &str, bytes: Vec<u8>, rules: &str) -> Reply {
        let head =
            String::from_utf8_lossy(&bytes[..bytes.len().min(40)]).replace(char::is_whitespace, "");
        if path.ends_with(".proof")
            || ProofCheck::is_compressed(&bytes)
            || ["{\"proof\":", "{\"certificate\":"]
                .iter()
                .any(|start| head.starts_with(start))
        {
            let check = ProofCheck::of_reader(
                &bytes[..],
                Path::new(path),
                None,
                &Cancel::new(),
                PROOF_MEMORY,
            )?;
            return text(&json!({"proof": json::proof_check(&check)}));
        }
        let bytes: Arc<[u8]> = bytes.into();
        let served = match Table::from_bytes(bytes.clone()) {
            Ok(table) => Served::new(id_of(&table), table.into()),
            Err(Error::Table {
                fault: TableFault::Foreign,
                ..
            }) if !path.ends_with(".simtb") => {
                let rules = Rules::ALL
                    .iter()
                    .copied()
                    .find(|known| known.as_str() == rules)
                    .unwrap_or(Rules::Achieve);
                let game = format::read_game(
                    Input {
                        path,
                        bytes: Some(&bytes),
                    },
                    rules,
                )?;
                Served::new(game.name().to_owned(), self.sources(&game, &Cancel::new())?)
            }
            Err(error) => return Err(error.into()),
        };
        match self.offers.iter_mut().find(|offer| offer.id == served.id) {
            Some(offer) => *offer = served.clone(),
            None => self.offers.push(served.clone()),
        }
        text(&json!({"game": served.id}))
    }

    /// A game that is ready, which is by default the first on offer.
    pub fn known(&self, name: Option<&str>) -> Option<Arc<Served>> {
        let Some(name) = name else {
            return self.offers.first().cloned();
        };
        let is_named = |offer: &&Arc<Served>| {
            offer.id == name
                || offer
                    .table()
                    .is_some_and(|table| id_of(table) == name || long_id_of(table) == name)
        };
        self.offers.iter().find(is_named).cloned().or_else(|| {
            let mut typed = self.typed.locked();
            let at = typed.iter().position(|served| served.id == name)?;
            typed.make_contiguous()[..=at].rotate_right(1);
            typed.front().cloned()
        })
    }

    /// Solves the game of this name, if that is quick.
    pub fn open(&self, name: &str, cancel: &Cancel) -> Result<Arc<Served>, Failure> {
        if let Some(served) = self.known(Some(name)) {
            return Ok(served);
        }
        let offered = self
            .offers
            .iter()
            .map(|offer| offer.game())
            .find(|game| game.name() == name);
        let game = offered.cloned().map_or_else(|| parse(name), Ok)?;
        if let Some(served) = self.known(Some(game.name())) {
            return Ok(served);
        }
        let served = Served::new(game.name().to_owned(), self.sources(&game, cancel)?);
        let mut typed = self.typed.locked();
        typed.push_front(Arc::clone(&served));
        typed.truncate(KEPT_GAMES);
        Ok(served)
    }

    /// From the tables that are open, and within the server's limits.
    fn sources(&self, game: &Game, cancel: &Cancel) -> Result<Sources> {
        let largest = |metric| {
            let tables = self.offers.iter().filter_map(|offer| offer.table());
            let own = tables
                .filter(|table| table.info().metric == metric && table.game().is_same_as(game));
            Ok(own.min_by_key(|table| table.info().from_ply).cloned())
        };
        let build = Build::new(game)
            .threads(1)
            .memory(GAME_MEMORY)
            .cancelled_by(&cancel.or_after(MAX_TIME));
        match (
            Sources::choose(&build, largest),
            prover(game).time(self.time),
        ) {
            (Ok(Choice::Found(tables)), prover) => tables.backed_by(prover),
            (_, prover) => cancel.check().map(|()| prover.into()),
        }
    }
}

/// A game from its name alone: it never opens a file.
fn parse(name: &str) -> Result<Game, Failure> {
    let missing = |reason: &str| Failure::new(Failure::NOT_FOUND, reason);
    if !files_named(name).is_empty() {
        return Err(missing(
            "that game is not being served: a name opens no files, so build its table first, or open the file in the gallery of the static page",
        ));
    }
    if name.ends_with([')', ']']) && name.contains(' ') {
        return Err(missing(
            "that table is not being served; /api/tables lists those that are",
        ));
    }
    let game: Game = name.parse()?;
    let members: usize = game
        .model()
        .sets
        .iter()
        .flatten()
        .map(|set| set.len())
        .sum();
    if members > MAX_MEMBERS {
        let reason = format!(
            "{} has too many sets to be typed in; give it to `simtb serve --game`",
            game.name()
        );
        return Err(Failure::new(Failure::UNPROCESSABLE, reason));
    }
    Ok(game)
}
