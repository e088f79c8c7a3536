//! The releases of ROCm whose counters are built in. No other file names one.
//!
//! To add a release, give it a [`Version`], and note what it changed in `data/counters.json`.

gfxspec_diagnostics::keywords! {
    /// A release of ROCm's counter definitions, oldest first.
    pub enum Version: "version of the counters" {
        /// That of August 2025, which is nearest to ROCm 7.0.
        Y2025 = "2025-08",
        /// ROCm 7.9, which is nearest to ROCm 7.1.
        Rocm7_9 = "7.9",
        /// ROCm 7.10, which is nearest to ROCm 7.2.
        Rocm7_10 = "7.10",
        /// ROCm 7.11.
        Rocm7_11 = "7.11",
        /// ROCm 7.12.
        Rocm7_12 = "7.12",
        /// ROCm 7.13.
        Rocm7_13 = "7.13",
        /// ROCm 7.14.
        Rocm7_14 = "7.14",
        /// That of July 2026, shortly before ROCm 10.0.
        Y2026 = "2026",
    }
}

impl Version {
    /// The latest that is built in, and the default.
    pub const NEWEST: Self = Self::Y2026;
}

impl Default for Version {
    fn default() -> Self {
        Self::NEWEST
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_newest_version_is_the_last() {
        assert_eq!(Version::ALL.last(), Some(&Version::NEWEST));
    }
}
