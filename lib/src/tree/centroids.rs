//! Centroids, and cutting a tree at them.

use super::Tree;

/// A vertex of a [`Part`], as seen from its centroid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Member {
    /// The vertex itself.
    pub vertex: usize,
    /// The next vertex toward the centroid.
    pub parent: usize,
    /// The index of the edge to that one.
    pub edge: usize,
    /// How many edges lie between it and the centroid.
    pub depth: usize,
}

/// A component that is left when earlier centroids are taken out of the tree.
#[derive(Clone, Debug)]
pub struct Part<'a> {
    /// The vertex that is taken out next.
    pub centroid: usize,
    /// The centroid whose removal left this part: its parent in the centroid tree.
    pub above: Option<usize>,
    /// The other vertices: a list for each neighbor of the centroid, by ascending depth.
    pub branches: Vec<&'a [Member]>,
}

impl Tree {
    /// The one or two vertices whose removal leaves no component above half of the tree. O(n).
    ///
    /// ```
    /// assert_eq!(cplib::tree::Tree::from_parents(&[0, 1, 2]).centroids(), [1, 2]);
    /// ```
    pub fn centroids(&self) -> Vec<usize> {
        let n = self.nodes.len();
        // They lie on the root's chain of largest children.
        let twice = |position: usize| self.nodes.get(position).map_or(0, |node| 2 * node.size);
        let large = (0..n).take_while(|&at| twice(at) as usize > n).count();
        let end = large + usize::from(twice(large) as usize == n);
        (large - 1..end).map(|at| self.vertex_at(at)).collect()
    }

    /// Centroid decomposition: visits n parts, each before those within it, in O(n log n) in all.
    ///
    /// Each path of the tree passes through the centroid of just one part that holds all of it.
    ///
    /// ```
    /// // How many paths have two edges?
    /// let mut paths = 0;
    /// cplib::tree::Tree::from_parents(&[0, 0, 0, 3]).decompose(|part| {
    ///     for (earlier, branch) in part.branches.iter().enumerate() {
    ///         paths += earlier + branch.iter().filter(|member| member.depth == 2).count();
    ///     }
    /// });
    /// assert_eq!(paths, 4);
    /// ```
    pub fn decompose(&self, mut visit: impl FnMut(Part)) {
        let n = self.nodes.len();
        let (mut taken, mut sizes) = (vec![false; n], vec![0; n]);
        let mut pending = vec![(self.position(self.centroids()[0]), None)];
        // Members hold positions until their branch is measured.
        let (mut members, mut ranges) = (Vec::<Member>::new(), Vec::new());
        while let Some((center, above)) = pending.pop() {
            let centroid = self.vertex_at(center);
            taken[center] = true;
            members.clear();
            for first in self.around(center, 1).filter(|next| !taken[next.vertex]) {
                let start = members.len();
                members.push(first);
                let mut done = start;
                while let Some(&member) = members.get(done) {
                    done += 1;
                    sizes[member.vertex] = 1;
                    self.around(member.vertex, member.depth + 1)
                        .for_each(|next| {
                            if next.vertex != member.parent && !taken[next.vertex] {
                                members.push(next);
                            }
                        });
                }
                // The deepest vertex with more than half of the branch below it is its centroid.
                let mut next = None;
                for member in members[start..].iter_mut().rev() {
                    if next.is_none() && 2 * sizes[member.vertex] > done - start {
                        next = Some((member.vertex, Some(centroid)));
                    }
                    sizes[member.parent] += sizes[member.vertex];
                    member.vertex = self.vertex_at(member.vertex);
                    member.parent = self.vertex_at(member.parent);
                }
                pending.extend(next);
                ranges.push(start..done);
            }
            visit(Part {
                centroid,
                above,
                branches: ranges.drain(..).map(|range| &members[range]).collect(),
            });
        }
    }

    /// The neighbors of a position, with positions in place of vertices.
    #[inline]
    fn around(&self, parent: usize, depth: usize) -> impl Iterator<Item = Member> + '_ {
        let up = (parent > 0).then(|| self.nodes[parent].parent as usize);
        self.below(parent).chain(up).map(move |vertex| Member {
            vertex,
            parent,
            edge: self.nodes[vertex.max(parent)].edge as usize,
            depth,
        })
    }
}
