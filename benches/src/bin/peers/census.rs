//! A soup search, measured in runs of Golly's QuickLife on Lidka so that machines can be compared.

use std::time::Duration;

use benches::golly::{self, Algorithm};
use benches::measure::time;
use benches::{Result, table};
use life_census::Search;
use life_core::Rule;

use crate::sparse::LIDKA;

const SOUPS: u64 = 10_000;

/// All take five turns and count their best. Each search starts knowing no object.
pub(crate) fn print(_: &[String]) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let file = folder.path().join("lidka.rle");
    life_io::save(&file, &life_io::parse(LIDKA)?.to_sparse()?)?;
    let search = Search::new(Rule::LIFE)?;
    let (mut ours, mut theirs) = ([Duration::MAX; 2], Vec::new());
    for _ in 0..5 {
        for (threads, best) in (1..).zip(&mut ours) {
            theirs.extend(golly::run(Algorithm::QuickLife, &file, 30_000)?);
            let pool = rayon::ThreadPoolBuilder::new()
                .num_threads(threads)
                .build()?;
            let (elapsed, census) = pool.install(|| time(|| search.run("shared", 0..SOUPS)));
            if census?.unsettled().0 > 0 {
                return Err("a soup did not settle".into());
            }
            *best = elapsed.min(*best);
        }
    }
    table::header(
        &format!("A census of {SOUPS} soups, {}", life_core::kernel_name()),
        &[
            "threads",
            "soups a second",
            "speed-up",
            "soups while QuickLife runs Lidka to 30,000",
        ],
    );
    let lidka = theirs.iter().map(|run| run.stepping).min();
    for (threads, best) in (1..).zip(ours) {
        let rate = SOUPS as f64 / best.as_secs_f64();
        table::row(&[
            threads.to_string(),
            format!("{rate:.0}"),
            format!("{:.2}×", ours[0].div_duration_f64(best)),
            lidka.map_or(golly::SKIPPED.into(), |lidka| {
                format!("{:.0} in {lidka:.1?}", rate * lidka.as_secs_f64())
            }),
        ]);
    }
    Ok(())
}
