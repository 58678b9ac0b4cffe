//! What it takes to replace a file safely, for `StreamGrid` and for life-io.
//!
//! It is hidden from users, but a published life-io calls it, so its signatures must not change.
//! life-io's tests hold both savers to one table of faults.

use std::fs::{File, Metadata};
use std::io::{self, ErrorKind};
use std::path::Path;

/// Makes a new file. If it is to replace `old`, only its owner may open it until [`copy_access`].
///
/// # Errors
///
/// The system's.
pub fn create(path: &Path, old: Option<&Metadata>) -> io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    if let Some(old) = old {
        use std::os::unix::fs::{MetadataExt, OpenOptionsExt};
        options.mode(old.mode() & 0o700);
    }
    let _ = old;
    options.write(true).create_new(true).open(path)
}

/// Gives `new` the owner, the group, the mode and, on Linux, the ACL of `old`, the file at `old_path`.
///
/// Where the system refuses one of them, `new` allows less than `old` did, and never more. Other
/// systems' ACLs are not copied.
///
/// # Errors
///
/// A real failure of the disk.
pub fn copy_access(old_path: &Path, old: &Metadata, new: &File) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};

        let _ = fchown(new, None, Some(old.gid()));
        let has_same_group = new.metadata()?.gid() == old.gid();
        let copy_permissions = || {
            #[cfg(target_os = "linux")]
            if copy_acl(old_path, new, has_same_group)? {
                return Ok(());
            }
            let mut mode = old.mode() & 0o777;
            if !has_same_group {
                // Users move between the group and the others, so both get what both had.
                let common = mode >> 3 & mode & 0o7;
                mode = mode & 0o700 | common << 3 | common;
            }
            new.set_permissions(PermissionsExt::from_mode(mode))
        };
        copy_permissions().or_else(pass_if_refused)?;
        // Only root may do this. It comes last, as only a file's owner may do the rest.
        let _ = fchown(new, Some(old.uid()), None);
    }
    let _ = (old_path, old, new);
    Ok(())
}

/// Gives `new` the ACL of the file at `old`, which sets its mode too. Returns whether there is one.
#[cfg(target_os = "linux")]
fn copy_acl(old: &Path, new: &File, has_same_group: bool) -> io::Result<bool> {
    use rustix::fs::{XattrFlags, fremovexattr, fsetxattr, getxattr};
    use rustix::io::Errno;

    const NAME: &str = "system.posix_acl_access";
    const LONGEST_ATTRIBUTE: usize = 1 << 16;
    // After a version of four bytes, each entry has eight: a tag, the permissions and an id.
    const TAG: usize = 0;
    const PERMISSIONS: usize = 2;
    const OWNING_GROUP: u8 = 0x04;
    const OTHERS: u8 = 0x20;

    let mut buffer = [0; LONGEST_ATTRIBUTE];
    let acl = match getxattr(old, NAME, &mut buffer[..]) {
        // The new file may have inherited one from its folder.
        Err(Errno::NODATA | Errno::NOTSUP | Errno::NOSYS) => {
            return match fremovexattr(new, NAME) {
                Ok(()) | Err(Errno::NODATA | Errno::NOTSUP | Errno::NOSYS) => Ok(false),
                Err(error) => Err(error.into()),
            };
        }
        len => &mut buffer[..len?],
    };
    if !has_same_group {
        let (entries, _) = acl.get_mut(4..).unwrap_or_default().as_chunks_mut::<8>();
        let common = (entries.iter()).fold(0o7, |common, entry| common & entry[PERMISSIONS]);
        for entry in entries {
            if matches!(entry[TAG], OWNING_GROUP | OTHERS) {
                entry[PERMISSIONS] = common;
            }
        }
    }
    fsetxattr(new, NAME, acl, XattrFlags::empty())?;
    Ok(true)
}

/// Makes a file's contents survive a loss of power, if its file system has a way to.
///
/// # Errors
///
/// A real failure of the disk.
pub fn sync(file: &File) -> io::Result<()> {
    file.sync_all().or_else(|error| {
        pass_if_unsupported(error)?;
        // On a Mac, `sync_all` asks for more than `fsync`, and a network share may have only that.
        #[cfg(unix)]
        rustix::fs::fsync(file).or_else(|error| pass_if_unsupported(error.into()))?;
        Ok(())
    })
}

/// Likewise for the names in a folder. One that may be written but not read cannot be synced.
///
/// # Errors
///
/// A real failure of the disk.
pub fn sync_folder(path: &Path) -> io::Result<()> {
    // Other systems cannot open a folder as a file.
    if !cfg!(unix) {
        return Ok(());
    }
    let synced = File::open(path).and_then(|folder| sync(&folder));
    synced.or_else(pass_if_refused)
}

/// Passes over the error of a call that the file system lacks, or does not allow this user.
fn pass_if_refused(error: io::Error) -> io::Result<()> {
    match error.kind() {
        ErrorKind::PermissionDenied => Ok(()),
        _ => pass_if_unsupported(error),
    }
}

/// Passes over the error of a call that the file system lacks.
fn pass_if_unsupported(error: io::Error) -> io::Result<()> {
    /// The codes that mean this, but have no `ErrorKind`.
    const CODES: &[i32] = if cfg!(target_vendor = "apple") {
        &[25, 45] // ENOTTY and ENOTSUP
    } else if cfg!(windows) {
        &[1, 50] // ERROR_INVALID_FUNCTION and ERROR_NOT_SUPPORTED
    } else {
        &[]
    };
    match (error.kind(), error.raw_os_error()) {
        (ErrorKind::Unsupported | ErrorKind::InvalidInput, _) => Ok(()),
        (_, Some(code)) if CODES.contains(&code) => Ok(()),
        _ => Err(error),
    }
}
