//! Splitting a cluster into the smallest parts that each evolve alone as they do together.
//!
//! An *island* is a set of cells that touch, in one generation or from one to the next, and is
//! never split. Every live cell, and every cell about to be born, has all its live neighbours in
//! one island. So islands can only need each other at a *site*: a cell that stays dead beside
//! several of them, where some of those alone would give birth.
//!
//! Each island starts as a part of its own. A part that would give birth at a site must be joined
//! to another part there. Usually there is only one other. Where there are more, each is tried,
//! and the outcome with the most parts is kept.

use hashbrown::HashSet;
use life_core::{Error, Rule, SparseGrid};

use crate::cells::{self, CENTRE, Cell, NEAR};
use crate::groups::{Groups, Piles};

/// The choices that are tried for one cluster. After that many, the first part found is taken:
/// the parts are still independent, and are split again in their turn.
const MOST_CHOICES: usize = 1024;

/// The islands round a cell, each with its bits of the index to [`Rule::next`].
type Site = Vec<(usize, u16)>;

/// The present cells of each part of a board that repeats with this period. It steps the board.
pub(crate) fn split(board: &mut SparseGrid, period: u64) -> Result<Piles<Cell>, Error> {
    let rule = board.rule();
    let start = cells::list(board)?;
    let islands = Islands::trace(board, &start, period)?;
    let (count, sites) = (islands.sizes.len(), islands.sites);
    let mut best = (Vec::new(), Vec::new());
    let (mut open, mut choices) = (vec![Groups::new(count)], 0);
    while let Some(mut parts) = open.pop() {
        let mut choose = |parts: &Groups, part: usize, other: usize| {
            choices += 1;
            if choices <= MOST_CHOICES {
                let mut parts = parts.clone();
                parts.join(part, other);
                open.push(parts);
            }
        };
        while join_needy(&mut parts, &sites, rule, None)
            || join_needy(&mut parts, &sites, rule, Some(&mut choose))
        {}
        let (labels, count) = parts.into_labels();
        // Ties go by the parts' sizes, which do not depend on the phase or the orientation.
        let mut sizes = vec![0_usize; count];
        for (label, size) in labels.iter().zip(&islands.sizes) {
            sizes[*label] += size;
        }
        sizes.sort_unstable();
        if (sizes.len(), &best.0) > (best.0.len(), &sizes) {
            best = (sizes, labels);
        }
    }
    let labels: Vec<usize> = (islands.labels.iter())
        .map(|island| best.1[*island])
        .collect();
    Ok(Piles::new(&start, &labels, best.0.len()))
}

/// Told of a part, and of another that it could have been joined to instead.
type Choose<'a> = &'a mut dyn FnMut(&Groups, usize, usize);

/// Joins each part that would give birth at a site to another there, and tells whether there was
/// any. Without `choose`, it passes over the sites that leave a choice.
fn join_needy(parts: &mut Groups, sites: &[Site], rule: Rule, mut choose: Option<Choose>) -> bool {
    let (mut has_joined, mut here) = (false, Site::new());
    for site in sites {
        here.clear();
        for &(island, bits) in site {
            add(&mut here, parts.find(island), bits);
        }
        let Some(needy) = here.iter().position(|(_, bits)| rule.next(*bits)) else {
            continue;
        };
        let (part, _) = here.swap_remove(needy);
        match (&here[..], &mut choose) {
            ([(only, _)], _) => parts.join(part, *only),
            ([(first, _), rest @ ..], Some(choose)) => {
                rest.iter()
                    .for_each(|(other, _)| choose(parts, part, *other));
                parts.join(part, *first);
            }
            _ => continue,
        }
        has_joined = true;
    }
    has_joined
}

fn add(site: &mut Site, owner: usize, bits: u16) {
    match site.iter_mut().find(|(known, _)| *known == owner) {
        Some((_, known)) => *known |= bits,
        None => site.push((owner, bits)),
    }
}

struct Islands {
    /// The island of each cell of the first phase.
    labels: Vec<usize>,
    /// The cells of each, in all phases together.
    sizes: Vec<usize>,
    sites: Vec<Site>,
}

impl Islands {
    /// Steps through one period, and holds only two generations at a time.
    ///
    /// Each live cell touches one of the generation before. So it has an *ancestor* in the first
    /// phase, and islands are groups of those.
    ///
    /// In a large object, one group soon holds most of the cells. From then on, its cells are listed
    /// only where they are near another group's, because nothing can be learnt elsewhere.
    fn trace(board: &mut SparseGrid, start: &[Cell], period: u64) -> Result<Islands, Error> {
        let mut groups = Groups::new(start.len());
        let mut descendants = vec![0; start.len()];
        let mut sites = HashSet::new();
        let mut cells = start.to_vec();
        let mut ancestors: Vec<usize> = (0..start.len()).collect();
        // The ancestor of every live cell that is not listed.
        let mut main = None;
        for age in 1..=period {
            let borders = join_touching(&cells, &ancestors, &mut groups);
            for ancestor in &mut ancestors {
                *ancestor = groups.find(*ancestor);
                descendants[*ancestor] += 1;
            }
            main = main
                .or_else(|| majority(&ancestors))
                .map(|it| groups.find(it));
            if let Some(main) = main {
                descendants[main] += cells::population(board) as usize - cells.len();
            }
            if ancestors.iter().all(|ancestor| Some(*ancestor) == main) {
                // All later phases descend from this one, and the first is among them.
                return Ok(Islands {
                    labels: vec![0; start.len()],
                    sizes: vec![start.len()],
                    sites: Vec::new(),
                });
            }
            let ancestor_of = |cell: Cell| ancestors[cells::index_in(&cells, cell)];
            note_sites(&borders, ancestor_of, board.rule(), &mut groups, &mut sites);
            board.step()?;
            let next = match main {
                Some(main) if age < period => {
                    let others = cells.iter().zip(&ancestors).filter(|(_, it)| **it != main);
                    list_around(board, others.map(|(cell, _)| *cell))?
                }
                _ => cells::list(board)?,
            };
            ancestors = inherit(&cells, &ancestors, &next, main, &mut groups);
            cells = next;
        }
        for (index, ancestor) in ancestors.into_iter().enumerate() {
            groups.join(index, ancestor);
        }

        let (labels, count) = groups.into_labels();
        let mut sizes = vec![0; count];
        for (label, descendants) in labels.iter().zip(descendants) {
            sizes[*label] += descendants;
        }
        let between_islands = |by_ancestor: Site| {
            let mut site = Site::new();
            for (ancestor, bits) in by_ancestor {
                add(&mut site, labels[ancestor], bits);
            }
            site.sort_unstable();
            (site.len() > 1).then_some(site)
        };
        let mut sites: Vec<Site> = sites.into_iter().filter_map(between_islands).collect();
        sites.sort_unstable();
        sites.dedup();
        Ok(Islands {
            labels,
            sizes,
            sites,
        })
    }
}

/// The value that more than half of the list has, if there is one, by Boyer and Moore's vote.
fn majority(values: &[usize]) -> Option<usize> {
    let (mut leader, mut lead) = (0, 0);
    for &value in values {
        if lead == 0 {
            leader = value;
        }
        lead += if value == leader { 1 } else { -1_isize };
    }
    let votes = values.iter().filter(|value| **value == leader).count();
    (2 * votes > values.len()).then_some(leader)
}

/// The board's live cells that are near any child of `parents`, and some that are farther off.
fn list_around(
    board: &SparseGrid,
    parents: impl Iterator<Item = Cell>,
) -> Result<Vec<Cell>, Error> {
    const REACH: i64 = NEAR + 1;

    // The squares of a 16 × 16 lattice that are met by a box no larger than they are.
    let squares_under = |corner: Cell, side: i64| {
        [(0, 0), (side - 1, 0), (0, side - 1), (side - 1, side - 1)]
            .map(|(x, y)| Cell::new((corner.x + x) >> 4, (corner.y + y) >> 4))
    };
    let mut wanted = HashSet::new();
    for parent in parents {
        wanted.extend(squares_under(
            parent - Cell::new(REACH, REACH),
            2 * REACH + 1,
        ));
    }
    let count = cells::population(board);
    cells::check_room(board, count)?;
    let mut cells = Vec::new();
    for tile in board.tiles() {
        let squares = squares_under(Cell::new(tile.0, tile.1), 16);
        if squares.iter().any(|square| wanted.contains(square)) {
            cells::for_each_in_tile(&tile, |cell| cells.push(cell));
        }
    }
    cells.sort_unstable();
    Ok(cells)
}

/// Joins the ancestors of cells that touch, and gives the cells that are near one of another group.
fn join_touching(cells: &[Cell], ancestors: &[usize], groups: &mut Groups) -> Vec<Cell> {
    let mut is_border = vec![false; cells.len()];
    cells::for_each_close_pair::<{ NEAR as usize }>(cells, |a, b| {
        if ancestors[a] == ancestors[b] {
            return;
        }
        let apart = cells[b] - cells[a];
        if apart.x.abs().max(apart.y) == 1 {
            groups.join(ancestors[a], ancestors[b]);
        } else {
            (is_border[a], is_border[b]) = (true, true);
        }
    });
    let marked = cells.iter().zip(is_border);
    (marked.filter_map(|(cell, is_border)| is_border.then_some(*cell))).collect()
}

/// An ancestor for each of the `next` cells. Where a cell could have several, they are joined.
/// Where none of its parents is listed, it is `main`.
fn inherit(
    cells: &[Cell],
    ancestors: &[usize],
    next: &[Cell],
    main: Option<usize>,
    groups: &mut Groups,
) -> Vec<usize> {
    // For the rows above, at and below a cell, the first cell that is not too far left.
    let mut firsts = [0; 3];
    let ancestor_of = |&child: &Cell| {
        let mut known = None;
        for (dy, first) in (-1..).zip(&mut firsts) {
            let (left, right) = (child + Cell::new(-1, dy), child + Cell::new(1, dy));
            while cells.get(*first).is_some_and(|cell| *cell < left) {
                *first += 1;
            }
            for parent in (*first..cells.len()).take_while(|parent| cells[*parent] <= right) {
                let known = *known.get_or_insert(ancestors[parent]);
                if known != ancestors[parent] {
                    groups.join(known, ancestors[parent]);
                }
            }
        }
        known
            .or(main)
            .expect("without B0, a live cell touches one of the generation before")
    };
    next.iter().map(ancestor_of).collect()
}

/// Adds the dead cells among `borders` that have several ancestors round them, and where some of
/// those could give birth. Two ancestors leave no choice, so they are joined at once if either needs
/// the other.
fn note_sites(
    borders: &[Cell],
    ancestor_of: impl Fn(Cell) -> usize,
    rule: Rule,
    groups: &mut Groups,
    sites: &mut HashSet<Site>,
) {
    let mut site = Site::new();
    cells::for_each_block(borders, |middle, block| {
        let mut subsets =
            std::iter::successors(Some(block), |set| Some(set.checked_sub(1)? & block));
        if block & CENTRE != 0 || !subsets.any(|subset| rule.next(subset)) {
            return;
        }
        site.clear();
        for bit in (0..9).filter(|bit| block >> bit & 1 == 1) {
            let ancestor = ancestor_of(middle + cells::offset_of(bit));
            add(&mut site, ancestor, 1 << bit);
        }
        match site[..] {
            [(a, ours), (b, theirs)] if rule.next(ours) || rule.next(theirs) => groups.join(a, b),
            [_, _, _, ..] if !sites.contains(&site) => drop(sites.insert(site.clone())),
            _ => {}
        }
    });
}
