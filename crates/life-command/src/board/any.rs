//! Either kind of board, with all that the run loops and the outputs ask of one.

use std::ops::ControlFlow;

use life_automata::World;
use life_core::{Palette, Progress, Rect, Viewport, frame};
use life_io::image::View;

use super::kinds::Board;
use crate::error::Result;

pub(crate) enum AnyBoard {
    /// One of life-core's backends.
    TwoState(Board),
    /// Any rule or surface that those lack.
    World(Box<World>),
}

impl AnyBoard {
    pub(crate) fn world(&self) -> Option<&World> {
        match self {
            Self::TwoState(_) => None,
            Self::World(world) => Some(world),
        }
    }

    /// Its name in a report.
    pub(crate) fn backend(&self) -> &'static str {
        match self {
            Self::TwoState(board) => board.backend(),
            Self::World(_) => "world",
        }
    }

    pub(crate) fn states(&self) -> usize {
        self.world().map_or(2, |world| world.automaton().states())
    }

    pub(crate) fn generation(&self) -> u64 {
        match self {
            Self::TwoState(board) => board.generation(),
            Self::World(world) => world.generation(),
        }
    }

    /// For each state, the cells in it, but 0 for the background's. The sum is the population.
    pub(crate) fn counts(&self) -> Vec<u128> {
        match self {
            Self::TwoState(board) => vec![0, board.population()],
            Self::World(world) => world.counts(),
        }
    }

    pub(crate) fn population(&self) -> u128 {
        self.counts().iter().sum()
    }

    pub(crate) fn bounds(&self) -> Option<Rect> {
        match self {
            Self::TwoState(board) => board.bounds(),
            Self::World(world) => world.bounds(),
        }
    }

    pub(crate) fn is_bounded(&self) -> bool {
        match self {
            Self::TwoState(board) => board.is_bounded(),
            Self::World(world) => is_bounded(world),
        }
    }

    /// All of a bounded side, and of an endless one the part that has live cells.
    pub(crate) fn frame(&self) -> Rect {
        match self {
            Self::TwoState(board) => frame(&**board),
            Self::World(world) => frame_of(world),
        }
    }

    /// What a picture of it shows, if the user does not say.
    pub(crate) fn view(&self) -> View {
        match self {
            Self::TwoState(board) => View::of(&**board),
            Self::World(world) => View::of_world(world),
        }
    }

    /// The state under each pixel of `view`, row by row. Off the board it is 0.
    pub(crate) fn draw(&self, view: &Viewport) -> Result<Vec<u8>> {
        let mut pixels = vec![0; view.width() as usize * view.height() as usize];
        match self {
            Self::TwoState(board) => view.draw(&**board, Palette::new(1, 0), &mut pixels)?,
            Self::World(world) => world.draw(view, &Vec::from_iter(0..=u8::MAX), 0, &mut pixels)?,
        }
        Ok(pixels)
    }

    pub(crate) fn advance_with(
        &mut self,
        steps: u64,
        progress: &mut dyn FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<u64> {
        Ok(match self {
            Self::TwoState(board) => board.advance_with(steps, progress)?,
            Self::World(world) => world.advance_with(steps, progress)?,
        })
    }

    pub(crate) fn try_clone(&self) -> Result<AnyBoard> {
        Ok(match self {
            Self::TwoState(board) => Self::TwoState(Board::Boxed(board.try_clone()?)),
            Self::World(world) => Self::World(Box::new(world.try_clone()?)),
        })
    }
}

/// Whether both of its sides end.
pub(crate) fn is_bounded(world: &World) -> bool {
    world.surface().width().is_some() && world.surface().height().is_some()
}

/// [`AnyBoard::frame`], for a world.
pub(crate) fn frame_of(world: &World) -> Rect {
    let (surface, live) = (world.surface(), world.bounds().unwrap_or_default());
    let (left, width) = (surface.width()).map_or((live.left(), live.width()), |side| (0, side));
    let (top, height) = (surface.height()).map_or((live.top(), live.height()), |side| (0, side));
    Rect::new(left, top, width, height)
}
