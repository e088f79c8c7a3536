//! A config's plans as one graph, and the forms in which it is drawn.

use std::collections::HashMap;

use diagnostics::words::{counted, grouped, printable};
use petgraph::dot::{Config as DotConfig, Dot};
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::EdgeRef;

use crate::{Config, Stage};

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
        let mut graph = DiGraph::new();
        let mut roots = HashMap::new();
        for group in config.groups() {
            let start = |title: String, detail: &str| Vertex {
                kind: Kind::Start,
                title,
                detail: detail.to_owned(),
            };
            let problem =
                || start(format!("problem {}", group.problem()), group.problem_type().name());
            let root = *roots.entry(group.problem()).or_insert_with(|| graph.add_node(problem()));
            let mut last = graph.add_node(start(
                format!("group {}", group.index()),
                &format!("line {}", group.span().line()),
            ));
            graph.add_edge(root, last, 1);
            let mut live = 1;
            for stage in group.stages() {
                let vertex = graph.add_node(Vertex::of(stage));
                graph.add_edge(last, vertex, live);
                (last, live) = (vertex, stage.live());
            }
        }
        Self(graph)
    }

    /// An outline for the terminal.
    pub fn to_text(&self) -> String {
        let mut text = String::new();
        for root in self.0.externals(petgraph::Incoming) {
            text += &format!(
                "{}{}\n",
                if text.is_empty() { "" } else { "\n" },
                self.0[root].one_line()
            );
            let mut groups: Vec<NodeIndex> = self.0.neighbors(root).collect();
            groups.sort();
            for mut last in groups {
                text += &format!("  {}\n", self.0[last].one_line());
                while let Some(edge) = self.0.edges(last).next() {
                    last = edge.target();
                    text += &format!(
                        "    | {} live\n    {}\n",
                        grouped(edge.weight()),
                        self.0[last].one_line()
                    );
                }
            }
        }
        text
    }

    /// Graphviz source.
    pub fn to_dot(&self) -> String {
        let labelled = self.0.map(
            |_, vertex| format!("{}\n{}", vertex.title, vertex.detail),
            |_, live| format!(" {}", grouped(live)),
        );
        let shape = |_, (index, _): (NodeIndex, _)| {
            let shape = match self.0[index].kind {
                Kind::Start => "plaintext",
                Kind::Fork => "trapezium",
                Kind::Join => "invtrapezium",
                Kind::Step => "box",
            };
            format!("shape = {shape} ")
        };
        // petgraph escapes the labels, and ends each line of one with `\l`, which sets it flush left.
        let dot =
            Dot::with_attr_getters(&labelled, &[] as &[DotConfig], &|_, _| String::new(), &shape)
                .to_string();
        centred(&dot)
    }

    /// A Mermaid flowchart, which GitHub draws in Markdown.
    pub fn to_mermaid(&self) -> String {
        let mut text = "flowchart TD\n".to_owned();
        for index in self.0.node_indices() {
            let Vertex { kind, title, detail } = &self.0[index];
            let (open, close) = match kind {
                Kind::Start => ("([", "])"),
                Kind::Fork => ("[/", "\\]"),
                Kind::Join => ("[\\", "/]"),
                Kind::Step => ("[", "]"),
            };
            text += &format!(
                "    n{}{open}\"{}<br>{}\"{close}\n",
                index.index(),
                mermaid_text(title),
                mermaid_text(detail)
            );
        }
        for edge in self.0.edge_references() {
            text += &format!(
                "    n{} -->|\"{}\"| n{}\n",
                edge.source().index(),
                grouped(edge.weight()),
                edge.target().index()
            );
        }
        text
    }
}

impl Vertex {
    fn of(stage: &Stage) -> Self {
        let (kind, title, detail) = match stage {
            Stage::Fork { names, values, .. } => {
                (Kind::Fork, format!("fork {}", names.join(" + ")), counted(values, "value"))
            }
            Stage::Join { names, live } => (
                Kind::Join,
                format!("join on {}", names.join(", ")),
                format!("keeps {}", grouped(live)),
            ),
            Stage::Step(step) => {
                let detail = format!(
                    "{} x {}",
                    counted(step.candidates(), "candidate"),
                    counted(step.sizes().len(), "size")
                );
                (Kind::Step, format!("step {}", step.name()), detail)
            }
        };
        Self { kind, title: printable(&title).into_owned(), detail }
    }

    fn one_line(&self) -> String {
        printable(&format!("{}: {}", self.title, self.detail)).into_owned()
    }
}

/// Turns DOT's flush-left line ends into centred ones, and leaves escaped backslashes alone.
fn centred(dot: &str) -> String {
    dot.split("\\\\").map(|piece| piece.replace("\\l", "\\n")).collect::<Vec<_>>().join("\\\\")
}

/// Mermaid has no backslash escapes, only numeric entities.
fn mermaid_text(text: &str) -> String {
    let shown = |c: char| {
        if c.is_alphanumeric() || " _,+".contains(c) {
            c.to_string()
        } else {
            format!("#{};", u32::from(c))
        }
    };
    text.chars().map(shown).collect()
}
