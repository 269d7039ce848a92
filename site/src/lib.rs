//! The explorer's replies in a worker of a web page. `worker.js` is the other side.
//!
//! A call is a line of JSON, followed by a file's bytes if it has a file. Its reply takes its place.

use std::cell::RefCell;
use std::time::Duration;

use serde::Deserialize;
use simtb::explorer::{
    Catalogue, Effort, Failure, LISTS, Parameters, ROUTES, Reply, Request, set_clock,
};
use simtb::{Cancel, Table};

/// The status of a call that is left for a worker which can be kept waiting.
const SLOW: u16 = 102;

#[derive(Deserialize)]
struct Call {
    path: String,
    #[serde(default)]
    parameters: Parameters,
    /// A file's name, and the rules for any sets in it.
    file: Option<[String; 2]>,
    may_be_slow: bool,
    seconds: f64,
}

thread_local! {
    static MESSAGE: RefCell<Vec<u8>> = RefCell::default();
    static CATALOGUE: RefCell<Option<Catalogue>> = RefCell::default();
}

// Rust calls every link to a host unsafe. These pass only numbers, and the module exports no other names.
#[allow(unsafe_code)]
mod host {
    use super::{MESSAGE, answer};

    #[link(wasm_import_module = "host")]
    unsafe extern "C" {
        pub safe fn milliseconds() -> f64;
    }

    /// Makes the message this long, and gives its place.
    #[unsafe(no_mangle)]
    extern "C" fn resize_message(length: usize) -> *mut u8 {
        MESSAGE.with_borrow_mut(|message| {
            message.resize(length, 0);
            message.as_mut_ptr()
        })
    }

    /// Replaces the call by a status, a space and the reply, and gives their length.
    #[unsafe(no_mangle)]
    extern "C" fn answer_message() -> usize {
        let (status, text) = answer(MESSAGE.take()).map_or_else(
            |failure| (failure.status, failure.to_json()),
            |text| (200, text),
        );
        MESSAGE.set(format!("{status} {text}").into_bytes());
        MESSAGE.with_borrow(Vec::len)
    }
}

fn answer(mut message: Vec<u8>) -> Reply {
    set_clock(|| Duration::from_secs_f64(host::milliseconds() / 1000.0));
    let end = message
        .iter()
        .position(|&byte| byte == b'\n')
        .map_or(message.len(), |at| at + 1);
    let call: Call = serde_json::from_slice(&message[..end])
        .map_err(|cause| Failure::new(Failure::BAD_REQUEST, cause.to_string()))?;
    message.drain(..end);
    CATALOGUE.with_borrow_mut(|catalogue| {
        let catalogue = match catalogue {
            Some(catalogue) => catalogue,
            none => none.insert(Catalogue::new(
                None,
                vec![Table::solve(&"sim".parse()?)?.into()],
                Duration::from_secs_f64(call.seconds),
            )),
        };
        match &call.file {
            Some([name, rules]) => catalogue.add_file(name, message, rules),
            None => reply(catalogue, call),
        }
    })
}

fn reply(
    catalogue: &Catalogue,
    Call {
        path,
        parameters,
        may_be_slow,
        ..
    }: Call,
) -> Reply {
    if let Some((_, list)) = LISTS.iter().find(|(known, _)| *known == path) {
        return list(catalogue);
    }
    let route = ROUTES
        .iter()
        .find(|route| route.path == path)
        .ok_or_else(|| Failure::new(Failure::NOT_FOUND, "there is no such route"))?;
    // The page stops work by ending the worker.
    let name = parameters.game.as_deref();
    let cancel = Cancel::new();
    let served = catalogue
        .known(name)
        .map_or_else(|| catalogue.open(name.unwrap_or_default(), &cancel), Ok)?;
    let request = Request::new(catalogue, served, parameters, cancel)?;
    match (route.effort)(&request)? {
        Effort::Search | Effort::Check if !may_be_slow => {
            Err(Failure::new(SLOW, "this takes a search"))
        }
        Effort::Instant | Effort::Comparison | Effort::Search | Effort::Check => {
            (route.reply)(&request)
        }
    }
}
