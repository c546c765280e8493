//! Modular arithmetic against 128-bit integers, searches and Pascal's triangle.

mod support;

use cplib::modular::*;
use cplib::random::Rng;
use support::panic_message;

fn gcd(a: u64, b: u64) -> u64 {
    match b {
        0 => a,
        _ => gcd(b, a % b),
    }
}

fn check_arithmetic<M: Modulus>() {
    let rng = Rng::seeded(1);
    let m = i128::from(M::get());
    let is = |residue: Residue<M>, exact: i128| {
        assert_eq!(
            i128::from(residue.value()),
            exact.rem_euclid(m),
            "modulo {m}"
        );
    };
    let mut numbers = vec![
        0,
        1,
        -1,
        m - 1,
        m,
        m + 1,
        -m,
        i64::MAX.into(),
        i64::MIN.into(),
    ];
    numbers.extend(rng.vec(12, || i128::from(rng.range(i64::MIN..=i64::MAX))));
    for &a in &numbers {
        let x = Residue::<M>::from(a);
        is(-x, -a);
        is(a.to_string().parse().unwrap(), a);
        assert_eq!(format!("{x} {x:?}"), format!("{0} {0}", a.rem_euclid(m)));
        let mut power = 1;
        for exponent in 0..20 {
            is(x.pow(exponent), power);
            is(x.pow(exponent as usize), power);
            if x.inverse().is_some() {
                is(x.pow(-exponent) * power, 1);
            }
            power = power * a % m;
        }
        for &b in &numbers {
            let y = Residue::<M>::from(b);
            is(x + y, a + b);
            is(x - b, a - b);
            is(x * y, a * b);
            is(a as i64 + y, a + b);
            is(a as i64 - y, a - b);
            is(2 * Residue::<M>::new(b), 2 * b);
            let mut z = x;
            z *= &y;
            z -= x;
            z += 1_u8;
            is(z, a * b - a + 1);
            assert_eq!(y.inverse().is_some(), gcd(y.value().into(), m as u64) == 1);
            if y.inverse().is_some() {
                is(x / y * y, a);
                is(a as i64 / y * y, a);
                is(y.inv() * y.val(), 1);
            }
        }
    }
    is(numbers.iter().sum(), numbers.iter().sum());
    let large = &numbers[9..];
    is(
        large.iter().product(),
        large.iter().fold(1, |p, n| p * n % m),
    );
    is(i128::MIN.into(), i128::MIN);
    is(i8::MIN.into(), -128);
    is(u64::MAX.into(), u64::MAX.into());
    is(u128::MAX.into(), (u128::MAX % m as u128) as i128);
    let googol = (0..100).fold(1, |power, _| power * 10 % m);
    is(format!("-1{}", "0".repeat(100)).parse().unwrap(), -googol);
}

fn check_tables<M: Modulus>() {
    let m = M::get();
    let searched = |value: u32| (0..m).find(|x| x * value % m == 1 % m);
    let table = inverse_table::<M>(2 * m as usize);
    for (value, found) in (0..).zip(table) {
        assert_eq!(
            found.value(),
            searched(value).unwrap_or(0),
            "{value} of {m}"
        );
        assert_eq!(
            inverse(value.into(), m.into()),
            searched(value).map(u64::from)
        );
        let batch = [value, 1, m - 1, value + 2];
        let expected = batch
            .iter()
            .map(|&value| searched(value).map(Residue::from));
        assert_eq!(inverses::<M>(&batch.map(Residue::from)), expected.collect());
    }
}

#[test]
fn constant_moduli() {
    check_arithmetic::<Constant<1>>();
    check_arithmetic::<Constant<12>>();
    check_arithmetic::<Constant<998_244_353>>();
    check_arithmetic::<Constant<1_000_000_007>>();
    check_arithmetic::<Constant<{ (1 << 31) - 1 }>>();
    check_arithmetic::<Constant<{ u32::MAX }>>();
}

/// One test, because the modulus is shared by all threads.
#[test]
fn run_time_moduli() {
    assert!(panic_message(|| DynModInt::from(1)).contains("set_modulus first"));
    assert!(panic_message(|| DynModInt::set_modulus(0)).contains("at least 1"));
    for modulus in [1, 2, 3, 1 << 31, (1 << 31) + 1, 1_000_000_007, u32::MAX] {
        DynModInt::set_modulus(modulus);
        check_arithmetic::<Dynamic>();
    }
    for modulus in 1..=64 {
        DynModInt::set_modulus(modulus);
        check_tables::<Dynamic>();
    }
}

#[test]
fn inverses_modulo_any_u64() {
    let rng = Rng::seeded(2);
    for _ in 0..3000 {
        let (value, modulus) = (rng.range(0..=u64::MAX), rng.range(2..=u64::MAX));
        match inverse(value, modulus) {
            Some(x) => {
                assert!(x < modulus);
                assert_eq!(u128::from(x) * u128::from(value) % u128::from(modulus), 1);
            }
            None => assert!(gcd(value, modulus) > 1),
        }
    }
    assert_eq!(inverse(u64::MAX - 1, u64::MAX), Some(u64::MAX - 1));
}

#[test]
fn binomials_are_pascals_triangle() {
    type Mint = ModInt<31>;
    let factorials = Factorials::new(30);
    let mut row = vec![0_u128; 33];
    row[0] = 1;
    let factorial = |n: usize| (1..=n as u128).product::<u128>();
    for n in 0..=30 {
        assert_eq!(factorials.factorial(n), Mint::from(factorial(n)));
        assert_eq!(factorials.inverse_factorial(n) * factorial(n), 1.into());
        for (k, &ways) in row.iter().enumerate() {
            assert_eq!(factorials.binomial(n, k), ways.into());
            assert_eq!(factorials.permutations(n, k), (ways * factorial(k)).into());
        }
        for k in (1..row.len()).rev() {
            row[k] += row[k - 1];
        }
    }
}

#[test]
fn factorials_count_what_a_search_counts() {
    type Mint = ModInt998244353;
    let table: &Factorials<Mint> = &Factorials::new(12);
    for (n, k) in (0..5).flat_map(|n| (0..5).map(move |k| (n, k))) {
        let ascending = |list: &Vec<usize>| list.windows(2).all(|pair| pair[0] <= pair[1]);
        let count = support::all_lists(n, k).filter(ascending).count();
        assert_eq!(table.multisets(n, k), count.into());
        let has = |list: &[usize], digit| list.iter().filter(|&&x| x == digit).count();
        let words = support::all_lists(3, n + k + 1);
        let count = words
            .filter(|word| has(word, 0) == n && has(word, 1) == k)
            .count();
        assert_eq!(table.multinomial(&[n, k, 1]), count.into());
    }
    assert!((0..7)
        .map(|n| table.catalan(n).value())
        .eq([1, 1, 2, 5, 14, 42, 132]));
    assert_eq!([table.choose(4, -1), table.choose(-1, 0)], [0.into(); 2]);
    assert_eq!(table.choose(4_u64, 2_i8), 6.into());
    assert_eq!(Factorials::<Mint>::new(0).inverse_factorial(0), 1.into());
    assert_eq!(
        Factorials::<Mint>::new(3).inverse_factorial(2) * 2,
        1.into()
    );
}

#[test]
fn what_has_no_answer_is_refused() {
    assert!(panic_message(|| ModInt::<10>::from(1) / 4).contains("divide by 4 modulo 10"));
    assert!(panic_message(|| Factorials::<Constant<7>>::new(7)).contains("7! has no inverse"));
    let small = Factorials::<Constant<7>>::new(3);
    assert!(panic_message(|| small.binomial(4, 1)).contains("limit of 3"));
    assert!(panic_message(|| inverse(1, 0)).contains("at least 1"));
    for text in ["", "-", "1.0", "--1", "1e9"] {
        assert!(text.parse::<ModInt<7>>().is_err(), "{text}");
    }
}
