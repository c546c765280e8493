//! Counting sequences against their recurrences.

use cplib::combinatorics::*;
use cplib::modular::{ModInt, ModInt998244353 as Mint};

use crate::*;

const N: usize = 70;

/// Entry `(n, k)` is entry `(n - 1, k - 1)` plus `weight(n - 1, k)` times entry `(n - 1, k)`.
fn triangle(weight: fn(usize, usize) -> usize) -> Vec<Vec<Mint>> {
    let mut rows = vec![vec![Mint::new(0); N + 2]; N + 2];
    rows[0][0] = 1.into();
    for (n, k) in (0..=N).flat_map(|n| (0..=N + 1).map(move |k| (n, k))) {
        let left = if k > 0 { rows[n][k - 1] } else { 0.into() };
        rows[n + 1][k] = left + rows[n][k] * weight(n, k);
    }
    rows
}

#[test]
fn stirling_bell_and_bernoulli_numbers_come_from_their_triangles() {
    let (cycles, groups, pascal) = (triangle(|n, _| n), triangle(|_, k| k), triangle(|_, _| 1));
    for n in [0, 1, 2, 3, 7, 33, N] {
        assert_eq!(stirling_first_row::<Mint>(n), cycles[n][..=n]);
        assert_eq!(stirling_second_row::<Mint>(n), groups[n][..=n]);
        for k in [0, 1, 2, n, n + 1] {
            let column = |rows: &[Vec<Mint>]| Vec::from_iter(rows[..=n].iter().map(|row| row[k]));
            assert_eq!(stirling_first_column::<Mint>(n, k), column(&cycles));
            assert_eq!(stirling_second_column::<Mint>(n, k), column(&groups));
        }
        let sums = groups[..=n].iter().map(|row| row.iter().sum());
        assert_eq!(bell_numbers::<Mint>(n), Vec::<Mint>::from_iter(sums));
        let bernoulli = bernoulli_numbers::<Mint>(n);
        for m in 0..=n {
            let sum: Mint = (0..=m).map(|k| pascal[m + 1][k] * bernoulli[k]).sum();
            assert_eq!(sum, u8::from(m == 0).into());
        }
    }
}

#[test]
fn sums_are_counted_as_by_a_knapsack() {
    let mut ways = vec![ModInt::<1000>::new(0); 600];
    ways[0] = 1.into();
    for (part, sum) in (1..600).flat_map(|part| (part..600).map(move |sum| (part, sum))) {
        ways[sum] = ways[sum] + ways[sum - part];
    }
    assert_eq!(partition_numbers::<ModInt<1000>>(599), ways);
    for_seeds(30, |rng| {
        let (limit, items) = (
            rng.range(0..70),
            rng.vec(rng.range(0..40), || rng.range(0..30)),
        );
        let mut ways = vec![Mint::new(0); limit + 1];
        ways[0] = 1.into();
        for &item in &items {
            (item..=limit)
                .rev()
                .for_each(|sum| ways[sum] = ways[sum] + ways[sum - item]);
        }
        assert_eq!(subset_sum_counts::<Mint>(&items, limit), ways);
    });
    let moves_all = |list: &Vec<usize>| all_distinct(list) && (0..list.len()).all(|i| list[i] != i);
    let counts = (0..6).map(|n| Mint::new(all_lists(n, n).filter(moves_all).count()));
    assert_eq!(derangements::<Mint>(5), Vec::from_iter(counts));
}

#[test]
fn large_factorials_are_products() {
    for n in (0..70).chain([255, 256, 1023, 5000]) {
        assert_eq!(factorial::<Mint>(n), (1..=n).product());
        assert_eq!(factorial::<ModInt<67>>(n), (1..=n).product());
        assert_eq!(factorial::<ModInt<2>>(n), (1..=n).product());
    }
}

#[test]
fn binomials_are_pascals_triangle_for_any_modulus() {
    for modulus in (1..=36).chain([720_720, 1 << 10]) {
        let (binomials, mut row) = (Binomials::new(modulus), [0; 70]);
        row[0] = 1 % modulus;
        for n in 0..69 {
            assert!(
                (0..70).map(|k| binomials.get(n, k)).eq(row),
                "{n} modulo {modulus}"
            );
            (1..70)
                .rev()
                .for_each(|k| row[k] = (row[k] + row[k - 1]) % modulus);
        }
    }
    let pairs = u128::from(u64::MAX) * u128::from(u64::MAX - 1) / 2;
    assert_eq!(
        u128::from(Binomials::new(u32::MAX).get(u64::MAX, 2)),
        pairs % u128::from(u32::MAX)
    );
    refuses("above 2^25", || Binomials::new(998_244_353));
}
