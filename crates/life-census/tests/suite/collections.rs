//! LifeWiki's pattern collection, from `../shared/data/patterns.tar.xz`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use life_census::life_core::SparseGrid;
use life_census::{Kind, identify, settle};
use rayon::prelude::*;

/// The folder, unpacked once.
static LIFEWIKI: LazyLock<PathBuf> = LazyLock::new(|| {
    let archive = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../../../shared/data/patterns.tar.xz"
    );
    let (parent, folder) = (env!("CARGO_TARGET_TMPDIR"), "patterns/lifewiki-2026");
    let tar = Command::new("tar")
        .args(["-xf", archive, "-C", parent, folder])
        .status();
    assert!(tar.unwrap().success());
    Path::new(parent).join(folder)
});

/// A file that is in an isotropic rule on the plane.
fn open(path: &Path) -> Option<SparseGrid> {
    let board = life_io::open(path).ok()?.to_sparse().ok()?;
    board.rule().is_isotropic().then_some(board)
}

/// Whether the pattern is a ship or an oscillator. If so, it must settle in its first 12 phases.
fn settles_if_it_repeats(path: &Path) -> bool {
    let Some(mut board) = open(path) else {
        return false;
    };
    // The limit stops what explodes.
    let period = match identify(&board.clone().with_memory_limit(64 << 20), 4096) {
        Ok(Some(it)) if matches!(it.kind(), Kind::Oscillator | Kind::Spaceship) => it.period(),
        _ => return false,
    };
    for phase in 0..period.min(12) {
        let ash = settle(&board, 100_000).unwrap();
        let settled_at = ash.and_then(|ash| ash.settled_at().unwrap());
        assert_eq!(
            settled_at,
            Some(board.generation()),
            "{path:?}, phase {phase}"
        );
        board.step().unwrap();
    }
    true
}

/// Tries every `step`th RLE file of at most `bytes`, and counts the ships and oscillators.
fn count_settling(step: usize, bytes: u64) -> usize {
    let entries = fs::read_dir(&*LIFEWIKI).unwrap().map(Result::unwrap);
    let mut paths: Vec<_> = (entries.filter(|entry| entry.metadata().unwrap().len() <= bytes))
        .map(|entry| entry.path())
        .filter(|path| path.extension().is_some_and(|it| it == "rle"))
        .collect();
    paths.sort();
    let sample = paths.par_iter().step_by(step);
    sample.filter(|path| settles_if_it_repeats(path)).count()
}

#[test]
#[ignore = "needs ../shared/data"]
fn a_sample_of_lifewiki_s_objects_settles() {
    assert!(count_settling(12, 2000) > 100);
    for name in ["ecologist.rle", "schickengine.rle", "2enginecordership.rle"] {
        assert!(settles_if_it_repeats(&LIFEWIKI.join(name)));
    }
}

#[test]
#[ignore = "needs ../shared/data, and --release: each of its largest ships takes minutes"]
fn all_of_lifewiki_s_objects_settle() {
    let count = count_settling(1, u64::MAX);
    assert!(count > 1500, "{count}");
    println!("{count} ships and oscillators");
}

/// Every lifespan that a file's comments or name give.
#[test]
#[ignore = "needs ../shared/data"]
fn lifewiki_s_lifespans_are_ours() {
    for (name, expected) in [
        ("23334m", 23334),
        ("32829m", 32829),
        ("40514m", 40514),
        ("42100m", 42100),
        ("42883m", 42883),
        ("47575m", 47575),
        ("7468m", 7468),
        ("acorn", 5206),
        ("bheptomino", 148),
        ("blockandglider", 106),
        ("blom", 23314),
        ("bunnies", 17332),
        ("bunnies10", 17423),
        ("bunnies11", 17465),
        ("bunnies9", 17410),
        ("century", 103),
        ("cheptomino", 148),
        ("diehard", 130),
        ("ed", 30872),
        ("edna", 31192),
        ("edna26", 31082),
        ("glidersbythedozen", 184),
        ("iwona", 28786),
        ("justyna", 26458),
        ("lidka", 29055),
        ("multuminparvo", 3933),
        ("rabbits", 17331),
        ("rpentomino", 1103),
        ("switchengine", 3911),
        ("thunderbird", 243),
        ("wilma", 39693),
        ("fred", 35426),
        ("14911m", 14911),
        ("16cell47487m", 47487),
        ("24827m", 24827),
        ("35201m", 35201),
        ("49768m", 49768),
        ("49769m", 49769),
        ("50083m", 50083),
        ("50093m", 50093),
        ("50095m", 50095),
        ("52446m", 52446),
        ("52448m", 52448),
        ("52513m", 52513),
        ("52514m", 52514),
    ] {
        let board = open(&LIFEWIKI.join(name).with_extension("rle")).unwrap();
        let ash = settle(&board, 100_000).unwrap().unwrap();
        assert_eq!(ash.settled_at().unwrap(), Some(expected), "{name}");
    }
}
