//! A config as the YAML that it is written in, to be copied and changed.

use gfxspec_diagnostics::Source;
use tensile_config::{Config, Group, Options, Value};
use yamldoc::{Document, Loader, Node};

use crate::{Error, TooLarge};

/// The sections in which parameters are listed. A later mention replaces an earlier one.
const SECTIONS: [&str; 2] = ["BenchmarkCommonParameters", "ForkParameters"];

pub(crate) fn document(source: &Source) -> Result<Document, Error> {
    Ok(Loader::new(source, yamldoc::Dialect::Libyaml).parse().into_result()?)
}

/// Refuses to write out, with all aliases spelt out, `copies` of something of `bytes` each.
pub(crate) fn ensure_fits_in_memory(bytes: u64, copies: usize) -> Result<(), Error> {
    /// In memory a config takes several times the bytes of its text.
    const MOST_BYTES: u64 = 512 << 20;
    let total = bytes.saturating_mul(copies as u64);
    if total <= MOST_BYTES {
        return Ok(());
    }
    Err(TooLarge::Text(total >> 20, MOST_BYTES >> 20).into())
}

/// Reads a config that has a single step.
pub(crate) fn config(source: &Source, options: &Options) -> Result<Config, Error> {
    let config = tensile_config::parse(source, options).into_result()?;
    if config.has_multi_step_plans() { Err(Error::Legacy) } else { Ok(config) }
}

/// The options that read another text in the dialect of `config`. The edition stays as given,
/// since naming one that was only detected would make the reading stricter.
pub(crate) fn options_like(config: &Config, given: &Options) -> Options {
    let mut options = given.clone();
    options.dialect = Some(config.dialect());
    options
}

/// A problem's own entry, which is its type, and then its groups.
pub(crate) fn problem<'a>(
    root: Node<'a>,
    group: &Group,
) -> impl Iterator<Item = Node<'a>> + use<'a> {
    let problems = root.get("BenchmarkProblems");
    let problem = problems.and_then(|all| all.items().nth(group.problem()));
    problem.into_iter().flat_map(Node::items)
}

/// The group's mapping of sections.
pub(crate) fn sections<'a>(root: Node<'a>, config: &Config, group: &Group) -> Option<Node<'a>> {
    if config.is_two_file() { Some(root) } else { problem(root, group).nth(group.index() + 1) }
}

/// The list of values that counts for a parameter, or for `Groups`.
pub(crate) fn values<'a>(sections: Node<'a>, name: &str) -> Option<Node<'a>> {
    let mut last = None;
    for key in SECTIONS {
        let Some(section) = sections.get(key) else { continue };
        for entry in section.items() {
            last = entry.get(name).or(last);
        }
    }
    last
}

/// The same, in a copy.
pub(crate) fn values_mut<'a>(sections: &'a mut Value, name: &str) -> Option<&'a mut Vec<Value>> {
    let key = SECTIONS.into_iter().rfind(|key| mentions(sections, key, name))?;
    let entries = items_mut(get_mut(sections, key)?)?;
    let values = entries.iter_mut().rev().find_map(|entry| get_mut(entry, name))?;
    items_mut(values)
}

fn mentions(sections: &Value, key: &str, name: &str) -> bool {
    let entries = sections.get(key).and_then(Value::as_list).unwrap_or_default();
    entries.iter().any(|entry| entry.get(name).is_some())
}

pub(crate) fn items_mut(list: &mut Value) -> Option<&mut Vec<Value>> {
    if let Value::List(items) = list { Some(items) } else { None }
}

pub(crate) fn get_mut<'a>(map: &'a mut Value, key: &str) -> Option<&'a mut Value> {
    let Value::Map(entries) = map else { return None };
    entries.iter_mut().find(|(name, _)| name.as_str() == Some(key)).map(|(_, value)| value)
}

/// Replaces the key's value in its place, or adds it. Anything but a mapping becomes one.
pub(crate) fn set(map: &mut Value, key: &str, value: Value) {
    if let Some(old) = get_mut(map, key) {
        *old = value;
    } else if let Value::Map(entries) = map {
        entries.push((key.into(), value));
    } else {
        *map = Value::map([(key, value)]);
    }
}

pub(crate) fn remove(map: &mut Value, key: &str) {
    if let Value::Map(entries) = map {
        entries.retain(|(name, _)| name.as_str() != Some(key));
    }
}
