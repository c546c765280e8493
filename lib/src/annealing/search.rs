//! The annealing loop: the schedule, the acceptance of moves, and the best state.

use std::fmt;
use std::ops::Add;

use super::{Clock, FastRng};

const KINDS: usize = 16;
/// The temperature is set again after about this share of the budget.
const STAGE: f64 = 1e-3;
/// Bounds the overrun when steps suddenly become slower.
const MOST_STEPS_IN_A_STAGE: u64 = 4096;

/// The type of a score: `i32`, `i64` or `f64`. It is signed, since a move may lower it.
pub trait Score: Copy + PartialOrd + Add<Output = Self> {
    fn to_f64(self) -> f64;
}

impl Score for i32 {
    #[inline]
    fn to_f64(self) -> f64 {
        self.into()
    }
}

impl Score for i64 {
    #[inline]
    fn to_f64(self) -> f64 {
        self as f64
    }
}

impl Score for f64 {
    #[inline]
    fn to_f64(self) -> f64 {
        self
    }
}

#[derive(Clone, Copy, Debug)]
enum Budget {
    Time(Clock),
    Steps(u64),
}

/// A search whose temperature falls geometrically from `hot` to `cold`, in units of the score. The
/// [module](super) has an example.
///
/// The state is cloned at each new best score, so keep what does not change out of it. The random
/// draws are the same on each run, unless [`seed`](Self::seed) is called.
#[derive(Clone, Copy, Debug)]
pub struct Annealing {
    budget: Budget,
    hot: f64,
    cold: f64,
    seed: u64,
}

impl Annealing {
    /// Runs until the clock's time is up, and overruns by about a thousandth of it, or one step.
    /// Panics unless both temperatures are positive.
    #[track_caller]
    pub fn timed(clock: Clock, hot: f64, cold: f64) -> Self {
        Self::new(Budget::Time(clock), hot, cold)
    }

    /// Takes exactly this many steps, so it finds the same on every run. Panics unless both
    /// temperatures are positive.
    #[track_caller]
    pub fn counted(steps: u64, hot: f64, cold: f64) -> Self {
        Self::new(Budget::Steps(steps), hot, cold)
    }

    #[track_caller]
    fn new(budget: Budget, hot: f64, cold: f64) -> Self {
        assert!(hot > 0.0 && cold > 0.0, "temperatures must be positive");
        let seed = 0;
        Self {
            budget,
            hot,
            cold,
            seed,
        }
    }

    /// Gives other random draws, as for a second start.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Searches for the highest score, from `state`, which has `score`. Each call of `step` tries
    /// a move: it asks [`Step::accepts`], and leaves the state changed only if that says so.
    #[inline]
    pub fn maximize<S: Clone, T: Score>(
        self,
        state: S,
        score: T,
        step: impl FnMut(&mut S, &mut Step<T>),
    ) -> Annealed<S, T> {
        self.search(false, state, score, step)
    }

    /// As [`maximize`](Self::maximize), for the lowest score.
    #[inline]
    pub fn minimize<S: Clone, T: Score>(
        self,
        state: S,
        score: T,
        step: impl FnMut(&mut S, &mut Step<T>),
    ) -> Annealed<S, T> {
        self.search(true, state, score, step)
    }

    #[inline(always)]
    fn search<S: Clone, T: Score>(
        self,
        minimizes: bool,
        mut state: S,
        score: T,
        mut try_move: impl FnMut(&mut S, &mut Step<T>),
    ) -> Annealed<S, T> {
        let (mut best_state, mut best) = (state.clone(), score);
        let mut moves = [Moves::default(); KINDS];
        let allowed = std::array::from_fn(|i| -(i as f64 / 256.0).ln());
        let mut step = Step {
            rng: FastRng::seeded(self.seed),
            score,
            progress: 0.0,
            temperature: self.hot,
            minimizes,
            has_moved: false,
            kind: 0,
            moves: &mut moves,
            allowed: &allowed,
        };
        let (mut steps, mut stage) = (0, 0_u64);
        loop {
            let progress = match self.budget {
                Budget::Time(clock) => clock.progress(),
                Budget::Steps(all) => (steps < all).then(|| steps as f64 / all as f64),
            };
            let Some(progress) = progress else { break };
            // The last stage's speed tells how many steps fit into the next.
            let fitting = (stage as f64 * STAGE / (progress - step.progress)) as u64;
            stage = fitting.min(2 * stage).clamp(1, MOST_STEPS_IN_A_STAGE);
            if let Budget::Steps(all) = self.budget {
                stage = stage.min(all - steps);
            }
            step.progress = progress;
            step.temperature = self.hot * (self.cold / self.hot).powf(progress);
            for _ in 0..stage {
                (step.has_moved, step.kind) = (false, 0);
                try_move(&mut state, &mut step);
                let score = step.score;
                if step.has_moved
                    && if minimizes {
                        score < best
                    } else {
                        score > best
                    }
                {
                    best = score;
                    best_state.clone_from(&state);
                }
            }
            steps += stage;
        }
        let kinds = moves.iter().rposition(|moves| moves.tried > 0);
        Annealed {
            state: best_state,
            score: best,
            steps,
            moves: moves[..kinds.map_or(0, |last| last + 1)].to_vec(),
        }
    }
}

/// What a move needs: random draws, and the decision whether to take it.
pub struct Step<'a, T> {
    pub rng: FastRng,
    score: T,
    progress: f64,
    temperature: f64,
    minimizes: bool,
    has_moved: bool,
    kind: usize,
    moves: &'a mut [Moves; KINDS],
    /// `-ln(i / 256)`: the loss that a draw of `i / 256` allows at a temperature of 1.
    allowed: &'a [f64; 257],
}

impl<T: Score> Step<'_, T> {
    /// Whether to take a move that adds `change` to the score. One that is no worse is always
    /// taken, and one that is worse by `loss` with the probability `exp(-loss / temperature)`.
    #[inline(always)]
    pub fn accepts(&mut self, change: T) -> bool {
        let rise = change.to_f64();
        let loss = if self.minimizes { rise } else { -rise };
        let moves = &mut self.moves[self.kind];
        moves.tried += 1;
        let is_taken = loss <= 0.0 || {
            let draw = self.rng.bits();
            // The draw's top byte nearly always settles it, with no logarithm.
            let (byte, allowed) = ((draw >> 56) as usize, self.allowed);
            let fraction = || (draw >> 11) as f64 / (1_u64 << 53) as f64;
            loss < self.temperature * allowed[byte]
                && (loss < self.temperature * allowed[byte + 1]
                    || loss < -self.temperature * fraction().ln())
        };
        if is_taken {
            moves.accepted += 1;
            moves.improved += u64::from(loss < 0.0);
            (self.score, self.has_moved) = (self.score + change, true);
        }
        is_taken
    }

    /// Counts this step's move apart from other kinds: `step.kind(1).accepts(change)`. Panics
    /// unless `kind` is below 16. The default is 0.
    #[inline]
    #[track_caller]
    pub fn kind(&mut self, kind: usize) -> &mut Self {
        assert!(kind < KINDS, "a move's kind is below 16");
        self.kind = kind;
        self
    }

    /// The score of the current state.
    #[inline]
    pub fn score(&self) -> T {
        self.score
    }

    /// The share of the budget that is spent, in `0.0..1.0`.
    #[inline]
    pub fn progress(&self) -> f64 {
        self.progress
    }
}

/// How the moves of one kind fared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Moves {
    pub tried: u64,
    pub accepted: u64,
    pub improved: u64,
}

/// The best state that a search has met. `eprintln!("{best}")` prints the counts as `steps = N`
/// and so on, which `cpw score --by steps` reads.
#[derive(Clone, Debug)]
pub struct Annealed<S, T> {
    pub state: S,
    pub score: T,
    pub steps: u64,
    /// One for each [kind](Step::kind), up to the last that was tried.
    pub moves: Vec<Moves>,
}

impl<S, T> fmt::Display for Annealed<S, T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "steps = {}", self.steps)?;
        for (kind, moves) in self.moves.iter().enumerate() {
            let (tried, accepted, improved) = (moves.tried, moves.accepted, moves.improved);
            write!(f, "\ntried_{kind} = {tried}, accepted_{kind} = {accepted}")?;
            write!(f, ", improved_{kind} = {improved}")?;
        }
        Ok(())
    }
}
