//! Games that may go on for ever.

/// How a position ends for the player to move, and after how many moves of both players, when the
/// winner hurries and the loser delays.
///
/// ```
/// use cplib::games::{outcomes, Outcome};
/// assert_eq!(outcomes(&[vec![]]), [Outcome::Lose(0)]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// After an odd number of moves.
    Win(usize),
    /// After an even number of moves.
    Lose(usize),
    /// Neither player can force an end in their favour.
    Draw,
}

/// The outcome of every position, where `moves[p]` lists the positions one move from `p`.
///
/// Loops and repeated moves are fine. If the players' moves differ, make whose turn it is a part of
/// the position. O(positions + moves), by working back from the ends.
///
/// # Panics
/// If a move leads to no position.
///
/// ```
/// use cplib::games::{outcomes, Outcome::*};
/// let moves = [vec![], vec![0, 2], vec![1, 3], vec![2]];
/// assert_eq!(outcomes(&moves), [Lose(0), Win(1), Draw, Draw]);
/// ```
#[track_caller]
pub fn outcomes(moves: &[impl AsRef<[usize]>]) -> Vec<Outcome> {
    let count = moves.len();
    // The moves into `p` come from `sources[starts[p]..starts[p + 1]]`.
    let mut starts = vec![0; count + 1];
    for &to in moves.iter().flat_map(AsRef::as_ref) {
        assert!(
            to < count,
            "a move leads to {to}, but the positions are 0..{count}"
        );
        starts[to] += 1;
    }
    for position in 0..count {
        starts[position + 1] += starts[position];
    }
    let mut sources = vec![0; starts[count]];
    for (from, targets) in moves.iter().enumerate() {
        for &to in targets.as_ref() {
            starts[to] -= 1;
            sources[starts[to]] = from;
        }
    }

    let mut hopes: Vec<usize> = moves.iter().map(|to| to.as_ref().len()).collect();
    let mut outcomes = vec![Outcome::Draw; count];
    let mut decided: Vec<usize> = (0..count).filter(|&end| hopes[end] == 0).collect();
    for &end in &decided {
        outcomes[end] = Outcome::Lose(0);
    }
    // Positions are decided in order of distance: a win by its nearest, a loss by its farthest.
    let mut next = 0;
    while let Some(&to) = decided.get(next) {
        next += 1;
        for &from in &sources[starts[to]..starts[to + 1]] {
            hopes[from] -= 1;
            outcomes[from] = match (outcomes[from], outcomes[to]) {
                (Outcome::Draw, Outcome::Lose(distance)) => Outcome::Win(distance + 1),
                (Outcome::Draw, Outcome::Win(distance)) if hopes[from] == 0 => {
                    Outcome::Lose(distance + 1)
                }
                _ => continue,
            };
            decided.push(from);
        }
    }
    outcomes
}
