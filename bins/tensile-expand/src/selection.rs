//! `--where`, `--skip` and `--limit`, as the listings and `screen` apply them.

use gfxspec_cli::{Failure, Page, Result, RowFormat};
use gfxspec_diagnostics::{Source, suggest};
use gfxspec_words::grouped;
use indexmap::IndexMap;
use tensile_config::{Condition, Config, Group, Value};
use yamldoc::{Dialect, Loader};

use crate::args::Rows;

const ROWS_FOR_PEOPLE: u128 = 50;

/// What is still to be skipped and printed.
pub(crate) struct Selection<'a> {
    pub(crate) groups: Vec<&'a Group>,
    pub(crate) conditions: Vec<Condition>,
    pub(crate) skip: u128,
    pub(crate) room: u128,
}

/// What `--where` leaves.
pub(crate) struct Filter<'a> {
    pub(crate) groups: Vec<&'a Group>,
    pub(crate) conditions: Vec<Condition>,
}

impl<'a> Selection<'a> {
    /// `names_in` gives the names that a condition may have in a group.
    pub(crate) fn new(
        config: &'a Config,
        rows: &Rows,
        names_in: impl Fn(&Group) -> Vec<String>,
    ) -> Result<Self> {
        let Filter { groups, conditions } = Filter::new(config, &rows.conditions, names_in)?;
        let usual_limit = if rows.format == RowFormat::Text { ROWS_FOR_PEOPLE } else { u128::MAX };
        Ok(Self { groups, conditions, skip: rows.skip, room: rows.limit.unwrap_or(usual_limit) })
    }
}

impl<'a> Filter<'a> {
    pub(crate) fn new(
        config: &'a Config,
        conditions: &[String],
        names_in: impl Fn(&Group) -> Vec<String>,
    ) -> Result<Self> {
        let mut wanted: IndexMap<&str, Vec<Value>> = IndexMap::new();
        for text in conditions {
            let Some((name, value)) = parse_condition(text) else {
                return Err(Failure::usage(format!(
                    "`--where {text}` must be NAME=VALUE, as in `DepthU=32` or `'ThreadTile=[4, 4]'`"
                )));
            };
            wanted.entry(name).or_default().push(value);
        }

        let problems = wanted.shift_remove("problem").unwrap_or_default();
        let indices = wanted.shift_remove("group").unwrap_or_default();
        let mut groups = Vec::new();
        for group in config.groups() {
            if allows(&problems, group.problem()) && allows(&indices, group.index()) {
                groups.push(group);
            }
        }

        let mut conditions = Vec::new();
        for (name, values) in wanted {
            let known: Vec<String> = config.groups().iter().flat_map(&names_in).collect();
            refuse_unknown_name(name, &known)?;
            conditions.push(Condition::new(name, values));
        }
        Ok(Self { groups, conditions })
    }
}

/// Ends a table for people with what was left out.
pub(crate) fn finish_page(page: &mut Page, rows: &Rows, shown: u128, has_more: bool) -> Result {
    if has_more {
        let next = rows.skip + shown;
        page.gap().hint(format!(
            "Cut after {} rows. Go on with --skip {next}, or get all with --format csv.",
            grouped(shown)
        ));
    } else if shown == 0 {
        page.line("No rows.");
    }
    gfxspec_cli::print_page(page)
}

fn parse_condition(text: &str) -> Option<(&str, Value)> {
    let (name, value) = text.split_once('=')?;
    let source = Source::new("--where", value);
    let document = Loader::new(&source, Dialect::Libyaml).parse().into_result().ok()?;
    Some((name.trim(), document.root().to_value()))
}

/// Without a condition, every number is allowed.
fn allows(wanted: &[Value], number: usize) -> bool {
    wanted.is_empty() || wanted.contains(&(number as u64).into())
}

fn refuse_unknown_name(name: &str, known: &[String]) -> Result {
    if known.iter().any(|known| known == name) {
        return Ok(());
    }
    let mut message = format!("`--where` names `{name}`, which no row has");
    if let Some(nearest) = suggest::closest(name, known) {
        message += &format!("; did you mean `{nearest}`?");
    }
    Err(Failure::usage(message))
}
