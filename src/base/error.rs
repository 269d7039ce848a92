//! Everything that can go wrong, as one type.

use std::io;
use std::path::PathBuf;
use std::time::Duration;

/// The result of any call that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a call failed. The `Display` text is written for the end user.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A game's name or definition is not valid.
    #[error("bad game `{game}`: {reason}{}", proposed(.proposals))]
    #[non_exhaustive]
    Game {
        /// The game as it was given.
        game: String,
        /// What is wrong with it.
        reason: String,
        /// Valid names that it may have meant.
        proposals: Vec<String>,
    },
    /// A set-family file, `.pg` file or rule list is not valid.
    #[error("{origin}, line {line}{}: {reason}", column.map(|c| format!(", column {c}")).unwrap_or_default())]
    #[non_exhaustive]
    Syntax {
        /// The file, or what else the text is.
        origin: String,
        /// The line, from 1.
        line: usize,
        /// The column, from 1, where one is known.
        column: Option<usize>,
        /// What is wrong there.
        reason: String,
    },
    /// A position or move is misspelled, or cannot arise in the game.
    #[error("{reason}")]
    #[non_exhaustive]
    Position {
        /// What is wrong with it.
        reason: String,
    },
    /// An endgame table was asked about a position before its first ply.
    #[error(
        "this endgame table covers positions with at least {from_ply} cells taken, and this one has {ply}"
    )]
    #[non_exhaustive]
    NotCovered {
        /// The table's first ply.
        from_ply: usize,
        /// The position's ply.
        ply: usize,
    },
    /// A game has no table in the folder, and takes too long to solve unasked.
    #[error("there is no table at {}. Estimated: {estimate}", path.display())]
    #[non_exhaustive]
    NoTable {
        /// Where its table would be.
        path: PathBuf,
        /// What a build would take, in words.
        estimate: String,
        /// What could be done about it.
        remedies: Vec<Remedy>,
    },
    /// The work was stopped by a [`Cancel`](crate::Cancel).
    #[error("stopped before the work was done")]
    #[non_exhaustive]
    Cancelled,
    /// The prover ran out of time. It says nothing about who wins.
    #[error("the work did not finish within {:.2} s, so the result is not known", .limit.as_secs_f64())]
    #[non_exhaustive]
    Unfinished {
        /// The time that it had.
        limit: Duration,
    },
    /// A file is not a table that this version can read.
    #[error("{}: {fault}", path.display())]
    #[non_exhaustive]
    Table {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        #[source]
        fault: TableFault,
    },
    /// The operating system refused to read or write a file.
    #[error("{}: {cause}", path.display())]
    #[non_exhaustive]
    Io {
        /// The file or folder.
        path: PathBuf,
        /// The operating system's error.
        #[source]
        cause: io::Error,
    },
    /// The work was refused, because it cannot fit or finish.
    #[error("{reason}")]
    #[non_exhaustive]
    TooLarge {
        /// How large the work is, and the limit that it passes.
        reason: String,
        /// What could be done instead.
        remedies: Vec<Remedy>,
    },
    /// A setting, such as an output path or a work folder, cannot be used.
    #[error("{reason}")]
    #[non_exhaustive]
    Setting {
        /// Why not.
        reason: String,
    },
    /// The prover has its answer, but could not write the proof.
    #[error("{answer}, but no proof was written: {cause}")]
    #[non_exhaustive]
    NoProof {
        /// What was found, in words.
        answer: String,
        /// Why the proof could not be written.
        cause: Box<Error>,
    },
    /// simtb has caught a fault of its own. No answer is given in its place.
    #[error("{reason}; please report this as a bug")]
    #[non_exhaustive]
    Internal {
        /// What went wrong.
        reason: String,
    },
    /// A strategy is unknown, does not suit the game or failed to answer.
    #[error("{reason}")]
    #[non_exhaustive]
    Strategy {
        /// What went wrong.
        reason: String,
    },
}

/// A way round a refusal. Each front end says how to ask for it. A `String` is the game's name.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Remedy {
    /// Apply the potential criterion, which needs no table.
    Bound(String),
    /// Build the table.
    Build(String),
    /// Search for the value, which needs no table.
    Prove(String),
    /// Give the prover longer.
    MoreTime,
    /// Find only the winners, which would fit.
    Outcomes,
    /// Try all the same, since the estimate may be too high.
    Force,
    /// Set a lower memory budget, so that more goes to disk.
    LowerBudget,
    /// Check from a later position, or compare with a table instead.
    StartLater,
}

/// What is wrong with a table file.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TableFault {
    /// The file has no bytes.
    #[error("the file is empty, not a simtb table")]
    Empty,
    /// The file does not start as a table does.
    #[error("not a simtb table (it does not start with the table signature)")]
    Foreign,
    /// A later release wrote the file.
    #[error(
        "the table has format version {found}, newer than this simtb reads ({supported}); upgrade simtb"
    )]
    Newer {
        /// The file's format version.
        found: u32,
        /// The latest version that this release reads.
        supported: u32,
    },
    /// A later release wrote the file, with a rule or a kind of value that this one lacks.
    #[error(
        "the table uses a rule or a kind of value that is newer than this simtb; upgrade simtb"
    )]
    Unsupported,
    /// The file is shorter than its header says.
    #[error("the table is truncated: expected {expected} bytes, found {found}")]
    Truncated {
        /// The length that it should have, at least.
        expected: u64,
        /// Its length.
        found: u64,
    },
    /// Another program has changed the file, or its date, since it was opened.
    #[error("the file has been written to or touched since it was opened; open it again")]
    Changed,
    /// A checksum fails, or the contents contradict each other. The text says where.
    #[error("the table is damaged: {0}")]
    Damaged(String),
}

impl Error {
    /// An error for a user's own [`Strategy`](crate::strategy::Strategy) to return.
    pub fn strategy(reason: impl Into<String>) -> Error {
        Error::Strategy {
            reason: reason.into(),
        }
    }

    /// The ways round a refusal. Most errors have none.
    pub fn remedies(&self) -> &[Remedy] {
        match self {
            Error::TooLarge { remedies, .. } | Error::NoTable { remedies, .. } => remedies,
            Error::Unfinished { .. } => &[Remedy::MoreTime],
            _ => &[],
        }
    }

    pub(crate) fn game(game: &str, reason: impl Into<String>) -> Error {
        Error::Game {
            game: excerpt(game),
            reason: reason.into(),
            proposals: Vec::new(),
        }
    }

    pub(crate) fn syntax(origin: &str, line: usize, reason: impl Into<String>) -> Error {
        Error::Syntax {
            origin: origin.to_owned(),
            line,
            column: None,
            reason: reason.into(),
        }
    }

    pub(crate) fn position(reason: impl Into<String>) -> Error {
        Error::Position {
            reason: reason.into(),
        }
    }

    pub(crate) fn setting(reason: impl Into<String>) -> Error {
        Error::Setting {
            reason: reason.into(),
        }
    }

    pub(crate) fn too_large(reason: impl Into<String>) -> Error {
        Error::TooLarge {
            reason: reason.into(),
            remedies: Vec::new(),
        }
    }

    pub(crate) fn internal(reason: impl Into<String>) -> Error {
        Error::Internal {
            reason: reason.into(),
        }
    }

    pub(crate) fn without_remedies(mut self) -> Error {
        if let Error::TooLarge { remedies, .. } = &mut self {
            remedies.clear();
        }
        self
    }

    /// Adds a remedy to a refusal.
    pub(crate) fn or_try(mut self, remedy: Remedy) -> Error {
        if let Error::TooLarge { remedies, .. } = &mut self {
            remedies.push(remedy);
        }
        self
    }

    /// For `map_err`: attaches the path that an I/O error is about.
    pub(crate) fn io(path: impl Into<PathBuf>) -> impl FnOnce(io::Error) -> Error {
        |cause| Error::Io {
            path: path.into(),
            cause,
        }
    }
}

/// A user's text as a message quotes it: short, and with no control characters.
pub(crate) fn excerpt(text: &str) -> String {
    const LONGEST: usize = 120;
    let visible = |c: char| {
        if c.is_control() {
            char::REPLACEMENT_CHARACTER
        } else {
            c
        }
    };
    let mut shown: String = text.chars().take(LONGEST).map(visible).collect();
    if text.chars().nth(LONGEST).is_some() {
        shown.push('…');
    }
    shown
}

/// "; did you mean `…`?", with the known name that is nearest to `word`.
pub(crate) fn suggestion<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let word = excerpt(word).to_lowercase();
    let nearest = known
        .into_iter()
        .min_by_key(|name| strsim::damerau_levenshtein(&word, name));
    nearest
        .map(|name| format!("; did you mean `{name}`?"))
        .unwrap_or_default()
}

fn proposed(names: &[String]) -> String {
    if names.is_empty() {
        String::new()
    } else {
        format!("; did you mean `{}`?", names.join("` or `"))
    }
}
