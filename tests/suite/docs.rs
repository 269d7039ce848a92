//! Every `console` block of the manual is run, and must print what it shows.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::common::program::{Folder, Run};

/// Each command with its output. A last line of `...` stands for the rest.
fn transcripts(page: &str) -> Vec<(&str, &str)> {
    let blocks = page
        .split("```console\n")
        .skip(1)
        .map(|rest| rest.split("```").next().unwrap());
    blocks
        .flat_map(|block| block.split("$ ").skip(1))
        .map(|entry| entry.split_once('\n').unwrap())
        .collect()
}

fn files_under(path: &Path) -> Vec<PathBuf> {
    match path.read_dir() {
        Ok(entries) => entries
            .flat_map(|entry| files_under(&entry.unwrap().path()))
            .collect(),
        Err(_) => vec![path.to_owned()],
    }
}

fn text_of(page: &Path) -> String {
    std::fs::read_to_string(page).unwrap().replace('\r', "")
}

fn pages() -> Vec<(PathBuf, String)> {
    ["docs", "README.md", "CHANGELOG.md"]
        .into_iter()
        .flat_map(|path| files_under(path.as_ref()))
        .filter(|path| path.extension().unwrap() == "md")
        .map(|path| (path.clone(), text_of(&path)))
        .collect()
}

/// Whether a heading of the page has that anchor, as GitHub makes them.
fn has_anchor(page: &Path, anchor: &str) -> bool {
    let text = text_of(page).to_lowercase();
    let mut headings = text.lines().filter(|line| line.starts_with('#'));
    headings.any(|heading| {
        let words = heading.replace(|c: char| !c.is_alphanumeric() && !" -_".contains(c), "");
        words.trim().replace(' ', "-") == anchor
    })
}

/// Runs the transcripts that pipe another program's output in, or else those that do not, and counts them.
fn assert_transcripts(are_piped: bool) -> usize {
    let mut count = 0;
    for (path, page) in pages() {
        // A page's commands can use each other's files.
        let folder = Folder::new();
        for (command, shown) in transcripts(&page) {
            let (source, arguments) = command.split_once("simtb ").unwrap();
            let input = match source.split_whitespace().collect::<Vec<_>>()[..] {
                [program, ref words @ .., "|"] if are_piped => {
                    Command::new(program).args(words).output().unwrap().stdout
                }
                [] if !are_piped => Vec::new(),
                _ => continue,
            };
            let Run {
                status,
                stdout: printed,
                stderr,
            } = Run::of(
                &mut folder.command(arguments),
                str::from_utf8(&input).unwrap(),
            );
            // The only negative verdict that the manual shows is a strategy that falls short.
            assert_eq!(
                status,
                i32::from(shown.contains("FALLS SHORT")),
                "`{command}`: {stderr}"
            );
            let is_true = shown
                .strip_suffix("...\n")
                .map_or(printed == shown, |start| printed.starts_with(start));
            assert!(
                is_true,
                "in {}, `{command}` prints:\n{printed}",
                path.display()
            );
            count += 1;
        }
    }
    count
}

#[test]
fn transcripts_are_true() {
    assert!(assert_transcripts(false) >= 10);
}

#[test]
#[ignore = "needs nauty's programs"]
fn transcripts_of_sweeps_are_true() {
    assert!(assert_transcripts(true) >= 1);
}

#[test]
fn links_lead_somewhere() {
    for (path, page) in pages() {
        let targets = page
            .split("](")
            .skip(1)
            .map(|rest| rest.split(')').next().unwrap());
        for target in targets.filter(|target| !target.starts_with("http")) {
            let (file, anchor) = target.split_once('#').unwrap_or((target, ""));
            let file = if file.is_empty() {
                path.clone()
            } else {
                path.with_file_name(file)
            };
            assert!(
                file.exists() && (anchor.is_empty() || has_anchor(&file, anchor)),
                "{} links to {target}",
                path.display()
            );
        }
    }
}
