//! The report as one page that needs no other file and runs no script.

use html_escape::encode_text as escaped;

use super::interval::Interval;
use super::{Column, Overhead, Report, Section};

const STYLE: &str = "
:root { color-scheme: light dark; font: 15px/1.5 system-ui, sans-serif }
body { max-width: 90rem; margin: 2rem auto; padding: 0 1rem }
h2 { margin: 2rem 0 0 }
p { margin: .25rem 0; opacity: .75 }
table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums }
th, td { padding: .3rem .6rem; text-align: left; border-bottom: 1px solid #8884; white-space: nowrap }
td:first-child { white-space: normal }
.number { text-align: right }
.chart { width: 22% }
svg { display: block; width: 100%; height: 18px; overflow: visible }
rect { fill: #2f7ed8 }
rect.noise { fill: #999 }
.regression { background: #d8322f22 }
.regression td:nth-last-child(2), .fault { color: #d8322f; font-weight: 600; opacity: 1 }
.regression rect { fill: #d8322f }
line { stroke: currentColor; stroke-width: 1.5 }
line.zero { stroke: #888; stroke-width: 1 }
";

const LEGEND: &str = "A bar is the overhead against the baseline, and its line the 95% interval. \
    Grey bars are within noise. Each job has its own scale.";

impl Report {
    /// A page with a table for each job, a bar for each overhead and a line for its interval.
    pub fn to_html(&self) -> String {
        let title = format!("Profiler overhead: {}", self.describe_metric());
        let mut page = format!(
            "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width\">\n\
             <title>{title}</title>\n<style>{STYLE}</style>\n<h1>{title}</h1>\n"
        );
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
        page + "</html>\n"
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
        html +=
            &format!("<th class=\"chart\">{:+.0}% to {:+.0}%</th></tr>\n", scale.low, scale.high);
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

/// The ends of a job's chart, which always shows 0.
fn scale(section: &Section<'_>) -> Interval {
    let mut least = 0.0_f64;
    let mut most = 1.0_f64;
    for row in &section.rows {
        for end in [row.overhead_percent, row.low_percent, row.high_percent].into_iter().flatten() {
            least = least.min(end);
            most = most.max(end);
        }
    }
    Interval { low: least, high: most }
}

fn cell(tag: &str, text: &str, column: &Column) -> String {
    let class = if column.is_number { " class=\"number\"" } else { "" };
    format!("<{tag}{class}>{}</{tag}>", escaped(text))
}

fn bar(row: &Overhead, scale: Interval) -> String {
    let Some(overhead) = row.overhead_percent else { return String::new() };
    let zero = position(0.0, scale);
    let tip = position(overhead, scale);
    let left = zero.min(tip);
    let width = (tip - zero).abs();
    let class = if row.within_noise == Some(true) { " class=\"noise\"" } else { "" };

    let mut svg = format!(r#"<svg role="img" aria-label="{overhead:+.1}%">"#);
    svg += &format!(r#"<rect{class} x="{left:.2}%" y="2" width="{width:.2}%" height="14"/>"#);
    svg += &format!(r#"<line class="zero" x1="{zero:.2}%" x2="{zero:.2}%" y1="-5" y2="23"/>"#);
    if let Some(interval) = row.interval() {
        let low = position(interval.low, scale);
        let high = position(interval.high, scale);
        svg += &format!(r#"<line x1="{low:.2}%" x2="{high:.2}%" y1="9" y2="9"/>"#);
    }
    svg + "</svg>"
}

/// Where an overhead lies, in percent of the chart's width.
fn position(overhead: f64, scale: Interval) -> f64 {
    (overhead - scale.low) / (scale.high - scale.low) * 100.0
}
