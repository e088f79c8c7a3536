//! What the library makes of small logic files, through its public interface alone.

mod checking;
mod covering;
mod diffing;
mod making_configs;
mod merging;
mod reading;
mod results;

use tensile_library::{Logic, Options, Source};

/// Halves, summed in single precision, TN.
const HALF_TN: &str = "DataType: 4, DestDataType: 4, ComputeDataType: 0, \
    HighPrecisionAccumulate: true, TransposeA: true, TransposeB: false, Batched: true, UseBias: 0";

/// A file of TensileLite 2024, of which a test sets the parts that it is about.
#[derive(Clone, Debug)]
struct Text {
    architecture: String,
    problem: String,
    /// The entries of each.
    solutions: Vec<String>,
    /// Each as `size: solution, efficiency`.
    rows: Vec<String>,
    library: String,
}

fn text(solutions: &[&str], rows: &[&str]) -> Text {
    Text {
        architecture: "gfx942".to_owned(),
        problem: HALF_TN.to_owned(),
        solutions: solutions.iter().map(|&one| one.to_owned()).collect(),
        rows: rows.iter().map(|&one| one.to_owned()).collect(),
        library: "Equality".to_owned(),
    }
}

impl Text {
    fn of_type(self, library: &str) -> Self {
        Self { library: library.to_owned(), ..self }
    }

    fn on(self, architecture: &str) -> Self {
        Self { architecture: architecture.to_owned(), ..self }
    }

    /// A later key replaces an earlier one of the usual problem type.
    fn with(self, keys: &str) -> Self {
        let names: Vec<&str> =
            keys.split(", ").filter_map(|entry| entry.split(':').next()).collect();
        let mut entries: Vec<&str> = self.problem.split(", ").collect();
        entries.retain(|entry| !names.iter().any(|name| entry.starts_with(&format!("{name}:"))));
        let problem = format!("{}, {keys}", entries.join(", "));
        Self { problem, ..self }
    }

    fn yaml(&self) -> String {
        let mut solutions = Vec::new();
        for (index, entries) in self.solutions.iter().enumerate() {
            let entries = format!("SolutionIndex: {index}; ProblemType: derive; {entries}");
            solutions.push(entries.replace("; ", "\n    "));
        }
        let mut rows = Vec::new();
        for row in &self.rows {
            let (size, choice) = row.split_once(": ").expect("a size and a choice");
            rows.push(format!("- [{size}]\n    - [{choice}]"));
        }
        format!(
            "- {{MinimumRequiredVersion: 4.33.0}}\n- aquavanjaram\n- {}\n- [Device 74a1]\n- {{{}}}\n\
             - {}\n- [2, 3, 0, 1]\n- {}\n- null\n- null\n- DeviceEfficiency\n- {}\n",
            self.architecture,
            self.problem,
            list(&solutions),
            list(&rows),
            self.library
        )
    }

    fn read(&self) -> Logic {
        read(&self.yaml())
    }
}

fn list(items: &[String]) -> String {
    if items.is_empty() { "[]".to_owned() } else { format!("- {}", items.join("\n  - ")) }
}

/// A file of 2026, from what follows its problem type.
fn mapping(rest: &str) -> String {
    format!(
        "MinimumRequiredVersion: 5.0.0\nScheduleName: gfx950\nArchitectureName: gfx950\n\
         DeviceNames: [Device 75a0]\nProblemType: {{{HALF_TN}}}\n{rest}"
    )
}

/// A classic file of single precision, from its last items.
fn classic(rest: &str) -> String {
    format!(
        "- {{MinimumRequiredVersion: 4.33.0}}\n- hip\n- fallback\n- []\n- {{DataType: 0, Batched: true}}\n{rest}"
    )
}

#[track_caller]
fn read(yaml: &str) -> Logic {
    let checked = tensile_library::parse(&Source::new("logic.yaml", yaml), &Options::QUERY);
    checked.into_result().expect(yaml)
}
