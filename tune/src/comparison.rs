//! Two programs' scores on the same inputs: who wins, by how much, and how sure that is.

use std::f64::consts::FRAC_PI_2;

use serde::{Deserialize, Serialize};

const CONFIDENCE: f64 = 0.95;

/// Whether higher or lower scores are better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Objective {
    Max,
    Min,
}

impl Objective {
    /// How much better `ours` is, as a share of the larger of the two: from -1 to 1. For positive
    /// scores, that is the difference of their relative scores. `None` is a failure, which loses
    /// everything.
    pub fn gain(self, ours: Option<f64>, theirs: Option<f64>) -> f64 {
        match (ours, theirs) {
            _ if ours == theirs => 0.0,
            (Some(ours), Some(theirs)) => {
                let rise = ((ours - theirs) / ours.abs().max(theirs.abs())).clamp(-1.0, 1.0);
                match self {
                    Self::Max => rise,
                    Self::Min => -rise,
                }
            }
            (Some(_), None) => 1.0,
            (None, _) => -1.0,
        }
    }

    pub fn better(self, a: Option<f64>, b: Option<f64>) -> Option<f64> {
        if self.gain(b, a) > 0.0 { b } else { a }
    }
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Comparison {
    pub wins: usize,
    pub losses: usize,
    pub ties: usize,
    /// The mean gain; `None` if they have no input in common.
    pub gain: Option<f64>,
    /// Student's 95% interval for the gain on all such inputs. It needs two inputs.
    pub interval: Option<[f64; 2]>,
    pub verdict: Finding,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Finding {
    Better,
    Worse,
    Noise,
}

impl Comparison {
    /// `gains` has one [gain](Objective::gain) for each input.
    pub fn of(gains: &[f64]) -> Self {
        let count = |holds: fn(f64) -> bool| gains.iter().filter(|&&gain| holds(gain)).count();
        let interval = interval(gains);
        Self {
            wins: count(|gain| gain > 0.0),
            losses: count(|gain| gain < 0.0),
            ties: count(|gain| gain == 0.0),
            gain: (!gains.is_empty()).then(|| mean(gains)),
            interval,
            verdict: match interval {
                Some([low, _]) if low > 0.0 => Finding::Better,
                Some([_, high]) if high < 0.0 => Finding::Worse,
                _ => Finding::Noise,
            },
        }
    }
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

fn interval(values: &[f64]) -> Option<[f64; 2]> {
    let (count, mean) = (values.len() as f64, mean(values));
    let freedom = values.len().checked_sub(1).filter(|&freedom| freedom > 0)?;
    let squares: f64 = values.iter().map(|value| (value - mean).powi(2)).sum();
    let error = (squares / (count - 1.0) / count).sqrt();
    let reach = student_quantile(freedom) * error;
    Some([mean - reach, mean + reach])
}

/// The `t` for which Student's distribution has the mass [`CONFIDENCE`] in `-t..=t`.
fn student_quantile(freedom: usize) -> f64 {
    // For whole degrees of freedom the mass is a finite series in the angle `atan(t / √freedom)`.
    let mass = |angle: f64| {
        let (sin, cos) = angle.sin_cos();
        let is_odd = freedom % 2 == 1;
        let (mut term, mut sum) = (if is_odd { cos } else { 1.0 }, 0.0);
        for power in (freedom % 2..freedom - 1).step_by(2) {
            sum += term;
            term *= cos * cos * (power + 1) as f64 / (power + 2) as f64;
        }
        match is_odd {
            true => (angle + sin * sum) / FRAC_PI_2,
            false => sin * sum,
        }
    };
    let (mut low, mut high) = (0.0, FRAC_PI_2);
    for _ in 0..52 {
        let middle = f64::midpoint(low, high);
        *(if mass(middle) < CONFIDENCE {
            &mut low
        } else {
            &mut high
        }) = middle;
    }
    low.tan() * (freedom as f64).sqrt()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The bounds are SciPy's: `ttest_1samp(values, 0).confidence_interval()`.
    #[test]
    fn intervals_agree_with_scipy() {
        for (count, expected) in [
            (2, [-0.684124094723, -0.175875905277]),
            (3, [-0.528365522921, -0.278301143746]),
            (10, [-0.347675611971, 0.085675611971]),
            (100, [-0.063653158666, 0.052853158666]),
            (1000, [-0.018035052443, 0.018595052443]),
            (100000, [-0.001845474749, 0.001819274749]),
        ] {
            let value = |index: u64| ((index * index + 3 * index) % 101) as f64 / 100.0 - 0.45;
            let found = interval(&Vec::from_iter((0..count).map(value))).unwrap();
            for (found, expected) in found.into_iter().zip::<[f64; 2]>(expected) {
                assert!((found - expected).abs() < 1e-9, "{count}: {found}");
            }
        }
        assert_eq!([interval(&[]), interval(&[0.5])], [None; 2]);
    }

    #[test]
    fn a_gain_is_a_difference_of_relative_scores() {
        let [low, high] = [80.0, 100.0].map(Some);
        assert_eq!(Objective::Max.gain(high, low), 0.2);
        assert_eq!(Objective::Min.gain(high, low), -0.2);
        assert_eq!(Objective::Min.gain(high, None), 1.0);
        assert_eq!(Objective::Max.gain(None, Some(-5.0)), -1.0);
        assert_eq!(Objective::Max.gain(Some(-80.0), Some(-100.0)), 0.2);
    }
}
