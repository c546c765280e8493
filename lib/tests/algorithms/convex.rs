//! Exact geometry on sets of points. A tiny grid has every special case, and stretched it reaches the ends
//! of the range.

use cplib::geometry::*;
use cplib::graph::minimum_spanning_forest;

use crate::*;

fn points(rng: &Rng, most: usize) -> Vec<Point> {
    let reach = rng.range(1..=5);
    let stretch = rng.pick(&[1, 1_000_000_000 / reach]);
    let any = || rng.range(-reach..=reach);
    rng.vec(rng.range(0..=most), || Point::new(any(), any()) * stretch)
}

fn pairs(n: usize) -> impl Iterator<Item = (usize, usize)> + Clone {
    (0..n).flat_map(|j| (0..j).map(move |i| (i, j)))
}

#[test]
fn calipers_and_sums_agree_with_all_pairs() {
    for_seeds(500, |rng| {
        let a = points(rng, 10);
        let apart = |(i, j): (usize, usize)| (a[i] - a[j]).squared_length();
        assert_eq!(
            furthest_pair(&a).map(apart),
            pairs(a.len()).map(apart).max()
        );
        let hull = convex_hull(&a);
        for (i, far) in opposite_corners(&hull).into_iter().enumerate() {
            let height = |&corner: &Point| turn(hull[i], hull[(i + 1) % hull.len()], corner);
            assert_eq!(Some(height(&hull[far])), hull.iter().map(height).max());
        }

        let small = || {
            rng.vec(rng.range(0..=6), || {
                Point::new(rng.range(-3..=3), rng.range(-3..=3))
            })
        };
        let (mut a, b) = (convex_hull(&small()), convex_hull(&small()));
        let shift = rng.range(0..=a.len());
        a.rotate_left(shift);
        let sums: Vec<_> = a
            .iter()
            .flat_map(|&p| b.iter().map(move |&q| p + q))
            .collect();
        assert_eq!(minkowski_sum(&a, &b), convex_hull(&sums));
    });
}

#[test]
fn layers_are_peeled_one_by_one() {
    for_seeds(400, |rng| {
        let all = points(rng, 60);
        let layers = convex_layers(&all);
        for (&point, &layer) in all.iter().zip(&layers) {
            let hull = |layer| {
                convex_hull(&Vec::from_iter(
                    (0..all.len())
                        .filter(|&i| layers[i] >= layer)
                        .map(|i| all[i]),
                ))
            };
            assert_eq!(locate(&hull(layer), point), Location::Boundary);
            assert!(layer == 0 || locate(&hull(layer - 1), point) == Location::Inside);
        }
    });
}

#[test]
fn sparse_edges_hold_a_minimum_spanning_tree() {
    for_seeds(400, |rng| {
        let all = points(rng, 30);
        let n = all.len();
        let manhattan: fn(Point) -> i64 = |d| d.x.abs() + d.y.abs();
        for (edges, length, most) in [
            (manhattan_edges(&all), manhattan, 4 * n),
            (delaunay_edges(&all), Point::squared_length, 3 * n),
        ] {
            assert!(
                edges.len() <= most
                    && edges
                        .iter()
                        .all(|&(i, j, weight)| weight == length(all[i] - all[j]))
            );
            let complete: Vec<_> = pairs(n)
                .map(|(i, j)| (i, j, length(all[i] - all[j])))
                .collect();
            let tree = |edges: &[(usize, usize, i64)]| {
                sorted(
                    minimum_spanning_forest(n, edges)
                        .iter()
                        .map(|&edge| edges[edge].2),
                )
            };
            assert_eq!(tree(&edges), tree(&complete));
        }
    });
}

#[test]
fn delaunay_edges_triangulate_with_empty_circles() {
    for_seeds(300, |rng| {
        let mut all = sorted(points(rng, 16));
        all.dedup();
        let (edges, hull) = (delaunay_edges(&all), convex_hull(&all));
        if hull.len() < 3 {
            return;
        }
        let on_hull = all
            .iter()
            .filter(|&&point| locate(&hull, point) == Location::Boundary);
        assert_eq!(edges.len(), 3 * all.len() - 3 - on_hull.count());
        for (i, j, _) in edges {
            let mut circles = all
                .iter()
                .filter_map(|&third| ExactCircle::through(all[i], all[j], third));
            assert!(circles.any(|circle| all
                .iter()
                .all(|&point| circle.locate(point) != Location::Inside)));
        }
    });
}

#[test]
fn the_enclosing_circle_cannot_shrink() {
    for_seeds(400, |rng| {
        let all = points(rng, 9);
        let Some(circle) = ExactCircle::enclosing(&all) else {
            return assert!(all.is_empty());
        };
        let Circle { center, radius } = circle.to_real();
        let reach = |from: RealPoint| {
            all.iter()
                .map(|&point| from.distance(point.into()))
                .fold(0.0, f64::max)
        };
        assert!((reach(center) - radius).abs() <= 1e-9 * radius);
        assert!((0..63).all(|step| reach(
            center + RealPoint::polar(radius * 1e-4, f64::from(step) / 10.0)
        ) >= radius));
        for &point in &all {
            let is_on = center.distance(point.into()) >= radius * (1.0 - 1e-9);
            assert_eq!(
                circle.locate(point),
                if is_on {
                    Location::Boundary
                } else {
                    Location::Inside
                }
            );
        }
    });
}

#[test]
fn triangles_count_the_points_strictly_inside() {
    for_seeds(300, |rng| {
        let all = points(rng, 30);
        let (corners, others) = all.split_at(all.len().min(5));
        let counts = TriangleCounts::new(corners, others);
        for at in all_lists(corners.len(), 3) {
            let triangle = [corners[at[0]], corners[at[1]], corners[at[2]]];
            let inside = others
                .iter()
                .filter(|&&point| locate(&triangle, point) == Location::Inside);
            assert_eq!(counts.inside(at[0], at[1], at[2]), inside.count());
        }
    });
}

#[test]
fn half_planes_leave_what_cutting_one_by_one_leaves() {
    for_seeds(3000, |rng| {
        let square = [(-5, -5), (5, -5), (5, 5), (-5, 5)].map(|(x, y)| Point::new(x, y));
        let any = || Point::new(rng.range(-3..=3), rng.range(-3..=3));
        let mut lines = rng.vec(rng.range(0..=6), || [any(), any()]);
        lines.retain(|line| line[0] != line[1]);
        lines.extend((0..4).map(|i| [square[i], square[(i + 1) % 4]]));
        let real: Vec<_> = lines
            .iter()
            .map(|&[a, b]| RealLine::through(a.into(), b.into()))
            .collect();
        let left = real
            .iter()
            .fold(square.map(RealPoint::from).to_vec(), |polygon, line| {
                line.cut(&polygon)
            });

        let stretched: Vec<_> = lines
            .iter()
            .map(|line| line.map(|point| point * 200_000_000))
            .collect();
        let sides = half_plane_intersection(&stretched);
        let corner = |i: usize| {
            real[sides[i]]
                .intersection(real[sides[(i + 1) % sides.len()]])
                .unwrap()
        };
        for corners in [
            (0..sides.len()).map(corner).collect(),
            real_half_plane_intersection(&real),
        ] {
            assert!((real_area(&corners) - real_area(&left)).abs() < 1e-7);
            assert_eq!(
                corners.len(),
                if real_area(&left) < 1e-7 {
                    0
                } else {
                    left.len()
                }
            );
        }
    });
    refuses("large box", || {
        half_plane_intersection(&[[Point::new(0, 0), Point::new(1, 0)]])
    });
}
