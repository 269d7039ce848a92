//! Targets joined by `-or-` and `-vs-`.

use std::fmt;

use crate::game::{MAX_SETS, Player};

/// Each is a search, so a name may not ask for any number of them.
const MAX_ALTERNATIVES: usize = 32;

/// The targets of which any will do: one list for both players, or one for each.
#[derive(Clone)]
pub(crate) struct Targets<T>(Vec<Vec<T>>);

type Listed = Vec<Vec<usize>>;

impl<T> Targets<T> {
    pub fn one(target: T) -> Targets<T> {
        Targets(vec![vec![target]])
    }

    pub fn parse(
        text: &str,
        target: impl Fn(&str) -> Result<T, String>,
    ) -> Result<Targets<T>, String> {
        let sides: Vec<Vec<&str>> = split(text, "-vs-")
            .into_iter()
            .map(|side| split(side, "-or-"))
            .collect();
        if sides.len() > 2 || sides.iter().any(|side| side.len() > MAX_ALTERNATIVES) {
            return Err(format!(
                "a name has at most one -vs-, and {MAX_ALTERNATIVES} targets on each side of it"
            ));
        }
        let side = |side: Vec<&str>| side.into_iter().map(&target).collect();
        sides
            .into_iter()
            .map(side)
            .collect::<Result<_, _>>()
            .map(Targets)
    }

    pub fn are_two(&self) -> bool {
        self.0.len() == 2
    }

    pub fn has_choice(&self) -> bool {
        self.0.iter().any(|side| side.len() > 1)
    }

    pub fn all(&self) -> impl Iterator<Item = &T> {
        self.0.iter().flatten()
    }

    pub fn of(&self, player: Player) -> &[T] {
        &self.0[player as usize % self.0.len()]
    }

    /// The player's target, unless there is a choice.
    pub fn only(&self, player: Player) -> Option<&T> {
        match self.of(player) {
            [target] => Some(target),
            _ => None,
        }
    }

    /// The first player's sets, and the second's if there is a `-vs-`; `None` if there are too many to list.
    pub fn list(&self, sets_of: impl Fn(&T) -> Option<Listed>) -> Option<(Listed, Option<Listed>)> {
        let union = |side: &Vec<T>| {
            side.iter().try_fold(Vec::new(), |mut sets, target| {
                sets.extend(sets_of(target)?);
                (sets.len() <= MAX_SETS).then_some(sets)
            })
        };
        let mut sides = self
            .0
            .iter()
            .map(union)
            .collect::<Option<Vec<_>>>()?
            .into_iter();
        Some((sides.next()?, sides.next()))
    }
}

/// At `word`, in any letter case.
fn split<'a>(text: &'a str, word: &str) -> Vec<&'a str> {
    let mut start = 0;
    let part = |part: &str| {
        let found = &text[start..start + part.len()];
        start += part.len() + word.len();
        found
    };
    text.to_ascii_lowercase().split(word).map(part).collect()
}

impl<T: fmt::Display> fmt::Display for Targets<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let side = |side: &Vec<T>| {
            side.iter()
                .map(T::to_string)
                .collect::<Vec<_>>()
                .join("-or-")
        };
        f.write_str(&self.0.iter().map(side).collect::<Vec<_>>().join("-vs-"))
    }
}
