//! The codes of the Catagolue census, such as `xq4_153` for the glider.
//!
//! After the prefix, each character is a column of a strip five rows high, lowest bit on top.

use life_core::Run;

use super::number;
use crate::input::{Line, Text, first_character};
use crate::pattern::{Cells, LooseRuns, Universe};
use crate::{Error, Format, Metadata, Pattern, memory};

const STRIP: i64 = 5;

/// Whether a line starts as a code does, even one that holds no cells.
pub(crate) fn is_code(line: &[u8]) -> bool {
    let prefixes: [&[u8]; 6] = [b"xs", b"xp", b"xq", b"yl", b"ov_", b"zz_"];
    let rest = prefixes
        .iter()
        .find_map(|prefix| line.strip_prefix(*prefix));
    rest.is_some_and(|rest| {
        line.contains(&b'_')
            && !line.contains(&b' ')
            && (line[2] == b'_' || rest[0].is_ascii_digit())
    })
}

/// A rule may follow the code after a slash, as it does in the census's addresses.
pub(crate) fn read(input: &mut Text<'_>) -> Result<Pattern, Error> {
    let mut cells = LooseRuns::new(input.limits);
    let Some(line) = input.next_line()? else {
        return Err(input.expected("an apgcode"));
    };
    let mut parts = line.text.trim_ascii().splitn(2, |&byte| byte == b'/');
    let code = parts.next().unwrap_or_default();
    let universe = parts
        .next()
        .map(|rule| Universe::parse(rule, line.number))
        .transpose()?;
    let (prefix, data) = code.split_at(
        code.iter()
            .position(|&byte| byte == b'_')
            .map_or(0, |at| at + 1),
    );
    let population = match prefix {
        [b'x', kind @ (b's' | b'p' | b'q'), digits @ .., b'_'] => {
            let count: u128 = number(digits).ok_or_else(|| line.expected("a number", digits))?;
            (*kind == b's').then_some(count)
        }
        [] => return Err(line.expected("an apgcode such as `xq4_153`", code)),
        _ => {
            let message = "only apgcodes that start `xs`, `xp` or `xq` hold cells";
            return Err(line.blame(code, Error::unsupported(message)));
        }
    };
    decode(line, data, &mut cells)?;

    let mut name = String::new();
    name.try_reserve(code.len()).map_err(memory::refused)?;
    name.extend(code.iter().copied().map(char::from));
    let cells = Cells::Patches(cells.finish()?);
    let pattern = Pattern::new(
        Format::Apgcode,
        cells,
        Metadata {
            name: Some(name),
            ..Metadata::default()
        },
    );
    if let Some(stated) = population.filter(|&stated| stated != pattern.population()) {
        let message = format!(
            "the code says {stated} live cells, but holds {}",
            pattern.population()
        );
        return Err(line.blame(code, Error::invalid(message)));
    }
    input.skip_while(|byte| byte.is_ascii_whitespace())?;
    if input.peek_byte()?.is_some() {
        return Err(input.expected("nothing after the apgcode"));
    }
    Ok(Pattern {
        universe: universe.unwrap_or_default(),
        ..pattern
    })
}

fn decode(line: Line<'_>, data: &[u8], cells: &mut LooseRuns) -> Result<(), Error> {
    let digit = |at: usize| match data.get(at) {
        Some(byte @ b'0'..=b'9') => Ok(i64::from(byte - b'0')),
        Some(byte @ b'a'..=b'z') => Ok(i64::from(byte - b'a') + 10),
        _ => Err(line.expected("a digit or a small letter", first_character(&data[at..]))),
    };
    digit(0)?;
    let (mut at, mut x, mut top) = (0, 0, 0);
    while at < data.len() {
        match data[at] {
            b'w' => x += 2,
            b'x' => x += 3,
            b'y' => {
                at += 1;
                x += 4 + digit(at)?;
            }
            b'z' => (x, top) = (0, top + STRIP),
            _ => {
                let column = digit(at)?;
                for row in (0..STRIP).filter(|row| column >> row & 1 == 1) {
                    cells.add(Run {
                        x,
                        y: top + row,
                        len: 1,
                    })?;
                }
                x += 1;
            }
        }
        at += 1;
    }
    Ok(())
}
