//! A step's use of rayon's pool.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::mpsc;

use life_automata::life_core::{Rect, Run};
use life_automata::{Surface, World};
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::model::{Random, runs};

fn pool(threads: usize) -> ThreadPool {
    ThreadPoolBuilder::new()
        .num_threads(threads)
        .build()
        .unwrap()
}

/// A world that is large enough to be shared, with cells in every row.
fn large(rule: &str) -> World {
    let mut world = World::new(rule.parse().unwrap(), Surface::torus(1500, 1499).unwrap()).unwrap();
    let random = &mut Random(1);
    let run = |y| {
        (
            Run {
                x: random.pick(&[0, 3, 1490]),
                y,
                len: 1 + random.below(9) as u64,
            },
            1,
        )
    };
    world
        .set_runs(&(0..1499).map(run).collect::<Vec<_>>())
        .unwrap();
    world
}

fn stepped(mut world: World) -> Vec<(Run, u8)> {
    world.advance(2).unwrap();
    runs(&world, Rect::ALL)
}

const _: () = {
    const fn can_be_shared<T: Send + Sync>() {}
    can_be_shared::<(World, life_automata::Field<u8>, life_automata::Error)>();
};

#[test]
fn the_cells_do_not_depend_on_the_threads() {
    for rule in ["R3,C3,S9-20,B10-16", "R1,C2,S2-5,B3-4,NL", "WireWorld"] {
        let [one, three] = [1, 3].map(|threads| pool(threads).install(|| stepped(large(rule))));
        assert!(one == three && !one.is_empty(), "{rule}");
    }
}

#[test]
fn a_step_neither_waits_for_a_busy_pool_nor_runs_its_jobs() {
    static HAS_RUN: AtomicBool = AtomicBool::new(false);
    let (release, blocked) = mpsc::channel::<()>();
    let (has_started, started) = mpsc::channel();
    let pool = pool(2);
    pool.spawn(move || {
        has_started.send(()).unwrap();
        let _ = blocked.recv();
    });
    started.recv().unwrap();
    pool.install(|| {
        rayon::spawn(|| HAS_RUN.store(true, SeqCst));
        assert!(!stepped(large("WireWorld")).is_empty());
        assert!(!HAS_RUN.load(SeqCst));
    });
    drop(release);
}
