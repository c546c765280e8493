//! The search along a tree whose nodes hold pending updates.

use std::ops::Range;

use crate::structures::Action;

/// A complete binary tree, whose nodes are known by their indexes.
pub trait LazyNodes<T: Copy, A: Action<T>> {
    /// The action, the root and how many leaves there are.
    fn top(&self) -> (&A, usize, usize);

    /// A node's fold, the update that its children still lack, and those children.
    fn open(&self, node: usize) -> (T, A::Pending, [usize; 2]);

    /// How far the fold of `range` can grow from its start, or else from its end, while `holds`.
    fn search(
        &self,
        range: Range<usize>,
        forward: bool,
        mut holds: impl FnMut(T) -> bool,
    ) -> usize {
        let (action, root, size) = self.top();
        let (mut fold, mut stack) = (action.identity(), Vec::with_capacity(64));
        stack.push((root, 0, size, action.idle()));
        while let Some((node, start, len, above)) = stack.pop() {
            if range.start.max(start) >= range.end.min(start + len) {
                continue;
            }
            let (value, pending, children) = self.open(node);
            if range.start <= start && start + len <= range.end {
                let value = action.apply(value, above, len);
                let (a, b) = if forward {
                    (fold, value)
                } else {
                    (value, fold)
                };
                let longer = action.combine(a, b);
                if holds(longer) {
                    fold = longer;
                    continue;
                } else if len == 1 {
                    return start + usize::from(!forward);
                }
            }
            let (above, half) = (action.compose(pending, above), len / 2);
            for side in [forward, !forward].map(usize::from) {
                stack.push((children[side], start + side * half, half, above));
            }
        }
        if forward {
            range.end
        } else {
            range.start
        }
    }
}
