//! Rectangles, against a look at each point or cell.

use cplib::structures::*;

use crate::*;

fn some_rectangle(rng: &Rng, scale: i64) -> Rectangle {
    let side = || {
        let range = some_range(rng, 9);
        (range.start as i64 - 4) * scale..(range.end as i64 - 4) * scale
    };
    (side(), side())
}

fn holds((xs, ys): &Rectangle, x: i64, y: i64) -> bool {
    xs.contains(&x) && ys.contains(&y)
}

#[test]
fn sums_of_points_agree_with_a_scan() {
    for_seeds(60, |rng| {
        // Thousands of coordinates that differ in under 32 bits are sorted by their digits.
        let (count, scale) = (
            rng.pick(&[0, 1, 8, 8, 30, 30, 2100]),
            rng.pick(&[1, 123_456_789, 1 << 50]),
        );
        let mut points = rng.vec(count, || {
            (
                rng.range(-4 * scale..5 * scale),
                rng.range(-4..5) * scale,
                rng.range(0..9_u64),
            )
        });
        let rectangles = rng.vec(15, || some_rectangle(rng, scale));
        let scan = |points: &[(i64, i64, u64)], rectangle| {
            points
                .iter()
                .filter(|p| holds(rectangle, p.0, p.1))
                .map(|p| p.2)
                .sum::<u64>()
        };
        assert!(rectangles
            .iter()
            .map(|rectangle| scan(&points, rectangle))
            .eq(rectangle_sums(&points, &rectangles)));
        let mut sums = PointSums::new(&points);
        for rectangle in &rectangles {
            assert_eq!(
                sums.sum(rectangle.0.clone(), rectangle.1.clone()),
                scan(&points, rectangle)
            );
            if count > 0 {
                let point = rng.range(0..count);
                sums.add(point, 100);
                points[point].2 += 100;
            }
        }
    });
}

#[test]
fn areas_agree_with_the_cells() {
    for_seeds(300, |rng| {
        let painted = rng.vec(rng.range(0..7), || {
            (some_rectangle(rng, 1), rng.range(-9..9_i64))
        });
        let cells = || (-4..5).flat_map(|x| (-4..5).map(move |y| (x, y)));
        let covering = |(x, y)| painted.iter().filter(move |paint| holds(&paint.0, x, y));
        let rectangles = Vec::from_iter(painted.iter().map(|paint| paint.0.clone()));
        assert_eq!(
            union_area(&rectangles),
            cells().filter(|&cell| covering(cell).count() > 0).count() as i64
        );
        let asked = rng.vec(4, || some_rectangle(rng, 1));
        let sum = |rectangle| {
            cells()
                .filter(|&(x, y)| holds(rectangle, x, y))
                .flat_map(covering)
                .map(|paint| paint.1)
                .sum::<i64>()
        };
        assert!(asked
            .iter()
            .map(sum)
            .eq(rectangle_add_sums(&painted, &asked)));
    });
}

#[test]
fn a_kd_tree_updates_each_point_in_a_rectangle() {
    let model = folds::affine_sums();
    for_seeds(100, |rng| {
        let mut points = rng.vec(rng.range(0..25), || {
            (rng.range(-4..5), rng.range(-4..5), (model.value)(rng))
        });
        let mut tree = KdTree::new(&points, model.action);
        for _ in 0..20 {
            let (rectangle, update) = (some_rectangle(rng, 1), (model.update)(rng));
            for point in points.iter_mut().filter(|p| holds(&rectangle, p.0, p.1)) {
                point.2 = (model.updated)(point.2, update);
            }
            tree.apply(rectangle.0, rectangle.1, update);
            let (rectangle, index) = (some_rectangle(rng, 1), rng.range(0..25));
            let sum = points
                .iter()
                .filter(|p| holds(&rectangle, p.0, p.1))
                .map(|p| p.2)
                .sum();
            assert_eq!(tree.fold(rectangle.0, rectangle.1), sum);
            if let Some(point) = points.get_mut(index) {
                assert_eq!(tree.get(index), point.2);
                point.2 = (model.value)(rng);
                tree.set(index, point.2);
            }
        }
    });
}
