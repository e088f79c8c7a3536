//! Names that have the shape of a gfx name, but that `hwtarget` lacks.

use std::cmp::Reverse;
use std::fmt;

use gfxspec_diagnostics::suggest;
use gfxspec_words::one_of;
use hwtarget::Processor;

use crate::SkipTarget;

const MOST_SUGGESTIONS: usize = 3;

/// A gfx name that is a slip, or a GPU that is newer than our table. It displays as a warning.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnlistedGpu {
    name: String,
    nearest: Vec<SkipTarget>,
}

impl SkipTarget {
    /// The target's GPU, if it names one that `hwtarget` lacks.
    pub fn unlisted_gpu(&self) -> Option<UnlistedGpu> {
        let Self::Arch(only_on, name) = self else { return None };
        // The one architecture that is no processor is `amdgcnspirv`.
        if !name.starts_with("gfx") || Processor::all().any(|known| known.name() == name) {
            return None;
        }
        let mut nearest = Vec::new();
        for processor in nearest_processors(name) {
            nearest.push(Self::Arch(*only_on, processor.to_owned()));
        }
        Some(UnlistedGpu { name: name.clone(), nearest })
    }
}

impl UnlistedGpu {
    /// The gfx name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The same target with each of the known processors that are nearest, the likeliest first.
    pub fn nearest(&self) -> &[SkipTarget] {
        &self.nearest
    }

    /// What to write instead.
    pub(crate) fn remedy(&self) -> String {
        format!("unless it is a new GPU, write {}", one_of(&self.nearest))
    }
}

impl fmt::Display for UnlistedGpu {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "no known GPU is called `{}`; {}", self.name, self.remedy())
    }
}

fn nearest_processors(name: &str) -> Vec<&'static str> {
    let current = Processor::all().filter(|processor| !processor.is_retired());
    let mut known: Vec<&str> = current.map(Processor::name).collect();
    // Nearly every gfx name is one digit from several others, so two swapped digits say more.
    if let Some(&swapped) = known.iter().find(|known| differ_by_a_swap(name, known)) {
        return vec![swapped];
    }
    let least = known.iter().map(|known| suggest::edit_distance(name, known)).min();
    known.retain(|known| Some(suggest::edit_distance(name, known)) == least);
    // The first digits are the generation, which people seldom get wrong.
    known.sort_by_key(|known| Reverse(common_start(name, known)));
    known.truncate(MOST_SUGGESTIONS);
    known
}

/// Whether the names differ only in the order of two neighbouring characters.
fn differ_by_a_swap(name: &str, known: &str) -> bool {
    let first = common_start(name, known);
    let mut swapped = name.as_bytes().to_vec();
    if first + 1 >= swapped.len() {
        return false;
    }
    swapped.swap(first, first + 1);
    swapped == known.as_bytes()
}

/// How many bytes both names begin with.
fn common_start(name: &str, known: &str) -> usize {
    name.bytes().zip(known.bytes()).take_while(|(ours, theirs)| ours == theirs).count()
}
