//! Each structure that folds and updates ranges, against a plain list.

use std::collections::VecDeque;
use std::fmt::Debug;

use cplib::modular::ModInt998244353 as Mint;
use cplib::structures::*;

use crate::*;

/// An action, and its meaning written out for single values.
pub struct Model<T, U, A> {
    pub action: A,
    pub value: fn(&Rng) -> T,
    pub update: fn(&Rng) -> U,
    pub updated: fn(T, U) -> T,
    pub fold: fn(&[T]) -> T,
}

fn residue(rng: &Rng) -> Mint {
    Mint::new(rng.range(1..998_244_353))
}

fn function(rng: &Rng) -> (Mint, Mint) {
    (residue(rng), residue(rng))
}

/// The order of its updates matters.
pub fn affine_sums() -> Model<Mint, (Mint, Mint), (RangeAffine, RangeSum)> {
    Model {
        action: (RangeAffine, RangeSum),
        value: residue,
        update: function,
        updated: |x, (a, b)| a * x + b,
        fold: |values| values.iter().sum(),
    }
}

/// The order of its values matters.
pub fn composites() -> Model<(Mint, Mint), (Mint, Mint), (RangeAssign, RangeComposite)> {
    Model {
        action: (RangeAssign, RangeComposite),
        value: function,
        update: function,
        updated: |_, new| new,
        fold: |functions| {
            let at = |x| functions.iter().fold(Mint::new(x), |x, f| f.0 * x + f.1);
            (at(1) - at(0), at(0))
        },
    }
}

/// Adding to its identity would overflow.
pub fn minima() -> Model<i64, i64, (RangeAdd, RangeMin)> {
    Model {
        action: (RangeAdd, RangeMin),
        value: |rng| rng.range(-9..9),
        update: |rng| rng.range(-9..9),
        updated: |x, term| x + term,
        fold: |values| *values.iter().min().unwrap_or(&i64::MAX),
    }
}

/// The update `(keep, flip)` takes a bit to `bit & keep ^ flip`.
fn bits() -> Model<usize, (bool, bool), impl Action<usize, Update = (bool, bool)> + Clone> {
    Model {
        action: monoid(0, |a, b| a + b).with_updates(
            |ones, (keep, flip), len| match (keep, flip) {
                (true, false) => ones,
                (true, true) => len - ones,
                (false, _) => len * usize::from(flip),
            },
            |first: (bool, bool), then| (first.0 & then.0, first.1 & then.0 ^ then.1),
        ),
        value: |rng| rng.range(0..2),
        update: |rng| (rng.chance(0.7), rng.chance(0.5)),
        updated: |bit, (keep, flip)| bit & usize::from(keep) ^ usize::from(flip),
        fold: |bits| bits.iter().sum(),
    }
}

impl<T: Copy + PartialEq + Debug, U: Copy, A: Action<T, Update = U> + Clone> Model<T, U, A> {
    pub fn apply(&self, values: &mut [T], update: U) {
        values
            .iter_mut()
            .for_each(|value| *value = (self.updated)(*value, update));
    }

    /// A condition that accepts the folds of the first few growing ranges, and the last of those.
    fn search(
        &self,
        rng: &Rng,
        list: &[T],
        ranges: impl Iterator<Item = Range<usize>>,
    ) -> (impl Fn(T) -> bool, Range<usize>) {
        let all = Vec::from_iter(ranges.map(|range| ((self.fold)(&list[range.clone()]), range)));
        let accepted = Vec::from_iter(all[..rng.range(1..=all.len())].iter().map(|pair| pair.0));
        let last = all
            .into_iter()
            .rfind(|pair| accepted.contains(&pair.0))
            .unwrap()
            .1;
        (move |fold| accepted.contains(&fold), last)
    }

    fn check_fixed_lengths(&self, rng: &Rng) {
        let (len, fill) = (rng.range(0..=19), (self.value)(rng));
        let (mut list, mut sparse) = (
            vec![fill; len],
            SparseSegmentTree::filled(len, fill, self.action.clone()),
        );
        if rng.chance(0.5) {
            list = rng.vec(len, || (self.value)(rng));
            sparse = SparseSegmentTree::new(&list, self.action.clone());
        }
        let mut lazy = LazySegmentTree::new(&list, self.action.clone());
        let mut plain = SegmentTree::new(&list, self.action.clone());
        let mut saved = Vec::new();
        for _ in 0..30 {
            let (range, update) = (some_range(rng, len), (self.update)(rng));
            match rng.range(0..6) {
                0 if !range.is_empty() => {
                    list[range.start] = (self.value)(rng);
                    lazy.set(range.start, list[range.start]);
                    sparse.set(range.start, list[range.start]);
                }
                1 => saved.push((sparse.snapshot(), list.clone())),
                2 if !saved.is_empty() => {
                    let (version, old) = rng.pick(&saved);
                    sparse.copy_from(range.clone(), version);
                    list[range.clone()].copy_from_slice(&old[range.clone()]);
                    range.clone().for_each(|index| lazy.set(index, list[index]));
                }
                _ => {
                    self.apply(&mut list[range.clone()], update);
                    lazy.apply(range.clone(), update);
                    sparse.apply(range.clone(), update);
                }
            }
            range.for_each(|index| plain.set(index, list[index]));
            let Range { start, end } = some_range(rng, len);
            assert_eq!(
                [
                    plain.fold(start..end),
                    lazy.fold(start..end),
                    sparse.fold(start..end)
                ],
                [(self.fold)(&list[start..end]); 3]
            );
            let (holds, found) = self.search(rng, &list, (start..=len).map(|end| start..end));
            assert_eq!(
                [
                    plain.max_right(start, &holds),
                    lazy.max_right(start, &holds),
                    sparse.max_right(start, &holds)
                ],
                [found.end; 3]
            );
            let (holds, found) = self.search(rng, &list, (0..=end).rev().map(|start| start..end));
            assert_eq!(
                [
                    plain.min_left(end, &holds),
                    lazy.min_left(end, &holds),
                    sparse.min_left(end, &holds)
                ],
                [found.start; 3]
            );
        }
        assert!(lazy.to_vec() == list && plain.values() == list);
        let now = sparse.snapshot();
        for (version, old) in saved {
            let (holds, found) = self.search(rng, &list, (0..=len).map(|end| 0..end));
            let (held, was) = self.search(rng, &old, (0..=len).map(|end| 0..end));
            assert_eq!(
                sparse.max_right_of_two(now, version, |a, b| holds(a) && held(b)),
                found.end.min(was.end)
            );
            sparse.restore(version);
            assert!((0..len).map(|index| sparse.get(index)).eq(old));
        }
    }

    fn check_treap(&self, rng: &Rng) {
        let mut list = rng.vec(rng.range(0..20), || (self.value)(rng));
        let mut treap = Treap::new(&list, self.action.clone());
        for _ in 0..60 {
            let (range, value, update) = (
                some_range(rng, list.len()),
                (self.value)(rng),
                (self.update)(rng),
            );
            match rng.range(0..8) {
                0 if !range.is_empty() => {
                    assert_eq!(treap.remove(range.start), list.remove(range.start))
                }
                1 if !range.is_empty() => assert_eq!(treap.get(range.start), {
                    treap.set(range.start, value);
                    std::mem::replace(&mut list[range.start], value)
                }),
                2 => {
                    treap.reverse(range.clone());
                    list[range].reverse();
                }
                3 => {
                    let count = rng.range(0..=range.len());
                    treap.rotate_left(range.clone(), count);
                    list[range].rotate_left(count);
                }
                4 => {
                    let mut tail = treap.split_off(range.start);
                    tail.append(&mut treap);
                    treap = tail;
                    list.rotate_left(range.start);
                }
                5 | 6 => {
                    treap.apply(range.clone(), update);
                    self.apply(&mut list[range], update);
                }
                _ => {
                    treap.insert(range.end, value);
                    list.insert(range.end, value);
                }
            }
            let range = some_range(rng, list.len());
            assert_eq!(treap.fold(range.clone()), (self.fold)(&list[range]));
            assert_eq!(treap.to_vec(), list);
        }
        let (holds, found) = self.search(rng, &list, (0..=list.len()).map(|end| 0..end));
        assert_eq!(treap.max_right(holds), found.end);
    }
}

#[test]
fn segment_trees_are_lists() {
    for_seeds(80, |rng| {
        affine_sums().check_fixed_lengths(rng);
        composites().check_fixed_lengths(rng);
        minima().check_fixed_lengths(rng);
        bits().check_fixed_lengths(rng);
    });
}

#[test]
fn a_treap_is_a_list() {
    for_seeds(60, |rng| {
        affine_sums().check_treap(rng);
        composites().check_treap(rng);
        minima().check_treap(rng);
    });
}

#[test]
fn the_other_names_mean_what_they_say() {
    let mut gcds = LazySegmentTree::new(&[12, 18, 8], (RangeAssign, RangeGcd));
    gcds.apply(2.., 27);
    assert_eq!((gcds.fold(..2), gcds.fold(1..), gcds.fold(..0)), (6, 9, 0));
    let mut xors = LazySegmentTree::new(&[1, 2, 4, 8], (RangeAssign, RangeXor));
    xors.apply(..2, 7);
    assert_eq!((xors.fold(..), xors.fold(1..)), (12, 11));
    let mut highest = LazySegmentTree::new(&[1.0, -3.0, 2.0], (RangeAffine, RangeMax));
    highest.apply(..2, (2.0, 0.5));
    assert_eq!(
        (highest.fold(..), highest.fold(1..1)),
        (2.5, f64::NEG_INFINITY)
    );
    assert_eq!(
        SegmentTree::new(&[(4, 0), (2, 1), (2, 2)], RangeMin).fold(..),
        (2, 1)
    );
    let mut words = SegmentTree::new(
        &["a", "b", "c"].map(String::from),
        monoid(String::new(), |a, b| a + &b),
    );
    words.combine_at(1, "x".into());
    assert_eq!(words.fold(1..), "bxc");
    let mut huge = SparseSegmentTree::filled((1 << 62) - 1, 1_i64, (RangeAdd, RangeSum));
    huge.apply(5..1 << 40, 1);
    assert_eq!(huge.fold(..), (1 << 62) + (1 << 40) - 6);
}

#[test]
fn runs_and_windows_fold_in_order() {
    let model = composites();
    for_seeds(100, |rng| {
        let mut list = rng.vec(rng.range(0..20), || function(rng));
        let mut runs = RunSegmentTree::new(&list, RangeComposite);
        let (mut deque, mut window) = (VecDeque::new(), SlidingFold::new(RangeComposite));
        for _ in 0..40 {
            let (range, value) = (some_range(rng, list.len()), function(rng));
            runs.assign(range.clone(), value);
            list[range].fill(value);
            let range = some_range(rng, list.len());
            assert_eq!(runs.fold(range.clone()), (model.fold)(&list[range]));
            match rng.range(0..6) {
                0 => assert_eq!(window.pop_front(), deque.pop_front()),
                1 => assert_eq!(window.pop_back(), deque.pop_back()),
                2 => _ = (window.push_front(value), deque.push_front(value)),
                _ => _ = (window.push_back(value), deque.push_back(value)),
            }
            assert_eq!(
                (window.fold(), window.len()),
                ((model.fold)(deque.make_contiguous()), deque.len())
            );
        }
    });
}

#[test]
fn fenwick_trees_sum_what_was_added() {
    for_seeds(100, |rng| {
        let len = rng.range(1..20);
        let mut list = rng.vec(len, || rng.range(0..5_u64));
        let (mut points, mut ranges, mut signed) = (
            Fenwick::from_iter(list.clone()),
            RangeFenwick::new(len),
            vec![0; len],
        );
        let (mut grid, mut cells) = (GridFenwick::new((len, 7)), vec![[0; 7]; len]);
        for _ in 0..30 {
            let (index, term, range) = (rng.range(0..len), rng.range(0..5), some_range(rng, len));
            match rng.range(0..3) {
                0 => _ = (points.set(index, term), list[index] = term),
                1 if list[index] >= term => _ = (points.subtract(index, term), list[index] -= term),
                _ => _ = (points.add(index, term), list[index] += term),
            }
            let (to, amount) = (rng.range(0..len), term.min(list[index]));
            points.transfer(index, to, amount);
            list[index] -= amount;
            list[to] += amount;
            assert_eq!(points.sum(range.clone()), list[range].iter().sum());
            let limit = rng.range(0..40);
            let end = (0..=len).rfind(|&end| list[..end].iter().sum::<u64>() <= limit);
            assert_eq!(Some(points.max_right(|sum| sum <= limit)), end);

            let (range, term, column) =
                (some_range(rng, len), rng.range(-5..5_i64), rng.range(0..7));
            ranges.add(range.clone(), term);
            signed[range].iter_mut().for_each(|value| *value += term);
            grid.add((index, column), term);
            cells[index][column] += term;
            let (rows, columns) = (some_range(rng, len), some_range(rng, 7));
            assert_eq!(
                (ranges.sum(rows.clone()), ranges.get(index)),
                (signed[rows.clone()].iter().sum(), signed[index])
            );
            assert_eq!(
                grid.sum(rows.clone(), columns.clone()),
                cells[rows]
                    .iter()
                    .flat_map(|row| &row[columns.clone()])
                    .sum()
            );
        }
    });
}

#[test]
fn beats_cap_each_value() {
    for_seeds(200, |rng| {
        let mut list = rng.vec(rng.range(0..20), || rng.range(-9..9));
        let mut tree = SegmentTreeBeats::new(&list);
        for _ in 0..40 {
            let (range, x, kind) = (
                some_range(rng, list.len()),
                rng.range(-9..9),
                rng.range(0..3_usize),
            );
            list[range.clone()]
                .iter_mut()
                .for_each(|value| *value = [x.min(*value), x.max(*value), x + *value][kind]);
            match kind {
                0 => tree.chmin(range, x),
                1 => tree.chmax(range, x),
                _ => tree.add(range, x),
            }
            let range = some_range(rng, list.len());
            let part = list[range.clone()].iter().copied();
            assert_eq!(
                (
                    tree.sum(range.clone()),
                    tree.min(range.clone()),
                    tree.max(range)
                ),
                (part.clone().sum(), part.clone().min(), part.max())
            );
        }
    });
}

#[test]
fn modes_and_long_minima_agree_with_a_scan() {
    for_seeds(100, |rng| {
        let limit = rng.pick(&[2, 6, 500]);
        let list = rng.vec(rng.range(0..300), || rng.range(0..limit));
        let (modes, minima) = (RangeMode::new(&list), SparseTable::new(&list, usize::min));
        for range in rng.vec(20, || some_range(rng, list.len())) {
            let mut counts = vec![0; limit];
            list[range.clone()]
                .iter()
                .for_each(|&value| counts[value] += 1);
            let most = *counts.iter().max().unwrap();
            assert_eq!(
                modes
                    .mode(range.clone())
                    .map(|(&value, count)| [counts[value], count]),
                (most > 0).then_some([most; 2])
            );
            assert_eq!(
                (most > 0).then(|| minima.fold(range.clone())),
                list[range].iter().copied().min()
            );
        }
    });
}

#[test]
fn misuse_is_refused() {
    refuses("3 is outside 0..3", || {
        SegmentTree::new(&[1; 3], RangeSum).set(3, 0)
    });
    refuses("0..4 is not within 0..3", || {
        LazySegmentTree::new(&[1; 3], (RangeAdd, RangeMin)).apply(..4, 1)
    });
    refuses("negative factor", || {
        LazySegmentTree::new(&[1; 4], (RangeAffine, RangeMin)).apply(.., (-1, 0))
    });
    refuses("3 is outside 0..3", || Fenwick::new(3).add(3, 1));
    refuses("2 is outside 0..2", || {
        Treap::new(&[1], NoFold).insert(2, 0)
    });
}
