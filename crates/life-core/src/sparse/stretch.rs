//! Running generations for as long as nothing else needs doing.

use super::lattice::Phase;
use super::store::Store;
use super::sweep::Sweep;
use super::wake;
use crate::Error;
use crate::kernel::tile::emptiness_bits;
use crate::kernel::{Circuit, Isa, Job, StepJob};

/// One generation or more, between which no tile is freed or moved and nothing is reported.
pub(super) struct Stretch {
    /// The most that are still to run.
    pub(super) generations: u64,
    /// Tiles stepped so far, and four more for each generation's own cost.
    pub(super) work: u64,
    /// It ends once it has done this much work, or the store has more than this many tiles.
    pub(super) most_work: u64,
    pub(super) most_tiles: usize,
}

impl Stretch {
    /// Counts a generation that has stepped this many tiles, and tells whether another may follow.
    /// With a tile on the rim, each generation has to be checked against the plane's edge.
    #[inline(always)]
    fn goes_on(&mut self, stepped: usize, store: &Store) -> bool {
        self.generations -= 1;
        self.work += stepped as u64 + 4;
        self.generations > 0
            && self.work < self.most_work
            && store.len() <= self.most_tiles
            && !store.index().has_rim()
    }
}

/// Runs a stretch, or until all sleeps. A small pattern's generation takes about as long as
/// entering the engine a few times, so this enters it once for them all.
pub(super) struct StretchJob<'a> {
    pub(super) store: &'a mut Store,
    pub(super) stretch: &'a mut Stretch,
}

impl StepJob for StretchJob<'_> {
    type Output = Result<(), Error>;

    #[inline(always)]
    fn run<I: Isa, C: Circuit>(self, isa: I, circuit: C) -> Result<(), Error> {
        let StretchJob { store, stretch } = self;
        // A sweep leaves the tiles that lack a link at the front, to be swept once they have it.
        let mut left = store.awake();
        loop {
            let phase = !store.phase;
            let (present, next, marks) = store.parts_mut();
            let sweep = Sweep::new(phase, &next.links, &present.cells, marks, &mut next.cells);
            left = sweep.run(isa, circuit, &mut next.awake.slots[..left]);
            if left > 0 {
                store.link_awake(left, phase)?;
                continue;
            }
            left = isa.enter(EndGeneration { store, stretch });
            if left == 0 {
                return Ok(());
            }
        }
    }
}

/// Lists the tiles that a sweep has woken, and makes its generation the present one. Gives the number
/// of tiles to sweep next, or 0 if the stretch is over.
///
/// It needs no circuit, and as a job of its own it is not compiled again for each.
struct EndGeneration<'a> {
    store: &'a mut Store,
    stretch: &'a mut Stretch,
}

impl Job for EndGeneration<'_> {
    type Output = usize;

    #[inline(always)]
    fn run<I: Isa>(self, isa: I) -> usize {
        let EndGeneration { store, stretch } = self;
        let phase = !store.phase;
        let bits = emptiness_bits(phase == Phase::Shifted);
        let (present, next, marks) = store.parts_mut();
        let stepped = next.awake.len;
        // An edited tile cannot come back by itself in two generations, even if all else does.
        present.awake.mark(wake::SET, marks);
        let woken = &mut present.awake.slots;
        let awake = if wake::is_worth_scanning(marks.len(), stepped) {
            wake::scan(isa, marks, bits, woken)
        } else {
            wake::follow(next.awake.members(), &next.links, marks, bits, woken)
        };
        present.awake.len = awake;
        next.awake.len = 0;
        store.phase = phase;
        if stretch.goes_on(stepped, store) {
            awake
        } else {
            0
        }
    }
}
