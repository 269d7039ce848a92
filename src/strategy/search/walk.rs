//! Follows a rule list through the graph, against every opposing move and with every tie-break.

use super::candidate::Candidate;
use super::graph::{END, Graph, Moves, Node};

/// What one thread reuses from one rule list to the next.
pub(super) struct Walker<'a> {
    pub graph: &'a Graph,
    /// For each node, the last walk that has reached it.
    visited_in: Vec<u64>,
    /// For each node that [`Walker::has_hope`] has visited.
    is_hopeful: Vec<bool>,
    pub walks: u64,
    pending: Vec<usize>,
}

/// How a list does, as `check` counts it.
#[derive(Clone, Default)]
pub(super) struct Score {
    /// The nodes at which it may give up the result.
    pub blunders: Vec<usize>,
    pub decisions: u64,
    /// Whether it can end with less than the best possible result.
    pub falls_short: bool,
}

impl<'a> Walker<'a> {
    pub fn new(graph: &'a Graph) -> Self {
        let nodes = graph.nodes.len();
        Walker {
            graph,
            visited_in: vec![0; nodes],
            is_hopeful: vec![false; nodes],
            walks: 0,
            pending: Vec::new(),
        }
    }

    /// Visits each node that can be reached, where `choose` gives its moves. `None` once that gives up.
    #[inline]
    pub fn walk(&mut self, mut choose: impl FnMut(usize, &Node) -> Option<Moves>) -> Option<()> {
        self.walks += 1;
        self.pending.clear();
        self.pending.push(0);
        while let Some(number) = self.pending.pop() {
            let node = &self.graph.nodes[number];
            for child in node.children(choose(number, node)?) {
                if std::mem::replace(&mut self.visited_in[child], self.walks) != self.walks {
                    self.pending.push(child);
                }
            }
        }
        Some(())
    }

    /// The number of decisions, if the rules never fall short.
    pub fn decisions(&mut self, rules: &[Candidate]) -> Option<u64> {
        let mut decisions = 0;
        self.walk(|_, node| {
            let moves = node.moves_under(rules);
            decisions += u64::from(node.decision.is_some());
            node.decision
                .as_ref()
                .is_none_or(|decision| !moves.meets(decision.failures))
                .then_some(moves)
        })?;
        Some(decisions)
    }

    /// `None` if the rules make more than so many blunders.
    pub fn score(&mut self, rules: &[Candidate], most_blunders: usize) -> Option<Score> {
        let mut score = Score::default();
        self.walk(|number, node| {
            let moves = node.moves_under(rules);
            if let Some(decision) = &node.decision {
                score.decisions += 1;
                score
                    .blunders
                    .extend(moves.meets(decision.blunders).then_some(number));
                score.falls_short |= moves.meets(decision.failures);
            }
            (score.blunders.len() <= most_blunders).then_some(moves)
        })?;
        Some(score)
    }

    /// Whether some way to break the rules' ties never falls short. If none does, no more rules can help.
    pub fn has_hope(&mut self, rules: &[Candidate]) -> bool {
        self.walks += 1;
        self.has_hope_at(0, rules)
    }

    fn has_hope_at(&mut self, number: usize, rules: &[Candidate]) -> bool {
        if std::mem::replace(&mut self.visited_in[number], self.walks) != self.walks {
            let node = &self.graph.nodes[number];
            let moves = node.moves_under(rules);
            let mut is_hopeful = |choice: usize| {
                node.targets[choice] == END
                    || self.has_hope_at(node.targets[choice] as usize, rules)
            };
            self.is_hopeful[number] = match &node.decision {
                Some(decision) => (moves - decision.failures).members().any(&mut is_hopeful),
                None => moves.members().all(&mut is_hopeful),
            };
        }
        self.is_hopeful[number]
    }
}
