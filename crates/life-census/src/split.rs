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

use life_core::Rule;

use crate::cells::{self, Cell, Groups, Piles};
use crate::orbit::Orbit;

/// The choices that are tried for one cluster. After that many, the first part found is taken:
/// the parts are still independent, and are split again in their turn.
const MOST_CHOICES: usize = 1024;

/// The islands round a cell, each with its bits of the index to [`Rule::next`].
type Site = Vec<(usize, u16)>;

/// The first phase of each part.
pub(crate) fn split(orbit: &Orbit, rule: Rule) -> Piles<Cell> {
    let (islands, count) = islands(orbit);
    let sites = if count > 1 {
        sites(orbit, &islands)
    } else {
        Vec::new()
    };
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
        islands
            .iter()
            .for_each(|island| sizes[labels[*island]] += 1);
        sizes.sort_unstable();
        if (sizes.len(), &best.0) > (best.0.len(), &sizes) {
            best = (sizes, labels);
        }
    }
    let first = &orbit.phases[0];
    let labels: Vec<usize> = (islands[..first.len()].iter())
        .map(|island| best.1[*island])
        .collect();
    Piles::new(first, &labels, best.0.len())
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

/// The island of each cell of each phase in turn, and how many islands there are.
fn islands(orbit: &Orbit) -> (Vec<usize>, usize) {
    let total = orbit.phases.iter().map(Vec::len).sum();
    let (mut islands, mut start) = (Groups::new(total), 0);
    for (age, phase) in (1..).zip(&orbit.phases) {
        let next: Vec<Cell> = orbit.cells_at(Cell::ORIGIN, age).collect();
        let both = cells::union([phase, &next]);
        let (labels, count) = Groups::within::<1>(&both).into_labels();
        let mut firsts = vec![None; count];
        for (index, cell) in (start..).zip(phase.iter().chain(&next)) {
            let first = &mut firsts[labels[cells::index_in(&both, *cell)]];
            islands.join(*first.get_or_insert(index % total), index % total);
        }
        start += phase.len();
    }
    islands.into_labels()
}

/// The cells beside more than one island, in any phase.
fn sites(orbit: &Orbit, islands: &[usize]) -> Vec<Site> {
    let (mut sites, mut islands, mut sides) = (Vec::new(), islands.iter(), Vec::new());
    for phase in &orbit.phases {
        sides.clear();
        for (cell, &island) in phase.iter().zip(&mut islands) {
            let side = |bit: i64| {
                (
                    *cell + Cell::new(bit % 3 - 1, bit / 3 - 1),
                    island,
                    1 << bit,
                )
            };
            sides.extend([0, 1, 2, 3, 5, 6, 7, 8].map(side));
        }
        sides.sort_unstable();
        for round in sides.chunk_by(|a, b| a.0 == b.0) {
            if round[0].1 != round[round.len() - 1].1 {
                let mut site = Site::new();
                (round.iter()).for_each(|&(_, island, bit)| add(&mut site, island, bit));
                sites.push(site);
            }
        }
    }
    sites.sort_unstable();
    sites.dedup();
    sites
}
