//! Lines and circles on a small grid, where integers tell exactly which of them touch.

use cplib::geometry::*;

use crate::*;

fn point(rng: &Rng) -> Point {
    Point::new(rng.range(-4..=4), rng.range(-4..=4))
}

fn is_close(a: f64, b: f64) -> bool {
    (a - b).abs() < 1e-7
}

/// 2 if the first is less, 1 if they are equal, and otherwise 0.
fn solutions(a: i64, b: i64) -> usize {
    usize::from(a < b) + usize::from(a <= b)
}

#[test]
fn lines_agree_with_exact_geometry() {
    for_seeds(1000, |rng| {
        let exact = [(); 4].map(|()| point(rng));
        let [a, b, c, d] = exact.map(RealPoint::from);
        assert!(is_close(
            c.nearest_on_segment([a, b]).distance(c),
            distance_to_segment([exact[0], exact[1]], exact[2])
        ));
        let circle = Circle::through(a, b, c);
        assert_eq!(circle.is_some(), turn(exact[0], exact[1], exact[2]) != 0);
        assert!(
            circle
                .iter()
                .all(|circle| [a, b, c].map(|corner| circle.locate(corner))
                    == [Location::Boundary; 3])
        );
        if a == b || c == d {
            return;
        }
        let line = RealLine::through(a, b);
        let found = line.intersection(RealLine::through(c, d));
        match line_intersection([exact[0], exact[1]], [exact[2], exact[3]]) {
            Some((x, y, scale)) => assert!(found
                .unwrap()
                .is_near(RealPoint::new(x as f64, y as f64) / scale as f64)),
            None => assert_eq!(found, None),
        }
        let height = turn(exact[0], exact[1], exact[2]) as f64 / a.distance(b);
        assert!(is_close(line.shifted(1.0).signed_distance(c), height - 1.0));
        assert!(
            is_close(line.signed_distance(line.reflect(c)), -height)
                && is_close(line.reflect(c).distance(a), c.distance(a))
        );
        assert!((b - a)
            .unit()
            .rotated((b - a).angle_to(d - c))
            .is_near((d - c).unit()));
    });
}

#[test]
fn circles_meet_and_touch_as_often_as_they_must() {
    for_seeds(1000, |rng| {
        let ([p, q, far], r, s) = (
            [(); 3].map(|()| point(rng)),
            rng.range(1..=5_i64),
            rng.range(1..=5_i64),
        );
        let (a, b) = (
            Circle::new(p.into(), r as f64),
            Circle::new(q.into(), s as f64),
        );
        let is_on = |circle: Circle, point| circle.locate(point) == Location::Boundary;
        let (apart, inner, outer) = ((p - q).squared_length(), (r - s).pow(2), (r + s).pow(2));
        let if_apart = |count| if p == q { 0 } else { count };

        let crossings = a.circle_intersections(b);
        assert_eq!(
            crossings.len(),
            if_apart(solutions(inner, apart).min(solutions(apart, outer)))
        );
        assert!(crossings
            .iter()
            .all(|&point| is_on(a, point) && is_on(b, point)));
        let tangents = a.common_tangents(b);
        assert_eq!(
            tangents.len(),
            if_apart(solutions(inner, apart) + solutions(outer, apart))
        );
        for line in tangents {
            assert!(
                is_close(line.signed_distance(a.center), a.radius)
                    && is_close(line.signed_distance(b.center).abs(), b.radius)
            );
        }
        let touches = a.tangent_points(b.center);
        assert_eq!(touches.len(), solutions(r * r, apart));
        assert!(touches.iter().all(
            |&point| is_on(a, point) && is_close((point - a.center).dot(point - b.center), 0.0)
        ));
        if q != far {
            let line = RealLine::through(q.into(), far.into());
            let crossings = a.line_intersections(line);
            assert_eq!(
                crossings.len(),
                solutions(turn(q, far, p).pow(2), r * r * (q - far).squared_length())
            );
            assert!(crossings
                .iter()
                .all(|&point| is_on(a, point) && is_close(line.signed_distance(point), 0.0)));
        }

        let strip = |step: i32| {
            let x = f64::from(step) / 50.0 + 0.01;
            let [(y, up), (z, down)] = [a, b].map(|c| {
                (
                    c.center.y,
                    (c.radius.powi(2) - (x - c.center.x).powi(2))
                        .max(0.0)
                        .sqrt(),
                )
            });
            ((y + up).min(z + down) - (y - up).max(z - down)).max(0.0) / 50.0
        };
        assert!((a.common_area(b) - (-450..450).map(strip).sum::<f64>()).abs() < 0.01);
    });
}
