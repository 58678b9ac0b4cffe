//! Seeded soups, and running many of them.

use std::fmt::Write;
use std::ops::{ControlFlow, Range};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use life_core::{Error, Progress, Rule, SparseGrid};

use crate::settler::{Budget, Settler, working_copy};
use crate::{Census, Symmetry, apgcode};

const DEFAULT_LIMIT: u64 = 100_000;
/// A soup may average this many cells up to its limit, or up to the default limit if that is more.
const MEAN_POPULATION: u64 = 2500;
/// For each board and each list of cells of one soup, in bytes.
const MEMORY_LIMIT: usize = 32 << 20;

/// Settles [soups](crate::soup) of one rule and one [`Symmetry`], and counts what they leave.
///
/// No soup can hang it. A soup is counted as [unsettled](Census::unsettled) when it reaches any of
/// these bounds:
///
/// - 100,000 generations, or the [limit](Self::limit) that you set.
/// - 250 million for the populations of all its generations added up, or 2,500 times the limit if
///   that is more.
/// - 32 MiB for one board, or for one list of its cells.
///
/// With the `parallel` feature it uses the current rayon pool. The census is the same on any
/// number of threads.
///
/// # Examples
///
/// ```
/// use life_census::Search;
/// use life_census::life_core::Rule;
///
/// let census = Search::new(Rule::LIFE)?.run("shared", 0..100)?;
/// assert_eq!(census.soups(), 100);
/// assert!(census.count("xs4_33") > census.count("xq4_153"));
/// println!("{census}");
/// # Ok::<(), life_census::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Search {
    blank: SparseGrid,
    limit: u64,
    symmetry: Symmetry,
}

impl Search {
    /// A search of plain soups, with a limit of 100,000 generations.
    ///
    /// # Errors
    ///
    /// [`Error::BirthOnZero`] if the rule has B0, or [`Error::Invalid`] if it is not isotropic.
    pub fn new(rule: Rule) -> Result<Search, Error> {
        let board = SparseGrid::new().with_memory_limit(MEMORY_LIMIT);
        Ok(Search {
            blank: working_copy(&board.with_rule(rule)?)?,
            limit: DEFAULT_LIMIT,
            symmetry: Symmetry::C1,
        })
    }

    /// The rule of its soups.
    pub fn rule(&self) -> Rule {
        self.blank.rule()
    }

    /// Sets the generations that each soup has to settle in.
    ///
    /// # Examples
    ///
    /// ```
    /// let seeds = life_census::Search::new("B2/S".parse()?)?.limit(100);
    /// let census = seeds.run("bang", 0..2)?;
    /// assert_eq!(census.unsettled().1, ["bang0", "bang1"]);
    /// # Ok::<(), life_census::Error>(())
    /// ```
    #[must_use]
    pub fn limit(mut self, generations: u64) -> Search {
        self.limit = generations;
        self
    }

    /// Sets the symmetry of its soups.
    ///
    /// # Examples
    ///
    /// ```
    /// let search = life_census::Search::new("B3/S23".parse()?)?.symmetry("D8_1".parse()?);
    /// let census = search.run("demo", 0..100)?;
    /// assert!(census.iter().any(|(code, _)| census.name(code) == Some("dead spark coil")));
    /// # Ok::<(), life_census::Error>(())
    /// ```
    #[must_use]
    pub fn symmetry(mut self, symmetry: Symmetry) -> Search {
        self.symmetry = symmetry;
        self
    }

    /// The census of the soups whose seeds are `prefix` followed by each of `numbers`.
    ///
    /// # Errors
    ///
    /// [`Error::MemoryLimit`] if the system refuses memory for a board, or [`Error::Invalid`] if a
    /// count would pass `u64::MAX`.
    pub fn run(&self, prefix: &str, numbers: Range<u64>) -> Result<Census, Error> {
        self.run_with(prefix, numbers, &mut |_| ControlFlow::Continue(()))
    }

    /// As [`run`](Self::run), and tells `progress` how many soups are done: on the calling thread,
    /// after each soup that this thread has settled, and at the end if more are done by then.
    ///
    /// After `Break` the other threads finish the soups that they have begun. The census is then
    /// that of exactly the first [`soups`](Census::soups) numbers, so a search can go on from there.
    ///
    /// # Errors
    ///
    /// As [`run`](Self::run).
    ///
    /// # Examples
    ///
    /// ```
    /// use std::ops::ControlFlow;
    ///
    /// let search = life_census::Search::new("B3/S23".parse()?)?;
    /// let census = search.run_with("demo", 0..u64::MAX, &mut |progress| match progress.done {
    ///     ..50 => ControlFlow::Continue(()),
    ///     _ => ControlFlow::Break(()),
    /// })?;
    /// assert_eq!(census, search.run("demo", 0..census.soups())?);
    /// # Ok::<(), life_census::Error>(())
    /// ```
    pub fn run_with(
        &self,
        prefix: &str,
        numbers: Range<u64>,
        progress: &mut dyn FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Census, Error> {
        let total = numbers.end.saturating_sub(numbers.start);
        let queue = Queue {
            next: numbers.start.into(),
            end: numbers.end,
            done: 0.into(),
        };
        let (mut told, mut flow) = (0, ControlFlow::Continue(()));
        let mut own_share = || {
            self.work(prefix, &queue, &mut |done| {
                (told, flow) = (done, progress(Progress::new(done, total)));
                flow
            })
        };
        #[cfg(not(feature = "parallel"))]
        let census = own_share()?;
        #[cfg(feature = "parallel")]
        let census = match total {
            0 | 1 => own_share()?,
            _ => self.share(prefix, &queue, &mut own_share)?,
        };
        if flow.is_continue() && told < total {
            let _ = progress(Progress::new(total, total));
        }
        Ok(census)
    }

    /// Does `own_share` on this thread, while the rest of the pool works on the same queue.
    #[cfg(feature = "parallel")]
    fn share(
        &self,
        prefix: &str,
        queue: &Queue,
        own_share: &mut dyn FnMut() -> Result<Census, Error>,
    ) -> Result<Census, Error> {
        let mut shares: Vec<_> = (1..life_core::thread_count()).map(|_| None).collect();
        if shares.is_empty() {
            return own_share();
        }
        let caller = std::thread::current().id();
        let mut census = rayon::in_place_scope(|scope| {
            for share in &mut shares {
                // While a large board waits for the pool, its thread takes other jobs. With one of
                // these, the caller would hear no more progress.
                scope.spawn(|_| {
                    *share = (std::thread::current().id() != caller)
                        .then(|| self.work(prefix, queue, &mut |_| ControlFlow::Continue(())));
                });
            }
            own_share()
        })?;
        (shares.into_iter().flatten()).try_for_each(|share| census.merge(&share?))?;
        Ok(census)
    }

    /// Settles soups until the queue is empty or `after_each` breaks.
    fn work(
        &self,
        prefix: &str,
        queue: &Queue,
        after_each: &mut dyn FnMut(u64) -> ControlFlow<()>,
    ) -> Result<Census, Error> {
        let _closer = Closer(queue);
        let budget = Budget {
            generations: self.limit,
            work: self
                .limit
                .max(DEFAULT_LIMIT)
                .saturating_mul(MEAN_POPULATION),
        };
        let mut settler = Settler::new(&self.blank)?;
        let mut census = Census::new(self.rule()).with_symmetry(self.symmetry)?;
        let mut seed = prefix.to_string();
        while let Some(number) = queue.take() {
            seed.truncate(prefix.len());
            write!(seed, "{number}").map_err(Error::other)?;
            settler.table.trim();
            let sown = self.symmetry.sow(&mut settler.board, &seed);
            match sown.and_then(|()| settler.run(budget, &mut |_| ControlFlow::Continue(()))) {
                Ok(Some(findings)) => {
                    let growing: Vec<String> = (findings.growers.iter())
                        .map(|grower| apgcode::growing(grower.period))
                        .collect();
                    let mut apgcodes = Vec::with_capacity(2 * findings.clusters.len());
                    apgcodes.extend(growing.iter().map(String::as_str));
                    for cluster in findings.clusters {
                        (settler.table)
                            .for_each_object(cluster, &mut |_, code| apgcodes.push(code));
                    }
                    census.add_apgcodes(&seed, Some(&apgcodes))?;
                }
                Ok(None) => census.add_apgcodes(&seed, None)?,
                // What the system refuses says nothing of the soup.
                Err(error @ Error::MemoryLimit { .. }) if !error.is_out_of_memory() => {
                    census.add_apgcodes(&seed, None)?
                }
                Err(error) => return Err(error),
            }
            if after_each(queue.done.fetch_add(1, Relaxed) + 1).is_break() {
                break;
            }
        }
        Ok(census)
    }
}

/// The numbers that no thread has taken yet.
struct Queue {
    next: AtomicU64,
    end: u64,
    done: AtomicU64,
}

impl Queue {
    fn take(&self) -> Option<u64> {
        let after = |number: u64| (number < self.end).then(|| number + 1);
        self.next.fetch_update(Relaxed, Relaxed, after).ok()
    }
}

/// Empties the queue when a thread leaves it, be that by a break, an error or a panic.
struct Closer<'a>(&'a Queue);

impl Drop for Closer<'_> {
    fn drop(&mut self) {
        self.0.next.store(self.0.end, Relaxed);
    }
}
