//! `--watch`: the run, played in the terminal.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use crossterm::event::{self, Event, KeyCode, KeyModifiers};
use crossterm::style::Print;
use crossterm::terminal::{self, Clear, ClearType};
use crossterm::{cursor, execute, queue};
use life_io::life_core::{Rect, Stepper, Topology};

use super::draw::{self, Glyphs};
use super::options::Film;
use super::{Console, Result, Screen};

/// The longest wait before an interrupt is noticed.
const LONGEST_WAIT: Duration = Duration::from_millis(100);

/// Plays until the film ends or the user quits.
pub(super) fn play(board: &mut dyn Stepper, film: Film, console: &mut Console) -> Result {
    let interrupt = &console.interrupt;
    interrupt.defer();
    let stage = Stage::enter(console.output)?;
    let end = board.generation().saturating_add(film.steps);
    let (mut every, mut is_paused, mut camera) = (film.every, false, None);
    loop {
        let due = Instant::now() + film.delay;
        let status = format!(
            "generation {}, population {}, {every} a frame | q quit, space {}, n next, +/- speed",
            board.generation(),
            board.population(),
            if is_paused { "play" } else { "pause" },
        );
        let view = Camera::follow(camera, board, Screen::measure());
        stage.out.write_all(&view.frame(board, &status)?)?;
        stage.out.flush()?;
        camera = Some(view);

        let key = loop {
            interrupt.check()?;
            let left = due.saturating_duration_since(Instant::now());
            if event::poll(if is_paused {
                LONGEST_WAIT
            } else {
                left.min(LONGEST_WAIT)
            })? {
                break key_of(event::read()?);
            } else if !is_paused && left <= LONGEST_WAIT {
                break Key::Next;
            }
        };
        match key {
            Key::Quit => return Ok(()),
            Key::Pause => is_paused = !is_paused,
            Key::Faster => every = every.saturating_mul(2),
            Key::Slower => every = every.div_ceil(2),
            Key::Other => {}
            Key::Next if board.generation() == end => return Ok(()),
            Key::Next => {
                // A key cuts a slow frame short, and is read next time round.
                board.advance_with(every.min(end - board.generation()), &mut |_| {
                    let has_key = event::poll(Duration::ZERO).unwrap_or(true);
                    if has_key || interrupt.check().is_err() {
                        return ControlFlow::Break(());
                    }
                    ControlFlow::Continue(())
                })?;
            }
        }
    }
}

enum Key {
    Quit,
    Pause,
    Next,
    Faster,
    Slower,
    Other,
}

fn key_of(event: Event) -> Key {
    let Some(key) = event.as_key_press_event() else {
        return Key::Other;
    };
    match key.code {
        KeyCode::Char('c') if key.modifiers.contains(KeyModifiers::CONTROL) => Key::Quit,
        KeyCode::Char('q') | KeyCode::Esc => Key::Quit,
        KeyCode::Char(' ') => Key::Pause,
        KeyCode::Char('n') | KeyCode::Right => Key::Next,
        KeyCode::Char('+' | '=') | KeyCode::Up => Key::Faster,
        KeyCode::Char('-') | KeyCode::Down => Key::Slower,
        _ => Key::Other,
    }
}

/// The terminal's second screen, in raw mode. Dropping it puts everything back.
struct Stage<'a> {
    out: &'a mut dyn Write,
}

impl<'a> Stage<'a> {
    fn enter(out: &'a mut dyn Write) -> io::Result<Stage<'a>> {
        terminal::enable_raw_mode()?;
        let mut stage = Stage { out };
        execute!(&mut stage.out, terminal::EnterAlternateScreen, cursor::Hide)?;
        Ok(stage)
    }
}

impl Drop for Stage<'_> {
    fn drop(&mut self) {
        let _ = execute!(&mut self.out, cursor::Show, terminal::LeaveAlternateScreen);
        let _ = terminal::disable_raw_mode();
    }
}

/// The cells on the screen, and how they are drawn.
#[derive(Clone, Copy)]
struct Camera {
    screen: Screen,
    area: Rect,
    glyphs: Glyphs,
    zoom: u32,
}

impl Camera {
    /// Stays still while the board is in view, and else takes the closest view that holds it.
    fn follow(last: Option<Camera>, board: &dyn Stepper, screen: Screen) -> Camera {
        let wanted = draw::extent(board);
        let holds = |last: &Camera| last.screen == screen && last.area.union(wanted) == last.area;
        if let Some(last) = last.filter(holds) {
            return last;
        }
        // The last line is the status.
        let rows = screen.rows.max(2) - 1;
        let is_bounded = board.topology() != Topology::Unbounded;
        let (mut glyphs, mut zoom) = (Glyphs::HalfBlocks, 0);
        loop {
            let (across, down) = glyphs.dots(Screen { rows, ..screen });
            let [width, height] = [across, down].map(|dots| dots.saturating_mul(1 << zoom));
            // An unbounded pattern gets room to grow, so that the view seldom jumps.
            let fits =
                |cells: u64, room: u64| cells + if is_bounded { 0 } else { cells / 4 } <= room;
            if fits(wanted.width(), width) && fits(wanted.height(), height) {
                let start = |edge: i64, spare: u64| edge.saturating_sub_unsigned(spare / 2);
                let left = start(wanted.left(), width - wanted.width());
                let top = start(wanted.top(), height - wanted.height());
                let area = Rect::new(left, top, width, height);
                return Camera {
                    screen,
                    area,
                    glyphs,
                    zoom,
                };
            }
            match glyphs {
                Glyphs::Braille => zoom += 1,
                _ => glyphs = Glyphs::Braille,
            }
        }
    }

    /// The bytes that repaint the screen. They are sent at once, so that nothing flickers.
    fn frame(&self, board: &dyn Stepper, status: &str) -> Result<Vec<u8>> {
        let (columns, last_row) = (self.screen.columns as usize, self.screen.rows as u16 - 1);
        let lines = self.glyphs.lines(board, self.area, self.zoom)?;
        let mut bytes = Vec::new();
        for row in 0..last_row {
            let line = lines.get(usize::from(row)).map_or("", String::as_str);
            queue!(
                bytes,
                cursor::MoveTo(0, row),
                Print(format!("{line:columns$}"))
            )?;
        }
        let status = Print(format!("{status:.columns$}"));
        let clear = Clear(ClearType::CurrentLine);
        queue!(bytes, cursor::MoveTo(0, last_row), clear, status)?;
        Ok(bytes)
    }
}
