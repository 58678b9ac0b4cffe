//! The loading section.

pub(crate) fn print(_: &[String]) -> benches::Result<()> {
    Ok(())
}
