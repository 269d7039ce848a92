//! Tells titles, headers, remarks and labels from sets, by the look of their words.

use std::collections::HashSet;

use crate::base::error::excerpt;
use crate::catalogue::read::collector::Collector;

const HEADING_WORDS: &str = "cell cells col column columns diagonal diagonals edge edges element family first from game \
    item line lines member name node pairs player row rows second set sets source target title to triples vertex winning";

/// The first set that may be something else, with the doubt and a fix. Only sets that `is_open` are doubted.
pub(crate) fn find(file: &Collector, is_open: impl Fn(usize) -> bool) -> Option<(usize, String)> {
    let census = Census::of(file)?;
    let shown = |row: usize| {
        excerpt(
            &file.sets[row]
                .iter()
                .map(|&cell| file.names[cell].as_str())
                .collect::<Vec<_>>()
                .join(" "),
        )
    };
    if (0..file.sets.len()).all(&is_open) && census.has_label_column() {
        let label = &file.names[file.sets[0][0]];
        return Some((
            0,
            format!(
                "`{label}` looks like a label, as the first name of every line does: remove them"
            ),
        ));
    }
    if is_open(0) && census.has_title() {
        return Some((
            0,
            format!(
                "`{}` looks like a title or header: start it with # if it is one",
                shown(0)
            ),
        ));
    }
    let row = census.remarks().find(|&row| is_open(row))?;
    Some((
        row,
        format!(
            "`{}` looks like a heading or a remark: put # before the words that are no cells",
            shown(row)
        ),
    ))
}

struct Census<'a> {
    names: &'a [String],
    sets: &'a [Vec<usize>],
    /// How many sets hold each cell. Joined files repeat their header, so the first set counts once.
    uses: Vec<usize>,
}

impl Census<'_> {
    /// `None` where there are no two sets to compare.
    fn of(file: &Collector) -> Option<Census<'_>> {
        let first = file.sets.first()?;
        let mut others = file.sets.iter().filter(|&set| set != first).peekable();
        others.peek()?;
        let mut uses = vec![0; file.names.len()];
        others
            .chain([first])
            .flatten()
            .for_each(|&cell| uses[cell] += 1);
        Some(Census {
            names: &file.names,
            sets: &file.sets,
            uses,
        })
    }

    /// The names of the cells that `is_apart` picks, and the names of the rest.
    fn split(&self, is_apart: impl Fn(usize) -> bool) -> [Vec<&str>; 2] {
        [true, false].map(|side| {
            (0..self.names.len())
                .filter(|&cell| is_apart(cell) == side)
                .map(|cell| self.names[cell].as_str())
                .collect()
        })
    }

    /// A title has names that no other line uses, and that look unlike the others.
    fn has_title(&self) -> bool {
        let first = &self.sets[0];
        let [fresh, used] = self.split(|cell| self.uses[cell] == 1 && first.contains(&cell));
        let styles: HashSet<String> = used.iter().map(|name| style(name)).collect();
        let stems: HashSet<&str> = used.iter().map(|name| stem(name)).collect();
        let is_mostly_fresh = fresh.len() * 2 >= first.len();
        // Where the other lines overlap and this one stands alone, a `v1` or a length of its own is enough.
        let stands_alone = fresh.len() == first.len() && self.uses.iter().any(|&uses| uses > 1);
        let has_own_length = self
            .sets
            .iter()
            .all(|set| set == first || set.len() != first.len());
        fresh.iter().any(|&name| {
            let is_odd = stem(name) != name || has_own_length && name.chars().count() > 1;
            !styles.contains(&style(name)) && (is_mostly_fresh || style(name).contains("ord"))
                || is_mostly_fresh && is_heading_word(name)
                || stands_alone && is_odd && !stems.contains(stem(name))
        })
    }

    /// Every line starts with a name of its own, in a style that no other name has.
    fn has_label_column(&self) -> bool {
        let firsts: HashSet<usize> = self.sets.iter().map(|set| set[0]).collect();
        let [labels, others] = self.split(|cell| firsts.contains(&cell));
        let styles: HashSet<String> = others.iter().map(|name| style(name)).collect();
        self.sets
            .iter()
            .all(|set| set.len() > 2 && self.uses[set[0]] == 1)
            && labels
                .iter()
                .all(|label| !styles.contains(&style(label)) && stem(label) == stem(labels[0]))
    }

    /// The lines with a stray word among cells that are not words, or with a heading word among words of their own.
    fn remarks(&self) -> impl Iterator<Item = usize> {
        let is_word: Vec<bool> = self.names.iter().map(|name| is_word(name)).collect();
        let is_heading: Vec<bool> = self
            .names
            .iter()
            .map(|name| is_heading_word(name))
            .collect();
        let has_word = |set: &&Vec<usize>| set.iter().any(|&cell| is_word[cell]);
        let are_words_rare = self.sets.iter().filter(has_word).count() * 2 <= self.sets.len();
        (0..self.sets.len()).filter(move |&row| {
            let set = &self.sets[row];
            are_words_rare
                && set
                    .iter()
                    .any(|&cell| is_word[cell] && (self.uses[cell] == 1 || is_heading[cell]))
                || set
                    .iter()
                    .all(|&cell| is_word[cell] && self.uses[cell] == 1)
                    && set.iter().any(|&cell| is_heading[cell])
        })
    }
}

/// Three letters or more, perhaps with a stop after them.
fn is_word(name: &str) -> bool {
    let letters = name.trim_end_matches(['.', ':', '!']);
    letters.chars().count() > 2 && letters.chars().all(char::is_alphabetic)
}

fn is_heading_word(name: &str) -> bool {
    let word = name
        .trim_end_matches(|c: char| !c.is_alphabetic())
        .to_lowercase();
    HEADING_WORDS.split(' ').any(|known| known == word)
}

fn stem(name: &str) -> &str {
    name.trim_end_matches(|c: char| c.is_ascii_digit())
}

/// A name's look: each run of digits becomes `9`, or `99` if it is as long as a year, and each run
/// of letters `a`, `A`, `word` or `Word`.
fn style(name: &str) -> String {
    let characters: Vec<char> = name.chars().collect();
    let runs = characters.chunk_by(|a, b| {
        a.is_numeric() && b.is_numeric() || a.is_alphabetic() && b.is_alphabetic()
    });
    let look = |run: &[char]| match *run {
        [first, _, _, _, ..] if first.is_numeric() => "99".into(),
        [first, ..] if first.is_numeric() => "9".into(),
        [letter] if letter.is_alphabetic() => if letter.is_uppercase() { "A" } else { "a" }.into(),
        [other] => other.to_string(),
        [first, ..] if first.is_uppercase() => "Word".into(),
        _ => "word".into(),
    };
    runs.map(look).collect()
}
