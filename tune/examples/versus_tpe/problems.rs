//! Programs to tune: five noisy functions whose best value is known, and a real annealer.

use fastrand::Rng;

pub struct Problem {
    pub name: &'static str,
    pub ranges: &'static [&'static str],
    pub defaults: &'static [f64],
    kind: Kind,
}

enum Kind {
    /// The share of the score that a setting loses on an input with a trait from -1 to 1, which is
    /// 1 for a failure; and the noise of one run.
    Function(fn(&[f64], f64) -> f64, f64),
    Annealer,
}

fn square(x: f64) -> f64 {
    x * x
}

pub const PROBLEMS: [Problem; 6] = [
    Problem {
        name: "bowl",
        ranges: &["0..=100", "0.0001..=10.0:log"],
        defaults: &[70.0, 1.0],
        kind: Kind::Function(
            |x, _| square(x[0] - 30.0) / 4e4 + square((x[1] / 0.01).ln()) / 400.0,
            0.01,
        ),
    },
    Problem {
        name: "valley",
        ranges: &["-2.0..=2.0"; 4],
        defaults: &[0.0; 4],
        // Rosenbrock's function.
        kind: Kind::Function(
            |x, _| {
                let term = |p: &[f64]| 100.0 * square(p[1] - square(p[0])) + square(1.0 - p[0]);
                x.windows(2).map(term).sum::<f64>().ln_1p() / 50.0
            },
            0.01,
        ),
    },
    Problem {
        name: "ripples",
        ranges: &["-5.0..=5.0"; 3],
        defaults: &[-3.0; 3],
        // Each parameter has five local optima.
        kind: Kind::Function(
            |x, _| {
                let term = |x: f64| square(x) / 1e3 + (1.0 - (3.0 * x).cos()) / 150.0;
                x.iter()
                    .zip([1.3, -0.7, 2.1])
                    .map(|(x, best)| term(x - best))
                    .sum()
            },
            0.01,
        ),
    },
    Problem {
        name: "cliff",
        ranges: &["1..=1000:log", "0.0..=1.0", "1..=8"],
        defaults: &[20.0, 0.2, 2.0],
        // A wider beam is better, until it runs out of time on the larger inputs.
        kind: Kind::Function(
            |x, size| match x[0] * x[2] * (1.0 + 0.1 * size) > 1320.0 {
                true => 1.0,
                false => {
                    (300.0 / x[0]).ln() / 60.0
                        + square(x[1] - 0.6) / 5.0
                        + square(x[2] - 4.0) / 100.0
                }
            },
            0.01,
        ),
    },
    Problem {
        name: "many",
        ranges: &["0.0..=1.0"; 10],
        defaults: &[0.5; 10],
        // Four parameters do nothing, and the best value of the others depends on the input.
        kind: Kind::Function(
            |x, size| {
                let axes = [
                    (0.2, 0.3),
                    (0.8, 0.2),
                    (0.35, 0.1),
                    (0.9, 0.1),
                    (0.1, 0.05),
                    (0.7, 0.05),
                ];
                let term = |(x, (best, weight)): (&f64, (f64, f64))| {
                    weight * (square(x - best - 0.1 * size) - 0.01 / 3.0)
                };
                x.iter().zip(axes).map(term).sum()
            },
            0.02,
        ),
    },
    Problem {
        name: "annealer",
        ranges: &[
            "1.0..=10000.0:log",
            "0.1..=1000.0:log",
            "0.0..=1.0",
            "2..=40:log",
        ],
        defaults: &[2000.0, 1.0, 0.5, 8.0],
        kind: Kind::Annealer,
    },
];

impl Problem {
    /// Higher is better. The same setting and input always give the same score.
    pub fn score(&self, setting: &[f64], input: u64) -> Option<f64> {
        let mix = |seed: u64, value: &f64| Rng::with_seed(seed ^ value.to_bits()).u64(..);
        let (mut of_input, mut of_run) = (
            Rng::with_seed(input),
            Rng::with_seed(setting.iter().fold(!input, mix)),
        );
        let Kind::Function(loss, noise) = self.kind else {
            return Some(1e9 / tour(setting, &mut of_input, &mut of_run));
        };
        let loss = loss(setting, 2.0 * of_input.f64() - 1.0);
        let normal = (0..12).map(|_| of_run.f64()).sum::<f64>() - 6.0;
        (loss < 1.0).then(|| 1e4 * 10_f64.powf(of_input.f64()) * (1.0 - loss + noise * normal))
    }

    /// In percent: the expected loss from the best setting, or the annealer's mean tour over 100
    /// unseen inputs, as its excess over a length of 5,000.
    pub fn regret(&self, setting: &[f64]) -> f64 {
        100.0
            * match self.kind {
                Kind::Function(loss, _) => {
                    (0..100)
                        .map(|i| loss(setting, (f64::from(i) - 49.5) / 50.0))
                        .sum::<f64>()
                        / 100.0
                }
                Kind::Annealer => {
                    let lengths =
                        (0..UNSEEN).map(|i| 1e9 / self.score(setting, u64::MAX - i).unwrap());
                    lengths.sum::<f64>() / UNSEEN as f64 / 5000.0 - 1.0
                }
            }
    }
}

const UNSEEN: u64 = 100;

/// Anneals a tour of 30 to 50 points for 10,000 steps, by reversals and rotations of its parts.
fn tour(setting: &[f64], of_input: &mut Rng, rng: &mut Rng) -> f64 {
    const STAGES: i32 = 100;
    let &[hot, cold, reversals, longest] = setting else {
        unreachable!()
    };
    let count = of_input.usize(30..=50);
    let mut points =
        Vec::from_iter((0..count).map(|_| [of_input.f64() * 1e3, of_input.f64() * 1e3]));
    points.push(points[0]);
    let gap = |points: &[[f64; 2]], i: usize, j: usize| {
        (square(points[i][0] - points[j][0]) + square(points[i][1] - points[j][1])).sqrt()
    };
    let mut length: f64 = (0..count).map(|i| gap(&points, i, i + 1)).sum();
    let mut best = length;
    for stage in 0..STAGES {
        let temperature = hot * (cold / hot).powf(f64::from(stage) / f64::from(STAGES));
        for _ in 0..100 {
            let a = rng.usize(1..count - 1);
            let b = rng.usize(a + 1..count.min(a + 1 + longest as usize));
            let (reverses, gap) = (rng.f64() < reversals, |i, j| gap(&points, i, j));
            let change = gap(a, b + 1) - gap(a - 1, a) - gap(b, b + 1)
                + match reverses {
                    true => gap(a - 1, b),
                    false => gap(a - 1, a + 1) + gap(b, a) - gap(a, a + 1),
                };
            if change < 20.0 * temperature && change < -temperature * rng.f64().ln() {
                match reverses {
                    true => points[a..=b].reverse(),
                    false => points[a..=b].rotate_left(1),
                }
                length += change;
                best = best.min(length);
            }
        }
    }
    best
}
