//! A Gaussian process that estimates how good each point of the unit cube is.
//!
//! A round shows only how its settings compare with each other, so each round has a level of its
//! own, which the model estimates too. The kernel is Matérn 5/2, with a length for each parameter.

/// A round's level is all but free.
const LEVEL_VARIANCE: f64 = 100.0;
/// A poor setting's loss is trusted only to within this share, so that a cliff far from the best
/// settings does not bend the estimate near them.
const LOSS_ERROR: f64 = 0.15;
/// The middle and the spread of the prior on each logarithm.
const LENGTH_PRIOR: [f64; 2] = [-0.5, 0.8];
const SIGNAL_PRIOR: [f64; 2] = [0.5, 1.0];
const NOISE_PRIOR: [f64; 2] = [-0.5, 2.0];

/// One setting in one round.
pub struct Observation {
    pub point: Vec<f64>,
    pub round: usize,
    pub inputs: usize,
    /// How far it fell short of the round's best, in units of a typical loss.
    pub loss: f64,
}

/// The logarithms of the signal's size, the noise of one run, and each parameter's length.
#[derive(Clone)]
pub struct Scales(Vec<f64>);

impl Scales {
    pub fn prior(dimensions: usize) -> Self {
        Self(priors(dimensions).map(|[middle, _]| middle).collect())
    }
}

/// With more parameters, each is expected to matter less.
fn priors(dimensions: usize) -> impl Iterator<Item = [f64; 2]> {
    let length = [
        LENGTH_PRIOR[0] + (dimensions as f64 / 2.0).ln() / 2.0,
        LENGTH_PRIOR[1],
    ];
    [SIGNAL_PRIOR, NOISE_PRIOR]
        .into_iter()
        .chain(vec![length; dimensions])
}

pub struct Model<'o> {
    observations: &'o [Observation],
    signal: f64,
    noise: f64,
    inverse_lengths: Vec<f64>,
    /// The rows of the lower Cholesky factor of the observations' covariance.
    factor: Vec<Vec<f64>>,
    /// The inverse of that covariance, times the losses.
    weights: Vec<f64>,
    /// The logarithm of the scales' posterior density, up to a constant.
    evidence: f64,
}

impl<'o> Model<'o> {
    /// Improves `scales` by one sweep over them for each of `steps`.
    pub fn fit(observations: &'o [Observation], scales: &mut Scales, steps: &[f64]) -> Self {
        let mut model = Self::with(observations, scales);
        for step in steps {
            for index in 0..scales.0.len() {
                for change in [*step, -step] {
                    let mut tried = scales.clone();
                    tried.0[index] += change;
                    let rival = Self::with(observations, &tried);
                    if rival.evidence > model.evidence {
                        (model, *scales) = (rival, tried);
                        break;
                    }
                }
            }
        }
        model
    }

    fn with(observations: &'o [Observation], Scales(logs): &Scales) -> Self {
        let mut model = Self {
            observations,
            signal: (2.0 * logs[0]).exp(),
            noise: (2.0 * logs[1]).exp(),
            inverse_lengths: logs[2..].iter().map(|log| (-log).exp()).collect(),
            factor: Vec::with_capacity(observations.len()),
            weights: Vec::new(),
            evidence: 0.0,
        };
        for (index, new) in observations.iter().enumerate() {
            let level = |old: &Observation| f64::from(old.round == new.round) * LEVEL_VARIANCE;
            let earlier = observations[..index].iter();
            let mut row =
                model.solve(earlier.map(|old| model.kernel(&old.point, &new.point) + level(old)));
            let error = model.noise_of(new.inputs) + (LOSS_ERROR * new.loss).powi(2);
            let rest = model.signal + LEVEL_VARIANCE + error - dot(&row, &row);
            row.push(rest.max(error).sqrt());
            model.evidence -= row[index].ln();
            model.factor.push(row);
        }
        let mut weights = model.solve(observations.iter().map(|seen| seen.loss));
        let prior = (logs.iter().zip(priors(logs.len() - 2)))
            .map(|(log, [middle, spread])| ((log - middle) / spread).powi(2));
        model.evidence -= (dot(&weights, &weights) + prior.sum::<f64>()) / 2.0;
        for (index, row) in model.factor.iter().enumerate().rev() {
            let solved = weights[index] / row[index];
            weights[index] = solved;
            for (weight, entry) in weights[..index].iter_mut().zip(row) {
                *weight -= entry * solved;
            }
        }
        Self { weights, ..model }
    }

    /// The variance of a mean over this many inputs. The floor keeps the factor well conditioned.
    pub fn noise_of(&self, inputs: usize) -> f64 {
        self.noise / inputs as f64 + 1e-6
    }

    /// The covariance of two points before anything is observed.
    pub fn kernel(&self, a: &[f64], b: &[f64]) -> f64 {
        let mut square = 0.0;
        for ((a, b), inverse_length) in a.iter().zip(b).zip(&self.inverse_lengths) {
            let gap = (a - b) * inverse_length;
            square += gap * gap;
        }
        let distance = (5.0 * square).sqrt();
        self.signal * (1.0 + distance + distance * distance / 3.0) * (-distance).exp()
    }

    fn covariances(&self, point: &[f64]) -> impl Iterator<Item = f64> {
        (self.observations.iter()).map(move |seen| self.kernel(&seen.point, point))
    }

    /// The expected loss, up to a constant that is the same for all points.
    pub fn loss_at(&self, point: &[f64]) -> f64 {
        let terms = self.covariances(point).zip(&self.weights);
        terms.map(|(covariance, weight)| covariance * weight).sum()
    }

    /// The covariance of two points is their kernel less the dot product of these vectors.
    pub fn explained(&self, point: &[f64]) -> Vec<f64> {
        self.solve(self.covariances(point))
    }

    /// Forward substitution.
    fn solve(&self, right: impl Iterator<Item = f64>) -> Vec<f64> {
        let mut solved = Vec::with_capacity(self.factor.len() + 1);
        for (row, value) in self.factor.iter().zip(right) {
            solved.push((value - dot(&solved, row)) / row[solved.len()]);
        }
        solved
    }
}

/// Over the length of `a`. Four sums let the additions overlap.
pub fn dot(a: &[f64], b: &[f64]) -> f64 {
    let ((fours, rest), (other_fours, other_rest)) =
        (a.as_chunks::<4>(), b[..a.len()].as_chunks::<4>());
    let mut sums = [0.0; 4];
    for (a, b) in fours.iter().zip(other_fours) {
        sums = [
            sums[0] + a[0] * b[0],
            sums[1] + a[1] * b[1],
            sums[2] + a[2] * b[2],
            sums[3] + a[3] * b[3],
        ];
    }
    let rest = rest.iter().zip(other_rest).map(|(a, b)| a * b);
    rest.chain(sums).sum()
}
