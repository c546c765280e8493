use std::collections::BTreeSet;

use cplib::modular::{logarithm, power, power_tower, primitive_root, square_root};
use cplib::numbers::*;
use cplib::primes::{is_prime, multiplicative_sums, prime_count, prime_sums, primes_between};

use crate::*;

#[test]
fn common_divisors_and_multiples_are_those_of_a_search() {
    for (a, b) in (-20..=20_i64).flat_map(|a| (-20..=20_i64).map(move |b| (a, b))) {
        let greatest = (1..=a.abs().max(b.abs()))
            .rfind(|d| a % d == 0 && b % d == 0)
            .unwrap_or(0);
        let least = (1..=(a * b).abs())
            .find(|m| m % a == 0 && m % b == 0)
            .unwrap_or(0);
        let (g, x, y) = extended_gcd(a, b);
        assert_eq!(
            [gcd(a, b), g, a * x + b * y, lcm(a, b)],
            [greatest, greatest, greatest, least]
        );
        assert!(x.abs() <= b.abs().max(1) && y.abs() <= a.abs().max(1));
    }
    for_seeds(300, |rng| {
        let [a, b] = [(); 2].map(|_| rng.pick(&[i64::MAX, -i64::MAX, 1, rng.range(-i64::MAX..)]));
        let (g, x, y) = extended_gcd(a, b);
        assert!(a % g == 0 && b % g == 0);
        assert_eq!(a as i128 * x as i128 + b as i128 * y as i128, g.into());
    });
    assert_eq!(lcm(u64::MAX, 5), u64::MAX);
}

#[test]
fn divisor_functions_meet_their_definitions() {
    let (totients, signs) = (totient_table(400), mobius_table(400));
    for n in 1..=400 {
        let all: Vec<u64> = (1..=n).filter(|d| n % d == 0).collect();
        let coprime = (1..=n)
            .filter(|k| all[1..].iter().all(|d| k % d != 0))
            .count() as u64;
        assert_eq!([totient(n), totients[n as usize].into()], [coprime; 2]);
        assert_eq!(
            all.iter().map(|&d| mobius(d)).sum::<i64>(),
            i64::from(n == 1)
        );
        assert_eq!((divisors(n), mobius(n)), (all, signs[n as usize].into()));
    }
    assert_eq!(divisors(10_u64.pow(18)).len(), 19 * 19);
    assert_eq!((totient_table(0), mobius_table(1)), (vec![0], vec![0, 1]));
}

#[test]
fn a_basis_spans_the_xors_of_all_subsets() {
    for_seeds(300, |rng| {
        let number = || rng.range(0..16_u64) * rng.pick(&[1, 4, 1 << 60]);
        let (mut basis, mut xors) = (XorBasis::new(), BTreeSet::from([0]));
        for x in rng.vec(7, number) {
            assert_eq!(basis.contains(x), xors.contains(&x));
            let moved = sorted(xors.iter().map(|xor| xor ^ x));
            assert_eq!(
                [basis.min_with(x), basis.max_with(x)],
                [moved[0], moved[moved.len() - 1]]
            );
            assert_eq!(basis.insert(x), !xors.contains(&x));
            xors.extend(moved);
            assert!((0..)
                .map_while(|rank| basis.nth(rank))
                .eq(xors.iter().copied()));
        }
    });
    let full = XorBasis::from_iter((0..64).map(|bit| u64::MAX >> bit));
    assert_eq!(full.nth(u64::MAX - 5), Some(u64::MAX - 5));
}

#[test]
fn square_roots_are_those_of_a_search() {
    for modulus in 2..300_u64 {
        let prime = (2..modulus).all(|d| modulus % d != 0);
        for value in (0..=modulus).filter(|_| prime || modulus % 2 == 1 && modulus < 70) {
            let least = (0..modulus).find(|x| x * x % modulus == value % modulus);
            match std::panic::catch_unwind(|| square_root(value, modulus)) {
                Ok(found) if prime => assert_eq!(found, least),
                Ok(found) => assert_eq!(
                    found.map(|x| x * x % modulus),
                    least.map(|_| value % modulus)
                ),
                Err(_) => assert!(!prime),
            }
        }
    }
    for_seeds(200, |rng| {
        let prime = rng.pick(&[998_244_353, 0xffff_ffff_0000_0001, u64::MAX - 58]);
        let root = rng.range(0..=prime / 2);
        let square = u128::from(root).pow(2) % u128::from(prime);
        assert_eq!(square_root(square as u64, prime), Some(root));
    });
}

#[test]
fn logarithms_are_those_of_a_search() {
    for (modulus, base) in (1..=50)
        .chain([64, 96])
        .flat_map(|m| (0..=m).map(move |base| (m, base)))
    {
        let powers: Vec<u64> =
            std::iter::successors(Some(1 % modulus), |x| Some(x * base % modulus))
                .take(100)
                .collect();
        for target in 0..modulus {
            let least = (0..100).find(|&k| powers[k as usize] == target);
            assert_eq!(logarithm(base, target, modulus), least);
        }
    }
    // The order of 3 modulo 2^34 is 2^32.
    let target = 3_u64.wrapping_pow(4_000_000_000) % (1 << 34);
    assert_eq!(logarithm(3, target, 1 << 34), Some(4_000_000_000));
    refuses("1..=2^48", || logarithm(2, 3, u64::MAX));
}

#[test]
fn congruences_have_the_solution_that_a_search_finds() {
    for_seeds(500, |rng| {
        let pairs = rng.vec(rng.range(0..4), || {
            (rng.range(-20..20), rng.range(1..=9_i64))
        });
        let mut found = (0..1100).filter(|x| pairs.iter().all(|(r, m)| (x - r) % m == 0));
        let expected = found.next().map(|x| (x, found.next().unwrap() - x));
        assert_eq!(chinese_remainder(pairs), expected);
    });
    let (a, b) = (3_037_000_499, 3_037_000_498);
    assert_eq!(
        chinese_remainder([(-1, a), (-1, b)]),
        Some((a * b - 1, a * b))
    );
    refuses("does not fit", || chinese_remainder([(0, 1 << 62), (0, 3)]));
    refuses("not positive", || chinese_remainder([(0, 0)]));
}

#[test]
fn floors_and_remainders_of_a_line_are_those_of_a_loop() {
    for_seeds(3000, |rng| {
        let most = rng.pick(&[5, 40, 1000, i32::MAX as i64]);
        let (n, m) = (rng.range(0..60), rng.range(1..=most));
        let [a, b] = [(); 2].map(|_| rng.range(-2 * most..2 * most));
        let line = (0..n).map(|i| a * i + b);
        assert_eq!(
            floor_sum(n, m, a, b),
            line.clone().map(|y| y.div_euclid(m)).sum()
        );
        if let Some(least) = line.map(|y| y.rem_euclid(m)).min() {
            assert_eq!(min_of_mod(n, m, a, b), least);
        }
    });
    // With coprime a and m, the diagonal halves the rectangle's inner points.
    let m = i64::from(u32::MAX);
    assert_eq!(floor_sum(m, m, m - 1, 0), (m - 1) / 2 * (m - 2));
    refuses("does not fit", || floor_sum(9, 1, i64::MAX, 0));
}

#[test]
fn quotient_blocks_cover_each_divisor_once() {
    for n in 0..=u8::MAX {
        let each = quotient_blocks(n).flat_map(|(q, block)| block.map(move |d| (q, d)));
        assert!(each.eq((1..=n).map(|d| (n / d, d))));
        assert!(all_distinct(&Vec::from_iter(
            quotient_blocks(n).map(|block| block.0)
        )));
    }
}

#[test]
fn integer_roots_step_at_the_powers() {
    for_seeds(2000, |rng| {
        let (k, root) = (
            rng.range(1..=5),
            rng.range(1..=u64::MAX >> rng.range(0..64)),
        );
        let k = rng.pick(&[k, k * 12]);
        if let Some(power) = root.checked_pow(k) {
            assert_eq!(
                [integer_root(power - 1, k), integer_root(power, k)],
                [root - 1, root]
            );
        }
    });
    assert_eq!(
        [3, 64, 999].map(|k| integer_root(u64::MAX, k)),
        [2_642_245, 1, 1]
    );
}

#[test]
fn bases_intersect_like_their_xors() {
    for_seeds(200, |rng| {
        let [a, b] = [(); 2].map(|_| XorBasis::from_iter(rng.vec(4, || rng.range(0..64))));
        let common = a.intersection(&b);
        assert!((0..64).all(|x| common.contains(x) == (a.contains(x) && b.contains(x))));
    });
}

#[test]
fn powers_and_towers_are_repeated_products() {
    for modulus in (1..=60).chain([1 << 32, (1 << 62) + 1]) {
        let times = |a: u64, b: u64| (u128::from(a) * u128::from(b) % u128::from(modulus)) as u64;
        for tower in all_lists(4, 3).chain(all_lists(3, 4)) {
            let tower = Vec::from_iter(tower.iter().map(|&floor| floor as u64));
            let exponent = tower[1..]
                .iter()
                .rfold(1, |above, floor| floor.pow(above as u32));
            let expected = (0..exponent).fold(1 % modulus, |x, _| times(x, tower[0]));
            assert_eq!(power(tower[0], exponent, modulus), expected);
            assert_eq!(power_tower(&tower, modulus), expected);
        }
        let squared = (0..65_536).fold(2 % modulus, |x, _| times(x, x));
        assert_eq!(power_tower(&[2; 6], modulus), squared);
    }
}

#[test]
fn a_primitive_root_is_the_first_with_all_residues() {
    for prime in (2..200).filter(|&n| is_prime(n)) {
        let powers = |x| (1..prime).scan(1, move |y, _| Some(std::mem::replace(y, *y * x % prime)));
        let first = (1..prime).find(|&x| all_distinct(&Vec::from_iter(powers(x))));
        assert_eq!(Some(primitive_root(prime)), first);
    }
    refuses("not prime", || primitive_root(9));
}

#[test]
fn the_stern_brocot_tree_is_that_of_mediants() {
    for (a, b) in (1..25).flat_map(|a| (1..25).map(move |b| (a, b))) {
        let (mut node, mut runs) = ([(0, 1), (1, 1), (1, 0)], Vec::new());
        while node[1].0 * b != a * node[1].1 {
            let left = usize::from(node[1].0 * b > a * node[1].1);
            while runs.is_empty() || runs.len() % 2 == left {
                runs.push(0);
            }
            *runs.last_mut().unwrap() += 1;
            node[2 * left] = node[1];
            node[1] = (node[0].0 + node[2].0, node[0].1 + node[2].1);
        }
        assert_eq!(stern_brocot_path((a, b)), runs);
        assert_eq!(stern_brocot_node(runs), node);

        let limit = (a + b) % 9;
        let all = (0..=limit.max(1)).flat_map(|p| (0..=limit.max(1)).map(move |q| (p, q)));
        let mut all =
            Vec::from_iter(all.filter(|&(p, q)| gcd(p, q) == 1 && p * q * limit >= p * q));
        all.sort_by(|x, y| (x.0 * y.1).cmp(&(y.0 * x.1)));
        let split = all.partition_point(|&(p, q)| p * b <= a * q);
        assert_eq!(
            search_fractions(limit, |p, q| p * b <= a * q),
            all[split - 1..=split]
        );
    }
    let limit = (1 << 62) - 1;
    assert_eq!(search_fractions(limit, |_, _| true), [(limit, 1), (1, 0)]);
}

#[test]
fn ranges_of_primes_are_those_of_the_test() {
    for_seeds(100, |rng| {
        let low = rng.range(0..rng.pick(&[8, 300, 1 << 26]));
        let high = (low + rng.range(0..400_u64)).saturating_sub(9);
        assert!(primes_between(low, high).eq((low..=high).filter(|&n| is_prime(n))));
    });
    assert_eq!(primes_between(0, 2_000_000).count(), 148_933);
}

#[test]
fn sums_beyond_a_sieve_are_those_of_a_loop() {
    for n in (0..130).chain([961, 1000, 5040, 50_653]) {
        let (counts, sums) = (prime_sums(n, |x| x), prime_sums(n, |x| x * (x + 1) / 2));
        let totients =
            multiplicative_sums(n, |x| sums[x] - counts[x], |p, e| (p - 1) * p.pow(e - 1));
        let table = totient_table(n as usize);
        for (x, _) in quotient_blocks(n) {
            let primes = (1..=x).filter(|&p| u64::from(table[p as usize]) == p - 1);
            assert_eq!(
                (counts[x], sums[x]),
                (primes.clone().count() as u64, primes.sum())
            );
            assert_eq!(totients[x], table[..=x as usize].iter().sum::<u32>().into());
        }
    }
    assert_eq!((prime_count(0), prime_count(100_000_000)), (0, 5_761_455));
    refuses("no quotient of 100", || prime_sums(100, |x| x)[49]);
}
