//! The names under which CTest and Catch2 run a test.

/// What Catch2 puts between the name of a template test and its type.
const BEFORE_TYPE: &str = " - ";

/// The entries that a run's name may stand for, the longest first: `Name - int`, and then `Name`.
pub(crate) fn entry_names(run_name: &str) -> impl Iterator<Item = &str> {
    let without_type = run_name.rmatch_indices(BEFORE_TYPE).map(|(end, _)| &run_name[..end]);
    std::iter::once(run_name).chain(without_type)
}
