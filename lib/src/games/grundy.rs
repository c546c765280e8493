//! Grundy values of any finite game, by search.

use std::collections::HashMap;
use std::fmt::Debug;
use std::hash::Hash;

use crate::hashing::Folding;

/// The smallest number that is not among `values`. O(n), however large they are. Never panics.
///
/// ```
/// assert_eq!(cplib::games::mex([0, 1, 3, 1]), 2);
/// ```
pub fn mex(values: impl IntoIterator<Item = u32>) -> u32 {
    // Most games never need more than this word.
    let mut small = 0_u64;
    let mut large = Vec::new();
    for value in values {
        match 1_u64.checked_shl(value) {
            Some(bit) => small |= bit,
            None => large.push(value as usize - 64),
        }
    }
    if small != u64::MAX {
        return small.trailing_ones();
    }
    let mut seen = vec![false; large.len()];
    for value in large {
        if let Some(slot) = seen.get_mut(value) {
            *slot = true;
        }
    }
    64 + seen.iter().take_while(|&&seen| seen).count() as u32
}

/// The Grundy values of a game that is given by its moves, found on demand and remembered.
///
/// Each position is expanded once, at one hash lookup for each move. The search keeps its own
/// stack, so a game may be millions of moves deep.
///
/// ```
/// use cplib::games::Grundy;
/// let mut game = Grundy::new(|heap: u32| [1, 3, 4].into_iter().filter_map(move |take| heap.checked_sub(take)));
/// assert_eq!(game.value(7), 0);
/// assert_eq!(game.winning_move(&[7, 5]), Some((1, vec![2])));
/// ```
pub struct Grundy<'a, P> {
    list_moves: ListMoves<'a, P>,
    /// `None` while the position is on the search's path.
    values: HashMap<P, Option<u32>, Folding>,
}

/// Appends, for each move from a position, its parts and then a [`Task::Move`].
type ListMoves<'a, P> = Box<dyn FnMut(P, &mut Vec<Task<P>>) + 'a>;

/// The search pops these, and keeps a stack of the values of the moves that it has begun.
enum Task<P> {
    /// Begin a move, with value 0.
    Move,
    /// Add this position's value to the latest move's.
    Part(P),
    /// The moves from this height up are all of this position's.
    Finish(P, usize),
}

impl<'a, P: Clone + Eq + Hash + Debug> Grundy<'a, P> {
    /// A game in which `moves` gives the positions that one move can reach. O(1).
    ///
    /// ```
    /// let mut nim = cplib::games::Grundy::new(|heap: u32| 0..heap);
    /// assert_eq!(nim.value(9), 9);
    /// ```
    pub fn new<I: IntoIterator<Item = P>>(mut moves: impl FnMut(P) -> I + 'a) -> Self {
        Self::splitting(move |position| moves(position).into_iter().map(Some))
    }

    /// A game in which each move leaves any number of independent positions. O(1).
    ///
    /// ```
    /// // Cross out two neighbouring cells of a strip.
    /// let mut game = cplib::games::Grundy::splitting(|n: u32| (2..=n).map(move |end| [end - 2, n - end]));
    /// assert_eq!(game.value(5), 0);
    /// ```
    pub fn splitting<I>(mut moves: impl FnMut(P) -> I + 'a) -> Self
    where
        I: IntoIterator,
        I::Item: IntoIterator<Item = P>,
    {
        let list_moves = move |position, tasks: &mut Vec<Task<P>>| {
            for parts in moves(position) {
                tasks.extend(parts.into_iter().map(Task::Part));
                tasks.push(Task::Move);
            }
        };
        Self {
            list_moves: Box::new(list_moves),
            values: HashMap::default(),
        }
    }

    /// The Grundy value of a position. Costs the moves of the new positions that it can reach.
    ///
    /// # Panics
    /// If play can return to a position, which the message names.
    ///
    /// ```
    /// let mut countdown = cplib::games::Grundy::new(|n: u32| n.checked_sub(1));
    /// assert_eq!(countdown.value(100_001), 1);
    /// ```
    #[track_caller]
    pub fn value(&mut self, position: P) -> u32 {
        if let Some(&Some(value)) = self.values.get(&position) {
            return value;
        }
        let mut tasks = vec![Task::Part(position)];
        let mut moves = vec![0];
        loop {
            let Some(task) = tasks.pop() else {
                return moves[0];
            };
            let value = match task {
                Task::Move => {
                    moves.push(0);
                    continue;
                }
                Task::Part(part) => match self.values.get(&part) {
                    Some(&Some(value)) => value,
                    Some(None) => panic!(
                        "the game has a cycle through {part:?}, so it has no Grundy values; \
                         cplib::games::outcomes solves such games"
                    ),
                    None => {
                        self.values.insert(part.clone(), None);
                        tasks.push(Task::Finish(part.clone(), moves.len()));
                        (self.list_moves)(part, &mut tasks);
                        continue;
                    }
                },
                Task::Finish(part, height) => {
                    let value = mex(moves.drain(height..));
                    self.values.insert(part, Some(value));
                    value
                }
            };
            *moves.last_mut().unwrap() ^= value;
        }
    }

    /// A winning move in the sum of `positions`, if there is one: the index of the position to move
    /// in, and what the move leaves of it. It has the cost and the panic of [`Self::value`].
    ///
    /// ```
    /// let mut nim = cplib::games::Grundy::new(|heap: u32| 0..heap);
    /// assert_eq!(nim.winning_move(&[1, 2, 7]), Some((2, vec![3])));
    /// assert_eq!(nim.winning_move(&[1, 2, 3]), None);
    /// ```
    #[track_caller]
    pub fn winning_move(&mut self, positions: &[P]) -> Option<(usize, Vec<P>)> {
        let mut values = Vec::new();
        for position in positions {
            values.push(self.value(position.clone()).into());
        }
        let (index, wanted) = super::nim_move(&values)?;
        let mut tasks = Vec::new();
        (self.list_moves)(positions[index].clone(), &mut tasks);
        let (mut parts, mut sum) = (Vec::new(), 0);
        for task in tasks {
            match task {
                Task::Part(part) => {
                    sum ^= self.value(part.clone());
                    parts.push(part);
                }
                _ if u64::from(sum) == wanted => return Some((index, parts)),
                _ => (parts, sum) = (Vec::new(), 0),
            }
        }
        panic!(
            "the moves from {:?} changed between two calls",
            positions[index]
        );
    }
}
