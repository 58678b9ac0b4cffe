//! From the input's cells to a [`World`], for the rules and surfaces that life-core's boards lack.

use std::ops::ControlFlow;

use life_automata::{Automaton, Surface, World};
use life_core::{Edges, Grid, Rect, Rule, Run, Topology, Transform};
use life_io::automata::{Contents, Reader};
use life_io::{Format, Limits, Pattern, Writer};

use super::any::{frame_of, is_bounded};
use super::build::{centred_area, gained_edges};
use crate::error::Result;
use crate::options::flags::{Backend, Kind};
use crate::options::plan::Plan;
use crate::options::rule::{needs_two_states, spelling};

/// Whether these cells, under the flags, are more than life-core's boards can run.
pub(super) fn is_needed(contents: &Contents, plan: &Plan) -> bool {
    let Some(pattern) = contents.pattern() else {
        return true;
    };
    let rule = match &plan.automaton {
        Some(automaton) => automaton.rule(),
        None => rule_of(pattern).ok(),
    };
    // A matrix with no cells has no surface, but it makes a two-state board.
    !plan.fits_two_states(rule, plan.surface.or_else(|| contents.surface().ok()))
}

/// A file's rule as life-core's boards take it. Generations and Larger than Life can spell such a
/// rule too, as `B3/S23/2` does.
pub(super) fn rule_of(pattern: &Pattern) -> Result<Rule, life_io::Error> {
    let in_other_notation = || {
        let text = pattern.rule_text()?.split(':').next()?;
        Automaton::from_notation(text.trim()).ok()?.rule()
    };
    (pattern.rule()).or_else(|error| in_other_notation().ok_or(error))
}

/// A random board as a file's contents, so that it is placed on a surface as a file's cells are.
pub(super) fn contents_of(grid: &Grid) -> Result<Contents> {
    let mut bytes = Vec::new();
    Writer::new(Format::Pbm).write(&mut bytes, grid)?;
    let reader = life_io::Reader::new().limits(Limits::NONE);
    Ok(Contents::read(&reader, &bytes[..])?)
}

/// `notes` gets whatever changes the board's future unasked.
pub(crate) fn build(contents: &Contents, plan: &Plan, notes: &mut Vec<String>) -> Result<World> {
    let flags = &plan.flags;
    let mut reader = (flags.rules.iter()).fold(Reader::new(), Reader::rule_folder);
    if let Some(automaton) = &plan.automaton {
        reader = reader.with_automaton(automaton.clone());
    }
    if let Some(surface) = plan.surface {
        reader = reader.with_surface(surface);
    }
    let mut world = reader.limits(plan.limits()).to_world(contents)?;
    if let Some(flag) = two_state_flag(plan) {
        let refusal = needs_two_states(flag, world.automaton(), world.surface());
        if !flags.info {
            return Err(refusal.into());
        }
        notes.push(refusal);
    }
    if flags.random.is_some() {
        world = with_random_states(world, plan)?;
    }

    let before = world.surface();
    if before == Surface::PLANE
        && plan.wants_edges()
        && flags.size.is_none()
        && flags.crop.is_none()
    {
        notes.push(gained_edges(contents.area()));
        world = cut(&world, contents.area(), plan)?;
    }
    world = reshaped(world, plan)?;
    if before.topology().is_none() && world.surface() != before {
        notes.push(format!("the surface {before} becomes {}", world.surface()));
    }
    check_output(&world, plan)?;
    // On the plane, the results that HashLife remembers would grow to fill any limit.
    if flags.no_limits && (world.surface() != Surface::PLANE || world.automaton().range() > 1) {
        world = world.with_memory_limit(usize::MAX);
    }
    Ok(world)
}

/// A flag that was given, and that only life-core's boards can obey.
fn two_state_flag(plan: &Plan) -> Option<&'static str> {
    let flags = &plan.flags;
    let given = [
        (flags.backend != Backend::Auto, "--backend"),
        (flags.corners, "--corners"),
        (flags.cycle, "--cycle"),
        (flags.objects, "--objects"),
        (flags.find.is_some(), "--find"),
        (flags.info && flags.steps.is_some(), "--steps with --info"),
        (plan.kind() == Some(Kind::Shards), "--format shards"),
    ];
    (given.into_iter()).find_map(|(is_given, flag)| is_given.then_some(flag))
}

/// Whether a file of this format can hold the world's cells at every generation.
pub(crate) fn fits_format(world: &World, format: Format) -> bool {
    let automaton = world.automaton();
    let fills_plane = world.surface() == Surface::PLANE && automaton.background_after(0, 1) != 0;
    matches!(format, Format::Rle | Format::Macrocell) || automaton.states() == 2 && !fills_plane
}

fn check_output(world: &World, plan: &Plan) -> Result {
    match plan.kind() {
        Some(Kind::Board(format)) if !fits_format(world, format) => {
            let rule = world.automaton();
            let why = match rule.states() {
                2 => format!("holds no live background, and rule {rule} has B0"),
                states => format!("holds two states, and rule {rule} has {states}"),
            };
            Err(format!("{format} {why}; write RLE or macrocell, as -o FILE.rle or FILE.mc").into())
        }
        _ => Ok(()),
    }
}

/// Gives each live cell of `--random` any state but 0, with equal chances. Under Generations and
/// Larger than Life they stay in state 1, because the later states are only for dying.
fn with_random_states(world: World, plan: &Plan) -> Result<World> {
    let automaton = world.automaton();
    if Automaton::from_notation(&automaton.to_string()).is_ok_and(|it| it == *automaton) {
        return Ok(world);
    }
    let last_state = (automaton.states() - 1) as u8;
    let mut random = fastrand::Rng::with_seed(plan.seed()?);
    copy(
        &world,
        Rect::ALL,
        world.surface(),
        plan,
        &mut |run, _, runs| {
            let cells = (0..run.len as i64).map(|i| Run {
                x: run.x + i,
                len: 1,
                ..run
            });
            runs.extend(cells.map(|cell| (cell, random.u8(1..=last_state))));
        },
    )
}

/// Applies `--transform`, `--crop`, `--size` and `--wrap`, in that order.
fn reshaped(mut world: World, plan: &Plan) -> Result<World> {
    let flags = &plan.flags;
    if let Some(transform) = flags.transform {
        world = transformed(&world, transform, plan)?;
    }
    if let Some(area) = flags.crop {
        world = if is_bounded(&world) || plan.wants_edges() && flags.size.is_none() {
            cut(&world, area, plan)?
        } else {
            let keep = &mut |run, state, runs: &mut Runs| runs.push((run, state));
            copy(&world, area, world.surface(), plan, keep)?
        };
    }
    if let Some(size) = flags.size {
        let area = centred_area(frame_of(&world), world.bounds(), size)?;
        world = cut(&world, area, plan)?;
    }
    if flags.wrap && !is_torus(&world) {
        world = cut(&world, frame_of(&world), plan)?;
    }
    Ok(world)
}

fn transformed(world: &World, transform: Transform, plan: &Plan) -> Result<World> {
    let area = frame_of(world);
    let first = transform.apply(area.left(), area.top());
    let last = transform.apply(area.right() - 1, area.bottom() - 1);
    let surface = match world.surface().topology() {
        Some(Topology::Unbounded) => Surface::PLANE,
        Some(_) => resized(
            world,
            first.0.abs_diff(last.0) + 1,
            first.1.abs_diff(last.1) + 1,
            plan,
        )?,
        None => {
            let rule = spelling(world.automaton(), world.surface());
            let need = "the plane, a box or a torus";
            return Err(format!("--transform needs {need}, and the rule is {rule}").into());
        }
    };
    // The top-left corner of the box stays where it is.
    let place = |x, y| {
        let (x, y) = transform.apply(x, y);
        let x = area.left().saturating_add(x - first.0.min(last.0));
        let y = area.top().saturating_add(y - first.1.min(last.1));
        (x, y)
    };
    copy(world, Rect::ALL, surface, plan, &mut |run, state, runs| {
        let start = place(run.x, run.y);
        let end = place(run.x + (run.len - 1) as i64, run.y);
        let (x, width) = (start.0.min(end.0), start.0.abs_diff(end.0) + 1);
        // A quarter turn makes a column of the run, which is one short run in each row.
        let rows = start.1.min(end.1)..=start.1.max(end.1);
        runs.extend(rows.map(|y| (Run { x, y, len: width }, state)));
    })
}

/// A bounded world of the cells in `area`.
fn cut(world: &World, area: Rect, plan: &Plan) -> Result<World> {
    let surface = resized(world, area.width(), area.height(), plan)?;
    copy(world, area, surface, plan, &mut |run, state, runs| {
        let (x, y) = (run.x - area.left(), run.y - area.top());
        // With edges, a file's cells are the true ones. On a live plane they were read as dead.
        let state = match state {
            0 => world.background(),
            _ => state,
        };
        runs.push((Run { x, y, ..run }, state));
    })
}

/// A torus of this size if the world is one or `--wrap` asks for one, and else a box.
fn resized(world: &World, width: u64, height: u64, plan: &Plan) -> Result<Surface> {
    Ok(match is_torus(world) || plan.flags.wrap {
        true => Surface::torus(width, height)?,
        false => Surface::bounded(width, height)?,
    })
}

fn is_torus(world: &World) -> bool {
    let topology = world.surface().topology();
    matches!(
        topology,
        Some(Topology::Bounded {
            edges: Edges::Wrap,
            ..
        })
    )
}

type Runs = Vec<(Run, u8)>;

/// A world with the same rule and generation on `surface`. `redraw` gets each run in `area` with its
/// state, and adds the runs that stand for it there.
fn copy(
    world: &World,
    area: Rect,
    surface: Surface,
    plan: &Plan,
    redraw: &mut dyn FnMut(Run, u8, &mut Runs),
) -> Result<World> {
    const RUNS_A_BATCH: usize = 1 << 14;
    /// Long runs are redrawn in pieces, so that one that turns into single cells fits a batch.
    const LONGEST_PIECE: u64 = 1 << 14;

    let cells = u128::from(area.width()) * u128::from(area.height());
    let limit = plan.limits().cells;
    if world.population().min(cells) > limit.into() {
        let why = "are too many to move; --no-limits lifts the limit";
        return Err(format!("over {limit} cells {why}").into());
    }
    let mut copy = World::new(world.automaton().clone(), surface)?;
    copy.set_generation(world.generation());
    if surface == Surface::PLANE {
        copy.set_background(world.background())?;
    }
    let (mut runs, mut outcome) = (Vec::new(), Ok(()));
    world.for_each_run(area, &mut |run, state| {
        for done in (0..run.len).step_by(LONGEST_PIECE as usize) {
            let (x, len) = (run.x + done as i64, LONGEST_PIECE.min(run.len - done));
            redraw(Run { x, len, ..run }, state, &mut runs);
            if runs.len() >= RUNS_A_BATCH {
                outcome = copy.set_runs(&runs);
                runs.clear();
            }
            if outcome.is_err() {
                return ControlFlow::Break(());
            }
        }
        ControlFlow::Continue(())
    });
    outcome.and_then(|()| copy.set_runs(&runs))?;
    Ok(copy)
}
