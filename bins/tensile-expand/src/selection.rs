//! `--where`, `--skip` and `--limit`, as both listings apply them.

use cli_common::{Failure, Page, Result, RowFormat};
use diagnostics::words::grouped;
use diagnostics::{Source, suggest};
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

impl<'a> Selection<'a> {
    /// `names_in` gives the names that a condition may have in a group.
    pub(crate) fn new(
        config: &'a Config,
        rows: &Rows,
        names_in: impl Fn(&Group) -> Vec<String>,
    ) -> Result<Self> {
        let mut wanted: IndexMap<&str, Vec<Value>> = IndexMap::new();
        for text in &rows.conditions {
            let malformed = || {
                Failure::usage(format!(
                    "`--where {text}` must be NAME=VALUE, as in `DepthU=32` or `'ThreadTile=[4, 4]'`"
                ))
            };
            let (name, value) = text.split_once('=').ok_or_else(malformed)?;
            let document =
                Loader::new(&Source::new("--where", value), Dialect::Libyaml).parse().into_result();
            wanted
                .entry(name.trim())
                .or_default()
                .push(document.map_err(|_| malformed())?.root().to_value());
        }
        let [problems, indices] = ["problem", "group"].map(|name| wanted.shift_remove(name));
        let is_among = |allowed: &Option<Vec<Value>>, number: usize| {
            allowed.as_ref().is_none_or(|all| all.contains(&(number as u64).into()))
        };
        let groups = config.groups().iter().filter(|group| {
            is_among(&problems, group.problem()) && is_among(&indices, group.index())
        });

        for name in wanted.keys() {
            let known = || config.groups().iter().flat_map(&names_in);
            if !known().any(|known| known == *name) {
                let hint =
                    suggest::closest(name, known()).map(|near| format!("; did you mean `{near}`?"));
                return Err(Failure::usage(format!(
                    "`--where` names `{name}`, which no row has{}",
                    hint.unwrap_or_default()
                )));
            }
        }
        let usual_limit = if rows.format == RowFormat::Text { ROWS_FOR_PEOPLE } else { u128::MAX };
        Ok(Self {
            groups: groups.collect(),
            conditions: wanted
                .into_iter()
                .map(|(name, values)| Condition::new(name, values))
                .collect(),
            skip: rows.skip,
            room: rows.limit.unwrap_or(usual_limit),
        })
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
    cli_common::print_page(page)
}

/// "Problem 0, group 1: Cijk_Ailk_Bljk_SB".
pub(crate) fn title(group: &Group) -> String {
    format!("Problem {}, group {}: {}", group.problem(), group.index(), group.problem_type().name())
}
