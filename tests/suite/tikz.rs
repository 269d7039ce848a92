//! TikZ pictures, which must compile in pdfLaTeX.

use crate::common::assert_has;
use crate::common::program::Folder;

#[test]
#[ignore = "needs pdflatex"]
fn every_kind_of_picture_and_table_compiles() {
    let folder = Folder::new();
    folder.write("sets.txt", "{α Ω₂ é o\u{308} ß 字 a_b $x 5% ~ a&b \\ ^}");
    let parts = [
        "draw '12 13 / 34' --values --format tikz",
        "draw -g achieve:@sets.txt --format tikz",
        "draw -g hex3 b2 --values --format tikz",
        "draw -g achieve:fano --format tikz",
        "draw -g maker-breaker:petersen:dominating-set '1 / 2' --format tikz",
        "solve achieve:@sets.txt 'achieve:2..3^2' maker-breaker:3x3 --format latex",
    ];
    let body = parts.map(|arguments| folder.run(arguments).stdout);
    assert!(
        body.iter().all(|part| part.contains(r"\begin{")),
        "{body:?}"
    );
    let preamble = r"\documentclass{article}\usepackage{tikz}\begin{document}";
    folder.write(
        "all.tex",
        [preamble, &body.join("\n\n"), r"\end{document}"].join("\n"),
    );
    let mut latex = std::process::Command::new("pdflatex");
    let output = latex
        .args(["-halt-on-error", "all.tex"])
        .current_dir(folder.path(""))
        .output()
        .unwrap();
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stdout)
    );
}

#[test]
fn names_beyond_ascii_become_commands() {
    let folder = Folder::new();
    folder.write("sets.txt", "{α Ω₂ é o\u{308} ß 字}");
    let tikz = folder.run("draw -g achieve:@sets.txt --format tikz").stdout;
    assert!(tikz.is_ascii());
    for part in [
        r"{$\alpha$}",
        r"{$\Omega$}{$_2$}",
        r"\'{e}",
        r#"\"{o}"#,
        r"\ss{}",
        "[U+5B57]",
    ] {
        assert_has(&tikz, part);
    }
}
