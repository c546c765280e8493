//! Parallel search whose result does not depend on the number of workers or on their timing.

use std::sync::Mutex;
use std::thread;

use crate::Cancelled;

/// The earliest of `items` for which `test` finds something: its position, and the find.
/// `test` may give up once its last argument is true: an earlier item has won.
pub fn first_hit<W: Send, I, T: Send>(
    workers: &mut [W],
    items: impl Iterator<Item = I> + Send,
    test: impl Fn(&mut W, I, Cancelled) -> Option<T> + Sync,
) -> Option<(usize, T)> {
    let useful = items.size_hint().1.unwrap_or(usize::MAX);
    let queue = Mutex::new(items.fuse().enumerate());
    let best = Mutex::new(None::<(usize, T)>);
    let work = |worker: &mut W| {
        // Items leave the queue in order, so all before a hit are already in some worker's hands.
        while best.lock().unwrap().is_none() {
            let Some((position, item)) = queue.lock().unwrap().next() else {
                break;
            };
            let beats = |best: &Option<(usize, T)>| best.as_ref().is_none_or(|b| position < b.0);
            if let Some(found) = test(worker, item, &|| !beats(&best.lock().unwrap())) {
                let mut best = best.lock().unwrap();
                if beats(&best) {
                    *best = Some((position, found));
                }
            }
        }
    };
    let (first, others) = workers.split_first_mut()?;
    thread::scope(|scope| {
        for worker in others.iter_mut().take(useful.saturating_sub(1)) {
            scope.spawn(|| work(worker));
        }
        work(first);
    });
    best.into_inner().unwrap()
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use super::*;

    #[test]
    fn an_earlier_hit_wins_though_it_ends_later() {
        let both_started = Barrier::new(2);
        let hit = first_hit(&mut [(), ()], 10.., |(), item, _| {
            if item == 13 || item == 14 {
                both_started.wait();
            }
            if item == 13 {
                thread::sleep(std::time::Duration::from_millis(20));
            }
            (item >= 13).then_some(item)
        });
        assert_eq!(hit, Some((3, 13)));
    }

    #[test]
    fn a_later_item_is_told_when_it_has_lost() {
        let both_started = Barrier::new(2);
        let hit = first_hit(&mut [(), ()], 0.., |(), item, is_overtaken| {
            both_started.wait();
            while item == 1 && !is_overtaken() {
                thread::yield_now();
            }
            Some(item)
        });
        assert_eq!(hit, Some((0, 0)));
    }
}
