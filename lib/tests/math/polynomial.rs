//! Polynomials and series against their definitions, term by term.

use cplib::modular::{ModInt, ModInt998244353 as Mint};
use cplib::polynomial::{extrapolate, OnlineConvolution, Poly};

use crate::linear::residues;
use crate::*;

/// They lie around each length where the method changes.
const LENGTHS: [usize; 12] = [0, 1, 2, 3, 16, 17, 32, 33, 40, 64, 65, 140];

fn random<const M: u32>(rng: &Rng) -> Poly<ModInt<M>> {
    let (mut terms, density) = (
        residues(rng, rng.pick(&LENGTHS)),
        rng.pick(&[0.1, 1.0, 1.0]),
    );
    terms
        .iter_mut()
        .for_each(|term| *term *= u8::from(rng.chance(density)));
    Poly(terms)
}

/// The first `n` terms of the product.
fn times<const M: u32>(a: &Poly<ModInt<M>>, b: &Poly<ModInt<M>>, n: usize) -> Vec<ModInt<M>> {
    let term = |k: usize| {
        a.iter()
            .take(k + 1)
            .enumerate()
            .map(|(i, x)| x * b.coefficient(k - i))
            .sum()
    };
    (0..n).map(term).collect()
}

fn start<const M: u32>(series: &Poly<ModInt<M>>, n: usize) -> Vec<ModInt<M>> {
    (0..n).map(|i| series.coefficient(i)).collect()
}

fn check_series<const M: u32>() {
    for_seeds(40, |rng| {
        let (n, f, g) = (rng.pick(&LENGTHS), random::<M>(rng), random::<M>(rng));
        let unit = (&g << 1) + rng.range(1..99);
        assert_eq!(times(&unit.inv(n), &unit, n), start(&1.into(), n));
        assert_eq!(times(&f.div_series(&unit, n), &unit, n), start(&f, n));

        let exponent = &g << 1;
        let (power, less) = (exponent.exp(n), n.saturating_sub(1));
        assert_eq!(
            power.derivative().0,
            times(&exponent.derivative(), &power, less)
        );
        assert!(power.len() == n && power.iter().take(1).all(|one| one.value() == 1));
        assert_eq!(exponent.exp(n + 1).log(n).0, start(&exponent, n));

        let (k, shifted) = (rng.range(0..4), &f << rng.range(0..3));
        let repeated = (0..k).fold(Poly::from(1), |x, _| Poly(times(&x, &shifted, n)));
        assert_eq!(shifted.pow(k, n).0, start(&repeated, n));
        assert_eq!(
            times(&unit.pow(-k, n), &unit.pow(k, n), n),
            start(&1.into(), n)
        );

        let root = Poly(times(&shifted, &shifted, 2 * n)).sqrt(n).unwrap();
        let exact = shifted.iter().take(n).any(|term| term.value() > 0);
        assert!([&shifted, &-&shifted].iter().any(|f| start(f, n) == root.0) || !exact);
    });
}

#[test]
fn series_meet_their_equations() {
    check_series::<998_244_353>();
    check_series::<4_294_967_291>();
    let x = &Poly::<Mint>::x();
    assert_eq!((x.sqrt(3), (x + 3).sqrt(3)), (None, None));
    assert_eq!(x.pow(u64::MAX, 2).0, [0.into(); 2]);
    assert_eq!((x + 1).pow(10_u64.pow(18), 2)[1], 10_u64.pow(18).into());
    assert_eq!(
        Poly::<ModInt<2>>::from([1, 1]).pow(6, 7),
        Poly::from([1, 0, 1, 0, 1, 0, 1])
    );
    refuses("must be 1", || x.log(3));
    refuses("must be 0", || (x + 1).exp(3));
    refuses("cannot divide", || x.inv(3));
    refuses("cannot divide", || x.pow(-1, 3));
    refuses("no inverse", || Poly::<ModInt<3>>::x().exp(4));
    refuses("zero polynomial", || x / 0);
}

fn check_polynomials<const M: u32>() {
    for_seeds(40, |rng| {
        let (f, g, point) = (
            random::<M>(rng),
            random::<M>(rng),
            ModInt::<M>::new(rng.range(..M)),
        );
        let value =
            |f: &Poly<ModInt<M>>| (0..f.len()).map(|i| f[i] * point.pow(i)).sum::<ModInt<M>>();
        let (a, b) = (value(&f), value(&g));
        assert_eq!((2 * &f - &g * point + 1).at(point), 2 * a - b * point + 1);
        assert_eq!(
            [&f, &g, &f].into_iter().product::<Poly<_>>().at(point),
            a * b * a
        );
        assert_eq!([&f, &g].into_iter().sum::<Poly<_>>().at(point), a + b);
        assert_eq!(f.taylor_shift(5).at(point - 5), a);
        assert_eq!(
            (f.integral().derivative(), (&f << 3) >> 3),
            (f.clone(), f.clone())
        );
        if g.degree().is_some() {
            let (whole, rest) = f.div_rem(&g);
            assert!(rest.degree() < g.degree() && rest == &f % &g && whole == &f / &g);
            assert_eq!(value(&whole) * b + value(&rest), a);
        }

        let at_each = |points: &[ModInt<M>]| Vec::from_iter(points.iter().map(|x| f.at(x)));
        assert_eq!(f.evaluate(&g), at_each(&g));
        let points = Poly::from(rng.distinct(f.len(), 0..M));
        assert_eq!(Poly::interpolate(&points, &at_each(&points)).0, f.0);
        let ratio = rng.pick(&[point, 0.into(), 1.into()]);
        let points = Poly::from_iter((0..g.len()).map(|i| ratio.pow(i) * 3));
        assert_eq!(f.evaluate_geometric(3, ratio, g.len()), at_each(&points));
        let first = rng.pick(&[point, 2.into(), (-9).into()]);
        let points = Poly::from_iter((0..g.len()).map(|i| first + i));
        let samples = at_each(&Poly::from_iter(0..f.len()));
        assert_eq!(extrapolate(&samples, first, g.len()), at_each(&points));

        let mut product = OnlineConvolution::new();
        let terms = (0..f.len()).map(|i| product.push(f[i], g.coefficient(i)));
        assert_eq!(Vec::from_iter(terms), times(&f, &g, f.len()));
    });
}

#[test]
fn polynomials_agree_with_their_values() {
    check_polynomials::<998_244_353>();
    check_polynomials::<1_000_000_007>();
    refuses("must differ", || {
        Poly::interpolate(&[Mint::new(1); 2], &[Mint::new(1); 2])
    });
}

#[test]
fn composition_is_horners_rule() {
    for_seeds(30, |rng| {
        let (n, f, g) = (
            rng.pick(&LENGTHS[..9]),
            random::<998_244_353>(rng),
            random(rng) << 1,
        );
        let horner = f.iter().rfold(Poly::default(), |sum, &term| {
            Poly(times(&sum, &g, n)) + term
        });
        assert_eq!(f.compose(&g, n).0, start(&horner, n));
        let f = (g << 1) + [0, 7];
        assert_eq!(
            f.compositional_inverse(n).compose(&f, n).0,
            start(&Poly::x(), n)
        );
    });
}
