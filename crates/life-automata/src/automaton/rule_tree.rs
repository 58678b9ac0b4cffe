//! A rule file's `@TREE`: a decision tree that asks for one cell after another.

use std::ops::RangeInclusive;

use crate::Error;
use crate::cursor::Cursor;

pub(super) struct RuleTree {
    pub(super) states: usize,
    /// The neighbours in the order that they are asked for, each numbered clockwise from north.
    /// The centre is asked for last.
    pub(super) neighbors: &'static [usize],
    /// For each node and each state, the next node, or at the last question the answer. The last
    /// node is the root.
    branches: Vec<u32>,
}

impl RuleTree {
    pub(super) fn read(heading: Cursor, lines: &[Cursor]) -> Result<RuleTree, Error> {
        let mut lines = lines.iter().copied();
        let mut setting = |name: &str, range: RangeInclusive<u32>| {
            let missing = || heading.fault(format!("the @TREE has no `{name}=`"));
            let mut line = lines.next().ok_or_else(missing)?;
            line.expect(name)?;
            line.expect("=")?;
            let place = line;
            let number = line.number("a number", range)?;
            line.expect_end().map(|()| (number as usize, place))
        };
        let (states, _) = setting("num_states", 2..=256)?;
        let neighbors: &[usize] = match setting("num_neighbors", 0..=u32::MAX)? {
            (4, _) => &[0, 6, 2, 4],
            (8, _) => &[7, 1, 5, 3, 0, 6, 2, 4],
            (_, place) => return Err(place.expected("4 or 8 neighbours")),
        };
        let (nodes, nodes_place) = setting("num_nodes", 1..=u32::MAX)?;

        let root_depth = neighbors.len() as u32 + 1;
        let (mut depths, mut branches) = (Vec::new(), Vec::new());
        let mut last = heading;
        for mut line in lines {
            last = line;
            let depth = line.number("a depth", 1..=root_depth)?;
            for _ in 0..states {
                let place = line;
                if depth == 1 {
                    branches.push(line.number("a state", 0..=states as u32 - 1)?);
                    continue;
                }
                match line.number("a node", 0..=u32::MAX) {
                    Ok(node) if depths.get(node as usize) == Some(&(depth - 1)) => {
                        branches.push(node)
                    }
                    _ => {
                        return Err(
                            place.expected(&format!("an earlier node of depth {}", depth - 1))
                        );
                    }
                }
            }
            line.expect_end()?;
            depths.push(depth);
        }
        if depths.len() != nodes {
            let found = depths.len();
            return Err(nodes_place.fault(format!("the tree has {found} nodes, not {nodes}")));
        }
        if depths.last() != Some(&root_depth) {
            return Err(last.expected(&format!("the last node to have depth {root_depth}")));
        }
        Ok(RuleTree {
            states,
            neighbors,
            branches,
        })
    }

    pub(super) fn next(&self, center: u8, neighbors: [u8; 8]) -> u8 {
        let root = self.branches.len() / self.states - 1;
        let cells = self.neighbors.iter().map(|index| neighbors[*index]);
        cells.chain([center]).fold(root, |node, state| {
            self.branches[node * self.states + usize::from(state)] as usize
        }) as u8
    }
}
