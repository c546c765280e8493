//! Checked indexes, large lists and quick sorting, for the structures, trees and graphs.

/// The index itself. Panics unless it is below `len`.
#[inline]
#[track_caller]
pub fn below(index: usize, len: usize) -> usize {
    if index >= len {
        outside(index, len);
    }
    index
}

#[cold]
#[track_caller]
fn outside(index: usize, len: usize) -> ! {
    panic!("{index} is outside 0..{len}")
}

/// `vec![value; len]`, in large pages if it is large.
pub fn filled<T: Clone>(len: usize, value: T) -> Vec<T> {
    let mut list = crate::pages::large(len, Vec::with_capacity);
    list.resize(len, value);
    list
}

/// The indexes of under 2^32 keys, by ascending key and then by index.
pub fn ascending(keys: &[i64]) -> Vec<u32> {
    const DIGIT: u32 = 11;
    let (Some(&least), Some(&greatest)) = (keys.iter().min(), keys.iter().max()) else {
        return Vec::new();
    };
    let bits = u64::BITS - greatest.abs_diff(least).leading_zeros();
    if bits > 32 || keys.len() < 1 << DIGIT {
        let mut pairs = Vec::from_iter(keys.iter().copied().zip(0..));
        pairs.sort_unstable();
        return pairs.iter().map(|pair| pair.1).collect();
    }
    // A radix sort of `key << 32 | index`.
    let (mut sorted, mut spare) = (filled(keys.len(), 0), filled(keys.len(), 0));
    for ((entry, key), index) in sorted.iter_mut().zip(keys).zip(0..) {
        *entry = key.abs_diff(least) << 32 | index;
    }
    for shift in (32..32 + bits).step_by(DIGIT as usize) {
        let digit = |entry: u64| (entry >> shift) as usize % (1 << DIGIT);
        let (mut places, mut total) = ([0_u32; 1 << DIGIT], 0);
        sorted.iter().for_each(|&entry| places[digit(entry)] += 1);
        for place in &mut places {
            (*place, total) = (total, total + *place);
        }
        for &entry in &sorted {
            spare[places[digit(entry)] as usize] = entry;
            places[digit(entry)] += 1;
        }
        std::mem::swap(&mut sorted, &mut spare);
    }
    sorted.iter().map(|&entry| entry as u32).collect()
}
