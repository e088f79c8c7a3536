//! The frame of a report: one page that needs no other file and runs no script.
//!
//! ```
//! use gfxspec_html::{escaped, page};
//!
//! let body = format!("<p>{}</p>\n", escaped("a < b"));
//! let html = page("Overhead", "p { color: teal }", &body);
//! assert!(html.ends_with("<h1>Overhead</h1>\n<p>a &lt; b</p>\n</html>\n"));
//! ```

use std::borrow::Cow;

/// A cell of the class `number` is set to the right, and one of the class `chart` holds an `svg`.
const STYLE: &str = "
:root { color-scheme: light dark; font: 15px/1.5 system-ui, sans-serif }
body { max-width: 90rem; margin: 2rem auto; padding: 0 1rem }
h2 { margin: 2rem 0 0 }
p { margin: .25rem 0; opacity: .75 }
table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums }
th, td { padding: .3rem .6rem; text-align: left; border-bottom: 1px solid #8884; white-space: nowrap }
.number { text-align: right }
.chart { width: 22% }
.fault { color: #d8322f; font-weight: 600; opacity: 1 }
svg { display: block; width: 100%; height: 18px; overflow: visible }
rect { fill: #2f7ed8 }
rect.noise { fill: #999 }
line { stroke: currentColor; stroke-width: 1.5 }
line.zero { stroke: #888; stroke-width: 1 }
";

/// A whole page. `title` is text; `style` is CSS that is added to the shared, and `body` is HTML.
pub fn page(title: &str, style: &str, body: &str) -> String {
    let title = escaped(title);
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width\">\n\
         <title>{title}</title>\n<style>{STYLE}{style}</style>\n<h1>{title}</h1>\n{body}</html>\n"
    )
}

/// Text, as it must be written between tags.
pub fn escaped(text: &str) -> Cow<'_, str> {
    html_escape::encode_text(text)
}

/// Text, as it must be written in an attribute's double quotes.
pub fn escaped_attribute(text: &str) -> Cow<'_, str> {
    html_escape::encode_double_quoted_attribute(text)
}

/// The ends of a chart of bars that start at 0.
#[derive(Clone, Copy, Debug)]
pub struct Scale {
    low: f64,
    high: f64,
}

impl Scale {
    /// The narrowest that shows all the values, 0 and 1.
    pub fn around(values: impl IntoIterator<Item = f64>) -> Self {
        let mut scale = Self { low: 0.0, high: 1.0 };
        for value in values {
            scale.low = scale.low.min(value);
            scale.high = scale.high.max(value);
        }
        scale
    }

    /// The heading of the chart's column, for values in percent.
    pub fn heading(self) -> String {
        format!("<th class=\"chart\">{:+.0}% to {:+.0}%</th>", self.low, self.high)
    }

    /// Where a value lies, in percent of the chart's width.
    pub fn position(self, value: f64) -> f64 {
        (value - self.low) / (self.high - self.low) * 100.0
    }

    /// The shapes of a bar from 0 to `value`, and of the line at 0. `class` may be empty.
    pub fn bar(self, value: f64, class: &str) -> String {
        let zero = self.position(0.0);
        let tip = self.position(value);
        let left = zero.min(tip);
        let width = (tip - zero).abs();
        let class = if class.is_empty() { String::new() } else { format!(" class=\"{class}\"") };
        let bar = format!(r#"<rect{class} x="{left:.2}%" y="2" width="{width:.2}%" height="14"/>"#);
        bar + &format!(r#"<line class="zero" x1="{zero:.2}%" x2="{zero:.2}%" y1="-5" y2="23"/>"#)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_negative_bar_ends_at_zero() {
        let bar = Scale::around([-10.0, 30.0]).bar(-5.0, "");
        assert!(bar.starts_with(r#"<rect x="12.50%" y="2" width="12.50%""#), "{bar}");
    }

    #[test]
    fn a_title_stays_text() {
        assert!(!page("</title><script>", "", "").contains("<script>"));
    }
}
