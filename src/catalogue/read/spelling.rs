//! Which spellings name one cell.

use unicode_normalization::UnicodeNormalization;

use crate::game::board::as_seen;

/// The same for names that people mean as one: `6`, `6.`, `6.0` and `6e+00`, or `é` however it is encoded.
pub(crate) fn meaning(name: &str) -> String {
    let name = as_seen(name);
    let is_integer = |text: &str| {
        let digits = text.strip_prefix('-').unwrap_or(text);
        !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
    };
    let name = name
        .strip_suffix(['.', '。'])
        .filter(|rest| rest.ends_with(char::is_alphanumeric))
        .unwrap_or(&name);
    match name.split_once('.') {
        Some((whole, zeros)) if is_integer(whole) && zeros.bytes().all(|byte| byte == b'0') => {
            whole.to_owned()
        }
        _ => in_exponent_form(name).map_or_else(|| name.to_owned(), |value| value.to_string()),
    }
}

/// An integer as NumPy and spreadsheets write it. Without its sign, `1e2` may well be a name.
fn in_exponent_form(name: &str) -> Option<i32> {
    let value: f64 = name.contains('+').then(|| name.parse().ok())??;
    Some(value as i32).filter(|&whole| f64::from(whole) == value)
}

/// The same for names that may or may not be meant as one: `7`, `07` and `７`, or `a-b`, `a–b` and `b-a`.
pub(crate) fn look(name: &str) -> String {
    let plain: String = name
        .nfkc()
        .map(|c| {
            if matches!(c, '‐'..='―' | '−') {
                '-'
            } else {
                c
            }
        })
        .collect();
    let plain = meaning(&plain);
    if let Some((one, other)) = plain
        .split_once('-')
        .filter(|(one, other)| one > other && !other.is_empty() && !other.contains('-'))
    {
        return format!("{other}-{one}");
    }
    plain
        .parse::<i128>()
        .map_or(plain, |value| value.to_string())
}

/// The cell that `name` spells exactly, or else the only one that it can mean.
pub(crate) fn find(names: &[String], name: &str) -> Option<usize> {
    names.iter().position(|known| known == name).or_else(|| {
        let wanted = meaning(name);
        let mut found = (0..names.len()).filter(|&cell| meaning(&names[cell]) == wanted);
        found.next().filter(|_| found.next().is_none())
    })
}
