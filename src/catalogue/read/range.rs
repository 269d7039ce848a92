//! Ranges in a game's name.

use crate::base::error::{Error, Result};
use crate::catalogue::read::spec::end_of_path;

const MAX_GAMES: u64 = 10_000;

/// The names that a name with ranges stands for, the last range running fastest.
///
/// ```
/// assert_eq!(simtb::catalogue::expand_range("achieve:K3..4:K3")?, ["achieve:K3:K3", "achieve:K4:K3"]);
/// # Ok::<(), simtb::Error>(())
/// ```
///
/// # Errors
///
/// [`Error::Game`] if a range is misspelled, or stands for too many games.
pub fn expand_range(name: &str) -> Result<Vec<String>> {
    // A path may hold dots of its own.
    let start = end_of_path(name).unwrap_or(0);
    let mut names = vec![name[..start].to_owned()];
    let mut rest = &name[start..];
    while let Some((before, after)) = split_at_dots(rest) {
        let stem = before.trim_end_matches(|c: char| c.is_ascii_digit());
        // Only a setting's value has a sign. Any other dash joins two numbers, as in `bias=1-1..4`.
        let stem = stem
            .strip_suffix('-')
            .filter(|stem| stem.ends_with('='))
            .unwrap_or(stem);
        rest = after
            .strip_prefix('-')
            .unwrap_or(after)
            .trim_start_matches(|c: char| c.is_ascii_digit());
        let ends = before[stem.len()..]
            .parse::<i64>()
            .ok()
            .zip(after[..after.len() - rest.len()].parse::<i64>().ok());
        let (low, high) = ends.filter(|(low, high)| low <= high).ok_or_else(|| {
            Error::game(name, "write a range as in K3..7, the smaller number first")
        })?;
        if high
            .abs_diff(low)
            .saturating_add(1)
            .saturating_mul(names.len() as u64)
            > MAX_GAMES
        {
            return Err(Error::game(
                name,
                format!("a range stands for at most {MAX_GAMES} games"),
            ));
        }
        names = names
            .iter()
            .flat_map(|start| (low..=high).map(move |n| format!("{start}{stem}{n}")))
            .collect();
    }
    Ok(names.into_iter().map(|start| start + rest).collect())
}

/// Dots with no digit beside them are the gaps of a shape, as in `shape=x../xxx`.
fn split_at_dots(text: &str) -> Option<(&str, &str)> {
    let is_digit = |c: char| c.is_ascii_digit();
    let mut parts = text
        .match_indices("..")
        .map(|(at, _)| (&text[..at], &text[at + 2..]));
    parts.find(|(before, after)| before.ends_with(is_digit) || after.starts_with(is_digit))
}
