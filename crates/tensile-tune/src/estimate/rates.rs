//! How fast each GPU multiplies and reads memory, at best.

use std::sync::LazyLock;

use hwtarget::Target;
use indexmap::IndexMap;
use serde::Deserialize;
use tensile_config::ProblemType;

/// The row that stands in for a GPU that is not known.
const STAND_IN: &str = "mi300x";

static TABLE: LazyLock<Table> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../data/gpu-rates.json")).expect("a built-in table")
});

#[derive(Deserialize)]
struct Table {
    gpus: IndexMap<String, Row>,
}

/// The peaks are in TFLOP/s, and the bandwidth in TB/s.
#[derive(Deserialize)]
struct Row {
    default_for: Option<String>,
    #[serde(rename = "D")]
    double: f64,
    #[serde(rename = "S")]
    single: f64,
    #[serde(rename = "X")]
    reduced_single: f64,
    #[serde(rename = "H")]
    half: f64,
    #[serde(rename = "F8")]
    byte: f64,
    bandwidth: f64,
}

/// One GPU's row of the table.
#[derive(Clone, Copy)]
pub(crate) struct Rates {
    pub(crate) name: &'static str,
    row: &'static Row,
}

impl Rates {
    /// A product's own row, or else that of its processor.
    pub(crate) fn of(gpu: Target) -> Option<Self> {
        if let Target::Product(product) = gpu
            && let Some((name, row)) = TABLE.gpus.get_key_value(product.name())
        {
            return Some(Self { name, row });
        }
        let processor = gpu.processor().ok()?;
        for (name, row) in &TABLE.gpus {
            if row.default_for.as_deref() == Some(processor.name()) {
                return Some(Self { name, row });
            }
        }
        None
    }

    pub(crate) fn stand_in() -> Self {
        Self { name: STAND_IN, row: &TABLE.gpus[STAND_IN] }
    }

    /// In FLOP/s.
    pub(super) fn peak(self, problem: &ProblemType) -> f64 {
        let tera = match problem.data_type().letters() {
            "D" | "Z" => self.row.double,
            "S" if problem.reduced_type().is_some() => self.row.reduced_single,
            "X" => self.row.reduced_single,
            "S" | "C" | "I" => self.row.single,
            "H" | "B" => self.row.half,
            // The rest have 8 bits or fewer.
            _ => self.row.byte,
        };
        tera * 1e12
    }

    /// In bytes a second.
    pub(super) fn bandwidth(self) -> f64 {
        self.row.bandwidth * 1e12
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_product_without_a_row_takes_that_of_its_processor() {
        let row = |name: &str| Rates::of(name.parse().unwrap()).map(|rates| rates.name);
        assert_eq!(row("MI355X"), Some("mi355x"));
        assert_eq!(row("gfx950"), Some("mi350x"));
        assert_eq!(row("mi325x"), Some("mi300x"));
        assert_eq!(row("gfx90a:xnack-"), Some("mi250"));
        assert_eq!(row("gfx1100"), None);
    }
}
