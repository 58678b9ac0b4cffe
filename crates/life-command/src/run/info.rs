//! `--info`: what a file says, and what its pattern is.

use life_automata::World;
use life_census::{Kind, Object, Statistics, identify};
use life_core::{Edges, Rect, SparseGrid, Stepper, Topology, find_cycle, frame};
use life_io::Pattern;
use serde_json::{Value, json};

use super::census::gave_up;
use crate::board::any::frame_of;
use crate::board::input::Origin;
use crate::board::kinds::Board;
use crate::error::Result;
use crate::options::plan::Plan;
use crate::output::report::Report;

/// What `--info` can say of a file whose rule is not found, or is of a family that is refused.
pub(crate) fn describe_file(pattern: &Pattern, origin: &Origin, plan: &Plan) -> Report {
    let mut report = Report::default();
    let rule = pattern.rule_text().unwrap_or("B3/S23");
    heading(origin, rule, plan, &mut report);
    let size = pattern.bounds().unwrap_or_default();
    report.line(format!("size: {} × {}", size.width(), size.height()));
    report.state(pattern.generation(), pattern.population(), pattern.bounds());
    report
}

pub(crate) fn describe_board(
    board: &Board,
    origin: &Origin,
    plan: &Plan,
    report: &mut Report,
) -> Result {
    heading(origin, &board.rule().to_string(), plan, report);
    let edges = name_of_edges(board.topology());
    put_shape(frame(&**board), edges, report);

    // B0 would fill the plane, so only such a board keeps its edges.
    let label = match edges {
        Some(_) if !board.rule().next(0) => "object, without the edges",
        _ => "object",
    };
    let finding = look(board, plan.flags.steps)
        .unwrap_or_else(|error| Finding::nothing(format!("unknown, as {error}")));
    report.line(format!("{label}: {}", finding.text));
    report.json.put("object", finding.json);
    put_statistics(finding.statistics.as_ref(), report);
    report.state(board.generation(), board.population(), board.bounds());
    Ok(())
}

/// A world's pattern is not identified, because that needs two states.
pub(crate) fn describe_world(world: &World, origin: &Origin, plan: &Plan, report: &mut Report) {
    let automaton = world.automaton();
    heading(origin, &automaton.to_string(), plan, report);
    report.line(format!("states: {}", automaton.states()));
    report.line(format!("range: {}", automaton.range()));
    report.json.put("states", automaton.states());
    report.json.put("range", automaton.range());
    let suffix = world.surface().to_string();
    let edges = (world.surface().topology()).map_or(Some(&*suffix), name_of_edges);
    put_shape(frame_of(world), edges, report);
    report.json.put("object", Value::Null);
    put_statistics(None, report);
    report.counts(world);
    report.state(world.generation(), world.population(), world.bounds());
}

fn name_of_edges<'a>(topology: Topology) -> Option<&'a str> {
    let Topology::Bounded { edges, .. } = topology else {
        return None;
    };
    Some(match edges {
        Edges::Wrap => "wrap",
        Edges::Alive => "alive",
        _ => "dead",
    })
}

fn put_shape(area: Rect, edges: Option<&str>, report: &mut Report) {
    let (width, height) = (area.width(), area.height());
    report.line(format!("size: {width} × {height}"));
    report.line(format!("edges: {}", edges.unwrap_or("none")));
    report.json.put("size", json!([width, height]));
    report.json.put("edges", json!(edges));
}

/// What a pattern was found to be.
struct Finding {
    text: String,
    json: Value,
    statistics: Option<Statistics>,
}

impl Finding {
    fn nothing(why: String) -> Finding {
        Finding {
            text: why,
            json: Value::Null,
            statistics: None,
        }
    }

    fn of_motion(kind: &str, period: u64, (dx, dy): (i64, i64)) -> Finding {
        let text = match (period, dx, dy) {
            (1, 0, 0) if kind == "still life" => kind.into(),
            (_, 0, 0) => format!("{kind}, period {period}"),
            _ => format!("{kind}, period {period}, displacement ({dx}, {dy})"),
        };
        let json = json!({
            "kind": kind, "period": period, "displacement": [dx, dy], "apgcode": null, "name": null,
        });
        Finding {
            text,
            json,
            statistics: None,
        }
    }

    fn repeating(period: u64, displacement: (i64, i64)) -> Finding {
        let kind = match (period, displacement) {
            (1, (0, 0)) => "still life",
            (_, (0, 0)) => "oscillator",
            _ => "spaceship",
        };
        Finding::of_motion(kind, period, displacement)
    }

    fn of_object(object: &Object) -> Result<Finding> {
        let mut finding = match object.kind() {
            Kind::Growing => Finding::of_motion("growing", object.period(), (0, 0)),
            _ => Finding::repeating(object.period(), object.displacement()),
        };
        let name = (object.name()).map_or(String::new(), |name| format!("{name}, "));
        finding.text = format!("{name}{}, {}", finding.text, object.apgcode());
        finding.json["apgcode"] = json!(object.apgcode());
        finding.json["name"] = json!(object.name());
        if let Some(generation) = object.watched_until() {
            finding.text += &format!(", watched to generation {generation}");
            finding.json["watched_until"] = json!(generation);
        }
        finding.statistics = object.statistics()?;
        Ok(finding)
    }
}

fn look(board: &Board, steps: Option<u64>) -> Result<Finding> {
    let limit = match steps {
        Some(steps) => steps,
        None => quick_limit(&**board)?,
    };
    if limit == 0 && steps.is_none() {
        let why = "not looked for among so many cells; -n N looks for N generations";
        return Ok(Finding::nothing(why.into()));
    }
    let rule = board.rule();
    let found = if limit == 0 {
        None
    } else if rule.is_isotropic() && !rule.next(0) {
        let object = identify(&SparseGrid::from_stepper(&**board)?, limit)?;
        object.as_ref().map(Finding::of_object).transpose()?
    } else {
        // Such a rule has no apgcodes.
        let cycle = find_cycle(&mut *free_copy(&**board)?, limit)?;
        let is_object = board.population() > 0;
        (cycle.filter(|cycle| is_object && cycle.start == board.generation()))
            .map(|cycle| Finding::repeating(cycle.period, (cycle.dx, cycle.dy)))
    };
    Ok(found.unwrap_or_else(|| Finding::nothing(gave_up("none found", limit))))
}

/// A copy on the plane, if the rule can run there.
fn free_copy(board: &dyn Stepper) -> Result<Box<dyn Stepper>> {
    Ok(match board.rule().next(0) {
        true => board.try_clone()?,
        false => Box::new(SparseGrid::from_stepper(board)?),
    })
}

/// How far a pattern can be followed in a moment, or 0 if that is too short to be of use. It steps
/// a copy, because a few cells may soon be millions.
pub(super) fn quick_limit(board: &dyn Stepper) -> Result<u64> {
    /// The sum of the populations of all generations.
    const WORK: u128 = 1 << 27;
    const STAGE: u64 = 128;
    const FARTHEST: u64 = 4096;

    // Under B0, the dead cells are as much work.
    let size = |board: &dyn Stepper| match board.rule().next(0) {
        true => {
            let area = board.topology().area();
            u128::from(area.width()) * u128::from(area.height())
        }
        false => board.population(),
    };
    if size(board) > WORK / u128::from(STAGE) {
        return Ok(0);
    }
    let mut copy = free_copy(board)?;
    copy.set_generation(0)?;
    let mut work = 0;
    while copy.generation() < FARTHEST && work < WORK {
        copy.advance(STAGE)?;
        work += u128::from(STAGE) * size(&*copy);
    }
    Ok(copy.generation())
}

fn heading(origin: &Origin, rule: &str, plan: &Plan, report: &mut Report) {
    let other = plan.folder().map_or("random", |_| "shards");
    let format = origin.format.map_or(other.into(), |it| it.to_string());
    let name = origin.format.map_or(other, |format| format.name());
    let metadata = &origin.metadata;
    let mut lines = vec![("format", &*format), ("rule", rule)];
    lines.extend(metadata.name.as_deref().map(|name| ("name", name)));
    lines.extend(metadata.author.as_deref().map(|name| ("author", name)));
    lines.extend(metadata.comments.iter().map(|line| ("comment", &**line)));
    for (label, text) in lines {
        // A file's text must not steer the terminal.
        report.line(format!("{label}: {}", text.replace(char::is_control, " ")));
    }
    report.json.put("format", json!(name));
    report.json.put("rule", json!(rule));
    report.json.put("name", json!(metadata.name));
    report.json.put("author", json!(metadata.author));
    report.json.put("comments", json!(metadata.comments));
}

fn put_statistics(statistics: Option<&Statistics>, report: &mut Report) {
    let Some(statistics) = statistics else {
        return report.json.put("statistics", Value::Null);
    };
    let (heat, volatility) = (statistics.heat(), statistics.volatility());
    let modulus = statistics.modulus();
    let (fewest, most) = statistics.populations().into_inner();
    let (least, greatest) = statistics.rule_range();
    let rounded = |figure: f64| (100.0 * figure).round() / 100.0;
    report.line(format!("heat: {}", rounded(heat)));
    report.line(format!("volatility: {}", rounded(volatility)));
    report.line(format!("modulus: {modulus}"));
    report.line(format!("populations: {fewest} to {most}"));
    report.line(format!("rules: {least} to {greatest}"));
    let json = json!({
        "heat": heat, "volatility": volatility, "modulus": modulus, "populations": [fewest, most],
        "rule_range": [least.to_string(), greatest.to_string()],
    });
    report.json.put("statistics", json);
}
