//! A rule file that is attached to a pattern, after RLE's `!`.
#![cfg_attr(not(feature = "automata"), expect(dead_code))]

use memchr::{memchr_iter, memmem};

use crate::metadata::Notes;
use crate::{Error, memory};

#[derive(Clone, Debug)]
pub(crate) struct RuleFile {
    /// From `@RULE` on, and the number of that line in the pattern's file.
    pub(crate) text: Vec<u8>,
    pub(crate) first_line: u64,
    /// Whether it goes on past `text`.
    pub(crate) is_cut: bool,
}

impl RuleFile {
    /// It shares the bound on all that follows the `!`.
    pub(crate) const MOST_BYTES: usize = Notes::MOST_BYTES;

    /// The rule file in `trailer`, which starts on `line`, if there is one.
    pub(crate) fn within(trailer: &[u8], line: u64, is_cut: bool) -> Result<Option<Self>, Error> {
        let Some(start) = memmem::find(trailer, b"\n@RULE") else {
            return Ok(None);
        };
        let (before, rest) = trailer.split_at(start + 1);
        let rest = rest.trim_ascii_end();
        let rest = rest.strip_suffix(b"```").unwrap_or(rest);
        let rest = rest.strip_suffix(b"[/code]").unwrap_or(rest);
        let mut text = Vec::new();
        memory::reserve(&mut text, rest.len())?;
        text.extend_from_slice(rest);
        Ok(Some(RuleFile {
            text,
            first_line: line + memchr_iter(b'\n', before).count() as u64,
            is_cut,
        }))
    }

    /// Whether it says how cells change. Some rule files give only colours or icons.
    pub(crate) fn has_transitions(&self) -> bool {
        let mut lines = (self.text.split(|&byte| byte == b'\n')).map(<[u8]>::trim_ascii_start);
        lines.any(|line| line.starts_with(b"@TABLE") || line.starts_with(b"@TREE"))
    }

    /// The word after `@RULE`.
    pub(crate) fn name(&self) -> &[u8] {
        let words = self
            .text
            .split(|&byte| byte.is_ascii_whitespace() || byte == b'#');
        words
            .filter(|word| !word.is_empty())
            .nth(1)
            .unwrap_or_default()
    }
}
