//! Suffix structures, palindromic trees and repetitions.

use std::collections::{BTreeMap, VecDeque};

use cplib::strings::*;

use crate::*;

/// Few letters, and repeated pieces, make long matches.
fn word(rng: &Rng, longest: usize) -> Vec<u8> {
    let alphabet = rng.pick(&["a", "ab", "ab", "abc", "abcdefg"]);
    let pieces = rng.vec(3, || rng.string(rng.range(1..=3), alphabet));
    let text = rng
        .vec(longest, || pieces[rng.range(0..3)].clone())
        .concat();
    text.as_bytes()[..rng.range(0..=longest)].to_vec()
}

fn common(a: &[u8], b: &[u8]) -> usize {
    a.iter().zip(b).take_while(|(a, b)| a == b).count()
}

/// Each substring that is not empty, with the places where it ends.
fn substrings(text: &[u8]) -> BTreeMap<&[u8], Vec<usize>> {
    let mut all = BTreeMap::<_, Vec<_>>::new();
    for end in 0..=text.len() {
        (0..end).for_each(|start| all.entry(&text[start..end]).or_default().push(end));
    }
    all
}

#[test]
fn suffixes_sort_and_share_prefixes() {
    for_seeds(400, |rng| {
        let text = word(rng, 70);
        let (n, suffixes) = (text.len(), SuffixArray::new(&text));
        let order = sorted((0..n).map(|i| &text[i..]));
        assert!(suffixes
            .starts()
            .iter()
            .map(|&i| &text[i..])
            .eq(order.iter().copied()));
        assert_eq!(
            suffixes.lcps(),
            Vec::from_iter(order.windows(2).map(|pair| common(pair[0], pair[1])))
        );
        let wide: Vec<i64> = text
            .iter()
            .map(|&letter| (i64::from(letter) - 98) << 40)
            .collect();
        assert_eq!(SuffixArray::new(&wide).starts(), suffixes.starts());
        assert!((0..n)
            .map(|i| common(&text, &text[i..]))
            .eq(z_function(&text)));
        for _ in 0..20 {
            let (a, b) = (some_range(rng, n), some_range(rng, n));
            assert_eq!(
                suffixes.common_prefix(a.start, b.end),
                common(&text[a.start..], &text[b.end..])
            );
            assert_eq!(
                suffixes.compare(a.clone(), b.clone()),
                text[a.clone()].cmp(&text[b])
            );
            let starts = (0..n).filter(|&i| text[i..].starts_with(&text[a.clone()]));
            assert!(starts.eq(sorted(suffixes.occurrences(&text[a.clone()]).to_vec())));
        }
    });
}

#[test]
fn the_automaton_knows_every_substring() {
    for_seeds(300, |rng| {
        let (text, other) = (word(rng, 20), word(rng, 12));
        let (automaton, all) = (SuffixAutomaton::of(&text), substrings(&text));
        let counts = automaton.counts();
        for (part, ends) in &all {
            let state = automaton.find(part).unwrap();
            assert_eq!(
                (counts[state], automaton.first_end(state)),
                (ends.len(), ends[0])
            );
            let shorter = automaton.length(automaton.link(state).unwrap());
            assert!(shorter < part.len() && part.len() <= automaton.length(state));
        }
        let mut paths = vec![1; automaton.states()];
        for state in automaton.by_length().into_iter().rev() {
            paths[state] += automaton
                .edges(state)
                .map(|(_, next)| paths[next])
                .sum::<usize>();
        }
        assert_eq!(
            [paths[0] - 1, automaton.distinct_substrings() as usize],
            [all.len(); 2]
        );
        for ((state, length), end) in automaton.matches(&other).zip(1..) {
            let start = (0..end)
                .find(|&start| all.contains_key(&other[start..end]))
                .unwrap_or(end);
            assert_eq!(
                (Some(state), length),
                (automaton.find(&other[start..end]), end - start)
            );
        }
    });
}

#[test]
fn the_palindromic_tree_follows_both_ends() {
    let is_palindrome = |part: &[u8]| part.iter().eq(part.iter().rev());
    for_seeds(150, |rng| {
        let (mut tree, mut deque) = (PalindromicTree::new(), VecDeque::new());
        for letter in word(rng, 60) {
            match rng.range(0..7) {
                0 => assert_eq!(tree.pop_front(), deque.pop_front()),
                1 => assert_eq!(tree.pop_back(), deque.pop_back()),
                2 | 3 => _ = (tree.push_front(letter), deque.push_front(letter)),
                _ => _ = (tree.push_back(letter), deque.push_back(letter)),
            }
            let text = &*deque.make_contiguous();
            let n = text.len();
            assert_eq!(
                Some(tree.length(tree.longest_prefix())),
                (0..=n).rfind(|&k| is_palindrome(&text[..k]))
            );
            assert_eq!(
                Some(tree.length(tree.longest_suffix())),
                (0..=n).rfind(|&k| is_palindrome(&text[n - k..]))
            );
        }
        let mut all = substrings(deque.make_contiguous());
        all.retain(|part, _| is_palindrome(part));
        assert_eq!(tree.distinct(), all.len());
        let counts = tree.counts();
        for (part, ends) in all {
            let root = [PalindromicTree::EVEN, PalindromicTree::ODD][part.len() % 2];
            let node = part[part.len() / 2..]
                .iter()
                .try_fold(root, |node, &letter| tree.next(node, letter));
            assert_eq!(counts[node.unwrap()], ends.len());
        }
    });
}

#[test]
fn lyndon_words_rotations_and_runs_match_their_definitions() {
    for_seeds(400, |rng| {
        let text = word(rng, 24);
        let n = text.len();
        let factors: Vec<_> = lyndon_factors(&text)
            .into_iter()
            .map(|range| &text[range])
            .collect();
        assert!(factors.concat() == text && factors.windows(2).all(|pair| pair[0] >= pair[1]));
        assert!(factors
            .iter()
            .all(|&factor| (1..factor.len()).all(|i| factor < &factor[i..])));
        let least = (0..n).min_by_key(|&k| [&text[k..], &text[..k]].concat());
        assert_eq!(least_rotation(&text), least.unwrap_or(0));

        let mut expected = Vec::new();
        for (start, end) in (0..n).flat_map(|start| (start + 2..=n).map(move |end| (start, end))) {
            let has = |period: usize, start: usize, end: usize| {
                (start + period..end).all(|i| text[i] == text[i - period])
            };
            let period = (1..).find(|&period| has(period, start, end)).unwrap();
            let grows =
                start > 0 && has(period, start - 1, end) || end < n && has(period, start, end + 1);
            if 2 * period <= end - start && !grows {
                expected.push(Run { period, start, end });
            }
        }
        assert_eq!(runs(&text), sorted(expected));
    });
}

#[test]
fn wildcards_match_any_letter() {
    for_seeds(200, |rng| {
        let (text, pattern) = (word(rng, 20), word(rng, 5));
        let fits = |at: usize| {
            pattern
                .iter()
                .zip(&text[at..])
                .all(|(&a, &b)| a == b || a == b'b' || b == b'b')
        };
        let places = 0..(text.len() + 1).saturating_sub(pattern.len());
        assert!(places.map(fits).eq(wildcard_matches(&text, &pattern, b'b')));
    });
    // These squared differences sum to the modulus: 15,351 · 255² + 213² + 14² + 3² + 2².
    let pattern = [vec![255; 15_351], vec![213, 14, 3, 2]].concat();
    assert_eq!(
        pattern.iter().map(|&x| u32::from(x).pow(2)).sum::<u32>(),
        998_244_353
    );
    assert_eq!(
        wildcard_matches(&vec![0; pattern.len()], &pattern, 1),
        [false]
    );
}

#[test]
fn substring_lcs_agrees_with_the_table() {
    for_seeds(300, |rng| {
        let (a, b) = (word(rng, 10), word(rng, 10));
        let (lcs, range) = (SubstringLcs::new(&a, &b), some_range(rng, b.len()));
        let mut row = vec![0; range.len() + 1];
        for (i, letter) in a.iter().enumerate() {
            let above = row.clone();
            for (j, other) in b[range.clone()].iter().enumerate() {
                row[j + 1] = row[j]
                    .max(above[j + 1])
                    .max(above[j] + usize::from(letter == other));
            }
            assert_eq!(lcs.length(i + 1, range.clone()), row[range.len()]);
        }
    });
}
