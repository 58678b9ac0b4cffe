//! Allocations that follow the size of the input, where a refusal is an error and not an abort.

use std::borrow::Cow;
use std::collections::TryReserveError;

use crate::Error;

#[cold]
pub(crate) fn refused(_: TryReserveError) -> Error {
    Error::out_of_memory()
}

#[inline]
pub(crate) fn reserve<T>(items: &mut Vec<T>, more: usize) -> Result<(), Error> {
    items.try_reserve(more).map_err(refused)
}

#[inline]
pub(crate) fn push<T>(items: &mut Vec<T>, item: T) -> Result<(), Error> {
    reserve(items, 1).map(|()| items.push(item))
}

/// `vec![0; length]`.
pub(crate) fn zeros(length: usize) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    reserve(&mut bytes, length)?;
    bytes.resize(length, 0);
    Ok(bytes)
}

/// [`String::from_utf8_lossy`].
pub(crate) fn lossy(bytes: &[u8]) -> Result<Cow<'_, str>, Error> {
    if let Ok(text) = str::from_utf8(bytes) {
        return Ok(text.into());
    }
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        text.try_reserve(chunk.valid().len() + 3).map_err(refused)?;
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().first().map(|_| char::REPLACEMENT_CHARACTER));
    }
    Ok(text.into())
}
