use std::collections::VecDeque;

use cplib::structures::*;

use crate::*;

#[test]
fn questions_on_ranges_agree_with_a_scan() {
    for_seeds(300, |rng| {
        let (len, limit) = (rng.pick(&[0, 1, 5, 32, 64, 70]), rng.pick(&[0, 2, 8, 99]));
        let values = rng.vec(len, || rng.range(-limit..=limit));
        let (table, matrix) = (
            SparseTable::new(&values, i32::min),
            WaveletMatrix::new(&values),
        );
        for range in rng.vec(30, || some_range(rng, len)) {
            let (part, bound) = (
                sorted(&values[range.clone()]),
                rng.range(-limit - 1..=limit + 1),
            );
            if let Some(&&least) = part.first() {
                assert_eq!(table.fold(range.clone()), least);
            }
            let rank = rng.range(0..=part.len());
            assert_eq!(matrix.nth(range.clone(), rank), part.get(rank).copied());
            let below = |bound| part.iter().filter(|&&&value| value < bound).count();
            assert_eq!(matrix.count_below(range.clone(), &bound), below(bound));
            assert_eq!(matrix.count_at_most(range, &bound), below(bound + 1));
        }
    });
}

#[test]
fn a_multiset_is_a_sorted_list() {
    for_seeds(8, |rng| {
        let limit = rng.pick(&[3, 300, 100_000]);
        let mut list = sorted(rng.vec(rng.pick(&[0, 700]), || rng.range(0..limit)));
        let mut set = Multiset::from_iter(list.iter().rev().copied());
        // It grows until buckets split, shrinks to nothing, and grows again.
        for (steps, growth) in [(1500, 0.9), (2500, 0.05), (300, 0.8)] {
            for _ in 0..steps {
                let mut value = rng.range(-1..=limit);
                let (below, through) = (
                    list.partition_point(|&x| x < value),
                    list.partition_point(|&x| x <= value),
                );
                assert_eq!(
                    (set.count_below(&value), set.count_at_most(&value)),
                    (below, through)
                );
                assert_eq!(
                    (set.count(&value), set.contains(&value)),
                    (through - below, through > below)
                );
                assert_eq!(
                    (set.at_most(&value), set.at_least(&value)),
                    (list[..through].last(), list.get(below))
                );
                let rank = rng.range(0..list.len() + 2);
                assert_eq!((set.nth(rank), set.len()), (list.get(rank), list.len()));
                if rng.chance(growth) {
                    list.insert(below, value);
                    set.insert(value);
                    continue;
                }
                if rng.chance(0.9) {
                    value = *list.get(rank).unwrap_or(&value);
                }
                let removed = list.binary_search(&value).map(|at| list.remove(at));
                assert_eq!(set.remove(&value), removed.is_ok());
            }
            assert!(set.iter().eq(&list) && set.nth(usize::MAX).is_none());
        }
    });
}

#[test]
fn a_bit_set_is_a_list_of_bools() {
    for_seeds(300, |rng| {
        let size = rng.pick(&[0, 1, 63, 64, 65, 128, 200]);
        let [(a, x), (b, y)] = [0.5, 0.03].map(|share| {
            let (bools, mut set) = (rng.vec(size, || rng.chance(share)), BitSet::new(size));
            (0..size)
                .filter(|_| rng.chance(0.5))
                .for_each(|i| set.insert(i));
            (0..size).for_each(|i| set.set(i, bools[i]));
            (bools, set)
        });
        let is = |set: BitSet, holds: &dyn Fn(usize) -> bool| {
            let members: Vec<_> = (0..size).filter(|&i| holds(i)).collect();
            assert_eq!(
                (Vec::from_iter(set.iter()), set.count()),
                (members.clone(), members.len())
            );
            assert!((0..size + 70).filter(|&i| set.contains(i)).eq(members));
        };
        is(&x & &y, &|i| a[i] & b[i]);
        is(&x | &y, &|i| a[i] | b[i]);
        is(&x ^ &y, &|i| a[i] ^ b[i]);
        is(!&y, &|i| !b[i]);
        for by in [0, 64, rng.range(0..300)] {
            is(&x << by, &|i| i >= by && a[i - by]);
            is(&x >> by, &|i| i + by < size && a[i + by]);
            assert_eq!(y.next_from(by), (by..size).find(|&i| b[i]));
        }
    });
}

#[test]
fn potentials_are_those_of_relabelling() {
    for_seeds(300, |rng| {
        let n = rng.range(1..=12);
        let (mut facts, mut known) = (
            PotentialUnionFind::new(n),
            Vec::from_iter((0..n).map(|v| (v, 0))),
        );
        for _ in 0..30 {
            let (a, b, difference) = (rng.range(0..n), rng.range(0..n), rng.range(-2..=2));
            let ((group, x), (other, y)) = (known[a], known[b]);
            assert_eq!(facts.difference(a, b), (group == other).then_some(x - y));
            assert_eq!(facts.leader(a) == facts.leader(b), group == other);
            assert_eq!(
                facts.size(a),
                known.iter().filter(|entry| entry.0 == group).count()
            );
            assert_eq!(
                facts.merge(a, b, difference),
                group != other || x - y == difference
            );
            for entry in known
                .iter_mut()
                .filter(|entry| entry.0 == group && group != other)
            {
                *entry = (other, entry.1 - x + y + difference);
            }
        }
    });
}

#[test]
fn a_rollback_restores_a_copy() {
    for_seeds(300, |rng| {
        let n = rng.range(1..=12);
        let (mut sets, mut labels, mut saved) =
            (RollbackUnionFind::new(n), Vec::from_iter(0..n), Vec::new());
        for _ in 0..40 {
            saved.push((sets.checkpoint(), labels.clone()));
            if rng.chance(0.1) {
                saved.truncate(rng.range(1..=saved.len()));
                let (checkpoint, copy) = saved.pop().unwrap();
                sets.rollback(checkpoint);
                labels = copy;
            }
            let (a, b) = (rng.range(0..n), rng.range(0..n));
            let (from, to) = (labels[a], labels[b]);
            assert_eq!(
                sets.size(a),
                labels.iter().filter(|&&label| label == from).count()
            );
            assert_eq!(
                sets.set_count(),
                (0..n).filter(|label| labels.contains(label)).count()
            );
            assert_eq!(
                (sets.same(a, b), sets.merge(a, b)),
                (from == to, from != to)
            );
            labels
                .iter_mut()
                .filter(|label| **label == from)
                .for_each(|label| *label = to);
        }
    });
}

#[test]
fn the_lowest_line_is_the_lowest_of_all() {
    for_seeds(400, |rng| {
        let (reach, steepest) = rng.pick(&[(6, 5), (1 << 30, 1 << 30), (i64::MAX, 0)]);
        let span = || rng.range(-reach..=0)..=rng.range(0..=reach);
        let (domain, mut lines) = (span(), Vec::new());
        let mut tree = LiChaoTree::new(domain.clone());
        for _ in 0..20 {
            let (slope, offset) = (
                rng.range(-steepest..=steepest),
                rng.range(-reach / 2..=reach / 2) * steepest.max(1),
            );
            let mut counts = rng.range(-reach..=reach)..=rng.range(-reach..=reach);
            if rng.chance(0.3) {
                counts = domain.clone();
                tree.add_line(slope, offset);
            } else {
                tree.add_segment(slope, offset, counts.clone());
            }
            let places = [*counts.start(), *counts.end(), rng.range(domain.clone())];
            lines.push((slope, offset, counts));
            for x in places.into_iter().filter(|x| domain.contains(x)) {
                let there = lines.iter().filter(|line| line.2.contains(&x));
                assert_eq!(tree.min(x), there.map(|line| line.0 * x + line.1).min());
            }
        }
    });
}

#[test]
fn the_window_visits_each_range_in_few_moves() {
    let rng = Rng::seeded(1);
    for (n, q) in [(0, 0), (0, 3), (5, 40), (1000, 1), (900, 900)] {
        let ranges = rng.vec(q, || some_range(&rng, n));
        let (mut window, mut answered, mut steps) = (VecDeque::new(), Vec::new(), 0);
        mo(&ranges, |step| {
            steps += 1;
            match step {
                MoStep::PushFront(i) => window.push_front(i),
                MoStep::PushBack(i) => window.push_back(i),
                MoStep::PopFront(i) => assert_eq!(window.pop_front(), Some(i)),
                MoStep::PopBack(i) => assert_eq!(window.pop_back(), Some(i)),
                MoStep::Answer(query) => {
                    assert!(window.iter().copied().eq(ranges[query].clone()));
                    answered.push(query);
                }
            }
        });
        assert_eq!(sorted(answered), Vec::from_iter(0..q));
        assert!(steps as f64 <= 2.0 * n as f64 * (q as f64).sqrt() + q as f64);
    }
}

#[test]
fn misuse_is_refused() {
    refuses("empty", || SparseTable::new(&[1], i32::min).fold(1..));
    refuses("0..2 is not within 0..1", || {
        SparseTable::new(&[1], i32::min).fold(..=1)
    });
    refuses("3 is outside 0..3", || BitSet::new(3).insert(3));
    refuses("differ in size", || &BitSet::new(3) & &BitSet::new(4));
    refuses("undone", || RollbackUnionFind::new(3).rollback(1));
    refuses("5 is outside the domain", || LiChaoTree::new(0..=4).min(5));
}
