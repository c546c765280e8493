use std::time::{Duration, Instant};

use cplib::annealing::{Annealing, Clock, FastRng, Moves};

#[test]
fn the_best_subset_is_the_one_that_a_scan_finds() {
    for seed in 0..20 {
        let mut rng = FastRng::seeded(seed);
        let worth = Vec::from_iter((0..64).map(|_| rng.below(100) as i64 - 50));
        let flip = |set: &mut usize, step: &mut cplib::annealing::Step<i64>| {
            let next = *set ^ (1 << step.rng.below(6));
            assert_eq!(step.score(), worth[*set]);
            if step.accepts(worth[next] - worth[*set]) {
                *set = next;
            }
        };
        // It stays hot, so the last state is seldom the best.
        let search = Annealing::counted(5000, 100.0, 50.0).seed(seed);
        let high = search.maximize(0, worth[0], flip);
        let low = search.minimize(0, worth[0], flip);
        assert_eq!(Some(&high.score), worth.iter().max());
        assert_eq!(Some(&low.score), worth.iter().min());
        assert_eq!(
            [worth[high.state], worth[low.state]],
            [high.score, low.score]
        );
        assert_eq!((high.steps, high.moves[0].tried), (5000, 5000));
    }
}

#[test]
fn a_loss_is_taken_as_often_as_the_temperature_says() {
    let losses = [-1.0, 0.0, 0.3, 2.0, 5.0, 12.0, f64::INFINITY, f64::NAN];
    let mut kinds = (0..losses.len()).cycle();
    let found = Annealing::counted(400_000, 2.0, 2.0).minimize((), 0.0, |(), step| {
        let kind = kinds.next().unwrap();
        step.kind(kind).accepts(losses[kind]);
    });
    for (moves, loss) in found.moves.iter().zip(losses) {
        let share = if loss.is_nan() {
            0.0
        } else {
            (-loss / 2.0).exp().min(1.0)
        };
        let error = (share * (1.0 - share) / 50_000.0).sqrt();
        assert_eq!(moves.tried, 50_000);
        assert!(
            (moves.accepted as f64 / 50_000.0 - share).abs() <= 4.0 * error,
            "{loss}"
        );
        assert_eq!(moves.improved, if loss < 0.0 { 50_000 } else { 0 });
    }
    assert_eq!(found.moves.len(), losses.len());
}

#[test]
fn the_temperature_falls_geometrically() {
    let found = Annealing::counted(200_000, 100.0, 0.01).maximize((), 0, |(), step| {
        // Around the middle, the temperature is close to 1.
        let is_middle = (step.progress() - 0.5).abs() < 0.02;
        step.kind(usize::from(is_middle)).accepts(-1);
    });
    let Moves {
        tried, accepted, ..
    } = found.moves[1];
    assert!((7500..8500).contains(&tried), "{tried}");
    assert!((accepted as f64 / tried as f64 - (-1_f64).exp()).abs() < 0.025);
    assert!(found.to_string().starts_with("steps = 200000\ntried_0 = "));
}

#[test]
fn slow_steps_do_not_overrun_the_clock() {
    let (started, clock) = (Instant::now(), Clock::start(0.05));
    let found = Annealing::timed(clock, 1.0, 1.0).maximize((), 0, |(), _| {
        let step_started = Instant::now();
        while step_started.elapsed() < Duration::from_millis(5) {}
    });
    assert!(found.steps <= 10, "{}", found.steps);
    assert!(started.elapsed() >= Duration::from_millis(50));
}

#[test]
fn a_generator_without_a_seed_differs_each_time() {
    assert_ne!(FastRng::new().bits(), FastRng::new().bits());
}
