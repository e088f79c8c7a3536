//! `screen`.

mod funnel;
mod one_candidate;
mod rows;

use gfxspec_cli::{Failure, Page, Result, RowFormat};
use gfxspec_words::counted;
use hwtarget::Processor;
use tensile_config::{Config, Group};
use tensile_tune::screen::{Sampling, Screener};

use crate::args::Screen;
use crate::selection::Filter;
use crate::{candidates, input, text};

/// A group that is to be screened.
struct Subject<'a> {
    group: &'a Group,
    screener: Screener<'a>,
}

pub(crate) fn run(arguments: &Screen) -> Result {
    let config = input::load(&arguments.config, &arguments.reading)?;
    let processor = arguments.gpu.processor(&config)?;
    let subjects = subjects(&config, processor, arguments)?;
    let mut sampling = Sampling::default();
    sampling.seed = arguments.seed;
    sampling.budget = arguments.budget.unwrap_or(sampling.budget);

    if arguments.format != RowFormat::Text {
        text::note_unrun_rules(&config);
        if arguments.summary {
            return rows::print_summaries(&subjects, arguments.format, sampling);
        }
        return rows::print(&subjects, arguments, sampling.budget);
    }

    let mut page = Page::new();
    if let Some(first) = subjects.first() {
        let path = arguments.config.display();
        let version = first.screener.version_name();
        page.line(format!("{path} on {processor}, by the rules of {version}"));
    }
    text::hint_at_unrun_rules(&mut page, &config);
    match arguments.index {
        Some(index) => one_candidate::add(&mut page, &subjects, index, sampling.budget),
        None => funnel::add(&mut page, &subjects, sampling, arguments.conditions.is_empty()),
    }
    gfxspec_cli::print_page(&page)
}

fn subjects<'a>(
    config: &'a Config,
    processor: Processor,
    arguments: &Screen,
) -> Result<Vec<Subject<'a>>> {
    let filter = Filter::new(config, &arguments.conditions, candidates::all_names)?;
    let mut subjects = Vec::new();
    for group in filter.groups {
        let is_wanted = arguments.problem.is_none_or(|problem| problem == group.problem())
            && arguments.group.is_none_or(|index| index == group.index())
            && arguments.index.is_none_or(|index| index < group.candidates().len());
        if is_wanted {
            let mut screener = Screener::new(config, group, processor).map_err(input::failure)?;
            screener.select(&filter.conditions);
            subjects.push(Subject { group, screener });
        }
    }
    if subjects.is_empty() && !config.groups().is_empty() {
        let mut message =
            "nothing has those numbers, which count from 0. The config has:".to_owned();
        for group in config.groups() {
            let candidates = counted(group.candidates().len(), "candidate");
            message += &format!("\n  {}, with {candidates}", text::title(group));
        }
        return Err(Failure::usage(message));
    }
    Ok(subjects)
}
