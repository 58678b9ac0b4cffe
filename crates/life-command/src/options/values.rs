//! The values that flags take.

use std::num::NonZeroU64;
use std::path::Path;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use life_core::{Rect, Transform};
use life_io::Format;

type Parsed<T> = Result<T, &'static str>;

/// What `-o` writes.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Kind {
    Board(Format),
    Png,
    Gif,
    Shards,
}

impl Kind {
    pub(super) fn of_extension(path: &Path) -> Option<Kind> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "png" => Some(Kind::Png),
            "gif" => Some(Kind::Gif),
            name => Format::from_path(path)
                .or(Format::from_name(name).filter(|format| format.is_writable()))
                .map(Kind::Board),
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Scale {
    PixelsACell(u32),
    ZoomedOut(u32),
}

pub(super) fn kind() -> impl TypedValueParser<Value = Kind> {
    let formats = Format::ALL.iter().filter(|format| format.is_writable());
    let boards = formats.map(|&format| (format.name(), Kind::Board(format)));
    let others = [
        ("png", Kind::Png),
        ("gif", Kind::Gif),
        ("shards", Kind::Shards),
    ];
    one_of(boards.chain(others).collect())
}

pub(super) fn format() -> impl TypedValueParser<Value = Format> {
    let formats = Format::ALL.iter().map(|&format| (format.name(), format));
    one_of(formats.collect())
}

const TRANSFORMS: [(&str, Transform); 8] = [
    ("identity", Transform::Identity),
    ("rotate-right", Transform::RotateRight),
    ("rotate-half", Transform::RotateHalf),
    ("rotate-left", Transform::RotateLeft),
    ("flip-x", Transform::FlipX),
    ("flip-y", Transform::FlipY),
    ("transpose", Transform::Transpose),
    ("anti-transpose", Transform::AntiTranspose),
];

pub(super) fn transform() -> impl TypedValueParser<Value = Transform> {
    one_of(TRANSFORMS.into())
}

/// As `--transform` takes it.
pub(crate) fn transform_name(transform: Transform) -> &'static str {
    let named = TRANSFORMS.iter().find(|(_, it)| *it == transform);
    named.expect("every transform has a name").0
}

/// Help, errors and completions list the names.
fn one_of<T: Copy + Send + Sync + 'static>(
    choices: Vec<(&'static str, T)>,
) -> impl TypedValueParser<Value = T> {
    let names = choices.iter().map(|&(name, _)| PossibleValue::new(name));
    PossibleValuesParser::new(names).try_map(move |name| {
        let mut choices = choices.iter();
        let choice = choices.find(|choice| choice.0.eq_ignore_ascii_case(&name));
        choice.map(|choice| choice.1).ok_or("no such name")
    })
}

/// `1000`, `1_000`, `1e3` or `10^3`.
pub(super) fn count(text: &str) -> Parsed<u64> {
    let number = |digits: &str| digits.replace('_', "").parse::<u64>().ok();
    let power = |base: u64, exponent: &str| base.checked_pow(exponent.parse().ok()?);
    let value = || match (text.split_once('^'), text.split_once(['e', 'E'])) {
        (Some((base, exponent)), _) => power(number(base)?, exponent),
        (_, Some((factor, exponent))) => number(factor)?.checked_mul(power(10, exponent)?),
        _ => number(text),
    };
    value().ok_or("expected a whole number below 2^64, such as 100, 1e6 or 2^40")
}

pub(super) fn positive_count(text: &str) -> Parsed<NonZeroU64> {
    NonZeroU64::new(count(text)?).ok_or("expected at least 1")
}

pub(super) fn size(text: &str) -> Parsed<(u64, u64)> {
    let side = |text| count(text).ok().filter(|side| (1..1 << 32).contains(side));
    let sides = text.split_once(['x', 'X', '×']);
    (sides.and_then(|(width, height)| side(width).zip(side(height))))
        .ok_or("expected a width and a height from 1 to 2^32 - 1, such as 80x60")
}

pub(super) fn scale(text: &str) -> Parsed<Scale> {
    match (text.parse(), text.strip_prefix("1/").map(count)) {
        (Ok(pixels @ 1..), _) => Ok(Scale::PixelsACell(pixels)),
        (_, Some(Ok(cells))) if cells.is_power_of_two() => Ok(Scale::ZoomedOut(cells.ilog2())),
        _ => Err("expected pixels a cell, such as 8, or one over a power of two, such as 1/16"),
    }
}

pub(super) fn area(text: &str) -> Parsed<Rect> {
    let numbers = text.split(',').map(|number| number.trim().parse().ok());
    match numbers.collect::<Option<Vec<i64>>>().as_deref() {
        Some(&[x, y, width @ (1..), height @ (1..)]) => {
            Ok(Rect::new(x, y, width as u64, height as u64))
        }
        _ => Err("expected the top-left cell and a size, such as -10,-10,80,60"),
    }
}
