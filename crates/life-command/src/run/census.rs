//! Saying what a pattern comes to: `--cycle`, `--objects` and `--soups`.

use life_census::{Ash, Census, Object, Search, settle_with};
use life_core::{Rule, SparseGrid, Stepper, find_cycle};
use serde_json::json;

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

/// The library would advise a bounded board, which has no objects.
fn with_objects(rule: Rule) -> Result<Rule> {
    if rule.next(0) {
        Err(format!("rule {rule} has B0, and objects need an empty plane").into())
    } else if !rule.is_isotropic() {
        let why = "apgcodes need a rule that is the same under the turns and flips of a square";
        Err(format!("rule {rule} has no census, as {why}; --info gives a period").into())
    } else {
        Ok(rule)
    }
}

pub(super) fn gave_up(what: &str, limit: u64) -> String {
    format!("{what} within {limit} generations; --steps sets how far to look")
}

pub(crate) fn objects(board: &Board, limit: u64, meter: &Meter, report: &mut Report) -> Result {
    if board.is_bounded() {
        let note = "--objects runs on the unbounded plane, so the board's edges are dropped";
        report.notes.push(note.into());
    }
    let mut census = Census::new(with_objects(board.rule())?);
    let cells = SparseGrid::from_stepper(&**board)?;
    let ash = settle_with(&cells, limit, &mut |progress| meter.show(progress))?;
    census.add("", ash.as_ref())?;
    meter.begin("finding the lifespan");
    let lifespan = ash.as_ref().map(Ash::settled_at).transpose()?.flatten();
    let watched_until = (ash.iter().flat_map(Ash::objects)).find_map(Object::watched_until);
    for (code, count) in census.iter() {
        let name = census.name(code).unwrap_or_default();
        report.line(format!("{count:>6}  {code:20}  {name}").trim_end());
    }
    let count = ash.as_ref().map(|ash| ash.objects().len());
    let plural = if count == Some(1) { "" } else { "s" };
    report.line(match (count, lifespan, watched_until) {
        (Some(count), Some(lifespan), _) => format!("{count} object{plural}, lifespan {lifespan}"),
        (Some(count), _, Some(generation)) => {
            format!("{count} object{plural}, growing steadily, watched to generation {generation}")
        }
        _ => gave_up("not settled", limit),
    });
    report.json.put("settled", ash.is_some());
    report.json.put("lifespan", json!(lifespan));
    report.json.put("watched_until", json!(watched_until));
    put_census(&census, report);
    Ok(())
}

pub(crate) fn soups(count: u64, plan: &Plan, meter: &Meter) -> Result<Report> {
    let search = Search::new(with_objects(plan.rule().unwrap_or_default())?)?
        .limit(plan.steps(0)?)
        .symmetry(plan.flags.symmetry.unwrap_or_default());
    let prefix = plan.flags.seed.as_deref().unwrap_or_default();
    let census = search.run_with(prefix, 0..count, &mut |progress| meter.show(progress))?;
    let mut report = Report::default();
    report.line(census.to_string().trim_end());
    report.json.put("soups", census.soups());
    report.json.put("seed", json!(prefix));
    report
        .json
        .put("symmetry", json!(census.symmetry().to_string()));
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
