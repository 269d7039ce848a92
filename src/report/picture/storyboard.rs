//! A guide as boards: its start, and one after each decision.

use crate::catalogue::Notation;
use crate::explain::Guide;
use crate::report::picture::scene::Panel;

/// The letters that fit under a board.
const CAPTION_WIDTH: usize = 42;

pub fn panels(guide: &Guide, notation: Notation) -> Vec<Panel> {
    let mut opening = format!("{}. {}", guide.heading(notation), guide.footnote());
    if let Some(weights) = guide.weights_defined() {
        opening += &format!(" {}", weights.replace('\n', " "));
    }
    let mut panels = vec![(
        None,
        Panel {
            caption: wrapped(&opening),
            ..Panel::of(guide.start)
        },
    )];
    for line in guide.lines(notation) {
        if let Some((number, cell, position)) = line.decision {
            let after = line
                .after
                .map(|earlier| format!(" (after {earlier})"))
                .unwrap_or_default();
            let caption = wrapped(&format!("{number}{after}. {}", line.text));
            panels.push((
                Some(number),
                Panel {
                    numbered: vec![(number, cell)],
                    caption,
                    ..Panel::of(position)
                },
            ));
        } else if let Some((_, panel)) =
            panels.iter_mut().rfind(|(number, _)| *number == line.after)
        {
            panel.caption += &wrapped(&line.text);
        }
    }
    panels.into_iter().map(|(_, panel)| panel).collect()
}

fn wrapped(text: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines
            .last_mut()
            .filter(|line| line.chars().count() + word.chars().count() < CAPTION_WIDTH)
        {
            Some(line) => *line += &format!(" {word}"),
            None => lines.push(word.to_owned()),
        }
    }
    lines.join("\n") + "\n"
}
