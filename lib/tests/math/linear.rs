//! Convolutions, matrices and recurrences.

use std::fmt::Debug;

use cplib::linear::{BitMatrix, MaxPlus, MinPlus};
use cplib::modular::*;
use cplib::numbers::Fraction;

use crate::*;

/// Often the largest, where sums overflow first.
pub fn residues<T: Modular>(rng: &Rng, len: usize) -> Vec<T> {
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

const LENGTHS: [usize; 11] = [0, 1, 8, 9, 16, 17, 33, 64, 65, 70, 131];

fn check_products<T: Modular + Debug>() {
    let numbers = |list: &[T]| Vec::from_iter(list.iter().map(|x| x.residue()));
    for_seeds(40, |rng| {
        let [a, b] = [(); 2].map(|_| residues::<T>(rng, rng.pick(&LENGTHS)));
        let exact = term_by_term(&numbers(&a), &numbers(&b));
        let reduced = exact
            .iter()
            .map(|sum| (sum % u128::from(T::modulus())) as u32);
        assert_eq!(numbers(&convolution(&a, &b)), Vec::from_iter(reduced));

        let [height, inner, width] = [rng.pick(&[3, 30]), 150, 40].map(|most| rng.range(1..=most));
        let (a, b) = (
            rng.vec(height, || residues::<T>(rng, inner)),
            rng.vec(inner, || residues::<T>(rng, width)),
        );
        let expected = Matrix::from_fn(height, width, |i, j| {
            dot(&a[i], b.iter().map(|row| &row[j]))
        });
        assert_eq!(Matrix::from_rows(&a) * Matrix::from_rows(&b), expected);

        let d = rng.pick(&[0, 1, 2, 20, 31, 32]);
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
    check_products::<ModInt<{ 1 << 30 }>>();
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
fn signed_products_wrap_like_plain_ones() {
    for_seeds(60, |rng| {
        let [a, b] = [(); 2].map(|_| {
            let shift = rng.pick(&[0, rng.range(0..64)]);
            let (least, most) = (i64::MIN >> shift, i64::MAX >> shift);
            let most = rng.pick(&[least, most, most]);
            rng.vec(rng.pick(&[3, 65, 80]), || rng.range(least..=most))
        });
        let mut sums = vec![0_i64; a.len() + b.len() - 1];
        for (i, j) in (0..a.len()).flat_map(|i| (0..b.len()).map(move |j| (i, j))) {
            sums[i + j] = sums[i + j].wrapping_add(a[i].wrapping_mul(b[j]));
        }
        assert_eq!(signed_convolution(&a, &b), sums);
    });
}

#[test]
fn long_products_agree_with_ac_library() {
    let rng = Rng::seeded(1);
    // They fill a transform, pass one by a little, and differ so much that one is taken in parts.
    for lengths in [
        [9000, 7385],
        [2048, 2100],
        [2000, 2200],
        [20, 1000],
        [3000, 70],
    ] {
        let [a, b] = lengths.map(|len| residues::<ModInt998244353>(&rng, len));
        let [x, y] = [&a, &b].map(|list| {
            Vec::from_iter(
                list.iter()
                    .map(|x| ac_library::ModInt998244353::new(x.value())),
            )
        });
        let expected = ac_library::convolution(&x, &y).into_iter();
        let found = convolution(&a, &b).into_iter().map(|term| term.value());
        assert!(found.eq(expected.map(|term| term.val())), "{lengths:?}");
    }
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

fn leibniz<const P: u32>(matrix: &Matrix<ModInt<P>>) -> ModInt<P> {
    let n = matrix.shape().0;
    let term = |order: Vec<usize>| {
        let swaps = all_lists(n, 2).filter(|at| at[0] < at[1] && order[at[0]] > order[at[1]]);
        let product: ModInt<P> = (0..n).map(|row| matrix[row][order[row]]).product();
        product * (-1_i32).pow(swaps.count() as u32)
    };
    let orders = all_lists(n, n).filter(|order| all_distinct(order));
    orders.map(term).sum()
}

fn check_squares<const P: u32>() {
    for_seeds(150, |rng| {
        let n = rng.range(0..=4);
        let matrix = Matrix::from_fn(n, n, |_, _| {
            ModInt::<P>::new(rng.pick(&[0, rng.range(0..P)]))
        });
        let leibniz = leibniz(&matrix);
        assert_eq!(matrix.determinant(), leibniz);
        let characteristic = matrix.characteristic_polynomial();
        let x = ModInt::<P>::new(rng.range(0..P));
        let shifted = Matrix::from_fn(n, n, |i, j| x * u8::from(i == j) - matrix[i][j]);
        let zero = ModInt::<P>::new(0);
        let value = characteristic.iter().rfold(zero, |sum, c| sum * x + c);
        assert_eq!(
            (characteristic.len(), value),
            (n + 1, self::leibniz(&shifted))
        );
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

#[test]
fn determinants_need_no_prime() {
    type Mint = ModInt<720>;
    for_seeds(150, |rng| {
        let n = rng.range(0..=4);
        let matrix = Matrix::from_fn(n, n, |_, _| Mint::new(rng.pick(&[0, rng.range(0..720)])));
        assert_eq!(matrix.determinant(), leibniz(&matrix));
        // Long rows take the vector path. The determinant of a triangle is its diagonal's product.
        let entry = |i, j| {
            Mint::new(if i < j {
                0
            } else if i > j {
                rng.range(0..720)
            } else {
                7
            })
        };
        let [lower, mut upper] = [(); 2].map(|_| Matrix::from_fn(12, 12, entry));
        upper[0][0] = Mint::new(6);
        let product = lower * upper.transposed();
        assert_eq!(product.determinant(), Mint::new(7).pow(23) * 6);
    });
}

#[test]
fn a_matrix_is_a_root_of_its_characteristic_polynomial() {
    for_seeds(4, |rng| {
        let (n, density) = (40, rng.pick(&[0.04, 1.0]));
        let entry = |_, _| ModInt998244353::new(u32::from(rng.chance(density)) * rng.range(0..99));
        let matrix = Matrix::from_fn(n, n, entry);
        let (vector, mut sum) = (residues::<ModInt998244353>(rng, n), vec![0.into(); n]);
        for c in matrix.characteristic_polynomial().iter().rev() {
            sum = matrix
                .apply(&sum)
                .iter()
                .zip(&vector)
                .map(|(x, v)| x + c * v)
                .collect();
        }
        assert_eq!(sum, vec![0.into(); n]);
    });
}

#[test]
fn powers_over_other_semirings_describe_walks() {
    for_seeds(100, |rng| {
        let (n, steps) = (rng.range(1..=3), rng.range(0..=5));
        let cost = rng.vec(n, || {
            rng.vec(n, || rng.chance(0.7).then(|| rng.range(-9..9_i64)))
        });
        let walks = all_lists(n, steps + 1).filter(|walk| walk[0] == 0 && walk[steps] == n - 1);
        let total = |walk: Vec<usize>| walk.windows(2).map(|at| cost[at[0]][at[1]]).sum();
        let totals: Vec<i64> = sorted(walks.filter_map(total));
        let k = steps as u64;
        let least = Matrix::from_fn(n, n, |i, j| cost[i][j].map_or(MinPlus::NONE, MinPlus));
        assert_eq!(least.pow(k)[0][n - 1].finite(), totals.first().copied());
        let most = Matrix::from_fn(n, n, |i, j| cost[i][j].map_or(MaxPlus::NONE, MaxPlus));
        assert_eq!(most.pow(k)[0][n - 1].finite(), totals.last().copied());
        let edges = Matrix::from_fn(n, n, |i, j| cost[i][j].is_some());
        assert_eq!(edges.pow(k)[0][n - 1], !totals.is_empty());
        let counts = Matrix::from_fn(n, n, |i, j| usize::from(edges[i][j])).pow(k);
        assert_eq!((&counts + &counts)[0][n - 1], 2 * totals.len());
    });
}

#[test]
fn real_systems_agree_with_exact_ones_at_any_scale() {
    for_seeds(400, |rng| {
        let (height, width) = (rng.range(1..=4), rng.range(1..=4));
        let rows = rng.vec(height, || rng.vec(width + 1, || rng.range(-1..=1)));
        let exact = Matrix::from_fn(height, width, |i, j| ModInt998244353::new(rows[i][j]));
        let right = Vec::from_iter(rows.iter().map(|row| row[width].into()));
        let scales = rng.vec(height, || rng.pick(&[1e-13, 0.1, 1.0 / 3.0, 7e12]));
        let entry = |i: usize, j: usize| f64::from(rows[i][j]) * scales[i];
        let real = Matrix::from_fn(height, width, entry);
        assert_eq!(real.rank(), exact.rank());
        let found = real.solve(&Vec::from_iter((0..height).map(|i| entry(i, width))));
        assert_eq!(found.is_some(), exact.solve(&right).is_some());
        for (i, value) in found
            .iter()
            .flat_map(|x| real.apply(&x.particular))
            .enumerate()
        {
            assert!((value - entry(i, width)).abs() < 1e-9 * scales[i]);
        }
    });
    // The inverse of a Hilbert matrix is whole.
    let hilbert = Matrix::from_fn(3, 3, |i, j| Fraction::new(1, (i + j + 1) as i64));
    assert_eq!(
        hilbert.inverse().unwrap()[0],
        [9, -36, 30].map(Fraction::from)
    );
    assert_eq!(hilbert.determinant(), Fraction::new(1, 2160));
    let tiny_pivot = Matrix::from_rows(&[[1e-20, 1.0], [1.0, 1.0]]);
    assert_eq!(tiny_pivot.solve(&[1.0, 2.0]).unwrap().particular, [1.0; 2]);
    assert_eq!(tiny_pivot.determinant(), -1.0);
}

#[test]
fn bit_matrices_agree_with_matrices_modulo_two() {
    let plain = |bits: &BitMatrix| {
        let (height, width) = bits.shape();
        Matrix::from_fn(height, width, |i, j| {
            ModInt::<2>::new(u8::from(bits[(i, j)]))
        })
    };
    let residues = |bits: &[bool]| Vec::from_iter(bits.iter().map(|&bit| u8::from(bit).into()));
    for_seeds(150, |rng| {
        let size = || rng.pick(&[0, 1, 2, 3, 5, 8, 9, 9, 17, rng.range(63..=66)]);
        let (height, density) = (size(), rng.pick(&[0.05, 0.5, 0.5]));
        let width = rng.pick(&[height, size()]);
        let a = BitMatrix::from_fn(height, width, |_, _| rng.chance(density));
        let b = BitMatrix::from_fn(width, size(), |_, _| rng.chance(0.5));
        assert_eq!(plain(&(&a * &b)), plain(&a) * plain(&b));
        assert_eq!(a.rank(), plain(&a).rank());
        let image = a.apply(&rng.vec(width, || rng.chance(0.5)));
        let right = rng.pick(&[image, rng.vec(height, || rng.chance(0.5))]);
        let found = a.solve(&right).map(|x| Solutions {
            particular: residues(&x.particular),
            kernel: x.kernel.iter().map(|vector| residues(vector)).collect(),
        });
        assert_eq!(found, plain(&a).solve(&residues(&right)));
        if height == width {
            assert_eq!(a.inverse().as_ref().map(plain), plain(&a).inverse());
            assert_eq!(a.determinant(), plain(&a).determinant().value() == 1);
            assert_eq!(plain(&a.pow(2)), plain(&a).pow(2));
            let digits = |i| Vec::from_iter((0..width).map(|j| b'0' + u8::from(a[(i, j)])));
            assert_eq!(BitMatrix::from_rows((0..height).map(digits)), a);
        }
    });
    refuses("neither 0 nor 1", || BitMatrix::from_rows(["12"]));
    refuses("differ in length", || BitMatrix::from_rows(["1", "10"]));
    refuses("outside", || BitMatrix::zeros(2, 2)[(0, 2)]);
}
