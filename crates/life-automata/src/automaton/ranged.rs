//! Larger than Life, and its three notations.

use std::ops::{Range, RangeInclusive};

use life_core::Rule;

use super::neighbors::Neighbors;
use crate::Error;
use crate::cursor::Cursor;

const LONGEST_RANGE: u32 = 500;

type Counts = RangeInclusive<u32>;

/// A two-state rule that counts the live cells in a wide neighbourhood. Here the count always
/// includes the cell itself.
pub(crate) struct Ranged {
    pub(crate) neighbors: Neighbors,
    /// The same cells, as [`Neighbors::runs`] gives them.
    pub(crate) runs: Vec<(usize, Range<usize>)>,
    /// The greatest count.
    pub(crate) size: u32,
    /// The counts at which a dead cell is born, and at which a live one survives.
    pub(crate) counts: [Vec<Counts>; 2],
}

impl Ranged {
    pub(super) fn lives(&self, is_alive: bool, count: u32) -> bool {
        (self.counts[usize::from(is_alive)].iter()).any(|counts| counts.contains(&count))
    }

    /// The same rule as a table, if it looks only at the 3 × 3 block.
    pub(super) fn on_block(&self) -> Option<Rule> {
        (self.neighbors.reach() == 1).then(|| {
            let is_counted = |bit: &i64| self.neighbors.contains(1 - bit % 3, 1 - bit / 3);
            let mask: u16 = (0..9).filter(is_counted).map(|bit| 1 << bit).sum();
            Rule::from_fn(|block| self.lives(block & 1 << 4 != 0, (block & mask).count_ones()))
        })
    }
}

/// A rule as it is written.
struct Written<'a> {
    states: u32,
    /// 1 if the written counts include the cell itself, and otherwise 0.
    middle: u32,
    /// Birth and survival, each range of counts with its place.
    lists: [Vec<(Counts, Cursor<'a>)>; 2],
    neighbors: Neighbors,
}

/// Reads any of the notations, and gives the rule, its number of states and its spelling.
pub(super) fn read(text: &str) -> Result<(Ranged, usize, String), Error> {
    let mut cursor = Cursor::new(text, 1);
    let written = match cursor.is_at_digit() {
        true => read_numbers(&mut cursor)?,
        false => read_labelled(&mut cursor, text)?,
    };
    cursor.expect_end()?;

    let size = written.neighbors.size();
    let most = size - 1 + written.middle;
    let mut counts = [Vec::new(), Vec::new()];
    for (list, counts) in written.lists.iter().zip(&mut counts) {
        if let Some((_, place)) = list.iter().find(|(counts, _)| *counts.end() > most) {
            return Err(place.expected(&format!("counts up to the neighbourhood's {most} cells")));
        }
        *counts = merged(list.iter().map(|(counts, _)| counts.clone()).collect());
    }
    let name = spelling(&written, &counts);
    for survival in &mut counts[1] {
        let own = 1 - written.middle;
        *survival = survival.start() + own..=survival.end() + own;
    }
    let rule = Ranged {
        runs: written.neighbors.runs(),
        neighbors: written.neighbors,
        size,
        counts,
    };
    Ok((rule, written.states as usize, name))
}

/// Reads a count, or two with one of `marks` between them.
fn read_counts<'a>(text: &mut Cursor<'a>, marks: &[&str]) -> Result<(Counts, Cursor<'a>), Error> {
    const MOST: u32 = 2_000_000;
    let start = *text;
    let least = text.number("a count", 0..=MOST)?;
    let most = match marks.iter().any(|mark| text.accept(mark)) {
        true => text.number("a count", least..=MOST)?,
        false => least,
    };
    Ok((least..=most, start))
}

/// Evans's notation: `5,34,45,34,58`.
fn read_numbers<'a>(text: &mut Cursor<'a>) -> Result<Written<'a>, Error> {
    let range = text.number("a range", 1..=LONGEST_RANGE)?;
    let mut lists = [Vec::new(), Vec::new()];
    for list in &mut lists {
        text.expect(",")?;
        // Here a range always has both its ends.
        let mut ahead = *text;
        read_counts(&mut ahead, &[])?;
        ahead.expect(",")?;
        list.push(read_counts(text, &[","])?);
    }
    Ok(Written {
        states: 2,
        middle: 1,
        lists,
        neighbors: Neighbors::square(range as usize),
    })
}

/// MCell's notation, `R5,C0,M1,S34..58,B34..45,NM`, and HROT, `R5,C2,S33-57,B34-45`.
fn read_labelled<'a>(text: &mut Cursor<'a>, name: &str) -> Result<Written<'a>, Error> {
    if !text.accept("R") {
        return Err(text.expected("a rule such as R5,C2,S33-57,B34-45"));
    }
    let range = text.number("a range", 1..=LONGEST_RANGE)? as usize;
    text.expect(",")?;
    text.expect("C")?;
    let states = text.number("a number of states", 0..=256)?.max(2);
    text.expect(",")?;
    let mut middle = 0;
    if text.accept("M") {
        middle = text.number("a number", 0..=1)?;
        text.expect(",")?;
    }
    let mut lists = [Vec::new(), Vec::new()];
    for (label, list) in ["S", "B"].into_iter().zip(lists.iter_mut().rev()) {
        text.expect(label)?;
        loop {
            if text.is_at_digit() {
                list.push(read_counts(text, &["..", "-"])?);
            }
            if !text.is_at_end() {
                text.expect(",")?;
            }
            if !text.is_at_digit() {
                break;
            }
        }
    }
    let neighbors = match text.accept("N") {
        true => Neighbors::read(text, range, name)?,
        false => Neighbors::square(range),
    };
    Ok(Written {
        states,
        middle,
        lists,
        neighbors,
    })
}

/// The same counts in rising ranges that do not touch.
fn merged(mut list: Vec<Counts>) -> Vec<Counts> {
    list.sort_unstable_by_key(|counts| *counts.start());
    list.dedup_by(|next, kept| {
        let touches = *next.start() <= kept.end() + 1;
        if touches {
            *kept = *kept.start()..=*kept.end().max(next.end());
        }
        touches
    });
    list
}

/// MCell's notation if that can say it, because every Golly reads it, and otherwise HROT.
fn spelling(written: &Written, [birth, survival]: &[Vec<Counts>; 2]) -> String {
    let Written { states, middle, .. } = *written;
    let (range, letter) = (written.neighbors.range, written.neighbors.letter);
    if let ([birth], [survival]) = (&birth[..], &survival[..])
        && matches!(letter, 'M' | 'N' | 'C')
        && states < 256
    {
        let states = if states == 2 { 0 } else { states };
        let dotted = |counts: &Counts| format!("{}..{}", counts.start(), counts.end());
        let (birth, survival) = (dotted(birth), dotted(survival));
        return format!("R{range},C{states},M{middle},S{survival},B{birth},N{letter}");
    }
    // HROT does not count the cell itself, so `own` is taken off each count.
    let list = |list: &[Counts], own: u32, most: u32| {
        let items = list.iter().filter_map(|counts| {
            let first = counts.start().saturating_sub(own);
            let last = counts.end().checked_sub(own)?.min(most);
            (first <= last).then(|| match first == last {
                true => first.to_string(),
                false => format!("{first}-{last}"),
            })
        });
        items.collect::<Vec<_>>().join(",")
    };
    let most = written.neighbors.size() - 1;
    let (survival, birth) = (list(survival, middle, most), list(birth, 0, most));
    match letter {
        'M' => format!("R{range},C{states},S{survival},B{birth}"),
        _ => format!(
            "R{range},C{states},S{survival},B{birth},N{}",
            written.neighbors.write()
        ),
    }
}
