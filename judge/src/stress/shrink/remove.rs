//! Passes that remove items from anywhere in a list.
//!
//! Nothing marks lists in a record. Lowering a size and seeing which sites lose draws shows what an
//! item is made of, for plain loops and for parallel arrays alike.

use std::collections::{HashMap, HashSet};

use super::{Draw, Shrinker, Site, Trial, by_site, edited, halvings};

/// Passes that try every single item wait until others have brought the draws down to this many.
const FEW_DRAWS: usize = 300;
/// With more draws than that, a pass gives up after this many removals in a row that lose the failure:
/// the input needs its size.
const REMOVALS_IN_VAIN: usize = 24;

/// What a site loses when a size is lowered.
struct Loss {
    site: Site,
    /// The site's draws after the size.
    places: Vec<usize>,
    count: usize,
}

impl<T: Trial> Shrinker<'_, T> {
    /// If the draw at `size` is a size, removes what items it can, in ever shorter runs.
    pub(super) fn remove_items(&mut self, size: usize) {
        if self.losses(size, 1).is_empty() {
            return;
        }
        self.sizes.insert(self.best.draws[size].site);
        self.truncate(size);
        for items in halvings(self.best.draws[size].value) {
            let mut hopeless = 0;
            while let Some(position) = self.remove_once(size, items, hopeless) {
                hopeless = position;
            }
        }
        self.remove_vertices(size);
    }

    /// Keeps only a short start. Short inputs run quickly, and one step may do the work of many.
    fn truncate(&mut self, size: usize) {
        let best = self.best.clone();
        let powers = (0..u64::BITS).map(|bit| 1 << bit);
        let lengths = std::iter::once(0).chain(powers);
        let shorter = lengths.take_while(|&length| length < best.draws[size].value / 2);
        self.adopt_first(shorter.map(|length| edited(&best.draws, &[size], |_| length)));
    }

    fn patience(&self) -> usize {
        match self.best.draws.len() {
            ..=FEW_DRAWS => usize::MAX,
            _ => REMOVALS_IN_VAIN,
        }
    }

    fn remove_once(&mut self, size: usize, items: u64, skipped: usize) -> Option<usize> {
        let losses = self.losses(size, items);
        let lowered = self.lowered(size, items)?;
        let removals = removals(&losses, items, lowered[size].site).skip(skipped);
        let candidates = (removals.take(self.patience())).map(|places| without(&lowered, &places));
        Some(skipped + self.adopt_first(candidates)?)
    }

    /// Where values name items, as in a tree or a permutation, removing one renumbers the rest.
    fn remove_vertices(&mut self, size: usize) {
        while self.best.draws.len() <= FEW_DRAWS
            && let Some(lowered) = self.lowered(size, 1)
            && let Some(after) = self.probe(&lowered)
        {
            let (old, new) = (widest(&lowered), widest(&after));
            let narrowed = |site| new.get(&site).is_some_and(|max| *max < old[&site]);
            let names: Vec<usize> = (size + 1..lowered.len())
                .filter(|&place| narrowed(lowered[place].site))
                .collect();
            let losses = self.losses(size, 1);
            let candidates = removals(&losses, 1, lowered[size].site).flat_map(|places| {
                let named = places.iter().filter(|place| names.contains(place));
                let named: Vec<u64> = named.map(|&place| lowered[place].value).collect();
                let merged = |(&gone, &heir): (&u64, &u64)| {
                    let renumbered = edited(&lowered, &names, |name| {
                        let name = if name == gone { heir } else { name };
                        name - u64::from(name > gone)
                    });
                    without(&renumbered, &places)
                };
                let pairs = named.iter().zip(named.iter().rev()).take(2);
                pairs.map(merged).collect::<Vec<_>>()
            });
            if self.adopt_first(candidates).is_none() {
                break;
            }
        }
    }

    /// Removes the draws from one visit of a site to the next: a turn of a loop that no size rules.
    pub(super) fn drop_stretches(&mut self) {
        let mut hopeless = 0;
        loop {
            let best = self.best.clone();
            let sites = by_site(&best.draws, 0);
            let turns = sites.iter().flat_map(|(_, places)| places.windows(2));
            let without =
                |turn: &[usize]| [&best.draws[..turn[0]], &best.draws[turn[1]..]].concat();
            match self.adopt_first(turns.skip(hopeless).take(self.patience()).map(without)) {
                Some(position) => hopeless += position,
                None => break,
            }
        }
    }

    fn lowered(&self, size: usize, items: u64) -> Option<Vec<Draw>> {
        let value = self.best.draws.get(size)?.value.checked_sub(items)?;
        Some(edited(&self.best.draws, &[size], |_| value))
    }

    fn losses(&mut self, size: usize, items: u64) -> Vec<Loss> {
        let lowered = self.lowered(size, items).filter(|_| !(self.stop)());
        let Some(after) = lowered.and_then(|lowered| self.probe(&lowered)) else {
            return Vec::new();
        };
        let left: HashMap<_, _> = by_site(&after, size + 1).into_iter().collect();
        let loss = |(site, places): (Site, Vec<usize>)| {
            let count = places
                .len()
                .checked_sub(left.get(&site).map_or(0, Vec::len))?;
            (count > 0).then_some(Loss {
                site,
                places,
                count,
            })
        };
        let sites = by_site(&self.best.draws, size + 1);
        sites.into_iter().filter_map(loss).collect()
    }
}

/// Guesses at the places of `items` neighbouring items.
fn removals(losses: &[Loss], items: u64, size_site: Site) -> impl Iterator<Item = Vec<usize>> {
    // Short runs start at every item, since turns may alternate; long ones lie end to end.
    let step = move |loss: &Loss| match items {
        _ if loss.site == size_site && loss.places.len() <= FEW_DRAWS => 1,
        2 => loss.count.div_ceil(2),
        _ => loss.count,
    };
    // The same rows of every list.
    let rows = (0..).map_while(move |run| {
        let blocks: Option<Vec<_>> = (losses.iter())
            .map(|loss| loss.places.get(run * step(loss)..)?.get(..loss.count))
            .collect();
        Some(blocks?.concat()).filter(|places| !places.is_empty())
    });
    // Items of unequal length, such as test cases: each runs from one first draw to the next.
    let uneven = losses.iter().take(1).flat_map(move |lead| {
        let runs = lead.places.windows(lead.count + 1).step_by(step(lead));
        runs.map(|run| (run[0]..run[lead.count]).collect())
    });
    // A column of a grid.
    let grids = losses
        .iter()
        .filter(move |loss| items == 1 && loss.count > 1);
    let columns = grids.flat_map(|Loss { places, count, .. }| {
        let width = places.len() / count;
        (0..width).map(move |column| places[column..].iter().step_by(width).copied().collect())
    });
    rows.chain(uneven).chain(columns)
}

fn without(draws: &[Draw], places: &[usize]) -> Vec<Draw> {
    let gone: HashSet<_> = places.iter().collect();
    let kept = (0..draws.len()).filter(|place| !gone.contains(place));
    kept.map(|place| draws[place]).collect()
}

fn widest(draws: &[Draw]) -> HashMap<Site, u64> {
    let mut widest = HashMap::new();
    for draw in draws {
        let max = widest.entry(draw.site).or_default();
        *max = draw.max.max(*max);
    }
    widest
}
