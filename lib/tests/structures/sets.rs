//! Sets, tries, heaps and disjoint sets, against plain lists.

use cplib::structures::*;

use crate::*;

#[test]
fn a_multiset_has_ends_ranges_and_neighbors() {
    for_seeds(6, |rng| {
        let limit = rng.pick(&[9, 2000]);
        let mut list = sorted(rng.vec(600, || rng.range(0..limit)));
        let mut set = Multiset::new();
        set.extend(list.iter().copied());
        for _ in 0..800 {
            let (a, b, rank) = (
                rng.range(-1..=limit),
                rng.range(-1..=limit),
                rng.range(0..=list.len()),
            );
            let inside = Vec::from_iter(list.iter().filter(|&value| (a..=b).contains(value)));
            assert_eq!(
                (set.count_in(a..=b), set.range(a..b + 1).collect()),
                (inside.len(), inside)
            );
            assert_eq!(
                (set.below(&a), set.above(&a)),
                (
                    list.iter().rfind(|&&x| x < a),
                    list.iter().find(|&&x| x > a)
                )
            );
            assert_eq!((set.first(), set.last()), (list.first(), list.last()));
            match rng.range(0..40) {
                0 => assert_eq!(set.remove_all(&a), list.iter().filter(|&&x| x == a).count()),
                1..=12 => assert_eq!(set.pop_first(), (!list.is_empty()).then(|| list.remove(0))),
                13..=25 => assert_eq!(set.pop_last(), list.pop()),
                _ => assert_eq!(
                    set.remove_nth(rank),
                    (rank < list.len()).then(|| list.remove(rank))
                ),
            }
            if list.len() != set.len() {
                list.retain(|&x| x != a);
            }
            assert!(set.iter().eq(&list));
        }
    });
}

#[test]
fn an_integer_set_finds_its_neighbors() {
    for_seeds(60, |rng| {
        let (size, step) = (
            rng.pick(&[1, 63, 64, 65, 4095, 4096, 9000]),
            rng.range(50..5000),
        );
        let mut list = Vec::from_iter((0..size).step_by(step));
        let mut set = IntegerSet::from_fn(size, |number| number % step == 0);
        for _ in 0..60 {
            let number = if rng.chance(0.6) && !list.is_empty() {
                rng.pick(&list)
            } else {
                rng.range(0..size)
            };
            assert_eq!(set.contains(number), list.contains(&number));
            match list.binary_search(&number) {
                Ok(index) => set.remove(list.remove(index)),
                Err(index) => _ = (set.insert(number), list.insert(index, number)),
            }
            let x = rng.range(0..size + 70);
            assert_eq!(
                (set.at_least(x), set.at_most(x)),
                (
                    list.iter().copied().find(|&y| y >= x),
                    list.iter().copied().rfind(|&y| y <= x)
                )
            );
        }
        assert!(set.iter().eq(list));
    });
}

/// The longest runs of one value.
fn runs(cells: &[Option<u8>], range: Range<usize>) -> Vec<(Range<usize>, u8)> {
    let mut runs: Vec<(Range<usize>, u8)> = Vec::new();
    for (index, value) in range.filter_map(|index| Some((index, cells[index]?))) {
        match runs.last_mut() {
            Some(run) if (run.0.end, run.1) == (index, value) => run.0.end += 1,
            _ => runs.push((index..index + 1, value)),
        }
    }
    runs
}

#[test]
fn intervals_are_the_runs_of_a_list() {
    for_seeds(200, |rng| {
        let (mut cells, mut map, mut set) = ([None; 14], IntervalMap::new(), IntervalSet::new());
        for _ in 0..20 {
            let (range, value) = (some_range(rng, 12), rng.pick(&[None, Some(1), Some(2)]));
            let held = cells[range.clone()].iter().flatten().count();
            let found = match value {
                Some(value) => (
                    map.assign(range.clone(), value),
                    range.len() - set.insert(range.clone()),
                ),
                None => (map.remove(range.clone()), set.remove(range.clone())),
            };
            assert_eq!(found, (runs(&cells, range.clone()), held));
            cells[range].fill(value);
            assert!(map
                .iter()
                .map(|(range, &value)| (range, value))
                .eq(runs(&cells, 0..14)));
            assert!(set
                .iter()
                .eq(runs(&cells.map(|cell| cell.and(Some(0))), 0..14)
                    .into_iter()
                    .map(|run| run.0)));
            let key = rng.range(0..14);
            assert_eq!(
                (map.get(key).map(|piece| *piece.1), set.contains(key)),
                (cells[key], cells[key].is_some())
            );
            let next = |present| (key..14).find(|&key| cells[key].is_some() == present);
            assert_eq!(
                (Some(set.mex(key)), set.at_least(key), set.count()),
                (next(false), next(true), cells.iter().flatten().count())
            );
        }
    });
}

#[test]
fn tries_hold_their_words_and_numbers() {
    for_seeds(200, |rng| {
        let (mut words, mut trie, mut numbers, mut xors) = (
            Vec::new(),
            Trie::new(b'a'..=b'b'),
            Vec::new(),
            XorTrie::new(),
        );
        let mask = rng.pick(&[7, 0xc000_0000_0000_0011, u64::MAX]);
        let number = || rng.range(0..=u64::MAX) & mask;
        for _ in 0..40 {
            let word = rng.string(rng.range(0..4), "ab");
            let member = if numbers.is_empty() || rng.chance(0.5) {
                number()
            } else {
                rng.pick(&numbers)
            };
            if rng.chance(0.55) {
                trie.insert(&word);
                xors.insert(member);
                words.push(word);
                numbers.push(member);
            } else {
                assert_eq!(
                    trie.remove(&word),
                    words
                        .iter()
                        .position(|other| *other == word)
                        .map(|at| words.remove(at))
                        .is_some()
                );
                assert_eq!(
                    xors.remove(member),
                    numbers
                        .iter()
                        .position(|&other| other == member)
                        .map(|at| numbers.remove(at))
                        .is_some()
                );
            }
            let prefix = rng.string(rng.range(0..4), "aabbc");
            assert_eq!(
                trie.count(&prefix),
                words.iter().filter(|word| **word == prefix).count()
            );
            assert_eq!(
                trie.count_starting_with(&prefix),
                words
                    .iter()
                    .filter(|word| word.starts_with(&prefix))
                    .count()
            );
            let (x, limit) = (number(), number());
            let all = sorted(numbers.iter().map(|number| number ^ x));
            assert_eq!(
                (xors.min_xor(x), xors.max_xor(x)),
                (all.first().copied(), all.last().copied())
            );
            assert!((0..=all.len()).all(|rank| xors.nth_xor(x, rank) == all.get(rank).copied()));
            assert_eq!(
                xors.count_xor_below(x, limit),
                all.partition_point(|&xor| xor < limit)
            );
        }
    });
}

#[test]
fn heaps_give_the_greatest_that_is_left() {
    for_seeds(100, |rng| {
        let (mut removable, mut kept) = (RemovableHeap::new(), Vec::new());
        let (mut mergeable, mut all) = (MergeableHeap::new(), Vec::new());
        for _ in 0..60 {
            match rng.range(0..4) {
                0 => {
                    let values = rng.vec(rng.range(0..7), || rng.range(0..9));
                    values.iter().for_each(|&value| removable.push(value));
                    mergeable.append(&mut values.iter().copied().collect());
                    (kept, all) = (
                        sorted([kept, values.clone()].concat()),
                        sorted([all, values].concat()),
                    );
                }
                1 if !kept.is_empty() => removable.remove(kept.remove(rng.range(0..kept.len()))),
                _ => assert_eq!((removable.pop(), mergeable.pop()), (kept.pop(), all.pop())),
            }
            assert_eq!(
                (removable.peek(), removable.len()),
                (kept.last(), kept.len())
            );
            assert_eq!((mergeable.peek(), mergeable.len()), (all.last(), all.len()));
        }
    });
    cplib::with_stack(1, || drop(MergeableHeap::from_iter(0..MILLION / 5)));
}

#[test]
fn disjoint_sets_are_those_of_relabelling() {
    for_seeds(100, |rng| {
        let n = rng.range(1..70);
        let (mut labels, mut sets, mut ranges) = (
            Vec::from_iter(0..n),
            UnionFind::new(n),
            RangeUnionFind::new(n),
        );
        for _ in 0..5 {
            let len = rng.range(0..=n);
            let (a, b, mut joins) = (rng.range(0..=n - len), rng.range(0..=n - len), 0);
            ranges.merge(a, b, len, |_, _| joins += 1);
            for (u, v) in (a..a + len).zip(b..) {
                let (low, high) = (labels[u].min(labels[v]), labels[u].max(labels[v]));
                assert_eq!(sets.merge(u, v), low != high);
                labels
                    .iter_mut()
                    .filter(|label| **label == high)
                    .for_each(|label| *label = low);
                joins -= i32::from(low != high);
            }
            let mut groups =
                Vec::from_iter((0..n).map(|label| sorted((0..n).filter(|&v| labels[v] == label))));
            assert_eq!(sets.size(n - 1), groups[labels[n - 1]].len());
            groups.retain(|group| !group.is_empty());
            assert_eq!(
                (joins, sets.set_count(), sets.groups()),
                (0, groups.len(), groups.clone())
            );
            assert_eq!(ranges.sets().groups(), groups);
        }
    });
}

#[test]
fn each_question_of_a_timeline_sees_the_items_of_its_time() {
    for_seeds(200, |rng| {
        let (mut timeline, mut present, mut expected) = (Timeline::new(), Vec::new(), Vec::new());
        for _ in 0..rng.range(0..40) {
            match rng.range(0..6) {
                item @ 0..=2 => _ = (timeline.insert(item), present.push(item)),
                3 if !present.is_empty() => {
                    timeline.remove(&present.remove(rng.range(0..present.len())))
                }
                _ => {
                    _ = (
                        timeline.ask(expected.len()),
                        expected.push((expected.len(), sorted(present.clone()))),
                    )
                }
            }
        }
        let (mut added, mut seen) = (Vec::new(), Vec::new());
        timeline.replay(|step| match step {
            TimelineStep::Add(item) => added.push(item),
            TimelineStep::Undo(item) => assert_eq!(added.pop(), Some(item)),
            TimelineStep::Answer(question) => seen.push((question, sorted(added.clone()))),
        });
        assert_eq!((seen, added.len()), (expected, 0));
    });
}

#[test]
fn misuse_is_refused() {
    refuses("not in the heap", || {
        RemovableHeap::from_iter([1, 2]).remove(3)
    });
    refuses("'A' is not in the alphabet", || {
        Trie::new(b'a'..=b'z').insert("aA")
    });
    refuses("not present", || Timeline::<u8, ()>::new().remove(&1));
    refuses("64 is outside 0..64", || IntegerSet::new(64).insert(64));
}
