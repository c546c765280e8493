//! Keeping the best value so far.

/// `chmin` and `chmax` on everything that can be compared, floats included. Each costs one
/// comparison and never panics; a NaN on either side changes nothing.
///
/// ```
/// use cplib::Improve;
/// let mut distance = vec![0, 9];
/// let through_start = distance[0] + 4;
/// assert!(distance[1].chmin(through_start));
/// assert!(!distance[1].chmax(2));
/// assert_eq!(distance, [0, 4]);
/// ```
pub trait Improve: PartialOrd + Sized {
    /// Takes `candidate` if it is smaller, and says whether it was.
    #[inline]
    fn chmin(&mut self, candidate: Self) -> bool {
        let better = candidate < *self;
        if better {
            *self = candidate;
        }
        better
    }

    /// Takes `candidate` if it is larger, and says whether it was.
    #[inline]
    fn chmax(&mut self, candidate: Self) -> bool {
        let better = candidate > *self;
        if better {
            *self = candidate;
        }
        better
    }
}

impl<T: PartialOrd> Improve for T {}
