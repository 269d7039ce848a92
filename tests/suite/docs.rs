//! Every `console` block of the manual is run, and must print what it shows.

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

fn pages() -> Vec<(std::path::PathBuf, String)> {
    let paths = std::fs::read_dir("docs")
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .chain(["README.md".into(), "CHANGELOG.md".into()]);
    paths
        .filter(|path| path.extension().unwrap() == "md")
        .map(|path| {
            (
                path.clone(),
                std::fs::read_to_string(path).unwrap().replace('\r', ""),
            )
        })
        .collect()
}

/// Runs the transcripts that pipe another program's output in, or else those that do not, and counts them.
fn assert_transcripts(are_piped: bool) -> usize {
    let mut count = 0;
    for (path, page) in pages() {
        for (command, shown) in transcripts(&page) {
            let (source, arguments) = command.split_once("simtb ").unwrap();
            let input = match source.split_whitespace().collect::<Vec<_>>()[..] {
                [program, ref words @ .., "|"] if are_piped => {
                    Command::new(program).args(words).output().unwrap().stdout
                }
                [] if !are_piped => Vec::new(),
                _ => continue,
            };
            let folder = Folder::new();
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
            .map(|rest| rest.split([')', '#']).next().unwrap());
        for target in targets.filter(|target| !target.starts_with("http")) {
            assert!(
                path.with_file_name(target).exists() || target.is_empty(),
                "{} links to {target}",
                path.display()
            );
        }
    }
}
