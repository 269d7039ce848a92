//! The syntax of SGF, in which programs record games of Hex.

/// Whether the text starts as a record does.
pub(crate) fn is_sgf(text: &str) -> bool {
    text.trim_start()
        .strip_prefix('(')
        .is_some_and(|rest| rest.trim_start().starts_with(';'))
}

/// The first record of a collection, and the text after it. `None` if its brackets are not yet closed.
pub(crate) fn split_first(text: &str) -> Option<(&str, &str)> {
    let mut depth = 0;
    let mut is_in_value = false;
    let mut characters = text.char_indices();
    loop {
        match (characters.next()?, is_in_value) {
            ((_, '\\'), true) => _ = characters.next(),
            ((_, ']'), true) => is_in_value = false,
            ((_, '['), false) => is_in_value = true,
            ((_, '('), false) => depth += 1,
            ((at, ')'), false) if depth == 1 => return Some(text.split_at(at + 1)),
            ((_, ')'), false) => depth -= 1,
            _ => {}
        }
    }
}

/// Each value with its property's name, along the first branch at every fork.
pub(super) fn main_line(text: &str) -> Result<Vec<(String, String)>, String> {
    let mut properties = Vec::new();
    let mut name = String::new();
    let mut is_new_name = true;
    let mut characters = text.chars();
    let unclosed = || "the SGF record is cut short".to_owned();
    loop {
        match characters.next().ok_or_else(unclosed)? {
            ')' => return Ok(properties),
            '[' => {
                let mut value = String::new();
                loop {
                    match characters.next().ok_or_else(unclosed)? {
                        ']' => break,
                        '\\' => value.extend(characters.next()),
                        other => value.push(other),
                    }
                }
                properties.push((name.clone(), value));
                is_new_name = true;
            }
            letter if letter.is_ascii_uppercase() => {
                if std::mem::take(&mut is_new_name) {
                    name.clear();
                }
                name.push(letter);
            }
            _ => {}
        }
    }
}
