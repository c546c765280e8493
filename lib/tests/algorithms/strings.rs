use cplib::strings::*;

use crate::*;

fn word(rng: &Rng, longest: usize) -> Vec<u8> {
    let letters = rng.pick(&[&b"a"[..], b"ab", b"\0a\xff"]);
    rng.vec(rng.range(0..=longest), || rng.pick(letters))
}

fn starts(text: &[u8], pattern: &[u8]) -> Vec<usize> {
    (0..=text.len())
        .filter(|&i| text[i..].starts_with(pattern))
        .collect()
}

#[test]
fn borders_matches_and_palindromes_are_those_of_a_scan() {
    for_seeds(1000, |rng| {
        let (text, pattern) = (word(rng, 16), word(rng, 4));
        let border = |end| {
            (0..end)
                .rfind(|&length| text[..end].ends_with(&text[..length]))
                .unwrap()
        };
        assert_eq!(
            prefix_function(&text),
            Vec::from_iter((1..=text.len()).map(border))
        );
        assert_eq!(occurrences(&text, &pattern), starts(&text, &pattern));
        let mut longest = vec![0; (2 * text.len()).saturating_sub(1)];
        for end in 1..=text.len() {
            for start in
                (0..end).filter(|&start| text[start..end].iter().eq(text[start..end].iter().rev()))
            {
                longest[start + end - 1] = end - start;
            }
        }
        assert_eq!(palindromes(&text), longest);
    });
}

#[test]
fn hashes_are_equal_just_where_texts_are() {
    for_seeds(300, |rng| {
        let (a, b) = (word(rng, 12), word(rng, 12));
        let (of_a, of_b) = (PrefixHashes::new(&a), PrefixHashes::new(&b));
        for _ in 0..30 {
            let (i, j) = (some_range(rng, a.len()), some_range(rng, b.len()));
            let common = a[i.start..]
                .iter()
                .zip(&b[j.start..])
                .take_while(|(x, y)| x == y);
            assert_eq!(of_a.common_prefix(i.start, &of_b, j.start), common.count());
            let (x, y) = (of_a.get(i.clone()), of_b.get(j.clone()));
            assert_eq!(x == y, a[i.clone()] == b[j.clone()]);
            assert_eq!(x + y, TextHash::of(&[&a[i], &b[j]].concat()));
        }
    });
    // These collide for every odd base modulo 2^64.
    let [thue, morse] =
        [0, 1].map(|flip| Vec::from_iter((0..4096_u32).map(|i| (i.count_ones() + flip) % 2)));
    assert_ne!(TextHash::of(&thue), TextHash::of(&morse));
    assert_eq!(TextHash::of(&['a', 'b']), TextHash::of(b"ab"));
    refuses("a letter must", || TextHash::of(&[-1]));
}

#[test]
fn the_automaton_knows_each_pattern_that_ends_here() {
    for_seeds(1000, |rng| {
        let (patterns, text) = (rng.vec(rng.range(0..=6), || word(rng, 4)), word(rng, 20));
        let automaton = AhoCorasick::new(&patterns);
        let counts = patterns.iter().map(|pattern| starts(&text, pattern).len());
        assert_eq!(automaton.counts(&text), Vec::from_iter(counts));

        let mut states = vec![&[][..]];
        for prefix in patterns
            .iter()
            .flat_map(|pattern| (1..=pattern.len()).map(|end| &pattern[..end]))
        {
            if !states.contains(&prefix) {
                states.push(prefix);
            }
        }
        let ending = |text: &[u8]| {
            (0..states.len())
                .filter(|&s| text.ends_with(states[s]))
                .max_by_key(|&s| states[s].len())
        };
        assert_eq!(sorted(automaton.states()), Vec::from_iter(0..states.len()));
        assert!(patterns
            .iter()
            .enumerate()
            .all(|(i, pattern)| states[automaton.state_of(i)] == pattern));
        for (state, prefix) in states.iter().enumerate().skip(1) {
            assert_eq!(states[automaton.parent(state)], &prefix[..prefix.len() - 1]);
            assert_eq!(Some(automaton.link(state)), ending(&prefix[1..]));
        }
        let mut state = 0;
        for end in 1..=text.len() {
            state = automaton.next(state, text[end - 1]);
            assert_eq!(Some(state), ending(&text[..end]));
            let mut here =
                sorted((0..patterns.len()).filter(|&i| text[..end].ends_with(&patterns[i])));
            here.sort_by_key(|&i| !patterns[i].len());
            assert_eq!(Vec::from_iter(automaton.matches(state)), here);
        }
    });
}

#[test]
fn a_million_equal_letters_take_linear_time() {
    let text = vec![b'a'; MILLION];
    assert_eq!(palindromes(&text)[MILLION - 1], MILLION);
    assert_eq!(
        occurrences(&text, &text[MILLION / 2..]).len(),
        MILLION / 2 + 1
    );
    assert_eq!(
        AhoCorasick::new(&[&text[1..], b"a"]).counts(&text),
        [2, MILLION]
    );
}
