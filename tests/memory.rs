//! A child's peak memory starts from its parent's, so this test has a process to itself.
#![cfg(target_os = "linux")]

mod common;

use common::assert_has;
use common::program::Folder;
use wait4::Wait4;

#[test]
fn a_memory_budget_holds_and_changes_no_value() {
    let folder = Folder::new();
    let build = |options: &str| {
        let child = folder
            .command(&format!(
                "build maker-breaker:K8:K4 -o out.simtb --threads 2 {options}"
            ))
            .spawn()
            .unwrap();
        let used = child.wait4().unwrap();
        assert!(used.status.success());
        (used.rusage.maxrss, folder.read("out.simtb"))
    };
    let ((free_peak, free), (peak, limited)) = (build(""), build("--memory 48M"));
    assert!(
        peak < 48_000_000 && free_peak > 48_000_000,
        "{peak} {free_peak}"
    );
    assert!(free == limited);
    assert_eq!(folder.names("."), ["out.simtb"]);
    // With so little, every packed lookup goes to disk.
    assert!(build("--outcomes").1 == build("--outcomes --memory 1M --force").1);
    assert_has(folder.refusal("build sim9 --memory 20M"), "needs at least");
}

#[test]
fn a_search_with_many_sets_keeps_to_its_budget_or_is_refused() {
    let folder = Folder::new();
    for arguments in [
        "avoid:K16:C5 --proof p",
        "avoid:K10:hamilton-cycle",
        "achieve:K16:C5",
        "score:K16:clique",
        "maker-breaker:K10:cycle",
        "hex7 --proof p",
    ] {
        let command = format!("prove {arguments} --time 2s --memory 100M --threads 2");
        let used = folder.command(&command).spawn().unwrap().wait4().unwrap();
        assert!(
            used.status.code().is_some() && used.rusage.maxrss < 150_000_000,
            "{arguments}: {used:?}"
        );
    }
    assert_has(
        folder.refusal("prove achieve:K9:spanning-tree"),
        "too large to list",
    );
    assert_has(
        folder.refusal("prove achieve:K10:hamilton-cycle --memory 1M"),
        "more memory than is allowed",
    );
}
