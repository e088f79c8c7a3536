//! A mapping as GitHub holds one: in order, with keys that ignore letter case.

/// One job's `matrix` context, or one entry of `include` or `exclude`.
#[derive(Clone, Debug)]
pub(super) struct Entries<T>(Vec<(String, T)>);

impl<T> Entries<T> {
    pub(super) fn new() -> Self {
        Self(Vec::new())
    }

    pub(super) fn get(&self, key: &str) -> Option<&T> {
        let (_, value) = self.iter().find(|(name, _)| name.eq_ignore_ascii_case(key))?;
        Some(value)
    }

    /// A key that is there keeps its position and its spelling.
    pub(super) fn set(&mut self, key: &str, value: T) {
        match self.0.iter_mut().find(|(name, _)| name.eq_ignore_ascii_case(key)) {
            Some((_, old)) => *old = value,
            None => self.push(key, value),
        }
    }

    /// Adds a key without looking whether it is there.
    pub(super) fn push(&mut self, key: &str, value: T) {
        self.0.push((key.to_owned(), value));
    }

    pub(super) fn pop(&mut self) {
        self.0.pop();
    }

    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (&str, &T)> {
        self.0.iter().map(|(key, value)| (key.as_str(), value))
    }

    pub(super) fn into_pairs(self) -> Vec<(String, T)> {
        self.0
    }
}
