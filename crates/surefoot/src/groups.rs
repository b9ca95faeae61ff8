//! Joining items into groups, as islands of pixels and the exits of one leak are.

/// Items, by their indices. Each leads to an earlier one of its group, and the first to itself.
pub(crate) struct Groups(Vec<usize>);

impl Groups {
    /// Each item is in a group of its own.
    pub fn new(count: usize) -> Self {
        Self((0..count).collect())
    }

    #[inline]
    pub fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.first_of(a), self.first_of(b));
        self.0[a.max(b)] = a.min(b);
    }

    /// The groups of `items`. Both keep the order that the items had.
    pub fn split<T>(self, items: impl IntoIterator<Item = T>) -> Vec<Vec<T>> {
        // The links that have been passed become indices of groups.
        let (Self(mut links), mut groups) = (self, Vec::new());
        for (index, item) in items.into_iter().enumerate() {
            links[index] = if links[index] == index {
                groups.push(Vec::with_capacity(1));
                groups.len() - 1
            } else {
                links[links[index]]
            };
            groups[links[index]].push(item);
        }
        groups
    }

    #[inline]
    fn first_of(&mut self, mut item: usize) -> usize {
        let links = &mut self.0[..];
        while links[item] != item {
            links[item] = links[links[item]];
            item = links[item];
        }
        item
    }
}
