//! A scene as a TikZ picture, which needs only `\usepackage{tikz}`.

use unicode_normalization::UnicodeNormalization;

use crate::report::picture::Point;
use crate::report::picture::canvas::{Canvas, Colour, Item, Pen};

/// The text width of an article, in points.
const PAGE_WIDTH: f64 = 340.0;

pub fn tikz(scene: &Canvas) -> String {
    let scale = (PAGE_WIDTH / scene.size[0]).min(0.35);
    let point =
        |[x, y]: Point| format!("({:.2}pt,{:.2}pt)", x * scale, (scene.size[1] - y) * scale);
    let stroke = |pen: &Pen| {
        let dashes: Vec<String> = pen
            .dashes
            .iter()
            .zip(["on", "off"].iter().cycle())
            .map(|(length, state)| format!("{state} {:.2}pt", length * scale))
            .collect();
        let pattern = if dashes.is_empty() {
            String::new()
        } else {
            format!(", dash pattern={}", dashes.join(" "))
        };
        format!(
            "draw={}, line width={:.2}pt{pattern}",
            colour(pen.colour),
            pen.width * scale
        )
    };
    let command = |item: &Item| match item {
        Item::Line { ends, pen } => format!(
            "  \\path[{}] {} -- {};\n",
            stroke(pen),
            point(ends[0]),
            point(ends[1])
        ),
        Item::Path { points, fill, pen } => {
            let points: Vec<String> = points.iter().map(|&at| point(at)).collect();
            let (fill, end) = fill.map_or((String::new(), ""), |fill| {
                (format!(", fill={}", colour(fill)), " -- cycle")
            });
            format!(
                "  \\path[{}{fill}] {}{end};\n",
                stroke(pen),
                points.join(" -- ")
            )
        }
        Item::Tile {
            at,
            size,
            corner,
            fill,
            pen,
        } => {
            let [low, high] =
                [-0.5, 0.5].map(|side| point([0, 1].map(|axis| at[axis] + side * size[axis])));
            format!(
                "  \\path[{}, fill={}, rounded corners={:.2}pt] {low} rectangle {high};\n",
                stroke(pen),
                colour(*fill),
                corner * scale
            )
        }
        Item::Text {
            at,
            size,
            colour: ink,
            text,
        } => {
            format!(
                "  \\node[text={}, scale={:.3}] at {} {{{}}};\n",
                colour(*ink),
                size * scale / 10.0,
                point(*at),
                escaped(text)
            )
        }
    };
    let commands: String = scene.items.iter().map(command).collect();
    format!(
        "\\begin{{tikzpicture}}[line cap=round, line join=round, inner sep=0pt, font=\\sffamily\\fontsize{{10}}{{10}}\\selectfont]\n{commands}\\end{{tikzpicture}}\n"
    )
}

fn colour([red, green, blue]: Colour) -> String {
    format!("{{rgb,255:red,{red};green,{green};blue,{blue}}}")
}

pub(crate) fn escaped(text: &str) -> String {
    let escape = |c: char| match c {
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!("\\{c}"),
        '\\' => "\\textbackslash{}".into(),
        '^' => "\\textasciicircum{}".into(),
        '~' => "\\textasciitilde{}".into(),
        '<' => "\\textless{}".into(),
        '>' => "\\textgreater{}".into(),
        '|' => "\\textbar{}".into(),
        _ if c.is_ascii() => c.into(),
        _ => symbol(c)
            .or_else(|| accented(c))
            .unwrap_or_else(|| by_number(c)),
    };
    text.nfc().map(escape).collect()
}

/// A character that LaTeX has a command for, with no package.
fn symbol(c: char) -> Option<String> {
    const MATHS: &str = "αalpha βbeta γgamma δdelta εvarepsilon ϵepsilon ζzeta ηeta θtheta ϑvartheta ιiota κkappa \
        λlambda μmu µmu νnu ξxi πpi ρrho σsigma ςvarsigma τtau υupsilon φvarphi ϕphi χchi ψpsi ωomega ΓGamma ΔDelta \
        ΘTheta ΛLambda ΞXi ΠPi ΣSigma ΥUpsilon ΦPhi ΨPsi ΩOmega ×times ·cdot ±pm ∞infty ∅emptyset →rightarrow \
        ←leftarrow ♠spadesuit ♣clubsuit ♥heartsuit ♦diamondsuit";
    const TEXT: &str = "ßss æae ÆAE œoe ŒOE øo ØO łl ŁL ıi –textendash —textemdash …dots ‘textquoteleft ’textquoteright";
    let command = |table: &'static str| table.split(' ').find_map(|entry| entry.strip_prefix(c));
    let digit = |digits: &str| digits.chars().position(|digit| digit == c);
    (command(MATHS).map(|name| format!("{{$\\{name}$}}")))
        .or_else(|| command(TEXT).map(|name| format!("\\{name}{{}}")))
        .or_else(|| digit("₀₁₂₃₄₅₆₇₈₉").map(|digit| format!("{{$_{digit}$}}")))
        .or_else(|| digit("⁰¹²³⁴⁵⁶⁷⁸⁹").map(|digit| format!("{{$^{digit}$}}")))
}

/// A Latin letter with one accent that the default fonts have.
fn accented(c: char) -> Option<String> {
    const ACCENTS: &str = "\u{300}`\u{301}'\u{302}^\u{303}~\u{304}=\u{306}u\u{307}.\u{308}\"\u{30a}r\u{30b}H\u{30c}v\u{323}d\u{327}c";
    let [letter, accent] = c.nfd().collect::<Vec<_>>()[..] else {
        return None;
    };
    let command = ACCENTS.split_once(accent)?.1.chars().next()?;
    letter
        .is_ascii_alphabetic()
        .then(|| format!("\\{command}{{{letter}}}"))
}

/// The character itself in XeTeX and LuaTeX. pdfTeX has no font for it, and shows its code point.
fn by_number(c: char) -> String {
    format!(
        "\\ifdefined\\Umathchar\\char\"{0:04X}\\relax\\else[U+{0:04X}]\\fi{{}}",
        u32::from(c)
    )
}
