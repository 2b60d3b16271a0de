//! Files, pipes and children on the real system, and the grants that confine them.

use std::fs;
use std::io::{self, Read, SeekFrom};
use std::os::unix::fs::symlink;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, UNIX_EPOCH};

use dlr_core::platform::{
    Attribute, Command, Descriptor, Direction, FileKind, Grants, Links, MAX_DESCRIPTORS, NewEntry, OpenMode, Setup,
    Stream, System, error_number, error_text,
};
use dlr_core::{Context, Error, Options, Result, Runtime, Scope, Stop};
use tempfile::{TempDir, tempdir};

fn scope_with(grants: Grants) -> Scope {
    let scope = Scope::new(&Runtime::new(Vec::new(), Options::default()));
    let setup = Setup { platform: Arc::new(System(grants)), ..Setup::default() };
    scope.enter(|cx| cx.change_platform(|old| *old = setup)).unwrap();
    scope
}

fn with(grants: Grants, test: impl FnOnce(&mut Context) -> Result<()>) {
    scope_with(grants).enter(test).unwrap();
}

/// `open/note`, `shut/secret`, and a link from the first directory to the second.
fn tree() -> TempDir {
    let root = tempdir().unwrap();
    for (directory, file) in [("open", "open/note"), ("shut", "shut/secret")] {
        fs::create_dir(root.path().join(directory)).unwrap();
        fs::write(root.path().join(file), file).unwrap();
    }
    symlink("../shut", root.path().join("open/door")).unwrap();
    root
}

fn read_all(cx: &mut Context, descriptor: Descriptor) -> Result<String> {
    let (mut bytes, mut block) = (Vec::new(), [0; 64]);
    while let count @ 1.. = cx.read_descriptor(descriptor, &mut block)? {
        bytes.extend(&block[..count]);
    }
    Ok(String::from_utf8(bytes).unwrap())
}

fn read(cx: &mut Context, path: impl AsRef<Path>) -> Result<String> {
    let descriptor = cx.open_file(path.as_ref(), OpenMode::READ)?;
    read_all(cx, descriptor)
}

fn complaint<T: std::fmt::Debug>(outcome: Result<T, impl Into<Error>>) -> String {
    error_text(outcome.map_err(Into::into).unwrap_err().as_io().unwrap())
}

fn shell(script: &str) -> Command {
    Command { program: "sh".into(), arguments: ["sh", "-c", script].map(Into::into).into(), ..Command::default() }
}

#[test]
fn files_work_alike_with_all_granted_and_with_one_directory() {
    for is_confined in [false, true] {
        let root = tempdir().unwrap();
        with(if is_confined { Grants::NONE.writable(&root).unwrap() } else { Grants::ALL }, |cx| {
            let [a, b, link] = ["d/a", "d/b", "d/link"].map(Path::new);
            cx.change_directory(root.path())?;
            cx.set_creation_mask(0o077);
            cx.create_entry(Path::new("d"), NewEntry::Directory(0o777))?;
            let exclusive = |access: i32| OpenMode::from_flags(access | libc::O_CREAT | libc::O_EXCL, 0o666);
            let file = cx.open_file(a, exclusive(libc::O_RDWR))?;
            cx.write_all_to_descriptor(file, b"hello")?;
            cx.file(file)?.seek(SeekFrom::Start(1))?;
            assert_eq!((file, &*read_all(cx, file)?), (3, "ello"));
            assert_eq!(complaint(cx.open_file(a, exclusive(libc::O_WRONLY))), "File exists");

            cx.on_path(a, |files, a| files.rename(a, &cx.locate(b)))?;
            cx.create_entry(link, NewEntry::Link(Path::new("b")))?;
            let [early, time] = [UNIX_EPOCH - Duration::from_millis(1500), UNIX_EPOCH + Duration::from_millis(1500)];
            let backdated = cx.on_path(b, |files, b| files.set(b, Attribute::Times(early, early), Links::Follow));
            assert_eq!(backdated.is_err(), is_confined);
            for attribute in [Attribute::Length(2), Attribute::Times(UNIX_EPOCH, time)] {
                cx.on_path(link, |files, link| files.set(link, attribute, Links::Follow))?;
            }
            let stat = |path: &Path, links| cx.on_path(path, |files, path| files.metadata(path, links));
            let found = stat(link, Links::Follow)?;
            assert_eq!((found.mode(), found.length, found.modified), (0o100_600, 2, time));
            assert_eq!(stat(link, Links::Keep)?.kind, FileKind::Link);
            assert_eq!(complaint(stat(Path::new("d/b/"), Links::Follow)), "Not a directory");
            assert_eq!(complaint(stat(Path::new(""), Links::Follow)), "No such file or directory");
            assert_eq!(cx.on_path(link, |files, link| files.canonicalize(link))?, cx.working_directory()?.join(b));
            Ok(())
        });
    }
}

#[test]
fn no_path_leads_out_of_a_granted_directory() {
    let root = tree();
    with(Grants::NONE.writable(root.path().join("open")).unwrap(), |cx| {
        cx.change_directory(&root.path().join("open"))?;
        assert_eq!(read(cx, "note")?, "open/note");
        for path in ["../shut/secret", "door/secret", "../shut/absent"].map(Path::new) {
            assert!(complaint(read(cx, path)).ends_with(&format!("{} for reading", path.display())));
            assert!(complaint(cx.on_path(path, |files, path| files.remove_file(path))).ends_with("for writing"));
            let rename = |from, to| cx.on_path(from, |files, from| files.rename(from, &cx.locate(to)));
            assert!(complaint(rename(Path::new("note"), path)).contains("not granted"));
            assert!(complaint(rename(path, Path::new("note"))).contains("not granted"));
        }
        assert!(complaint(cx.change_directory(Path::new(".."))).contains("not granted"));
        Ok(())
    });
}

#[test]
fn nothing_changes_in_a_readable_directory() {
    let root = tree();
    let (secret, alias) = (root.path().join("shut/secret"), root.path().join("open/alias"));
    with(Grants::NONE.readable(&root).unwrap().writable(root.path().join("open")).unwrap(), |cx| {
        assert_eq!(read(cx, root.path().join("open/door/secret"))?, "shut/secret");
        for flags in [libc::O_WRONLY, libc::O_RDONLY | libc::O_TRUNC] {
            assert!(complaint(cx.open_file(&secret, OpenMode::from_flags(flags, 0))).ends_with("for writing"));
        }
        let file = cx.open_file(&secret, OpenMode::READ)?;
        assert!(complaint(cx.file(file)?.set(Attribute::Permissions(0o777))).ends_with("for writing"));
        assert!(complaint(cx.on_path(&secret, |files, path| files.hard_link(path, &alias))).ends_with("for writing"));
        Ok(())
    });
}

#[test]
fn a_refusal_names_the_grant() {
    with(Grants::NONE, |cx| {
        assert_eq!(complaint(read(cx, "Cargo.toml")), "the host has not granted access to files");
        assert_eq!(complaint(cx.spawn(shell(""), [0, 1, 2])), "the host has not granted access to processes");
        assert_eq!(complaint(read_all(cx, 0)), "the host has not granted access to standard input");
        assert_eq!(error_number(&cx.platform().identity().unwrap_err()), libc::EACCES);
        Ok(())
    });
}

#[test]
fn descriptors_are_limited_and_reused() {
    with(Grants::NONE, |cx| {
        let count = std::iter::repeat_with(|| cx.duplicate_descriptor(1, 0)).take_while(io::Result::is_ok).count();
        assert_eq!((count + 3, &*complaint(cx.open_pipe())), (MAX_DESCRIPTORS, "Too many open files"));
        [7, 9].into_iter().try_for_each(|descriptor| cx.close_descriptor(descriptor))?;
        assert_eq!(cx.open_pipe()?, [7, 9]);
        assert_eq!(cx.ready_descriptors(&[(7, Direction::Read), (9, Direction::Write)], None)?, [1]);
        assert_eq!(complaint(cx.write_descriptor(7, b"x")), "Bad file descriptor");
        Ok(())
    });
}

#[test]
fn an_open_that_gets_no_descriptor_changes_no_file() {
    let root = tree();
    let (old, new) = (root.path().join("open/note"), root.path().join("open/new"));
    with(Grants::ALL, |cx| {
        while cx.duplicate_descriptor(1, 0).is_ok() {}
        for (path, flag) in [(&old, libc::O_TRUNC), (&new, libc::O_EXCL)] {
            let mode = OpenMode::from_flags(libc::O_WRONLY | libc::O_CREAT | flag, 0o666);
            assert_eq!(complaint(cx.open_file(path, mode)), "Too many open files");
        }
        Ok(())
    });
    assert_eq!(fs::read_to_string(old).unwrap(), "open/note");
    assert!(!new.exists());
}

#[test]
fn a_child_has_the_scopes_directory_variables_and_streams() {
    let root = tree();
    with(Grants::ALL, |cx| {
        cx.change_directory(&root.path().join("open"))?;
        cx.environment_variables().insert("WORD".into(), "!".into());
        let [reader, writer] = cx.open_pipe()?;
        let child = cx.spawn(shell("cat note; printf $WORD >&2; exit 3"), [0, writer, writer])?;
        cx.close_descriptor(writer)?;
        assert_eq!(read_all(cx, reader)?, "open/note!");
        assert_eq!(cx.wait_for_child(None, None)?, Some((child, 3 << 8)));
        assert_eq!(complaint(cx.wait_for_child(Some(child), None)), "No child processes");

        let (mut captured, capture) = io::pipe()?;
        cx.change_platform(|setup| setup.redirections.set_writer(Stream::Output, capture))?;
        cx.write_output(Stream::Output, b"a")?;
        cx.spawn(shell("printf b"), [0, 1, 2])?;
        cx.wait_for_child(None, None)?;
        cx.flush_output()?;
        let mut both = [0; 2];
        captured.read_exact(&mut both)?;
        assert_eq!(&both, b"ab");
        Ok(())
    });
}

#[test]
fn an_interrupt_ends_every_wait() {
    let root = tempdir().unwrap();
    let fifo = root.path().join("fifo");
    let scope = scope_with(Grants::ALL);
    let [reader, writer] = scope.enter(|cx| cx.open_pipe()).unwrap();
    type Wait<'a> = &'a dyn Fn(&mut Context) -> Result<()>;
    let waits: [Wait; 4] = [
        &|cx| read_all(cx, reader).map(drop),
        &|cx| cx.spawn(shell("read line"), [reader, 1, 2]).and_then(|id| cx.wait_for_child(Some(id), None)).map(drop),
        &|cx| cx.write_all_to_descriptor(writer, &[b'\n'; 1 << 20]),
        &|cx| {
            cx.create_entry(&fifo, NewEntry::Pipe(0o600))?;
            cx.open_file(&fifo, OpenMode::from_flags(libc::O_WRONLY, 0)).map(drop)
        },
    ];
    for wait in waits {
        let interrupter = scope.interrupter();
        let outcome = scope.enter(|cx| {
            std::thread::spawn(move || {
                std::thread::sleep(Duration::from_millis(20));
                interrupter.interrupt();
            });
            wait(cx)
        });
        assert!(matches!(outcome, Err(Error::Stop(Stop::Interrupted))), "{outcome:?}");
    }
}
