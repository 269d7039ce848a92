//! The library's errors as the package's exceptions.

use pyo3::{PyErr, import_exception};
use simtb::Error;
use simtb::error::Remedy;

import_exception!(simtb.errors, FileError);
import_exception!(simtb.errors, InputError);
import_exception!(simtb.errors, TooLarge);
import_exception!(simtb.errors, Unfinished);

pub struct Failure(PyErr);

pub type Result<T> = std::result::Result<T, Failure>;

pub fn bad_input(message: impl ToString) -> Failure {
    Failure(InputError::new_err(message.to_string()))
}

pub fn text(reply: impl serde::Serialize) -> Result<String> {
    serde_json::to_string(&reply).map_err(bad_input)
}

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        let message = error
            .remedies()
            .iter()
            .filter_map(advice)
            .fold(error.to_string(), |text, more| text + "; " + more);
        let cause = if let Error::NoProof { cause, .. } = &error {
            cause
        } else {
            &error
        };
        Failure(match cause {
            Error::Io { .. } | Error::Table { .. } | Error::NoTable { .. } => {
                FileError::new_err(message)
            }
            Error::TooLarge { .. } => TooLarge::new_err(message),
            Error::Cancelled { .. } | Error::Unfinished { .. } => Unfinished::new_err(message),
            _ => InputError::new_err(message),
        })
    }
}

impl From<Failure> for PyErr {
    fn from(failure: Failure) -> PyErr {
        failure.0
    }
}

fn advice(remedy: &Remedy) -> Option<&'static str> {
    Some(match remedy {
        Remedy::Bound(_) => "simtb.bound needs no table",
        Remedy::Build(_) => "make it with simtb.build",
        Remedy::Prove(_) => "simtb.prove searches for the value instead",
        Remedy::MoreTime => "allow longer with time=",
        Remedy::Outcomes => "the winners alone would fit: add outcomes=True",
        Remedy::Force => "force=True tries all the same",
        Remedy::LowerBudget => "set a lower budget with memory=",
        Remedy::StartLater => "start from a later position, or use simtb.compare",
        _ => return None,
    })
}
