//! Makes a failing input small by editing the draws that generated it.
//!
//! Every candidate goes through the generator, so it is valid. It replaces the best so far when it
//! is simpler and still fails. Passes only propose; none of them has to be right.

mod lower;
mod redraw;
mod remove;
#[cfg(test)]
mod tests;

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex};

use super::draws::{self, Draw, Sample, Site};
use super::race::first_hit;

/// One worker's means of trying a candidate.
pub trait Trial: Send {
    type Failure: Send;

    /// Runs the generator on a script. `None` if it refuses.
    fn generate(&mut self, script: &str) -> Option<Sample>;

    /// How the solution fails on the input generated last, if it does.
    fn refute(&mut self) -> Option<Self::Failure>;
}

/// Shrinks until no pass helps or `stop` turns true. `improved` hears of each simpler failure.
pub fn shrink<T: Trial>(
    workers: &mut [T],
    failing: Sample,
    stop: &(dyn Fn() -> bool + Sync),
    improved: &mut dyn FnMut(T::Failure),
) {
    let mut shrinker = Shrinker {
        workers,
        stop,
        improved,
        allowed_draws: 2 * failing.draws.len() + 100,
        best: Arc::new(failing),
        steps: 0,
        sizes: HashSet::new(),
        in_vain: Mutex::default(),
    };
    // Cheapest first; any gain starts over.
    let passes = [
        Shrinker::shrink_each_site,
        Shrinker::drop_stretches,
        Shrinker::lower_levels,
        Shrinker::lower_pairs,
        Shrinker::redraw,
    ];
    while passes.iter().any(|pass| {
        let steps = shrinker.steps;
        if !stop() {
            pass(&mut shrinker);
        }
        shrinker.steps > steps
    }) {}
}

struct Shrinker<'a, T: Trial> {
    workers: &'a mut [T],
    stop: &'a (dyn Fn() -> bool + Sync),
    improved: &'a mut dyn FnMut(T::Failure),
    allowed_draws: usize,
    best: Arc<Sample>,
    steps: usize,
    /// Sites seen to decide how many draws follow, such as a list's length.
    sizes: HashSet<Site>,
    /// Fingerprints of scripts and of inputs that led nowhere.
    in_vain: Mutex<HashSet<u64>>,
}

impl<T: Trial> Shrinker<'_, T> {
    /// Sites with few draws go first: they hold the sizes, where one step removes the most.
    fn shrink_each_site(&mut self) {
        let mut sites = by_site(&self.best.draws, 0);
        sites.sort_by_key(|(_, places)| places.len());
        for (site, _) in sites {
            self.flatten(site);
            let mut next = 0;
            while let Some(place) = self.next_nonzero(site, next) {
                self.remove_items(place);
                self.lower(place);
                next = place + 1;
            }
        }
    }

    fn next_nonzero(&self, site: Site, from: usize) -> Option<usize> {
        let draws = &self.best.draws;
        let is_next = |&place: &usize| draws[place].site == site && draws[place].value > 0;
        (from..draws.len()).find(is_next).filter(|_| !(self.stop)())
    }

    /// Takes the first candidate that is simpler and fails, and gives its position.
    fn adopt_first(&mut self, candidates: impl Iterator<Item = Vec<Draw>> + Send) -> Option<usize> {
        let (stop, best, in_vain) = (self.stop, &self.best, &self.in_vain);
        let allowed_draws = self.allowed_draws;
        let is_new = |fingerprint| !in_vain.lock().unwrap().contains(&fingerprint);
        let attempt = |trial: &mut T, script: &str| {
            let sample = trial.generate(script)?;
            if !sample.is_simpler_than(best) || !is_new(sample.fingerprint) {
                return None;
            }
            let failure = trial.refute();
            if failure.is_none() {
                in_vain.lock().unwrap().insert(sample.fingerprint);
            }
            Some((sample, failure?))
        };
        let candidates = candidates.take_while(|_| !stop());
        let (position, (sample, failure)) =
            first_hit(self.workers, candidates, |trial, draws, _| {
                let script = draws::script(&draws, allowed_draws);
                let fingerprint = draws::fingerprint(&script);
                if draws == best.draws || !is_new(fingerprint) {
                    return None;
                }
                attempt(trial, &script).or_else(|| {
                    in_vain.lock().unwrap().insert(fingerprint);
                    None
                })
            })?;
        self.best = Arc::new(sample);
        self.steps += 1;
        (self.improved)(failure);
        Some(position)
    }

    fn adopt(&mut self, candidate: Vec<Draw>) -> bool {
        self.adopt_first(std::iter::once(candidate)).is_some()
    }

    /// The draws that the generator really makes when it is offered these.
    fn probe(&mut self, draws: &[Draw]) -> Option<Vec<Draw>> {
        let script = draws::script(draws, self.allowed_draws);
        Some(self.workers.first_mut()?.generate(&script)?.draws)
    }
}

/// Each site's places from `start` on, with the sites in order of appearance.
fn by_site(draws: &[Draw], start: usize) -> Vec<(Site, Vec<usize>)> {
    let mut sites: Vec<(Site, Vec<usize>)> = Vec::new();
    let mut index_of = HashMap::new();
    for (place, draw) in draws.iter().enumerate().skip(start) {
        let index = *index_of.entry(draw.site).or_insert_with(|| {
            sites.push((draw.site, Vec::new()));
            sites.len() - 1
        });
        sites[index].1.push(place);
    }
    sites
}

/// `draws` with the values at `places` changed.
fn edited(draws: &[Draw], places: &[usize], edit: impl Fn(u64) -> u64) -> Vec<Draw> {
    let mut draws = draws.to_vec();
    for &place in places {
        draws[place].value = edit(draws[place].value);
    }
    draws
}

/// The powers of two up to `limit`, largest first.
fn halvings(limit: u64) -> impl Iterator<Item = u64> {
    let powers = (0..u64::BITS).rev().map(|bit| 1 << bit);
    powers.filter(move |&power| power <= limit)
}
