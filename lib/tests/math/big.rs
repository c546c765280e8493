//! Big integers against 128-bit ones, and against their residues.

use cplib::modular::ModInt1000000007 as Mint;
use cplib::numbers::{gcd, BigInt};

use crate::*;

#[test]
fn small_numbers_behave_like_plain_ones() {
    for_seeds(2000, |rng| {
        let number = |most: u32| {
            let round = 10_i128.pow(rng.range(0..most));
            let any = round / 1000 * i128::from(rng.range(0..1000))
                + i128::from(rng.range(..u32::MAX)) % round;
            rng.pick(&[round + i128::from(rng.range(-1..=1)), any]) * rng.pick(&[1, -1])
        };
        let (a, b) = (number(37), number(20));
        let (x, y) = (BigInt::from(a), b.to_string().parse::<BigInt>().unwrap());
        let is = |found: BigInt, expected: i128| {
            assert_eq!(format!("{found:+05}"), format!("{expected:+05}"));
            assert_eq!(found, expected.into());
        };
        is(&x + &y, a + b);
        is(&y - a, b - a);
        is(-x.abs(), -a.abs());
        is(x.gcd(b), gcd(a, b));
        assert_eq!(x.cmp(&y), a.cmp(&b));
        if let Some(product) = a.checked_mul(b) {
            is([a, b].iter().product(), product);
        }
        if b != 0 {
            is(&x / b, a / b);
            is(&x % &y, a % b);
        }
        is([a, b, 1].iter().sum(), a + b + 1);
        is(BigInt::from(b % 999).pow(11), (b % 999).pow(11));
    });
    assert_eq!("-000".parse(), Ok(BigInt::default()));
    assert!(["", "-", "+-1", "1.0"]
        .iter()
        .all(|word| word.parse::<BigInt>().is_err()));
    refuses("divide by zero", || BigInt::from(1) / 0);
    refuses("negative", || BigInt::from(-1).sqrt());
}

#[test]
fn long_numbers_agree_with_their_residues() {
    let residue = |number: &BigInt| number.to_string().parse::<Mint>().unwrap();
    for_seeds(24, |rng| {
        let [a, b] = [(); 2].map(|_| {
            let length = rng.pick(&[1, 30, 440, 1800, 1801, 2500]);
            let digits = rng.string(
                length,
                rng.pick(&["0123456789", "9", "0", "00000000000009"]),
            );
            format!("{}{digits}", rng.pick(&[1, 9]))
                .parse::<BigInt>()
                .unwrap()
        });
        let product = &a * &b;
        assert_eq!(residue(&product), residue(&a) * residue(&b));
        for rest in [BigInt::default(), &b - 1] {
            assert_eq!((&product + &rest).div_rem(&b), (a.clone(), rest));
        }
        assert_eq!([(&a * &a).sqrt(), (&a * &a - 1).sqrt() + 1], [a.clone(), a]);
    });
}
