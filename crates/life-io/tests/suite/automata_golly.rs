//! Worlds against Golly: its results for the patterns in `../shared/data`, and its reading of what
//! this crate writes.

use std::fs;
use std::path::Path;
use std::process::Command;

use life_io::automata::life_automata::World;
use life_io::automata::{self, Reader};
use life_io::life_core::Run;
use life_io::{ErrorKind, Format};

use crate::automata::{assert_same, runs};
use crate::support::{assert_fails, unpack};

/// The runs, from the top-left corner of their box. Under B0, Golly shows the dead cells of a live
/// plane as state 1.
fn runs_in_box(world: &World) -> Vec<(Run, u8)> {
    let bounds = world.bounds().unwrap_or_default();
    let moved = |(run, state): (Run, u8)| {
        let (x, y) = (run.x - bounds.left(), run.y - bounds.top());
        (Run { x, y, ..run }, state.max(1))
    };
    runs(world).into_iter().map(moved).collect()
}

/// The columns `population`, `width`, `height` and `crc` of `expected.tsv`.
fn columns(world: &World) -> String {
    let mut crc = crc32fast::Hasher::new();
    for (run, state) in runs_in_box(world) {
        for number in [run.x as u32, run.y as u32, run.len as u32, state.into()] {
            crc.update(&number.to_le_bytes());
        }
    }
    let bounds = world.bounds().unwrap_or_default();
    let (width, height) = (bounds.width(), bounds.height());
    format!(
        "{}\t{width}\t{height}\t{:08x}",
        world.population(),
        crc.finalize()
    )
}

#[test]
#[ignore = "needs ../shared/data/automata.tar.xz, tar and xz"]
fn every_public_automaton_matches_golly() {
    let unpacked = unpack("automata.tar.xz");
    let folder = unpacked.path().join("automata");
    let reader = Reader::new().rule_folder(folder.join("rules"));
    let table = fs::read_to_string(folder.join("expected.tsv")).unwrap();
    let mut faults = Vec::new();
    for row in table.lines().skip(1) {
        let [file, _, _, expected] = row.splitn(4, '\t').collect::<Vec<_>>()[..] else {
            panic!("{row}");
        };
        let run = || -> Result<_, life_io::Error> {
            let (mut world, _) = reader.open(folder.join(file))?;
            let start = columns(&world);
            world.advance(100)?;
            if world.population() < 100_000 {
                for format in [Format::Rle, Format::Macrocell] {
                    let text = automata::to_string(&world, format)?;
                    let reader = match format {
                        Format::Rle => Reader::new(),
                        _ => Reader::new().with_automaton(world.automaton().clone()),
                    };
                    assert_same(&reader.read(text.as_bytes())?.0, &world, file);
                }
            }
            Ok(format!("{start}\t{}", columns(&world)))
        };
        match run() {
            Ok(found) if found == expected => {}
            other => faults.push(format!("{row}: {other:?}")),
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
    assert_eq!(table.lines().count(), 1 + 154);
}

#[test]
#[ignore = "needs ../shared/data/patterns.tar.xz, tar and xz"]
fn every_public_pattern_on_another_surface_matches_golly() {
    let unpacked = unpack("patterns.tar.xz");
    let folder = unpacked.path().join("patterns");
    let mut matched = 0;
    for table in ["expected.tsv", "expected-history.tsv"] {
        let table = fs::read_to_string(folder.join(table)).unwrap();
        let (header, rows) = table.split_once('\n').unwrap();
        for row in rows.lines() {
            let file = row.split('\t').next().unwrap();
            let is_file = |name| Path::new(file).ends_with(name);
            let open = || automata::open(folder.join(file));
            if is_file("uniquefatherproblemsolved.rle") {
                assert_fails(open(), ErrorKind::Unsupported, "state 6");
            } else if is_file(crate::archive::DOES_NOT_FIT) {
                assert_fails(open(), ErrorKind::Invalid, "do not fit");
            } else if crate::archive::UNSUPPORTED
                .iter()
                .any(|(name, _)| is_file(name))
            {
                let mut world = open().unwrap();
                world.advance(100).unwrap();
                let cells = runs(&world)
                    .into_iter()
                    .flat_map(|(run, _)| (run.x..run.x + run.len as i64).map(move |x| (x, run.y)));
                let crc = crate::archive::crc(cells.collect(), world.bounds());
                for (column, expected) in header.split('\t').zip(row.split('\t')) {
                    match column {
                        "population_100" | "pop100" => {
                            assert_eq!(world.population().to_string(), expected, "{row}");
                            matched += 1;
                        }
                        "crc_100" => assert_eq!(crc, expected, "{row}"),
                        _ => {}
                    }
                }
            }
        }
    }
    assert_eq!(matched, 10);
}

#[test]
#[ignore = "needs bgolly"]
fn golly_runs_what_is_written_to_the_same_cells() {
    const TABLE: &str = "@RULE Spread\n@TABLE\nn_states:3\nneighborhood:vonNeumann\n\
                         symmetries:rotate4\n010002\n020001\n112000\n222001\n";
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("Spread.rule"), TABLE).unwrap();
    let reader = Reader::new().rule_folder(&folder);
    for (rule, algorithm) in [
        ("/2/3", "Generations"),
        ("345/2/200", "Generations"),
        ("12/2/5V:T31,24", "Generations"),
        ("345/2/4:K30*+1,25", "Generations"),
        ("345/2/4:T0,25", "Generations"),
        ("B34/S34:S25", "HashLife"),
        ("B36/S125:C31,24", "HashLife"),
        ("B34/S34:T31+4,24", "HashLife"),
        ("B34/S34:P25,0", "HashLife"),
        ("B026/S1", "QuickLife"),
        ("AntiLife", "QuickLife"),
        ("Bosco", "Larger than Life"),
        ("R2,C5,M0,S3..8,B4..6,NN:T30,25", "Larger than Life"),
        ("Spread", "RuleLoader"),
        ("Spread:P31,24", "RuleLoader"),
    ] {
        let soup = life_io::life_core::Grid::random(24, 24, 0.45, 1).unwrap();
        let soup = life_io::to_string(&soup, Format::HashDot).unwrap();
        let (automaton, surface) = reader.parse_rule(rule).unwrap();
        let ours = reader.clone().with_automaton(automaton);
        let ours = ours.with_surface(surface.unwrap_or_default());
        // Only Golly's hashing algorithms read macrocell.
        let names = match algorithm {
            "QuickLife" | "Larger than Life" => &["ours.rle"][..],
            _ => &["ours.rle", "ours.mc"],
        };
        for name in names {
            let (mut world, _) = ours.read(soup.as_bytes()).unwrap();
            world.advance(31).unwrap();
            automata::save(folder.path().join(name), &world).unwrap();
            let mut bgolly = Command::new("bgolly");
            bgolly
                .current_dir(&folder)
                .args(["-q", "-q", "-s", "./", "-a", algorithm]);
            let output = bgolly
                .args(["-m", "40", "-o", "theirs.rle", name])
                .output()
                .unwrap();
            assert!(output.status.success(), "{rule} in {name}: {output:?}");

            // Golly writes neither the position nor the generation, so only the shapes are compared.
            world.advance(9).unwrap();
            let (theirs, _) = reader.open(folder.path().join("theirs.rle")).unwrap();
            assert!(world.population() > 0, "{rule}");
            assert!(
                runs_in_box(&theirs) == runs_in_box(&world),
                "{rule} in {name}"
            );
            assert_eq!(theirs.surface(), world.surface());
        }
    }
}
