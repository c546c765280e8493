//! The lowest of lines that come in the order of their slopes.

use std::collections::VecDeque;

/// The convex hull trick: the lowest of lines `slope * x + offset`, where each new slope is the
/// least or the greatest so far. Negate both for the highest. For any order of slopes, see
/// [`LiChaoTree`](super::LiChaoTree).
///
/// A line costs an amortised O(1). A question costs O(log n), and O(1) if its line is near the last
/// answer's, as when `x` only grows. Slopes and offsets must lie within ±2^62.
///
/// ```
/// // A jump costs 6 plus the square of the difference in height.
/// let (mut hull, mut cost) = (cplib::structures::MonotoneHull::new(), 0);
/// for height in 1..=5 {
///     cost = hull.min(height).map_or(0, |least| least + height * height + 6);
///     hull.add_line(-2 * height, cost + height * height);
/// }
/// assert_eq!(cost, 20);
/// ```
#[derive(Clone, Debug, Default)]
pub struct MonotoneHull {
    /// The lines that are lowest somewhere, by falling slope and so from left to right.
    lines: VecDeque<Line>,
    /// The index of the last answer's line.
    cursor: usize,
}

type Line = (i64, i64);

/// Whether the middle one of three lines by falling slope is nowhere the only lowest.
fn is_hidden(a: Line, b: Line, c: Line) -> bool {
    let gap = |x: i64, y: i64| i128::from(x) - i128::from(y);
    gap(b.1, a.1) * gap(b.0, c.0) >= gap(c.1, b.1) * gap(a.0, b.0)
}

impl MonotoneHull {
    /// With no lines.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a line. Panics if earlier slopes lie on both sides of its slope.
    #[track_caller]
    pub fn add_line(&mut self, slope: i64, offset: i64) {
        let (line, lines) = ((slope, offset), &mut self.lines);
        let (Some(&first), Some(&last)) = (lines.front(), lines.back()) else {
            return lines.push_back(line);
        };
        assert!(
            slope <= last.0 || first.0 <= slope,
            "the slope {slope} lies between earlier ones"
        );
        if [first, last]
            .iter()
            .any(|end| end.0 == slope && end.1 <= offset)
        {
            return;
        }
        if slope <= last.0 {
            while let Some(end) = lines.len().checked_sub(1) {
                if lines[end].0 != slope
                    && (end == 0 || !is_hidden(lines[end - 1], lines[end], line))
                {
                    break;
                }
                lines.pop_back();
            }
            lines.push_back(line);
        } else {
            while let Some(&first) = lines.front() {
                if first.0 != slope && (lines.len() == 1 || !is_hidden(line, first, lines[1])) {
                    break;
                }
                lines.pop_front();
                self.cursor = self.cursor.saturating_sub(1);
            }
            lines.push_front(line);
            self.cursor += 1;
        }
    }

    /// The lowest value at `x`, or `None` if there is no line. Panics if it does not fit an `i64`.
    #[track_caller]
    pub fn min(&mut self, x: i64) -> Option<i64> {
        let (lines, last) = (&self.lines, self.lines.len().checked_sub(1)?);
        let at =
            |index: usize| i128::from(lines[index].0) * i128::from(x) + i128::from(lines[index].1);
        let next_is_lower = |index: usize| index < last && at(index + 1) < at(index);
        // The bounds widen from the cursor until the answer lies between them.
        let (mut low, mut high, mut step) = (self.cursor.min(last), self.cursor.min(last), 1);
        while next_is_lower(high) {
            (low, high, step) = (high + 1, last.min(high + step), 2 * step);
        }
        while low > 0 && !next_is_lower(low - 1) {
            (low, high, step) = (low.saturating_sub(step), low - 1, 2 * step);
        }
        while low < high {
            match (low + high) / 2 {
                middle if next_is_lower(middle) => low = middle + 1,
                middle => high = middle,
            }
        }
        self.cursor = low;
        Some(i64::try_from(at(low)).expect("the lowest value does not fit an i64"))
    }
}
