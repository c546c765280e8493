//! Flows, against all cuts and all assignments of flow to the edges.

use std::collections::BTreeMap;

use cplib::graph::*;

use crate::*;

#[test]
fn the_largest_flow_fills_the_smallest_cut() {
    for_seeds(1000, |rng| {
        let (n, mut edges, mut total) = (rng.range(2..=7), Vec::new(), 0);
        let mut network = MaxFlow::new(n);
        for _ in 0..2 {
            for edge in rng.vec(rng.range(0..12), || {
                (rng.range(0..n), rng.range(0..n), rng.range(0..6_u32))
            }) {
                assert_eq!(network.add_edge(edge.0, edge.1, edge.2), edges.len());
                edges.push(edge);
            }
            let cut = |side: usize| {
                edges
                    .iter()
                    .filter(|edge| side >> edge.0 & !side >> edge.1 & 1 == 1)
                    .map(|edge| edge.2)
                    .sum::<u32>()
            };
            let side = (0..1_usize << n)
                .filter(|side| side & 3 == 1)
                .min_by_key(|&side| (cut(side), side))
                .unwrap();
            let limit = rng.range(0..5);
            let first = network.flow_up_to(0, 1, limit);
            assert_eq!(first, limit.min(cut(side) - total));
            total += first + network.flow(0, 1);
            assert_eq!(total, cut(side));
            assert!((0..n).map(|v| side >> v & 1 == 1).eq(network.min_cut(0)));
            let mut outflows = vec![0; n];
            for (index, (from, to, flow)) in network.edges().enumerate() {
                assert!(flow <= edges[index].2 && flow == network.edge_flow(index));
                outflows[from] += i64::from(flow);
                outflows[to] -= i64::from(flow);
            }
            assert!(
                outflows[0] == total.into() && outflows[2..].iter().all(|&outflow| outflow == 0)
            );
        }
    });
}

/// The ends, the lower bound, the upper bound and the cost.
type Bounded = (usize, usize, i64, i64, i64);

/// How much the flows send from vertex 0 to vertex 1 beyond the supplies, and their cost.
fn judge(edges: &[Bounded], supplies: &[i64], flows: &[i64]) -> Option<(i64, i64)> {
    let (mut left, mut cost) = (supplies.to_vec(), 0);
    for (&(from, to, lower, upper, price), &flow) in edges.iter().zip(flows) {
        (lower..=upper).contains(&flow).then_some(())?;
        left[from] -= flow;
        left[to] += flow;
        cost += flow * price;
    }
    (left[0] == -left[1] && left[2..].iter().all(|&rest| rest == 0)).then_some((left[1], cost))
}

fn check_optimal(edges: &[Bounded], supplies: &[i64], flow: &Flow) {
    let flows = Vec::from_iter((0..edges.len()).map(|edge| flow.edge_flow(edge)));
    assert_eq!(
        judge(edges, supplies, &flows),
        Some((flow.amount(), flow.cost()))
    );
    for (&(from, to, lower, upper, price), amount) in edges.iter().zip(flows) {
        let reduced = price + flow.potentials()[from] - flow.potentials()[to];
        assert!((reduced >= 0 || amount == upper) && (reduced <= 0 || amount == lower));
    }
}

fn network(edges: &[Bounded], supplies: &[i64]) -> MinCostFlow {
    let mut network = MinCostFlow::new(supplies.len());
    supplies
        .iter()
        .enumerate()
        .for_each(|(v, &supply)| network.add_supply(v, supply));
    for &(from, to, lower, upper, cost) in edges {
        network.add_bounded_edge(from, to, lower..=upper, cost);
    }
    network
}

#[test]
fn cheapest_flows_are_the_cheapest_of_all() {
    for_seeds(700, |rng| {
        let (n, spread, least_cost) = (rng.range(2..=4), rng.range(0..=1), rng.pick(&[0, -4]));
        let edges = rng.vec(rng.range(0..=5), || {
            let lower = rng.range(-spread..=spread);
            (
                rng.range(0..n),
                rng.range(0..n),
                lower,
                lower + rng.range(0..=2),
                rng.range(least_cost..6),
            )
        });
        let mut supplies = vec![0; n];
        supplies[rng.range(0..n)] += spread;
        supplies[rng.range(0..n)] -= if rng.chance(0.9) { spread } else { 0 };
        let mut least = BTreeMap::new();
        for extras in all_lists(3, edges.len()) {
            let flows = Vec::from_iter(
                edges
                    .iter()
                    .zip(extras)
                    .map(|(edge, extra)| edge.2 + extra as i64),
            );
            if let Some((amount, cost)) = judge(&edges, &supplies, &flows) {
                least.insert(amount, cost.min(*least.get(&amount).unwrap_or(&cost)));
            }
        }
        let (network, limit) = (network(&edges, &supplies), rng.pick(&[0, 1, 2, i64::MAX]));
        assert_eq!(
            network.solve().map(|flow| flow.cost()),
            least.get(&0).copied()
        );
        let mut corners = Vec::from_iter(
            least
                .range(0..=limit)
                .map(|(&amount, &cost)| (amount, cost)),
        );
        let all = corners.clone();
        corners.retain(|corner| {
            !all.windows(3)
                .any(|three| three[1] == *corner && three[0].1 + three[2].1 == 2 * corner.1)
        });
        assert_eq!(
            network
                .flow_up_to(0, 1, limit)
                .map_or(Vec::new(), |flow| flow.slope()),
            corners
        );
        for flow in [network.solve(), network.flow_up_to(0, 1, limit)]
            .iter()
            .flatten()
        {
            check_optimal(&edges, &supplies, flow);
        }
    });
}

#[test]
fn larger_flows_come_with_a_proof() {
    for_seeds(60, |rng| {
        let (n, spread) = (rng.range(2..40), rng.pick(&[0, 9]));
        let edges = rng.vec(200, || {
            (
                rng.range(0..n),
                rng.range(0..n),
                -rng.range(0..=spread),
                rng.range(0..9),
                rng.range(-5..99),
            )
        });
        let network = network(&edges, &vec![0; n]);
        check_optimal(&edges, &vec![0; n], &network.solve().unwrap());
        check_optimal(&edges, &vec![0; n], &network.flow(0, 1).unwrap());
    });
}

#[test]
fn long_paths_fit_the_stack_and_take_linear_time() {
    let n = MILLION / 10;
    cplib::with_stack(1, || {
        let (mut plain, mut priced) = (MaxFlow::new(n), MinCostFlow::new(n));
        for v in 1..n {
            plain.add_edge(v, v - 1, i64::MAX);
            priced.add_edge(v, v - 1, 2, -1);
        }
        assert_eq!(plain.flow(n - 1, 0), i64::MAX);
        assert_eq!(priced.flow(n - 1, 0).unwrap().cost(), 2 - 2 * n as i64);
    });
}

#[test]
fn misuse_is_refused() {
    refuses("source is the sink", || MaxFlow::<u8>::new(2).flow(1, 1));
    refuses("negative", || MaxFlow::new(2).add_edge(0, 1, -1));
    refuses("no flow from 0 to 1", || {
        MinCostFlow::new(2).add_edge(0, 1, -1, 0)
    });
    refuses("does not fit", || {
        network(&[(0, 0, 1 << 40, 1 << 40, 1 << 40)], &[0])
            .solve()
            .unwrap()
            .cost()
    });
}
