//! Sets in JSON: a list of lists, or the Hypergraph Interchange Format.

use std::collections::HashMap;

use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use crate::base::error::excerpt;
use crate::catalogue::Family;
use crate::catalogue::read::collector::Collector;
use crate::catalogue::read::spelling::meaning;
use crate::catalogue::read::text::{Fault, line_of};
use crate::game::Figure;
use crate::game::board::as_seen;

const FORMS: &str =
    "the file must hold a list of lists, such as [[1, 2], [2, 3]], or an object with `incidences`";

/// Its parts stay as text until they are used, so that an error can give the line.
#[derive(Deserialize)]
struct Hif<'a> {
    #[serde(borrow)]
    incidences: Vec<&'a RawValue>,
    #[serde(borrow, default)]
    nodes: Vec<&'a RawValue>,
    #[serde(borrow, default)]
    edges: Vec<&'a RawValue>,
    #[serde(borrow, rename = "network-type")]
    network_type: Option<&'a RawValue>,
}

pub(crate) fn read(text: &str) -> Result<Family, Fault> {
    let malformed = |error: serde_json::Error| {
        (
            error.line().max(1),
            format!("{}; {FORMS}", excerpt(&error.to_string())),
        )
    };
    let mut collector = Collector::default();
    let mut figure = Figure::Plain;
    if text.trim_start().starts_with('{') {
        figure = read_hif(
            text,
            &serde_json::from_str(text).map_err(malformed)?,
            &mut collector,
        )?;
    } else {
        each(
            text,
            &serde_json::from_str::<Vec<_>>(text).map_err(malformed)?,
            |set| {
                let set = set
                    .as_array()
                    .ok_or(FORMS)?
                    .iter()
                    .map(|name| cell(&mut collector, name));
                let set = set.collect::<Result<_, _>>()?;
                collector.add(set)
            },
        )?;
    }
    Ok(collector
        .finish()
        .map_err(|reason| (1, reason))?
        .drawn_as(figure))
}

fn read_hif(text: &str, file: &Hif, collector: &mut Collector) -> Result<Figure, Fault> {
    each(text, file.network_type.as_slice(), |kind| {
        match kind.as_str() {
            Some("directed") => Err("a directed hypergraph has heads and tails, not sets".into()),
            _ => Ok(()),
        }
    })?;
    let mut points = HashMap::new();
    each(text, &file.nodes, |entry| {
        let cell = node(collector, entry)?;
        points.extend(point(&entry["attrs"]).map(|point| (cell, point)));
        Ok(())
    })?;
    let mut numbers = HashMap::new();
    let mut sets = Vec::<Vec<usize>>::new();
    // An id in quotes is exact. One without is a number, however it is written.
    let edge = |entry: &Value| match field(entry, "edge")? {
        Value::String(id) => Ok::<_, String>(id.clone()),
        id => Ok(meaning(&name(id)?)),
    };
    let mut spellings = HashMap::new();
    each(text, &file.incidences, |incidence| {
        let number = *numbers.entry(edge(incidence)?).or_insert(sets.len());
        sets.resize(numbers.len(), Vec::new());
        let cell = node(collector, incidence)?;
        if let Some(id) = incidence["node"].as_str().map(as_seen)
            && let Some(other) = spellings
                .insert(cell, id.clone())
                .filter(|other| *other != id)
        {
            return Err(format!(
                "the nodes `{other}` and `{id}` would be one cell in a position: rename one"
            ));
        }
        if !sets[number].contains(&cell) {
            sets[number].push(cell);
        }
        Ok(())
    })?;
    each(text, &file.edges, |entry| match edge(entry)? {
        edge if numbers.contains_key(&edge) => Ok(()),
        edge => Err(format!(
            "the edge `{}` has no incidences, and a set needs at least one cell",
            excerpt(&edge)
        )),
    })?;
    sets.into_iter()
        .try_for_each(|set| collector.add(set))
        .map_err(|reason| (1, reason))?;
    // Attributes may mean anything, so those that make no picture are not an error.
    let points: Option<Vec<_>> = (0..collector.names.len())
        .map(|cell| points.get(&cell).copied())
        .collect();
    Ok(points
        .filter(|points| Figure::can_place(points))
        .map_or(Figure::Plain, Figure::Cells))
}

/// A node's `pos`, as NetworkX and XGI name it, or its `x` and `y`.
fn point(attributes: &Value) -> Option<[f64; 2]> {
    let both = |x: &Value, y: &Value| Some([x.as_f64()?, y.as_f64()?]);
    both(&attributes["pos"][0], &attributes["pos"][1])
        .or_else(|| both(&attributes["x"], &attributes["y"]))
}

/// Visits these parts of `text`, and gives the line of the one that is refused.
fn each(
    text: &str,
    parts: &[&RawValue],
    mut visit: impl FnMut(&Value) -> Result<(), String>,
) -> Result<(), Fault> {
    parts.iter().try_for_each(|part| {
        let value = serde_json::from_str(part.get()).map_err(|error| error.to_string());
        value
            .and_then(|value| visit(&value))
            .map_err(|reason| (line_of(text, part.get()), reason))
    })
}

/// A position could not hold a name with a space.
fn node(collector: &mut Collector, entry: &Value) -> Result<usize, String> {
    match field(entry, "node")? {
        Value::String(id) => collector.cell(&id.replace(' ', "_"), true),
        id => cell(collector, id),
    }
}

fn field<'a>(entry: &'a Value, key: &str) -> Result<&'a Value, String> {
    entry
        .get(key)
        .ok_or_else(|| format!("`{}` has no `{key}`", excerpt(&entry.to_string())))
}

fn cell(collector: &mut Collector, value: &Value) -> Result<usize, String> {
    match value {
        Value::Array(parts) => collector.tuple(parts.iter().map(name).collect::<Result<_, _>>()?),
        _ => collector.cell(&name(value)?, true),
    }
}

fn name(value: &Value) -> Result<String, String> {
    match value {
        Value::String(name) => Ok(name.clone()),
        Value::Number(number) => Ok(number.to_string()),
        _ => Err(format!(
            "`{}` is not a name: write a string or a number",
            excerpt(&value.to_string())
        )),
    }
}
