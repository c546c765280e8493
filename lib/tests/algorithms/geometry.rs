use cplib::geometry::*;

use crate::*;

/// A tiny grid has every special case. Stretched, it reaches the ends of the range.
const STRETCH: i64 = 1_000_000_000 / 4;

fn point(rng: &Rng, reach: i64) -> Point {
    Point::new(rng.range(-reach..=reach), rng.range(-reach..=reach))
}

fn stretched(points: &[Point]) -> Vec<Point> {
    points.iter().map(|&point| point * STRETCH).collect()
}

/// The points of a segment at each `1 / parts` of its way, times `parts`.
fn samples([a, b]: [Point; 2], parts: i64) -> impl Iterator<Item = Point> {
    (0..=parts).map(move |k| a * (parts - k) + b * k)
}

/// On the tiny grid, a point of a segment is at a multiple of 1/840 of its way.
fn lies_on(segment: [Point; 2], point: Point) -> bool {
    samples(segment, 840).any(|sample| sample == point * 840)
}

#[test]
fn angles_sort_as_atan2_does() {
    let grid = || all_lists(9, 2).map(|at| Point::new(at[0] as i64 - 4, at[1] as i64 - 4));
    let angle = |point: Point| ((point.y as f64).atan2(point.x as f64) * 1e6).round() as i64;
    for (a, b) in grid().flat_map(|a| grid().map(move |b| (a, b))) {
        assert_eq!(
            by_angle(&(a * 2 * STRETCH), &(b * 2 * STRETCH)),
            angle(a).cmp(&angle(b))
        );
    }
    let far = 1_000_000_000;
    assert!(by_angle(&Point::new(far - 1, far - 2), &Point::new(far, far - 1)).is_lt());
}

#[test]
fn the_hull_has_the_points_that_are_alone_furthest_in_some_direction() {
    for_seeds(200, |rng| {
        let reach = rng.range(0..=4);
        let points = rng.vec(rng.range(0..=12), || point(rng, reach));
        // Counterclockwise from just past the negative x axis, more finely than any corner turns.
        let mut corners = Vec::new();
        for step in 0..720 {
            let (sin, cos) = (180.25 + f64::from(step) / 2.0).to_radians().sin_cos();
            let height = |point: &&Point| point.x as f64 * cos + point.y as f64 * sin;
            let furthest = points.iter().max_by(|a, b| height(a).total_cmp(&height(b)));
            corners.extend(furthest.filter(|point| !corners.contains(*point)));
        }
        let hull = convex_hull(&stretched(&points));
        assert_eq!(hull, stretched(&corners));
        for probe in rng.vec(40, || point(rng, 4) * STRETCH) {
            assert_eq!(locate_in_convex(&hull, probe), locate(&hull, probe));
        }
    });
}

#[test]
fn the_closest_pair_is_the_closest_of_all() {
    for_seeds(400, |rng| {
        let (reach, flat) = (rng.pick(&[3, 50, 1_000_000_000]), rng.pick(&[0, 1, 1]));
        let points = rng.vec(rng.range(0..=50), || point(rng, reach));
        let points: Vec<_> = points
            .iter()
            .map(|at| Point::new(at.x * flat, at.y))
            .collect();
        let gap = |(i, j): (usize, usize)| {
            (points[i].x - points[j].x).pow(2) + (points[i].y - points[j].y).pow(2)
        };
        let pairs = (0..points.len()).flat_map(|j| (0..j).map(move |i| (i, j)));
        assert_eq!(
            closest_pair(&points).filter(|(i, j)| i < j).map(gap),
            pairs.map(gap).min()
        );
    });
}

#[test]
fn segments_agree_with_their_samples() {
    for_seeds(1000, |rng| {
        let [a, b, c, d] = [(); 4].map(|_| point(rng, 2));
        let [first, second] = [[a, b], [c, d]].map(|ends| ends.map(|end| end * 2 * STRETCH));
        assert_eq!(on_segment(first, second[0]), lies_on([a, b], c));
        let nearest = samples([a, b], 840).map(|sample| (sample - c * 840).length() / 840.0);
        let distance = distance_to_segment(first, second[0]) / (2 * STRETCH) as f64;
        assert!((distance - nearest.fold(f64::MAX, f64::min)).abs() < 1e-3);

        // Two lines cross at a fraction of the way whose denominator is their cross product.
        let parts = (b - a).cross(d - c).abs();
        let shared =
            samples([a, b], parts.max(1)).any(|x| samples([c, d], parts.max(1)).any(|y| x == y));
        let overlap = [c, d].iter().any(|&end| lies_on([a, b], end)) || lies_on([c, d], a);
        assert_eq!(segments_meet(first, second), shared || overlap);
        assert_eq!(line_intersection(first, second).is_some(), parts != 0);
        if let Some((x, y, scale)) = line_intersection(first, second) {
            for [from, to] in [first, second] {
                let (dx, dy) = (i128::from(to.x - from.x), i128::from(to.y - from.y));
                assert!(
                    scale > 0
                        && dx * (y - scale * from.y as i128) == dy * (x - scale * from.x as i128)
                );
            }
        }
    });
}

#[test]
fn polygons_obey_winding_angles_and_picks_theorem() {
    let simple = std::cell::Cell::new(0);
    for_seeds(300, |rng| {
        let polygon = rng.vec(rng.range(3..=6), || point(rng, 2));
        let n = polygon.len();
        let side = |i: usize| [polygon[i], polygon[(i + 1) % n]];
        let (mut inside, mut boundary) = (0, 0);
        for probe in all_lists(5, 2).map(|at| Point::new(at[0] as i64 - 2, at[1] as i64 - 2)) {
            let swept = |[a, b]: [Point; 2]| {
                ((a - probe).cross(b - probe) as f64).atan2((a - probe).dot(b - probe) as f64)
            };
            let turns = (0..n).map(side).map(swept).sum::<f64>() / std::f64::consts::TAU;
            let expected = match (0..n).any(|i| on_segment(side(i), probe)) {
                true => Location::Boundary,
                false if turns.round() as i64 % 2 == 0 => Location::Outside,
                false => Location::Inside,
            };
            assert_eq!(locate(&stretched(&polygon), probe * STRETCH), expected);
            inside += i64::from(expected == Location::Inside);
            boundary += i64::from(expected == Location::Boundary);
        }
        let apart = |i: usize| (2..n - 1).all(|step| !segments_meet(side(i), side((i + step) % n)));
        if (0..n).all(|i| apart(i) && turn(side(i)[0], side(i)[1], polygon[(i + 2) % n]) != 0) {
            assert_eq!(
                doubled_area(&stretched(&polygon)).abs(),
                (2 * inside + boundary - 2) * STRETCH.pow(2)
            );
            simple.set(simple.get() + 1);
        }
    });
    assert!(simple.get() > 50);
    let square = [(-4, -4), (-4, 4), (4, 4), (4, -4)].map(|(x, y)| Point::new(x, y) * STRETCH);
    assert_eq!(doubled_area(&square), -8_000_000_000_000_000_000);
    refuses("beyond 10^9", || convex_hull(&[square[0] * 2]));
}
