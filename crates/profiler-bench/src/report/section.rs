//! A report as people read it: a table for each job. The terminal and the HTML page share this.

use super::{Overhead, Report, Verdict};

/// The rows of one job under one SDK.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Section<'a> {
    /// The largest overhead first. There is at least one.
    pub rows: Vec<&'a Overhead>,
    /// `NAME=VALUE` for the variables that tell it from another job of the same title.
    pub variables: Vec<String>,
}

/// A column of a section's table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Column {
    /// Its heading.
    pub name: &'static str,
    /// Whether it holds numbers, which are set to the right.
    pub is_number: bool,
}

impl Column {
    fn text(name: &'static str) -> Self {
        Self { name, is_number: false }
    }

    fn number(name: &'static str) -> Self {
        Self { name, is_number: true }
    }
}

impl Report {
    /// The rows of each job, in the order of each job's first row.
    pub fn sections(&self) -> Vec<Section<'_>> {
        let mut sections: Vec<Section<'_>> = Vec::new();
        for row in &self.rows {
            match sections.iter_mut().find(|section| is_same_section(section.rows[0], row)) {
                Some(section) => section.rows.push(row),
                None => {
                    let variables = telling_variables(row, &self.rows);
                    sections.push(Section { rows: vec![row], variables });
                }
            }
        }
        sections
    }

    /// The columns of the [cells](Report::cells).
    pub fn columns(&self) -> Vec<Column> {
        let mut columns = vec![
            Column::text("set"),
            Column::text("mode"),
            Column::number("runs"),
            Column::number("mean"),
            Column::number("baseline"),
            Column::number("overhead"),
            Column::text("95% interval"),
        ];
        if self.comparison.is_some() {
            columns.extend([
                Column::number("before"),
                Column::number("change"),
                Column::text("its interval"),
            ]);
        }
        if self.comparison.is_some() || self.limit.is_some() {
            columns.push(Column::text(""));
        }
        columns
    }

    /// One of its rows as text.
    pub fn cells(&self, row: &Overhead) -> Vec<String> {
        let mut cells = vec![
            row.set_name().to_owned(),
            row.mode.clone(),
            row.count.to_string(),
            figure(row.mean),
            figure(row.baseline_mean),
            percent(row.overhead_percent),
            row.describe_interval(),
        ];
        if self.comparison.is_some() {
            let before =
                if row.has_counterpart { percent(row.previous_percent) } else { "new".to_owned() };
            let change = row.change_points.map(|points| format!("{points:+.1}"));
            cells.extend([before, change.unwrap_or_default(), row.describe_change_interval()]);
        }
        if self.comparison.is_some() || self.limit.is_some() {
            cells.push(self.remark(row).to_owned());
        }
        cells
    }

    /// The metric with its unit: "wall_time in sec".
    pub fn describe_metric(&self) -> String {
        match self.metric.unit() {
            "" => self.metric.to_string(),
            unit => format!("{} in {unit}", self.metric),
        }
    }

    fn remark(&self, row: &Overhead) -> &'static str {
        if row.verdict == Some(Verdict::Unsure) {
            "cannot tell"
        } else if !row.is_regression() {
            ""
        } else if self.comparison.is_some() {
            "regression"
        } else {
            "over the limit"
        }
    }
}

impl Section<'_> {
    /// The job's command line, after its [`Section::variables`].
    pub fn command(&self) -> Vec<String> {
        [self.variables.as_slice(), &self.rows[0].command].concat()
    }

    /// "SDK 1a2b3c", and the earlier run's if that was another.
    pub fn describe_sdk(&self) -> Option<String> {
        let row = self.rows[0];
        let revision = row.sdk_revision.as_ref()?;
        Some(match &row.previous_sdk_revision {
            Some(before) if before != revision => {
                format!("SDK {revision:.12}, before {before:.12}")
            }
            _ => format!("SDK {revision:.12}"),
        })
    }
}

fn is_same_section(a: &Overhead, b: &Overhead) -> bool {
    a.job == b.job
        && a.subject.ids.app == b.subject.ids.app
        && a.subject.ids.sdk == b.subject.ids.sdk
}

fn telling_variables(row: &Overhead, all: &[Overhead]) -> Vec<String> {
    let namesakes: Vec<&Overhead> =
        all.iter().filter(|other| other.job == row.job && other.command == row.command).collect();
    let mut variables = Vec::new();
    for (name, value) in &row.subject.environment {
        if namesakes.iter().any(|other| other.subject.environment.get(name) != Some(value)) {
            variables.push(format!("{name}={value}"));
        }
    }
    variables
}

fn percent(overhead: Option<f64>) -> String {
    match overhead {
        Some(percent) => format!("{percent:+.1}%"),
        None => "baseline is 0".to_owned(),
    }
}

/// Four significant digits, or all that stand before the point.
fn figure(value: f64) -> String {
    if value == 0.0 {
        return "0".to_owned();
    }
    let power_of_ten = value.abs().log10().floor() as i32;
    let decimals = (3 - power_of_ten).clamp(0, 9) as usize;
    format!("{value:.decimals$}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_figure_has_four_digits_or_all_before_the_point() {
        let figures = [0.0, 0.012_345_6, 1.0, 123.456, 98_765.4].map(figure);
        assert_eq!(figures, ["0", "0.01235", "1.000", "123.5", "98765"]);
    }
}
