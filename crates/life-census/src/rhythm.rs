//! Finding a period in a series of populations.

use std::num::Wrapping;

/// A population that repeats, or that gains as many cells in each period as in the one before.
///
/// The gain may depend on the phase in which it is measured. A gun of lightweight spaceships, which
/// have 9 and 12 cells by turns, gains 9 from one even generation to the next period, and 12 from an
/// odd one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rhythm {
    /// In entries of the series.
    pub(crate) period: u64,
    pub(crate) grows: bool,
}

impl Rhythm {
    /// The shortest period of the whole series, if that holds at least three of them.
    ///
    /// With period `p`, `series[t] - 2 * series[t + p] + series[t + 2 * p]` is 0 for every `t`. So
    /// the same sum of the polynomial hashes of three stretches of the series is 0 too, and that
    /// rules out a wrong period in constant time.
    pub(crate) fn of(series: &[u64]) -> Option<Rhythm> {
        const BASE: Wrapping<u64> = Wrapping(0x9e37_79b9_7f4a_7c15);

        // Entry `n` is the sum of `series[t] * BASE^t` for all `t` below `n`.
        let mut sums = vec![Wrapping(0)];
        let mut power = Wrapping(1);
        for (index, &population) in series.iter().enumerate() {
            sums.push(sums[index] + Wrapping(population) * power);
            power *= BASE;
        }
        let mut power = Wrapping(1);
        (1..series.len().div_ceil(3)).find_map(|period| {
            power *= BASE;
            let length = series.len() - 2 * period;
            let [first, second, third] =
                [0, period, 2 * period].map(|t| sums[t + length] - sums[t]);
            let may_fit = first * power * power + third == Wrapping(2) * second * power;
            may_fit.then(|| Rhythm::with_period(series, period))?
        })
    }

    /// The rhythm of a series that has this period, and either repeats or grows in every phase.
    fn with_period(series: &[u64], period: usize) -> Option<Rhythm> {
        let gain = |t: usize| series[t + period].checked_sub(series[t]);
        let grows = gain(0)? > 0;
        let fits = (0..series.len() - 2 * period).all(|t| {
            gain(t).is_some_and(|gain| (gain > 0) == grows) && gain(t) == gain(t + period)
        });
        fits.then_some(Rhythm {
            period: period as u64,
            grows,
        })
    }
}

/// A run's latest populations, in bounded memory.
#[derive(Default)]
pub(crate) struct History {
    series: Vec<u64>,
}

impl History {
    const MOST: usize = 1 << 21;

    pub(crate) fn push(&mut self, population: u64) {
        if self.series.len() == History::MOST {
            self.series.drain(..History::MOST / 2);
        }
        self.series.push(population);
    }

    /// The rhythm of the whole run, or else of its later half, on at least `fewest` entries.
    pub(crate) fn rhythm(&self, fewest: usize) -> Option<Rhythm> {
        [&self.series[..], &self.series[self.series.len() / 2..]]
            .into_iter()
            .filter(|series| series.len() >= fewest)
            .find_map(Rhythm::of)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hashing_rules_out_no_true_period() {
        let mut found = 0;
        for number in 0..3_usize.pow(8) {
            let digit = |t: u32| (number / 3_usize.pow(t) % 3) as u64;
            for slope in [0, 2] {
                let series: Vec<_> = (0..8).map(|t| digit(t) + slope * u64::from(t)).collect();
                let plain = (1..=2).find_map(|period| Rhythm::with_period(&series, period));
                assert_eq!(Rhythm::of(&series), plain, "{series:?}");
                found += usize::from(plain.is_some());
            }
        }
        assert_eq!(found, 18);
    }

    #[test]
    fn each_phase_may_have_its_own_gain() {
        let rhythm = Rhythm::of(&[9, 12, 18, 24, 27, 36, 36]).unwrap();
        assert_eq!((rhythm.period, rhythm.grows), (2, true));
        assert_eq!(Rhythm::of(&[9, 12, 18, 24, 27, 36]), None);
        assert_eq!(Rhythm::of(&[9, 8, 7, 6, 5]), None);
        assert_eq!(Rhythm::of(&[]), None);
    }
}
