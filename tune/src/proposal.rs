//! Chooses the settings that a round tries.

use fastrand::Rng;

use crate::model::{Model, dot};
use crate::range::Range;

const CANDIDATES: usize = 160;
/// How many standard deviations of doubt count in a candidate's favour.
const OPTIMISM: f64 = 2.0;

pub fn point_of(ranges: &[Range], setting: &[f64]) -> Vec<f64> {
    let pairs = ranges.iter().zip(setting);
    pairs
        .map(|(range, &value)| range.position_of(value))
        .collect()
}

fn setting_at(ranges: &[Range], point: impl IntoIterator<Item = f64>) -> Vec<f64> {
    let pairs = ranges.iter().zip(point);
    pairs
        .map(|(range, position)| range.value_at(position.clamp(0.0, 1.0)))
        .collect()
}

/// A Latin hypercube: each parameter's range is cut into `count` parts, and each is tried once.
pub fn spread_out(ranges: &[Range], count: usize, rng: &mut Rng) -> Vec<Vec<f64>> {
    let columns = Vec::from_iter(ranges.iter().map(|_| {
        let mut parts =
            Vec::from_iter((0..count).map(|part| (part as f64 + rng.f64()) / count as f64));
        rng.shuffle(&mut parts);
        parts
    }));
    let row = |index: usize| setting_at(ranges, columns.iter().map(|column| column[index]));
    (0..count).map(row).collect()
}

/// Moves some of the parameters by up to `reach`.
fn near(point: &[f64], reach: f64, rng: &mut Rng) -> Vec<f64> {
    let (surely, share) = (rng.usize(..point.len()), rng.f64());
    let moved = |(axis, &position): (usize, &f64)| match axis == surely || rng.f64() < share {
        true => (position + reach * (rng.f64() - rng.f64())).clamp(0.0, 1.0),
        false => position,
    };
    point.iter().enumerate().map(moved).collect()
}

/// The setting with the least expected loss that a walk downhill from `start` reaches.
pub fn most_promising(ranges: &[Range], model: &Model, start: &[f64], rng: &mut Rng) -> Vec<f64> {
    let mut point = point_of(ranges, start);
    let mut loss = model.loss_at(&point);
    for _ in 0..40 + 30 * ranges.len() {
        let next = near(&point, 0.3 * 0.03_f64.powf(rng.f64()), rng);
        let next_loss = model.loss_at(&next);
        if next_loss < loss {
            (point, loss) = (next, next_loss);
        }
    }
    setting_at(ranges, point)
}

/// Adds settings to `chosen`, up to `count`, that may well beat its last one. Each is picked as if
/// those before it had been run on `inputs` inputs, which spreads them out.
pub fn add_challengers(
    ranges: &[Range],
    model: &Model,
    chosen: &mut Vec<Vec<f64>>,
    count: usize,
    inputs: usize,
    rng: &mut Rng,
) {
    struct Candidate {
        setting: Vec<f64>,
        point: Vec<f64>,
        loss: f64,
        /// Of its difference from the centre, as are the other two.
        explained: Vec<f64>,
        variance: f64,
    }
    let centre = point_of(ranges, chosen.last().expect("the best setting is there"));
    let centre_explained = model.explained(&centre);
    let prior = |a: &[f64], b: &[f64]| {
        let kernel = |a, b| model.kernel(a, b);
        kernel(a, b) - kernel(a, &centre) - kernel(b, &centre) + kernel(&centre, &centre)
    };
    let mut candidates = Vec::from_iter((0..CANDIDATES).map(|index| {
        let setting = match index % 4 {
            0 => setting_at(ranges, std::iter::repeat_with(|| rng.f64())),
            _ => setting_at(ranges, near(&centre, 0.05_f64.powf(rng.f64()), rng)),
        };
        let point = point_of(ranges, &setting);
        let pairs = model.explained(&point).into_iter().zip(&centre_explained);
        let explained = Vec::from_iter(pairs.map(|(part, centre)| part - centre));
        Candidate {
            loss: model.loss_at(&point),
            variance: prior(&point, &point) - dot(&explained, &explained),
            setting,
            point,
            explained,
        }
    }));
    while chosen.len() < count {
        candidates.retain(|candidate| !chosen.contains(&candidate.setting));
        let hope =
            |candidate: &Candidate| candidate.loss - OPTIMISM * candidate.variance.max(0.0).sqrt();
        let places = 0..candidates.len();
        let Some(place) =
            places.min_by(|&a, &b| hope(&candidates[a]).total_cmp(&hope(&candidates[b])))
        else {
            return;
        };
        let pick = candidates.swap_remove(place);
        let deviation = (pick.variance.max(0.0) + model.noise_of(inputs)).sqrt();
        for other in &mut candidates {
            let covariance =
                prior(&other.point, &pick.point) - dot(&other.explained, &pick.explained);
            other.explained.push(covariance / deviation);
            other.variance -= (covariance / deviation).powi(2);
        }
        chosen.push(pick.setting);
    }
}
