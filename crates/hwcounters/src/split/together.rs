//! Counters that share a pass. The search places each such set as though it were one counter.

use super::search::Demand;

/// Sets of counters, in the order of the first of each. A counter that is tied to none is one too.
pub(super) struct Units<'a> {
    /// By counter, its unit.
    of_counter: Vec<usize>,
    /// By unit.
    pub(super) demands: Vec<Vec<Demand<'a>>>,
}

impl<'a> Units<'a> {
    /// `groups` have the positions of counters. Two that share a counter become one unit.
    pub(super) fn new(groups: &[Vec<usize>], demands: &[Vec<Demand<'a>>]) -> Self {
        // By counter, the first counter that it is tied to.
        let mut leaders: Vec<usize> = (0..demands.len()).collect();
        for group in groups {
            let joined: Vec<usize> = group.iter().map(|&counter| leaders[counter]).collect();
            let Some(&first) = joined.iter().min() else { continue };
            for leader in &mut leaders {
                if joined.contains(leader) {
                    *leader = first;
                }
            }
        }

        let mut units = Self { of_counter: Vec::new(), demands: Vec::new() };
        for (counter, leader) in leaders.into_iter().enumerate() {
            let unit = if leader == counter {
                units.demands.push(Vec::new());
                units.demands.len() - 1
            } else {
                units.of_counter[leader]
            };
            units.of_counter.push(unit);
            units.demands[unit].extend_from_slice(&demands[counter]);
        }
        units
    }

    /// The counters of a unit.
    pub(super) fn members(&self, unit: usize) -> impl Iterator<Item = usize> {
        (0..self.of_counter.len()).filter(move |&counter| self.of_counter[counter] == unit)
    }

    /// The pass of each counter, from that of each unit.
    pub(super) fn spread(&self, pass_of_unit: &[usize]) -> Vec<usize> {
        self.of_counter.iter().map(|&unit| pass_of_unit[unit]).collect()
    }
}
