//! Guibas and Stolfi's triangulation, by halving.

use super::point::{check_range, turn, Point};

/// The edges `(i, j, squared length)` of a Delaunay triangulation: no point lies strictly inside the
/// circle of a triangle. They are fewer than 3n, and hold a minimum spanning tree of all pairs and each
/// point's nearest neighbour. A repeated point is joined only to one of its copies. Exact, in O(n log n).
///
/// ```
/// use cplib::geometry::{delaunay_edges, Point};
/// let kite = [(0, 0), (9, 0), (4, 1), (4, -1)].map(|(x, y)| Point::new(x, y));
/// let edges = delaunay_edges(&kite);
/// assert!(edges.len() == 5 && edges.contains(&(2, 3, 4)));
/// ```
#[track_caller]
#[inline]
pub fn delaunay_edges(points: &[Point]) -> Vec<(usize, usize, i64)> {
    check_range(points);
    let edge = |i: usize, j: usize| (i.min(j), i.max(j), (points[i] - points[j]).squared_length());
    let (mut sorted, mut edges) = (Vec::from_iter(0..points.len()), Vec::new());
    sorted.sort_unstable_by_key(|&i| points[i]);
    sorted.dedup_by(|copy, kept| {
        let repeats = points[*copy] == points[*kept];
        edges.extend(repeats.then(|| edge(*kept, *copy)));
        repeats
    });
    if sorted.len() > 1 {
        let points = sorted.iter().map(|&i| points[i]).collect();
        let mut mesh = Mesh {
            points,
            halves: Vec::new(),
            free: Vec::new(),
        };
        mesh.triangulate(0, sorted.len() as u32);
        let ends = mesh
            .halves
            .chunks(2)
            .map(|pair| (pair[0].origin as usize, pair[1].origin as usize));
        edges.extend(
            ends.filter(|(a, b)| a != b)
                .map(|(a, b)| edge(sorted[a], sorted[b])),
        );
    }
    edges
}

/// One direction of an edge. Half `h ^ 1` is the other. A removed edge has one origin at both ends.
#[derive(Clone, Copy)]
struct Half {
    origin: u32,
    /// The next halves around the origin: counterclockwise, and clockwise.
    around: [u32; 2],
}

const COUNTERCLOCKWISE: usize = 0;
const CLOCKWISE: usize = 1;

struct Mesh {
    points: Vec<Point>,
    halves: Vec<Half>,
    free: Vec<u32>,
}

impl Mesh {
    fn origin(&self, half: u32) -> Point {
        self.points[self.halves[half as usize].origin as usize]
    }

    fn around(&self, half: u32, way: usize) -> u32 {
        self.halves[half as usize].around[way]
    }

    /// Positive if `point` is on the left.
    fn side(&self, half: u32, point: Point) -> i64 {
        turn(self.origin(half), self.origin(half ^ 1), point)
    }

    fn add(&mut self, from: u32, to: u32) -> u32 {
        let half = self.free.pop().unwrap_or_else(|| {
            self.halves.extend(
                [Half {
                    origin: 0,
                    around: [0; 2],
                }; 2],
            );
            self.halves.len() as u32 - 2
        });
        for (half, origin) in [(half, from), (half ^ 1, to)] {
            self.halves[half as usize] = Half {
                origin,
                around: [half; 2],
            };
        }
        half
    }

    /// Joins the rings of two halves after them, or parts their ring there if it is one.
    fn splice(&mut self, a: u32, b: u32) {
        for (half, next) in [
            (a, self.around(b, COUNTERCLOCKWISE)),
            (b, self.around(a, COUNTERCLOCKWISE)),
        ] {
            self.halves[half as usize].around[COUNTERCLOCKWISE] = next;
            self.halves[next as usize].around[CLOCKWISE] = half;
        }
    }

    /// An edge from the end of `a` to the origin of `b`, across the face on their left.
    fn connect(&mut self, a: u32, b: u32) -> u32 {
        let half = self.add(
            self.halves[a as usize ^ 1].origin,
            self.halves[b as usize].origin,
        );
        self.splice(half, self.around(a ^ 1, CLOCKWISE));
        self.splice(half ^ 1, b);
        half
    }

    fn remove(&mut self, half: u32) {
        for half in [half, half ^ 1] {
            self.splice(half, self.around(half, CLOCKWISE));
            self.halves[half as usize].origin = 0;
        }
        self.free.push(half);
    }

    /// Triangulates two or more points. Gives the hull's counterclockwise half out of the first, and its
    /// clockwise half out of the last.
    fn triangulate(&mut self, start: u32, end: u32) -> (u32, u32) {
        if end - start > 3 {
            let middle = (start + end) / 2;
            let (left, right) = (
                self.triangulate(start, middle),
                self.triangulate(middle, end),
            );
            return self.merge(left, right);
        }
        let a = self.add(start, start + 1);
        if end - start == 2 {
            return (a, a ^ 1);
        }
        let b = self.add(start + 1, start + 2);
        self.splice(a ^ 1, b);
        let side = self.side(a, self.origin(b ^ 1));
        match (side != 0).then(|| self.connect(b, a)) {
            Some(c) if side < 0 => (c ^ 1, c),
            _ => (a, b ^ 1),
        }
    }

    fn merge(
        &mut self,
        (mut first, mut left): (u32, u32),
        (mut right, mut last): (u32, u32),
    ) -> (u32, u32) {
        // Walk down to the lower common tangent.
        loop {
            if self.side(left, self.origin(right)) > 0 {
                left = self.around(left ^ 1, CLOCKWISE);
            } else if self.side(right, self.origin(left)) < 0 {
                right = self.around(right ^ 1, COUNTERCLOCKWISE);
            } else {
                break;
            }
        }
        let mut base = self.connect(right ^ 1, left);
        if self.origin(left) == self.origin(first) {
            first = base ^ 1;
        }
        if self.origin(right) == self.origin(last) {
            last = base;
        }
        // Stitch upward. The base runs from right to left.
        loop {
            let (a, b) = (self.origin(base ^ 1), self.origin(base));
            let left = self.candidate(base ^ 1, COUNTERCLOCKWISE, [a, b]);
            let right = self.candidate(base, CLOCKWISE, [a, b]);
            let beats = |right: u32, left: u32| {
                in_circle([a, b, self.origin(left ^ 1)], self.origin(right ^ 1))
            };
            base = match (left, right) {
                (None, None) => return (first, last),
                (_, Some(right)) if left.map_or(true, |left| beats(right, left)) => {
                    self.connect(right, base ^ 1)
                }
                (left, _) => self.connect(base ^ 1, left.expect("the right has lost") ^ 1),
            };
        }
    }

    /// The half out of one end of the base `a b` that may form the next triangle. Those before it go.
    fn candidate(&mut self, from: u32, way: usize, [a, b]: [Point; 2]) -> Option<u32> {
        let mut half = self.around(from, way);
        if turn(a, b, self.origin(half ^ 1)) <= 0 {
            return None;
        }
        loop {
            let next = self.around(half, way);
            if !in_circle([a, b, self.origin(half ^ 1)], self.origin(next ^ 1)) {
                return (turn(a, b, self.origin(half ^ 1)) > 0).then_some(half);
            }
            self.remove(half);
            half = next;
        }
    }
}

/// Whether `point` lies strictly inside the circle of a counterclockwise triangle.
#[inline]
fn in_circle([a, b, c]: [Point; 3], point: Point) -> bool {
    let (a, b, c) = (a - point, b - point, c - point);
    let term = |a: Point, b: Point, c| i128::from(a.squared_length()) * i128::from(b.cross(c));
    term(a, b, c) + term(b, c, a) + term(c, a, b) > 0
}
