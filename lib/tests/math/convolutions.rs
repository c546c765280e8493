//! Convolutions and transforms against sums over all pairs.

use cplib::convolutions::*;
use cplib::modular::{ModInt, Modular};
use cplib::numbers::{gcd, lcm};

use crate::linear::residues;
use crate::*;

/// Adds each `a[i] * b[j]` at `target(i, j)`, if that is an index.
fn by_pairs(a: &[i64], b: &[i64], target: fn(usize, usize) -> usize) -> Vec<i64> {
    let mut sums = vec![0; a.len()];
    for pair in all_lists(a.len(), 2) {
        if let Some(sum) = sums.get_mut(target(pair[0], pair[1])) {
            *sum += a[pair[0]] * b[pair[1]];
        }
    }
    sums
}

#[test]
fn convolutions_over_masks_are_sums_over_pairs() {
    for_seeds(30, |rng| {
        let n = 1 << rng.range(0..=6);
        let [a, b] = [(); 2].map(|_| rng.vec(n, || rng.range(-9..9)));
        assert_eq!(and_convolution(&a, &b), by_pairs(&a, &b, |i, j| i & j));
        assert_eq!(or_convolution(&a, &b), by_pairs(&a, &b, |i, j| i | j));
        let xors = by_pairs(&a, &b, |i, j| i ^ j);
        assert_eq!(xor_convolution(&a, &b), xors);
        let [a, b, xors] =
            [a, b, xors].map(|list| Vec::from_iter(list.iter().map(ModInt::<9>::new)));
        assert_eq!(xor_convolution(&a, &b), xors);
    });
    refuses("no power of two", || subset_zeta(&mut [1, 2, 3]));
    refuses("differ in length", || and_convolution(&[1], &[1, 2]));
}

#[test]
fn a_long_transform_joins_its_blocks() {
    let mut ones = vec![1_u32; 1 << 14];
    subset_zeta(&mut ones);
    assert!((0..1_u32 << 14).map(|mask| 1 << mask.count_ones()).eq(ones));
}

#[test]
fn convolutions_over_divisors_are_sums_over_pairs() {
    for n in 0..40 {
        let rng = Rng::seeded(n as u64);
        let [a, b] = [(); 2].map(|_| Vec::from_iter((0..n).map(|i| rng.range(-9..9) * 1.min(i))));
        assert_eq!(gcd_convolution(&a, &b), by_pairs(&a, &b, gcd));
        assert_eq!(lcm_convolution(&a, &b), by_pairs(&a, &b, lcm));
    }
}

#[test]
fn min_plus_convolutions_are_minima_over_pairs() {
    for_seeds(500, |rng| {
        let [a, b] = [(); 2].map(|_| {
            let mut list = rng.vec(rng.range(0..12), || rng.range(-5..5_i32));
            if rng.chance(0.6) {
                list.sort();
                (1..list.len()).for_each(|i| list[i] += list[i - 1]);
            }
            list
        });
        let sums = |k: usize| {
            (0..=k)
                .filter_map(|i: usize| Some(a.get(i)? + b.get(k - i)?))
                .min()
        };
        assert_eq!(
            min_plus_convolution(&a, &b),
            Vec::from_iter((0..).map_while(sums))
        );
    });
}

fn check_subsets<const M: u32>() {
    for bits in [0, 1, 3, 8] {
        let (rng, n) = (Rng::seeded(bits), 1_usize << bits);
        let [mut a, b] = [(); 2].map(|_| residues::<ModInt<M>>(&rng, n));
        let submasks = |mask: usize| (0..=mask).filter(move |part| part & mask == *part);
        let sum = |mask| submasks(mask).map(|part| a[part] * b[mask - part]).sum();
        assert_eq!(subset_convolution(&a, &b), Vec::from_iter((0..n).map(sum)));

        a[0] = ModInt::from_residue(0);
        let mut wholes = vec![ModInt::<M>::new(1)];
        for mask in 1..n {
            let parts = submasks(mask).filter(|part| part >> mask.trailing_zeros() & 1 == 1);
            wholes.push(parts.map(|part| a[part] * wholes[mask - part]).sum());
        }
        assert_eq!(subset_exp(&a), wholes);
        assert_eq!(subset_log(&wholes), a);
    }
}

#[test]
fn set_power_series_sum_over_disjoint_masks() {
    check_subsets::<6>();
    check_subsets::<{ 1 << 30 }>();
    check_subsets::<{ u32::MAX }>();
    refuses("must be 0", || subset_exp(&[ModInt::<7>::new(1)]));
}
