//! Hash maps that are quick and that no prepared test can slow down.
//!
//! Their seed is random, so their order differs from run to run. Each operation is O(1) on average.

use std::collections::{HashMap, HashSet};
use std::hash::Hash;
use std::ops::{Deref, DerefMut, Index, IndexMut};

use crate::hashing::Folding;

/// std's `HashMap` with a quicker hash: two multiplications for an integer.
///
/// ```
/// use cplib::prelude::*;
/// let mut first_seen = FastMap::new();
/// for (index, value) in [5, 8, 5].into_iter().enumerate() {
///     first_seen.entry(value).or_insert(index);
/// }
/// assert_eq!(first_seen[&5], 0);
/// ```
pub type FastMap<K, V> = HashMap<K, V, Folding>;

/// std's `HashSet` with the hash of [`FastMap`].
pub type FastSet<K> = HashSet<K, Folding>;

/// The constructors that std gives only to maps with its own hash.
pub trait FastConstructors: Sized {
    /// An empty one.
    fn new() -> Self {
        Self::with_capacity(0)
    }

    /// An empty one with room for so many keys.
    fn with_capacity(capacity: usize) -> Self;
}

impl<K, V> FastConstructors for FastMap<K, V> {
    fn with_capacity(capacity: usize) -> Self {
        Self::with_capacity_and_hasher(capacity, Folding::default())
    }
}

impl<K> FastConstructors for FastSet<K> {
    fn with_capacity(capacity: usize) -> Self {
        Self::with_capacity_and_hasher(capacity, Folding::default())
    }
}

/// A map in which every key has a value. `map[key]` reads the default for a key that was never changed,
/// and does not add it. The methods of [`FastMap`] see the keys that were changed.
///
/// ```
/// let mut ways = cplib::maps::DefaultMap::new(0);
/// ways[(0, 0)] = 1;
/// ways[(0, 1)] += ways[(0, 0)] + ways[(-1, 1)];
/// assert_eq!((ways[(0, 1)], ways.len()), (1, 2));
/// ```
#[derive(Clone, Debug)]
pub struct DefaultMap<K, V> {
    changed: FastMap<K, V>,
    default: V,
}

impl<K, V> DefaultMap<K, V> {
    /// A map that has `default` for every key.
    pub fn new(default: V) -> Self {
        let changed = FastMap::default();
        Self { changed, default }
    }
}

impl<K: Eq + Hash, V> Index<K> for DefaultMap<K, V> {
    type Output = V;
    fn index(&self, key: K) -> &V {
        self.changed.get(&key).unwrap_or(&self.default)
    }
}

impl<K: Eq + Hash, V: Clone> IndexMut<K> for DefaultMap<K, V> {
    fn index_mut(&mut self, key: K) -> &mut V {
        self.changed
            .entry(key)
            .or_insert_with(|| self.default.clone())
    }
}

impl<K, V> Deref for DefaultMap<K, V> {
    type Target = FastMap<K, V>;
    fn deref(&self) -> &FastMap<K, V> {
        &self.changed
    }
}

impl<K, V> DerefMut for DefaultMap<K, V> {
    fn deref_mut(&mut self) -> &mut FastMap<K, V> {
        &mut self.changed
    }
}

impl<K, V> IntoIterator for DefaultMap<K, V> {
    type Item = (K, V);
    type IntoIter = std::collections::hash_map::IntoIter<K, V>;
    fn into_iter(self) -> Self::IntoIter {
        self.changed.into_iter()
    }
}

/// How often each key occurs. `counter[key]` is its count, or 0. The reading methods of [`FastMap`] see
/// the keys that occur, so `len` is the number of distinct ones.
///
/// ```
/// let mut window = cplib::maps::Counter::of([7, 7, 2]);
/// window.add(9);
/// window.remove(2);
/// assert_eq!((window[7], window[2], window.len()), (2, 0, 2));
/// assert_eq!(window.values().max(), Some(&2));
/// ```
#[derive(Clone, Debug)]
pub struct Counter<K>(FastMap<K, usize>);

impl<K: Eq + Hash> Counter<K> {
    /// A counter of nothing.
    pub fn new() -> Self {
        Self(FastMap::default())
    }

    /// Counts the keys. O(their number).
    pub fn of(keys: impl IntoIterator<Item = K>) -> Self {
        let mut counter = Self::new();
        keys.into_iter().for_each(|key| counter.add(key));
        counter
    }

    /// Adds one occurrence.
    pub fn add(&mut self, key: K) {
        self.add_many(key, 1);
    }

    /// Adds `count` occurrences.
    pub fn add_many(&mut self, key: K, count: usize) {
        if count > 0 {
            *self.0.entry(key).or_insert(0) += count;
        }
    }

    /// Removes one occurrence, and says whether there was one.
    pub fn remove(&mut self, key: K) -> bool {
        match self.0.get_mut(&key) {
            None => return false,
            Some(1) => _ = self.0.remove(&key),
            Some(count) => *count -= 1,
        }
        true
    }
}

impl<K: Eq + Hash> Default for Counter<K> {
    fn default() -> Self {
        Self::new()
    }
}

impl<K: Eq + Hash> PartialEq for Counter<K> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<K: Eq + Hash> Index<K> for Counter<K> {
    type Output = usize;
    fn index(&self, key: K) -> &usize {
        self.0.get(&key).unwrap_or(&0)
    }
}

impl<K> Deref for Counter<K> {
    type Target = FastMap<K, usize>;
    fn deref(&self) -> &FastMap<K, usize> {
        &self.0
    }
}

impl<K> IntoIterator for Counter<K> {
    type Item = (K, usize);
    type IntoIter = std::collections::hash_map::IntoIter<K, usize>;
    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}
