//! The program under `mpirun`, on loopback.

use std::fs;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use life_core::{Edges, Grid, Stepper, StreamGrid};
use tempfile::TempDir;

const PROGRAM: &str = env!("CARGO_BIN_EXE_life-mpi");
const SHARDS: usize = 7;

fn mpirun(ranks: u32) -> Command {
    let mut command = Command::new("mpirun");
    command
        .args(["--allow-run-as-root", "--oversubscribe"])
        .args(["--mca", "btl", "self,vader", "--mca", "pml", "ob1"])
        .args(["--mca", "oob_tcp_if_include", "lo"])
        .args(["-n", &ranks.to_string()])
        .stdin(Stdio::null());
    command
}

fn run(ranks: u32, dir: &Path, arguments: &[&str]) -> Output {
    let output = mpirun(ranks).arg(PROGRAM).arg(dir).args(arguments).output();
    output.expect("mpirun should be installed")
}

/// A torus with pinned corners, on disk and in memory, whose rule never lets it settle.
fn board() -> (TempDir, Grid) {
    let (dir, rule) = (
        tempfile::tempdir().unwrap(),
        "B1357/S02468".parse().unwrap(),
    );
    let soup = Grid::random(1000, 30 * SHARDS - 11, 0.4, 1).unwrap();
    let mut board = StreamGrid::create_sharded(&dir, &mut soup.rows(), 30).unwrap();
    board.set_rule(rule).unwrap();
    board.set_edges(Edges::Wrap).unwrap();
    board.pin_corners().unwrap();
    let mut grid = soup.with_rule(rule).with_edges(Edges::Wrap);
    grid.pin_corners();
    (dir, grid)
}

fn files(dir: &TempDir) -> Vec<PathBuf> {
    let entries = fs::read_dir(dir).unwrap();
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths
}

/// Checks the board against `grid` at the same generation, and returns that generation.
fn assert_whole(dir: &TempDir, grid: &mut Grid) -> u64 {
    let board = StreamGrid::open(dir).unwrap();
    grid.advance(board.generation() - grid.generation());
    assert!(board.window(board.topology().area()).unwrap() == *grid);
    assert_eq!(board.population(), grid.population());
    assert_eq!(files(dir).len(), SHARDS + 2);
    board.generation()
}

#[test]
fn two_and_three_ranks_give_the_same_board_as_one_process() {
    for ranks in [1, 2, 3] {
        let (dir, mut grid) = board();
        let output = run(ranks, dir.path(), &["150", "1"]);
        assert!(output.status.success(), "{output:?}");
        assert_eq!(assert_whole(&dir, &mut grid), 150);
        let last = format!("generation 150, population {}\n", grid.population());
        assert!(output.stdout.ends_with(last.as_bytes()), "{output:?}");
    }
}

#[test]
fn a_rank_that_dies_leaves_the_earlier_generation_whole() {
    for victim in [2, 0] {
        let ((dir, mut grid), pids) = (board(), tempfile::tempdir().unwrap());
        // Each rank notes its process id, and then becomes the program.
        let noting = r#"echo $$ > "$0/$OMPI_COMM_WORLD_RANK" && exec "$@""#;
        let mut child = mpirun(3)
            .args(["sh", "-c", noting])
            .args([pids.path(), Path::new(PROGRAM), dir.path()])
            .arg("1000000")
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .expect("mpirun should be installed");
        let mut output = BufReader::new(child.stdout.take().unwrap());
        let third = output.by_ref().lines().nth(2).unwrap().unwrap();
        assert!(third.starts_with("generation 128,"), "{third}");

        let pid = fs::read_to_string(pids.path().join(victim.to_string())).unwrap();
        let kill = ["-c", r#"kill -KILL "$0""#, pid.trim()];
        assert!(Command::new("sh").args(kill).status().unwrap().success());
        output.read_to_end(&mut Vec::new()).unwrap();
        assert!(!child.wait().unwrap().success());

        let reached = assert_whole(&dir, &mut grid);
        assert!((128..1_000_000).contains(&reached) && reached.is_multiple_of(64));
        assert!(run(2, dir.path(), &["5"]).status.success());
        assert_eq!(assert_whole(&dir, &mut grid), reached + 5);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_rank_that_panics_ends_the_job() {
    let (dir, mut grid) = board();
    // The leader panics when it cannot print. A job that hangs ends with another status.
    let output = mpirun(2)
        .args([
            "--timeout",
            "60",
            "sh",
            "-c",
            r#"exec "$@" > /dev/full"#,
            "sh",
        ])
        .args([Path::new(PROGRAM), dir.path(), Path::new("5")])
        .output()
        .expect("mpirun should be installed");
    assert_eq!(output.status.code(), Some(101), "{output:?}");
    assert_eq!(assert_whole(&dir, &mut grid), 0);
}

#[test]
fn a_job_that_fails_is_named_and_commits_nothing() {
    let (dir, _) = board();
    let before = files(&dir);
    let is_fourth = |path: &&PathBuf| path.to_str().unwrap().ends_with("3.shard");
    let shard = before.iter().find(is_fourth).unwrap();
    let mut bytes = fs::read(shard).unwrap();
    bytes[500] ^= 1;
    fs::write(shard, bytes).unwrap();

    let output = run(2, dir.path(), &["1"]);
    let errors = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(1));
    assert!(errors.contains(shard.to_str().unwrap()), "{errors}");
    assert!(
        errors.contains("the board stays at generation 0"),
        "{errors}"
    );
    assert_eq!(files(&dir), before);
}

#[test]
fn bad_arguments_are_reported_once() {
    let dir = tempfile::tempdir().unwrap();
    for (arguments, message) in [
        (&[][..], "usage:"),
        (&["many"], "\"many\" is not a whole number"),
        (&["1"], "there is no board here"),
    ] {
        let output = run(2, dir.path(), arguments);
        let errors = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(1));
        assert_eq!(errors.matches(message).count(), 1, "{errors}");
    }
}
