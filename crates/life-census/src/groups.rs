//! Sorting things into groups.

use crate::cells::{self, Cell};

/// A partition of the numbers below some count. A group is named by its least member.
#[derive(Clone, Default)]
pub(crate) struct Groups {
    /// Never more than the member itself.
    parents: Vec<usize>,
}

impl Groups {
    /// Each number on its own.
    pub(crate) fn new(count: usize) -> Groups {
        Groups {
            parents: (0..count).collect(),
        }
    }

    /// The indices of `cells`, joined wherever two are at most `REACH` apart on both axes.
    pub(crate) fn within<const REACH: usize>(cells: &[Cell]) -> Groups {
        let mut groups = Groups::new(cells.len());
        cells::for_each_close_pair::<REACH>(cells, |a, b| groups.join(a, b));
        groups
    }

    pub(crate) fn find(&mut self, mut member: usize) -> usize {
        while self.parents[member] != member {
            self.parents[member] = self.parents[self.parents[member]];
            member = self.parents[member];
        }
        member
    }

    pub(crate) fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.find(a), self.find(b));
        self.parents[a.max(b)] = a.min(b);
    }

    /// Each member's group, with the groups numbered from 0 in order, and how many there are.
    pub(crate) fn into_labels(self) -> (Vec<usize>, usize) {
        let (mut labels, mut count) = (self.parents, 0);
        for member in 0..labels.len() {
            let is_first = labels[member] == member;
            labels[member] = if is_first {
                count
            } else {
                labels[labels[member]]
            };
            count += usize::from(is_first);
        }
        (labels, count)
    }
}

/// Items sorted by their labels, and otherwise in the order that they came in.
pub(crate) struct Piles<T> {
    items: Vec<T>,
    ends: Vec<usize>,
}

impl<T: Copy> Piles<T> {
    /// Every label is below `count`.
    pub(crate) fn new(items: &[T], labels: &[usize], count: usize) -> Piles<T> {
        let mut ends = vec![0; count];
        labels.iter().for_each(|label| ends[*label] += 1);
        let mut start = 0;
        for end in &mut ends {
            start += std::mem::replace(end, start);
        }
        let mut sorted = items.to_vec();
        for (item, &label) in items.iter().zip(labels) {
            sorted[ends[label]] = *item;
            ends[label] += 1;
        }
        Piles {
            items: sorted,
            ends,
        }
    }

    pub(crate) fn of(items: &[T], groups: Groups) -> Piles<T> {
        let (labels, count) = groups.into_labels();
        Piles::new(items, &labels, count)
    }

    /// All the piles, end to end.
    pub(crate) fn into_items(self) -> Vec<T> {
        self.items
    }

    /// The piles that are not empty.
    pub(crate) fn iter(&self) -> impl Iterator<Item = &[T]> {
        let mut start = 0;
        (self.ends.iter())
            .map(move |&end| &self.items[std::mem::replace(&mut start, end)..end])
            .filter(|pile| !pile.is_empty())
    }
}
