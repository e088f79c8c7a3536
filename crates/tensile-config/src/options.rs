//! What the caller may decide, where the file does not.

use gfxspec_diagnostics::Source;
use hwtarget::Target;

use crate::upstream::Upstream;
use crate::{Dialect, Edition, ReleaseTable};

/// How to read a config.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The dialect. By default it is told from the names that the file uses.
    pub dialect: Option<Dialect>,
    /// The edition, which implies [`Dialect::Lite`].
    ///
    /// A 2026 config that was only detected gets warnings for names and values that the tables
    /// lack, since it may be written for a commit between the editions. With this set they are
    /// errors.
    pub edition: Option<Edition>,
    /// The names and values of your own release, in place of the built-in ones. It implies the
    /// dialect and the edition that it is [like](ReleaseTable::like).
    pub table: Option<ReleaseTable>,
    /// The GPUs that the config is to run on. They tell which matrix instructions it can use, and
    /// with the edition 2026 which 8-bit floats it must name.
    pub architectures: Vec<Target>,
    /// The second file of the two-file format, which lists the sizes.
    pub sizes: Option<Source>,
    /// Whether to warn if strict YAML 1.2 readers would refuse the file.
    pub check_portability: bool,
}

/// Options that contradict each other. Reading follows the table, and then the edition.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum OptionsConflict {
    /// The edition is of another dialect.
    #[error("the dialect `{dialect}` has no edition {edition}; only `lite` has editions")]
    #[non_exhaustive]
    EditionOfOtherDialect {
        /// The dialect asked for.
        dialect: Dialect,
        /// The edition asked for.
        edition: Edition,
    },
    /// The table is like a version of another dialect.
    #[error("the table is like `{like}`, which is not of the dialect `{dialect}`")]
    #[non_exhaustive]
    TableOfOtherDialect {
        /// What the table is like.
        like: &'static str,
        /// The dialect asked for.
        dialect: Dialect,
    },
    /// The table is like another edition, or like a dialect that has none.
    #[error("the table is like `{like}`, which is not the edition {edition}")]
    #[non_exhaustive]
    TableOfOtherEdition {
        /// What the table is like.
        like: &'static str,
        /// The edition asked for.
        edition: Edition,
    },
}

impl Options {
    /// What to tell a user who asks for two different versions at once.
    pub fn conflict(&self) -> Option<OptionsConflict> {
        if let Some(dialect) = self.dialect
            && let Some(edition) = self.edition
            && Upstream::of_edition(edition).dialect != dialect
        {
            return Some(OptionsConflict::EditionOfOtherDialect { dialect, edition });
        }
        let upstream = self.table.as_ref()?.upstream();
        let like = upstream.name;
        if let Some(dialect) = self.dialect
            && upstream.dialect != dialect
        {
            return Some(OptionsConflict::TableOfOtherDialect { like, dialect });
        }
        if let Some(edition) = self.edition
            && upstream.edition != Some(edition)
        {
            return Some(OptionsConflict::TableOfOtherEdition { like, edition });
        }
        None
    }

    /// The version that a table or an edition holds every config to.
    pub(crate) fn pinned(&self) -> Option<&'static Upstream> {
        match &self.table {
            Some(table) => Some(table.upstream()),
            None => self.edition.map(Upstream::of_edition),
        }
    }
}
