//! The one map from errors to replies.

use serde::Serialize;

use crate::base::error::Error;

/// JSON text, or why there is none.
pub type Reply = Result<String, Failure>;

#[derive(Serialize)]
pub struct Failure {
    /// As in HTTP.
    #[serde(skip)]
    pub status: u16,
    error: String,
    /// Whether the same request could succeed later.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    retry: bool,
    /// Names of games that the request may have meant.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    proposals: Vec<String>,
}

impl Failure {
    pub const BAD_REQUEST: u16 = 400;
    pub const NOT_FOUND: u16 = 404;
    pub const UNPROCESSABLE: u16 = 422;

    pub fn new(status: u16, error: impl Into<String>) -> Failure {
        Failure {
            status,
            error: error.into(),
            retry: false,
            proposals: Vec::new(),
        }
    }

    pub fn busy() -> Failure {
        Failure {
            retry: true,
            ..Failure::new(
                429,
                "the server is busy with other questions; try again in a few seconds",
            )
        }
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(self).unwrap_or_default()
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        let said = |status| Failure::new(status, error.to_string());
        match &error {
            // The file's path is the server's business.
            Error::Table { fault, .. } => Failure::new(500, fault.to_string()),
            Error::NotCovered { .. } | Error::TooLarge { .. } => said(Failure::UNPROCESSABLE),
            Error::Unfinished { .. } | Error::Cancelled => Failure {
                retry: true,
                ..said(Failure::UNPROCESSABLE)
            },
            Error::Game { proposals, .. } => Failure {
                proposals: proposals.clone(),
                ..said(Failure::NOT_FOUND)
            },
            _ => said(Failure::BAD_REQUEST),
        }
    }
}

pub(super) fn text(reply: &impl Serialize) -> Reply {
    Ok(serde_json::to_string(reply).unwrap_or_default())
}
