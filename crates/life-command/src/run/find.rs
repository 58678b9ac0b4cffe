//! `--find`: where a pattern stands on the board.

use std::path::Path;

use life_census::Finder;
use life_core::{Rule, SparseGrid, Stepper, Topology, find_cycle};
use life_io::{Hint, Reader};
use serde_json::json;

use super::info::quick_limit;
use crate::error::Result;
use crate::options::plan::Plan;
use crate::options::values::transform_name;
use crate::output::report::Report;

/// The cells of the pattern to find. It is read first, so that no run is lost to a fault in it.
pub(crate) fn open(path: &Path, plan: &Plan) -> Result<SparseGrid> {
    let reader = || Reader::new().limits(plan.limits());
    // `--alive` is meant for the board, so it is used here only if this file needs it too.
    let pattern = match (reader().open(path), &plan.flags.alive) {
        (Err(error), Some(symbols)) if error.hint() == Some(Hint::NameLiveSymbols) => {
            reader().alive(symbols).open(path)?
        }
        (pattern, _) => pattern?,
    };
    // It will run by the board's rule, so only its cells matter.
    let pattern = pattern.with_rule(Rule::LIFE);
    let cells = pattern.with_topology(Topology::Unbounded).to_sparse()?;
    if cells.population() == 0 {
        return Err(format!("--find needs a live cell, and {} has none", path.display()).into());
    }
    Ok(cells)
}

/// Lists where the pattern stands: in any orientation, and in any phase if it repeats under the
/// board's rule.
pub(crate) fn list(pattern: &SparseGrid, board: &dyn Stepper, report: &mut Report) -> Result {
    let finder = match pattern.clone().with_rule(board.rule()) {
        Ok(pattern) => Finder::new(&pattern)?.phases(period(&pattern)?.unwrap_or(1))?,
        // Under B0 nothing runs alone on the plane.
        Err(_) => Finder::new(pattern)?,
    };
    let matches = finder.any_transform().find(board)?;
    let mut members = Vec::new();
    for found in &matches {
        let area = found.area();
        let (left, top) = (area.left(), area.top());
        let (width, height) = (area.width(), area.height());
        let transform = transform_name(found.transform());
        let phase = found.phase();
        report.line(format!(
            "{left},{top},{width},{height}  {transform}, phase {phase}"
        ));
        let member = json!({
            "left": left, "top": top, "width": width, "height": height,
            "transform": transform, "phase": phase,
        });
        members.push(member.to_string());
    }
    let plural = if matches.len() == 1 { "" } else { "es" };
    report.line(format!("{} match{plural}", matches.len()));
    report
        .json
        .put("matches", format!("[{}]", members.join(",")));
    Ok(())
}

fn period(pattern: &SparseGrid) -> Result<Option<u64>> {
    let mut copy = pattern.clone();
    copy.set_generation(0)?;
    let cycle = find_cycle(&mut copy, quick_limit(pattern)?)?;
    Ok(cycle.filter(|cycle| cycle.start == 0).map(|it| it.period))
}
