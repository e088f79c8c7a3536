//! The report as one page that needs no other file and runs no script.

use gfxspec_html::{Scale, escaped};

use super::{Column, Overhead, Report, Section};

const STYLE: &str = "\
td:first-child { white-space: normal }
.regression { background: #d8322f22 }
.regression td:nth-last-child(2) { color: #d8322f; font-weight: 600 }
.regression rect { fill: #d8322f }
";

const LEGEND: &str = "A bar is the overhead against the baseline, and its line the 95% interval. \
    Grey bars are within noise. Each job has its own scale.";

impl Report {
    /// A page with a table for each job, a bar for each overhead and a line for its interval.
    pub fn to_html(&self) -> String {
        let title = format!("Profiler overhead: {}", self.describe_metric());
        let mut page = String::new();
        if let Some(run) = &self.run {
            let class = if run.is_finished() { "" } else { " class=\"fault\"" };
            page += &format!("<p{class}>From {}.</p>\n", escaped(&run.to_string()));
        }
        if let Some(run) = self.earlier_run() {
            page += &format!("<p>Against {}.</p>\n", escaped(&run.to_string()));
        }
        if self.rows.is_empty() {
            page += "<p>No application has both baseline and profiled samples.</p>\n";
        } else {
            page += &format!("<p>{LEGEND}</p>\n");
        }
        if !self.lost().is_empty() {
            page += "<h2 class=\"fault\">No longer measured</h2>\n<ul>\n";
            for row in self.lost() {
                page += &format!("<li>{}</li>\n", escaped(&row.full_name()));
            }
            page += "</ul>\n";
        }
        for section in self.sections() {
            page += &self.section_html(&section);
        }
        gfxspec_html::page(&title, STYLE, &page)
    }

    fn section_html(&self, section: &Section<'_>) -> String {
        let first = section.rows[0];
        let command = section.command().join(" ");
        let sdk = section.describe_sdk().map(|sdk| format!(" ({sdk})")).unwrap_or_default();
        let mut html = format!(
            "<h2>{}</h2>\n<p><code>{}</code>{}</p>\n",
            escaped(&first.title()),
            escaped(&command),
            escaped(&sdk)
        );

        let scale = scale(section);
        let columns = self.columns();
        html += "<table>\n<tr>";
        for column in &columns {
            html += &cell("th", column.name, column);
        }
        html += &format!("{}</tr>\n", scale.heading());
        for row in &section.rows {
            html += if row.is_regression() { "<tr class=\"regression\">" } else { "<tr>" };
            for (text, column) in self.cells(row).iter().zip(&columns) {
                html += &cell("td", text, column);
            }
            html += &format!("<td>{}</td></tr>\n", bar(row, scale));
        }
        html + "</table>\n"
    }
}

fn scale(section: &Section<'_>) -> Scale {
    let mut values = Vec::new();
    for row in &section.rows {
        values.extend([row.overhead_percent, row.low_percent, row.high_percent]);
    }
    Scale::around(values.into_iter().flatten())
}

fn cell(tag: &str, text: &str, column: &Column) -> String {
    let class = if column.is_number { " class=\"number\"" } else { "" };
    format!("<{tag}{class}>{}</{tag}>", escaped(text))
}

fn bar(row: &Overhead, scale: Scale) -> String {
    let Some(overhead) = row.overhead_percent else { return String::new() };
    let class = if row.within_noise == Some(true) { "noise" } else { "" };
    let mut svg = format!(r#"<svg role="img" aria-label="{overhead:+.1}%">"#);
    svg += &scale.bar(overhead, class);
    if let Some(interval) = row.interval() {
        let low = scale.position(interval.low);
        let high = scale.position(interval.high);
        svg += &format!(r#"<line x1="{low:.2}%" x2="{high:.2}%" y1="9" y2="9"/>"#);
    }
    svg + "</svg>"
}
