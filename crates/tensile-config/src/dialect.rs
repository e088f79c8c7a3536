//! Telling a config's dialect and edition from the names and values that it uses.

use diagnostics::Span;
use yamldoc::{Entry, Node, View};

use crate::read::{MULTI_STEP_SECTIONS, PARAMETER_SECTIONS, holds_choices};
use crate::table::{HISTORY, Key, Table};
use crate::{Dialect, Edition, Options};

/// The rules that a config is read by, and why.
#[derive(Clone, Debug)]
pub(crate) struct Choice {
    pub(crate) dialect: Dialect,
    pub(crate) edition: Option<Edition>,
    pub(crate) reason: String,
    /// For a file detected as legacy, the section that gave it away.
    pub(crate) multi_step_section: Option<Span>,
}

pub(crate) fn choose(root: Node<'_>, options: &Options) -> Choice {
    let places = Places::of(root);
    let cite = |node: Node<'_>| format!("`{node}` on line {}", node.span().line());
    let mut multi_step_section = None;
    let (dialect, mut reason) =
        if let Some(dialect) = options.edition.map(|_| Dialect::Lite).or(options.dialect) {
            (dialect, "as asked".to_owned())
        } else if let Some(marker) = places.lite_marker() {
            (Dialect::Lite, format!("only TensileLite has {}", cite(marker)))
        } else if let Some(section) = places.multi_step_section() {
            multi_step_section = Some(section.span());
            (Dialect::Legacy, format!("later versions refuse {}", cite(section)))
        } else {
            (Dialect::Classic, "it has no TensileLite name and no multi-step section".to_owned())
        };
    let edition = options.edition.or_else(|| {
        let sign = (dialect == Dialect::Lite)
            .then(|| places.version_5().or_else(|| places.sign_of_2026()))?;
        reason += &sign.map_or("; nothing in it needs 2026".to_owned(), |sign| {
            format!("; {} is of 2026", cite(sign))
        });
        Some(if sign.is_some() { Edition::Y2026 } else { Edition::Y2024 })
    });
    Choice { dialect, edition, reason, multi_step_section }
}

/// Whether a config uses anything of 2026. What a migration writes does not count.
pub(crate) fn uses_2026(root: Node<'_>) -> bool {
    let mut places = Places::of(root);
    let is_successor = |entry: &Entry<'_>| {
        HISTORY.renamed_in_2026.values().any(|names| names.contains(&entry.name()))
    };
    places.parameters.retain(|entry| !is_successor(entry));
    places.joint_parameters.retain(|entry| !is_successor(entry));
    places.sign_of_2026().is_some()
}

/// Whether a config is plainly not for TensileLite, whatever it is being held to.
pub(crate) fn is_foreign_to_lite(root: Node<'_>) -> bool {
    let places = Places::of(root);
    let has = |table: &Table, name: &str| Key::find(&table.parameters, name).is_some();
    let is_classic_only = |name: &str| {
        has(Table::of(Dialect::Classic, None), name)
            && Edition::ALL.iter().all(|&edition| !has(Table::lite(edition), name))
            && !HISTORY.retired_before_2024.contains_key(name)
    };
    places.lite_marker().is_none()
        && (places.multi_step_section().is_some()
            || key_where(&places.parameters, is_classic_only).is_some())
}

/// Every entry of a config, sorted by where it stands, however malformed the rest is.
struct Places<'a> {
    root: Node<'a>,
    globals: Vec<Entry<'a>>,
    problem_keys: Vec<Entry<'a>>,
    sections: Vec<Entry<'a>>,
    /// Each with a list of values.
    parameters: Vec<Entry<'a>>,
    /// Those inside `Groups`.
    joint_parameters: Vec<Entry<'a>>,
    finals: Vec<Entry<'a>>,
}

impl<'a> Places<'a> {
    fn of(root: Node<'a>) -> Self {
        let under = |key| root.get(key).into_iter();
        let problems = under("BenchmarkProblems").flat_map(Node::items);
        let problem_types = problems
            .clone()
            .flat_map(|problem| problem.items().take(1))
            .chain(under("ProblemType"));
        // In the two-file format the top level is the group.
        let groups = problems
            .flat_map(|problem| problem.items().skip(1))
            .chain(under("ProblemType").map(|_| root));
        let sections: Vec<Entry<'a>> = groups.flat_map(Node::entries).collect();
        let entries_of = |names: &[&str]| -> Vec<Entry<'a>> {
            let named = sections.iter().filter(|section| names.contains(&section.name()));
            named.flat_map(|section| section.value().items()).flat_map(Node::entries).collect()
        };
        let parameters = entries_of(&PARAMETER_SECTIONS);
        let joint = parameters
            .iter()
            .filter(|entry| entry.name() == "Groups")
            .flat_map(|entry| entry.value().items());
        Self {
            root,
            globals: under("GlobalParameters").flat_map(Node::entries).collect(),
            problem_keys: problem_types.flat_map(Node::entries).collect(),
            joint_parameters: joint.flat_map(Node::items).flat_map(Node::entries).collect(),
            finals: entries_of(&["BenchmarkFinalParameters"]),
            parameters,
            sections,
        }
    }

    fn multi_step_section(&self) -> Option<Node<'a>> {
        let is_used = |section: &&Entry<'_>| {
            MULTI_STEP_SECTIONS.contains(&section.name()) && !section.value().is_null()
        };
        self.sections.iter().find(is_used).map(|section| section.key())
    }

    fn lite_marker(&self) -> Option<Node<'a>> {
        let markers = &HISTORY.lite_markers;
        let among = |entries: &[Entry<'a>], names: &[&str]| {
            key_where(entries, |name| names.contains(&name))
        };
        let is_marker = |word: &str| markers.data_types.contains(&word.to_lowercase().as_str());
        among(&self.problem_keys, &markers.problem_type)
            .or_else(|| among(&self.globals, &markers.globals))
            .or_else(|| among(&self.parameters, &markers.parameters))
            .or_else(|| among(&self.joint_parameters, &markers.parameters))
            .or_else(|| among(&self.sections, &markers.group))
            .or_else(|| among(&self.finals, &markers.finals))
            .or_else(|| among(&self.root.entries().collect::<Vec<_>>(), &markers.top_level))
            .or_else(|| self.data_types().find(|node| node.as_str().is_some_and(is_marker)))
            .or_else(|| self.version_5())
    }

    fn sign_of_2026(&self) -> Option<Node<'a>> {
        let (old, new) = (Table::lite(Edition::Y2024), Table::lite(Edition::Y2026));
        let new_key = |entries: &[Entry<'a>], keys: fn(&Table) -> &[Key]| {
            key_where(entries, |name| {
                Key::find(keys(old), name).is_none() && Key::find(keys(new), name).is_some()
            })
        };
        let is_new_type = |node: &Node<'_>| {
            node.as_str().is_some_and(|word| old.spelt(word).is_none() && new.spelt(word).is_some())
        };
        let is_new_activation = |node: &Node<'_>| {
            node.as_str().is_some_and(|word| !old.has_activation(word) && new.has_activation(word))
        };
        let is_new_value = |(entry, node): &(Entry<'_>, Node<'_>)| {
            let takes = |table: &Table| {
                Key::find(&table.parameters, entry.name())
                    .is_some_and(|key| key.valid.accepts(&node.to_value()))
            };
            !takes(old) && takes(new)
        };
        let listed = self
            .parameters
            .iter()
            .flat_map(|&entry| entry.value().items().map(move |value| (entry, value)));
        let mut values =
            listed.chain(self.joint_parameters.iter().map(|&entry| (entry, entry.value())));

        (self.root.as_map().and_then(|top| top.entry("Backend")).map(Entry::key))
            .or_else(|| new_key(&self.parameters, |table| &table.parameters))
            .or_else(|| new_key(&self.joint_parameters, |table| &table.parameters))
            .or_else(|| new_key(&self.globals, |table| &table.globals))
            .or_else(|| new_key(&self.problem_keys, |table| &table.problem_keys))
            .or_else(|| key_where(&self.finals, |name| name == "GateTypeArgs"))
            .or_else(|| self.data_types().find(is_new_type))
            .or_else(|| self.activations().find(is_new_activation))
            .or_else(|| values.find(is_new_value).map(|(_, value)| value))
            .or_else(|| {
                self.joint_parameters
                    .iter()
                    .find(|entry| holds_choices(**entry))
                    .map(|entry| entry.value())
            })
            .or_else(|| new_architecture(self.root))
    }

    fn version_5(&self) -> Option<Node<'a>> {
        let version = self.root.get("GlobalParameters")?.get("MinimumRequiredVersion")?;
        version.text()?.starts_with("5.").then_some(version)
    }

    fn data_types(&self) -> impl Iterator<Item = Node<'a>> {
        let typed = self
            .problem_keys
            .iter()
            .filter(|entry| entry.name().contains("DataType") || entry.name() == "F32XdlMathOp");
        let typed =
            typed.chain(self.finals.iter().filter(|entry| entry.name().ends_with("TypeArgs")));
        typed.flat_map(|entry| entry.value().items().chain([entry.value()]))
    }

    fn activations(&self) -> impl Iterator<Item = Node<'a>> {
        let lists = self.finals.iter().filter(|entry| entry.name() == "ActivationArgs");
        let arguments = lists
            .flat_map(|entry| entry.value().items())
            .flat_map(Node::items)
            .filter_map(|item| item.get("Enum"));
        arguments.chain(
            self.problem_keys
                .iter()
                .filter(|entry| entry.name() == "ActivationType")
                .map(|entry| entry.value()),
        )
    }
}

fn key_where<'a>(entries: &[Entry<'a>], fits: impl Fn(&str) -> bool) -> Option<Node<'a>> {
    entries.iter().find(|entry| fits(entry.name())).map(|entry| entry.key())
}

/// Any string that names a GPU which came after 2024.
fn new_architecture(node: Node<'_>) -> Option<Node<'_>> {
    match node.view() {
        View::Str(text) => (text.contains("gfx95") || text.contains("gfx125")).then_some(node),
        View::List(list) => list.iter().find_map(new_architecture),
        View::Map(map) => map.iter().find_map(|entry| new_architecture(entry.value())),
        _ => None,
    }
}
