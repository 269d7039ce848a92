//! The order of moves, as Shannon's machine found it. Each connection is a wire, a volt is put across the two ends, and
//! the cell that carries the most current is tried first.
//!
//! The voltages come from removing the vertices one by one. A vertex whose wires conduct `a`, `b` and `c` can be replaced
//! by a wire between each two of its neighbours, of `a * b / (a + b + c)` and so on. Its own voltage is then the mean of
//! theirs, weighted by `a`, `b` and `c`.

use super::links::Links;
use crate::base::vector::vectorised_to_256;
use crate::game::PerCell;

/// It keeps a vertex with no wires from dividing by 0.
const LEAK: f32 = 1e-9;

#[derive(Default)]
pub(super) struct Circuit {
    /// Square matrices: the wires as they are, and as the vertices are removed.
    wires: Vec<f32>,
    mesh: Vec<f32>,
}

impl Circuit {
    /// Adds each cell's share of the current to its `merit`.
    pub fn add_currents<const N: usize>(&mut self, links: &Links<N>, merits: &mut PerCell<f32, N>) {
        vectorised_to_256(
            #[inline(always)]
            || {
                let vertices: Vec<usize> = links.cells.members().chain(Links::<N>::ENDS).collect();
                let count = vertices.len();
                self.lay_wires(links, &vertices);
                let volts = self.volts(count);
                let total = self.mesh[(count - 2) * count + count - 1] + LEAK;
                for (number, row) in self.wires.chunks(count).take(count - 2).enumerate() {
                    let current: f32 = row
                        .iter()
                        .zip(&volts)
                        .map(|(wire, volt)| wire * (volts[number] - volt).abs())
                        .sum();
                    merits[vertices[number]] += current / total;
                }
            },
        );
    }

    /// A free cell resists, and a group or an end does not.
    #[inline(always)]
    fn lay_wires<const N: usize>(&mut self, links: &Links<N>, vertices: &[usize]) {
        let count = vertices.len();
        let resistance = |vertex: usize| {
            f32::from(!Links::<N>::ENDS.contains(&vertex) && links.free.has(vertex))
        };
        self.wires.clear();
        self.wires.resize(count * count, 0.0);
        for (row, &one) in vertices.iter().enumerate() {
            for (column, &other) in vertices[..row].iter().enumerate() {
                if !links.fulls([one, other]).is_empty() {
                    let wire = 1.0 / (resistance(one) + resistance(other)).max(0.5);
                    self.wires[row * count + column] = wire;
                    self.wires[column * count + row] = wire;
                }
            }
        }
    }

    /// The ends are the last two vertices.
    #[inline(always)]
    fn volts(&mut self, count: usize) -> Vec<f32> {
        self.mesh.clone_from(&self.wires);
        let mut totals = vec![0.0; count];
        for removed in 0..count - 2 {
            let (above, below) = self.mesh.split_at_mut((removed + 1) * count);
            let star = &above[removed * count..];
            totals[removed] = LEAK + star[removed + 1..].iter().sum::<f32>();
            for (neighbour, row) in (removed + 1..).zip(below.chunks_mut(count)) {
                let share = star[neighbour] / totals[removed];
                if share > 0.0 {
                    let later = row[neighbour + 1..].iter_mut().zip(&star[neighbour + 1..]);
                    later.for_each(|(wire, spoke)| *wire += share * spoke);
                }
            }
        }
        let mut volts = vec![0.0; count];
        volts[count - 2] = 1.0;
        for vertex in (0..count - 2).rev() {
            let star = &self.mesh[vertex * count..][vertex + 1..count];
            let pull: f32 = star
                .iter()
                .zip(&volts[vertex + 1..])
                .map(|(spoke, volt)| spoke * volt)
                .sum();
            volts[vertex] = pull / totals[vertex];
        }
        volts
    }
}
