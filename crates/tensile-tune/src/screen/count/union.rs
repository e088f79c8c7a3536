//! The size of a union of products, without listing its points.

use std::collections::{BTreeMap, BTreeSet};

use super::loose::FinalValue;

/// A set of values for each dimension. It stands for every combination of them.
pub(super) type Product = Vec<BTreeSet<FinalValue>>;

/// For each product, how many of its points no earlier one has.
pub(super) fn added_points(products: &[&Product]) -> Vec<u128> {
    let dimensions = products.first().map_or(0, |product| product.len());
    // The points are built up one dimension at a time. Those that lie in the same products so far
    // need not be told apart: this says how many there are, by the positions of those products.
    let mut points: BTreeMap<Vec<usize>, u128> = BTreeMap::new();
    points.insert((0..products.len()).collect(), 1);
    for dimension in 0..dimensions {
        let mut longer_points = BTreeMap::new();
        for (holders, count) in points {
            for holders in holders_by_value(products, &holders, dimension).into_values() {
                *longer_points.entry(holders).or_default() += count;
            }
        }
        points = longer_points;
    }

    let mut added = vec![0; products.len()];
    for (holders, count) in points {
        if let Some(&earliest) = holders.first() {
            added[earliest] += count;
        }
    }
    added
}

/// For each value in one dimension, those of the `holders` that have it.
fn holders_by_value(
    products: &[&Product],
    holders: &[usize],
    dimension: usize,
) -> BTreeMap<FinalValue, Vec<usize>> {
    let mut by_value: BTreeMap<FinalValue, Vec<usize>> = BTreeMap::new();
    for &holder in holders {
        for &value in &products[holder][dimension] {
            by_value.entry(value).or_default().push(holder);
        }
    }
    by_value
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn check(products: &[[&[i32]; 2]], expected: &[u128]) {
        let mut owned: Vec<Product> = Vec::new();
        for sides in products {
            let sides = sides.map(|side| side.iter().map(|&value| FinalValue::of(value)).collect());
            owned.push(sides.to_vec());
        }
        assert_eq!(added_points(&owned.iter().collect::<Vec<_>>()), expected);
    }

    #[test]
    fn one_product_adds_all_its_points() {
        check(&[[&[1, 2, 3], &[1, 2]]], &[6]);
    }

    #[test]
    fn a_shared_point_goes_to_the_earlier_product() {
        check(&[[&[1, 2], &[1, 2]], [&[2, 3], &[2, 3]]], &[4, 3]);
    }

    #[test]
    fn a_product_that_several_others_cover_adds_nothing() {
        check(&[[&[1], &[1, 2]], [&[2], &[1, 2]], [&[1, 2], &[2]]], &[2, 2, 0]);
    }
}
