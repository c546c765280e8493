//! Sorts suffixes in linear time, by Nong, Zhang and Chan's SA-IS.
//!
//! A suffix is small if it is less than the next one. A valley is a small suffix after one that is not.
//! The order of the valleys induces the order of all suffixes in two passes. That order in turn comes
//! from a text of at most half the length, with one letter for each stretch between two valleys.

/// The starts of the suffixes in order. Every letter is below `alphabet`.
pub fn sort_suffixes<L: Copy + Ord + Into<u32>>(text: &[L], alphabet: usize) -> Vec<u32> {
    let n = text.len();
    if n < 2 {
        return vec![0; n];
    }
    let mut buckets = vec![0; alphabet + 1];
    text.iter()
        .for_each(|&letter| buckets[letter.into() as usize + 1] += 1);
    (0..alphabet).for_each(|letter| buckets[letter + 1] += buckets[letter]);

    let (mut valleys, mut count, mut is_small) = (vec![0; n / 2 + 1], 0, false);
    for i in (1..n).rev() {
        let follows_small = text[i - 1].into() < text[i].into() + u32::from(is_small);
        valleys[count] = i as u32;
        count += usize::from(is_small & !follows_small);
        is_small = follows_small;
    }
    valleys.truncate(count);
    valleys.reverse();

    let mut order = vec![0; n + 1];
    let mut sorted = valleys.clone();
    induce(text, &buckets, &mut sorted, &mut order);
    if count > 1 {
        sort_valleys(text, &valleys, &mut sorted, &mut order);
        order.fill(0);
        induce(text, &buckets, &mut sorted, &mut order);
    }
    order.truncate(n);
    order
}

/// `sorted` has the valleys in the order of their stretches, and gets them in that of their suffixes.
fn sort_valleys<L: Ord>(text: &[L], valleys: &[u32], sorted: &mut [u32], numbers: &mut [u32]) {
    // No two valleys are neighbours, so half of a start is a compact key.
    (0..)
        .zip(valleys)
        .for_each(|(number, &start)| numbers[start as usize / 2] = number);
    sorted
        .iter_mut()
        .for_each(|start| *start = numbers[*start as usize / 2]);
    let (mut names, mut count, mut previous) = (vec![0; valleys.len()], 0, &text[..0]);
    for &number in &*sorted {
        let (start, end) = (valleys[number as usize], valleys.get(number as usize + 1));
        // The last stretch runs into the end, and so equals no other.
        let stretch = end.map_or(&text[..0], |&end| &text[start as usize..=end as usize]);
        count += u32::from(stretch.is_empty() || !stretch.iter().eq(previous));
        (names[number as usize], previous) = (count - 1, stretch);
    }
    if (count as usize) < valleys.len() / 8 || !break_ties(&names, sorted) {
        sorted.copy_from_slice(&sort_suffixes(&names, count as usize));
    }
    sorted
        .iter_mut()
        .for_each(|number| *number = valleys[*number as usize]);
}

/// Sorts each few suffixes that start with one name by their next three, and says whether that was
/// enough. It is for a text without long repeats, and costs far less than the recursion.
fn break_ties(names: &[u32], mut sorted: &mut [u32]) -> bool {
    while let Some(&first) = sorted.first() {
        let ties = sorted
            .iter()
            .take_while(|&&other| names[other as usize] == names[first as usize])
            .count();
        let (group, rest) = sorted.split_at_mut(ties);
        let key = |&start: &u32| &names[start as usize + 1..names.len().min(start as usize + 4)];
        if ties > 1000 {
            return false;
        }
        group.sort_unstable_by_key(key);
        if group.windows(2).any(|pair| key(&pair[0]) == key(&pair[1])) {
            return false;
        }
        sorted = rest;
    }
    true
}

/// Fills `order` from the valleys, and leaves those as they stand in it.
///
/// `order` starts as zeros. They stand for empty places, since suffix 0 induces nothing. Its extra last
/// place takes the writes that are not wanted, which is quicker than a branch.
fn induce<L: Copy + Into<u32>>(
    text: &[L],
    buckets: &[u32],
    valleys: &mut Vec<u32>,
    order: &mut [u32],
) {
    let (n, letter) = (text.len() as u32, |i: u32| text[i as usize].into() as usize);
    let mut ends = buckets[1..].to_vec();
    for &start in valleys.iter().rev() {
        ends[letter(start)] -= 1;
        order[ends[letter(start)] as usize] = start;
    }
    let mut heads = buckets.to_vec();
    order[heads[letter(n - 1)] as usize] = n - 1;
    heads[letter(n - 1)] += 1;
    for place in 0..n {
        let start = order[place as usize];
        let before = start.saturating_sub(1);
        let (head, is_large) = (
            &mut heads[letter(before)],
            (start > 0) & (letter(before) >= letter(start)),
        );
        order[if is_large { *head } else { n } as usize] = before;
        *head += u32::from(is_large);
    }
    ends.copy_from_slice(&buckets[1..]);
    let mut found = 0;
    valleys.push(0);
    for place in (0..n).rev() {
        let start = order[place as usize];
        let before = start.saturating_sub(1);
        // The small suffixes of a bucket lie past its head.
        let is_small = (start > 0) & (place >= heads[letter(start)]);
        let follows_small = letter(before) < letter(start) + usize::from(is_small);
        let end = &mut ends[letter(before)];
        *end -= u32::from(follows_small);
        order[if follows_small { *end } else { n } as usize] = before;
        valleys[found] = start;
        found += usize::from(is_small & !follows_small);
    }
    valleys.pop();
    valleys.reverse();
}
