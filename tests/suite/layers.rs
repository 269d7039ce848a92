//! The direction of imports that `docs/internals/architecture.md` gives.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

/// Each may import only those before it.
const LAYERS: [&str; 13] = [
    "base",
    "game",
    "catalogue",
    "oracle",
    "bound",
    "verify",
    "table",
    "prover",
    "explain",
    "solve",
    "strategy",
    "report",
    "cli",
];

/// Every Rust file under `path`, without its comments and its tests.
fn sources(path: &Path) -> Vec<(PathBuf, String)> {
    if path.is_dir() {
        return path
            .read_dir()
            .unwrap()
            .flat_map(|entry| sources(&entry.unwrap().path()))
            .collect();
    }
    if path.extension().unwrap() != "rs" || path.ends_with("tests.rs") {
        return Vec::new();
    }
    let text = std::fs::read_to_string(path).unwrap();
    let text = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let code: Vec<&str> = text
        .lines()
        .filter(|line| !line.trim_start().starts_with("//"))
        .collect();
    vec![(path.to_owned(), code.join("\n"))]
}

fn layer(name: &str) -> Vec<(PathBuf, String)> {
    let folder = Path::new("src").join(name);
    sources(&if folder.is_dir() {
        folder
    } else {
        folder.with_extension("rs")
    })
}

fn first_word(text: &str) -> &str {
    text.split(|c: char| !c.is_alphanumeric() && c != '_')
        .next()
        .unwrap()
}

/// The words that follow `start`.
fn words_after<'a>(code: &'a str, start: &'a str) -> impl Iterator<Item = &'a str> {
    code.split(start).skip(1).map(first_word)
}

#[test]
fn each_layer_imports_only_those_before_it() {
    assert_eq!(
        Path::new("src").read_dir().unwrap().count(),
        LAYERS.len() + ["lib.rs", "main.rs"].len()
    );
    // The program may use all of the library, by any name.
    for (at, name) in LAYERS[..LAYERS.len() - 1].iter().enumerate() {
        for (file, code) in layer(name) {
            for import in words_after(&code, "crate::") {
                assert!(
                    LAYERS[..=at].contains(&import),
                    "{} imports crate::{import}",
                    file.display()
                );
            }
        }
    }
}

/// A later layer may add a method to a type, as the catalogue adds `Game::notation`. No import would show a call of it.
#[test]
fn no_layer_calls_a_method_that_a_later_one_adds() {
    let mut added = 0;
    for (at, name) in LAYERS.iter().enumerate() {
        let own: String = layer(name)
            .into_iter()
            .map(|(_, code)| code + "\n")
            .collect();
        let earlier: String = LAYERS[..at]
            .iter()
            .flat_map(|name| layer(name))
            .map(|(_, code)| code)
            .collect();
        let declared: BTreeSet<&str> = ["struct ", "enum ", "type "]
            .into_iter()
            .flat_map(|kind| words_after(&own, kind))
            .collect();
        for block in own
            .split("\nimpl ")
            .skip(1)
            .map(|rest| rest.split("\n}").next().unwrap())
        {
            if declared.contains(first_word(block))
                || block.lines().next().unwrap().contains(" for ")
            {
                continue;
            }
            // An earlier layer may have a method of the same name, on another type.
            // So may the standard library.
            let is_ambiguous =
                |method: &str| earlier.contains(&format!("fn {method}(")) || method == "file_name";
            for method in words_after(block, " fn ").filter(|method| !is_ambiguous(method)) {
                assert!(
                    !earlier.contains(&format!(".{method}(")),
                    "{method}, of {name}, is called before it"
                );
                added += 1;
            }
        }
    }
    assert!(added > 20, "{added}");
}

/// A module's path from the crate's root.
type Module = Vec<String>;

fn module_of(file: &Path) -> Module {
    let parts = file.with_extension("");
    parts
        .iter()
        .skip(1)
        .map(|part| part.to_str().unwrap().to_owned())
        .filter(|part| part != "mod")
        .collect()
}

/// The whole path of each thing that a module imports, and whether it passes that on.
fn imports(module: &Module, code: &str) -> Vec<(Module, bool)> {
    let mut found = Vec::new();
    for statement in code
        .split(';')
        .map(|text| text.rsplit("]\n").next().unwrap().trim())
    {
        let Some(("" | "pub " | "pub(crate) " | "pub(super) ", tree)) =
            statement.split_once("use ")
        else {
            continue;
        };
        let (stem, names) = tree.split_once('{').unwrap_or(("", tree));
        for name in names
            .split([',', '}'])
            .map(str::trim)
            .filter(|name| !name.is_empty())
        {
            let mut path = module.clone();
            for part in format!("{stem}{name}").split("::").map(first_word) {
                match part {
                    "crate" => path.clear(),
                    "super" => drop(path.pop()),
                    "self" => {}
                    part => path.push(part.to_owned()),
                }
            }
            found.push((path, statement.starts_with("pub")));
        }
    }
    found
}

/// For each module, those that declare what it imports, by whatever path.
fn import_graph(files: &[(PathBuf, String)]) -> BTreeMap<Module, BTreeSet<Module>> {
    let all: BTreeMap<Module, _> = files
        .iter()
        .map(|(file, code)| (module_of(file), imports(&module_of(file), code)))
        .collect();
    let declarer = |mut path: Module| loop {
        let length = (0..=path.len())
            .rfind(|&length| length == 0 || all.contains_key(&path[..length]))
            .unwrap();
        let passed_on = all
            .get(&path[..length])
            .into_iter()
            .flatten()
            .filter(|(_, is_passed_on)| *is_passed_on);
        match passed_on
            .map(|(source, _)| source)
            .find(|source| length < path.len() && source.last() == path.get(length))
        {
            Some(source) if *source != path => path = source.clone(),
            _ => break path[..length].to_vec(),
        }
    };
    let used = |(module, imports): (&Module, &Vec<(Module, bool)>)| {
        let own = imports
            .iter()
            .filter(|(_, is_passed_on)| !is_passed_on)
            .map(|(path, _)| declarer(path.clone()));
        (
            module.clone(),
            own.filter(|other| other != module).collect(),
        )
    };
    all.iter().map(used).collect()
}

/// The modules that lie on a circle, or import one that does.
fn entangled(mut graph: BTreeMap<Module, BTreeSet<Module>>) -> Vec<String> {
    loop {
        let left: BTreeSet<Module> = graph.keys().cloned().collect();
        let imported: BTreeSet<Module> = graph.values().flatten().cloned().collect();
        graph.retain(|module, used| imported.contains(module) && !used.is_disjoint(&left));
        if graph.len() == left.len() {
            return left.iter().map(|module| module.join("::")).collect();
        }
    }
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    assert_eq!(entangled(import_graph(&sources(Path::new("src")))), [""; 0]);
}

#[test]
fn a_circle_is_found_whichever_way_its_imports_are_written() {
    let circle = |back: &str| {
        let files = [
            ("src/a/mod.rs", "mod b;\nmod c;\npub use b::B;"),
            ("src/a/b.rs", "use super::c::C;\npub struct B;"),
            ("src/a/c.rs", back),
        ];
        entangled(import_graph(
            &files.map(|(file, code)| (file.into(), code.to_owned())),
        ))
    };
    for back in [
        "use super::b::B;",
        "use super::B;",
        "use crate::a::{B, Other};",
        "use crate::a::b::{self, B};",
    ] {
        assert_eq!(circle(back), ["a::b", "a::c"], "{back}");
    }
    assert!(circle("use std::fmt;").is_empty());
}

/// A new variant passes such a test in silence, where a match would have to name it.
#[test]
fn the_variants_of_the_rules_are_matched_and_never_tested_for() {
    let files = sources(Path::new("src"));
    // Its checks admit only what they name, so they refuse a new variant.
    for (file, code) in files
        .iter()
        .filter(|(file, _)| !file.ends_with("game/model.rs"))
    {
        for line in code.lines() {
            for name in ["Kind::", "Turns::", "Goal::", "Ending::"] {
                let is_tested = ["== ", "!= ", "let "]
                    .iter()
                    .any(|test| line.contains(&format!("{test}{name}")))
                    || line.contains("matches!") && line.contains(&format!(" {name}"));
                assert!(!is_tested, "{}: {line}", file.display());
            }
        }
    }
}
