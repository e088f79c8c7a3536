//! The report as one page that needs no other file and runs no script.

use super::{Overhead, by_job};
use crate::Metric;

const STYLE: &str = "
:root { color-scheme: light dark; font: 15px/1.5 system-ui, sans-serif }
body { max-width: 78rem; margin: 2rem auto; padding: 0 1rem }
h2 { margin: 2rem 0 0 }
p { margin: .25rem 0; opacity: .75 }
table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums }
th, td { padding: .3rem .6rem; text-align: left; border-bottom: 1px solid #8884 }
.number { text-align: right; white-space: nowrap }
.chart { width: 30% }
svg { display: block; width: 100%; height: 18px; overflow: visible }
rect { fill: #2f7ed8 }
rect.noise { fill: #999 }
line { stroke: currentColor; stroke-width: 1.5 }
line.zero { stroke: #888; stroke-width: 1 }
";

/// A table for each job, with a bar for each overhead and a line for its interval.
pub fn html_page(rows: &[Overhead], metric: Metric) -> String {
    let unit =
        if metric.unit().is_empty() { String::new() } else { format!(" ({})", metric.unit()) };
    let title = format!("Profiler overhead: {metric}{unit}");
    let mut page = format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<meta name=\"viewport\" content=\"width=device-width\">\n\
         <title>{title}</title>\n<style>{STYLE}</style>\n<h1>{title}</h1>\n\
         <p>A bar is the overhead against the baseline, and its line the 95% interval. Grey bars are within noise. Each job has its own scale.</p>\n"
    );
    for job in by_job(rows) {
        let ends = job
            .iter()
            .flat_map(|row| [row.overhead_percent, row.low_percent, row.high_percent])
            .flatten();
        let scale =
            ends.fold((0.0_f64, 1.0_f64), |(least, most), end| (least.min(end), most.max(end)));
        let has_previous = job.iter().any(|row| row.previous_percent.is_some());
        let header = cells(
            "th",
            Overhead::COLUMNS
                .map(str::to_owned)
                .into_iter()
                .chain(has_previous.then(|| "before".to_owned())),
        );
        page += &format!(
            "<h2>{}</h2>\n<p><code>{}</code></p>\n",
            escaped(&job[0].title()),
            escaped(&job[0].command.join(" "))
        );
        page += &format!(
            "<table>\n<tr>{header}<th class=\"chart\">{:+.0}% to {:+.0}%</th></tr>\n",
            scale.0, scale.1
        );
        for row in job {
            let previous = has_previous.then(|| {
                row.previous_percent.map(|percent| format!("{percent:+.1}%")).unwrap_or_default()
            });
            page += &format!(
                "<tr>{}<td>{}</td></tr>\n",
                cells("td", row.cells().into_iter().chain(previous)),
                bar(row, scale)
            );
        }
        page += "</table>\n";
    }
    page + "</html>\n"
}

fn cells(tag: &str, texts: impl Iterator<Item = String>) -> String {
    let cell = |(index, text): (usize, String)| {
        let class = if matches!(index, 2..=5 | 7) { " class=\"number\"" } else { "" };
        format!("<{tag}{class}>{}</{tag}>", escaped(&text))
    };
    texts.enumerate().map(cell).collect()
}

fn bar(row: &Overhead, (least, most): (f64, f64)) -> String {
    let Some(overhead) = row.overhead_percent else { return String::new() };
    let x = |percent: f64| (percent - least) / (most - least) * 100.0;
    let (zero, left, width) = (x(0.0), x(overhead.min(0.0)), (x(overhead) - x(0.0)).abs());
    let class = if row.within_noise == Some(true) { " class=\"noise\"" } else { "" };
    let interval = row.low_percent.zip(row.high_percent).map(|(low, high)| {
        format!("<line x1=\"{:.2}%\" x2=\"{:.2}%\" y1=\"9\" y2=\"9\"/>", x(low), x(high))
    });
    format!(
        "<svg role=\"img\" aria-label=\"{overhead:+.1}%\"><rect{class} x=\"{left:.2}%\" y=\"2\" width=\"{width:.2}%\" height=\"14\"/>\
         <line class=\"zero\" x1=\"{zero:.2}%\" x2=\"{zero:.2}%\" y1=\"-5\" y2=\"23\"/>{}</svg>",
        interval.unwrap_or_default()
    )
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
