//! The nodes of a treap. Recursion here is as deep as the tree, an expected O(log n).

use std::marker::PhantomData;
use std::ops::Range;

use crate::structures::Action;

pub type Link<T, P> = Option<Box<Node<T, P>>>;

/// All fields are up to date, but the children still lack `pending` and `reversed`.
#[derive(Clone)]
pub struct Node<T, P> {
    pub children: [Link<T, P>; 2],
    pub value: T,
    /// Of the subtree, forward and backward.
    pub folds: [T; 2],
    pending: P,
    reversed: bool,
    len: u32,
    /// At least those of the children.
    priority: u32,
}

#[inline]
pub fn len<T, P>(link: &Link<T, P>) -> usize {
    link.as_ref().map_or(0, |node| node.len as usize)
}

impl<T: Copy, P> Node<T, P> {
    pub fn new(value: T, pending: P, priority: u32) -> Box<Self> {
        let (children, folds) = ([None, None], [value; 2]);
        Box::new(Self {
            children,
            value,
            folds,
            pending,
            reversed: false,
            len: 1,
            priority,
        })
    }

    #[inline]
    pub fn reverse(&mut self) {
        self.children.swap(0, 1);
        self.folds.swap(0, 1);
        self.reversed ^= true;
    }
}

/// The operations on nodes, which all need the action.
#[derive(Clone)]
pub struct Nodes<T, A>(pub A, pub PhantomData<T>);

impl<T: Copy, A: Action<T>> Nodes<T, A> {
    /// A balanced tree, whose nodes have the priorities that random ones would have on average.
    pub fn build(&self, values: &[T], above: u32) -> Link<T, A::Pending> {
        let (middle, priority) = (values.len() / 2, above - above / (values.len() as u32 + 1));
        let mut node = Node::new(*values.get(middle)?, self.0.idle(), priority);
        node.children =
            [&values[..middle], &values[middle + 1..]].map(|half| self.build(half, priority));
        self.pull(&mut node);
        Some(node)
    }

    #[inline]
    fn update(&self, node: &mut Node<T, A::Pending>, update: A::Pending) {
        let updated = |fold| self.0.apply(fold, update, node.len as usize);
        let forward = updated(node.folds[0]);
        node.folds = [
            forward,
            if A::COMMUTATIVE {
                forward
            } else {
                updated(node.folds[1])
            },
        ];
        node.value = self.0.apply(node.value, update, 1);
        // A leaf keeps no update, as a long run of them could overflow.
        if node.len > 1 {
            node.pending = self.0.compose(node.pending, update);
        }
    }

    #[inline]
    pub fn push(&self, node: &mut Node<T, A::Pending>) {
        if std::mem::take(&mut node.reversed) {
            node.children
                .iter_mut()
                .flatten()
                .for_each(|child| child.reverse());
        }
        if !self.0.is_idle(node.pending) {
            let pending = std::mem::replace(&mut node.pending, self.0.idle());
            node.children
                .iter_mut()
                .flatten()
                .for_each(|child| self.update(child, pending));
        }
    }

    #[inline]
    fn pull(&self, node: &mut Node<T, A::Pending>) {
        let fold = |way: usize| {
            let mut fold = node.value;
            if let Some(first) = &node.children[way] {
                fold = self.0.combine(first.folds[way], fold);
            }
            if let Some(last) = &node.children[1 - way] {
                fold = self.0.combine(fold, last.folds[way]);
            }
            fold
        };
        let forward = fold(0);
        node.folds = [forward, if A::COMMUTATIVE { forward } else { fold(1) }];
        node.len = (len(&node.children[0]) + 1 + len(&node.children[1])) as u32;
    }

    /// The first `count` values, and the others.
    pub fn split(&self, link: Link<T, A::Pending>, count: usize) -> Halves<T, A::Pending> {
        let mut node = match link {
            Some(node) if count == node.len as usize => return (Some(node), None),
            Some(node) if count > 0 => node,
            _ => return (None, link),
        };
        self.push(&mut node);
        match count.checked_sub(len(&node.children[0]) + 1) {
            None => {
                let (front, back) = self.split(node.children[0].take(), count);
                attach(&mut node.children[0], back);
                self.pull(&mut node);
                (front, Some(node))
            }
            Some(rest) => {
                let (front, back) = self.split(node.children[1].take(), rest);
                attach(&mut node.children[1], front);
                self.pull(&mut node);
                (Some(node), back)
            }
        }
    }

    pub fn join(
        &self,
        front: Link<T, A::Pending>,
        back: Link<T, A::Pending>,
    ) -> Link<T, A::Pending> {
        let (mut top, other, side) = match (front, back) {
            (Some(front), Some(back)) if front.priority > back.priority => (front, back, 1),
            (Some(front), Some(back)) => (back, front, 0),
            (None, only) | (only, None) => return only,
        };
        self.push(&mut top);
        let joined = match (side, top.children[side].take()) {
            (0, inner) => self.join(Some(other), inner),
            (_, inner) => self.join(inner, Some(other)),
        };
        attach(&mut top.children[side], joined);
        self.pull(&mut top);
        Some(top)
    }

    pub fn insert(
        &self,
        link: &mut Link<T, A::Pending>,
        index: usize,
        mut new: Box<Node<T, A::Pending>>,
    ) {
        match link {
            Some(node) if node.priority > new.priority => {
                self.push(node);
                match index.checked_sub(len(&node.children[0]) + 1) {
                    None => self.insert(&mut node.children[0], index, new),
                    Some(rest) => self.insert(&mut node.children[1], rest, new),
                }
                self.pull(node);
            }
            _ => {
                new.children = self.split(link.take(), index).into();
                self.pull(&mut new);
                *link = Some(new);
            }
        }
    }

    pub fn remove(&self, link: &mut Link<T, A::Pending>, index: usize) -> T {
        let node = link.as_mut().expect("the index lies in this subtree");
        self.push(node);
        let value = match index.checked_sub(len(&node.children[0])) {
            None => self.remove(&mut node.children[0], index),
            Some(0) => {
                let value = node.value;
                *link = self.join(node.children[0].take(), node.children[1].take());
                return value;
            }
            Some(rest) => self.remove(&mut node.children[1], rest - 1),
        };
        self.pull(node);
        value
    }

    pub fn apply(&self, link: &mut Link<T, A::Pending>, range: Range<usize>, update: A::Pending) {
        let (Some(node), false) = (link, range.is_empty()) else {
            return;
        };
        if range.len() == node.len as usize {
            return self.update(node, update);
        }
        self.push(node);
        let middle = len(&node.children[0]);
        if range.contains(&middle) {
            node.value = self.0.apply(node.value, update, 1);
        }
        for (child, part) in node.children.iter_mut().zip(around(range, middle)) {
            self.apply(child, part, update);
        }
        self.pull(node);
    }

    /// The fold of a range that is not empty, in a subtree that is read backward if `reversed`.
    pub fn fold(&self, node: &Node<T, A::Pending>, reversed: bool, range: Range<usize>) -> T {
        let way = usize::from(reversed);
        if range.len() == node.len as usize {
            return node.folds[way];
        }
        let middle = len(&node.children[way]);
        let part = |side: usize, range: Range<usize>| {
            let (child, len) = (
                node.children[side].as_ref().filter(|_| !range.is_empty())?,
                range.len(),
            );
            Some(self.0.apply(
                self.fold(child, reversed ^ node.reversed, range),
                node.pending,
                len,
            ))
        };
        let [before, after] = around(range.clone(), middle);
        match (part(way, before), part(1 - way, after)) {
            (Some(only), None) | (None, Some(only)) if !range.contains(&middle) => only,
            (before, after) => {
                let fold = before.map_or(node.value, |before| self.0.combine(before, node.value));
                after.map_or(fold, |after| self.0.combine(fold, after))
            }
        }
    }

    pub fn collect(
        &self,
        link: &Link<T, A::Pending>,
        reversed: bool,
        above: A::Pending,
        values: &mut Vec<T>,
    ) {
        let Some(node) = link else { return };
        let (way, pending) = (usize::from(reversed), self.0.compose(node.pending, above));
        self.collect(
            &node.children[way],
            reversed ^ node.reversed,
            pending,
            values,
        );
        values.push(self.0.apply(node.value, above, 1));
        self.collect(
            &node.children[1 - way],
            reversed ^ node.reversed,
            pending,
            values,
        );
    }
}

type Halves<T, P> = (Link<T, P>, Link<T, P>);

/// Fills a link that is empty, without the call that would drop its content.
#[inline]
fn attach<T, P>(empty: &mut Link<T, P>, subtree: Link<T, P>) {
    std::mem::forget(std::mem::replace(empty, subtree));
}

/// The parts of a range before and after `middle`, each counted from its subtree's start.
#[inline]
fn around(Range { start, end }: Range<usize>, middle: usize) -> [Range<usize>; 2] {
    let after = |index: usize| index.saturating_sub(middle + 1);
    [start.min(middle)..end.min(middle), after(start)..after(end)]
}
