//! Putting a file's cells on a [`World`].

use std::ops::ControlFlow;

use life_automata::{Automaton, Node, Surface, World};
use life_core::{Rect, Run};

use super::{background, rules};
use crate::error::quoted;
use crate::pattern::{Cells, centred, past_memory};
use crate::{Error, Limits, Pattern};

/// `chosen` stands in for the file's own surface.
pub(super) fn world(
    pattern: &Pattern,
    automaton: Automaton,
    chosen: Option<Surface>,
    limits: &Limits,
) -> Result<World, Error> {
    let name = quoted(automaton.to_string());
    pattern.states.check(&name, automaton.states())?;
    let (surface, area) = place(pattern, chosen)?;
    pattern.check_fit(area)?;
    let background = background::of_file(&automaton, surface, pattern.generation);
    let blank = World::new(automaton.clone(), surface);
    let mut world = blank.map_err(|error| pattern.universe.blame(error.into()))?;
    if let Cells::Tree(tree) = &pattern.cells {
        let nodes = match pattern.states.is_empty() {
            true => World::from_stepper(&**tree)?.nodes()?,
            false => pattern.states.nodes.iter().map(node).collect(),
        };
        world = World::from_nodes(automaton, surface, background, nodes)?;
    } else {
        if background != 0 {
            world.set_background(background)?;
        }
        let usual = world.memory_limit();
        world = world.with_memory_limit(limits.memory.try_into().unwrap_or(usize::MAX));
        set_runs(&mut world, pattern, area).map_err(|error| match error {
            life_automata::Error::Board(error) => past_memory(error),
            other => other.into(),
        })?;
        world = world.with_memory_limit(usual);
    }
    world.set_generation(pattern.generation);
    Ok(world)
}

/// The surface that the file means.
pub(super) fn surface(pattern: &Pattern) -> Result<Surface, Error> {
    if let Some(topology) = pattern.topology {
        return Ok(topology.try_into()?);
    }
    match pattern.rule_text().and_then(|text| text.split_once(':')) {
        Some((_, suffix)) => rules::surface(suffix).map_err(|it| pattern.universe.blame(it)),
        None if pattern.format.is_matrix() => {
            let frame = pattern.frame.unwrap_or_default();
            Ok(Surface::bounded(frame.width(), frame.height())?)
        }
        None => Ok(Surface::PLANE),
    }
}

/// The surface, and the rectangle that it covers in the file's coordinates.
fn place(pattern: &Pattern, chosen: Option<Surface>) -> Result<(Surface, Rect), Error> {
    let surface = chosen.map_or_else(|| surface(pattern), Ok)?;
    let all = surface.area();
    // An endless side counts as longer than any pattern, but too short for sums to overflow.
    let width = all.width().min(1 << 62);
    let height = all.height().min(1 << 62);
    // Rows start at (0, 0), but other formats already have their cells on a centred grid.
    let grid = if chosen.is_some() || pattern.topology.is_some() || pattern.format.is_row_by_row() {
        pattern.grid_of(width, height)
    } else {
        centred(width, height)
    };
    let left = surface.width().map_or(all.left(), |_| grid.left());
    let top = surface.height().map_or(all.top(), |_| grid.top());
    Ok((surface, Rect::new(left, top, all.width(), all.height())))
}

/// A line of a macrocell file, whose states have been checked.
fn node(&(level, children): &(u8, [u32; 4])) -> Node {
    match level {
        1 => Node::Leaf(children.map(|state| state as u8)),
        _ => Node::Branch { level, children },
    }
}

/// Cuts the pattern's live runs where their states change. `area` is the surface's place in the file.
fn set_runs(world: &mut World, pattern: &Pattern, area: Rect) -> Result<(), life_automata::Error> {
    const RUNS_A_BATCH: usize = 1 << 14;

    let all = world.surface().area();
    let listed: u128 = pattern.states.runs().map(|(_, len)| u128::from(len)).sum();
    let mut states = pattern.states.runs();
    // The cells before the first listed run are in state 1.
    let (mut state, mut cells_left) = (1, pattern.population() - listed);
    let (mut batch, mut outcome) = (Vec::new(), Ok(()));
    pattern.for_each_run(Rect::ALL, &mut |run| {
        let y = run.y - area.top() + all.top();
        let mut x = run.x - area.left() + all.left();
        let mut rest = run.len;
        while rest > 0 && outcome.is_ok() {
            if cells_left == 0 {
                let (next, len) = states.next().expect("every live cell has a state");
                (state, cells_left) = (next, len.into());
            }
            let len = cells_left.min(rest.into()) as u64;
            batch.push((
                Run { x, y, len },
                background::exchanged(state, world.background()),
            ));
            x = x.wrapping_add_unsigned(len);
            rest -= len;
            cells_left -= u128::from(len);
            if batch.len() == RUNS_A_BATCH {
                outcome = world.set_runs(&batch);
                batch.clear();
            }
        }
        match outcome {
            Ok(()) => ControlFlow::Continue(()),
            Err(_) => ControlFlow::Break(()),
        }
    });
    outcome.and_then(|()| world.set_runs(&batch))
}
