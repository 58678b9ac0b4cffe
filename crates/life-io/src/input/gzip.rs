//! A gzip file as `gzip` reads it: members one after another, and then any zeros.

use std::io::{self, BufRead, BufReader, Read};

use flate2::bufread::GzDecoder;

use crate::Error;

/// How far the file may outgrow its contents. Empty members and zeros give no bytes, so no other
/// limit would end them.
const MOST_EXCESS: u64 = 16 << 20;

pub(super) struct Members<R> {
    /// `None` only between two members.
    member: Option<GzDecoder<BufReader<Metered<R>>>>,
}

struct Metered<R> {
    source: R,
    taken: u64,
    given: u64,
}

impl<R: Read> Read for Metered<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.taken > MOST_EXCESS + self.given + self.given / 64 {
            return Err(io::Error::other(Error::limit(format_args!(
                "the gzip data outgrows its contents by more than the limit of {MOST_EXCESS} bytes"
            ))));
        }
        let count = self.source.read(buffer)?;
        self.taken += count as u64;
        Ok(count)
    }
}

impl<R: Read> Members<R> {
    pub(super) fn new(source: R) -> Members<R> {
        let (taken, given) = (0, 0);
        let source = BufReader::with_capacity(
            32 << 10,
            Metered {
                source,
                taken,
                given,
            },
        );
        Members {
            member: Some(GzDecoder::new(source)),
        }
    }
}

impl<R: Read> Read for Members<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.member {
            let count = member.read(buffer)?;
            let source = member.get_mut();
            source.get_mut().given += count as u64;
            if count > 0 || buffer.is_empty() {
                return Ok(count);
            }
            if source.fill_buf()?.first().is_none_or(|&next| next == 0) {
                skip_zeros(source)?;
                break;
            }
            self.member = self
                .member
                .take()
                .map(|done| GzDecoder::new(done.into_inner()));
        }
        Ok(0)
    }
}

fn skip_zeros(source: &mut impl BufRead) -> io::Result<()> {
    loop {
        let padding = source.fill_buf()?;
        if padding.iter().any(|&byte| byte != 0) {
            return Err(io::Error::other("more follows the zeros at its end"));
        }
        match padding.len() {
            0 => return Ok(()),
            length => source.consume(length),
        }
    }
}
