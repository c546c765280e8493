//! The small tools of the prelude.

use std::hash::BuildHasher;

use cplib::prelude::*;

use crate::*;

fn list(rng: &Rng) -> Vec<i32> {
    rng.vec(rng.range(0..=9), || rng.range(-3..=3))
}

#[test]
fn bounds_count_the_values_before_them() {
    for_seeds(300, |rng| {
        let values = sorted(list(rng));
        let (low, high) = (rng.range(-4..=4), rng.range(-4..=4));
        let count = |keep: &dyn Fn(i32) -> bool| values.iter().filter(|&&x| keep(x)).count();
        assert_eq!(lower_bound(&values, low), count(&|x| x < low));
        assert_eq!(upper_bound(&values, low), count(&|x| x <= low));
        assert_eq!(
            indexes_within(&values, low..high).len(),
            count(&|x| low <= x && x < high)
        );
        assert_eq!(indexes_within(&values, ..=high), 0..count(&|x| x <= high));
    });
}

#[test]
fn ternary_search_finds_the_first_best_place() {
    for_seeds(300, |rng| {
        let (centers, low) = (list(rng), rng.range(-9..=3));
        let range = low..=low + rng.range(0..=12);
        let cost = |x: i32| centers.iter().map(|center| (x - center).abs()).sum::<i32>();
        let (least, place) = range.clone().map(|x| (cost(x), x)).min().unwrap();
        assert_eq!(ternary_min(range.clone(), cost), (place, least));
        assert_eq!(ternary_max(range, |x| -cost(x)), (place, -least));

        let peak = rng.float(-2e9..2e9);
        let (found, _) = ternary_max_float(-1e9..1e9, |x| -(x - peak).abs());
        assert!((found - peak.clamp(-1e9, 1e9)).abs() < 1e-5);
    });
    assert_eq!(ternary_max(.., |x: u64| x).0, u64::MAX);
    refuses("empty", || ternary_min(0..0, |x| x));
}

#[test]
fn orders_and_scans_match_their_definitions() {
    for_seeds(300, |rng| {
        let a = list(rng);
        let n = a.len();
        let inverted = |i: usize| a[i..].iter().filter(|&&x| x < a[i]).count() as u64;
        assert_eq!(inversions(&a), (0..n).map(inverted).sum());
        let order = sorted_indexes(&a);
        assert!(order
            .iter()
            .map(|&i| (a[i], i))
            .eq(sorted(a.iter().copied().zip(0..))));
        assert!(inverse_permutation(&order)
            .iter()
            .map(|&place| order[place])
            .eq(0..n));

        let runs = run_lengths(a.iter().copied());
        assert!(runs.windows(2).all(|pair| pair[0].0 != pair[1].0));
        assert_eq!(
            Vec::from_iter(runs.iter().flat_map(|&(x, count)| vec![x; count])),
            a
        );
        for beats in [i32::lt, i32::le, i32::gt, i32::ge] {
            let before = (0..n).map(|i| (0..i).rfind(|&j| beats(&a[j], &a[i])));
            assert!(before.eq(nearest_before(&a, beats)));
            let after = (0..n).map(|i| (i + 1..n).find(|&j| beats(&a[j], &a[i])));
            assert!(after.eq(nearest_after(&a, beats)));
        }
    });
    refuses("not a permutation", || inverse_permutation(&[1, 1]));
}

#[test]
fn no_subsequence_is_longer() {
    for_seeds(200, |rng| {
        let a = list(rng);
        for (found, gap) in [(longest_increasing(&a), 1), (longest_non_decreasing(&a), 0)] {
            let rises = |at: &Vec<usize>| {
                at.windows(2)
                    .all(|w| w[0] < w[1] && a[w[0]] + gap <= a[w[1]])
            };
            let all = (0..1 << a.len())
                .map(|mask: u32| Vec::from_iter(set_bits(mask)))
                .filter(rises);
            assert!(rises(&found) && all.clone().all(|other| other.len() <= found.len()));
            let ending_at = |i| {
                all.clone()
                    .filter(|at| at.last() == Some(&i))
                    .map(|at| at.len())
                    .max()
            };
            assert!(gap == 0 || (0..a.len()).flat_map(ending_at).eq(increasing_lengths(&a)));
        }
    });
}

#[test]
fn masks_are_listed_in_order() {
    for mask in 0..64_usize {
        assert!(submasks(mask).eq((0..=mask).rev().filter(|part| part & !mask == 0)));
        assert!(set_bits(mask).eq((0..6).filter(|place| mask >> place & 1 == 1)));
        let (n, size) = (mask / 8, mask % 8);
        let expected = (0..1_usize << n).filter(|mask| mask.count_ones() as usize == size);
        assert!(masks_of_size(n, size).eq(expected), "{n} {size}");
    }
    assert_eq!(
        masks_of_size(usize::BITS as usize - 1, 1).last(),
        Some(1 << (usize::BITS - 2))
    );
    refuses("negative", || set_bits(-1));
}

#[test]
fn digits_quotients_and_roots_are_exact() {
    for_seeds(2000, |rng| {
        let n = rng.range(0..=u64::MAX) >> rng.range(0..64);
        let spelled = digits(n, 8).iter().map(u64::to_string).collect::<String>();
        assert_eq!(
            (spelled, from_digits(digits(n, 7), 7)),
            (format!("{n:o}"), n)
        );
        let (a, b) = (rng.range(-20..=20), rng.pick(&[-7, -2, -1, 1, 2, 7]));
        let exact = f64::from(a) / f64::from(b);
        assert_eq!(
            (floor_div(a, b), ceil_div(a, b)),
            (exact.floor() as i32, exact.ceil() as i32)
        );
        let root = (n >> 32) + u64::from(n >> 32 == 0);
        assert_eq!(
            [root * root - 1, root * root, root * (root + 2)].map(floor_sqrt),
            [root - 1, root, root]
        );
    });
    assert_eq!(
        (floor_sqrt(u64::MAX), ceil_div(u64::MAX, 2)),
        (u32::MAX.into(), 1 << 63)
    );
    refuses("from 0", || digits(-1, 10));
}

#[test]
fn fractions_agree_with_floats_and_stay_in_lowest_terms() {
    for_seeds(500, |rng| {
        let any = || Fraction::new(rng.range(-9..=9), rng.range(1..=9) * rng.pick(&[-1, 1]));
        let (a, b) = (any(), any());
        let (x, y) = (a.to_f64(), b.to_f64());
        assert_eq!((a.partial_cmp(&b), a == b), (x.partial_cmp(&y), x == y));
        assert_eq!((a.floor(), a.ceil()), (x.floor() as i64, x.ceil() as i64));
        for (exact, near) in [
            (a + b, x + y),
            (a - b, x - y),
            (a * b, x * y),
            (-a / (b + 10), -x / (y + 10.0)),
        ] {
            assert!((exact.to_f64() - near).abs() < 1e-12 && exact.denominator() > 0);
            assert_eq!(gcd(exact.numerator(), exact.denominator()), 1);
        }
    });
    let large = Fraction::new(i64::MAX, i64::MAX - 1);
    assert!(large < Fraction::new(i64::MAX - 1, i64::MAX - 2) && large / large == 1.into());
    refuses("does not fit", || large * large);
    refuses("zero", || large / 0);
}

#[test]
fn reals_are_keys() {
    assert_eq!(
        FastSet::from_iter([Real(0.0), Real(-0.0), Real(1.0) - 1.0]).len(),
        1
    );
    assert_eq!(
        sorted([2.0, f64::NEG_INFINITY, -1.0].map(Real)),
        [f64::NEG_INFINITY, -1.0, 2.0].map(Real)
    );
    refuses("NaN", || Real(f64::NAN).max(Real(0.0)));
}

#[test]
fn maps_agree_with_a_table() {
    for_seeds(50, |rng| {
        let (mut counter, mut map, mut table) = (Counter::new(), DefaultMap::new(7), [0; 5]);
        for _ in 0..50 {
            let (key, count) = (rng.range(0..5), rng.range(0..3));
            if rng.range(0..2) == 0 {
                counter.add_many(key, count);
                (map[key], table[key]) = (map[key] + count, table[key] + count);
            } else {
                assert_eq!(counter.remove(key), table[key] > 0);
                map[key] -= table[key].min(1);
                table[key] -= table[key].min(1);
            }
            assert!((0..5).all(|key| counter[key] == table[key] && map[key] == 7 + table[key]));
            assert_eq!(
                counter.len(),
                table.iter().filter(|&&count| count > 0).count()
            );
        }
    });
}

#[test]
fn keys_in_a_pattern_spread_over_the_buckets() {
    let hasher = *FastSet::<u64>::new().hasher();
    assert_ne!(
        hasher.hash_one(1),
        FastSet::<u64>::new().hasher().hash_one(1)
    );
    for stride in (0..52).map(|shift| 1 << shift).chain([107_897, 126_271]) {
        let buckets =
            BTreeSet::from_iter((0..4096_u64).map(|i| hasher.hash_one(i * stride) % 4096));
        // A random function fills about 2,589.
        assert!(buckets.len() > 1500, "{stride}");
    }
}

#[test]
fn arrays_agree_with_nested_vectors() {
    for_seeds(100, |rng| {
        let (h, w) = (rng.range(1..=4), rng.range(0..=4));
        let rows = rng.vec(h, || rng.vec(w, || rng.range(0..9)));
        let table = Array2::from(rows.clone());
        let (turned, flipped) = (table.rotated(), table.transposed());
        let mut cube = Array3::new((h, w, 2), 0);
        for (r, c) in table.cells() {
            assert_eq!(
                [table[(r, c)], flipped[c][r], turned[c][h - 1 - r]],
                [rows[r][c]; 3]
            );
            assert!(table
                .position(rows[r][c])
                .is_some_and(|cell| cell <= (r, c) && table[cell] == rows[r][c]));
            cube[(r, c, 1)] = rows[r][c];
        }
        assert!(cube
            .iter()
            .copied()
            .eq(rows.concat().into_iter().flat_map(|x| [0, x])));
        assert_eq!(
            RectangleSums::from_fn((h, w), |cell| table[cell]).sum(.., ..),
            table.iter().sum()
        );
    });
    refuses("out of bounds", || Array2::new((2, 2), 0)[(0, 2)]);
    refuses("not within", || Array3::new((2, 2, 2), 0)[(0, 2, 0)]);
    refuses("differ", || Array2::from(vec![vec![1], vec![]]));
}
