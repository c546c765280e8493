use cplib::graph::*;

use crate::*;

pub type Edges = Vec<(usize, usize, i64)>;

/// With loops and parallel edges.
pub fn some_graph(rng: &Rng, weights: Range<i64>) -> (usize, Edges) {
    let n = rng.range(1..=6);
    let edge = || (rng.range(0..n), rng.range(0..n), rng.range(weights.clone()));
    (n, rng.vec(rng.range(0..=8), edge))
}

/// The lightest walks of at most `steps` edges.
pub fn lightest_walks(
    n: usize,
    edges: &Edges,
    sources: &[usize],
    steps: usize,
) -> Vec<Option<i64>> {
    let start = (0..n).map(|v| sources.contains(&v).then_some(0)).collect();
    (0..steps).fold(start, |known: Vec<_>, _| {
        let arrivals = |v| {
            let entering = edges.iter().filter(|edge| edge.1 == v);
            let onward = entering.filter_map(|&(u, _, weight)| Some(known[u]? + weight));
            onward.chain(known[v]).min()
        };
        (0..n).map(arrivals).collect()
    })
}

fn length(edges: &Edges, path: &[usize]) -> i64 {
    let step = |pair: &[usize]| {
        let parallel = edges.iter().filter(|edge| [edge.0, edge.1] == pair);
        parallel.map(|edge| edge.2).min().unwrap()
    };
    path.windows(2).map(step).sum()
}

fn check_paths<W>(paths: &Paths<W>, edges: &Edges, sources: &[usize], expected: &[Option<i64>])
where
    W: Weight + TryInto<i64>,
{
    for (v, &expected) in expected.iter().enumerate() {
        assert_eq!(paths.distance(v).and_then(|d| d.try_into().ok()), expected);
        assert_eq!(paths.path(v).map(|path| length(edges, &path)), expected);
        if let Some(path) = paths.path(v) {
            assert!(sources.contains(&path[0]) && path.ends_with(&[v]) && all_distinct(&path));
        }
    }
}

#[test]
fn shortest_paths_are_the_lightest_walks() {
    for_seeds(1500, |rng| {
        let weights = rng.pick(&[1..2, 0..2, 0..9]);
        let (n, mut edges) = some_graph(rng, weights.clone());
        let mut graph = Graph::directed(n, &edges);
        if rng.chance(0.5) {
            graph = Graph::undirected(n, &edges);
            edges.extend(edges.clone().iter().map(|&(u, v, weight)| (v, u, weight)));
        }
        let sources = rng.vec(rng.range(0..=3), || rng.range(0..n));
        let expected = lightest_walks(n, &edges, &sources, n);
        check_paths(
            &graph.dijkstra(sources.clone()),
            &edges,
            &sources,
            &expected,
        );
        if weights.end == 2 {
            check_paths(
                &graph.zero_one_bfs(sources.clone()),
                &edges,
                &sources,
                &expected,
            );
        }
        if weights.start == 1 {
            check_paths(&graph.bfs(sources.clone()), &edges, &sources, &expected);
        }
    });
}

#[test]
fn dijkstra_takes_each_state_once_and_nearest_first() {
    let rng = Rng::seeded(1);
    let edges = rng.vec(3000, || {
        (rng.range(0..300), rng.range(0..300), rng.float(0.0..9.0))
    });
    let (graph, mut taken) = (Graph::directed(300, &edges), Vec::new());
    let paths = dijkstra(300, [0], |v| {
        taken.push(v);
        graph.links(v).map(|link| (link.to, link.weight))
    });
    let ascends = |pair: &[usize]| paths.distance(pair[0]) <= paths.distance(pair[1]);
    assert!(taken.len() > 250 && all_distinct(&taken) && taken.windows(2).all(ascends));
}

#[test]
fn negative_weights_give_paths_or_cycles() {
    for_seeds(1000, |rng| {
        let (n, edges) = some_graph(rng, -2..4);
        let (graph, mut any_cycle) = (Graph::directed(n, &edges), false);
        let all_pairs = graph.floyd();
        for source in 0..n {
            // 150 edges go round a negative cycle often enough to beat any path.
            let [short, long] = [n, 150].map(|steps| lightest_walks(n, &edges, &[source], steps));
            let unbounded: Vec<_> = (0..n).map(|v| long[v] < short[v]).collect();
            let expected: Vec<_> = (0..n).map(|v| short[v].filter(|_| !unbounded[v])).collect();
            let found = graph.bellman_ford([source]);
            assert_eq!(found.unbounded, unbounded);
            check_paths(&found.paths, &edges, &[source], &expected);
            assert_eq!(found.negative_cycle.is_some(), unbounded.contains(&true));
            if let Some(cycle) = found.negative_cycle {
                assert!(length(&edges, &cycle) < 0 && unbounded[cycle[0]]);
                assert!(cycle.ends_with(&cycle[..1]) && all_distinct(&cycle[1..]));
                any_cycle = true;
            }
            if let Some(from) = &all_pairs {
                check_paths(&from[source], &edges, &[source], &expected);
            }
        }
        assert_eq!(all_pairs.is_none(), any_cycle);
    });
}

/// For each vertex, the least one that the kept edges join it to.
pub fn labels(n: usize, edges: &Edges, kept: impl Fn(usize) -> bool) -> Vec<usize> {
    let mut labels: Vec<_> = (0..n).collect();
    for (_, &(u, v, _)) in edges.iter().enumerate().filter(|(i, _)| kept(*i)) {
        let (low, high) = (labels[u].min(labels[v]), labels[u].max(labels[v]));
        labels
            .iter_mut()
            .filter(|label| **label == high)
            .for_each(|label| *label = low);
    }
    labels
}

pub fn components(labels: &[usize]) -> usize {
    (0..labels.len()).filter(|&v| labels[v] == v).count()
}

fn check_walk(walk: &Walk, edges: &Edges, directed: bool) {
    assert!(walk.vertices.len() == walk.edges.len() + 1 && all_distinct(&walk.edges));
    for (pair, &edge) in walk.vertices.windows(2).zip(&walk.edges) {
        let (u, v, _) = edges[edge];
        assert!(pair == [u, v] || !directed && pair == [v, u]);
    }
}

#[test]
fn there_is_a_cycle_or_an_order() {
    for_seeds(2000, |rng| {
        let (n, mut edges) = some_graph(rng, 1..2);
        edges.retain(|edge| edge.0 != edge.1 || rng.chance(0.1));
        let closes =
            |&(u, v, _): &(usize, usize, _)| lightest_walks(n, &edges, &[v], n)[u].is_some();
        let forest = edges.len() + components(&labels(n, &edges, |_| true)) == n;
        let (cyclic, graph) = (edges.iter().any(closes), Graph::directed(n, &edges));
        assert_eq!(graph.topological_order().is_none(), cyclic);
        if let Some(order) = graph.topological_order() {
            let place = |v| order.iter().position(|&other| other == v);
            assert!(edges.iter().all(|&(u, v, _)| place(u) < place(v)));
            assert_eq!(sorted(order), Vec::from_iter(0..n));
        }
        for (graph, directed, cyclic) in [
            (graph, true, cyclic),
            (Graph::undirected(n, &edges), false, !forest),
        ] {
            assert_eq!(graph.find_cycle().is_some(), cyclic);
            if let Some(cycle) = graph.find_cycle() {
                check_walk(&cycle, &edges, directed);
                assert!(cycle.vertices[1..].ends_with(&cycle.vertices[..1]));
                assert!(all_distinct(&cycle.vertices[1..]));
            }
        }
    });
}

#[test]
fn the_spanning_forest_is_the_lightest_subset() {
    for_seeds(300, |rng| {
        let (n, edges) = some_graph(rng, -5..5);
        let whole = labels(n, &edges, |_| true);
        let weight = |chosen: &[usize]| {
            let spans = labels(n, &edges, |i| chosen.contains(&i)) == whole;
            let total = chosen.iter().map(|&i| edges[i].2).sum::<i64>();
            (spans && chosen.len() + components(&whole) == n).then_some(total)
        };
        let subset = |mask: usize| Vec::from_iter((0..edges.len()).filter(|i| mask >> i & 1 == 1));
        let least = (0..1 << edges.len())
            .filter_map(|mask| weight(&subset(mask)))
            .min();
        assert_eq!(weight(&minimum_spanning_forest(n, &edges)), least);
    });
}

#[test]
fn cuts_are_what_removal_shows() {
    for_seeds(1000, |rng| {
        let (n, edges) = some_graph(rng, 0..1);
        let (graph, whole) = (Graph::undirected(n, &edges), labels(n, &edges, |_| true));
        let is_bridge = |&edge: &usize| labels(n, &edges, |i| i != edge) != whole;
        let bridges: Vec<_> = (0..edges.len()).filter(is_bridge).collect();
        assert_eq!(sorted(graph.bridges()), bridges);

        let left = labels(n, &edges, |i| !bridges.contains(&i));
        let groups = (0..n).map(|label| sorted((0..n).filter(|&v| left[v] == label)));
        assert_eq!(
            sorted(graph.two_edge_components().into_iter().map(sorted)),
            sorted(groups.filter(|group| !group.is_empty()))
        );

        // How many components a set of vertices has.
        let pieces = |set: usize| {
            let inside = |i: usize| set >> edges[i].0 & set >> edges[i].1 & 1 == 1;
            components(&labels(n, &edges, inside)) + set.count_ones() as usize - n
        };
        let all = (1 << n) - 1;
        let cuts = (0..n).filter(|v| pieces(all ^ 1 << v) > pieces(all));
        assert_eq!(graph.cut_vertices(), sorted(cuts));
        let holds = |&set: &usize| pieces(set) == 1 && (0..n).all(|v| pieces(set & !(1 << v)) <= 1);
        let sets: Vec<_> = (0..=all).filter(holds).collect();
        let largest = sets
            .iter()
            .filter(|&&set| sets.iter().all(|&other| other == set || other & set != set));
        let mask = |block: &Vec<usize>| block.iter().map(|v| 1 << v).sum::<usize>();
        assert_eq!(
            sorted(graph.blocks().iter().map(mask)),
            sorted(largest.copied())
        );
    });
}

fn can_finish(edges: &Edges, directed: bool, at: usize, used: usize) -> bool {
    let onward = |i: usize| {
        let (u, v, _) = edges[i];
        let fits = u == at || !directed && v == at;
        fits && can_finish(edges, directed, u + v - at, used | 1 << i)
    };
    used + 1 == 1 << edges.len() || (0..edges.len()).filter(|i| used >> i & 1 == 0).any(onward)
}

#[test]
fn euler_trails_exist_where_a_search_finds_one() {
    for_seeds(2000, |rng| {
        let ((n, edges), directed) = (some_graph(rng, 0..1), rng.chance(0.5));
        let graph = if directed {
            Graph::directed(n, &edges)
        } else {
            Graph::undirected(n, &edges)
        };
        let starts: Vec<_> = (0..n)
            .map(|v| can_finish(&edges, directed, v, 0).then_some(v))
            .collect();
        let trails: Vec<_> = (0..n).map(|v| graph.euler_trail_from(v)).collect();
        assert!(trails
            .iter()
            .map(|trail| Some(trail.as_ref()?.vertices[0]))
            .eq(starts.clone()));
        assert_eq!(
            graph.euler_trail().is_some(),
            starts.iter().any(Option::is_some)
        );
        for trail in trails.iter().flatten().chain(&graph.euler_trail()) {
            check_walk(trail, &edges, directed);
            assert_eq!(trail.edges.len(), edges.len());
        }
    });
}

#[test]
fn the_matching_is_as_large_as_the_largest_flow() {
    for_seeds(1000, |rng| {
        let (left, right) = (rng.range(1..=30), rng.range(1..=30));
        let edges = rng.vec(rng.range(0..=70), || {
            (rng.range(0..left), rng.range(0..right))
        });
        let (mut network, source, sink) = (ac_library::MfGraph::new(62), 60, 61);
        let ends = (0..30).flat_map(|v| [(source, v), (30 + v, sink)]);
        for (u, v) in edges.iter().map(|&(u, v)| (u, 30 + v)).chain(ends) {
            network.add_edge(u, v, 1);
        }
        let pairs = bipartite_matching(left, right, &edges);
        assert_eq!(pairs.len(), network.flow(source, sink));
        assert!(pairs.iter().all(|pair| edges.contains(pair)));
        let (lefts, rights): (Vec<_>, Vec<_>) = pairs.into_iter().unzip();
        assert!(all_distinct(&lefts) && all_distinct(&rights));
    });
}

#[test]
fn the_assignment_is_the_cheapest_of_all() {
    for_seeds(400, |rng| {
        let (width, limit) = (rng.range(0..=5), rng.pick(&[2, 50, i64::MAX / 20]));
        let costs = rng.vec(rng.range(0..=width), || {
            rng.vec(width, || rng.range(-limit..=limit))
        });
        let total = |columns: &[usize]| costs.iter().zip(columns).map(|(row, &at)| row[at]).sum();
        let choices = all_lists(width, costs.len()).filter(|columns| all_distinct(columns));
        let (least, columns) = assignment(&costs);
        assert_eq!(Some(least), choices.map(|columns| total(&columns)).min());
        assert!(columns.len() == costs.len() && all_distinct(&columns) && total(&columns) == least);
    });
}

#[test]
fn a_path_of_a_million_vertices_fits_the_stack() {
    let n = MILLION;
    let mut edges: Vec<_> = (1..n).map(|v| (v - 1, v, 1_i32)).collect();
    cplib::with_stack(1, || {
        let path = Graph::undirected(n, &edges);
        assert_eq!(path.dijkstra([0]).path(n - 1).unwrap().len(), n);
        assert_eq!(path.blocks().len(), n - 1);
        assert_eq!(path.euler_trail().unwrap().vertices.len(), n);
        assert_eq!(minimum_spanning_forest(n, &edges).len(), n - 1);
        edges.push((n - 1, 0, 1));
        assert_eq!(
            Graph::directed(n, &edges).find_cycle().unwrap().edges.len(),
            n
        );
        // Each takes its first choice, so the last must move all the others.
        let zigzag = (0..n / 2)
            .flat_map(|v| [(v, v + 1), (v, v)])
            .filter(|edge| edge.1 < n / 2);
        assert_eq!(
            bipartite_matching(n / 2, n / 2, &Vec::from_iter(zigzag)).len(),
            n / 2
        );
    });
}

#[test]
fn misuse_is_refused() {
    refuses("(1, 2) is outside 0..2", || Graph::directed(2, &[(1, 2)]));
    refuses("negative", || {
        Graph::directed(2, &[(0, 1, -1)]).dijkstra([0])
    });
    refuses("neither 0 nor 1", || {
        Graph::directed(2, &[(0, 1, 2)]).zero_one_bfs([0])
    });
    refuses("must be undirected", || {
        Graph::directed(2, &[(0, 1)]).bridges()
    });
    refuses("must be directed", || {
        Graph::undirected(2, &[(0, 1)]).topological_order()
    });
    refuses("(1, 0) is outside", || bipartite_matching(1, 2, &[(1, 0)]));
    refuses("at least 2", || assignment(&[[1], [2]]));
}
