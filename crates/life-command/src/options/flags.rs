//! The command line, as it was typed.

use std::num::NonZeroU64;
use std::path::PathBuf;

use clap::{ArgGroup, Parser, ValueEnum, ValueHint};
use clap_complete::Shell;
use life_census::Symmetry;
use life_core::{Rect, Transform};
use life_io::Format;

use super::values::{self, area, count, positive_count, scale, size};
pub(crate) use super::values::{Kind, Scale};

const EXAMPLES: &str = "\
Examples:
  life gun.rle -n 2^40 -o later.mc              jump far ahead
  life gun.rle -n 0 -o gun.cells                convert
  life glider.rle --size 20x20 --wrap --watch   play on a torus
  life gun.rle -n 200 -o gun.gif                record a run
  life acorn.rle --objects                      list what it leaves
  life gun.rle -n 300 --find glider.rle         list where a pattern stands
  life --random 99x99 -r 'Star Wars' --watch    run a rule of four states
  life loop.rle --rules golly/Rules -n 2^20     run one of Golly's rule files
  life --soups 10000 --json                     take a census
  life big.txt -n 0 -o big --format shards      put a board on disk,
  life big -o big --until 1e6                   and step it in place
  life --random 256x256 --wrap -n 1000 --series p.png";

/// Steps, converts, plots, plays and identifies patterns of the Game of Life and other cellular
/// automata.
#[derive(Parser)]
#[command(name = "life", version, after_help = EXAMPLES, max_term_width = 100)]
#[command(group = ArgGroup::new("task").args(["cycle", "watch", "info", "objects", "soups"]))]
pub(crate) struct Flags {
    /// A board in any format, a folder of shards, or `-` for standard input. Several files are one
    /// board, top to bottom
    #[arg(value_name = "FILE", required_unless_present_any = ["random", "soups", "completions"])]
    pub(crate) files: Vec<PathBuf>,

    /// Print a script of completions for this shell
    #[arg(long, value_name = "SHELL", exclusive = true)]
    pub(crate) completions: Option<Shell>,

    /// The format to read, whatever the content suggests
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = values::format())]
    #[arg(conflicts_with = "random", help_heading = "Input")]
    pub(crate) input_format: Option<Format>,

    /// The symbols that are alive in a drawn board. One other symbol is dead
    #[arg(long, value_name = "SYMBOLS", allow_hyphen_values = true)]
    #[arg(conflicts_with_all = ["random", "soups"], help_heading = "Input")]
    pub(crate) alive: Option<String>,

    /// Start from a random board of this size, with no file
    #[arg(long, value_name = "WxH", value_parser = size, conflicts_with = "files")]
    #[arg(help_heading = "Input")]
    pub(crate) random: Option<(u64, u64)>,

    /// The chance that a cell of --random lives [default: 0.5]
    #[arg(long, value_name = "P", allow_negative_numbers = true)]
    #[arg(help_heading = "Input")]
    pub(crate) density: Option<f64>,

    /// A number for --random [default: 0], or any text to start the seeds of --soups
    #[arg(long, value_name = "S", help_heading = "Input")]
    pub(crate) seed: Option<String>,

    /// Lift the limits on the size of what is read and written
    #[arg(long, help_heading = "Input")]
    pub(crate) no_limits: bool,

    /// A rule in place of the file's: a notation such as B36/S23 or 345/2/4, a name such as HighLife
    /// or WireWorld, or the path of a .rule file. A suffix gives the surface, as B3/S23:T80,60 gives
    /// a torus
    #[arg(short, long, help_heading = "Board")]
    pub(crate) rule: Option<String>,

    /// Look for .rule files in this folder too, after the pattern's own. It may be repeated
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath, conflicts_with = "soups")]
    #[arg(help_heading = "Board")]
    pub(crate) rules: Vec<PathBuf>,

    /// First turn or mirror the board. The top-left corner of its box stays where it is
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = values::transform())]
    #[arg(help_heading = "Board")]
    pub(crate) transform: Option<Transform>,

    /// Then keep only these cells. A bounded board takes this size
    #[arg(long, value_name = "X,Y,W,H", value_parser = area, allow_hyphen_values = true)]
    #[arg(help_heading = "Board")]
    pub(crate) crop: Option<Rect>,

    /// Then put it in the middle of a bounded board of this size
    #[arg(long, value_name = "WxH", value_parser = size, help_heading = "Board")]
    pub(crate) size: Option<(u64, u64)>,

    /// Join opposite edges, to make a torus
    #[arg(long, help_heading = "Board")]
    pub(crate) wrap: bool,

    /// Hold the four corners alive
    #[arg(long, help_heading = "Board")]
    pub(crate) corners: bool,

    /// How to hold a board of two states
    #[arg(short, long, value_enum, ignore_case = true, default_value_t = Backend::Auto)]
    #[arg(value_name = "NAME", help_heading = "Board")]
    pub(crate) backend: Backend,

    /// Generations to run, or at most to look ahead, such as 100, 1e6 or 2^40; 0 only converts
    /// [default: 1; 100 for a GIF or --series, 10000 with --cycle, 100000 with --objects or --soups,
    /// up to 4096 with --info, no end with --watch]
    #[arg(short = 'n', long, value_name = "N", value_parser = count, allow_negative_numbers = true)]
    #[arg(help_heading = "Run")]
    pub(crate) steps: Option<u64>,

    /// Run to this generation, so that an interrupted job can be run again
    #[arg(long, value_name = "G", value_parser = count, allow_negative_numbers = true)]
    #[arg(conflicts_with = "steps", help_heading = "Run")]
    pub(crate) until: Option<u64>,

    /// Stop when the pattern repeats, and print its period and displacement
    #[arg(long, help_heading = "Run")]
    pub(crate) cycle: bool,

    /// Play in the terminal, with keys to pan, zoom and step back
    #[arg(long, help_heading = "Run")]
    pub(crate) watch: bool,

    /// Describe the file and identify its pattern, without stepping it
    #[arg(long, conflicts_with_all = ["output", "until"], help_heading = "Run")]
    pub(crate) info: bool,

    /// Let the pattern settle on the plane, and list its objects and its lifespan
    #[arg(long, conflicts_with_all = ["output", "size", "wrap", "corners", "backend"])]
    #[arg(help_heading = "Run")]
    pub(crate) objects: bool,

    /// Count the objects that N random 16 × 16 soups leave
    #[arg(long, value_name = "N", value_parser = count, help_heading = "Run")]
    #[arg(conflicts_with_all = [
        "files", "input_format", "random", "no_limits", "transform", "crop", "size", "wrap",
        "corners", "backend", "until", "output",
    ])]
    pub(crate) soups: Option<u64>,

    /// The symmetry of --soups, by its name in apgsearch, such as D8_1 or D2_+1 [default: C1]
    #[arg(long, value_name = "NAME", help_heading = "Run")]
    pub(crate) symmetry: Option<Symmetry>,

    /// After stepping, list where this file's pattern stands, in any orientation, and in any phase
    /// if it repeats
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, help_heading = "Run")]
    #[arg(conflicts_with_all = ["info", "objects", "soups"])]
    pub(crate) find: Option<PathBuf>,

    /// Write the result in the format of this file's extension, or `-` for standard output
    #[arg(short, long, value_name = "OUT", help_heading = "Output")]
    pub(crate) output: Option<PathBuf>,

    /// The format to write, whatever the extension; `shards` makes a folder
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = values::kind())]
    #[arg(requires = "output", help_heading = "Output")]
    pub(crate) format: Option<Kind>,

    /// Write population and bounds by generation to a .csv, or plot them in a .png
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, conflicts_with = "task")]
    #[arg(help_heading = "Output")]
    pub(crate) series: Option<PathBuf>,

    /// Generations a frame of a GIF, --series or --watch [default: 1, or what keeps a GIF to 500
    /// frames and a series to 100000]
    #[arg(long, value_name = "N", value_parser = positive_count, help_heading = "Output")]
    pub(crate) every: Option<NonZeroU64>,

    /// Print the report as one JSON object
    #[arg(long, help_heading = "Output")]
    pub(crate) json: bool,

    /// Milliseconds a frame of a GIF or --watch [default: 100]
    #[arg(long, value_name = "MS", help_heading = "Pictures")]
    pub(crate) delay: Option<u16>,

    /// Pixels a cell, such as 8, or 1/16 to zoom out [default: what fits 800 × 800, up to 16]
    #[arg(long, value_parser = scale, help_heading = "Pictures")]
    pub(crate) scale: Option<Scale>,

    /// The cells that a PNG or GIF shows [default: a whole bounded board, or all that ever live]
    #[arg(long, value_name = "X,Y,W,H", value_parser = area, allow_hyphen_values = true)]
    #[arg(help_heading = "Pictures")]
    pub(crate) window: Option<Rect>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(crate) enum Backend {
    Auto,
    Dense,
    Sparse,
    Hashlife,
    Stream,
}
