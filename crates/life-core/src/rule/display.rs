//! Writing a rule in the simplest notation that has its table.

use alloc::string::String;
use core::fmt;

use super::{CENTRE, Counts, Neighbours, Rule, hensel, map};

/// Writes the first of these notations that can express the rule: `B3/S23`, `B12/S1V`, `B2/S34H`,
/// `B2-a/S12` or `MAP…`.
impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match Counts::of(*self) {
            Some(counts) => with_counts(counts),
            None if self.is_isotropic() => with_letters(*self),
            None => map::write(*self),
        })
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rule({self})")
    }
}

/// The two lists, in which `write` adds a count's part, given the cell's state and the digit.
fn lists(mut write: impl FnMut(&mut String, bool, u32, char)) -> String {
    let mut text = String::new();
    for (label, alive) in [("B", false), ("/S", true)] {
        text.push_str(label);
        for (count, digit) in (0..).zip('0'..='8') {
            write(&mut text, alive, count, digit);
        }
    }
    text
}

fn with_counts(counts: Counts) -> String {
    let text = lists(|text, alive, count, digit| {
        text.extend((counts.masks[usize::from(alive)] >> count & 1 == 1).then_some(digit));
    });
    text + match counts.neighbours {
        Neighbours::Moore => "",
        Neighbours::VonNeumann => "V",
        Neighbours::Hexagonal => "H",
    }
}

fn with_letters(rule: Rule) -> String {
    lists(|text, alive, count, digit| {
        let lives = |block| rule.next(if alive { block | CENTRE } else { block });
        let letters = |wanted: bool| -> String {
            let found = hensel::letters(count).filter(|(_, block)| lives(*block) == wanted);
            found.map(|(letter, _)| letter).collect()
        };
        let (kept, dropped) = (letters(true), letters(false));
        let is_listed = match count {
            0 => lives(0),
            8 => lives(Neighbours::Moore.cells()),
            _ => !kept.is_empty(),
        };
        text.extend(is_listed.then_some(digit));
        if kept.len() > dropped.len() + 1 && !dropped.is_empty() {
            text.extend(["-", &dropped]);
        } else if !dropped.is_empty() {
            text.push_str(&kept);
        }
    })
}
