//! `simtb serve`.

use std::io::{ErrorKind, Write};
use std::net::{IpAddr, TcpListener};
use std::time::Duration;

use anyhow::{Result, bail};

use crate::cli::options::duration;
use crate::cli::options::tables::TableChoice;
use crate::cli::terminal::output::{Exit, Output, note};
use crate::cli::web;
use crate::report::explorer::Catalogue;
use crate::solve::folder;
use crate::{Error, Table};

/// Serve the web explorer and its JSON API
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  simtb serve\n  simtb serve -g sim7 --port 9000\n\nThe other tables in the tables folder are offered too, and any game that needs no file can be typed in."
)]
pub struct Arguments {
    /// The port; 0 takes any free one
    #[arg(long, default_value_t = 8080)]
    port: u16,
    /// The address to listen on; 0.0.0.0 lets other machines in
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1")]
    host: IpAddr,
    /// Where no table covers a position, the longest to search it, such as 10s or 1m
    #[arg(long, default_value = "10s", value_parser = duration)]
    time: Duration,
    #[command(flatten)]
    table: TableChoice,
}

pub fn run(arguments: Arguments, out: &mut Output) -> Result<Exit> {
    let Arguments {
        port,
        host,
        time,
        table,
    } = arguments;
    let listener = match TcpListener::bind((host, port)) {
        Ok(listener) => listener,
        Err(cause) if cause.kind() == ErrorKind::AddrInUse => {
            bail!("port {port} is already in use; choose another with --port")
        }
        Err(cause) => bail!("cannot listen on {host}, port {port}: {cause}"),
    };
    let (searched, mut offered) = match table.open() {
        Ok(tables) => (None, vec![tables]),
        Err(error)
            if matches!(
                error.downcast_ref(),
                Some(Error::NoTable { .. } | Error::TooLarge { .. })
            ) =>
        {
            (Some(table.game()?), Vec::new())
        }
        Err(error) => return Err(error),
    };
    for path in folder::files(&folder::from_env()) {
        match Table::open(path) {
            Ok(other)
                if offered
                    .iter()
                    .filter_map(|known| known.table())
                    .any(|known| {
                        known.info().digest == other.info().digest
                            && known.game().is_same_as(other.game())
                    }) => {}
            Ok(other) => offered.push(other.into()),
            Err(error) => note(format!("note: not offering {error}")),
        }
    }
    let mut catalogue = Catalogue::new(searched.as_ref(), offered, time);
    catalogue.is_zero_based = out.is_zero_based;
    // For its note about grids.
    catalogue
        .offers()
        .iter()
        .for_each(|offer| _ = out.notation(offer.game()));
    let url = format!("http://{}/", listener.local_addr()?);
    if out.is_json {
        out.json(&serde_json::json!({"url": url}))?;
    } else {
        writeln!(
            out,
            "serving {} at {url} (Ctrl-C stops it)",
            catalogue.offers()[0].id
        )?;
    }
    out.flush()?;
    web::serve(listener, catalogue)?;
    Ok(Exit::Positive)
}
