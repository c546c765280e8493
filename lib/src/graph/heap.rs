//! A heap of vertices, nearest first. Unlike std's it takes floats, and with four children to a node
//! it misses the cache half as often.

pub struct Heap<W>(pub Vec<(W, usize)>);

impl<W: Copy + PartialOrd> Heap<W> {
    #[inline]
    pub fn push(&mut self, entry: (W, usize)) {
        self.0.push(entry);
        self.lift(self.0.len() - 1, entry);
    }

    #[inline]
    pub fn pop(&mut self) -> Option<(W, usize)> {
        let last = self.0.pop()?;
        let Some(&top) = self.0.first() else {
            return Some(last);
        };
        // The hole sinks to a leaf, and the last entry rises from there.
        let (entries, mut hole) = (&mut self.0[..], 0);
        while 4 * hole + 1 < entries.len() {
            let [a, b, c, d] = [1, 2, 3, 4].map(|i| (4 * hole + i).min(entries.len() - 1));
            let nearer = |x: usize, y: usize| [x, y][usize::from(entries[y].0 < entries[x].0)];
            let child = nearer(nearer(a, b), nearer(c, d));
            (entries[hole], hole) = (entries[child], child);
        }
        self.lift(hole, last);
        Some(top)
    }

    #[inline]
    fn lift(&mut self, mut hole: usize, entry: (W, usize)) {
        while hole > 0 && entry.0 < self.0[(hole - 1) / 4].0 {
            (self.0[hole], hole) = (self.0[(hole - 1) / 4], (hole - 1) / 4);
        }
        self.0[hole] = entry;
    }
}
