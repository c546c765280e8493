use cplib::games::*;
use cplib::primes::Sieve;
use cplib::random::Rng;

use crate::slow_mex;
use crate::support::panic_message;

/// Checks each value against the ones before it.
#[track_caller]
fn assert_subtraction_table(steps: &[usize], largest: usize) {
    let table = subtraction_table(steps.iter().copied(), largest);
    assert_eq!(table.len(), largest + 1);
    let mut reached_from = vec![usize::MAX; largest + 2];
    for heap in 0..=largest {
        for &step in steps {
            if step <= heap {
                reached_from[table[heap - step] as usize] = heap;
            }
        }
        let mex = reached_from.iter().position(|&from| from != heap);
        assert_eq!(Some(table[heap] as usize), mex, "heap {heap}");
    }
}

#[test]
fn subtraction_with_any_short_steps() {
    let rng = Rng::seeded(1);
    for _ in 0..300 {
        let longest = rng.range(1..=400_usize);
        let steps = rng.vec(rng.range(0..=80), || rng.range(1..=longest));
        assert_subtraction_table(&steps, rng.range(0..=500));
    }
    for largest in [63, 64, 65, 127, 128, 700] {
        assert_subtraction_table(&(1..=largest).collect::<Vec<_>>(), largest);
    }
    assert!(panic_message(|| subtraction_table([1, 0], 5)).contains("step of 0"));
    assert!(panic_message(|| subtraction_period([1, 0], 5)).contains("step of 0"));
}

/// Long steps that avoid some remainders take a path of their own.
#[test]
fn subtraction_with_long_steps_in_some_remainders() {
    let rng = Rng::seeded(2);
    for _ in 0..16 {
        let remainders = rng.distinct(rng.range(1..=11), 0..12_usize);
        let largest = rng.range(20_000..=26_000);
        let rows = rng.range(1500..=largest / 12);
        let mut steps = rng.vec(rng.range(80..=300), || {
            12 * rng.range(1..=rows) + rng.pick(&remainders)
        });
        steps.extend(rng.vec(rng.range(0..=3), || rng.range(1..=70)));
        assert_subtraction_table(&steps, largest);
    }
}

#[test]
fn subtraction_of_primes_and_semiprimes() {
    let largest = 18_000;
    let counts = Sieve::new(largest).factor_counts();
    for (most, forbidden) in [(1, 0), (2, 2), (2, 4)] {
        let steps = (2..=largest).filter(|&d| counts[d] <= most && d != forbidden);
        assert_subtraction_table(&steps.collect::<Vec<_>>(), largest);
    }
}

/// The period holds for all of a much longer table, and no shorter one or earlier start does.
#[track_caller]
fn assert_describes(game: &Periodic, table: &[u32]) {
    let (start, period) = (game.start(), game.period());
    for (heap, &value) in (0..).zip(table) {
        assert_eq!(game.value(heap), value, "heap {heap}");
    }
    assert!(start == 0 || table[start - 1] != table[start - 1 + period]);
    assert!((1..period).all(|p| table[start + p..] != table[start..table.len() - p]));
    let far = 10_u64.pow(18);
    let twin = (start..start + period).find(|&heap| (far - heap as u64) % period as u64 == 0);
    assert_eq!(game.value(far), table[twin.unwrap()]);
}

#[test]
fn a_subtraction_period_is_true_whatever_the_limit() {
    let rng = Rng::seeded(3);
    let mut proved = 0;
    for _ in 0..400 {
        let steps = rng.vec(rng.range(0..=4), || rng.range(1..=25_usize));
        if let Some(game) = subtraction_period(steps.clone(), rng.range(0..=200)) {
            assert_describes(&game, &subtraction_table(steps, 2000));
            proved += 1;
        }
    }
    assert!(proved > 200, "only {proved}");
    // The values alternate until the long step first breaks in.
    assert_eq!(subtraction_period([1, 1000], 900), None);
    assert_eq!(subtraction_period([1, 1000], 3000).unwrap().period(), 1001);
    assert_eq!(subtraction_period([1, usize::MAX], 900), None);
}

fn slow_octal(digits: &[u32], largest: usize) -> Vec<u32> {
    let mut values = vec![0];
    for heap in 1..=largest {
        let mut options = Vec::new();
        for (taken, digit) in digits.iter().enumerate().take(heap + 1) {
            let rest = heap - taken;
            if digit & 1 != 0 && rest == 0 {
                options.push(0);
            }
            if digit & 2 != 0 && rest > 0 {
                options.push(values[rest]);
            }
            if digit & 4 != 0 {
                options.extend((1..rest).map(|left| values[left] ^ values[rest - left]));
            }
        }
        values.push(slow_mex(&options));
    }
    values
}

#[test]
fn octal_games_follow_their_codes() {
    let rng = Rng::seeded(4);
    let mut proved = 0;
    for _ in 0..200 {
        let mut digits = vec![rng.pick(&[0, 0, 4])];
        digits.extend(rng.vec(rng.range(1..=4), || rng.range(0..8)));
        let mut code: String = digits.iter().map(u32::to_string).collect();
        code.insert(1, '.');
        let table = slow_octal(&digits, 300);
        assert_eq!(octal_table(&code, 300), table, "{code}");
        if let Some(game) = octal_period(&code, rng.range(0..=100)) {
            assert_describes(&game, &table);
            proved += 1;
        }
    }
    assert!(proved > 30, "only {proved}");
}

fn digits(text: &str) -> Vec<u32> {
    text.chars().filter_map(|c| c.to_digit(10)).collect()
}

#[test]
fn kayles_and_dawsons_games_have_their_published_values() {
    let kayles = octal_period("0.77", 1000).unwrap();
    assert_eq!((kayles.start(), kayles.period()), (71, 12));
    let values = digits(
        "012314321426 412714321467 412854721867 412314721827 412814721427 412814721867 412814721827",
    );
    assert_eq!(octal_table("0.77", 83), values);
    assert_eq!(kayles.value(10_u64.pow(18)), values[72 + 4]);

    let dawsons_kayles = octal_period("0.07", 1000).unwrap();
    assert_eq!((dawsons_kayles.start(), dawsons_kayles.period()), (53, 34));
    let chess = digits("0112031103322405223301130211045274");
    assert_eq!(octal_table(".137", 33), chess);
    assert_eq!(octal_table("0.07", 34)[1..], chess);
}

/// OEIS A071453, A071434, A071452 and A071435.
#[test]
fn other_periods_have_their_published_lengths() {
    for (code, last_exception, period) in [
        (".117", 46, 48),
        (".1377", 140, 24),
        (".11377", 186, 32),
        (".177", 496, 20),
    ] {
        let game = octal_period(code, 10_000).unwrap();
        assert_eq!((game.start() - 1, game.period()), (last_exception, period));
    }
    // Officers has no known period.
    assert_eq!(octal_period("0.6", 2000), None);
}

#[test]
fn a_code_that_is_not_octal_is_refused() {
    for code in ["", "77", "0.8", "1.7", "0.7.7", "0.7 "] {
        assert!(panic_message(|| octal_table(code, 3)).contains(&format!("found {code:?}")));
    }
}
