//! Chooses some of many **sites**, so that every **client** has one of its options among them.
//!
//! It is the greedy rule for a weighted set cover. A client is worth the cost of its cheapest option, which is what
//! it would take to serve it alone. A site's **yield** is the worth of the clients that it would newly serve, over its
//! own cost. The site with the greatest yield is taken, again and again.
//!
//! Suppose that one client can use `a` or `b`, and another `b` or `c`. The costs are 10, 12 and 10. Each client is worth
//! 10, so `a` and `c` yield 1, and `b` yields 20 / 12. Taking `b` serves both for 12, where they would have spent 20.

use std::collections::BinaryHeap;

const STEPS_A_POLL: usize = 1 << 12;

/// Lists of numbers, laid end to end.
pub(super) struct Lists {
    /// Where each begins, and where the last ends.
    bounds: Vec<u32>,
    items: Vec<u32>,
}

impl Lists {
    pub fn new() -> Lists {
        Lists {
            bounds: vec![0],
            items: Vec::new(),
        }
    }

    pub fn push(&mut self, list: impl Iterator<Item = u32>) {
        self.items.extend(list);
        self.bounds.push(self.items.len() as u32);
    }

    pub fn len(&self) -> usize {
        self.bounds.len() - 1
    }

    /// How many numbers they have in all.
    pub fn listed(&self) -> u64 {
        self.items.len() as u64
    }

    fn get(&self, list: usize) -> impl Iterator<Item = usize> {
        let items = &self.items[self.bounds[list] as usize..self.bounds[list + 1] as usize];
        items.iter().map(|&item| item as usize)
    }

    /// For each number below `count`, the lists that have it.
    fn inverted(&self, count: usize) -> Lists {
        let mut bounds = vec![0; count + 1];
        for &item in &self.items {
            bounds[item as usize] += 1;
        }
        for item in 1..=count {
            bounds[item] += bounds[item - 1];
        }
        // Each bound is now an end, and moves down to the beginning as its list is filled.
        let mut items = vec![0; self.items.len()];
        for list in 0..self.len() {
            for item in self.get(list) {
                bounds[item] -= 1;
                items[bounds[item] as usize] = list as u32;
            }
        }
        Lists { bounds, items }
    }
}

/// The sites that are taken, the greatest yield first. Each client has a list of different `options`, and each
/// site one of the `costs`, which are positive. Gives `None` if `goes_on` says to stop.
pub(super) fn cover(
    options: &Lists,
    costs: &[f32],
    mut goes_on: impl FnMut() -> bool,
) -> Option<Vec<usize>> {
    let clients = options.inverted(costs.len());
    let cheapest = |client: usize| {
        options
            .get(client)
            .map(|site| costs[site])
            .fold(f32::MAX, f32::min)
    };
    let worths: Vec<f32> = (0..options.len()).map(cheapest).collect();
    // How many of each client's options are taken.
    let mut served = vec![0_u8; options.len()];
    // The bits of positive numbers are in the same order as the numbers.
    let yield_of = |site: usize, served: &[u8]| {
        let waiting = clients.get(site).filter(|&client| served[client] == 0);
        let worth = waiting.fold(0.0, |worth, client| worth + worths[client]);
        (worth / costs[site]).to_bits()
    };
    // A waiting client's cheapest option yields at least 1, so no site that yields less is needed.
    let least_yield = 1.0_f32.to_bits();
    let mut is_stopped_at = |step: usize| step.is_multiple_of(STEPS_A_POLL) && !goes_on();
    let mut queue = BinaryHeap::new();
    for site in 0..costs.len() {
        let first_yield = yield_of(site, &served);
        queue.extend((first_yield >= least_yield).then_some((first_yield, site as u32)));
        if is_stopped_at(site) {
            return None;
        }
    }

    let mut taken = Vec::new();
    while let Some((old_yield, site)) = queue.pop() {
        if is_stopped_at(queue.len()) {
            return None;
        }
        // Yields only fall, so one that has not is still the greatest.
        let new_yield = yield_of(site as usize, &served);
        if new_yield == old_yield {
            clients
                .get(site as usize)
                .for_each(|client| served[client] += 1);
            taken.push(site as usize);
        } else if new_yield >= least_yield {
            queue.push((new_yield, site));
        }
    }

    // Later sites may have served all the clients of an earlier one.
    taken.retain(|&site| {
        let is_needed = clients.get(site).any(|client| served[client] == 1);
        if !is_needed {
            clients.get(site).for_each(|client| served[client] -= 1);
        }
        is_needed
    });
    Some(taken)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lists(options: &[Vec<u32>]) -> Lists {
        let mut lists = Lists::new();
        options
            .iter()
            .for_each(|list| lists.push(list.iter().copied()));
        lists
    }

    #[test]
    fn a_shared_site_is_taken_only_where_it_saves() {
        let options = lists(&[vec![0, 1], vec![1, 2]]);
        assert_eq!(cover(&options, &[10.0, 12.0, 10.0], || true), Some(vec![1]));
        assert_eq!(
            cover(&options, &[10.0, 21.0, 10.0], || true),
            Some(vec![2, 0])
        );
        assert_eq!(cover(&options, &[10.0, 21.0, 10.0], || false), None);
    }

    #[test]
    fn every_client_is_served_for_no_more_than_alone() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..200 {
            let costs: Vec<f32> = (0..30).map(|_| random.u8(1..) as f32).collect();
            let options: Vec<Vec<u32>> = (0..20)
                .map(|at| random.choose_multiple(0..30, 1 + at % 5))
                .collect();
            let taken = cover(&lists(&options), &costs, || true).unwrap();
            let is_taken = |&site: &u32| taken.contains(&(site as usize));
            assert!(options.iter().all(|list| list.iter().any(is_taken)));
            let cheapest = |list: &Vec<u32>| {
                list.iter()
                    .map(|&at| costs[at as usize])
                    .fold(f32::MAX, f32::min)
            };
            let spent: f32 = taken.iter().map(|&site| costs[site]).sum();
            assert!(spent <= options.iter().map(cheapest).sum());
        }
    }
}
