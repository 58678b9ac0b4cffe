//! `--watch`: the run, played in the terminal.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use crossterm::event::{self, KeyCode, KeyModifiers};
use crossterm::style::Print;
use crossterm::terminal::{self, Clear, ClearType};
use crossterm::{cursor, execute, queue};
use life_core::{Rect, Viewport};

use crate::board::any::AnyBoard;
use crate::board::kinds::Board;
use crate::error::Result;
use crate::options::plan::Plan;
use crate::output::draw::{self, Glyphs};
use crate::signals;

const KEYS: &str = "q quit, space pause, n/b step, +/- speed, hjkl pan, i/o zoom, f follow";

/// Plays until the run ends or the user quits.
pub(crate) fn play(board: &mut AnyBoard, steps: u64, plan: &Plan) -> Result {
    let _restore = signals::hold().add(|| {
        let _ = terminal::disable_raw_mode();
        let _ = execute!(io::stdout(), cursor::Show, terminal::LeaveAlternateScreen);
    });
    terminal::enable_raw_mode()?;
    execute!(io::stdout(), terminal::EnterAlternateScreen, cursor::Hide)?;

    let end = board.generation().saturating_add(steps);
    let (mut every, mut is_paused) = (plan.every(steps), false);
    let (mut camera, mut past) = (Camera::new(), Past::default());
    let mut due = Instant::now() + plan.delay();
    loop {
        let (generation, population) = (board.generation(), board.population());
        let state = if is_paused { ", paused" } else { "" };
        let status = format!("generation {generation}, population {population}, {every} a frame");
        camera.show(board, &(status + state))?;

        let key = if is_paused || has_event_by(due)? {
            match event::read()?.as_key_press_event() {
                Some(key) if key.modifiers.contains(KeyModifiers::CONTROL) => match key.code {
                    KeyCode::Char('c') => KeyCode::Esc,
                    _ => continue,
                },
                Some(key) => key.code,
                None => continue,
            }
        } else {
            KeyCode::Right
        };
        match key {
            KeyCode::Char('q') | KeyCode::Esc => return Ok(()),
            KeyCode::Char(' ') => is_paused = !is_paused,
            KeyCode::Char('+' | '=') | KeyCode::Up => every = every.saturating_mul(2),
            KeyCode::Char('-') | KeyCode::Down => every = every.div_ceil(2),
            KeyCode::Char('n') | KeyCode::Right if generation == end => return Ok(()),
            KeyCode::Char('n') | KeyCode::Right => {
                due = Instant::now() + plan.delay();
                past.advance(board, every.min(end - generation))?;
            }
            KeyCode::Char('b') | KeyCode::Left => {
                is_paused = true;
                past.go_back(board, generation.saturating_sub(every))?;
            }
            KeyCode::Char(key) => camera.steer(key),
            _ => {}
        }
    }
}

/// Waits for a key or another event, until `due` or for a moment.
fn has_event_by(due: Instant) -> io::Result<bool> {
    // With its `use-dev-tty` feature, crossterm does not look at all unless it has some time.
    const MOMENT: Duration = Duration::from_millis(1);
    event::poll(due.saturating_duration_since(Instant::now()).max(MOMENT))
}

/// Copies of earlier generations. A step back runs on from the nearest.
#[derive(Default)]
struct Past {
    /// The first generation, and the latest few copies.
    copies: Vec<AnyBoard>,
    /// The time spent stepping since the last copy.
    work: Duration,
}

impl Past {
    const MOST_COPIES: usize = 8;
    const WORK_A_COPY: Duration = Duration::from_millis(200);
    /// The time between two looks for a key.
    const WORK_A_LOOK: Duration = Duration::from_millis(50);

    /// A key cuts a slow frame short.
    fn advance(&mut self, board: &mut AnyBoard, steps: u64) -> Result {
        // A board on disk may not fit in memory, and one that cannot be copied has no way back.
        if (self.copies.is_empty() || self.work > Past::WORK_A_COPY)
            && !matches!(board, AnyBoard::TwoState(Board::Disk(..)))
            && let Ok(copy) = board.try_clone()
        {
            if self.copies.len() == Past::MOST_COPIES {
                self.copies.remove(1);
            }
            self.copies.push(copy);
            self.work = Duration::ZERO;
        }
        let started = Instant::now();
        let mut looked = started;
        board.advance_with(steps, &mut |_| {
            if looked.elapsed() > Past::WORK_A_LOOK {
                looked = Instant::now();
                if has_event_by(looked).unwrap_or(true) {
                    return ControlFlow::Break(());
                }
            }
            ControlFlow::Continue(())
        })?;
        self.work += started.elapsed();
        Ok(())
    }

    fn go_back(&mut self, board: &mut AnyBoard, generation: u64) -> Result {
        let earlier = (self.copies).partition_point(|copy| copy.generation() <= generation);
        self.copies.truncate(earlier.max(1));
        if let Some(copy) = self.copies.last() {
            let (mut copy, started) = (copy.try_clone()?, Instant::now());
            let steps = generation.saturating_sub(copy.generation());
            copy.advance_with(steps, &mut |_| ControlFlow::Continue(()))?;
            (*board, self.work) = (copy, started.elapsed());
        }
        Ok(())
    }
}

/// A view whose pixels are Braille dots, two by four to a character.
struct Camera {
    view: Viewport,
    follows: bool,
    /// Whether the view is yet to be fitted to the board.
    is_lost: bool,
}

impl Camera {
    fn new() -> Camera {
        Camera {
            view: Viewport::new(0, 0),
            follows: true,
            is_lost: true,
        }
    }

    fn steer(&mut self, key: char) {
        let (width, height) = (self.view.width() as i32, self.view.height() as i32);
        match key {
            'h' => self.view.pan(width / 8, 0),
            'l' => self.view.pan(-width / 8, 0),
            'k' => self.view.pan(0, height / 8),
            'j' => self.view.pan(0, -height / 8),
            'i' => self.view.zoom_at(width / 2, height / 2, 1),
            'o' => self.view.zoom_at(width / 2, height / 2, -1),
            'f' => self.is_lost = true,
            _ => return,
        }
        self.follows = key == 'f';
    }

    /// Stays still while the board is in view, and else takes the closest view that holds it.
    fn follow(&mut self, board: &AnyBoard) {
        let (area, view) = (board.frame(), &mut self.view);
        if self.is_lost || view.area().union(area) != view.area() {
            // An unbounded pattern gets room to grow, so that the view seldom jumps.
            let room = |side: u64| if board.is_bounded() { 0 } else { side / 8 };
            let (x, y) = (room(area.width()), room(area.height()));
            let (left, top) = (area.left() - x as i64, area.top() - y as i64);
            view.fit(Rect::new(
                left,
                top,
                area.width() + 2 * x,
                area.height() + 2 * y,
            ));
            // No closer than a half block a cell.
            let (x, y) = (view.width() as i32 / 2, view.height() as i32 / 2);
            view.zoom_at(x, y, (1 - view.zoom()).min(0));
            self.is_lost = false;
        }
    }

    /// Repaints the screen in one write, so that nothing flickers.
    fn show(&mut self, board: &AnyBoard, status: &str) -> Result {
        let (columns, rows) = draw::screen().unwrap_or((80, 24));
        let (rows, width) = (rows.saturating_sub(2).max(1), usize::from(columns));
        let (across, down) = Glyphs::Braille.dots((columns, rows));
        self.is_lost |= (across, down) != (self.view.width(), self.view.height());
        self.view.resize(across, down);
        if self.follows {
            self.follow(board);
        }
        let glyphs = match self.view.zoom() {
            1.. => Glyphs::WideHalfBlocks,
            _ => Glyphs::Braille,
        };
        let lines = glyphs.colored_lines(board, &self.view)?;
        let mut bytes = Vec::new();
        for (row, line) in (0..).zip(&lines) {
            queue!(bytes, cursor::MoveTo(0, row), Print(line))?;
        }
        for (row, line) in (rows..).zip([status, KEYS]) {
            let (clear, line) = (Clear(ClearType::CurrentLine), format!("{line:.width$}"));
            queue!(bytes, cursor::MoveTo(0, row), clear, Print(line))?;
        }
        io::stdout().write_all(&bytes)?;
        Ok(io::stdout().flush()?)
    }
}
