//! A run's results as one HTML page: the winners against stock, and what made them win.

use gfxspec_html::{Scale, escaped, escaped_attribute};
use gfxspec_words::{counted, grouped, joined, shortened};
use indexmap::IndexMap;
use tensile_library::results::{Results, ValueShare};

use crate::stock::{Gain, Tally, USUAL_LEAST_GAIN};

const STYLE: &str = "\
h2 { overflow-wrap: anywhere }
h3 { margin: 1.25rem 0 0 }
.scroll { max-height: 60vh; overflow: auto }
.scroll th { position: sticky; top: 0; z-index: 1; background: Canvas }
.chart { width: 30%; min-width: 10rem }
.name { opacity: .75 }
.follows td { border-top: hidden }
rect.loss { fill: #d8322f }
rect.reach { fill: #2f7ed866 }
rect.reach.noise { fill: #9996 }
";

/// A name goes on for hundreds of characters. The whole of it shows under the pointer.
const LONGEST_NAME: usize = 32;

/// The page. `gains` are those of `results`. Without `shares`, it says that their files are missing.
pub fn to_html(results: &Results, gains: &[Gain], shares: Option<&[ValueShare]>) -> String {
    let mut by_type: IndexMap<&str, Vec<&Gain>> = IndexMap::new();
    for gain in gains {
        by_type.entry(&gain.winner.problem_type).or_default().push(gain);
    }
    let mut body = format!("<p>{}</p>\n", verdict(gains));
    for (problem_type, own) in by_type {
        let is_per_cu =
            results.files.iter().any(|file| file.problem_type == problem_type && file.is_per_cu);
        body += &format!("<h2>{}</h2>\n", escaped(problem_type));
        body += &winners(own, if is_per_cu { "GFLOP/s per CU" } else { "GFLOP/s" });
        body += "<h3>How near each value came to winning</h3>\n";
        body += &match shares {
            Some(shares) => values(shares, problem_type),
            None => {
                "<p>This takes the solutions beside each CSV file, which could not be read.</p>\n"
                    .to_owned()
            }
        };
    }
    gfxspec_html::page("Tuning results", STYLE, &body)
}

fn verdict(gains: &[Gain]) -> String {
    let tally = Tally::of(gains.iter().map(|one| one.gain), USUAL_LEAST_GAIN);
    let compared = tally.enough + tally.too_little;
    let sizes = counted(gains.len(), "size");
    if compared == 0 {
        return format!("{sizes}, with no figure of the stock library to compare with.");
    }
    format!(
        "{sizes}. Faster than the stock library by {USUAL_LEAST_GAIN}% or more: {} of the {} compared. \
         A grey bar is within that noise. Time the rebuilt library before you trust a gain.",
        grouped(tally.enough),
        grouped(compared)
    )
}

/// With any gain, the bars are gains, the greatest first. Otherwise they are the winners' speeds.
fn winners(mut gains: Vec<&Gain>, unit: &str) -> String {
    let has_gains = gains.iter().any(|one| one.gain.is_some());
    let order = |one: &Gain| one.gain.unwrap_or(f64::NEG_INFINITY);
    gains.sort_by(|a, b| order(b).total_cmp(&order(a)));
    let length = |one: &Gain| if has_gains { one.gain } else { one.winner.gflops };
    let scale = Scale::around(gains.iter().filter_map(|one| length(one)));

    let mut html = "<h3>Winners</h3>\n<div class=\"scroll\"><table>\n<tr><th>size</th>".to_owned();
    html += &format!("<th class=\"number\">timed</th><th class=\"number\">{unit}</th>");
    if has_gains {
        html += "<th class=\"number\">stock</th><th class=\"number\">gain</th>";
        html += &scale.heading();
    } else {
        html += "<th class=\"chart\"></th>";
    }
    html += "<th>winner</th></tr>\n";
    for one in gains {
        html += &format!("<tr><td>{}</td>", joined(&one.winner.size, " × "));
        html += &number(Some(grouped(one.winner.timed)));
        html += &number(one.winner.gflops.map(figure));
        if has_gains {
            html += &number(one.stock.map(figure));
            html += &number(one.gain.map(|gain| format!("{gain:+.1}%")));
        }
        let bar = length(one).map(|value| scale.bar(value, colour(one.gain)));
        html += &chart(&bar.unwrap_or_default());
        html += &name(one.winner.name.as_deref());
        html += "</tr>\n";
    }
    html + "</table></div>\n"
}

fn colour(gain: Option<f64>) -> &'static str {
    match gain {
        Some(gain) if gain <= -USUAL_LEAST_GAIN => "loss",
        Some(gain) if gain < USUAL_LEAST_GAIN => "noise",
        _ => "",
    }
}

fn values(shares: &[ValueShare], problem_type: &str) -> String {
    let mut own: Vec<&ValueShare> = shares.iter().collect();
    own.retain(|share| share.problem_type == problem_type);
    if own.is_empty() {
        return "<p>No parameter has several values among the solutions that were timed.</p>\n"
            .to_owned();
    }
    let mut html = format!(
        "<p>A value's fastest kernel, against the winner. The solid bar ends at its worst size, and \
         the pale one at its best. A grey value never came within {USUAL_LEAST_GAIN}%.</p>\n\
         <table>\n<tr><th>parameter</th><th>value</th>"
    );
    for heading in ["solutions", "wins", "worst", "best"] {
        html += &format!("<th class=\"number\">{heading}</th>");
    }
    html += "<th class=\"chart\">0% to 100%</th></tr>\n";
    for of_parameter in own.chunk_by_mut(|one, next| one.parameter == next.parameter) {
        of_parameter.sort_by(|a, b| b.best.total_cmp(&a.best).then(b.wins.cmp(&a.wins)));
        for (position, share) in of_parameter.iter().enumerate() {
            html += &value_row(share, position == 0);
        }
    }
    html + "</table>\n"
}

fn value_row(share: &ValueShare, is_first: bool) -> String {
    let mut html = if is_first {
        format!("<tr><td>{}</td>", escaped(&share.parameter))
    } else {
        "<tr class=\"follows\"><td></td>".to_owned()
    };
    html += &format!("<td>{}</td>", escaped(&share.value.to_string()));
    html += &number(Some(grouped(share.solutions)));
    html += &number(Some(grouped(share.wins)));
    html += &number(Some(format!("{:.1}%", 100.0 * share.worst)));
    html += &number(Some(format!("{:.1}%", 100.0 * share.best)));

    let is_near = 100.0 * share.best >= 100.0 - USUAL_LEAST_GAIN;
    let (pale, solid) = if is_near { ("reach", "") } else { ("reach noise", "noise") };
    let scale = Scale::around([]);
    html += &chart(&(scale.bar(share.best, pale) + &scale.bar(share.worst, solid)));
    html + "</tr>\n"
}

fn figure(number: f64) -> String {
    if number >= 1000.0 { grouped(number.round()) } else { format!("{number:.2}") }
}

fn number(text: Option<String>) -> String {
    format!("<td class=\"number\">{}</td>", text.unwrap_or_default())
}

/// The cells beside it have its numbers, so a screen reader can pass it over.
fn chart(shapes: &str) -> String {
    format!("<td><svg aria-hidden=\"true\">{shapes}</svg></td>")
}

fn name(name: Option<&str>) -> String {
    let Some(name) = name else { return "<td class=\"fault\">none</td>".to_owned() };
    let shown = shortened(tensile_library::from_macro_tile(name), LONGEST_NAME);
    format!("<td class=\"name\" title=\"{}\">{}</td>", escaped_attribute(name), escaped(&shown))
}
