//! Steps a [`StreamGrid`] on many machines that share its folder.
//!
//! ```text
//! mpirun -n 16 life-mpi FOLDER GENERATIONS [MEBIBYTES]
//! ```
//!
//! Rank 0 holds the board's lock, and begins and commits each pass. Rank `r` of `n` runs jobs
//! `r`, `r + n` and so on. No cell travels over MPI: only each pass's id and number of jobs,
//! and whether they went well.

use std::error::Error;
use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

use life_core::StreamGrid;
use life_core::stream::{PassId, run_job};
use mpi::collective::SystemOperation;
use mpi::topology::SimpleCommunicator;
use mpi::traits::{Communicator, CommunicatorCollectives, Root};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const USAGE: &str = "usage: mpirun -n RANKS life-mpi FOLDER GENERATIONS [MEBIBYTES a rank]";
const LEADER: mpi::Rank = 0;
/// The status with which Rust ends a program that panics.
const PANICKED: i32 = 101;

struct Arguments {
    folder: PathBuf,
    generations: u64,
    /// In bytes, for each rank.
    memory_limit: Option<usize>,
}

impl Arguments {
    fn parse(words: &[OsString]) -> Result<Arguments> {
        let ([folder, generations] | [folder, generations, _]) = words else {
            return Err(USAGE.into());
        };
        let number = |word: &OsString| {
            let parsed = word.to_str().and_then(|text| text.parse::<u64>().ok());
            parsed.ok_or_else(|| format!("{word:?} is not a whole number; {USAGE}"))
        };
        let bytes = |mebibytes: u64| mebibytes.saturating_mul(1 << 20).try_into();
        let mebibytes = words.get(2).map(number).transpose()?;
        Ok(Arguments {
            folder: folder.into(),
            generations: number(generations)?,
            memory_limit: mebibytes.map(|limit| bytes(limit).unwrap_or(usize::MAX)),
        })
    }
}

/// What the leader tells the others of a pass.
#[derive(Clone, Copy)]
struct Work {
    pass: PassId,
    jobs: usize,
}

/// Gives every rank the leader's `work`. `None` ends the run.
fn announce(world: &SimpleCommunicator, work: Option<Work>) -> Option<Work> {
    let mut message = work.map_or([0; 3], |work| [1, work.pass.into(), work.jobs as u64]);
    world.process_at_rank(LEADER).broadcast_into(&mut message);
    let [present, pass, jobs] = message;
    (present == 1).then(|| Work {
        pass: pass.into(),
        jobs: jobs as usize,
    })
}

/// Runs this rank's jobs, waits for the other ranks, and returns how many ranks failed.
fn share(world: &SimpleCommunicator, arguments: &Arguments, work: Work) -> u32 {
    let (rank, ranks) = (world.rank() as usize, world.size() as usize);
    let mut jobs = (rank..work.jobs).step_by(ranks);
    let result = jobs.try_for_each(|job| run_job(&arguments.folder, work.pass, job));
    if let Err(error) = &result {
        eprintln!("life-mpi: rank {rank}: {error}");
    }
    let mut failures = 0;
    world.all_reduce_into(
        &u32::from(result.is_err()),
        &mut failures,
        SystemOperation::sum(),
    );
    failures
}

fn lead(world: &SimpleCommunicator, arguments: &Arguments) -> Result<()> {
    let mut board = StreamGrid::open(&arguments.folder)?;
    if let Some(bytes) = arguments.memory_limit {
        board = board.with_memory_limit(bytes);
    }
    let mut left = arguments.generations;
    loop {
        let (generation, population) = (board.generation(), board.population());
        println!("generation {generation}, population {population}");
        if left == 0 {
            return Ok(());
        }
        let pass = board.begin_pass(left)?;
        let work = Work {
            pass: pass.id(),
            jobs: pass.jobs(),
        };
        announce(world, Some(work));
        let failures = share(world, arguments, work);
        if failures > 0 {
            let ranks = world.size();
            let stays = format!("the board stays at generation {generation}");
            return Err(format!("{failures} of {ranks} ranks failed; {stays}").into());
        }
        left -= pass.generations();
        pass.commit()?;
    }
}

fn main() -> ExitCode {
    let Some(universe) = mpi::initialize() else {
        eprintln!("life-mpi: cannot start MPI");
        return ExitCode::FAILURE;
    };
    // Unwinding would finalize MPI, which waits for ranks that are waiting for this one.
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        report(panic);
        SimpleCommunicator::world().abort(PANICKED);
    }));
    let world = universe.world();
    let arguments = Arguments::parse(&std::env::args_os().skip(1).collect::<Vec<_>>());
    if world.rank() != LEADER {
        // Every rank has the same arguments, and the leader alone complains of them.
        while let (Some(work), Ok(arguments)) = (announce(&world, None), &arguments) {
            share(&world, arguments, work);
        }
        return ExitCode::SUCCESS;
    }
    let result = arguments.and_then(|arguments| lead(&world, &arguments));
    announce(&world, None);
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("life-mpi: {error}");
            ExitCode::FAILURE
        }
    }
}
