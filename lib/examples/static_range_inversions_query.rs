//! The inversions in each of many ranges, by Mo's order with its moves answered offline.
//!
//! With distinct values, let F(p, q) count the `j < p` and `i < q` with `a[j] > a[i]`. The range
//! `l..r` has `before[r] - before[l] - F(l, r) + F(l, l)` inversions, where `before[r]` has those of
//! the prefix. F(p, q) + F(q, p) is `p * q - min(p, q)`, so one sweep over `p` serves both ends.
//!
//! Input: 5 3; 4 1 4 0 2; 0 5; 1 3; 2 5
//! Output: 6; 0; 2
use cplib::{prelude::*, print, println, sequences::compress, structures::mo_order};

const BLOCK: usize = 256;

fn main() {
    buffer_output!();
    input! { n: usize, q: usize, values: [u32; n], ends: [(usize, usize); q] }
    let (_, ranks) = compress(&Vec::from_iter(values.iter().zip(0..n)));
    let ranges: Vec<_> = ends.iter().map(|&(l, r)| l..r).collect();
    let order = mo_order(&ranges);

    // How F(l, r) changes on the way to each query, and the parts of that which wait for the sweep.
    let (mut changes, mut moves) = (vec![0; q], vec![Vec::new(); n + 1]);
    let unequal_pairs = |p: usize, q: usize| (p * q - p.min(q)) as i64;
    let (mut l, mut r) = (0, 0);
    for &query in &order {
        let (new_l, new_r) = ends[query];
        changes[query] = unequal_pairs(new_l, r) - unequal_pairs(l, r);
        moves[r].push((query, new_l, l));
        moves[new_l].push((query, r, new_r));
        (l, r) = (new_l, new_r);
    }

    // How many swept ranks are greater: in later blocks, and within the block.
    let (mut coarse, mut fine) = (vec![0_u32; n / BLOCK + 1], vec![0_u8; n]);
    let mut before = vec![0];
    for (p, moves) in moves.iter().enumerate() {
        let greater = |&rank: &usize| i64::from(coarse[rank / BLOCK] + u32::from(fine[rank]));
        for &(query, from, to) in moves {
            let sum: i64 = ranks[from.min(to)..from.max(to)].iter().map(greater).sum();
            changes[query] += if from < to { sum } else { -sum };
        }
        let Some(&rank) = ranks.get(p) else { break };
        before.push(before[p] + greater(&rank));
        coarse[..rank / BLOCK]
            .iter_mut()
            .for_each(|count| *count += 1);
        fine[rank / BLOCK * BLOCK..rank]
            .iter_mut()
            .for_each(|count| *count += 1);
    }

    let (mut answers, mut f) = (vec![0; q], 0);
    for query in order {
        let (l, r) = ends[query];
        f += changes[query];
        answers[query] = before[r] - before[l] - f + unequal_pairs(l, l) / 2;
    }
    outln!(lines(answers));
}
