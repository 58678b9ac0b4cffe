//! The tree as a list of macrocell nodes.

use std::collections::HashSet;

use life_core::{HashLife, Node, Rect, Stepper};

use super::{sow, tiling};
use crate::model::{Random, assert_same, check};

fn branch(level: u8, children: [u32; 4]) -> Node {
    Node::Branch { level, children }
}

/// The cells of node `number`, with its top-left cell at `(x, y)`.
fn expand(nodes: &[Node], number: u32, x: i64, y: i64) -> Vec<(i64, i64)> {
    match number.checked_sub(1).map(|index| nodes[index as usize]) {
        None => Vec::new(),
        Some(Node::Leaf(cells)) => (0..64)
            .filter(|bit| cells >> bit & 1 == 1)
            .map(|bit| (x + bit % 8, y + bit / 8))
            .collect(),
        Some(Node::Branch { level, children }) => {
            let half: i64 = 1 << (level - 1);
            let place =
                |(i, child): (i64, u32)| expand(nodes, child, x + i % 2 * half, y + i / 2 * half);
            (0..).zip(children).flat_map(place).collect()
        }
    }
}

#[test]
fn the_list_has_the_cells_and_no_repeat() {
    fn property(seed: u64) {
        let (random, mut board) = (&mut Random::new(seed), HashLife::new());
        let side = [4, 9, 20, 150][random.below(4)];
        sow(random, side, &mut [&mut board]);
        board.set_cell(0, 0, true).unwrap();
        let nodes: Vec<_> = board.nodes().collect();
        let Some(&Node::Branch { level, .. }) = nodes.last() else {
            panic!("the root is no branch");
        };
        let left = -(1 << (level - 1));
        let cells = expand(&nodes, nodes.len() as u32, left, left + 1);
        let inner = Rect::new(left / 2, left / 2 + 1, -left as u64, -left as u64);
        assert!(level == 4 || cells.iter().any(|(x, y)| !inner.contains(*x, *y)));
        assert_same(&HashLife::from_cells(cells).unwrap(), &board);
        assert_eq!(nodes.iter().collect::<HashSet<_>>().len(), nodes.len());
        assert_same(&HashLife::from_nodes(nodes).unwrap(), &board);
    }
    check(60, property as fn(u64));
}

#[test]
fn a_root_of_any_level_lies_where_macrocell_puts_it() {
    for level in 3..=62 {
        let nodes = tiling(u64::MAX, level);
        let board = HashLife::from_nodes(nodes.clone()).unwrap();
        let (left, side) = (-(1 << (level - 1)), 1 << level);
        assert_eq!(board.bounds(), Some(Rect::new(left, left + 1, side, side)));
        assert!(level == 3 || board.nodes().eq(nodes));
    }
}

#[test]
fn empty_repeated_and_unused_nodes_are_taken() {
    for nodes in [
        &[][..],
        &[Node::Leaf(0)],
        &[Node::Leaf(1), branch(64, [0; 4])],
    ] {
        let board = HashLife::from_nodes(nodes.iter().copied()).unwrap();
        assert_eq!((board.bounds(), board.nodes().len()), (None, 0));
    }
    let leaves = [1, 9, 1, 0].map(Node::Leaf).into_iter();
    let board = HashLife::from_nodes(leaves.chain([branch(4, [4, 0, 1, 3])])).unwrap();
    assert_eq!(board, HashLife::from_cells([(-8, 1), (0, 1)]).unwrap());
}

#[test]
fn an_error_names_the_node() {
    let message = |nodes: &[Node]| {
        let error = HashLife::from_nodes(nodes.iter().copied()).unwrap_err();
        error.to_string()
    };
    let leaf = Node::Leaf(1);
    for child in [2, 3, u32::MAX] {
        assert_eq!(
            message(&[leaf, branch(4, [1, child, 0, 0]), leaf]),
            format!("node 2 refers to node {child}, which is not before it")
        );
    }
    assert_eq!(
        message(&[leaf, branch(9, [0, 0, 0, 1])]),
        "node 2 has level 9, but its child, node 1, has level 3"
    );
    for level in [0, 3, 65, 255] {
        assert_eq!(
            message(&[branch(level, [0; 4])]),
            format!("node 1 has level {level}, but a branch on the plane has a level from 4 to 64")
        );
    }
    for level in [63, 64] {
        assert_eq!(
            message(&tiling(u64::MAX, level)),
            format!(
                "node {} has a live cell off the plane, -2^62..2^62",
                level - 2
            )
        );
    }
}
