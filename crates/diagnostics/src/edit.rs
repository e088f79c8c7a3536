//! Changes to a text, as byte ranges, so that everything else stays as it was written.

use std::ops::Range;

/// The replacement of one byte range.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    range: Range<usize>,
    text: String,
}

/// Edits that overlap, or that were made for another text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the change at byte {offset} overlaps another, or lies outside the text")]
pub struct EditConflict {
    offset: usize,
}

impl Edit {
    /// Puts `text` in the place of `range`.
    pub fn replace(range: Range<usize>, text: impl Into<String>) -> Self {
        Self { range, text: text.into() }
    }

    /// Adds `text` at an offset.
    pub fn insert(at: usize, text: impl Into<String>) -> Self {
        Self::replace(at..at, text)
    }

    /// Removes `range`.
    pub fn delete(range: Range<usize>) -> Self {
        Self::replace(range, "")
    }

    /// The bytes replaced.
    pub fn range(&self) -> Range<usize> {
        self.range.clone()
    }

    /// What takes their place.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Carries out edits, given in any order. Insertions at one offset keep theirs.
    pub fn apply(text: &str, edits: &[Edit]) -> Result<String, EditConflict> {
        let mut ordered: Vec<&Edit> = edits.iter().collect();
        ordered.sort_by_key(|edit| (edit.range.start, edit.range.end));
        let mut result = String::with_capacity(text.len());
        let mut done = 0;
        for edit in ordered {
            let conflict = EditConflict { offset: edit.range.start };
            if text.get(edit.range()).is_none() {
                return Err(conflict);
            }
            // This is no range if the edit starts within the one before it.
            let Some(kept) = text.get(done..edit.range.start) else { return Err(conflict) };
            result.push_str(kept);
            result.push_str(&edit.text);
            done = edit.range.end;
        }
        result.push_str(&text[done..]);
        Ok(result)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn edits_apply_in_any_order() {
        let edits = [Edit::delete(4..5), Edit::replace(0..1, "AA"), Edit::insert(0, ">")];
        assert_eq!(Edit::apply("abcdef", &edits).unwrap(), ">AAbcdf");
    }

    #[test]
    fn overlapping_and_stray_edits_are_refused() {
        assert!(Edit::apply("abcdef", &[Edit::delete(0..3), Edit::delete(2..4)]).is_err());
        assert!(Edit::apply("abc", &[Edit::delete(2..9)]).is_err());
        assert!(Edit::apply("é", &[Edit::insert(1, "x")]).is_err());
    }
}
