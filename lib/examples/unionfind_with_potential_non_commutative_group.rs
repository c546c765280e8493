//! Facts about the quotients of unknown matrices.
//!
//! Input: 3 4; 0 0 1 1 1 0 1; 0 1 2 1 0 1 1; 1 0 2; 0 0 2 2 1 1 1
//! Output: 1; 1; 1 1 1 2; 0
use cplib::modular::ModInt998244353 as Mint;
use cplib::{io::bulk::input, prelude::*, print, println, structures::PotentialUnionFind};

/// A 2 × 2 matrix of determinant 1. The group's `x + y` is the product `y x`.
#[derive(Clone, Copy, PartialEq)]
struct Unimodular([Mint; 4]);

impl Default for Unimodular {
    fn default() -> Self {
        Self([1, 0, 0, 1].map(Mint::new))
    }
}

impl std::ops::Add for Unimodular {
    type Output = Self;
    fn add(self, Self([a, b, c, d]): Self) -> Self {
        let [e, f, g, h] = self.0;
        Self([a * e + b * g, a * f + b * h, c * e + d * g, c * f + d * h])
    }
}

impl std::ops::Sub for Unimodular {
    type Output = Self;
    fn sub(self, Self([a, b, c, d]): Self) -> Self {
        self + Self([d, -b, -c, a])
    }
}

fn main() {
    buffer_output!();
    input! { n: usize, q: usize }
    let mut facts = PotentialUnionFind::new(n);
    for _ in 0..q {
        match read!((u8, usize, usize)) {
            (0, u, v) => {
                let quotient = Unimodular([(); 4].map(|()| read!(Mint)));
                outln!(u8::from(facts.merge(u, v, quotient)));
            }
            (_, u, v) => match facts.difference(u, v) {
                Some(quotient) => outln!(quotient.0),
                None => outln!(-1),
            },
        }
    }
}
