use cplib::tree::*;

use crate::*;

pub struct Sample {
    pub n: usize,
    pub root: usize,
    pub edges: Vec<(usize, usize)>,
    pub tree: Tree,
}

impl Sample {
    pub fn new(rng: &Rng) -> Self {
        let n = rng.range(1..=14);
        let (edges, root) = (rng.tree(0..n), rng.range(0..n));
        let tree = Tree::new(n, &edges, root);
        Self {
            n,
            root,
            edges,
            tree,
        }
    }

    /// Each neighbor with its edge.
    pub fn around(&self, v: usize) -> impl Iterator<Item = (usize, usize)> + '_ {
        let touching = self
            .edges
            .iter()
            .zip(0..)
            .filter(move |(edge, _)| edge.0 == v || edge.1 == v);
        touching.map(move |(edge, index)| (edge.0 + edge.1 - v, index))
    }

    fn edge(&self, u: usize, v: usize) -> usize {
        self.around(u).find(|link| link.0 == v).unwrap().1
    }

    pub fn path(&self, u: usize, v: usize) -> Vec<usize> {
        let mut paths = vec![vec![u]];
        loop {
            let path = paths.pop().unwrap();
            if path.ends_with(&[v]) {
                return path;
            }
            let onward = self
                .around(path[path.len() - 1])
                .filter(|link| !path.contains(&link.0));
            paths.extend(onward.map(|link| [&path[..], &[link.0]].concat()));
        }
    }

    /// The subtree at `v` in brackets, with its children sorted.
    fn spelled(&self, v: usize, parent: usize) -> Vec<String> {
        let children = self.around(v).filter(|link| link.0 != parent);
        let lifted =
            children.map(|(child, edge)| format!("{edge}({})", self.spelled(child, v).join(" ")));
        sorted(lifted.chain([v.to_string()]))
    }
}

#[test]
fn ancestors_and_paths_are_those_of_a_search() {
    for_seeds(200, |rng| {
        let sample = Sample::new(rng);
        let (n, tree) = (sample.n, &sample.tree);
        let walk = |stretches: Vec<Stretch>| {
            let mut vertices = Vec::new();
            for stretch in stretches {
                let mut part: Vec<_> = stretch.positions.map(|at| tree.vertex_at(at)).collect();
                assert!(!part.is_empty());
                if stretch.upward {
                    part.reverse();
                }
                vertices.extend(part);
            }
            vertices
        };
        let ups: Vec<_> = (0..n).map(|v| sample.path(v, sample.root)).collect();
        for (u, up) in ups.iter().enumerate() {
            assert_eq!(
                (tree.depth(u), tree.parent(u)),
                (up.len() - 1, up.get(1).copied())
            );
            assert_eq!(
                tree.parent_edge(u),
                up.get(1).map(|&parent| sample.edge(u, parent))
            );
            assert_eq!(tree.order().nth(tree.position(u)), Some(u));
            let below = (0..n).filter(|&v| ups[v].contains(&u));
            assert!(sorted(tree.subtree(u).map(|at| tree.vertex_at(at)))
                .into_iter()
                .eq(below));
            let children = (0..n).filter(|&v| ups[v].get(1) == Some(&u));
            assert_eq!(sorted(tree.children(u)), sorted(children));
            let mut sizes = tree.children(u).map(|child| tree.subtree(child).len());
            assert!(sizes.next() >= sizes.max());
            assert!((0..=n).all(|steps| tree.ancestor(u, steps) == up.get(steps).copied()));
            for v in 0..n {
                let mut path = sample.path(u, v);
                let top = *path.iter().min_by_key(|&&w| ups[w].len()).unwrap();
                assert_eq!(tree.lcas([(u, v), (v, v)]), [top, v]);
                assert_eq!((tree.lca(u, v), tree.distance(u, v)), (top, path.len() - 1));
                assert!((0..=n).all(|steps| tree.jump(u, v, steps) == path.get(steps).copied()));
                assert_eq!(walk(tree.path(u, v)), path);
                path.retain(|&w| w != top);
                assert_eq!(walk(tree.edge_path(u, v)), path);
            }
        }
    });
}

#[test]
fn rerooting_gives_what_each_root_would() {
    for_seeds(200, |rng| {
        let sample = Sample::new(rng);
        let values = sample.tree.reroot(
            |v| vec![v.to_string()],
            |parts, edge| vec![format!("{edge}({})", parts.join(" "))],
            |a, b| sorted([&a[..], b].concat()),
        );
        assert!((0..sample.n).map(|v| sample.spelled(v, v)).eq(values));
    });
}

#[test]
fn the_diameter_is_the_longest_of_all_paths() {
    for_seeds(200, |rng| {
        let sample = Sample::new(rng);
        let weights = rng.vec(sample.n, || rng.range(-3..6));
        let length = |path: &[usize]| {
            path.windows(2)
                .map(|pair| weights[sample.edge(pair[0], pair[1])])
                .sum::<i32>()
        };
        let longest = all_lists(sample.n, 2).map(|ends| length(&sample.path(ends[0], ends[1])));
        let (found, path) = sample.tree.diameter(|edge| weights[edge]);
        assert_eq!((Some(found), length(&path)), (longest.max(), found));
        assert!(all_distinct(&path));
    });
}

#[test]
fn each_part_is_a_component_cut_at_its_centroid() {
    for_seeds(200, |rng| {
        let sample = Sample::new(rng);
        let n = sample.n;
        let balanced = |&center: &usize| {
            let firsts: Vec<_> = (0..n)
                .flat_map(|v| sample.path(center, v).get(1).copied())
                .collect();
            (0..n).all(|v| 2 * firsts.iter().filter(|&&first| first == v).count() <= n)
        };
        assert_eq!(
            sorted(sample.tree.centroids()),
            sorted((0..n).filter(balanced))
        );

        let (mut taken, mut homes) = (Vec::new(), vec![None; n]);
        sample.tree.decompose(|part| {
            assert_eq!(part.above, homes[part.centroid]);
            let reached = |&v: &usize| {
                sample
                    .path(part.centroid, v)
                    .iter()
                    .all(|w| !taken.contains(w))
            };
            let component: Vec<_> = (0..n).filter(reached).collect();
            let members = part
                .branches
                .concat()
                .into_iter()
                .map(|member| member.vertex);
            assert_eq!(sorted(members.chain([part.centroid])), component);
            for branch in part.branches {
                assert!(2 * branch.len() <= component.len());
                assert!(branch.windows(2).all(|pair| pair[0].depth <= pair[1].depth));
                for member in branch {
                    let path = sample.path(part.centroid, member.vertex);
                    assert_eq!((path[1], path.len() - 1), (branch[0].vertex, member.depth));
                    assert_eq!(member.parent, path[member.depth - 1]);
                    assert_eq!(member.edge, sample.edge(member.vertex, member.parent));
                    homes[member.vertex] = Some(part.centroid);
                }
            }
            taken.push(part.centroid);
        });
        assert_eq!(taken.len(), n);
    });
}

#[test]
fn a_path_of_a_million_vertices_fits_the_stack() {
    let n = MILLION;
    cplib::with_stack(1, || {
        let tree = Tree::from_parents(&Vec::from_iter(0..n - 1));
        assert_eq!(
            (tree.jump(n - 1, 3, 9), tree.diameter(|_| 1).0),
            (Some(n - 10), n - 1)
        );
        let heights = tree.reroot(|_| 0, |height, _| height + 1, |a, b| *a.max(b));
        assert_eq!(heights[7], n - 8);
        // An eighth of the path for an eighth of 8 MiB, as this takes n log n steps.
        let mut parts = 0;
        Tree::from_parents(&Vec::from_iter(0..n / 8)).decompose(|_| parts += 1);
        assert_eq!(parts, n / 8 + 1);
    });
}

#[test]
fn what_is_no_tree_is_refused() {
    refuses("1 edges are no tree of 3", || Tree::new(3, &[(0, 1)], 0));
    refuses("cycle", || Tree::new(3, &[(1, 2), (2, 1)], 0));
    refuses("cycle", || Tree::from_parents(&[1]));
    refuses("(1, 2) is outside 0..2", || Tree::new(2, &[(1, 2)], 0));
    refuses("root 2", || Tree::new(2, &[(0, 1)], 2));
}
