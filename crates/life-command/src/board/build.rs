//! From the input's cells to the board that is run: its backend, its shape and its settings.

use std::ops::ControlFlow;

use life_core::{Edges, Placement, Rect, Rule, Topology, frame};
use life_io::{Format, Pattern};

use super::any::AnyBoard;
use super::input::{Cells, Origin};
use super::kinds::{Board, Site};
use super::world;
use crate::error::Result;
use crate::options::flags::Backend;
use crate::options::plan::Plan;

/// `notes` gets whatever changes the board's future unasked.
pub(crate) fn build(
    cells: Cells,
    origin: &Origin,
    plan: &Plan,
    notes: &mut Vec<String>,
) -> Result<AnyBoard> {
    let flags = &plan.flags;
    let mut suffix = plan.suffix();
    let mut rule = plan.rule().or(origin.rule_of_rows);
    let mut had_edges = origin.format != Some(Format::Cells);
    let mut board = match cells {
        Cells::Pattern(mut pattern) => {
            if let Some(topology) = suffix.take() {
                *pattern = pattern.with_topology(topology);
            }
            had_edges = pattern.is_bounded();
            let rule = *rule.insert(rule.map_or_else(|| world::rule_of(&pattern), Ok)?);
            of_pattern(*pattern, rule, plan)?
        }
        Cells::Rows(mut rows) => Board::of_rows(&mut rows, plan.scratch_folder())?,
        Cells::Board(board) => board,
        Cells::World(contents) => {
            let world = world::build(&contents, plan, notes)?;
            return Ok(AnyBoard::World(Box::new(world)));
        }
    };
    let rule = rule.unwrap_or(board.rule());
    let steps = plan.steps(board.generation())?;
    let had_pins = !board.pinned_cells().is_empty();

    if let Some(Topology::Bounded {
        width,
        height,
        edges,
    }) = suffix
    {
        board = centred(&board, (width, height), plan)?.with_edges(edges)?;
    }
    board = reshaped(board, plan)?;
    let is_stepped = steps > 0 && !flags.info && !flags.objects;
    let is_changed = is_stepped || rule != board.rule() || plan.needs_edges();
    let is_plane = suffix == Some(Topology::Unbounded) && !plan.wants_edges();
    let moves = match (&board, flags.backend) {
        (_, Backend::Sparse | Backend::Hashlife) => board.is_bounded(),
        (Board::Dense(_), Backend::Stream) | (Board::Disk(..), Backend::Dense) => true,
        (Board::Disk(_, None), _) if is_changed => !plan.is_in_place(),
        _ => is_plane,
    };
    if moves {
        board = board.moved(site(
            &board,
            (!is_plane).then(|| sides(frame(&*board))),
            plan,
        ))?;
    }

    if board.rule() != rule {
        board.set_rule(rule)?;
    }
    if had_pins && board.pinned_cells().is_empty() {
        notes.push("the folder's pinned cells become free".into());
    }
    if flags.wrap {
        board = board.with_edges(Edges::Wrap)?;
    }
    if flags.corners {
        board.pin_corners()?;
    }
    if had_edges && !board.is_bounded() {
        notes.push("this backend is unbounded, so the board's edges are dropped".into());
    } else if !had_edges && board.is_bounded() && flags.size.is_none() && flags.crop.is_none() {
        notes.push(gained_edges(frame(&*board)));
    }
    Ok(AnyBoard::TwoState(board))
}

pub(crate) fn gained_edges(area: Rect) -> String {
    let (width, height) = sides(area);
    format!(
        "the pattern has no edges, so the board is its own {width} × {height} cells; \
         --size WxH gives it room"
    )
}

fn of_pattern(pattern: Pattern, rule: Rule, plan: &Plan) -> Result<Board> {
    let flags = &plan.flags;
    // It waits on the plane for the edges that these give, so it cannot have a rule with B0 yet.
    let waits = plan.wants_edges() && (flags.size.is_some() || flags.crop.is_some());
    let pattern = pattern.with_rule(if waits { Rule::LIFE } else { rule });
    Ok(match flags.backend {
        Backend::Sparse => Board::Boxed(Box::new(pattern.to_sparse()?)),
        Backend::Hashlife => Board::Boxed(Box::new(pattern.to_hashlife()?)),
        _ if pattern.is_bounded() || plan.wants_edges() && !waits => {
            Board::Dense(Box::new(pattern.to_grid()?))
        }
        _ if is_solid(&pattern) => Board::Boxed(Box::new(pattern.to_hashlife()?)),
        _ => Board::Boxed(pattern.to_stepper()?),
    })
}

/// Whether it is millions of cells in a few long runs, which a quadtree holds in next to nothing.
fn is_solid(pattern: &Pattern) -> bool {
    let (population, mut runs) = (pattern.population(), 0);
    let most = population / 256;
    // A tree goes to HashLife anyway, and has too many runs to count.
    if population < 1 << 20 || pattern.format() == Format::Macrocell {
        return false;
    }
    pattern.for_each_run(Rect::ALL, &mut |_| {
        runs += 1;
        match runs < most {
            true => ControlFlow::Continue(()),
            false => ControlFlow::Break(()),
        }
    });
    runs < most
}

/// Applies `--transform`, `--crop` and `--size`, in that order.
fn reshaped(mut board: Board, plan: &Plan) -> Result<Board> {
    let flags = &plan.flags;
    if let Some(transform) = flags.transform {
        let area = frame(&*board);
        let size = match transform.apply(1, 0) {
            (0, _) => (area.height(), area.width()),
            _ => sides(area),
        };
        let site = site(&board, board.is_bounded().then_some(size), plan);
        let at = Placement::at(area.left(), area.top()).transform(transform);
        board = board.redrawn(site, size, at)?;
    }
    if let Some(area) = flags.crop {
        if board.is_bounded() || plan.wants_edges() && flags.size.is_none() {
            board = cut(&board, area, plan)?;
        } else {
            let (start, all) = (Rect::ALL.left(), u64::MAX);
            for outside in [
                Rect::new(start, start, area.left().abs_diff(start), all),
                Rect::new(start, start, all, area.top().abs_diff(start)),
                Rect::new(area.right(), start, all, all),
                Rect::new(start, area.bottom(), all, all),
            ] {
                board.set_area(outside, false)?;
            }
        }
    }
    match flags.size {
        Some(size) => centred(&board, size, plan),
        None => Ok(board),
    }
}

fn centred(board: &Board, size: (u64, u64), plan: &Plan) -> Result<Board> {
    cut(
        board,
        centred_area(frame(&**board), board.bounds(), size)?,
        plan,
    )
}

/// An area of this size with the `whole` board in its middle, or else the `live` cells. A rule's
/// suffix places a pattern in the same way.
pub(super) fn centred_area(
    whole: Rect,
    live: Option<Rect>,
    (width, height): (u64, u64),
) -> Result<Rect> {
    let live = live.unwrap_or_default();
    let fits = |area: &Rect| area.width() <= width && area.height() <= height;
    let Some(middle) = [whole, live].into_iter().find(fits) else {
        let (x, y) = sides(live);
        let board = format!("a board of {width} × {height}");
        return Err(format!("the live cells span {x} × {y}, and do not fit {board}").into());
    };
    let start = |at: i64, side: u64, room: u64| {
        let last = Rect::ALL.right() - room as i64;
        (at - (room / 2 - side / 2) as i64).clamp(Rect::ALL.left(), last)
    };
    let left = start(middle.left(), middle.width(), width);
    let top = start(middle.top(), middle.height(), height);
    Ok(Rect::new(left, top, width, height))
}

/// A bounded board of the cells in `area`.
fn cut(board: &Board, area: Rect, plan: &Plan) -> Result<Board> {
    // An unbounded backend takes over only when the cells have been cut off.
    let site = match site(board, Some(sides(area)), plan) {
        Site::Sparse | Site::HashLife => Site::Dense,
        bounded => bounded,
    };
    let at = Placement::offset(-area.left(), -area.top());
    board.redrawn(site, sides(area), at)
}

/// The backend for a board that is made from `old`, and has this size unless it is unbounded.
fn site(old: &Board, size: Option<(u64, u64)>, plan: &Plan) -> Site {
    const MOST_IN_MEMORY: u64 = 1 << 30;
    let is_large = |(x, y): (u64, u64)| x.saturating_mul(y) > MOST_IN_MEMORY && !plan.flags.cycle;
    match (plan.flags.backend, size) {
        (Backend::Sparse, _) => Site::Sparse,
        (Backend::Hashlife, _) => Site::HashLife,
        (_, None) => old.as_hashlife().map_or(Site::Sparse, |_| Site::HashLife),
        (Backend::Stream, _) => Site::Disk(plan.scratch_folder()),
        (Backend::Auto, Some(size)) if matches!(old, Board::Disk(..)) && is_large(size) => {
            Site::Disk(plan.scratch_folder())
        }
        _ => Site::Dense,
    }
}

fn sides(area: Rect) -> (u64, u64) {
    (area.width(), area.height())
}
