//! Components, matchings, counts and the like, against their definitions.

use cplib::graph::*;
use cplib::modular::ModInt998244353 as Mint;
use cplib::structures::RangeComposite;

use crate::graph::{components, labels, lightest_walks, some_graph, Edges};
use crate::*;

/// Which vertices have a path to which.
fn closure(n: usize, edges: &[(usize, usize, i64)]) -> Vec<Vec<bool>> {
    let from = |v| {
        lightest_walks(n, &edges.to_vec(), &[v], n)
            .iter()
            .map(Option::is_some)
            .collect()
    };
    (0..n).map(from).collect()
}

fn subsets(n: usize) -> impl Iterator<Item = Vec<usize>> {
    (0..1 << n).map(move |set: usize| (0..n).filter(|i| set >> i & 1 == 1).collect())
}

fn check_components(found: &Components, n: usize, together: impl Fn(usize, usize) -> bool) {
    for v in 0..n {
        assert_eq!(
            found.members(found.id(v)),
            sorted((0..n).filter(|&u| together(u, v)))
        );
    }
    assert!(found.iter().all(|members| !members.is_empty()));
}

fn adjacent(edges: &Edges, u: usize, v: usize) -> bool {
    edges
        .iter()
        .any(|edge| [edge.0, edge.1] == [u, v] || [edge.0, edge.1] == [v, u])
}

#[test]
fn tuples_and_hashed_states_are_searched_as_numbers_are() {
    for_seeds(100, |rng| {
        let edges = rng.vec(70, || (rng.range(0..24), rng.range(0..24), rng.range(0..2)));
        let (expected, graph) = (
            lightest_walks(24, &edges, &[5], 24),
            Graph::directed(24, &edges),
        );
        let moves = |v| graph.links(v).map(|link| (link.to, link.weight));
        let (pair, triple) = (|v| (v / 8, v % 8), |v| (v / 12, v / 4 % 3, v % 4));
        let pairs = zero_one_bfs((3, 8), [pair(5)], |(a, b)| {
            moves(8 * a + b).map(move |(to, cost)| (pair(to), cost))
        });
        let triples = dijkstra((2, 3, 4), [triple(5)], |(a, b, c)| {
            moves(12 * a + 4 * b + c).map(move |(to, cost)| (triple(to), cost))
        });
        let words = dijkstra(hashed(), ["x".repeat(5)], |word| {
            moves(word.len()).map(|(to, cost)| ("x".repeat(to), cost))
        });
        for (v, &distance) in expected.iter().enumerate() {
            assert_eq!(
                [
                    pairs.distance(pair(v)),
                    triples.distance(triple(v)),
                    words.distance("x".repeat(v))
                ],
                [distance; 3]
            );
            assert_eq!(
                triples
                    .path(triple(v))
                    .map(|path| [path[0], path[path.len() - 1]]),
                distance.map(|_| [triple(5), triple(v)])
            );
        }
        assert!(pairs
            .reached()
            .eq((0..24).filter_map(|v| Some((pair(v), expected[v]?)))));
    });
    refuses("3 is outside 0..3", || {
        bfs((5, 3), [(0, 2)], |(y, x)| [(y, x + 1)])
    });
    refuses("too many", || bfs((1 << 20, 1 << 20), [], |cell| [cell]));
}

#[test]
fn strong_components_and_dominators_follow_from_paths() {
    for_seeds(400, |rng| {
        let n = rng.range(1..=8);
        let edges = rng.vec(rng.range(0..=14), || (rng.range(0..n), rng.range(0..n), 0));
        let (graph, paths) = (Graph::directed(n, &edges), closure(n, &edges));
        let found = graph.components();
        check_components(&found, n, |u, v| paths[u][v] && paths[v][u]);
        let mut between = sorted(
            edges
                .iter()
                .map(|edge| (found.id(edge.0), found.id(edge.1)))
                .filter(|edge| edge.0 != edge.1),
        );
        between.dedup();
        let condensed = graph.condensation(&found);
        assert!(between.iter().all(|edge| edge.0 < edge.1));
        assert_eq!(
            sorted((0..found.count()).flat_map(|c| condensed.neighbors(c).map(move |to| (c, to)))),
            between
        );

        let prefixes = Vec::from_iter((1..=edges.len()).map(|end| closure(n, &edges[..end])));
        let time = |index: usize| {
            (index..edges.len()).find(|&time| prefixes[time][edges[index].1][edges[index].0])
        };
        assert!((0..edges.len()).map(time).eq(cycle_times(
            n,
            &Vec::from_iter(edges.iter().map(|edge| (edge.0, edge.1)))
        )));

        let without = |u| {
            lightest_walks(
                n,
                &edges.iter().copied().filter(|edge| edge.0 != u).collect(),
                &[0],
                n,
            )
        };
        let avoiding = Vec::from_iter((0..n).map(without));
        let above = |v: usize| {
            sorted((0..n).filter(|&u| u != v && paths[0][v] && avoiding[u][v].is_none()))
        };
        assert!((0..n)
            .map(|v| above(v).into_iter().max_by_key(|&u| above(u).len()))
            .eq(graph.dominators(0)));
    });
}

#[test]
fn undirected_components_follow_from_removals() {
    for_seeds(300, |rng| {
        let n = rng.range(1..=6);
        let edges = rng.vec(rng.range(0..=10), || (rng.range(0..n), rng.range(0..n), 0));
        let graph = Graph::undirected(n, &edges);
        let whole = labels(n, &edges, |_| true);
        check_components(&graph.components(), n, |u, v| whole[u] == whole[v]);
        let cuts = Vec::from_iter(
            all_lists(edges.len() + 1, 2)
                .map(|gone| labels(n, &edges, |edge| !gone.contains(&edge))),
        );
        check_components(&graph.three_edge_components(), n, |u, v| {
            cuts.iter().all(|labels| labels[u] == labels[v])
        });
        let missing = all_lists(n, 2)
            .map(|ends| (ends[0], ends[1], 0))
            .filter(|edge| !adjacent(&edges, edge.0, edge.1));
        let complement = labels(n, &missing.collect(), |_| true);
        check_components(&graph.complement_components(), n, |u, v| {
            complement[u] == complement[v]
        });
        let proper = |sides: &Vec<usize>| edges.iter().all(|edge| sides[edge.0] != sides[edge.1]);
        assert_eq!(
            graph
                .bipartition()
                .map(|sides| sides.into_iter().map(usize::from).collect()),
            all_lists(2, n).filter(proper).min()
        );
    });
}

#[test]
fn two_sat_finds_values_where_there_are_any() {
    for_seeds(800, |rng| {
        let n = rng.range(1..=5);
        let literal = || (rng.range(0..n), rng.chance(0.5));
        let (clauses, rivals, forced) = (
            rng.vec(rng.range(0..7), || [literal(), literal()]),
            rng.vec(rng.range(0..5), literal),
            literal(),
        );
        let mut formula = TwoSat::new(n);
        formula.at_most_one(&rivals);
        formula.require(forced);
        clauses.iter().for_each(|&[a, b]| formula.either(a, b));
        let meets = |values: Vec<bool>| {
            let holding = |literals: &[(usize, bool)]| {
                literals
                    .iter()
                    .filter(|literal| values[literal.0] == literal.1)
                    .count()
            };
            values.len() == n
                && holding(&rivals) <= 1
                && holding(&[forced]) == 1
                && clauses.iter().all(|clause| holding(clause) > 0)
        };
        let possible =
            all_lists(2, n).any(|bits| meets(bits.iter().map(|&bit| bit == 1).collect()));
        assert_eq!(formula.solve().map(meets), possible.then_some(true));
    });
}

#[test]
fn jumps_are_single_steps_in_a_row() {
    let model = folds::composites();
    for_seeds(100, |rng| {
        let n = rng.range(1..30);
        let next = Vec::from_iter((0..n).map(|v| {
            if rng.chance(0.8) {
                (v + 1) % n
            } else {
                rng.range(0..n)
            }
        }));
        let (values, limit) = (rng.vec(n, || (model.value)(rng)), rng.range(0..70));
        let (graph, doubling) = (
            FunctionalGraph::new(&next),
            Doubling::new(&next, &values, RangeComposite, limit),
        );
        for v in 0..n {
            let walk = Vec::from_iter(std::iter::successors(Some(v), |&v| Some(next[v])).take(70));
            assert!((0..70).all(|steps| graph.jump(v, steps) == walk[steps]));
            assert!((0..n).all(|to| graph.distance(v, to) == walk.iter().position(|&u| u == to)));
            let tail = (0..n)
                .find(|&steps| walk[steps + 1..].contains(&walk[steps]))
                .unwrap();
            assert_eq!(graph.steps_to_cycle(v), tail);
            assert!(graph.cycles()[graph.cycle_id(v)].contains(&walk[tail]));
            let (met, steps) = (
                Vec::from_iter(walk.iter().map(|&u| values[u])),
                rng.range(0..=limit),
            );
            assert_eq!(
                doubling.jump(v, steps),
                (walk[steps], (model.fold)(&met[..steps]))
            );
            let far = rng.range(0..70);
            let accepted = Vec::from_iter((0..=far).map(|steps| (model.fold)(&met[..steps])));
            assert_eq!(
                doubling.max_steps(v, |_, fold| accepted.contains(&fold)),
                far.min(limit)
            );
        }
    });
}

#[test]
fn spanning_trees_are_found_and_counted_among_all_subsets() {
    for_seeds(300, |rng| {
        let (n, edges) = some_graph(rng, 0..5);
        let weight = |chosen: &[usize]| chosen.iter().map(|&edge| edges[edge].2).sum::<i64>();
        let part = |chosen: &[usize]| Edges::from_iter(chosen.iter().map(|&edge| edges[edge]));
        let (root, small) = (rng.range(0..n), || {
            subsets(edges.len()).filter(|chosen| chosen.len() == n - 1)
        });
        let directed = Vec::from_iter(
            small().filter(|chosen| !lightest_walks(n, &part(chosen), &[root], n).contains(&None)),
        );
        let undirected =
            small().filter(|chosen| components(&labels(n, &part(chosen), |_| true)) == 1);
        assert_eq!(
            Graph::directed(n, &edges).spanning_tree_count(root),
            Mint::new(directed.len())
        );
        assert_eq!(
            Graph::undirected(n, &edges).spanning_tree_count(root),
            Mint::new(undirected.count())
        );
        let found = minimum_arborescence(n, &edges, root)
            .map(|entries| sorted(entries.into_iter().flatten()));
        assert_eq!(
            found.as_deref().map(weight),
            directed.iter().map(|chosen| weight(chosen)).min()
        );
        assert!(found.map_or(true, |chosen| directed.contains(&chosen)));

        let terminals = rng.vec(rng.range(0..5), || rng.range(0..n));
        let joins = |chosen: &Vec<usize>| {
            let labels = labels(n, &part(chosen), |_| true);
            chosen.len() + components(&labels) == n
                && terminals.iter().all(|&v| labels[v] == labels[terminals[0]])
        };
        let found = Graph::undirected(n, &edges).steiner_tree(&terminals);
        assert_eq!(
            found.as_deref().map(weight),
            subsets(edges.len())
                .filter(joins)
                .map(|chosen| weight(&chosen))
                .min()
        );
        assert!(found.iter().all(joins));
    });
}

#[test]
fn a_growing_forest_drops_the_heaviest_edge_of_each_cycle() {
    for_seeds(100, |rng| {
        let (n, mut edges) = (rng.range(1..12), Edges::new());
        let mut forest = IncrementalForest::new(n);
        let mut kept = Vec::<(i64, usize)>::new();
        for index in 0..30 {
            let (u, v, weight) = (rng.range(0..n), rng.range(0..n), rng.range(0..9));
            let joined = |count| {
                labels(n, &edges, |edge| {
                    kept[..count].contains(&(edges[edge].2, edge))
                })
            };
            let needed = (0..=kept.len()).find(|&count| joined(count)[u] == joined(count)[v]);
            let heaviest = needed.and_then(|count| kept[..count].last().copied());
            let dropped = needed.and(heaviest.max(Some((weight, index))));
            assert_eq!(
                (forest.heaviest_edge(u, v), forest.add_edge(u, v, weight)),
                (heaviest, dropped)
            );
            edges.push((u, v, weight));
            kept = sorted(
                kept.into_iter()
                    .chain([(weight, index)])
                    .filter(|&edge| Some(edge) != dropped),
            );
        }
    });
}

#[test]
fn walks_come_in_the_order_of_a_plain_search() {
    for_seeds(500, |rng| {
        let ((n, edges), mut expected) = (some_graph(rng, 0..5), Vec::new());
        let (source, target) = (rng.range(0..n), rng.range(0..n));
        let (mut ends, mut visits) = (vec![(0, source)], vec![0; n]);
        while let Some(index) = (0..ends.len()).min_by_key(|&index| ends[index]) {
            let (length, v) = ends.swap_remove(index);
            visits[v] += 1;
            if visits[v] <= 12 {
                expected.extend((v == target).then_some(length));
                ends.extend(
                    edges
                        .iter()
                        .filter(|edge| edge.0 == v)
                        .map(|edge| (length + edge.2, edge.1)),
                );
            }
        }
        assert!(Graph::directed(n, &edges)
            .walk_lengths(source, target)
            .take(12)
            .eq(expected));
    });
}

#[test]
fn the_general_matching_is_the_largest_of_all() {
    for_seeds(500, |rng| {
        let n = rng.range(1..=11);
        let edges = rng.vec(rng.range(0..=2 * n), || {
            (rng.range(0..n), rng.range(0..n), 0)
        });
        let mut largest = vec![0; 1 << n];
        for set in 0..1_usize << n {
            let inside = edges
                .iter()
                .filter(|edge| edge.0 != edge.1 && set >> edge.0 & set >> edge.1 & 1 == 1);
            largest[set] = inside
                .map(|edge| largest[set ^ 1 << edge.0 ^ 1 << edge.1] + 1)
                .max()
                .unwrap_or(0);
        }
        let pairs = Graph::undirected(n, &edges).maximum_matching();
        assert!(
            pairs.len() == largest[(1 << n) - 1]
                && pairs.iter().all(|&(u, v)| adjacent(&edges, u, v))
        );
        assert!(all_distinct(&Vec::from_iter(
            pairs.iter().flat_map(|&(u, v)| [u, v])
        )));
    });
}

#[test]
fn edges_take_as_many_colors_as_the_largest_degree() {
    for_seeds(300, |rng| {
        let (left, right) = (rng.range(1..12), rng.range(1..12));
        let edges = rng.vec(rng.range(0..50), || {
            (rng.range(0..left), rng.range(0..right))
        });
        let colors = bipartite_edge_coloring(left, right, &edges);
        let ends = Vec::from_iter(
            edges
                .iter()
                .zip(&colors)
                .flat_map(|(&(u, v), &color)| [(u, color), (left + v, color)]),
        );
        let degree = ends
            .iter()
            .map(|end| ends.iter().filter(|other| other.0 == end.0).count())
            .max();
        assert!(ends.len() == 2 * edges.len() && all_distinct(&ends));
        assert_eq!(colors.iter().max().map(|color| color + 1), degree);
    });
}

#[test]
fn small_subgraphs_are_those_among_all_subsets() {
    for_seeds(150, |rng| {
        let n = rng.range(1..=6);
        let mut edges = rng.vec(rng.range(0..=16), || (rng.range(0..n), rng.range(0..n), 0));
        let graph = Graph::undirected(n, &edges);
        let all_pairs = |set: &[usize], joined| {
            set.iter().all(|&u| {
                set.iter()
                    .all(|&v| u == v || adjacent(&edges, u, v) == joined)
            })
        };
        let cliques = sorted(subsets(n).skip(1).filter(|set| all_pairs(set, true)));
        let (mut found, mut triangles) = (Vec::new(), Vec::new());
        graph.for_each_clique(|clique| found.push(sorted(clique.to_vec())));
        graph.for_each_triangle(|a, b, c| triangles.push(sorted([a, b, c])));
        assert!(
            sorted(found) == cliques
                && cliques
                    .into_iter()
                    .filter(|set| set.len() == 3)
                    .eq(sorted(triangles))
        );
        let copies = |u, v| {
            edges
                .iter()
                .filter(|&&edge| adjacent(&vec![edge], u, v))
                .count() as u64
        };
        let cycles = |&(u, v, _): &(usize, usize, i64)| {
            let others = all_lists(n, 2).filter(|far| all_distinct(&[u, v, far[0], far[1]]));
            others
                .map(|far| copies(v, far[0]) * copies(far[0], far[1]) * copies(far[1], u))
                .sum::<u64>()
        };
        assert!(edges.iter().map(cycles).eq(graph.four_cycles()));

        let independent = Vec::from_iter(subsets(n).filter(|set| all_pairs(set, false)));
        edges.retain(|edge| edge.0 != edge.1);
        let graph = Graph::undirected(n, &edges);
        let (set, colors) = (graph.maximum_independent_set(), graph.minimum_coloring());
        assert!(
            independent.contains(&set) && independent.iter().all(|other| other.len() <= set.len())
        );
        let proper = |colors: &[usize]| edges.iter().all(|edge| colors[edge.0] != colors[edge.1]);
        assert!(
            proper(&colors)
                && !all_lists(*colors.iter().max().unwrap(), n).any(|fewer| proper(&fewer))
        );
    });
}

fn circuits(edges: &Edges, at: usize, used: usize) -> u32 {
    if used + 1 == 1 << edges.len() {
        return u32::from(at == edges[0].0);
    }
    let onward = (0..edges.len()).filter(|&edge| used >> edge & 1 == 0 && edges[edge].0 == at);
    onward
        .map(|edge| circuits(edges, edges[edge].1, used | 1 << edge))
        .sum()
}

#[test]
fn euler_circuits_are_counted_as_a_search_counts_them() {
    for_seeds(300, |rng| {
        let tails = rng.vec(rng.range(1..8), || rng.range(0..4));
        let mut heads = tails.clone();
        rng.shuffle(&mut heads);
        heads[0] = if rng.chance(0.2) { 3 } else { heads[0] };
        let edges = Edges::from_iter(tails.into_iter().zip(heads).map(|(u, v)| (u, v, 0)));
        assert_eq!(
            Graph::directed(4, &edges).euler_circuit_count(),
            Mint::new(circuits(&edges, edges[0].1, 1))
        );
    });
}

#[test]
fn a_long_cycle_fits_the_stack() {
    let n = MILLION / 10;
    let edges = Vec::from_iter((0..n).map(|v| (v, (v + 1) % n, 1)));
    cplib::with_stack(1, || {
        let graph = Graph::directed(n, &edges);
        assert_eq!(
            (graph.components().count(), graph.dominators(0)[n - 1]),
            (1, Some(n - 2))
        );
        assert!(graph.walk_lengths(0, 1).take(2).eq([1, n + 1]));
        assert_eq!(minimum_arborescence(n, &edges, 1).unwrap()[0], Some(n - 1));
        assert_eq!(Graph::undirected(n, &edges).maximum_matching().len(), n / 2);
    });
}
