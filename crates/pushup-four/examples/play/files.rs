//! Keeps a game in a file, as the library's stored form in JSON.

use std::error::Error;
use std::fs::{self, File};
use std::io::{BufReader, Write};

use pushup_four::Game;
use tempfile::NamedTempFile;

/// A file that is already there is replaced only by a whole game.
pub(crate) fn save(game: &Game, path: &str) -> Result<(), Box<dyn Error>> {
    let text = serde_json::to_string(game)? + "\n";
    if let Ok(old) = fs::canonicalize(path)
        && old.is_file()
        && let Some(folder) = old.parent()
    {
        // Opening it to write refuses a read-only file, which a rename would not.
        let metadata = File::options().write(true).open(&old)?.metadata()?;
        let mut new = NamedTempFile::new_in(folder)?;
        new.as_file().set_permissions(metadata.permissions())?;
        new.write_all(text.as_bytes())?;
        new.as_file().sync_all()?;
        new.persist(&old)?;
        return Ok(());
    }
    Ok(fs::write(path, text)?)
}

pub(crate) fn load(path: &str) -> Result<Game, Box<dyn Error>> {
    Ok(serde_json::from_reader(BufReader::new(File::open(path)?))?)
}
