//! What one version of Tensile knows, for readers of the other files that it writes.

use gfxspec_diagnostics::Source;
use yamldoc::{Loader, Value};

use crate::upstream::Upstream;
use crate::{DataType, Dialect, Edition, Parameter, ProblemType, read};

/// A version of Tensile, with its built-in table of names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Version {
    dialect: Dialect,
    edition: Option<Edition>,
}

impl Version {
    /// Tensile 4.44.
    pub const CLASSIC: Self = Self { dialect: Dialect::Classic, edition: None };

    /// An edition of TensileLite.
    pub const fn lite(edition: Edition) -> Self {
        Self { dialect: Dialect::Lite, edition: Some(edition) }
    }

    /// Which Tensile it is.
    pub fn dialect(self) -> Dialect {
        self.dialect
    }

    /// `None` for classic Tensile.
    pub fn edition(self) -> Option<Edition> {
        self.edition
    }

    /// Whether `F8` and `B8` are the OCP formats, so that those of gfx942 end in `N`.
    pub fn has_ocp_floats(self) -> bool {
        self.upstream().has_ocp_floats
    }

    /// Its kernel parameters.
    pub fn parameters(self) -> impl Iterator<Item = Parameter> {
        self.upstream().table.parameters.iter().map(Parameter::listed)
    }

    /// The type that a logic file means by a number.
    pub fn data_type(self, number: usize) -> Option<DataType> {
        self.upstream().table.numbered(number)
    }

    /// A value for a key of a problem type, in the YAML type that this version wants. `None` if a
    /// config cannot set that key.
    pub fn problem_setting(self, key: &str, value: &Value) -> Option<Value> {
        let key = self.upstream().table.problem_keys.find(key)?;
        Some(key.in_own_type(value).unwrap_or_else(|| value.clone()))
    }

    /// The problem type that a mapping describes. Whatever is wrong with it is passed over, as far
    /// as that leaves it a name.
    pub fn problem_type(self, keys: &Value) -> Option<ProblemType> {
        let source = Source::new("problem type", yamldoc::write::document(keys));
        let loader = Loader::new(&source, yamldoc::Dialect::Libyaml);
        let (problem_type, _) =
            loader.read(|root, out| read::problem_type(root, self.upstream(), out)).into_parts();
        problem_type
    }

    fn upstream(self) -> &'static Upstream {
        Upstream::of(self.dialect, self.edition)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn name(version: Version, data_type: i64) -> Option<String> {
        let keys = [("DataType", Value::from(data_type)), ("TotalIndices", 3_i64.into())];
        Some(version.problem_type(&Value::map(keys))?.name().to_owned())
    }

    #[test]
    fn a_number_is_a_type_of_that_version() {
        assert_eq!(name(Version::CLASSIC, 1).as_deref(), Some("Cij_Aik_Bjk_DB"));
        assert_eq!(name(Version::CLASSIC, 99), None);
        assert_eq!(Version::CLASSIC.data_type(10).unwrap().letters(), "F8");
        assert_eq!(Version::lite(Edition::Y2024).data_type(10).unwrap().letters(), "X");
    }

    #[test]
    fn only_2026_wants_a_boolean_for_a_switch() {
        let setting =
            |edition| Version::lite(edition).problem_setting("TransposeA", &Value::Int(1));
        assert_eq!(setting(Edition::Y2024), Some(Value::Int(1)));
        assert_eq!(setting(Edition::Y2026), Some(Value::Bool(true)));
        assert_eq!(Version::CLASSIC.problem_setting("TLUA", &Value::Int(1)), None);
    }
}
