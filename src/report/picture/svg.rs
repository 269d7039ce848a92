//! A scene as SVG.

use crate::report::picture::canvas::{Canvas, Colour, Item, Pen};

pub fn svg(scene: &Canvas, title: &str) -> String {
    let [width, height] = scene.size;
    let scale = (1600.0 / width).min(0.75);
    let mut lines = vec![
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{:.0}" height="{:.0}" viewBox="0 0 {width:.0} {height:.0}" font-family="Helvetica, Arial, sans-serif" text-anchor="middle" stroke-linecap="round" stroke-linejoin="round">"#,
            width * scale,
            height * scale
        ),
        format!("<title>{}</title>", escaped(title)),
        r##"<rect width="100%" height="100%" fill="#ffffff"/>"##.to_owned(),
    ];
    lines.extend(scene.items.iter().map(element));
    lines.join("\n") + "\n</svg>\n"
}

fn element(item: &Item) -> String {
    match item {
        Item::Line {
            ends: [[x1, y1], [x2, y2]],
            pen,
        } => {
            format!(
                r#"<line x1="{x1:.1}" y1="{y1:.1}" x2="{x2:.1}" y2="{y2:.1}" {}/>"#,
                stroke(pen)
            )
        }
        Item::Path { points, fill, pen } => {
            let points: Vec<String> = points
                .iter()
                .map(|[x, y]| format!("{x:.1},{y:.1}"))
                .collect();
            let (tag, fill) = fill.map_or(("polyline", "none".to_owned()), |fill| {
                ("polygon", hex(fill))
            });
            format!(
                r#"<{tag} points="{}" fill="{fill}" {}/>"#,
                points.join(" "),
                stroke(pen)
            )
        }
        Item::Tile {
            at: [x, y],
            size: [width, height],
            corner,
            fill,
            pen,
        } => {
            let left = x - width / 2.0;
            let top = y - height / 2.0;
            format!(
                r#"<rect x="{left:.1}" y="{top:.1}" width="{width:.1}" height="{height:.1}" rx="{corner:.1}" fill="{}" {}/>"#,
                hex(*fill),
                stroke(pen)
            )
        }
        // Not every viewer centres text vertically, so the baseline is lowered instead.
        Item::Text {
            at: [x, y],
            size,
            colour,
            text,
        } => {
            format!(
                r#"<text x="{x:.1}" y="{:.1}" font-size="{size:.1}" fill="{}">{}</text>"#,
                y + size * 0.35,
                hex(*colour),
                escaped(text)
            )
        }
    }
}

fn stroke(pen: &Pen) -> String {
    let dashes: Vec<String> = pen.dashes.iter().map(f64::to_string).collect();
    let pattern = if dashes.is_empty() {
        String::new()
    } else {
        format!(r#" stroke-dasharray="{}""#, dashes.join(" "))
    };
    format!(
        r#"stroke="{}" stroke-width="{:.1}"{pattern}"#,
        hex(pen.colour),
        pen.width
    )
}

fn hex([red, green, blue]: Colour) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn escaped(text: &str) -> String {
    // XML has no way to write these.
    let is_barred = |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace(is_barred, " ")
}
