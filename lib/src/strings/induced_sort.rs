//! Sorts suffixes in linear time, by Nong, Zhang and Chan's SA-IS.
//!
//! A suffix is small if it is less than the next one. A valley is a small suffix after one that is not.
//! The order of the valleys induces the order of all suffixes in two passes. That order in turn comes
//! from a text of at most half the length, with one letter for each stretch between two valleys.

/// The starts of the suffixes in order. Every letter is below `alphabet`.
pub fn sort_suffixes(text: &[u32], alphabet: usize) -> Vec<u32> {
    let n = text.len();
    let mut order = vec![0; n];
    if n < 2 {
        return order;
    }
    let mut is_small = vec![false; n];
    for i in (0..n - 1).rev() {
        is_small[i] = text[i] < text[i + 1] + u32::from(is_small[i + 1]);
    }
    let mut buckets = vec![0; alphabet + 1];
    text.iter()
        .for_each(|&letter| buckets[letter as usize + 1] += 1);
    (0..alphabet).for_each(|letter| buckets[letter + 1] += buckets[letter]);

    let is_valley = |i: usize| i > 0 && is_small[i] & !is_small[i - 1];
    let valleys: Vec<u32> = (1..n as u32).filter(|&i| is_valley(i as usize)).collect();
    induce(text, &buckets, &valleys, &mut order);
    if valleys.len() < 2 {
        return order;
    }

    // No two valleys are neighbours, so half of a valley's start identifies it.
    let mut numbers = vec![0_u32; n / 2 + 1];
    (0..)
        .zip(&valleys)
        .for_each(|(number, &start)| numbers[start as usize / 2] = number);
    let (mut names, mut count, mut previous) = (vec![0; valleys.len()], 0, None);
    for &start in order.iter().filter(|&&start| is_valley(start as usize)) {
        let number = numbers[start as usize / 2] as usize;
        // The last stretch runs into the end, and so equals no other.
        let stretch = valleys
            .get(number + 1)
            .map(|&end| &text[start as usize..=end as usize]);
        count += u32::from(stretch.is_none() || stretch != previous);
        (names[number], previous) = (count - 1, stretch);
    }
    let sorted: Vec<u32> = if (count as usize) < valleys.len() {
        let numbers = sort_suffixes(&names, count as usize).into_iter();
        numbers.map(|number| valleys[number as usize]).collect()
    } else {
        order
            .iter()
            .copied()
            .filter(|&start| is_valley(start as usize))
            .collect()
    };
    order.fill(0);
    induce(text, &buckets, &sorted, &mut order);
    order
}

/// `order` starts as zeros. They stand for empty places, since suffix 0 induces nothing.
fn induce(text: &[u32], buckets: &[u32], valleys: &[u32], order: &mut [u32]) {
    let mut ends = buckets[1..].to_vec();
    for &start in valleys.iter().rev() {
        let end = &mut ends[text[start as usize] as usize];
        *end -= 1;
        order[*end as usize] = start;
    }
    let (mut heads, last) = (buckets.to_vec(), text.len() - 1);
    order[heads[text[last] as usize] as usize] = last as u32;
    heads[text[last] as usize] += 1;
    for place in 0..text.len() {
        let start = order[place] as usize;
        if start > 0 && text[start - 1] >= text[start] {
            let head = &mut heads[text[start - 1] as usize];
            order[*head as usize] = start as u32 - 1;
            *head += 1;
        }
    }
    ends.copy_from_slice(&buckets[1..]);
    for place in (0..text.len()).rev() {
        let start = order[place] as usize;
        // The small suffixes of a bucket lie past its head.
        if start > 0
            && text[start - 1]
                < text[start] + u32::from(place as u32 >= heads[text[start] as usize])
        {
            let end = &mut ends[text[start - 1] as usize];
            *end -= 1;
            order[*end as usize] = start as u32 - 1;
        }
    }
}
