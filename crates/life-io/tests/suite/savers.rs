//! One table of faults for both savers: life-io's, and that of life-core's `StreamGrid`.
//!
//! A seccomp filter makes the system calls of one thread fail, as some file systems do.

use std::error::Error;
use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
use std::path::{Path, PathBuf};

use libc::{EINVAL, EIO, ENOSYS, ENOTSUP, EPERM};
use libc::{SYS_fchmod, SYS_fchown, SYS_fremovexattr, SYS_fsetxattr, SYS_fsync, SYS_getxattr};
use life_io::life_core::{Grid, StreamGrid};
use rustix::fs::{XattrFlags, getxattr, setxattr};
use seccompiler::{BpfProgram, SeccompAction, SeccompFilter, TargetArch};

/// A system call, and the error that it gives.
type Fault = (i64, i32);

/// The entries of an ACL, as `getfacl` lists them: the permissions of the owner, of user 1234,
/// of the group, of the mask and of the others.
type Acl = [u8; 5];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Access {
    Mode(u32),
    Acl(Acl),
}

const ACL: &str = "system.posix_acl_access";
const INHERITED_ACL: &str = "system.posix_acl_default";

#[derive(Clone, Copy, Debug)]
enum Saver {
    File,
    Shards,
}

impl Saver {
    fn create(self, folder: &Path, grid: &Grid) {
        match self {
            Saver::File => life_io::save(folder.join("a.txt"), grid).unwrap(),
            Saver::Shards => drop(StreamGrid::create(folder, &mut grid.rows()).unwrap()),
        }
    }

    fn step(self, folder: &Path) -> Result<(), Box<dyn Error>> {
        match self {
            Saver::File => {
                let mut grid = life_io::open(folder.join("a.txt"))?.to_grid()?;
                grid.step();
                Ok(life_io::save(folder.join("a.txt"), &grid)?)
            }
            Saver::Shards => Ok(StreamGrid::open(folder)?.step()?),
        }
    }

    fn population(self, folder: &Path) -> u128 {
        match self {
            Saver::File => life_io::open(folder.join("a.txt")).unwrap().population(),
            Saver::Shards => StreamGrid::open(folder).unwrap().population(),
        }
    }
}

/// The files that a save replaces, and any that it left behind.
fn files(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|it| it.unwrap().path());
    paths.filter(|path| !path.ends_with("life.lock")).collect()
}

fn set_acl(path: &Path, name: &str, acl: Acl) {
    let mut bytes = vec![2, 0, 0, 0];
    for (tag, permissions) in [0x01, 0x02, 0x04, 0x10, 0x20].into_iter().zip(acl) {
        bytes.extend([tag, 0, permissions, 0]);
        bytes.extend(1234_u32.to_le_bytes());
    }
    setxattr(path, name, &bytes, XattrFlags::empty()).unwrap();
}

fn access(path: &Path) -> Access {
    let mut bytes = [0; 44];
    match getxattr(path, ACL, &mut bytes[..]) {
        Ok(_) => Access::Acl([6, 14, 22, 30, 38].map(|at| bytes[at])),
        Err(_) => Access::Mode(path.metadata().unwrap().mode() & 0o7777),
    }
}

fn owners(path: &Path) -> (u32, u32) {
    path.metadata().map(|it| (it.uid(), it.gid())).unwrap()
}

fn with_faults<T: Send>(faults: &[Fault], work: impl FnOnce() -> T + Send) -> T {
    let faulty = || {
        for &(call, error) in faults {
            let (calls, fail) = ([(call, vec![])].into(), SeccompAction::Errno(error as u32));
            let filter = SeccompFilter::new(calls, SeccompAction::Allow, fail, TargetArch::x86_64);
            seccompiler::apply_filter(&BpfProgram::try_from(filter.unwrap()).unwrap()).unwrap();
        }
        work()
    };
    std::thread::scope(|scope| scope.spawn(faulty).join().unwrap())
}

/// Each saver replaces files that have the access `before`. `after` is `None` if it must fail.
#[track_caller]
fn check(faults: &[Fault], before: Access, after: Option<Access>) {
    let keeps_group = !faults.iter().any(|fault| fault.0 == SYS_fchown);
    for saver in [Saver::File, Saver::Shards] {
        let case = format!("{saver:?} with {faults:?} and {before:?}");
        let scratch = tempfile::tempdir().unwrap();
        let folder = scratch.path();
        // Three cells become four.
        saver.create(folder, &Grid::from_rows([[1, 1], [1, 0]]).unwrap());
        let old_files = files(folder);
        for path in &old_files {
            // Only root can give a file to a group that it is not in.
            if chown(path, Some(4321), Some(5678)).is_err() && !keeps_group {
                return eprintln!("skipped, as it needs root: {case}");
            }
            match before {
                Access::Mode(mode) => {
                    fs::set_permissions(path, Permissions::from_mode(mode)).unwrap()
                }
                Access::Acl(acl) => set_acl(path, ACL, acl),
            }
        }
        let old_owners = owners(&old_files[0]);
        // No new file may let in those whom its folder would.
        if !faults.contains(&(SYS_fremovexattr, ENOTSUP)) {
            set_acl(folder, INHERITED_ACL, [7; 5]);
        }

        let outcome = with_faults(faults, || saver.step(folder).map_err(|it| it.to_string()));
        assert_eq!(outcome.is_ok(), after.is_some(), "{case}: {outcome:?}");
        assert_eq!(files(folder).len(), old_files.len(), "{case}");
        for path in files(folder) {
            let found = match access(&path) {
                // With a mask of 0, an inherited ACL lets nobody in.
                Access::Acl([owner, 7, 7, 0, 0]) => Access::Mode(u32::from(owner) << 6),
                found => found,
            };
            assert_eq!(found, after.unwrap_or(before), "{case}");
            assert_eq!(owners(&path) == old_owners, keeps_group, "{case}");
        }
        let population = if after.is_some() { 4 } else { 3 };
        assert_eq!(saver.population(folder), population, "{case}");
    }
}

#[test]
fn access_is_kept() {
    for access in [0o600, 0o640, 0o666].map(Access::Mode) {
        check(&[], access, Some(access));
    }
    // Its mode reads 660, though the group has nothing.
    let shared = Access::Acl([6, 6, 0, 6, 0]);
    check(&[], shared, Some(shared));
}

#[test]
fn a_call_that_the_file_system_lacks_fails_no_save() {
    let (open, private) = (Access::Mode(0o644), Access::Mode(0o600));
    for error in [ENOTSUP, ENOSYS, EINVAL] {
        check(&[(SYS_fsync, error)], open, Some(open));
    }
    for error in [ENOTSUP, ENOSYS, EPERM] {
        check(&[(SYS_fchmod, error)], open, Some(private));
        let shared = Access::Acl([6, 6, 0, 6, 0]);
        check(&[(SYS_fsetxattr, error)], shared, Some(private));
    }
    let no_acls = [(SYS_getxattr, ENOTSUP), (SYS_fremovexattr, ENOTSUP)];
    check(&no_acls, open, Some(open));
}

#[test]
fn a_real_error_fails_the_save_and_changes_nothing() {
    for call in [SYS_fsync, SYS_fchmod, SYS_getxattr, SYS_fremovexattr] {
        check(&[(call, EIO)], Access::Mode(0o644), None);
    }
    check(&[(SYS_fsetxattr, EIO)], Access::Acl([6, 6, 0, 6, 0]), None);
}

#[test]
fn a_group_that_cannot_be_kept_gains_nobody_access() {
    use Access::{Acl, Mode};
    for (before, after) in [
        (Mode(0o660), Mode(0o600)),
        (Mode(0o664), Mode(0o644)),
        (Mode(0o604), Mode(0o600)),
        (Mode(0o6755), Mode(0o755)),
        (Acl([6, 6, 6, 6, 4]), Acl([6, 6, 4, 6, 4])),
        (Acl([6, 6, 0, 6, 4]), Acl([6, 6, 0, 6, 0])),
    ] {
        check(&[(SYS_fchown, EPERM)], before, Some(after));
    }
}
