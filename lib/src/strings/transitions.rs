//! The labelled edges of an automaton. Most states have one or two, so a short list for each takes a
//! tenth of the memory of a table, and is quicker.

/// Where one state's edges lie. There is room up to the next power of two.
#[derive(Clone, Copy, Debug, Default)]
pub struct Edges {
    start: u32,
    count: u32,
}

/// Each edge has its letter in the lowest byte, and its target above.
#[derive(Clone, Debug, Default)]
pub struct Transitions(Vec<u32>);

impl Transitions {
    #[inline]
    pub fn iter(&self, edges: Edges) -> impl Iterator<Item = (u8, usize)> + Clone + '_ {
        let list = &self.0[edges.start as usize..][..edges.count as usize];
        list.iter().map(|&edge| (edge as u8, edge as usize >> 8))
    }

    #[inline]
    pub fn get(&self, edges: Edges, letter: u8) -> Option<usize> {
        Some(self.iter(edges).find(|edge| edge.0 == letter)?.1)
    }

    /// Adds an edge whose letter is new to the state.
    #[inline]
    pub fn add(&mut self, edges: &mut Edges, letter: u8, target: usize) {
        if edges.count == 0 || edges.count.is_power_of_two() {
            *edges = self.copy(*edges, edges.count + 1);
        }
        self.0[(edges.start + edges.count) as usize] = edge(letter, target);
        edges.count += 1;
    }

    /// Leads the edge to `new` if it leads to `old`, and says whether it did.
    #[inline]
    pub fn redirect(&mut self, edges: Edges, letter: u8, old: usize, new: usize) -> bool {
        let list = &mut self.0[edges.start as usize..][..edges.count as usize];
        let found = list.iter_mut().find(|other| **other == edge(letter, old));
        found.map(|found| *found = edge(letter, new)).is_some()
    }

    #[inline]
    pub fn duplicate(&mut self, edges: Edges) -> Edges {
        self.copy(edges, edges.count)
    }

    #[inline]
    fn copy(&mut self, Edges { start, count }: Edges, room: u32) -> Edges {
        let end = self.0.len();
        self.0
            .extend_from_within(start as usize..(start + count) as usize);
        self.0.resize(end + room.next_power_of_two() as usize, 0);
        Edges {
            start: end as u32,
            count,
        }
    }
}

#[inline]
fn edge(letter: u8, target: usize) -> u32 {
    assert!(
        target < 1 << 24,
        "an automaton can have at most 2^24 states"
    );
    (target as u32) << 8 | u32::from(letter)
}
