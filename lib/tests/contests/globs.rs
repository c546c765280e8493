//! The prelude beside other globs. A name that two of them gave would not compile here.
#![allow(unused_imports)]

use ac_library::*;
use cplib::prelude::*;
use std::{cmp::*, collections::*, iter::*, ops::*};

use self::{
    convolution as _, crt as _, floor_sum as _, inv_mod as _, lcp_array as _, max as _, min as _,
    pow_mod as _, suffix_array as _, z_algorithm as _, Add as _, Additive as _, Dsu as _,
    FenwickTree as _, HashMap as _, LazySegtree as _, MapMonoid as _, Max as _, MfGraph as _,
    Min as _, MinCostFlowGraph as _, ModInt as _, ModInt1000000007 as _, ModInt998244353 as _,
    Monoid as _, Product as _, Range as _, Reverse as _, SccGraph as _, Segtree as _, Sum as _,
    TwoSat as _,
};

#[test]
fn both_libraries_serve_one_solution() {
    crate::check("3 2; 1 2; 2 1", "2 499122177", || {
        input! { n: usize, edges: [(Usize1, Usize1)] }
        let mut sets = Dsu::new(n);
        edges.iter().for_each(|&(u, v)| _ = sets.merge(u, v));
        outln!(sets.groups().len(), Mint998::new(1) / max(1, 2));
    });
}
