//! Finding a product by the name that a tool prints for it.
//!
//! | tool | prints |
//! |---|---|
//! | amd-smi, PyTorch | `AMD Instinct MI300X VF` |
//! | lspci | `Navi 31 [Radeon RX 7900 XT/7900 XTX]` |
//! | rocminfo | `AMD RYZEN AI MAX+ 395 w/ Radeon 8060S` |

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::Product;

const TRADEMARKS: [&str; 4] = ["(tm)", "(r)", "™", "®"];
const BRAND_WORDS: [&str; 6] = ["amd", "instinct", "radeon", "pro", "graphics", "igpu"];

/// Endings that tell how a card is mounted or shared, and leave its processor the same.
const VARIANTS: [&str; 5] = ["vf", "hf", "oam", "mxgpu", "dualslot"];

/// Chips whose names AMD used again for products with other chips in them: the Radeon Vega 10
/// Graphics is a gfx902, and has ten compute units.
const REUSED_CHIP_NAMES: [&str; 3] = ["vega10", "vega12", "vega20"];

/// What lspci prints between a device's slot and its name.
const LSPCI_VENDOR: &str = "[AMD/ATI]";

static BY_KEY: LazyLock<HashMap<String, Product>> =
    LazyLock::new(|| Product::all().map(|product| (key(product.name()), product)).collect());

/// The product of a name in any of the forms above.
pub(crate) fn product_as_printed(name: &str) -> Option<Product> {
    candidates(name).iter().find_map(|candidate| product_or_variant(candidate))
}

/// The product of one plain name, whatever its brand words and separators.
pub(crate) fn product(name: &str) -> Option<Product> {
    if is_reused_chip_name(name) {
        return None;
    }
    let found = BY_KEY.get(&key(name)).or_else(|| BY_KEY.get(&key_of_glued_words(name)));
    found.copied()
}

/// What is left of a name without its letter case, its brand words and its separators.
pub(crate) fn key(name: &str) -> String {
    let mut words = words(name);
    words.retain(|word| !BRAND_WORDS.contains(&word.as_str()));
    // `Radeon AI PRO R9700`. In `Ryzen AI 7 350` the word tells two series apart.
    if words.first().is_some_and(|word| word == "ai") {
        words.remove(0);
    }
    words.concat()
}

/// Whether this is a product such as the `Radeon Pro Vega 20`, which only looks like a chip.
pub(crate) fn is_reused_chip_name(name: &str) -> bool {
    let lower = name.to_lowercase();
    let is_branded = ["radeon", "pro", "graphics"].iter().any(|word| lower.contains(word));
    is_branded
        && (REUSED_CHIP_NAMES.contains(&key(name).as_str())
            || REUSED_CHIP_NAMES.contains(&key_of_glued_words(name).as_str()))
}

/// Whether the GPU is only called `AMD Radeon Graphics`, as the driver calls any that it does not list.
pub(crate) fn is_nameless(name: &str) -> bool {
    let Some(gpu) = candidates(name).into_iter().next() else { return false };
    key(&gpu).is_empty() && words(&gpu).iter().any(|word| word == "radeon")
}

/// The device's name, of a whole line of lspci. Any other text stays as it is.
pub(crate) fn without_lspci_vendor(text: &str) -> &str {
    match text.split_once(LSPCI_VENDOR) {
        Some((_, device)) if !device.contains(LSPCI_VENDOR) => {
            device.split(" (rev ").next().unwrap_or(device).trim()
        }
        _ => text,
    }
}

/// The plain names within a printed one, the most telling first.
fn candidates(name: &str) -> Vec<String> {
    let name = name.to_lowercase();
    // The product goes first, since lspci calls the MI355X's chip by the MI300X's name.
    if let Some((chip, rest)) = name.split_once('[')
        && let Some((products, _)) = rest.split_once(']')
    {
        let chip_words: Vec<&str> = first_name(chip).split_whitespace().take(2).collect();
        return vec![first_name(products).to_owned(), chip_words.join(" ")];
    }
    if let Some((cpu, gpu)) = name.split_once(" w/").or(name.split_once(" with ")) {
        return vec![first_name(gpu).to_owned(), first_name(cpu).to_owned()];
    }
    vec![first_name(&name).to_owned()]
}

fn first_name(names: &str) -> &str {
    names.split('/').next().unwrap_or(names)
}

/// The whole name is tried first, since the RX 6750 GRE's memory size decides its processor.
fn product_or_variant(name: &str) -> Option<Product> {
    // `MI300X HF VF` has two endings. No real name has more than three.
    const MOST_ENDINGS: usize = 3;
    let mut words = words(name);
    for _ in 0..=MOST_ENDINGS {
        if let Some(found) = product(&words.join(" ")) {
            return Some(found);
        }
        let ending = words_of_ending(&words)?;
        words.truncate(words.len() - ending);
    }
    None
}

/// How many of the last words make a variant or a memory size: `48GB` is one, `Dual Slot` two.
fn words_of_ending(words: &[String]) -> Option<usize> {
    for count in [1, 2] {
        let start = words.len().checked_sub(count)?;
        let ending = words[start..].concat();
        let is_size = ending.strip_suffix("gb").is_some_and(|size| size.parse::<u16>().is_ok());
        if is_size || VARIANTS.contains(&ending.as_str()) {
            return Some(count);
        }
    }
    None
}

fn words(name: &str) -> Vec<String> {
    let mut text = name.to_lowercase().replace(['-', '_'], " ");
    for mark in TRADEMARKS {
        text = text.replace(mark, " ");
    }
    text.split_whitespace().map(str::to_owned).collect()
}

/// The key of a name such as `RadeonProW7900`.
fn key_of_glued_words(name: &str) -> String {
    let glued = words(name).concat();
    let mut key = glued.as_str();
    while let Some(rest) = BRAND_WORDS.iter().find_map(|word| key.strip_prefix(word)) {
        key = rest;
    }
    key.to_owned()
}
