//! The figures that LifeWiki gives for an oscillator or a spaceship.

use std::ops::RangeInclusive;

use life_core::{Error, Rule, SparseGrid, Transform};

use crate::cells::{self, CENTRE, Cell};
use crate::envelope::Envelope;
use crate::orbit::Motion;

/// How an object that repeats behaves over one period, from
/// [`Object::statistics`](crate::Object::statistics).
///
/// # Examples
///
/// ```
/// use life_census::identify;
/// use life_census::life_core::SparseGrid;
///
/// let row = SparseGrid::from_cells([(0, 0), (1, 0), (2, 0)])?;
/// let blinker = identify(&row, 100)?.expect("it repeats");
/// let statistics = blinker.statistics()?.expect("it does not grow");
/// assert_eq!((statistics.heat(), statistics.volatility()), (4.0, 0.8));
/// assert_eq!((statistics.modulus(), statistics.populations()), (1, 3..=3));
/// assert_eq!(statistics.rule_range().0.to_string(), "B3i/S2i");
/// # Ok::<(), life_census::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Statistics {
    heat: f64,
    volatility: f64,
    modulus: u64,
    populations: RangeInclusive<u64>,
    rule_range: (Rule, Rule),
}

impl Statistics {
    /// How many cells are born or die in a generation, on average.
    pub fn heat(&self) -> f64 {
        self.heat
    }

    /// Of the cells that ever live, the share that change: 0 for a still life, and 1 for a ship.
    pub fn volatility(&self) -> f64 {
        self.volatility
    }

    /// The fewest generations after which it has its first shape again, perhaps turned, flipped or
    /// moved. It divides the period: a glider has period 4 and modulus 2.
    pub fn modulus(&self) -> u64 {
        self.modulus
    }

    /// The least and the greatest population of any phase.
    pub fn populations(&self) -> RangeInclusive<u64> {
        self.populations.clone()
    }

    /// The isotropic rules with the fewest and with the most births and survivals in which it runs
    /// the same. It also does in every rule between them: one that has all the births and survivals
    /// of the first, and none that the second lacks.
    pub fn rule_range(&self) -> (Rule, Rule) {
        self.rule_range
    }

    /// Steps the board through one period.
    pub(crate) fn measure(board: &mut SparseGrid, motion: Motion) -> Result<Statistics, Error> {
        let rule = board.rule();
        let start = cells::list(board)?;
        let images = Transform::ALL.map(|transform| cells::turned(&start, transform));
        let mut envelope = Envelope::default();
        let mut always_alive = start.clone();
        let mut block_counts = [0_u64; 512];
        let mut modulus = motion.period;
        let (mut least, mut most) = (u64::MAX, 0);
        for age in 0..motion.period {
            let phase = cells::list(board)?;
            cells::for_each_block(&phase, |_, block| block_counts[usize::from(block)] += 1);
            least = least.min(phase.len() as u64);
            most = most.max(phase.len() as u64);
            if (1..modulus).contains(&age)
                && motion.period.is_multiple_of(age)
                && images.contains(&cells::turned(&phase, Transform::Identity))
            {
                modulus = age;
            }
            if !motion.is_moving() {
                envelope.add(board)?;
                always_alive.retain(|cell| board.is_alive(cell.x, cell.y));
            }
            board.step()?;
        }

        let mut changes = 0;
        let mut is_used = [false; 512];
        // Every object has empty space round it.
        is_used[0] = true;
        for (block, count) in (0..).zip(block_counts).filter(|(_, count)| *count > 0) {
            if rule.next(block) != (block & CENTRE != 0) {
                changes += count;
            }
            for transform in Transform::ALL {
                is_used[turned_block(block, transform)] = true;
            }
        }
        let volatility = match envelope.into_cells(board)?.len() {
            _ if motion.is_moving() => 1.0,
            ever_alive => (ever_alive - always_alive.len()) as f64 / ever_alive as f64,
        };
        Ok(Statistics {
            heat: changes as f64 / motion.period as f64,
            volatility,
            modulus,
            populations: least..=most,
            rule_range: (
                Rule::from_fn(|block| is_used[usize::from(block)] && rule.next(block)),
                Rule::from_fn(|block| !is_used[usize::from(block)] || rule.next(block)),
            ),
        })
    }
}

fn turned_block(block: u16, transform: Transform) -> usize {
    let mut turned = 0;
    for bit in (0..9).filter(|bit| block >> bit & 1 == 1) {
        let Cell { x, y } = cells::offset_of(bit);
        let (x, y) = transform.apply(x, y);
        turned |= 1 << (4 - x - 3 * y);
    }
    turned
}
