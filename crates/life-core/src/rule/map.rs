//! MAP notation: a rule's table in base64, first entry in the highest bit.

use alloc::string::String;

use super::{BLOCKS, CENTRE, E, N, NE, NW, Rule, S, SE, SW, W};

const BASE64: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// The cells that index each length of table, shortest first, from the index's highest bit.
/// The hexagonal order is the one that Golly runs.
const FORMS: [&[u16]; 3] = [
    &[N, W, CENTRE, E, S],
    &[S, SE, W, CENTRE, E, NW, N],
    &[NW, N, NE, W, CENTRE, E, SW, S, SE],
];

fn characters(cells: &[u16]) -> usize {
    (1_usize << cells.len()).div_ceil(6)
}

/// The character that holds a block's entry, and its bit in that character's value.
fn entry(cells: &[u16], block: u16) -> (usize, u8) {
    let push = |index: usize, cell: &u16| index << 1 | usize::from(block & cell != 0);
    let index = cells.iter().fold(0, push);
    (index / 6, 0b100_000 >> (index % 6))
}

/// Reads what follows `MAP`, or gives the number of characters before the fault.
pub(super) fn read(text: &str) -> Result<Rule, usize> {
    let data = text.strip_suffix("==").unwrap_or(text).as_bytes();
    let mut values = [0; 86];
    for (at, digit) in data.iter().enumerate() {
        let value = BASE64.iter().position(|known| known == digit);
        *values.get_mut(at).ok_or(at)? = value.ok_or(at)? as u8;
    }
    let mut forms = FORMS.into_iter();
    let cells = forms.find(|cells| characters(cells) == data.len());
    let cells = cells.ok_or(data.len())?;
    Ok(Rule::from_fn(|block| {
        let (at, bit) = entry(cells, block);
        values[at] & bit != 0
    }))
}

/// The shortest text that has this table.
pub(super) fn write(rule: Rule) -> String {
    let is_enough = |cells: &&[u16]| {
        let seen: u16 = cells.iter().sum();
        (0..BLOCKS).all(|block| rule.next(block) == rule.next(block & seen))
    };
    let cells = FORMS.into_iter().find(is_enough).unwrap_or(FORMS[2]);
    let mut values = [0; 86];
    for block in (0..BLOCKS).filter(|block| rule.next(*block)) {
        let (at, bit) = entry(cells, block);
        values[at] |= bit;
    }
    let digit = |value: &u8| char::from(BASE64[usize::from(*value)]);
    let digits = values[..characters(cells)].iter().map(digit);
    "MAP".chars().chain(digits).collect()
}
