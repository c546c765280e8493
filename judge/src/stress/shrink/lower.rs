//! Passes that make values smaller.

use super::{Draw, Shrinker, Site, Trial, edited, halvings};

/// How many later draws each one is paired with.
const PARTNERS: usize = 4;

impl<T: Trial> Shrinker<'_, T> {
    /// Zeroes a site's draws in ever shorter runs, which clears a long list in few steps.
    pub(super) fn flatten(&mut self, site: Site) {
        let count = self.places(|draw| draw.site == site).len();
        for run in halvings(count.next_power_of_two() as u64).filter(|&run| run > 1) {
            let mut done = 0;
            loop {
                let (best, places) = (self.best.clone(), self.places(|draw| draw.site == site));
                let runs = places.chunks(run as usize).skip(done);
                match self.adopt_first(runs.map(|run| edited(&best.draws, run, |_| 0))) {
                    Some(position) => done += position + 1,
                    None => break,
                }
            }
        }
    }

    pub(super) fn lower(&mut self, place: usize) {
        if let Some(draw) = self.best.draws.get(place) {
            self.slide(&[place], None, draw.value);
        }
    }

    /// Values that matter through their order or equality must go down together.
    pub(super) fn lower_levels(&mut self) {
        let sizes = self.sizes.clone();
        let is_value = |draw: &Draw| !sizes.contains(&draw.site);
        let mut settled = 0;
        while !(self.stop)() {
            let values = self.best.draws.iter().filter(|draw| is_value(draw));
            let Some(level) = values.map(|draw| draw.value).filter(|&v| v > settled).min() else {
                break;
            };
            let from_level = self.places(|draw| is_value(draw) && draw.value >= level);
            if !self.slide(&from_level, None, level - settled) {
                let at_level = self.places(|draw| is_value(draw) && draw.value == level);
                self.slide(&at_level, None, level);
                settled = level;
            }
        }
    }

    /// Lowers a value while keeping its difference from a neighbour, or their sum.
    pub(super) fn lower_pairs(&mut self) {
        for first in self.places(|draw| draw.value > 0) {
            for second in first + 1..=first + PARTNERS {
                let Some(&partner) = self.best.draws.get(second).filter(|_| !(self.stop)()) else {
                    break;
                };
                let value = self.best.draws[first].value;
                if !self.slide(&[first, second], None, value.min(partner.value)) {
                    let room = partner.max.saturating_sub(partner.value);
                    self.slide(&[first], Some(second), value.min(room));
                }
            }
        }
    }

    /// Takes as much as it can, up to `most`, from each of `down`, and gives it to `up`.
    fn slide(&mut self, down: &[usize], up: Option<usize>, most: u64) -> bool {
        let (base, steps) = (self.best.clone(), self.steps);
        let moved = |amount: u64| {
            let lowered = edited(&base.draws, down, |value| value - amount);
            edited(&lowered, up.as_slice(), |value| value + amount)
        };
        // Failures are rarely monotonic, so first try leaving little, then taking little.
        let left = (0..4).chain((1..16).map(|power| 1 << (2 * power)));
        let amounts: Vec<u64> = left
            .filter_map(|left| most.checked_sub(left))
            .chain([most / 2, 2, 1])
            .filter(|amount| (1..=most).contains(amount))
            .collect();
        let Some(position) = self.adopt_first(amounts.iter().map(|&amount| moved(amount))) else {
            return false;
        };
        // Every stride but the last is even, which keeps a number's parity and its sign.
        let mut taken = amounts[position];
        for stride in halvings(most - taken) {
            if stride <= most - taken && self.adopt(moved(taken + stride)) {
                taken += stride;
            }
        }
        self.steps > steps
    }

    fn places(&self, wanted: impl Fn(&Draw) -> bool) -> Vec<usize> {
        let draws = &self.best.draws;
        (0..draws.len()).filter(|&at| wanted(&draws[at])).collect()
    }
}
