//! Words in a list of counters that count nothing: unknown names, and one of the first rocprof.

use gfxspec_diagnostics::{Diagnostic, Diagnostics, suggest};
use gfxspec_words::joined;
use hwcounters::{Absence, CounterTable, Definitions};
use hwtarget::Processor;
use indexmap::IndexSet;

use crate::{CounterGroup, CounterWord, rules};

const PREVIOUS_ACCUMULATED: &str = "SQ_ACCUM_PREV_HIRES";

/// A word that names no counter.
pub(super) struct Unknown {
    pub(super) word: CounterWord,
    /// Empty if no GPU was asked for.
    pub(super) lacking: Vec<Processor>,
}

impl Unknown {
    /// Looking for near names is costly, so it is done only with `may_suggest`.
    pub(super) fn report(
        &self,
        definitions: &Definitions,
        may_suggest: bool,
        out: &mut Diagnostics,
    ) {
        let name = self.word.name();
        let table = self.lacking.first().and_then(|&first| definitions.table(first));
        let absence = match table {
            Some(table) => table.absence_of(name),
            None => definitions.absence_of(name),
        };
        let found = out.report(&rules::UNKNOWN_COUNTER, self.word.span(), self.message(absence));
        if let Some(absence) = absence {
            found.set_help(self.help_for(absence));
        } else if name.contains(char::is_whitespace) {
            found.set_help("it holds a non-breaking space, which separates nothing; type a blank");
        } else if let Some((stem, _)) = name.split_once('[') {
            found.set_help(format!(
                "rocprofv3 has no instance indices; `{stem}` collects every instance"
            ));
        } else if may_suggest {
            suggest_name(found, name, table, definitions);
        }
        found.or_help(
            "if your ROCm is newer than gfxspec's table, pass its definitions with --counter-defs",
        );
    }

    fn message(&self, absence: Option<Absence>) -> String {
        let name = self.word.name();
        if !self.lacking.is_empty() {
            let lacking = joined(&self.lacking, ", ");
            format!("the counter `{name}` does not exist on {lacking}, so it is dropped")
        } else if absence.is_some() {
            format!("no GPU has the counter `{name}` in this version, so it is dropped")
        } else {
            format!("no known GPU has the counter `{name}`, so it is dropped")
        }
    }

    fn help_for(&self, absence: Absence) -> String {
        if let Absence::OfAnotherGpu(_) = absence
            && let Some(first) = self.lacking.first()
        {
            return format!(
                "{absence}; `rocprof-input counters --arch {first}` lists what is there"
            );
        }
        absence.to_string()
    }
}

/// Offers the counter that a misspelt name stands for. `table` is that of the GPU, if one was named.
fn suggest_name(
    found: &mut Diagnostic,
    name: &str,
    table: Option<CounterTable<'_>>,
    definitions: &Definitions,
) {
    let of_any_gpu: IndexSet<&str> = definitions.tables().flat_map(CounterTable::names).collect();
    let Some(table) = table else {
        found.suggest(name, of_any_gpu);
        return;
    };
    // A slip for another GPU's counter must not be mended to one that merely looks like that.
    if let Some(meant) = suggest::surest(name, of_any_gpu)
        && !table.contains(meant)
    {
        found.set_help(format!("did you mean `{meant}`? {} lacks that too", table.processor()));
        return;
    }
    found.suggest(name, table.names());
}

/// The first rocprof summed a level counter up by listing `SQ_ACCUM_PREV_HIRES` after it.
pub(super) fn report_obsolete(group: &CounterGroup, out: &mut Diagnostics) {
    let mut level = "SQ_LEVEL_WAVES";
    for word in group.words() {
        if word.name() == PREVIOUS_ACCUMULATED {
            let message = format!(
                "`{PREVIOUS_ACCUMULATED}` reads zero under rocprofv3, and still takes a slot"
            );
            let help = format!(
                "only the first rocprof summed the counter before it; define one as `accumulate({level}, HIGH_RES)` in `extra_counters`, or use a derived counter that does"
            );
            out.report(&rules::OBSOLETE_COUNTER, word.span(), message).set_help(help);
        } else if word.name().contains("_LEVEL") {
            level = word.name();
        }
    }
}
