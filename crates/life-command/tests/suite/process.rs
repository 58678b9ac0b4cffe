//! Signals, limits on memory, and what a shell does with the program.

use std::fs;
use std::io::Write;
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command};

use rustix::process::{Pid, Signal, kill_process};

use crate::support::{Desk, GLIDER, GUN, Outcome, Running, soup, wait_until};

/// A script in which `life` is the program.
fn shell(desk: &Desk, script: &str) -> Command {
    let mut shell = desk.program("sh");
    let script = format!("life() {{ \"$0\" \"$@\"; }}; {script}");
    shell.args(["-c", &script, env!("CARGO_BIN_EXE_life")]);
    shell
}

fn run(desk: &Desk, script: &str) -> Outcome {
    Outcome::of(shell(desk, script).spawn().unwrap())
}

fn send(child: &Child, signal: Signal) {
    kill_process(Pid::from_child(child), signal).unwrap();
}

/// Under `nohup` or in a script's background, the tests and all that they start ignore some.
fn heard_signals() -> impl Iterator<Item = Signal> {
    let hangup = cfg!(target_os = "linux").then_some(Signal::HUP);
    let signals = [Signal::INT, Signal::TERM].into_iter().chain(hangup);
    signals.filter(|signal| {
        let script = format!("kill -{} $$", signal.as_raw());
        !run(&Desk::with(&[]), &script).status.success()
    })
}

#[test]
fn a_signal_leaves_no_hidden_file_and_the_old_output() {
    let rows = soup(1000, 2000).1;
    for signal in heard_signals() {
        for flags in [
            "gun -n 2^33 --format rle",
            "gun -n 2^33 --format life106",
            "gun -n 1e9 --every 1 --window 0,0,9,9 --format gif",
            "--random 900x900 -b stream -n 1e9 --format txt",
            // These wait for more rows.
            "- -b stream --format txt",
            "- -b stream --wrap --format txt",
        ] {
            let desk = Desk::with(&[("gun", GUN), ("out", "old")]);
            let Running(child) =
                &mut Running(desk.life(&format!("{flags} -o out")).spawn().unwrap());
            let mut pipe = child.stdin.take().unwrap();
            if flags.starts_with("- ") {
                pipe.write_all(rows.as_bytes()).unwrap();
            }
            wait_until(|| desk.file_count() > 2);
            // `timeout`, and a terminal that closes, send it twice.
            (0..2).for_each(|_| send(child, signal));
            let status = child.wait().unwrap();
            assert_eq!(status.signal(), Some(signal.as_raw()), "{flags}");
            assert_eq!(
                (&*desk.read("out"), desk.file_count()),
                ("old", 2),
                "{flags}"
            );
        }
    }
}

#[test]
#[cfg(target_os = "linux")]
fn only_an_ignored_signal_lets_a_pipe_end_and_be_saved() {
    let rows = soup(1000, 2000).1;
    for signal in heard_signals() {
        for ignored in [Signal::INT, Signal::TERM, Signal::HUP] {
            let (desk, number) = (Desk::with(&[]), ignored.as_raw());
            let script = format!("trap '' {number}; exec \"$0\" - -b stream -o out.txt");
            let mut child = shell(&desk, &script).spawn().unwrap();
            let mut pipe = child.stdin.take().unwrap();
            pipe.write_all(rows.as_bytes()).unwrap();
            send(&child, signal);
            drop(pipe);
            let is_saved = signal == ignored;
            assert_eq!(Outcome::of(child).status.success(), is_saved);
            assert_eq!(desk.file_count(), usize::from(is_saved));
        }
    }
}

#[test]
#[ignore = "needs util-linux's unshare, and user namespaces"]
fn as_process_1_it_ends_with_the_signals_status() {
    let desk = Desk::with(&[("gun", GUN)]);
    let stop = "until [ -e .life-out.rle-0.tmp ]; do sleep 0.01; done; kill -TERM 1";
    let inside = format!("({stop}) & exec \"$0\" gun -n 2^33 -o out.rle");
    let outcome = run(&desk, &format!("unshare -Urpf sh -c '{inside}' \"$0\""));
    assert_eq!((outcome.status.code(), desk.file_count()), (Some(143), 1));
}

#[test]
fn a_run_in_place_on_a_full_disk_changes_nothing() {
    let desk = Desk::with(&[("soup", &soup(700, 200).1)]);
    desk.run("soup -o dir --format shards").text();
    let manifest = || fs::read(desk.path("dir/life.manifest")).unwrap();
    let before = manifest();
    for flags in ["-r HighLife --wrap", "-r HighLife --wrap --corners"] {
        // A manifest fits the limit, and a shard does not.
        let script = format!("trap '' XFSZ; ulimit -f 4; life dir -o dir {flags}");
        run(&desk, &script).assert_error("too large");
        assert_eq!(manifest(), before, "{flags}");
    }
}

#[test]
fn the_next_run_clears_the_folder_of_a_killed_one_but_not_of_a_live_one() {
    let desk = Desk::with(&[]);
    let command = "--random 900x900 -b stream -o out.txt";
    let run = Running(desk.life(&format!("{command} -n 1e9")).spawn().unwrap());
    let has_board = |entry: fs::DirEntry| entry.path().join("life.manifest").exists();
    wait_until(|| {
        fs::read_dir(desk.path(""))
            .unwrap()
            .flatten()
            .any(has_board)
    });
    desk.run(command).text();
    assert_eq!(desk.file_count(), 2);
    drop(run);
    desk.run(command).text();
    assert_eq!(desk.file_count(), 1);
}

#[test]
fn dev_stdout_is_written_through() {
    let desk = Desk::with(&[("g.rle", GLIDER), ("log", "earlier\n")]);
    let script = "{ life g.rle -n 0 -o /dev/stdout --format rle; echo later; } >> log";
    run(&desk, script).text();
    let log = desk.read("log");
    assert!(log.starts_with("earlier\n") && log.contains("bo$2bo$3o!\n"));
    assert!(log.ends_with("population 5\nlater\n"));
}

#[test]
#[cfg(target_os = "linux")]
fn auto_turns_to_hashlife_when_memory_is_short() {
    // No run of the column is long, so it starts on the sparse grid.
    let column = format!("{}o!", "o$".repeat(999_999));
    let desk = Desk::with(&[("row", "20000000o!"), ("column", &column)]);
    for (file, kilobytes) in [("row", 4_000_000), ("row", 1_000_000), ("column", 100_000)] {
        let outcome = run(&desk, &format!("ulimit -v {kilobytes}; life {file} -n 100"));
        outcome.assert_note("backend: hashlife");
        let expected = desk.run(&format!("{file} -n 100 -b hashlife"));
        assert_eq!(outcome.text(), expected.text());
    }
}

#[test]
fn the_recording_in_the_docs_can_be_made() {
    let desk = Desk::with(&[("gun", GUN)]);
    let script = "life - --steps 150 -o - < gun |
        life - --steps 29 --window -3,-3,56,32 --scale 8 --delay 70 -o life.gif";
    assert!(run(&desk, script).text().starts_with("generation 179,"));
    let gif = gif::Decoder::new(fs::File::open(desk.path("life.gif")).unwrap()).unwrap();
    assert_eq!(
        (gif.width(), gif.height(), gif.into_iter().count()),
        (448, 256, 30)
    );
}
