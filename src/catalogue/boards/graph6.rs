//! nauty's graph6 and sparse6 encodings.

use crate::base::numbers::{counted, grouped};
use crate::catalogue::boards::Graph;
use crate::game::MAX_SETS;

/// The vertex count, and the rest as digits of six bits.
fn digits(code: &str, format: &str) -> Result<(usize, Vec<u8>), String> {
    if !code.bytes().all(|byte| (b'?'..=b'~').contains(&byte)) {
        return Err(format!("{format} has only the characters ? to ~"));
    }
    let digits: Vec<u8> = code.bytes().map(|byte| byte - b'?').collect();
    let (count, rest) = match digits.as_slice() {
        [63, first, _, _, ..] if *first < 63 => digits[1..].split_at(3),
        [first, ..] if *first < 63 => digits.split_at(1),
        _ => return Err(format!("the {format} string has no vertex count")),
    };
    Ok((
        count
            .iter()
            .fold(0, |count, &digit| count << 6 | usize::from(digit)),
        rest.to_vec(),
    ))
}

fn bits(digits: &[u8]) -> impl Iterator<Item = bool> {
    digits
        .iter()
        .flat_map(|digit| (0..6).rev().map(move |place| digit >> place & 1 == 1))
}

impl Graph {
    /// After the vertex count comes the upper triangle, column by column.
    pub fn from_graph6(code: &str) -> Result<Graph, String> {
        let (vertices, digits) = digits(code, "graph6")?;
        let expected = (vertices as u64 * vertices.saturating_sub(1) as u64 / 2).div_ceil(6);
        if digits.len() as u64 != expected {
            return Err(format!(
                "graph6 for {} has {} after the count, not {}",
                counted(vertices as u64, "vertex", "vertices"),
                counted(expected, "character", "characters"),
                digits.len()
            ));
        }
        let pairs = (0..vertices).flat_map(|v| (0..v).map(move |u| (u, v)));
        Graph::simple(
            vertices,
            pairs
                .zip(bits(&digits))
                .filter_map(|(edge, is_there)| is_there.then_some(edge)),
        )
    }

    /// After the vertex count come steps of one bit, which advances the current vertex, and a vertex.
    /// A later vertex becomes the current one, and any other is joined to it. `code` has no colon.
    pub fn from_sparse6(code: &str) -> Result<Graph, String> {
        let (vertices, digits) = digits(code, "sparse6")?;
        let width = vertices.next_power_of_two().ilog2();
        let mut bits = bits(&digits);
        let mut current = 0;
        let edges = std::iter::from_fn(|| {
            loop {
                current += usize::from(bits.next()?);
                let other = (0..width)
                    .try_fold(0, |other, _| Some(other << 1 | usize::from(bits.next()?)))?;
                if current >= vertices {
                    return None;
                }
                if other <= current {
                    return Some((other, current));
                }
                current = other;
            }
        });
        Graph::simple(vertices, edges)
    }

    fn simple(
        vertices: usize,
        edges: impl Iterator<Item = (usize, usize)>,
    ) -> Result<Graph, String> {
        let mut edges: Vec<_> = edges.take(MAX_SETS + 1).collect();
        if edges.len() > MAX_SETS {
            return Err(format!(
                "a graph has at most {} edges",
                grouped(MAX_SETS as u64)
            ));
        }
        edges.sort_unstable();
        if edges.iter().any(|(u, v)| u == v) || edges.windows(2).any(|pair| pair[0] == pair[1]) {
            return Err(
                "the graph has a loop or a repeated edge, and only simple graphs are read".into(),
            );
        }
        Ok(Graph { vertices, edges })
    }
}

impl Graph {
    /// Without a header. It has at most 258,047 vertices, as any that was decoded does.
    #[cfg(feature = "cli")]
    pub fn to_graph6(&self) -> String {
        let count = self.vertices;
        let mut digits = if count < 63 {
            vec![count as u8]
        } else {
            vec![
                63,
                (count >> 12) as u8,
                (count >> 6 & 63) as u8,
                (count & 63) as u8,
            ]
        };
        let start = digits.len();
        digits.resize(start + (count * count.saturating_sub(1) / 2).div_ceil(6), 0);
        for place in self.edges.iter().map(|(u, v)| v * (v - 1) / 2 + u) {
            digits[start + place / 6] |= 32 >> (place % 6);
        }
        digits
            .into_iter()
            .map(|digit| char::from(b'?' + digit))
            .collect()
    }

    /// A line of graph6 or sparse6, with or without its header.
    pub fn decode(line: &str) -> Result<Graph, String> {
        let code = line
            .trim_start_matches(">>graph6<<")
            .trim_start_matches(">>sparse6<<");
        if code.starts_with('&') || code.starts_with(">>digraph6<<") {
            return Err(
                "this is digraph6, and only undirected graphs are read: nauty's underlyingg drops the directions"
                    .into(),
            );
        }
        if code.starts_with(';') {
            return Err(
                "this is incremental sparse6, which is not read: nauty's `copyg -s` writes each graph whole".into()
            );
        }
        code.strip_prefix(':')
            .map_or_else(|| Graph::from_graph6(code), Graph::from_sparse6)
    }
}
