//! Finding a period in a series of populations.

/// A population that changes by the same amount in every period, and does not shrink.
#[derive(Clone, Copy)]
pub(crate) struct Rhythm {
    /// In entries of the series.
    pub(crate) period: u64,
    /// The cells that it gains in each period.
    pub(crate) gain: u64,
}

impl Rhythm {
    pub(crate) fn grows(self) -> bool {
        self.gain > 0
    }

    /// The shortest period of the whole series, if that holds at least three of them.
    ///
    /// The changes of such a series repeat. Their shortest period is their number less their
    /// longest border, which is a start that is also an end, as in Knuth, Morris and Pratt's search.
    pub(crate) fn of(series: &[u64]) -> Option<Rhythm> {
        let changes = series.len().checked_sub(1).filter(|count| *count > 0)?;
        let change = |at: usize| series[at + 1].wrapping_sub(series[at]);
        let (mut borders, mut border) = (vec![0; changes], 0);
        for at in 1..changes {
            while border > 0 && change(at) != change(border) {
                border = borders[border - 1];
            }
            border += usize::from(change(at) == change(border));
            borders[at] = border;
        }
        let period = changes - border;
        (3 * period <= changes && series[period] >= series[0]).then(|| Rhythm {
            period: period as u64,
            gain: series[period] - series[0],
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
