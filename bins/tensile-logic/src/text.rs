//! Wording that several commands share.

use gfxspec_cli::Page;
use gfxspec_words::{grouped, joined, shortened};
use tensile_library::{Header, from_macro_tile};

/// A name goes on for hundreds of characters, and starts with the problem type.
const LONGEST_NAME: usize = 36;

/// "1024 x 512 x 1 x 256".
pub(crate) fn size(numbers: &[i64]) -> String {
    joined(numbers, " x ")
}

/// "1-64 x 512 x any x 256+".
pub(crate) fn range(bounds: &[i64]) -> String {
    let mut sides = Vec::new();
    for &[least, most] in bounds.as_chunks().0 {
        sides.push(match (least, most) {
            (-1, -1) => "any".to_owned(),
            (_, -1) => format!("{least}+"),
            _ if least == most => least.to_string(),
            _ => format!("{}-{most}", least.max(1)),
        });
    }
    sides.join(" x ")
}

/// Only a range has so many numbers, once the leading dimensions are off.
pub(crate) fn size_or_range(numbers: &[i64]) -> String {
    if numbers.len() == 8 { range(numbers) } else { size(numbers) }
}

/// From the macro tile on.
pub(crate) fn name(name: Option<&str>) -> String {
    shortened(from_macro_tile(name.unwrap_or_default()), LONGEST_NAME).into_owned()
}

pub(crate) fn figure(number: f64) -> String {
    if number.abs() >= 1000.0 { grouped(number.round()) } else { format!("{number:.2}") }
}

pub(crate) fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

/// "gfx942, 80 CUs".
pub(crate) fn gpu(header: &Header) -> String {
    let mut text = header.architecture.clone();
    if let Some(count) = header.cu_count {
        text += &format!(", {count} CUs");
    }
    match header.apu {
        Some(true) => text + ", APU",
        Some(false) => text + ", no APU",
        None => text,
    }
}

/// Below a table that shows only `shown` of `all` rows.
pub(crate) fn hint_at_rest(page: &mut Page, shown: usize, all: usize) {
    if all > shown {
        page.hint(format!("... and {} more; --format csv has all", grouped(all - shown)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_shows_only_the_bounds_that_it_has() {
        assert_eq!(size_or_range(&[1, 64, 512, 512, -1, -1, 256, -1]), "1-64 x 512 x any x 256+");
    }

    #[test]
    fn a_name_starts_at_its_tile() {
        assert_eq!(name(Some("Cijk_Alik_Bljk_SB_MT64x64x8_SN")), "MT64x64x8_SN");
        assert_eq!(name(Some("my_kernel")), "my_kernel");
    }
}
