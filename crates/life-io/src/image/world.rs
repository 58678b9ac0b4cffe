//! Pictures of a [`World`], in its rule's colours.

use std::io::Write;
use std::path::Path;

use life_automata::World;
use life_core::Rect;

use super::view::Subject;
use super::{GifWriter, View, still};
use crate::{Error, output};

impl Subject for World {
    fn palette(&self, _: View) -> Vec<u8> {
        let automaton = self.automaton();
        let states = (0..=u8::MAX).take(automaton.states());
        states.flat_map(|state| automaton.color(state)).collect()
    }

    fn render(&self, area: Rect, zoom: u32, squares: &mut [u8]) -> Result<(), Error> {
        Ok(self.render(area, zoom, squares)?)
    }
}

impl View {
    /// As [`View::of`], for a world. In a direction in which the world is bounded, the view shows
    /// all of it. In an endless direction, it shows the cells that differ from the background, and
    /// one more cell at each end.
    ///
    /// A world is drawn in its rule's colours, whatever the view's. Zoomed out, a square shows the
    /// highest state in it that is not the background.
    pub fn of_world(world: &World) -> View {
        let live = world.bounds().unwrap_or(Rect::new(0, 0, 1, 1));
        let span =
            |side: Option<u64>, start: i64, len| side.map_or((start - 1, len + 2), |it| (0, it));
        let (left, width) = span(world.surface().width(), live.left(), live.width());
        let (top, height) = span(world.surface().height(), live.top(), live.height());
        View::new(Rect::new(left, top, width, height))
    }
}

impl<W: Write> GifWriter<W> {
    /// As [`add_frame`](Self::add_frame), for a world, in its rule's colours.
    ///
    /// # Errors
    ///
    /// As [`add_frame`](Self::add_frame).
    pub fn add_world(&mut self, world: &World) -> Result<(), Error> {
        self.add(world)
    }
}

/// Saves a view of a world as a PNG, in its rule's colours, whole or not at all.
///
/// It costs what [`image::save_png`](super::save_png) does, with up to a byte a pixel.
///
/// # Errors
///
/// As [`image::save_png`](super::save_png).
///
/// # Examples
///
/// ```
/// use life_io::automata;
/// use life_io::image::View;
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("wire.png");
/// let wire = automata::parse("x = 5, y = 1, rule = WireWorld\nBA3C!")?;
/// automata::save_png(&path, &wire, View::of_world(&wire).cell_size(8))?;
/// assert!(std::fs::read(path)?.starts_with(b"\x89PNG"));
/// # Ok::<(), life_io::Error>(())
/// ```
pub fn save_png(path: impl AsRef<Path>, world: &World, view: View) -> Result<(), Error> {
    output::save_with(path.as_ref(), |out| still::write(out, world, view))
}

/// Writes what [`save_png`] saves to any stream, and flushes it.
///
/// # Errors
///
/// As [`image::write_png`](super::write_png).
pub fn write_png(mut out: impl Write, world: &World, view: View) -> Result<(), Error> {
    still::write(&mut out, world, view)
}

/// Steps a world and saves the run as a GIF in its rule's colours, as
/// [`image::save_gif`](super::save_gif) does. For another speed, or several generations a frame,
/// use [`GifWriter::add_world`].
///
/// # Errors
///
/// As [`image::save_gif`](super::save_gif): the file is then as it was, but **the world stays advanced**.
///
/// # Examples
///
/// ```
/// use life_io::automata;
/// use life_io::image::View;
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("ship.gif");
/// let mut ship = automata::parse("x = 2, y = 2, rule = /2/3:T20,20\n2A$2B!")?;
/// let view = View::of_world(&ship).cell_size(8);
/// automata::save_gif(path, &mut ship, view, 19)?;
/// assert_eq!(ship.generation(), 19);
/// # Ok::<(), life_io::Error>(())
/// ```
pub fn save_gif(
    path: impl AsRef<Path>,
    world: &mut World,
    view: View,
    generations: u64,
) -> Result<(), Error> {
    let mut gif = GifWriter::create(path, view)?;
    gif.add_world(world)?;
    for _ in 0..generations {
        world.step()?;
        gif.add_world(world)?;
    }
    gif.finish()
}
