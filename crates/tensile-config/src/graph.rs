//! A config's plans as one graph, and the forms in which it is drawn.

use std::collections::HashMap;

use gfxspec_words::{counted, grouped, joined, printable};
use petgraph::dot::Dot;
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::EdgeRef;

use crate::{Config, Group, Stage};

/// The stages of every group. Each problem is a root with a chain of stages for each of its
/// groups, and each edge carries the count of permutations that are live along it.
#[derive(Clone, Debug)]
pub struct PlanGraph(DiGraph<Vertex, u128>);

#[derive(Clone, Debug)]
struct Vertex {
    kind: Kind,
    title: String,
    detail: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Start,
    Fork,
    Join,
    Step,
}

impl PlanGraph {
    /// Builds the graph of a config.
    pub fn of(config: &Config) -> Self {
        let mut graph = Self(DiGraph::new());
        let mut roots = HashMap::new();
        for group in config.groups() {
            let root = roots.entry(group.problem());
            let root = *root.or_insert_with(|| graph.0.add_node(Vertex::of_problem(group)));
            graph.add_chain(root, group);
        }
        graph
    }

    fn add_chain(&mut self, root: NodeIndex, group: &Group) {
        let mut last = self.0.add_node(Vertex::of_group(group));
        let mut live = 1;
        self.0.add_edge(root, last, live);
        for stage in group.stages() {
            let vertex = self.0.add_node(Vertex::of_stage(stage));
            self.0.add_edge(last, vertex, live);
            last = vertex;
            live = stage.live();
        }
    }

    /// An outline for the terminal.
    pub fn to_text(&self) -> String {
        let mut problems = Vec::new();
        for root in self.0.externals(petgraph::Incoming) {
            let mut text = format!("{}\n", self.0[root].one_line());
            let mut groups: Vec<NodeIndex> = self.0.neighbors(root).collect();
            groups.sort();
            for group in groups {
                text += &self.chain_text(group);
            }
            problems.push(text);
        }
        problems.join("\n")
    }

    fn chain_text(&self, group: NodeIndex) -> String {
        let mut text = format!("  {}\n", self.0[group].one_line());
        let mut last = group;
        while let Some(edge) = self.0.edges(last).next() {
            last = edge.target();
            text += &format!("    | {} live\n", grouped(edge.weight()));
            text += &format!("    {}\n", self.0[last].one_line());
        }
        text
    }

    /// Graphviz source.
    pub fn to_dot(&self) -> String {
        let labelled = self.0.map(
            |_, vertex| format!("{}\n{}", vertex.title, vertex.detail),
            |_, live| format!(" {}", grouped(live)),
        );
        let dot =
            Dot::with_attr_getters(&labelled, &[], &|_, _| String::new(), &|_, (index, _)| {
                format!("shape = {} ", self.0[index].kind.dot_shape())
            })
            .to_string();
        // petgraph escapes the labels, and ends each line of one with `\l`, which sets it flush left.
        centred(&dot)
    }

    /// A Mermaid flowchart, which GitHub draws in Markdown.
    pub fn to_mermaid(&self) -> String {
        let mut text = "flowchart TD\n".to_owned();
        for index in self.0.node_indices() {
            text += &format!("    n{}{}\n", index.index(), self.0[index].mermaid_node());
        }
        for edge in self.0.edge_references() {
            let from = edge.source().index();
            let to = edge.target().index();
            text += &format!("    n{from} -->|\"{}\"| n{to}\n", grouped(edge.weight()));
        }
        text
    }
}

impl Kind {
    fn dot_shape(self) -> &'static str {
        match self {
            Self::Start => "plaintext",
            Self::Fork => "trapezium",
            Self::Join => "invtrapezium",
            Self::Step => "box",
        }
    }
}

impl Vertex {
    fn new(kind: Kind, title: &str, detail: String) -> Self {
        Self { kind, title: printable(title).into_owned(), detail }
    }

    fn of_problem(group: &Group) -> Self {
        let title = format!("problem {}", group.problem());
        Self::new(Kind::Start, &title, group.problem_type().name().to_owned())
    }

    fn of_group(group: &Group) -> Self {
        let title = format!("group {}", group.index());
        Self::new(Kind::Start, &title, format!("line {}", group.span().line()))
    }

    fn of_stage(stage: &Stage) -> Self {
        match stage {
            Stage::Fork { names, values, .. } => {
                let title = format!("fork {}", names.join(" + "));
                Self::new(Kind::Fork, &title, counted(values, "value"))
            }
            Stage::Join { names, live } => {
                let title = format!("join on {}", names.join(", "));
                Self::new(Kind::Join, &title, format!("keeps {}", grouped(live)))
            }
            Stage::Step(step) => {
                let title = format!("step {}", step.name());
                let candidates = counted(step.candidates(), "candidate");
                let sizes = counted(step.sizes().len(), "size");
                Self::new(Kind::Step, &title, format!("{candidates} x {sizes}"))
            }
        }
    }

    /// Its label, in the brackets that give the same shapes as in DOT.
    fn mermaid_node(&self) -> String {
        let label = format!("\"{}<br>{}\"", mermaid_text(&self.title), mermaid_text(&self.detail));
        match self.kind {
            Kind::Start => format!("([{label}])"),
            Kind::Fork => format!("[/{label}\\]"),
            Kind::Join => format!("[\\{label}/]"),
            Kind::Step => format!("[{label}]"),
        }
    }

    fn one_line(&self) -> String {
        printable(&format!("{}: {}", self.title, self.detail)).into_owned()
    }
}

/// Turns DOT's flush-left line ends into centred ones, and leaves escaped backslashes alone.
fn centred(dot: &str) -> String {
    let pieces = dot.split(r"\\").map(|piece| piece.replace(r"\l", r"\n"));
    joined(pieces, r"\\")
}

/// Mermaid has no backslash escapes, only numeric entities.
fn mermaid_text(text: &str) -> String {
    let mut shown = String::new();
    for character in text.chars() {
        if character.is_alphanumeric() || " _,+".contains(character) {
            shown.push(character);
        } else {
            shown += &format!("#{};", u32::from(character));
        }
    }
    shown
}
