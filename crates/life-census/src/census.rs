//! Counting the objects of many soups.

use std::cmp::Reverse;
use std::fmt;

use hashbrown::HashMap;
use life_core::{Error, Rule};

use crate::{Ash, Object, Symmetry, names};

/// The seeds that are kept for each object.
pub(crate) const SAMPLES: usize = 5;
/// The seeds that are kept of soups that did not settle.
pub(crate) const UNSETTLED_SAMPLES: usize = 1000;

/// How often something was seen, and the first of the seeds that gave it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tally {
    pub(crate) count: u64,
    /// In the order of [`rank`], and none twice.
    pub(crate) seeds: Vec<String>,
}

/// Shorter seeds come first, so that those with one prefix are in the order of their numbers.
pub(crate) fn rank(seed: &str) -> (usize, &str) {
    (seed.len(), seed)
}

impl Tally {
    fn add<'a>(&mut self, count: u64, seeds: impl IntoIterator<Item = &'a str>, most: usize) {
        self.count += count;
        for seed in seeds {
            if (self.seeds.get(most - 1)).is_none_or(|last| rank(seed) < rank(last))
                && let Err(at) = self
                    .seeds
                    .binary_search_by_key(&rank(seed), |known| rank(known))
            {
                self.seeds.insert(at, seed.into());
                self.seeds.truncate(most);
            }
        }
    }

    fn merge(&mut self, other: &Tally, most: usize) {
        self.add(other.count, other.seeds.iter().map(String::as_str), most);
    }
}

/// How often each object was left by some soups of one rule and one symmetry.
///
/// It is the same whatever the order in which soups are added and censuses merged. A soup that
/// is added twice counts twice. It displays as a table, and the `serde` feature stores it.
///
/// # Examples
///
/// ```
/// use life_census::life_core::Rule;
/// use life_census::{Census, settle, soup};
///
/// let mut census = Census::new(Rule::LIFE);
/// for seed in ["shared0", "shared1"] {
///     census.add(seed, settle(&soup(seed), 100_000)?.as_ref())?;
/// }
/// assert_eq!(census.iter().next(), Some(("xs4_33", 14)));
/// assert_eq!(census.samples("xs6_356"), ["shared1"]);
/// # Ok::<(), life_census::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Census {
    pub(crate) rule: Rule,
    pub(crate) symmetry: Symmetry,
    pub(crate) soups: u64,
    /// The sum of all objects' counts. While it fits, so does each of them.
    pub(crate) total: u64,
    pub(crate) objects: HashMap<String, Tally>,
    pub(crate) unsettled: Tally,
}

impl Census {
    /// An empty census of plain soups. For symmetric ones, follow with
    /// [`with_symmetry`](Self::with_symmetry).
    pub fn new(rule: Rule) -> Census {
        Census {
            rule,
            symmetry: Symmetry::C1,
            soups: 0,
            total: 0,
            objects: HashMap::new(),
            unsettled: Tally::default(),
        }
    }

    /// The rule of its soups.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// The symmetry of its soups.
    pub fn symmetry(&self) -> Symmetry {
        self.symmetry
    }

    /// Makes it a census of soups with this symmetry.
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`] if it already counts soups.
    ///
    /// # Examples
    ///
    /// ```
    /// use life_census::{Census, Symmetry, settle};
    ///
    /// let symmetry: Symmetry = "D2_x".parse()?;
    /// let mut census = Census::default().with_symmetry(symmetry)?;
    /// census.add("abc", settle(&symmetry.soup("abc"), 100_000)?.as_ref())?;
    /// assert!(census.merge(&Census::default()).is_err());
    /// # Ok::<(), life_census::Error>(())
    /// ```
    pub fn with_symmetry(mut self, symmetry: Symmetry) -> Result<Census, Error> {
        if self.soups > 0 {
            return Err(Error::invalid(format!(
                "a census that already counts soups of symmetry {} cannot be given symmetry {symmetry}",
                self.symmetry
            )));
        }
        self.symmetry = symmetry;
        Ok(self)
    }

    /// Counts one soup and its objects. `None` is a soup that did not settle.
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`] for an ash of another rule, or if a count would pass `u64::MAX`.
    pub fn add(&mut self, seed: &str, ash: Option<&Ash>) -> Result<(), Error> {
        ash.map_or(Ok(()), |ash| self.check_rule("an ash", ash.rule()))?;
        let apgcodes: Option<Vec<_>> =
            ash.map(|ash| ash.objects().iter().map(Object::apgcode).collect());
        self.add_apgcodes(seed, apgcodes.as_deref())
    }

    pub(crate) fn add_apgcodes(
        &mut self,
        seed: &str,
        apgcodes: Option<&[&str]>,
    ) -> Result<(), Error> {
        self.grow(1, apgcodes.map_or(0, |all| all.len() as u64))?;
        let Some(apgcodes) = apgcodes else {
            self.unsettled.add(1, [seed], UNSETTLED_SAMPLES);
            return Ok(());
        };
        for &apgcode in apgcodes {
            self.objects
                .entry_ref(apgcode)
                .or_default()
                .add(1, [seed], SAMPLES);
        }
        Ok(())
    }

    /// Adds all the soups of another census, such as one of other seeds from another machine.
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`] if it has another rule or symmetry, or if a count would pass `u64::MAX`.
    ///
    /// # Examples
    ///
    /// ```
    /// let search = life_census::Search::new("B3/S23".parse()?)?;
    /// let mut census = search.run("demo", 10..30)?;
    /// census.merge(&search.run("demo", 0..10)?)?;
    /// assert_eq!(census, search.run("demo", 0..30)?);
    /// # Ok::<(), life_census::Error>(())
    /// ```
    pub fn merge(&mut self, other: &Census) -> Result<(), Error> {
        self.check_rule("a census", other.rule)?;
        if other.symmetry != self.symmetry {
            return Err(Error::invalid(format!(
                "a census of symmetry {} cannot be added to a census of symmetry {}",
                other.symmetry, self.symmetry
            )));
        }
        self.grow(other.soups, other.total)?;
        self.unsettled.merge(&other.unsettled, UNSETTLED_SAMPLES);
        for (apgcode, tally) in &other.objects {
            self.objects
                .entry_ref(apgcode)
                .or_default()
                .merge(tally, SAMPLES);
        }
        Ok(())
    }

    fn check_rule(&self, what: &str, rule: Rule) -> Result<(), Error> {
        if rule == self.rule {
            return Ok(());
        }
        Err(Error::invalid(format!(
            "{what} of rule {rule} cannot be added to a census of rule {}",
            self.rule
        )))
    }

    fn grow(&mut self, soups: u64, objects: u64) -> Result<(), Error> {
        (self.soups, self.total) = (self.soups.checked_add(soups))
            .zip(self.total.checked_add(objects))
            .ok_or_else(|| Error::invalid("the census would pass 2^64 - 1 soups or objects"))?;
        Ok(())
    }

    /// How many soups it counts, settled or not.
    pub fn soups(&self) -> u64 {
        self.soups
    }

    /// How many of this object the soups left.
    pub fn count(&self, apgcode: &str) -> u64 {
        self.objects.get(apgcode).map_or(0, |tally| tally.count)
    }

    /// Each apgcode with its count, the most common first, and ties in ASCII order. It sorts them.
    pub fn iter(&self) -> impl Iterator<Item = (&str, u64)> {
        let mut counts: Vec<_> = (self.objects.iter())
            .map(|(apgcode, tally)| (apgcode.as_str(), tally.count))
            .collect();
        counts.sort_unstable_by_key(|&(apgcode, count)| (Reverse(count), apgcode));
        counts.into_iter()
    }

    /// The [name](Object::name) of an object with this code in this census's rule.
    pub fn name(&self, apgcode: &str) -> Option<&'static str> {
        names::name(self.rule, apgcode)
    }

    /// Up to five seeds whose soups leave this object: the shortest, then the first in byte order.
    pub fn samples(&self, apgcode: &str) -> &[String] {
        self.objects.get(apgcode).map_or(&[], |tally| &tally.seeds)
    }

    /// How many soups did not settle, and up to 1,000 of their seeds, chosen as for
    /// [`samples`](Self::samples).
    pub fn unsettled(&self) -> (u64, &[String]) {
        (self.unsettled.count, &self.unsettled.seeds)
    }
}

/// A census of no soups in Conway's rule.
impl Default for Census {
    fn default() -> Census {
        Census::new(Rule::LIFE)
    }
}

/// A line of totals, a row for each object with its count, code, name and first sample, and a
/// line for the soups that did not settle, if there are any. Control characters in seeds are escaped.
impl fmt::Display for Census {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        /// One long code should not push every name off the screen.
        const WIDEST: usize = 24;

        let plural = |count: u64| if count == 1 { "" } else { "s" };
        let Census {
            rule, soups, total, ..
        } = *self;
        let symmetry = match self.symmetry {
            Symmetry::C1 => String::new(),
            other => format!(" with symmetry {other}"),
        };
        writeln!(
            f,
            "{soups} soup{} of {rule}{symmetry} left {total} object{}",
            plural(soups),
            plural(total)
        )?;
        let mut rows = vec![("count".to_string(), "apgcode", "name", "sample".to_string())];
        rows.extend(self.iter().map(|(apgcode, count)| {
            let sample = self
                .samples(apgcode)
                .first()
                .map_or(String::new(), |seed| printable(seed));
            (
                count.to_string(),
                apgcode,
                self.name(apgcode).unwrap_or(""),
                sample,
            )
        }));
        let [counts, codes, names] = rows.iter().fold([0; 3], |[counts, codes, names], row| {
            [
                row.0.len().max(counts),
                row.1.len().min(WIDEST).max(codes),
                row.2.len().max(names),
            ]
        });
        for (count, apgcode, name, sample) in rows.iter().filter(|_| total > 0) {
            writeln!(
                f,
                "{count:>counts$}  {apgcode:codes$}  {name:names$}  {sample}"
            )?;
        }
        let (count, seeds) = self.unsettled();
        if count > 0 {
            let shown: Vec<_> = seeds.iter().take(SAMPLES).map(|it| printable(it)).collect();
            let more = if count > shown.len() as u64 {
                ", ..."
            } else {
                ""
            };
            writeln!(f, "{count} did not settle: {}{more}", shown.join(", "))?;
        }
        Ok(())
    }
}

/// A seed may be any text, but must not start a row of its own or steer a terminal.
fn printable(seed: &str) -> String {
    let mut text = String::new();
    for character in seed.chars() {
        match character.is_control() {
            true => text.extend(character.escape_debug()),
            false => text.push(character),
        }
    }
    text
}
