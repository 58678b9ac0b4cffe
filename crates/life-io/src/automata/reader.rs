//! Reading a file into a [`World`].

use std::io::Read;
use std::path::{Path, PathBuf};

use life_automata::{Automaton, Surface, World};
use life_core::Rect;

use super::{load, rules};
use crate::{Error, Format, Limits, Metadata, Pattern};

/// Reads a world from text or bytes. The content decides the format.
///
/// # Errors
///
/// As [`Reader::read`]. No rule file is opened.
///
/// # Examples
///
/// ```
/// let mut brain = life_io::automata::parse("x = 2, y = 2, rule = /2/3\n2A$2B!")?;
/// brain.advance(100)?;
/// assert_eq!([brain.get(0, -100), brain.get(0, -99)], [1, 2]);
/// # Ok::<(), life_io::Error>(())
/// ```
pub fn parse(text: impl AsRef<[u8]>) -> Result<World, Error> {
    Ok(Reader::new().read(text.as_ref())?.0)
}

/// Reads a world from a file, which may be compressed with gzip.
///
/// # Errors
///
/// As [`Reader::open`].
///
/// # Examples
///
/// ```
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("bottle.rle");
/// std::fs::write(&path, "x = 3, y = 3, rule = B3/S23:K20*,10\nbo$2bo$3o!")?;
/// let mut glider = life_io::automata::open(&path)?;
/// glider.advance(1000)?;
/// assert_eq!(glider.population(), 5);
/// # Ok::<(), life_io::Error>(())
/// ```
pub fn open(path: impl AsRef<Path>) -> Result<World, Error> {
    Ok(Reader::new().open(path)?.0)
}

/// Reads worlds with rule folders, limits, a rule or a surface of your choice.
///
/// Reading takes time in proportion to the input and the live runs. Macrocell is never expanded.
///
/// # Examples
///
/// ```
/// use life_io::automata::Reader;
///
/// let reader = Reader::new().with_automaton("WireWorld".parse()?);
/// let (wire, metadata) = reader.read("#N Wire\nx = 5, y = 1\nBA3C!".as_bytes())?;
/// assert_eq!((wire.population(), metadata.name.as_deref()), (5, Some("Wire")));
/// # Ok::<(), life_io::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Reader {
    limits: Limits,
    folders: Vec<PathBuf>,
    automaton: Option<Automaton>,
    surface: Option<Surface>,
}

impl Reader {
    /// A reader with no rule folder and the default [`Limits`].
    pub fn new() -> Reader {
        Reader::default()
    }

    /// Reads within these limits.
    #[must_use]
    pub fn limits(self, limits: Limits) -> Reader {
        Reader { limits, ..self }
    }

    /// Adds a folder in which to look for `NAME.rule`. The pattern file's own folder is searched
    /// first, and then the added ones in order.
    #[must_use]
    pub fn rule_folder(mut self, path: impl AsRef<Path>) -> Reader {
        self.folders.push(path.as_ref().into());
        self
    }

    /// Gives every world this rule. The rule that a file names is then not looked for, but the
    /// file's surface is kept.
    #[must_use]
    pub fn with_automaton(self, automaton: Automaton) -> Reader {
        let automaton = Some(automaton);
        Reader { automaton, ..self }
    }

    /// Gives every world this surface, with the cells placed as by [`Pattern::with_topology`].
    #[must_use]
    pub fn with_surface(self, surface: Surface) -> Reader {
        let surface = Some(surface);
        Reader { surface, ..self }
    }

    /// Reads a world, and the file's name, author and comments, from any source.
    ///
    /// # Errors
    ///
    /// As [`life_io::Reader::read`](crate::Reader::read) and [`to_world`](Self::to_world).
    pub fn read(&self, source: impl Read) -> Result<(World, Metadata), Error> {
        self.finish(Contents::read(
            &crate::Reader::new().limits(self.limits),
            source,
        )?)
    }

    /// Reads a file, and looks for its rule file beside it first.
    ///
    /// # Errors
    ///
    /// As [`read`](Self::read), with the path of the file or of the rule file.
    pub fn open(&self, path: impl AsRef<Path>) -> Result<(World, Metadata), Error> {
        self.finish(Contents::open(
            &crate::Reader::new().limits(self.limits),
            path,
        )?)
    }

    /// Makes a world from a file's contents, finding its rule on the way. [`Contents`] has an
    /// example.
    ///
    /// # Errors
    ///
    /// By [`kind`](Error::kind):
    ///
    /// - `Unsupported` if the rule is not found, or is of a family that cannot be run.
    /// - `Invalid` for a fault in the rule or its file, a state past the rule's last, or cells off
    ///   the surface.
    /// - `Limit` past [`Limits::memory`].
    pub fn to_world(&self, contents: &Contents) -> Result<World, Error> {
        let pattern = &contents.0;
        let load = || {
            let automaton = match &self.automaton {
                Some(automaton) => automaton.clone(),
                None => self.automaton_of(pattern)?,
            };
            load::world(pattern, automaton, self.surface, &self.limits)
        };
        load().map_err(|error| error.in_file(pattern.path.as_deref()))
    }

    /// Reads a rule as a file spells it, with the surface that its suffix gives if it has one.
    ///
    /// # Errors
    ///
    /// `Unsupported` if the rule is not found, or is of a family that cannot be run. `Invalid` for
    /// a fault in the text or in the rule file.
    ///
    /// # Examples
    ///
    /// ```
    /// let (brain, surface) = life_io::automata::Reader::new().parse_rule("Brian's Brain:S50")?;
    /// assert_eq!((brain.states(), surface.unwrap().width()), (3, Some(50)));
    /// # Ok::<(), life_io::Error>(())
    /// ```
    pub fn parse_rule(&self, text: &str) -> Result<(Automaton, Option<Surface>), Error> {
        let (rule, surface) = match text.split_once(':') {
            Some((rule, suffix)) => (rule, Some(rules::surface(suffix)?)),
            None => (text, None),
        };
        Ok((rules::find(rule.trim(), None, &self.folders)?, surface))
    }

    fn automaton_of(&self, pattern: &Pattern) -> Result<Automaton, Error> {
        let (None, Some(text)) = (pattern.universe.replacement, pattern.rule_text()) else {
            return Ok(pattern.rule()?.into());
        };
        let rule = text.split(':').next().unwrap_or(text).trim();
        let beside = pattern.path.as_deref().and_then(Path::parent);
        let folders = beside.map(Path::to_owned).into_iter();
        let folders: Vec<_> = folders.chain(self.folders.iter().cloned()).collect();
        let found = rules::find(rule, pattern.universe.rule_file.as_ref(), &folders);
        // An error in a rule file has a place of its own.
        found.map_err(|error| match error.path() {
            Some(_) => error,
            None => pattern.universe.blame(error),
        })
    }

    fn finish(&self, contents: Contents) -> Result<(World, Metadata), Error> {
        Ok((self.to_world(&contents)?, contents.0.metadata))
    }
}

/// What a file of any number of states holds, before its rule is looked for.
///
/// It lets a program read its input once, and then choose between life-core's faster boards and a
/// [`World`].
///
/// # Examples
///
/// A converter for every file. A `World` is needed if a cell has a state past 1, and also if the
/// cells suit life-core but the rule or the surface does not:
///
/// ```
/// use life_io::automata::{self, Contents};
/// use life_io::{Error, Format, Hint, Pattern};
///
/// fn convert(text: &str, format: Format) -> Result<String, Error> {
///     let contents = Contents::read(&life_io::Reader::new(), text.as_bytes())?;
///     match contents.pattern().map(Pattern::to_stepper) {
///         Some(Ok(board)) => life_io::to_string(&board, format),
///         Some(Err(error)) if error.hint() != Some(Hint::UseAutomata) => Err(error),
///         _ => automata::to_string(&automata::Reader::new().to_world(&contents)?, format),
///     }
/// }
///
/// assert_eq!(convert("x = 3, y = 1\n3o!", Format::HashDot)?, "###\n");
/// for brain in ["x = 2, y = 2, rule = /2/3\n2A$2B!\n", "x = 2, y = 2, rule = /2/3\n2A$2A!\n"] {
///     assert_eq!(convert(brain, Format::Rle)?, brain);
/// }
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Contents(Pattern);

impl Contents {
    /// Reads from any source, with the format, symbols and limits of `reader`.
    ///
    /// # Errors
    ///
    /// As [`life_io::Reader::read`](crate::Reader::read), but cells may have any state up to 255.
    pub fn read(reader: &crate::Reader, source: impl Read) -> Result<Contents, Error> {
        reader.keeping_states().read(source).map(Contents)
    }

    /// Reads a file, with the format, symbols and limits of `reader`.
    ///
    /// # Errors
    ///
    /// As [`read`](Self::read), with the path.
    pub fn open(reader: &crate::Reader, path: impl AsRef<Path>) -> Result<Contents, Error> {
        reader.keeping_states().open(path).map(Contents)
    }

    /// The format that it was read from.
    pub fn format(&self) -> Format {
        self.0.format()
    }

    /// Its name, author and comments.
    pub fn metadata(&self) -> &Metadata {
        self.0.metadata()
    }

    /// The name of the `@RULE` that follows the `!` of an RLE file, if there is one.
    ///
    /// That rule runs if the header gives its name, in upper or lower case, or gives no rule. If
    /// the header has a notation or another name, that runs instead, and you may want to warn the
    /// user.
    pub fn attached_rule(&self) -> Option<String> {
        let file = self.0.universe.rule_file.as_ref()?;
        Some(String::from_utf8_lossy(file.name()).into())
    }

    /// The file's surface. That is the one in its rule's suffix if there is one, a box of its own
    /// size for a matrix, and otherwise the plane.
    ///
    /// # Errors
    ///
    /// If the suffix has a fault, or the file is a matrix with no cells.
    pub fn surface(&self) -> Result<Surface, Error> {
        load::surface(&self.0).map_err(|error| error.in_file(self.0.path.as_deref()))
    }

    /// The rectangle that the file declares or spells out, grown to hold every cell that is not in
    /// state 0. It is in the file's coordinates, which on the plane are also the world's.
    pub fn area(&self) -> Rect {
        self.0.extent()
    }

    /// The contents as the two-state pattern that [`life_io::open`](crate::open) gives, or `None`
    /// if any cell has a state past 1. The rule and the surface may still need a [`World`], as the
    /// [type's example](Contents) shows.
    ///
    /// A rule whose name ends in `History` or `Super` is a two-state rule in which the other states
    /// only mark cells. The marks are dropped in reading, so such a file gives `Some`.
    ///
    /// If the header gives no rule and an [attached rule](Self::attached_rule) runs, the pattern's
    /// `rule_text` is that rule's name.
    pub fn pattern(&self) -> Option<&Pattern> {
        self.0.states.is_empty().then_some(&self.0)
    }

    /// Takes the [`pattern`](Self::pattern).
    pub fn into_pattern(self) -> Option<Pattern> {
        self.0.states.is_empty().then_some(self.0)
    }
}

/// What [`Pattern::with_rule`] and [`Pattern::with_topology`] have set is kept.
impl From<Pattern> for Contents {
    fn from(pattern: Pattern) -> Contents {
        Contents(pattern)
    }
}
