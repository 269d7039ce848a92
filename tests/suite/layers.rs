//! The direction of imports that `docs/architecture.md` gives.

use std::path::{Path, PathBuf};

/// Each may import only those before it.
const LAYERS: [&str; 7] = ["base", "game", "check", "table", "search", "study", "cli"];

/// Every Rust file under `path`, without its comments.
fn sources(path: &Path) -> Vec<(PathBuf, String)> {
    if path.is_dir() {
        return path.read_dir().unwrap().flat_map(|entry| sources(&entry.unwrap().path())).collect();
    }
    if path.extension().unwrap() != "rs" {
        return Vec::new();
    }
    let text = std::fs::read_to_string(path).unwrap();
    let code: Vec<&str> = text.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
    vec![(path.to_owned(), code.join("\n"))]
}

fn first_word(text: &str) -> &str {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap()
}

#[test]
fn each_layer_imports_only_those_before_it() {
    assert_eq!(Path::new("src").read_dir().unwrap().count(), LAYERS.len() + ["lib.rs", "main.rs"].len());
    // The program may use all of the library, by any name.
    for (at, layer) in LAYERS[..LAYERS.len() - 1].iter().enumerate() {
        for (file, code) in sources(&Path::new("src").join(layer)) {
            for import in code.split("crate::").skip(1).map(first_word) {
                assert!(LAYERS[..=at].contains(&import), "{} imports crate::{import}", file.display());
            }
        }
    }
}

/// A method that a later layer adds to a type could be called from an earlier one, with no import to show it.
#[test]
fn a_type_has_its_methods_in_its_own_layer() {
    let mut blocks = 0;
    for layer in LAYERS {
        let files = sources(&Path::new("src").join(layer));
        let declares = |name: &str| {
            let declared = |code: &str, kind| code.split(kind).skip(1).any(|rest| first_word(rest) == name);
            files.iter().any(|(_, code)| ["struct ", "enum ", "type "].into_iter().any(|kind| declared(code, kind)))
        };
        for (file, code) in &files {
            for line in code.lines().filter(|line| line.starts_with("impl") && !line.contains(" for ")) {
                let name = first_word(
                    line.split_once("> ").filter(|_| line.starts_with("impl<")).map_or(&line[5..], |parts| parts.1),
                );
                assert!(declares(name), "{} adds methods to {name}, of another layer", file.display());
                blocks += 1;
            }
        }
    }
    assert!(blocks > 100, "{blocks}");
}

/// The files of `folder` that `file` names after `super::`.
fn siblings_used(folder: &Path, file: &str) -> Vec<String> {
    let text = std::fs::read_to_string(folder.join(file).with_extension("rs")).unwrap();
    let imports = text.split("\nuse super::").skip(1).filter_map(|rest| rest.split(';').next());
    let heads = imports.flat_map(|import| import.split("::").next().unwrap().split(['{', '}', ',', ' ', '\n']));
    heads
        .filter(|name| folder.join(name).with_extension("rs").is_file() && !name.is_empty())
        .map(str::to_owned)
        .collect()
}

#[test]
fn no_files_of_one_folder_import_each_other_in_a_circle() {
    fn visit(folder: &Path, trail: &[String]) {
        for next in siblings_used(folder, trail.last().unwrap()) {
            assert!(!trail.contains(&next), "in {}: {trail:?} leads back to {next}", folder.display());
            visit(folder, &[trail, &[next]].concat());
        }
    }
    for (file, _) in sources(Path::new("src")) {
        visit(file.parent().unwrap(), &[file.file_stem().unwrap().to_str().unwrap().to_owned()]);
    }
}

/// A new variant passes such a test in silence, where a match would have to name it.
#[test]
fn the_variants_of_the_rules_are_matched_and_never_tested_for() {
    let files = sources(Path::new("src"));
    // Its checks admit only what they name, so they refuse a new variant.
    for (file, code) in files.iter().filter(|(file, _)| !file.ends_with("game/play.rs")) {
        for line in code.lines() {
            for name in ["Kind::", "Turns::", "Goal::", "Ending::"] {
                let is_tested = ["== ", "!= ", "let "].iter().any(|test| line.contains(&format!("{test}{name}")))
                    || line.contains("matches!") && line.contains(&format!(" {name}"));
                assert!(!is_tested, "{}: {line}", file.display());
            }
        }
    }
}
