//! How many kernels a config's groups have, and whether each has any. Upstream ends the whole run
//! at the first group that has none.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use gfxspec_diagnostics::{Diagnostic, Diagnostics, Span};
use gfxspec_words::{counted, grouped, joined};
use hwtarget::{Processor, Target};
use tensile_config::{Config, Group, GroupId};

use crate::screen::{Sampling, Screener, Survey};
use crate::{Error, rules};

/// Most groups show a plausible candidate among so few, and then cost next to nothing.
const FIRST_LOOK: u64 = 64;

/// The exact counts of those groups of a config that were quick to count.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Counts {
    /// The GPU that the config names.
    pub processor: Processor,
    /// By group.
    pub surveys: BTreeMap<GroupId, Survey>,
}

/// Counts for as long as `budget` lasts. `None` unless the config names one GPU, which can be screened.
pub fn count_quickly(config: &Config, budget: Duration) -> Option<Counts> {
    let [processor] = config.named_processors()[..] else { return None };
    let start = Instant::now();
    // The smallest come first, so that a large one does not cost the others their counts.
    let mut groups: Vec<&Group> = config.groups().iter().collect();
    groups.sort_by_key(|group| group.candidates().len());
    let mut surveys = BTreeMap::new();
    for group in groups {
        let screener = Screener::new(config, group, processor).ok()?;
        let Some(survey) = screener.count(budget.saturating_sub(start.elapsed())) else { break };
        surveys.insert(group.id(), survey);
    }
    Some(Counts { processor, surveys })
}

/// Reports each group that has no kernel on one of `processors`.
///
/// A processor or a dialect that cannot be screened is passed over.
pub fn check(config: &Config, processors: &[Processor], out: &mut Diagnostics) {
    for group in config.groups() {
        let mut lacking = Vec::new();
        for &processor in processors {
            if let Ok(screener) = Screener::new(config, group, processor)
                && let Some(survey) = survey_if_hopeless(group, &screener)
            {
                lacking.push((processor, survey));
            }
        }
        if let Some((_, survey)) = lacking.first() {
            let place = joined(lacking.iter().map(|(processor, _)| processor), ", ");
            out.extend([finding(group, group.span(), &place, survey)]);
        }
    }
}

/// The GPUs of which any one may be that of a run.
pub(crate) struct Gpus {
    /// Each can be screened.
    pub(crate) processors: Vec<Processor>,
    /// What to call them. `None` if the run may also be on a GPU that cannot be screened.
    name: Option<String>,
    /// False where all are taken, since neither the user nor the config names one.
    pub(crate) are_named: bool,
}

impl Gpus {
    /// Those that were asked for, or else those that the config names, or else all.
    pub(crate) fn of(config: &Config, asked: &[Target]) -> Result<Self, Error> {
        let Some(group) = config.groups().first() else {
            return Ok(Self { processors: Vec::new(), name: None, are_named: false });
        };
        let mut meant: Vec<Processor> = asked.iter().flat_map(|gpu| gpu.processors()).collect();
        if meant.is_empty() {
            meant = config.named_processors();
        } else if let [only] = meant[..] {
            // The user who names one GPU is to hear that it cannot be screened.
            Screener::new(config, group, only)?;
        }
        meant.sort();
        meant.dedup();

        if !meant.is_empty() && meant.iter().all(|&gpu| can_screen(config, group, gpu)) {
            return Ok(Self {
                name: Some(joined(&meant, " or ")),
                processors: meant,
                are_named: true,
            });
        }
        let name = if meant.is_empty() { Some("any GPU".to_owned()) } else { None };
        let processors = Processor::all().filter(|&gpu| can_screen(config, group, gpu)).collect();
        Ok(Self { processors, name, are_named: !meant.is_empty() })
    }

    /// The finding, if the group has a kernel on none of them.
    pub(crate) fn find_fault(&self, config: &Config, group: &Group) -> Option<Diagnostic> {
        self.find_fault_at(config, group, group.span())
    }

    /// The same, pointing elsewhere.
    pub(crate) fn find_fault_at(
        &self,
        config: &Config,
        group: &Group,
        span: &Span,
    ) -> Option<Diagnostic> {
        let name = self.name.as_ref()?;
        let mut screeners = Vec::new();
        for &processor in &self.processors {
            screeners.push(Screener::new(config, group, processor).ok()?);
        }
        // A quick look at each GPU comes before a long one at any.
        if screeners.iter().any(shows_a_kernel_at_once) {
            return None;
        }
        let mut surveys = Vec::new();
        for (processor, screener) in self.processors.iter().zip(&screeners) {
            surveys.push((processor, survey_if_hopeless(group, screener)?));
        }
        // The reason of a GPU with matrix cores says more than "it has none".
        let (_, survey) = surveys.iter().max_by_key(|(processor, _)| processor.has_mfma())?;
        Some(finding(group, span, name, survey))
    }
}

fn can_screen(config: &Config, group: &Group, processor: Processor) -> bool {
    Screener::new(config, group, processor).is_ok()
}

fn shows_a_kernel_at_once(screener: &Screener<'_>) -> bool {
    screener.spread(FIRST_LOOK).any(|candidate| screener.judge(&candidate).is_plausible())
}

fn survey_if_hopeless(group: &Group, screener: &Screener<'_>) -> Option<Survey> {
    // Hand-written kernels are not screened, and a group without candidates has a finding already.
    if !group.custom_kernels().is_empty() || group.candidates().is_empty() {
        return None;
    }
    if shows_a_kernel_at_once(screener) {
        return None;
    }
    let survey = screener.survey(Sampling::default());
    if survey.plausible == 0 { Some(survey) } else { None }
}

fn finding(group: &Group, span: &Span, place: &str, survey: &Survey) -> Diagnostic {
    let rejected = if survey.seed.is_some() {
        format!("all of a sample of {}", counted(survey.judged, "candidate"))
    } else if survey.judged == 1 {
        "its only candidate".to_owned()
    } else {
        format!("all its {} candidates", grouped(survey.judged))
    };
    let message = format!(
        "{} ({}) has no kernel on {place}: Tensile rejects {rejected}, and ends the run there",
        group.id(),
        group.problem_type().name()
    );
    let mut found = Diagnostic::new(&rules::NO_KERNEL, span, message);
    if let Some(commonest) = survey.rules.first() {
        found.set_help(format!(
            "{} ({}); `tensile-expand screen` has all the reasons",
            commonest.explanation, commonest.rule
        ));
    }
    found
}
