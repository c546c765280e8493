use cplib::annealing::FastRng;
use cplib::beam::Beam;

/// Sorts all the children of each turn, and keeps whole paths.
fn plain_beam(gains: &[Vec<Vec<i64>>], width: usize) -> (i64, Vec<usize>) {
    let mut paths = vec![(0, vec![0])];
    for gain in gains {
        let mut children = Vec::new();
        for (sum, path) in &paths {
            for (to, gain) in gain[path[path.len() - 1]].iter().enumerate() {
                children.push((sum + gain, [&path[..], &[to]].concat()));
            }
        }
        children.sort_by_key(|child| -child.0);
        paths.clear();
        for child in children {
            let is_new = paths.iter().all(|kept| kept.1.last() != child.1.last());
            if is_new && paths.len() < width {
                paths.push(child);
            }
        }
    }
    (paths[0].0, paths[0].1[1..].to_vec())
}

#[test]
fn the_path_is_that_of_a_beam_that_sorts_everything() {
    for seed in 0..150 {
        let mut rng = FastRng::seeded(seed);
        let (places, width, turns) = (1 + rng.below(12), 1 + rng.below(8), rng.below(60));
        let mut row = || Vec::from_iter((0..places).map(|_| rng.below(1 << 40) as i64));
        let mut table = || Vec::from_iter((0..places).map(|_| row()));
        let gains = Vec::from_iter((0..turns).map(|_| table()));
        for sign in [1, -1] {
            let expand = |&(at, sum): &(usize, i64), next: &mut cplib::beam::Offers<_, _>| {
                for (to, gain) in gains[next.turn()][at].iter().enumerate() {
                    next.offer(to, sign * (sum + gain), to);
                }
            };
            let apply = |(at, sum): &mut (usize, i64), &to: &usize, turn: usize| {
                (*at, *sum) = (to, *sum + gains[turn][*at][to]);
            };
            let found = match sign {
                1 => Beam::new(width, turns).maximize((0, 0), expand, apply),
                _ => Beam::new(width, turns).minimize((0, 0), expand, apply),
            };
            assert_eq!((found.state.1, found.actions), plain_beam(&gains, width));
        }
    }
}

#[test]
fn a_search_ends_when_nothing_is_offered() {
    let found = Beam::new(3, usize::MAX).maximize(
        0,
        |&sum, next| {
            for step in [1, 2]
                .into_iter()
                .filter(|_| next.turn() < 4)
                .collect::<Vec<_>>()
            {
                next.offer(step, f64::from(sum + step), sum + step);
            }
        },
        |sum, step, _| *sum += step,
    );
    assert_eq!((found.state, found.actions), (8, vec![2; 4]));
}
