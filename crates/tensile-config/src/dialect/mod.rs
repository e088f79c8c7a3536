//! Telling a config's dialect and edition from the names and values that it uses.

mod places;
mod signs;

use gfxspec_diagnostics::Span;
use yamldoc::Node;

use crate::history::HISTORY;
use crate::upstream::{self, CLASSIC, LEGACY, LITE_2024, LITE_2026, Upstream};
use crate::{Dialect, Options};
use places::Places;

/// The rules that a config is read by, and why.
#[derive(Clone, Debug)]
pub(crate) struct Choice {
    pub(crate) upstream: &'static Upstream,
    pub(crate) reason: String,
    /// What gave TensileLite and its edition away, if they were detected.
    pub(crate) signs: Vec<Span>,
    /// For a file detected as legacy, the section that gave it away.
    pub(crate) multi_step_section: Option<Span>,
}

impl Choice {
    fn new(upstream: &'static Upstream, reason: impl Into<String>) -> Self {
        Self { upstream, reason: reason.into(), signs: Vec::new(), multi_step_section: None }
    }
}

pub(crate) fn choose(root: Node<'_>, options: &Options) -> Choice {
    if let Some(table) = &options.table {
        return Choice::new(table.upstream(), format!("by the table {}", table.path().display()));
    }
    if let Some(upstream) = options.pinned() {
        return Choice::new(upstream, "as asked");
    }
    match options.dialect {
        Some(Dialect::Lite) => choose_edition(&Places::of(root), "as asked"),
        Some(dialect) => Choice::new(Upstream::of(dialect, None), "as asked"),
        None => choose_dialect(&Places::of(root)),
    }
}

fn choose_dialect(places: &Places<'_>) -> Choice {
    if let Some(marker) = signs::of_lite(places) {
        let mut choice = choose_edition(places, &format!("only TensileLite has {}", cite(marker)));
        choice.signs.push(marker.span());
        return choice;
    }
    if let Some(key) = signs::null_problems(places) {
        return choose_edition(places, &format!("only TensileLite takes an empty {}", cite(key)));
    }
    if let Some(section) = signs::of_legacy(places) {
        let reason = format!("later versions refuse {}", cite(section));
        return Choice { multi_step_section: Some(section.span()), ..Choice::new(&LEGACY, reason) };
    }
    Choice::new(&CLASSIC, "it has no TensileLite name and no multi-step section")
}

fn choose_edition(places: &Places<'_>, why_lite: &str) -> Choice {
    let sign = signs::version_5(places).or_else(|| signs::of_2026(places));
    let Some(sign) = sign else {
        return Choice::new(&LITE_2024, format!("{why_lite}; nothing in it needs 2026"));
    };
    let reason = format!("{why_lite}; {} is of 2026", cite(sign));
    Choice { signs: vec![sign.span()], ..Choice::new(&LITE_2026, reason) }
}

fn cite(node: Node<'_>) -> String {
    format!("`{node}` on line {}", node.span().line())
}

/// Whether a config uses anything of 2026. What a migration writes does not count.
pub(crate) fn uses_2026(root: Node<'_>) -> bool {
    let mut places = Places::of(root);
    places.parameters.retain(|entry| !is_written_by_migration(entry.name()));
    places.joint_parameters.retain(|entry| !is_written_by_migration(entry.name()));
    signs::of_2026(&places).is_some()
}

fn is_written_by_migration(name: &str) -> bool {
    HISTORY.renamed_in_2026.values().any(|successors| successors.contains(&name))
}

/// Whether a config that is held to TensileLite is plainly for the other Tensile.
pub(crate) fn is_foreign(root: Node<'_>, held_to: &Upstream) -> bool {
    if held_to.dialect != Dialect::Lite {
        return false;
    }
    let places = Places::of(root);
    if signs::of_lite(&places).is_some() {
        return false;
    }
    signs::of_legacy(&places).is_some()
        || places.parameters.iter().any(|entry| is_only_classic(entry.name()))
}

fn is_only_classic(name: &str) -> bool {
    let mut editions = upstream::ALL.iter().filter(|known| known.dialect == Dialect::Lite);
    CLASSIC.table.parameters.has(name)
        && !editions.any(|edition| edition.table.parameters.has(name))
        && !HISTORY.retired_before_2024.contains_key(name)
}
