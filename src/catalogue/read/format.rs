//! Chooses a file's reader by its extension.

use crate::base::error::{Error, Result};
use crate::catalogue::Family;
use crate::catalogue::boards::VertexTarget;
use crate::catalogue::read::graph_file::GraphFile;
use crate::catalogue::read::text::{self, Fault};
use crate::catalogue::read::{family_file, hgr, json};
use crate::game::{Game, Rules};

/// The name of the file that is a stream of graphs.
pub(crate) const STANDARD_INPUT: &str = "-";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Format {
    Sets,
    Hgr,
    Json,
    /// Or sparse6, which tells itself apart.
    Graph6,
    EdgeList,
    /// Or PACE, which differs in little.
    Dimacs,
    Matrix,
    /// A format of graphs that has no reader, with its name and how NetworkX reads it.
    Foreign(&'static str, &'static str),
    Pg,
}

impl Format {
    pub fn of(path: &str) -> Format {
        if path == STANDARD_INPUT {
            return Format::Graph6;
        }
        match path
            .rsplit_once('.')
            .map(|(_, extension)| extension.to_ascii_lowercase())
            .as_deref()
        {
            Some("hgr") => Format::Hgr,
            Some("json") => Format::Json,
            Some("g6" | "s6" | "d6") => Format::Graph6,
            Some("edgelist") => Format::EdgeList,
            Some("col" | "gr" | "clq" | "dimacs") => Format::Dimacs,
            Some("mat") => Format::Matrix,
            Some("graphml") => Format::Foreign("GraphML", "nx.read_graphml"),
            Some("adjlist") => Format::Foreign("an adjacency list", "nx.read_adjlist"),
            Some("gml") => Format::Foreign("GML", "nx.read_gml"),
            Some("dot" | "gv") => Format::Foreign("DOT", "nx.nx_pydot.read_dot"),
            Some("pg") => Format::Pg,
            _ => Format::Sets,
        }
    }

    pub fn is_graph(self) -> bool {
        matches!(
            self,
            Format::Graph6
                | Format::EdgeList
                | Format::Dimacs
                | Format::Matrix
                | Format::Foreign(..)
        )
    }
}

/// A file's name, with its bytes unless they are still on the disk.
#[derive(Clone, Copy)]
pub(crate) struct Input<'a> {
    pub path: &'a str,
    pub bytes: Option<&'a [u8]>,
}

impl<'a> Input<'a> {
    pub fn on_disk(path: &'a str) -> Input<'a> {
        Input { path, bytes: None }
    }

    fn text(self) -> Result<String> {
        self.bytes.map_or_else(
            || text::read_game(self.path),
            |bytes| text::decode_game(self.path, bytes),
        )
    }
}

fn read_with<T>(input: Input, reader: fn(&str) -> Result<T, Fault>) -> Result<T> {
    reader(&text::visible(&input.text()?))
        .map_err(|(line, reason)| Error::syntax(input.path, line, reason))
}

/// The game in a `.pg` file, or that of `rules` on the sets in any other.
pub(crate) fn read_game(input: Input, rules: Rules) -> Result<Game> {
    if Format::of(input.path) == Format::Pg {
        return Game::from_pg(&input.text()?, &format!("@{}", input.path));
    }
    let name = format!("{}:@{}", rules.as_str(), input.path);
    read_family(input, &name)?
        .under(rules)
        .into_game(&name, rules, [1, 1])
}

/// The graph in a file. One whose extension names no format of graphs is an edge list.
pub(crate) fn read_graph(input @ Input { path, .. }: Input) -> Result<GraphFile> {
    let convert = |format: &str, reading: String| {
        let line =
            format!("import networkx as nx; nx.write_graph6(nx.Graph({reading}), 'graph.g6')");
        Err(Error::syntax(
            path,
            1,
            format!("simtb does not read {format}; in Python, `{line}` saves the graph as graph6"),
        ))
    };
    match Format::of(path) {
        Format::Graph6 if path == STANDARD_INPUT => Err(Error::setting(
            "@- is a stream of graphs, which `solve`, `prove` and `bound` read",
        )),
        Format::Graph6 => read_with(input, GraphFile::encoded),
        Format::Dimacs => read_with(input, GraphFile::dimacs),
        Format::Matrix => read_with(input, GraphFile::matrix),
        Format::Foreign(format, reader) => convert(format, format!("{reader}({path:?})")),
        Format::Json => convert(
            "a graph in JSON, such as node-link data",
            format!("nx.node_link_graph(__import__('json').load(open({path:?})))"),
        ),
        Format::Hgr | Format::Pg => Err(Error::syntax(
            path,
            1,
            "this kind of file has its own sets, and takes no target",
        )),
        Format::Sets
            if [".graph", ".metis"]
                .iter()
                .any(|ending| path.to_ascii_lowercase().ends_with(ending)) =>
        {
            Err(Error::syntax(
                path,
                1,
                "simtb does not read a METIS graph; write one edge a line, in a file that ends in .edgelist",
            ))
        }
        Format::Sets | Format::EdgeList => read_with(input, GraphFile::edge_list),
    }
}

/// The sets in a file, supersets among them, for the game `name`.
pub(crate) fn read_family(input @ Input { path, .. }: Input, name: &str) -> Result<Family> {
    match Format::of(path) {
        Format::Sets => read_with(input, family_file::read),
        Format::Hgr => read_with(input, hgr::read),
        Format::Json => read_with(input, json::read),
        Format::Graph6
        | Format::EdgeList
        | Format::Dimacs
        | Format::Matrix
        | Format::Foreign(..) => read_graph(input)?
            .into_family(VertexTarget::Edge, Rules::Achieve)
            .map_err(|reason| Error::game(name, reason)),
        Format::Pg => Err(Error::game(
            name,
            format!("a .pg file has its own rules and turns, so write @{path} alone"),
        )),
    }
}
