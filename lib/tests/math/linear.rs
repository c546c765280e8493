//! Convolutions, matrices and recurrences.

use std::fmt::Debug;

use cplib::modular::*;

use crate::*;

/// Often the largest, where sums overflow first.
fn residues<T: Modular>(rng: &Rng, len: usize) -> Vec<T> {
    let lowest = rng.pick(&[0, 0, T::modulus() - 1]);
    rng.vec(len, || T::from_residue(rng.range(lowest..T::modulus())))
}

fn dot<'a, T: Modular + 'a>(
    a: impl IntoIterator<Item = &'a T>,
    b: impl IntoIterator<Item = &'a T>,
) -> T {
    a.into_iter()
        .zip(b)
        .fold(T::from_residue(0), |sum, (&a, &b)| sum + a * b)
}

fn term_by_term(a: &[u32], b: &[u32]) -> Vec<u128> {
    let mut sums =
        vec![0; (a.len() + b.len()).saturating_sub(1) * usize::from(a.len() * b.len() > 0)];
    for (i, &x) in a.iter().enumerate() {
        for (j, &y) in b.iter().enumerate() {
            sums[i + j] += u128::from(x) * u128::from(y);
        }
    }
    sums
}

const LENGTHS: [usize; 9] = [0, 1, 5, 16, 17, 32, 33, 48, 97];

fn check_products<T: Modular + Debug>() {
    let numbers = |list: &[T]| Vec::from_iter(list.iter().map(|x| x.residue()));
    for_seeds(40, |rng| {
        let [a, b] = [(); 2].map(|_| residues::<T>(rng, rng.pick(&LENGTHS)));
        let exact = term_by_term(&numbers(&a), &numbers(&b));
        let reduced = exact
            .iter()
            .map(|sum| (sum % u128::from(T::modulus())) as u32);
        assert_eq!(numbers(&convolution(&a, &b)), Vec::from_iter(reduced));

        let [height, inner, width] = [3, 40, 3].map(|most| rng.range(1..=most));
        let (a, b) = (
            rng.vec(height, || residues::<T>(rng, inner)),
            rng.vec(inner, || residues::<T>(rng, width)),
        );
        let expected = Matrix::from_fn(height, width, |i, j| {
            dot(&a[i], b.iter().map(|row| &row[j]))
        });
        assert_eq!(Matrix::from_rows(&a) * Matrix::from_rows(&b), expected);

        let d = rng.pick(&[0, 1, 2, 20]);
        let (mut terms, coefficients) = (residues::<T>(rng, d), residues(rng, d));
        for _ in 0..100 {
            terms.push(dot(&coefficients, terms.iter().rev()));
        }
        let index = rng.range(0..terms.len());
        assert_eq!(
            nth_term(&terms[..d], &coefficients, index as u64),
            terms[index]
        );
    });
}

#[test]
fn products_are_right_for_any_modulus() {
    check_products::<ModInt<1>>();
    check_products::<ModInt<2>>();
    check_products::<ModInt<17>>();
    // Not prime, but one more than a multiple of 32.
    check_products::<ModInt<{ 97 * 193 }>>();
    check_products::<ModInt998244353>();
    check_products::<ModInt1000000007>();
    check_products::<ModInt<1_073_738_753>>();
    check_products::<ModInt<{ u32::MAX }>>();
    DynModInt::set_modulus(3 << 30 | 1);
    check_products::<DynModInt>();
}

#[cfg(feature = "ac-library-rs")]
#[test]
fn ac_librarys_integers_are_multiplied_too() {
    check_products::<ac_library::ModInt1000000007>();
    ac_library::ModInt::set_modulus(1000);
    check_products::<ac_library::ModInt>();
}

#[test]
fn exact_products_are_right_at_every_size_of_number() {
    for_seeds(200, |rng| {
        let [a, b] = [(); 2].map(|_| {
            let most = u32::MAX >> rng.range(0..32);
            let least = rng.pick(&[0, most]);
            rng.vec(rng.pick(&LENGTHS), || rng.range(least..=most))
        });
        let wrapped = term_by_term(&a, &b).into_iter().map(|sum| sum as u64);
        assert_eq!(exact_convolution(&a, &b), Vec::from_iter(wrapped));
    });
}

#[test]
fn long_products_agree_with_ac_library() {
    let rng = Rng::seeded(1);
    let [a, b] = [9000, 7385].map(|len| rng.vec(len, || rng.range(0..998_244_353_u32)));
    let [x, y] = [&a, &b].map(|list| Vec::from_iter(list.iter().map(ModInt998244353::new)));
    let [a, b] =
        [a, b].map(|list| Vec::from_iter(list.into_iter().map(ac_library::ModInt998244353::new)));
    let expected = ac_library::convolution(&a, &b)
        .into_iter()
        .map(|term| term.val());
    assert!(convolution(&x, &y)
        .iter()
        .map(|term| term.value())
        .eq(expected));
}

type Three = ModInt<3>;

fn all_vectors(len: usize) -> impl Iterator<Item = Vec<Three>> {
    all_lists(3, len).map(|list| list.iter().map(Three::new).collect())
}

#[test]
fn systems_have_the_solutions_that_a_search_finds() {
    for_seeds(600, |rng| {
        let (height, width) = (rng.range(0..=4), rng.range(0..=4));
        let matrix = Matrix::from_fn(height, width, |_, _| Three::new(rng.pick(&[0, 0, 1, 2])));
        let image = |x: &[Three]| Vec::from_iter(matrix.rows().map(|row| dot(row, x)));
        let nulls = all_vectors(width).filter(|x| image(x).iter().all(|y| y.value() == 0));
        assert_eq!(nulls.count(), 3_usize.pow((width - matrix.rank()) as u32));

        let right = residues(rng, height);
        let expected: Vec<_> = all_vectors(width).filter(|x| image(x) == right).collect();
        let mut found = Vec::new();
        if let Some(Solutions { particular, kernel }) = matrix.solve(&right) {
            assert_eq!(matrix.apply(&particular), right);
            found.extend(all_vectors(kernel.len()).map(|factors| {
                let entry =
                    |i: usize| particular[i] + dot(&factors, kernel.iter().map(|row| &row[i]));
                Vec::from_iter((0..width).map(entry))
            }));
        }
        assert!(found.len() == expected.len() && expected.iter().all(|x| found.contains(x)));
    });
}

fn check_squares<const P: u32>() {
    for_seeds(150, |rng| {
        let n = rng.range(0..=4);
        let matrix = Matrix::from_fn(n, n, |_, _| {
            ModInt::<P>::new(rng.pick(&[0, rng.range(0..P)]))
        });
        let term = |order: Vec<usize>| {
            let swaps = all_lists(n, 2).filter(|at| at[0] < at[1] && order[at[0]] > order[at[1]]);
            let product: ModInt<P> = (0..n).map(|row| matrix[row][order[row]]).product();
            product * (-1_i32).pow(swaps.count() as u32)
        };
        let leibniz: ModInt<P> = all_lists(n, n)
            .filter(|order| all_distinct(order))
            .map(term)
            .sum();
        assert_eq!(matrix.determinant(), leibniz);
        let undone = matrix.inverse().map(|inverse| &inverse * &matrix);
        assert_eq!(undone, (leibniz.value() != 0).then(|| Matrix::identity(n)));
        let exponent = rng.range(0..20);
        let power = (0..exponent).fold(Matrix::identity(n), |power, _| &power * &matrix);
        assert_eq!(matrix.pow(exponent), power);
    });
}

#[test]
fn determinants_inverses_and_powers_meet_their_definitions() {
    check_squares::<2>();
    check_squares::<998_244_353>();
    check_squares::<4_294_967_291>();
    refuses("square", || Matrix::<Three>::zeros(1, 2).determinant());
    refuses("do not fit", || {
        &Matrix::<Three>::zeros(1, 2) * &Matrix::zeros(1, 2)
    });
    refuses("cannot divide", || {
        Matrix::from_rows(&[[ModInt::<4>::new(2)]]).rank()
    });
}

#[test]
fn the_recurrence_is_the_shortest_of_all() {
    for terms in (0..=6).flat_map(all_vectors) {
        let obeyed = |c: &[Three]| {
            (c.len()..terms.len()).all(|i| terms[i] == dot(c, terms[..i].iter().rev()))
        };
        let found = find_recurrence(&terms);
        assert!(obeyed(&found));
        assert!(!(0..found.len()).flat_map(all_vectors).any(|c| obeyed(&c)));
    }
    let rng = Rng::seeded(1);
    let [mut terms, coefficients] =
        [(); 2].map(|_| rng.vec(30, || ModInt::<4_294_967_291>::new(rng.range(..u32::MAX))));
    for _ in 0..30 {
        terms.push(dot(&coefficients, terms.iter().rev()));
    }
    assert_eq!(find_recurrence(&terms), coefficients);
}
