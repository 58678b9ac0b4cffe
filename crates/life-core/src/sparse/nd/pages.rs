//! A sorted set that reports a refused allocation, where `BTreeSet` would abort.

use alloc::collections::TryReserveError;
use alloc::vec::Vec;

/// The most items in a page.
const PAGE: usize = 512;

/// Items in ascending order, cut into pages so that a change moves few of them. No page is empty.
#[derive(Clone)]
pub(super) struct Pages<T> {
    pages: Vec<Vec<T>>,
    len: usize,
}

impl<T: Copy + Ord> Pages<T> {
    pub(super) fn from_sorted(items: &[T]) -> Result<Self, TryReserveError> {
        let mut set = Pages::default();
        for page in items.chunks(PAGE) {
            set.pages.try_reserve(1)?;
            set.pages.push(try_to_vec(page)?);
        }
        set.len = items.len();
        Ok(set)
    }

    pub(super) fn len(&self) -> usize {
        self.len
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = T> {
        self.pages.iter().flatten().copied()
    }

    /// The items that are not less than `first`.
    pub(super) fn iter_from(&self, first: T) -> impl Iterator<Item = T> {
        let (page, Ok(at) | Err(at)) = self.locate(first);
        self.pages[page..].iter().flatten().skip(at).copied()
    }

    pub(super) fn contains(&self, item: T) -> bool {
        self.locate(item).1.is_ok()
    }

    pub(super) fn insert(&mut self, item: T) -> Result<(), TryReserveError> {
        let (page, Err(at)) = self.locate(item) else {
            return Ok(());
        };
        match self.pages.get_mut(page) {
            None => *self = Pages::from_sorted(&[item])?,
            Some(items) if items.len() < PAGE => {
                items.try_reserve(1)?;
                items.insert(at, item);
                self.len += 1;
            }
            Some(items) => {
                let upper = try_to_vec(&items[PAGE / 2..])?;
                self.pages.try_reserve(1)?;
                self.pages[page].truncate(PAGE / 2);
                self.pages.insert(page + 1, upper);
                self.insert(item)?;
            }
        }
        Ok(())
    }

    pub(super) fn remove(&mut self, item: T) {
        if let (page, Ok(at)) = self.locate(item) {
            self.pages[page].remove(at);
            self.len -= 1;
            if self.pages[page].is_empty() {
                self.pages.remove(page);
            }
        }
    }

    /// The page for an item, and the place in it where the item is or else would be.
    fn locate(&self, item: T) -> (usize, Result<usize, usize>) {
        let page = (self.pages.partition_point(|page| page[0] <= item)).saturating_sub(1);
        let found = self.pages.get(page).map(|items| items.binary_search(&item));
        (page, found.unwrap_or(Err(0)))
    }
}

impl<T> Default for Pages<T> {
    fn default() -> Self {
        Pages {
            pages: Vec::new(),
            len: 0,
        }
    }
}

fn try_to_vec<T: Copy>(items: &[T]) -> Result<Vec<T>, TryReserveError> {
    let mut copy = Vec::new();
    copy.try_reserve_exact(items.len())?;
    copy.extend_from_slice(items);
    Ok(copy)
}
