//! From the flags that select tests to the tests.

use gfxspec_cli::Result;
use hip_catalog::{Catalog, Filter, Group, Machine, SkipTarget, Test};

use crate::args::Filters;
use crate::input;

impl Filters {
    pub(crate) fn select<'a>(&self, catalog: &'a Catalog) -> Result<Vec<&'a Test>> {
        let filter = filter(self)?;
        warn_of_unknown_words(catalog, self);
        Ok(filter.select(catalog))
    }

    /// Whether they would select every test.
    pub(crate) fn is_empty(&self) -> bool {
        self.disabled_on.is_none()
            && self.enabled_on.is_none()
            && self.level.is_empty()
            && self.tag.is_empty()
            && self.group.is_empty()
            && self.name.is_none()
            && self.ticket.is_empty()
            && !self.without_ticket
            && self.shard.is_none()
    }
}

fn filter(arguments: &Filters) -> Result<Filter> {
    let mut filter = Filter::default();
    if let Some(target) = &arguments.disabled_on {
        filter.disabled_on = Some(machine(target, arguments)?);
    }
    if let Some(target) = &arguments.enabled_on {
        filter.enabled_on = Some(machine(target, arguments)?);
    }
    filter.levels = arguments.level.clone();
    filter.tags = arguments.tag.clone();
    filter.groups = arguments.group.clone();
    filter.name = arguments.name.clone();
    filter.tickets = arguments.ticket.clone();
    filter.without_ticket = arguments.without_ticket;
    filter.shard = arguments.shard;

    let has_details = arguments.arch.is_some() || arguments.asan || !arguments.lacks.is_empty();
    let has_platform =
        filter.disabled_on.iter().chain(&filter.enabled_on).any(Machine::is_platform);
    if has_details && !has_platform {
        gfxspec_cli::warn(
            "--arch, --asan and --lacks count only with a platform, such as amd_linux",
        );
    }
    Ok(filter)
}

fn machine(target: &SkipTarget, arguments: &Filters) -> Result<Machine> {
    if let SkipTarget::Os(os) = target {
        gfxspec_cli::warn(&format!(
            "`{os}` matches only skips that have that very word; for a machine, name `amd_{os}` or `nvidia_{os}`"
        ));
    }
    let mut machine = Machine::new(target.clone());
    if let Some(name) = &arguments.arch {
        machine = machine.with_arch(&SkipTarget::arch_word(name)?);
    }
    for feature in &arguments.lacks {
        machine = machine.lacking(feature);
    }
    if arguments.asan {
        machine = machine.with_asan();
    }
    Ok(machine)
}

fn warn_of_unknown_words(catalog: &Catalog, arguments: &Filters) {
    input::warn_of_unlisted_gpus(arguments.disabled_on.iter().chain(&arguments.enabled_on));
    input::warn_of_unlisted_arch(arguments.arch.as_deref());
    input::warn_of_unknown_features(catalog, &arguments.lacks);
    let groups: Vec<&str> = catalog.groups().iter().map(Group::name).collect();
    for group in &arguments.group {
        if !groups.contains(&group.as_str()) {
            input::warn_of_unknown("group", group, &groups);
        }
    }
    for tag in &arguments.tag {
        if !catalog.tests().flat_map(Test::all_tags).any(|known| known == *tag) {
            input::warn_of_unknown("tag", tag, catalog.tests().flat_map(Test::all_tags));
        }
    }
}
