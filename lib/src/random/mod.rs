//! Random inputs that `cpw stress` can shrink.
//!
//! A generator takes all its randomness from one [`Rng`]. To shrink a failing input, `cpw stress`
//! runs the generator again with fewer and smaller draws, so the result is always an input that the
//! generator could have made.
//!
//! ```
//! use cplib::random::Rng;
//!
//! let rng = Rng::from_args();
//! let n = rng.range(2..=8);
//! println!("{n}");
//! for (u, v) in rng.tree(1..=n) {
//!     println!("{u} {v} {}", rng.range(-9..=9));
//! }
//! ```

mod graph;
mod noise;
mod span;
mod tape;
#[cfg(test)]
mod tests;

use std::cell::RefCell;
use std::collections::hash_map::RandomState;
use std::collections::HashSet;
use std::hash::BuildHasher;
use std::ops::{Range, RangeBounds};
use std::panic::Location;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::UNIX_EPOCH;

use noise::{Deck, Noise};
pub use span::Integer;
pub(crate) use span::Span;
use tape::{Site, Tape};

/// Fractions are drawn in steps of one over this, which an `f64` holds exactly.
const FRACTION_STEPS: u64 = 1 << 53;

/// A seeded source of random values; a seed gives the same values on every machine. Not for secrets.
///
/// Its methods take `&self`, so calls nest:
///
/// ```
/// let rng = cplib::random::Rng::seeded(1);
/// let rows = rng.vec(rng.range(1..=3), || rng.string(4, ".#"));
/// assert!(rows.iter().all(|row| row.len() == 4));
/// ```
pub struct Rng {
    noise: RefCell<Noise>,
    tape: RefCell<Tape>,
}

impl Default for Rng {
    fn default() -> Self {
        Self::new()
    }
}

impl Rng {
    /// The source for a randomised solution. Its seed differs in each run, so no test can be built
    /// against it. O(1).
    ///
    /// ```
    /// use cplib::random::Rng;
    /// assert_ne!(Rng::new().permutation(0..30), Rng::new().permutation(0..30));
    /// ```
    pub fn new() -> Self {
        Self::seeded(RandomState::new().hash_one(0))
    }

    /// The source for a generator: seeded by the program's first argument, or by the clock if it
    /// has none, and open to shrinking. O(1).
    ///
    /// # Panics
    /// If the argument is not a number in `0..2^64`, or on a second call: pass the first `Rng` on.
    ///
    /// ```
    /// let rng = cplib::random::Rng::from_args();
    /// println!("{}", rng.range(1..=100));
    /// ```
    #[track_caller]
    pub fn from_args() -> Self {
        static MADE: AtomicBool = AtomicBool::new(false);
        assert!(
            !MADE.swap(true, Ordering::Relaxed),
            "a second `Rng::from_args()` would repeat the first one's values; pass that one on"
        );
        let seed = match std::env::args().nth(1) {
            None => UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos() as u64,
            Some(text) => match text.parse() {
                Ok(seed) => seed,
                Err(_) => panic!("the seed must be a whole number below 2^64, not {text:?}"),
            },
        };
        Self::with_tape(seed, Tape::from_environment())
    }

    /// A source with a fixed seed, for tests and repeatable runs. It is never shrunk. O(1).
    ///
    /// ```
    /// use cplib::random::Rng;
    /// assert_eq!(Rng::seeded(7).range(0..1000), Rng::seeded(7).range(0..1000));
    /// ```
    pub fn seeded(seed: u64) -> Self {
        Self::with_tape(seed, Tape::default())
    }

    /// Runs a generator as `cpw stress` would, but in this process, and gives its record too.
    #[doc(hidden)]
    pub fn recorded<T>(seed: u64, script: Option<&str>, make: impl Fn(&Self) -> T) -> (T, String) {
        let rng = Self::with_tape(seed, Tape::in_memory(script));
        let made = make(&rng);
        (made, rng.tape.into_inner().into_record())
    }

    /// A uniform integer of at most 64 bits. Shrinks toward zero. O(1).
    ///
    /// # Panics
    /// If the range is empty.
    ///
    /// ```
    /// let rng = cplib::random::Rng::seeded(1);
    /// assert!(rng.range(-5..=5_i64).abs() <= 5);
    /// ```
    #[track_caller]
    pub fn range<T: Integer>(&self, range: impl RangeBounds<T>) -> T {
        let span = Span::of(range);
        let Span { low, high } = span;
        assert!(low <= high, "cannot draw from the empty {low}..={high}");
        span.value(self.draw(span.max(), |noise| noise.up_to(span.max())))
    }

    /// A uniform number from the range's start up to its end. Shrinks toward the start. O(1).
    ///
    /// # Panics
    /// If the range is empty or its width is not finite.
    ///
    /// ```
    /// let rng = cplib::random::Rng::seeded(1);
    /// assert!((0.5..2.0).contains(&rng.float(0.5..2.0)));
    /// ```
    #[track_caller]
    pub fn float(&self, range: Range<f64>) -> f64 {
        let width = range.end - range.start;
        assert!(
            width > 0.0 && width.is_finite(),
            "cannot draw from {range:?}"
        );
        let fraction = self.range(0..FRACTION_STEPS) as f64 / FRACTION_STEPS as f64;
        // Rounding can reach the end, which the range leaves out.
        Some(range.start + width * fraction)
            .filter(|value| range.contains(value))
            .unwrap_or(range.start)
    }

    /// True with this probability. Shrinks toward false. O(1).
    ///
    /// # Panics
    /// If the probability is outside `0.0..=1.0`.
    ///
    /// ```
    /// let rng = cplib::random::Rng::seeded(1);
    /// let n = if rng.chance(0.1) { 1000 } else { rng.range(1..=5) };
    /// assert!(n <= 5 || n == 1000);
    /// ```
    #[track_caller]
    pub fn chance(&self, probability: f64) -> bool {
        assert!(
            (0.0..=1.0).contains(&probability),
            "a probability lies in 0..=1, and {probability} does not"
        );
        if probability == 0.0 || probability == 1.0 {
            return probability == 1.0;
        }
        let hits = (probability * FRACTION_STEPS as f64) as u64;
        self.draw(1, |noise| u64::from(noise.up_to(FRACTION_STEPS - 1) < hits)) == 1
    }

    /// One of the items, uniformly. Shrinks toward the first. O(1).
    ///
    /// # Panics
    /// If there are none.
    ///
    /// ```
    /// let rng = cplib::random::Rng::seeded(1);
    /// assert_eq!(rng.pick(&["add", "sum"]).len(), 3);
    /// ```
    #[track_caller]
    pub fn pick<T: Clone>(&self, items: &[T]) -> T {
        assert!(!items.is_empty(), "cannot pick from no items");
        items[self.range(0..items.len())].clone()
    }

    /// `len` results of `item`. A plain loop shrinks just as well. O(`len`) calls; never panics.
    ///
    /// ```
    /// let rng = cplib::random::Rng::seeded(1);
    /// assert_eq!(rng.vec(5, || rng.range(1..=6)).len(), 5);
    /// ```
    pub fn vec<T>(&self, len: usize, item: impl FnMut() -> T) -> Vec<T> {
        std::iter::repeat_with(item).take(len).collect()
    }

    /// `len` uniform characters of `alphabet`, where a repeated one is likelier. Shrinks toward the
    /// first. O(`len` + the alphabet's length).
    ///
    /// # Panics
    /// If the alphabet is empty and `len` is not 0.
    ///
    /// ```
    /// let rng = cplib::random::Rng::seeded(1);
    /// assert!(rng.string(9, "ab").chars().all(|c| c == 'a' || c == 'b'));
    /// ```
    #[track_caller]
    pub fn string(&self, len: usize, alphabet: &str) -> String {
        let letters: Vec<char> = alphabet.chars().collect();
        let mut string = String::new();
        for _ in 0..len {
            string.push(self.pick(&letters));
        }
        string
    }

    /// `count` different integers of the range, uniform and in random order. Shrinks toward zero.
    /// O(`count`), however wide the range.
    ///
    /// # Panics
    /// If the range holds fewer than `count`.
    ///
    /// ```
    /// let rng = cplib::random::Rng::seeded(1);
    /// let ends = rng.distinct(2, 1..=1_000_000_000);
    /// assert_ne!(ends[0], ends[1]);
    /// ```
    #[track_caller]
    pub fn distinct<T: Integer>(&self, count: usize, range: impl RangeBounds<T>) -> Vec<T> {
        let span = Span::of(range);
        let Span { low, high } = span;
        assert!(
            count as u128 <= span.len(),
            "{low}..={high} does not hold {count} distinct values"
        );
        let (site, max): (Site, u64) = (Location::caller(), span.max());
        let (mut noise, mut tape) = (self.noise.borrow_mut(), self.tape.borrow_mut());
        let (mut deck, mut taken, mut first_free) = (Deck::new(max), HashSet::new(), 0);
        let mut values = Vec::with_capacity(count);
        for _ in 0..count {
            let rank = match tape.replay(site, max) {
                None => deck.deal(&mut noise),
                Some(rank) if taken.insert(rank) => rank,
                Some(_) => {
                    while !taken.insert(first_free) {
                        first_free += 1;
                    }
                    first_free
                }
            };
            tape.note(site, rank, max);
            values.push(span.value(rank));
        }
        tape.flush();
        values
    }

    /// The whole range in uniform random order. Shrinks toward zero first. O(its length).
    ///
    /// # Panics
    /// If the range is too long for memory.
    ///
    /// ```
    /// let mut order = cplib::random::Rng::seeded(1).permutation(1..=4);
    /// order.sort();
    /// assert_eq!(order, [1, 2, 3, 4]);
    /// ```
    #[track_caller]
    pub fn permutation<T: Integer>(&self, range: impl RangeBounds<T>) -> Vec<T> {
        let span = Span::of((range.start_bound().cloned(), range.end_bound().cloned()));
        self.distinct(usize::try_from(span.len()).unwrap_or(usize::MAX), range)
    }

    /// Puts the items in uniform random order. Shrinks toward the order they had. O(their number);
    /// never panics.
    ///
    /// ```
    /// let mut brackets = *b"((()))";
    /// cplib::random::Rng::seeded(1).shuffle(&mut brackets);
    /// assert_eq!(brackets.iter().filter(|&&b| b == b'(').count(), 3);
    /// ```
    #[track_caller]
    pub fn shuffle<T>(&self, items: &mut [T]) {
        for last in 1..items.len() {
            items.swap(last, last - self.range(0..=last));
        }
    }

    /// The edges of a tree on these vertices, in random order and direction. Any tree can come; one
    /// in four is deep, and one in four is close to a star. O(n log n) for n vertices.
    ///
    /// # Panics
    /// If there are no vertices, or 2^32 or more.
    ///
    /// ```
    /// assert_eq!(cplib::random::Rng::seeded(1).tree(1..=5).len(), 4);
    /// ```
    #[track_caller]
    pub fn tree(&self, vertices: impl RangeBounds<usize>) -> Vec<(usize, usize)> {
        let vertices = Span::of(vertices);
        self.edges(vertices, vertices.max() as usize, true)
    }

    /// `m` edges on these vertices, uniform, with no loop and no pair joined twice, in random order
    /// and direction. For an acyclic directed graph, point each at its larger end. O(`m`).
    ///
    /// # Panics
    /// If `m` exceeds n(n - 1)/2 for n vertices, or n is 2^32 or more.
    ///
    /// ```
    /// let edges = cplib::random::Rng::seeded(1).graph(0..4, 6);
    /// assert!(edges.contains(&(0, 3)) || edges.contains(&(3, 0)));
    /// ```
    #[track_caller]
    pub fn graph(&self, vertices: impl RangeBounds<usize>, m: usize) -> Vec<(usize, usize)> {
        self.edges(Span::of(vertices), m, false)
    }

    /// Like [`graph`](Self::graph), but connected: a [`tree`](Self::tree) and further edges.
    /// O(`m` log n).
    ///
    /// # Panics
    /// If `m` is outside n - 1 to n(n - 1)/2 for n vertices, or n is outside `1..2^32`.
    ///
    /// ```
    /// let edges = cplib::random::Rng::seeded(1).connected_graph(1..=5, 6);
    /// assert!(edges.iter().any(|&(u, v)| u == 5 || v == 5));
    /// ```
    #[track_caller]
    pub fn connected_graph(
        &self,
        vertices: impl RangeBounds<usize>,
        m: usize,
    ) -> Vec<(usize, usize)> {
        self.edges(Span::of(vertices), m, true)
    }

    fn with_tape(seed: u64, tape: Tape) -> Self {
        Self {
            noise: RefCell::new(Noise(seed)),
            tape: RefCell::new(tape),
        }
    }

    #[track_caller]
    fn draw(&self, max: u64, fresh: impl FnOnce(&mut Noise) -> u64) -> u64 {
        let site = Location::caller();
        let mut tape = self.tape.borrow_mut();
        let replayed = tape.replay(site, max);
        let value = replayed.unwrap_or_else(|| fresh(&mut self.noise.borrow_mut()));
        tape.note(site, value, max);
        tape.flush();
        value
    }

    #[track_caller]
    fn edges(&self, vertices: Span, m: usize, connected: bool) -> Vec<(usize, usize)> {
        assert!(vertices.len() < 1 << 32, "a graph has under 2^32 vertices");
        let n = vertices.len() as usize;
        assert!(
            m as u64 <= graph::pairs_among(n),
            "{n} vertices do not have room for {m} edges"
        );
        assert!(
            !connected || (1..=m + 1).contains(&n),
            "{m} edges cannot connect {n} vertices"
        );
        let (site, max): (Site, u64) = (Location::caller(), vertices.max());
        let mut tape = self.tape.borrow_mut();
        let mut mender = graph::Mender::new(n, m, connected);
        let mut edges = graph::fresh(&mut self.noise.borrow_mut(), n, m, connected);
        for edge in &mut edges {
            if let (Some(u), Some(v)) = (tape.replay(site, max), tape.replay(site, max)) {
                *edge = mender.mend((u as usize, v as usize));
            }
            for end in [&mut edge.0, &mut edge.1] {
                tape.note(site, *end as u64, max);
                *end = vertices.value(*end as u64);
            }
        }
        tape.flush();
        edges
    }
}
