//! Rules that only count a cell's live neighbours.

use super::{BLOCKS, CENTRE, E, N, NE, NW, Rule, S, SE, SW, W};

/// Which cells of the block are neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Neighbours {
    Moore,
    VonNeumann,
    Hexagonal,
}

impl Neighbours {
    /// In the order in which a rule is spelt with them.
    const ALL: [Neighbours; 3] = [Self::Moore, Self::VonNeumann, Self::Hexagonal];

    /// Their bits in a block.
    pub(super) const fn cells(self) -> u16 {
        match self {
            Neighbours::Moore => N | W | E | S | NW | SE | NE | SW,
            Neighbours::VonNeumann => N | W | E | S,
            Neighbours::Hexagonal => N | W | E | S | NW | SE,
        }
    }
}

/// For each kind of neighbours and each count, the table of the rule that has only that birth.
const BIRTHS: &[[[u64; 8]; 9]; 3] = &{
    let mut tables = [[[0; 8]; 9]; 3];
    let mut case = 0;
    while case < 3 * BLOCKS {
        let (neighbours, block) = (Neighbours::ALL[(case / BLOCKS) as usize], case % BLOCKS);
        if block & CENTRE == 0 {
            let count = (block & neighbours.cells()).count_ones() as usize;
            tables[neighbours as usize][count][block as usize / 64] |= 1 << (block % 64);
        }
        case += 1;
    }
    tables
};

/// A rule in B/S, `V` or `H` notation.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Counts {
    pub(crate) neighbours: Neighbours,
    /// For a dead cell and a live one: bit `n` is set if it lives on with `n` live neighbours.
    pub(crate) masks: [u16; 2],
}

impl Counts {
    /// The first kind of neighbours that the rule only counts, if there is one.
    pub(crate) fn of(rule: Rule) -> Option<Counts> {
        let among = |neighbours| Counts::among(neighbours, rule);
        Neighbours::ALL.into_iter().find_map(among)
    }

    pub(super) fn among(neighbours: Neighbours, rule: Rule) -> Option<Counts> {
        // One block for each count says what the masks must be, as neighbours die in turn.
        let (mut masks, mut block) = ([0; 2], neighbours.cells());
        for count in (0..=block.count_ones()).rev() {
            masks[0] |= u16::from(rule.next(block)) << count;
            masks[1] |= u16::from(rule.next(block | CENTRE)) << count;
            block &= block.wrapping_sub(1);
        }
        Some(Counts { neighbours, masks }).filter(|counts| counts.rule() == rule)
    }

    pub(super) const fn rule(self) -> Rule {
        let (mut table, mut count) = ([0; 8], 0);
        while count <= 8 {
            let births = &BIRTHS[self.neighbours as usize][count];
            let is_born = 0_u64.wrapping_sub(self.masks[0] as u64 >> count & 1);
            let survives = 0_u64.wrapping_sub(self.masks[1] as u64 >> count & 1);
            let mut word = 0;
            while word < 8 {
                // A block with a live centre is `CENTRE` entries on, in the same word.
                table[word] |= births[word] & is_born | births[word] << CENTRE & survives;
                word += 1;
            }
            count += 1;
        }
        Rule { table }
    }
}
