use std::rc::Rc;

use cplib::prelude::*;

use crate::*;

#[test]
fn a_closure_recurses_a_million_deep_with_captures_that_cannot_leave_the_thread() {
    let step = Rc::new(2);
    recursive!(total, |n: usize| -> usize {
        if n == 0 {
            return 0;
        }
        total(n - 1) + *step
    });
    assert_eq!(total(MILLION), 2 * MILLION);
    assert_eq!(
        with_stack(1, || {
            recursive!(depth, |n: usize| -> usize {
                n.checked_sub(1).map_or(0, |less| depth(less) + 1)
            });
            depth(100_000)
        }),
        100_000
    );
}

#[test]
fn a_panic_in_the_depths_leaves_the_closure_usable() {
    recursive!(descend, |n: usize, fails: bool| {
        assert!(n > 0 || !fails, "at the bottom");
        if n > 0 {
            descend(n - 1, fails);
        }
    });
    refuses("at the bottom", || descend(100_000, true));
    descend(100_000, false);
}

#[test]
fn listed_variables_may_be_read_by_the_arguments_and_changed_by_the_result() {
    for_seeds(50, |rng| {
        let n = rng.range(1..=12);
        let parents: Vec<usize> = (0..n).map(|v| rng.range(0..v.max(1))).collect();
        let (mut sizes, mut depths) = (vec![1; n], vec![0; n]);
        recursive!(visit, [sizes, depths], |v: usize,
                                            depth: usize,
                                            path: &mut Vec<usize>|
         -> usize {
            depths[v] = depth;
            assert_eq!(path.len(), depth);
            path.push(v);
            for child in (1..n).filter(|&child| parents[child] == v) {
                sizes[v] += visit!(child, depths[v] + 1, path);
            }
            path.pop();
            sizes[v]
        });
        assert_eq!(visit!(0, 0, &mut vec![]), n);
        let above = |v| std::iter::successors(Some(v), |&v: &usize| (v > 0).then(|| parents[v]));
        for v in 0..n {
            assert_eq!(depths[v], above(v).count() - 1);
            assert_eq!(
                sizes[v],
                (0..n).filter(|&u| above(u).any(|w| w == v)).count()
            );
        }
    });
}

#[test]
fn a_memoized_closure_computes_each_result_once() {
    let calls = std::cell::Cell::new(0);
    memoized!(fibonacci, |n: u32| -> u64 {
        calls.set(calls.get() + 1);
        if n < 2 {
            return n.into();
        }
        fibonacci(n - 1) + fibonacci(n - 2)
    });
    assert_eq!(
        (fibonacci(90), calls.get()),
        (2_880_067_194_370_816_120, 91)
    );
    memoized!(splits, |word: Vec<u8>| -> u64 {
        1 + (1..word.len())
            .map(|cut| splits(word[cut..].to_vec()))
            .sum::<u64>()
    });
    assert_eq!(splits(vec![0; 41]), 1 << 40);
}
