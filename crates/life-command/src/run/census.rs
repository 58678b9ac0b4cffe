//! Saying what a pattern is and what it leaves: `--cycle`, `--info`, `--objects` and `--soups`.

use life_census::{Census, Kind, Object, Search, identify, lifespan, settle};
use life_core::{Edges, Rule, SparseGrid, Stepper, Topology, find_cycle};
use life_io::Pattern;
use serde_json::json;

use crate::board::input::Origin;
use crate::board::kinds::Board;
use crate::error::Result;
use crate::meter::Meter;
use crate::options::plan::Plan;
use crate::output::report::{Json, Report};

pub(crate) fn cycle(board: &mut dyn Stepper, limit: u64, report: &mut Report) -> Result<String> {
    let Some(cycle) = find_cycle(board, limit)? else {
        report.json.put("cycle", "null");
        return Ok(gave_up("no cycle", limit));
    };
    let (period, dx, dy, start) = (cycle.period, cycle.dx, cycle.dy, cycle.start);
    let json = json!({ "period": period, "displacement": [dx, dy], "start": start });
    report.json.put("cycle", json);
    Ok(format!(
        "period {period}, displacement ({dx}, {dy}), from generation {start}"
    ))
}

fn on_plane(board: &Board) -> Result<SparseGrid> {
    for_plane(board.rule())?;
    Ok(SparseGrid::from_stepper(&**board)?)
}

/// The library would advise a bounded board, which has no objects.
fn for_plane(rule: Rule) -> Result<Rule> {
    match rule.next(0) {
        true => Err(format!("rule {rule} has B0, and objects need an empty plane").into()),
        false => Ok(rule),
    }
}

fn gave_up(what: &str, limit: u64) -> String {
    format!("{what} within {limit} generations; --steps sets how far to look")
}

/// What `--info` can say of a file whose rule or surface cannot be run.
pub(crate) fn describe_file(pattern: &Pattern, origin: &Origin, plan: &Plan) -> Report {
    let mut report = Report::default();
    let rule = pattern.rule_text().unwrap_or("B3/S23");
    heading(origin, rule, plan, &mut report);
    let size = pattern.bounds().unwrap_or_default();
    report.line(format!("size: {} × {}", size.width(), size.height()));
    report.state(pattern.generation(), pattern.population(), pattern.bounds());
    report
}

pub(crate) fn info(board: &Board, origin: &Origin, plan: &Plan, report: &mut Report) -> Result {
    heading(origin, &board.rule().to_string(), plan, report);
    let (area, edges) = match board.topology() {
        Topology::Bounded { edges, .. } => (board.topology().area(), Some(edges)),
        _ => (board.bounds().unwrap_or_default(), None),
    };
    let edges = edges.map(|edges| match edges {
        Edges::Wrap => "wrap",
        Edges::Alive => "alive",
        _ => "dead",
    });
    let (width, height, named) = (area.width(), area.height(), edges.unwrap_or("none"));
    report.line(format!("size: {width} × {height}\nedges: {named}"));
    report.json.put("size", json!([width, height]));
    report.json.put("edges", json!(edges));

    // Unasked, it looks only as far as takes a moment.
    const WORK: u128 = 1 << 27;
    let affordable = (WORK / board.population().max(1)).min(4096) as u64;
    let limit = (plan.flags.steps).unwrap_or(if affordable < 128 { 0 } else { affordable });
    let found = match limit {
        0 => Ok(None),
        _ => on_plane(board).and_then(|cells| Ok(identify(&cells, limit)?)),
    };
    let label = edges.map_or("object", |_| "object, without the edges");
    let (text, json) = match found {
        Ok(Some(object)) => describe(&object),
        Ok(None) if limit == 0 && plan.flags.steps.is_none() => {
            let why = "not looked for among so many cells; -n N looks for N generations";
            (why.into(), json!(null))
        }
        Ok(None) => (gave_up("none found", limit), json!(null)),
        Err(error) => (format!("unknown, as {error}"), json!(null)),
    };
    report.line(format!("{label}: {text}"));
    report.json.put("object", json);
    report.state(board.generation(), board.population(), board.bounds());
    Ok(())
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

fn describe(object: &Object) -> (String, serde_json::Value) {
    let (period, (dx, dy), code) = (object.period(), object.displacement(), object.apgcode());
    let (kind, motion) = match object.kind() {
        Kind::StillLife => ("still life", String::new()),
        Kind::Oscillator => ("oscillator", format!(", period {period}")),
        Kind::Spaceship => (
            "spaceship",
            format!(", period {period}, displacement ({dx}, {dy})"),
        ),
        _ => ("growing", format!(", period {period}")),
    };
    let name = (object.name()).map_or(String::new(), |name| format!("{name}, "));
    let json = json!({
        "kind": kind, "period": period, "displacement": [dx, dy],
        "apgcode": code, "name": object.name(),
    });
    (format!("{name}{kind}{motion}, {code}"), json)
}

pub(crate) fn objects(board: &Board, limit: u64, report: &mut Report) -> Result {
    if board.is_bounded() {
        let note = "--objects runs on the unbounded plane, so the board's edges are dropped";
        report.notes.push(note.into());
    }
    let cells = on_plane(board)?;
    let (ash, mut census) = (settle(&cells, limit)?, Census::new(cells.rule()));
    census.add("", ash.as_ref())?;
    let lifespan = match ash {
        Some(_) => lifespan(&cells, limit)?,
        None => None,
    };
    for (code, count) in census.iter() {
        let name = census.name(code).unwrap_or_default();
        report.line(format!("{count:>6}  {code:20}  {name}").trim_end());
    }
    let count = ash.as_ref().map(|ash| ash.objects().len());
    let plural = if count == Some(1) { "" } else { "s" };
    report.line(match (count, lifespan) {
        (Some(count), Some(lifespan)) => format!("{count} object{plural}, lifespan {lifespan}"),
        (Some(count), None) => format!("{count} object{plural}, growing for ever"),
        (None, _) => gave_up("not settled", limit),
    });
    report.json.put("settled", ash.is_some());
    report.json.put("lifespan", json!(lifespan));
    put_census(&census, report);
    Ok(())
}

pub(crate) fn soups(count: u64, plan: &Plan, meter: &Meter) -> Result<Report> {
    let search = Search::new(for_plane(plan.rule().unwrap_or_default())?)?.limit(plan.steps(0)?);
    let prefix = plan.flags.seed.as_deref().unwrap_or_default();
    let census = search.run_with(prefix, 0..count, &mut |progress| meter.show(progress))?;
    let mut report = Report::default();
    report.line(census.to_string().trim_end());
    report.json.put("soups", census.soups());
    report.json.put("seed", json!(prefix));
    put_census(&census, &mut report);
    let samples = (census.iter()).map(|(code, _)| (code, json!(census.samples(code))));
    report.json.put("samples", Json::of(samples));
    let (count, seeds) = census.unsettled();
    let unsettled = json!({ "count": count, "seeds": seeds });
    report.json.put("unsettled", unsettled);
    Ok(report)
}

fn put_census(census: &Census, report: &mut Report) {
    report.json.put("rule", json!(census.rule().to_string()));
    report.json.put("objects", Json::of(census.iter()));
    let names = (census.iter()).filter_map(|(code, _)| Some((code, json!(census.name(code)?))));
    report.json.put("names", Json::of(names));
}
