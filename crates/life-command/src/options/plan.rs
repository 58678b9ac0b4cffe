//! The flags, checked against one another, and what follows from them.

use std::io::{self, IsTerminal};
use std::num::NonZeroU64;
use std::path::{Path, PathBuf};
use std::time::Duration;

use life_automata::{Automaton, Surface};
use life_core::{Rule, Topology};
use life_io::{Format, Limits};

use super::flags::{Backend, Flags, Kind};
use super::rule::{self, needs_two_states};
use super::target::{self, Target, is_standard};
use crate::error::Result;

pub(crate) struct Plan {
    pub(crate) flags: Flags,
    pub(crate) target: Option<Target>,
    /// The rule of `--rule`, and the surface that its suffix gives.
    pub(crate) automaton: Option<Automaton>,
    pub(crate) surface: Option<Surface>,
}

impl Plan {
    /// Refuses any flag that would have no effect, before the work starts.
    pub(crate) fn new(flags: Flags) -> Result<Plan> {
        let target = (flags.output.as_deref()).map(|path| Target::new(path, &flags));
        let (automaton, surface) = rule::chosen(&flags)?;
        let plan = Plan {
            target: target.transpose()?,
            automaton,
            surface,
            flags,
        };
        if let Some(path) = &plan.flags.series {
            target::check_series(path, &plan.flags)?;
        }
        if let Some(refusal) = plan.refusal() {
            return Err(refusal.into());
        }
        // A board that is read from a file is judged when its own rule is known.
        let what = match plan.flags.soups {
            Some(_) => Some("--soups"),
            None => plan.folder().map(|_| "a folder of shards"),
        };
        if let (Some(what), Some(automaton)) = (what, &plan.automaton)
            && plan.needs_world()
        {
            return Err(needs_two_states(what, automaton, surface.unwrap_or_default()).into());
        }
        Ok(plan)
    }

    fn refusal(&self) -> Option<&'static str> {
        let (flags, kind) = (&self.flags, self.kind());
        let is_picture = matches!(kind, Some(Kind::Png | Kind::Gif));
        let is_binary = is_picture || matches!(kind, Some(Kind::Board(Format::Pbm | Format::Npy)));
        let is_film = self.records() || flags.watch;
        let is_single = |file: &PathBuf| is_standard(file) || file.is_dir();
        let is_terminal = io::stdout().is_terminal();
        let refusals = [
            (
                flags.files.len() > 1 && flags.files.iter().any(is_single),
                "a folder or standard input, `-`, cannot be one of several files",
            ),
            (
                flags.input_format.is_some() && self.folder().is_some(),
                "--input-format applies only to files, and this is a folder",
            ),
            (
                flags.alive.is_some() && self.folder().is_some(),
                "--alive applies only to files, and this is a folder",
            ),
            (
                flags.density.is_some() && flags.random.is_none(),
                "--density applies only to --random",
            ),
            (
                flags.symmetry.is_some() && flags.soups.is_none(),
                "--symmetry applies only to --soups",
            ),
            (
                flags.seed.is_some() && flags.random.is_none() && flags.soups.is_none(),
                "--seed applies only to --random or --soups",
            ),
            // These two come before any refusal that advises a backend.
            (
                self.is_in_place() && flags.cycle,
                "--cycle keeps copies of the board in memory, so it cannot step a folder in place; \
                 leave out -o, or give it a new name",
            ),
            (
                self.is_in_place() && !matches!(flags.backend, Backend::Auto | Backend::Stream),
                "a folder is stepped in place only by --backend stream",
            ),
            (
                self.needs_edges() && matches!(flags.backend, Backend::Sparse | Backend::Hashlife),
                "--size, --wrap and --corners need a board with edges; use --backend dense or stream",
            ),
            (
                self.surface.is_some() && flags.size.is_some(),
                "--size and the suffix of --rule cannot both give the board's size",
            ),
            (
                self.surface.is_some() && (flags.objects || flags.soups.is_some()),
                "--objects and --soups run on the unbounded plane, so --rule takes no suffix",
            ),
            (
                self.is_in_place() && self.is_reshaped(),
                "--transform, --crop, --size and a rule's suffix need a new folder for -o",
            ),
            (
                flags.cycle && flags.backend == Backend::Stream,
                "--cycle keeps copies of the board in memory, unlike --backend stream; use dense",
            ),
            (
                self.records() && (flags.cycle || flags.watch),
                "a GIF cannot be recorded with --cycle or --watch",
            ),
            (
                self.is_piped() && (flags.watch || flags.json),
                "`-o -` cannot share standard output with --watch or --json",
            ),
            (
                flags.every.is_some() && !is_film && flags.series.is_none(),
                "--every applies only to a GIF, --series or --watch",
            ),
            (
                flags.delay.is_some() && !is_film,
                "--delay applies only to a GIF or --watch",
            ),
            (
                !is_picture && (flags.scale.is_some() || flags.window.is_some()),
                "--scale and --window apply only to a PNG or GIF, such as `-o board.png`",
            ),
            (
                flags.watch && !is_terminal,
                "--watch needs a terminal as standard output",
            ),
            (
                is_binary && self.is_piped() && is_terminal,
                "that format is binary, and standard output is a terminal",
            ),
        ];
        (refusals.into_iter()).find_map(|(applies, refusal)| applies.then_some(refusal))
    }

    /// The generations to run or to look ahead, for a board that stands at `generation`.
    pub(crate) fn steps(&self, generation: u64) -> Result<u64> {
        let flags = &self.flags;
        Ok(match (flags.steps, flags.until) {
            (Some(steps), _) => steps,
            (_, Some(end)) => end.checked_sub(generation).ok_or_else(|| {
                format!("the board is at generation {generation}, which is past --until {end}")
            })?,
            _ if flags.watch => u64::MAX,
            _ if flags.objects || flags.soups.is_some() => 100_000,
            _ if flags.cycle => 10_000,
            _ if self.has_frames() => 100,
            _ => 1,
        })
    }

    /// The generations a frame, in a run of `steps`.
    pub(crate) fn every(&self, steps: u64) -> u64 {
        let usual = match self.flags.series {
            _ if self.records() => steps.div_ceil(500).max(1),
            // HashLife takes a power of two in one jump.
            Some(_) => steps.div_ceil(100_000).next_power_of_two(),
            None => 1,
        };
        self.flags.every.map_or(usual, NonZeroU64::get)
    }

    pub(crate) fn delay(&self) -> Duration {
        Duration::from_millis(self.flags.delay.unwrap_or(100).into())
    }

    pub(crate) fn limits(&self) -> Limits {
        match self.flags.no_limits {
            true => Limits::NONE,
            false => Limits::default(),
        }
    }

    /// The seed of `--random`.
    pub(crate) fn seed(&self) -> Result<u64> {
        let seed = self.flags.seed.as_deref().unwrap_or("0");
        Ok((seed.parse()).map_err(|_| "--random needs a whole number as its --seed")?)
    }

    /// The rule of `--rule`, if it is one for life-core's boards.
    pub(crate) fn rule(&self) -> Option<Rule> {
        self.automaton.as_ref()?.rule()
    }

    /// The surface of `--rule`, if it is one for life-core's boards.
    pub(crate) fn suffix(&self) -> Option<Topology> {
        self.surface?.topology()
    }

    /// Whether life-core's boards can run a pattern of two states. `rule` is `None` if they lack
    /// it, and `surface` is `None` for a box that the input gives.
    pub(crate) fn fits_two_states(&self, rule: Option<Rule>, surface: Option<Surface>) -> bool {
        match (rule, surface) {
            (None, _) => false,
            // Under B0 they need edges.
            (Some(rule), Some(Surface::PLANE)) => !rule.next(0) || self.wants_edges(),
            (_, surface) => surface.is_none_or(|surface| surface.topology().is_some()),
        }
    }

    /// Whether `--rule` alone is more than life-core's boards can run.
    pub(crate) fn needs_world(&self) -> bool {
        self.automaton.is_some() && !self.fits_two_states(self.rule(), self.surface)
    }

    /// The input, if it is a folder of shards.
    pub(crate) fn folder(&self) -> Option<&Path> {
        let first = self.flags.files.first()?;
        (!is_standard(first) && first.is_dir()).then_some(first)
    }

    /// Where a board on disk is kept for a while. The output's disk must have room for it, and the
    /// system's folder may be in memory.
    pub(crate) fn scratch_folder(&self) -> PathBuf {
        let beside_output = || {
            let path = self.target.as_ref()?.path.as_deref()?;
            if path.is_dir() && !self.is_in_place() {
                return Some(path.to_owned());
            }
            let is_device = path.exists() && !path.is_file() && !path.is_dir();
            Some(target::resolved(path)?.parent()?.to_owned()).filter(|_| !is_device)
        };
        beside_output().unwrap_or_else(std::env::temp_dir)
    }

    pub(crate) fn needs_edges(&self) -> bool {
        self.flags.wrap || self.flags.corners || self.flags.size.is_some()
    }

    /// Whether a pattern on the plane is to be put on a bounded board.
    pub(crate) fn wants_edges(&self) -> bool {
        let is_bounded = matches!(self.flags.backend, Backend::Dense | Backend::Stream);
        let is_stack = self.flags.files.len() > 1 && self.flags.backend == Backend::Auto;
        self.needs_edges() || is_bounded || is_stack
    }

    pub(crate) fn is_reshaped(&self) -> bool {
        let flags = &self.flags;
        let is_resized = flags.size.is_some() || self.surface.is_some();
        is_resized || flags.transform.is_some() || flags.crop.is_some()
    }

    pub(crate) fn is_in_place(&self) -> bool {
        (self.target.as_ref()).is_some_and(|target| target.is_in_place)
    }

    /// Whether standard output carries the board.
    pub(crate) fn is_piped(&self) -> bool {
        self.flags.output.as_deref().is_some_and(is_standard)
    }

    pub(crate) fn records(&self) -> bool {
        self.kind() == Some(Kind::Gif)
    }

    pub(crate) fn has_frames(&self) -> bool {
        self.records() || self.flags.series.is_some()
    }

    /// What `-o` writes, unless that follows from the input.
    pub(crate) fn kind(&self) -> Option<Kind> {
        self.target.as_ref()?.kind
    }
}
