//! What is built on trees, and forests that change, against searches.

use std::fmt::Debug;

use cplib::structures::Action;
use cplib::tree::*;

use crate::folds::Model;
use crate::tree::Sample;
use crate::*;

#[test]
fn common_ancestors_hold_across_many_blocks() {
    for_seeds(20, |rng| {
        let reach = rng.pick(&[2, 9, 500]);
        let parents =
            Vec::from_iter((0..400_usize).map(|v| rng.range(v.saturating_sub(reach)..=v)));
        let tree = Tree::from_parents(&parents);
        let up = |v| {
            Vec::from_iter(std::iter::successors(Some(v), |&v: &usize| {
                Some(parents[v.checked_sub(1)?])
            }))
        };
        for (u, v) in rng.vec(60, || (rng.range(0..=400), rng.range(0..=400))) {
            let others = up(v);
            assert_eq!(
                Some(tree.lca(u, v)),
                up(u).into_iter().find(|w| others.contains(w))
            );
            assert_eq!(tree.is_ancestor(u, v), others.contains(&u));
        }
    });
}

#[test]
fn virtual_trees_and_contours_follow_from_paths() {
    for_seeds(150, |rng| {
        let sample = Sample::new(rng);
        let (n, tree, up) = (sample.n, &sample.tree, |v| sample.path(v, sample.root));
        let chosen = rng.vec(rng.range(0..5), || rng.range(0..n));
        let meeting = |pair: Vec<usize>| {
            up(chosen[pair[0]])
                .into_iter()
                .find(|w| up(chosen[pair[1]]).contains(w))
        };
        let mut kept = sorted(all_lists(chosen.len(), 2).flat_map(meeting));
        kept.dedup();
        kept.sort_by_key(|&v| tree.position(v));
        let parent = |v| up(v).into_iter().skip(1).find(|w| kept.contains(w));
        assert!(kept
            .iter()
            .map(|&v| (v, parent(v)))
            .eq(tree.virtual_tree(&chosen)));

        let contours = tree.contours();
        let row = contours.arrange(&Vec::from_iter(0..n));
        for v in 0..n {
            assert_eq!(
                sorted(contours.slots(v)),
                sorted((0..contours.slot_count()).filter(|&slot| row[slot] == v))
            );
            let distances = some_range(rng, n / 2 + 1);
            let expected = (0..n).filter(|&u| distances.contains(&(sample.path(u, v).len() - 1)));
            assert_eq!(
                sorted(expected),
                sorted(
                    contours
                        .ranges(v, distances.clone())
                        .flatten()
                        .map(|slot| row[slot])
                )
            );
        }
    });
}

#[test]
fn a_cartesian_tree_splits_at_the_first_minimum() {
    fn check(
        tree: &CartesianTree,
        values: &[u8],
        span: Range<usize>,
        parent: Option<usize>,
    ) -> Option<usize> {
        let top = span.clone().min_by_key(|&index| values[index])?;
        assert_eq!((tree.parent(top), tree.span(top)), (parent, span.clone()));
        assert_eq!(
            tree.children(top),
            [span.start..top, top + 1..span.end].map(|half| check(tree, values, half, Some(top)))
        );
        Some(top)
    }
    for_seeds(300, |rng| {
        let values = rng.vec(rng.range(0..12), || rng.range(0..6));
        let tree = CartesianTree::new(&values);
        assert_eq!(tree.root(), check(&tree, &values, 0..values.len(), None));
    });
}

/// The subtree in brackets, with each vertex's label and its children sorted.
fn spelled(sample: &Sample, v: usize, parent: usize, label: &dyn Fn(usize) -> String) -> String {
    let children = sample.around(v).filter(|link| link.0 != parent);
    format!(
        "({}{})",
        label(v),
        sorted(children.map(|link| spelled(sample, link.0, v, label))).concat()
    )
}

#[test]
fn shapes_are_equal_just_if_the_brackets_are() {
    let (rng, mut shapes, mut rooted, mut unrooted) =
        (Rng::seeded(1), Shapes::new(), Vec::new(), Vec::new());
    for _ in 0..150 {
        let sample = Sample::new(&rng);
        let brackets = |v, parent| spelled(&sample, v, parent, &|_| String::new());
        let subtrees = (0..sample.n).map(|v| brackets(v, sample.tree.parent(v).unwrap_or(v)));
        rooted.extend(subtrees.zip(shapes.of_subtrees(&sample.tree)));
        unrooted.push((
            (0..sample.n).map(|v| brackets(v, v)).min().unwrap(),
            shapes.unrooted(&sample.tree),
        ));
    }
    for mut pairs in [rooted, unrooted].map(sorted) {
        pairs.dedup();
        let (brackets, ids): (Vec<_>, Vec<_>) = pairs.into_iter().unzip();
        assert!(all_distinct(&brackets) && all_distinct(&ids));
    }
}

#[test]
fn a_top_tree_assembles_the_whole_tree() {
    /// A chain of labels from the top to the bottom, with what hangs beside each.
    type Cluster = Vec<(String, Vec<String>)>;
    fn closed(cluster: &Cluster) -> Vec<String> {
        cluster.iter().rfold(Vec::new(), |below, (label, beside)| {
            [
                beside.clone(),
                vec![format!("({label}{})", sorted(below).concat())],
            ]
            .concat()
        })
    }
    for_seeds(100, |rng| {
        let sample = Sample::new(rng);
        let mut labels = rng.vec(sample.n, || rng.string(2, "abc"));
        let rake = |mut main: Cluster, side| {
            main[0].1.extend(closed(&side));
            main
        };
        let mut top = sample.tree.top_tree(
            |v| vec![(labels[v].clone(), vec![])],
            |upper, lower| [upper, lower].concat(),
            rake,
        );
        for v in rng.vec(4, || rng.range(0..sample.n)) {
            assert_eq!(
                closed(&top.fold()),
                [spelled(&sample, sample.root, sample.root, &|v| labels[v].clone())]
            );
            labels[v] = rng.string(2, "xyz");
            top.set(v, vec![(labels[v].clone(), vec![])]);
        }
    });
}

#[test]
fn a_top_tree_is_shallow() {
    // Each heavy chain of a binary tree has subtrees of all sizes, and a broom has both extremes.
    for parent in [|v| v / 2, |v: usize| v.min(2000)] {
        let deeper = |a: u32, b: u32| a.max(b) + 1;
        let tree = Tree::from_parents(&Vec::from_iter((0..4094).map(parent)));
        assert!(tree.top_tree(|_| 0, deeper, deeper).fold() <= 3 * 12);
    }
}

#[test]
fn the_schedule_is_the_cheapest_order() {
    for_seeds(400, |rng| {
        let n = rng.range(1..=7);
        let parents = Vec::from_iter((1..n).map(|v| rng.range(0..v)));
        let jobs = rng.vec(n, || (rng.range(0..4), rng.range(0..4)));
        // The cost of the job that comes after a set, if it may.
        let step = |done: usize, v: usize| {
            let time: u64 = (0..n)
                .filter(|u| done >> u & 1 == 1)
                .map(|u| jobs[u].0)
                .sum();
            (done >> v & 1 == 0 && (v == 0 || done >> parents[v - 1] & 1 == 1))
                .then(|| time * jobs[v].1)
        };
        let mut rest = vec![0; 1 << n];
        for done in (0..(1 << n) - 1).rev() {
            rest[done] = (0..n)
                .filter_map(|v| Some(step(done, v)? + rest[done | 1 << v]))
                .min()
                .unwrap();
        }
        let order = Tree::from_parents(&parents).schedule(|v| jobs[v]);
        let total = order.iter().try_fold((0, 0), |(done, cost), &v| {
            Some((done | 1 << v, cost + step(done, v)?))
        });
        assert_eq!(total, Some(((1 << n) - 1, rest[0])));
    });
}

/// The path from `u` to `v` in a forest.
fn path(edges: &[(usize, usize)], u: usize, v: usize, parent: usize) -> Option<Vec<usize>> {
    let mut onward = edges
        .iter()
        .filter(|edge| edge.0 == u || edge.1 == u)
        .map(|edge| edge.0 + edge.1 - u);
    let rest = if u == v {
        Vec::new()
    } else {
        onward.find_map(|next| path(edges, (next != parent).then_some(next)?, v, u))?
    };
    Some([vec![u], rest].concat())
}

fn check_paths<T: Copy + PartialEq + Debug, U: Copy, A: Action<T, Update = U> + Clone>(
    model: Model<T, U, A>,
    rng: &Rng,
) {
    let n = rng.range(1..12);
    let (mut values, mut edges) = (rng.vec(n, || (model.value)(rng)), Vec::new());
    let mut forest = LinkCutTree::new(&values, model.action.clone());
    for _ in 0..80 {
        let [u, v, root] = [(); 3].map(|()| rng.range(0..n));
        let Some(way) = path(&edges, u, v, n) else {
            assert!(!forest.connected(u, v));
            forest.link(u, v);
            edges.push((u, v));
            continue;
        };
        match rng.range(0..5) {
            0 if !edges.is_empty() => {
                let (a, b) = edges.swap_remove(rng.range(0..edges.len()));
                forest.cut(b, a);
            }
            1 => {
                assert_eq!(forest.get(u), values[u]);
                values[u] = (model.value)(rng);
                forest.set(u, values[u]);
            }
            2 => {
                let update = (model.update)(rng);
                forest.apply(u, v, update);
                way.iter()
                    .for_each(|&w| model.apply(&mut values[w..=w], update));
            }
            _ => {
                assert_eq!(
                    forest.fold(u, v),
                    (model.fold)(&Vec::from_iter(way.iter().map(|&w| values[w])))
                );
                assert_eq!(forest.distance(v, u), way.len() - 1);
                if let Some(down) = path(&edges, root, u, n) {
                    assert_eq!(
                        Some(forest.lca(root, u, v)),
                        down.into_iter().find(|w| way.contains(w))
                    );
                }
            }
        }
    }
}

#[test]
fn link_cut_paths_are_those_of_a_search() {
    for_seeds(80, |rng| {
        check_paths(folds::affine_sums(), rng);
        check_paths(folds::composites(), rng);
    });
}

#[test]
fn link_cut_subtrees_are_those_of_a_search() {
    for_seeds(100, |rng| {
        let n = rng.range(1..12);
        let (mut values, mut edges) = (rng.vec(n, || rng.range(-9..9_i64)), Vec::new());
        let mut forest = LinkCutSums::new(&values);
        for _ in 0..60 {
            let (u, v, term) = (rng.range(0..n), rng.range(0..n), rng.range(-9..9));
            let Some(way) = path(&edges, u, v, n) else {
                forest.link(u, v);
                edges.push((u, v));
                continue;
            };
            let parent = way.get(1).copied();
            let subtree = Vec::from_iter(
                (0..n).filter(|&w| path(&edges, u, w, parent.unwrap_or(n)).is_some()),
            );
            assert_eq!(
                forest.subtree_sum(u, parent),
                subtree.iter().map(|&w| values[w]).sum()
            );
            assert_eq!(
                (forest.get(v), forest.subtree_size(u, parent)),
                (values[v], subtree.len())
            );
            match (rng.range(0..3), parent) {
                (0, Some(parent)) => {
                    forest.cut(parent, u);
                    edges.retain(|&edge| edge != (u, parent) && edge != (parent, u));
                }
                (1, _) => {
                    forest.add(v, term);
                    values[v] += term;
                }
                _ => {
                    forest.add_to_subtree(u, parent, term);
                    subtree.iter().for_each(|&w| values[w] += term);
                }
            }
        }
    });
}

#[test]
fn misuse_is_refused() {
    let path = || {
        let mut forest = LinkCutTree::new(&[0; 4], cplib::structures::RangeSum);
        forest.link(0, 1);
        forest.link(1, 2);
        forest
    };
    refuses("would close a cycle", || path().link(2, 0));
    refuses("no edge (0, 2)", || path().cut(0, 2));
    refuses("no path joins 0 and 3", || path().fold(0, 3));
}
