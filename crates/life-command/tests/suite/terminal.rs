//! The program on a terminal.

use std::fs::File;
use std::io::{Read, Write};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use rustix::fs::{Mode, OFlags};
use rustix::process::{Pid, Signal, kill_process};
use rustix::pty::{self, OpenptFlags};
use rustix::termios::{self, LocalModes, Winsize};

use crate::support::{Desk, GLIDER, Running};

struct Terminal {
    run: Running,
    keys: File,
    screen: Receiver<u8>,
}

impl Terminal {
    fn run(desk: &Desk, flags: &str, columns: u16) -> Terminal {
        let ours = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
        pty::grantpt(&ours)
            .and_then(|()| pty::unlockpt(&ours))
            .unwrap();
        let name = pty::ptsname(&ours, Vec::new()).unwrap();
        let how = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
        let theirs = rustix::fs::open(name, how, Mode::empty()).unwrap();
        let size = Winsize {
            ws_row: 24,
            ws_col: columns,
            ws_xpixel: 0,
            ws_ypixel: 0,
        };
        termios::tcsetwinsize(&theirs, size).unwrap();
        let (mut life, end) = (desk.life(flags), || theirs.try_clone().unwrap());
        life.env("TERM", "xterm")
            .env_remove("NO_COLOR")
            .stdin(end())
            .stdout(end())
            .stderr(end());

        let (keys, (show, screen)) = (File::from(ours), mpsc::channel());
        let mut bytes = std::io::BufReader::new(keys.try_clone().unwrap()).bytes();
        std::thread::spawn(move || bytes.try_for_each(|byte| show.send(byte.ok()?).ok()));
        Terminal {
            run: Running(life.spawn().unwrap()),
            keys,
            screen,
        }
    }

    /// Types the keys, and gives all that is then shown up to `text`.
    #[track_caller]
    fn expect(&mut self, keys: &str, text: &str) -> String {
        self.keys.write_all(keys.as_bytes()).unwrap();
        let mut shown = Vec::new();
        while !shown.ends_with(text.as_bytes()) {
            let Ok(byte) = self.screen.recv_timeout(Duration::from_secs(120)) else {
                panic!("no {text:?} in {}", String::from_utf8_lossy(&shown));
            };
            shown.push(byte);
        }
        String::from_utf8_lossy(&shown).into_owned()
    }
}

#[test]
fn the_drawing_shrinks_to_fit() {
    let tall = "#.\n".repeat(59) + ".#";
    let desk = Desk::with(&[("a", "#..#\n##..\n..#.\n#..#\n.#.."), ("tall", &tall)]);
    for (flags, columns, text) in [
        ("a", 4, "#..#\r\n##..\r\n"),
        ("a", 3, "⡓⢌\r\n⠈⠀\r\ngeneration"),
        ("a -b stream", 3, "⡓⢌\r\n⠈⠀\r\ngeneration"),
        ("a", 1, "4 × 5 cells are too many"),
        ("tall", 80, "█ \r\n▀▄\r\ngeneration"),
        ("a -o - --format pbm", 80, "binary"),
    ] {
        Terminal::run(&desk, &format!("{flags} -n 0"), columns).expect("", text);
    }
}

#[test]
fn long_runs_show_progress() {
    let desk = Desk::with(&[]);
    desk.run("--random 900x900 -o dir --format shards").text();
    for flags in [
        "--soups 1e9",
        "dir -o dir --until 1e12",
        "--random 99x99 -n 1e12 --series p.png",
    ] {
        Terminal::run(&desk, flags, 80).expect("", "%, ");
    }
}

#[test]
fn watching_steps_both_ways_pans_and_zooms() {
    let desk = Desk::with(&[("glider", GLIDER)]);
    let mut terminal = Terminal::run(&desk, "glider --watch --delay 60000 -o end.rle", 80);
    let mut press = |keys| terminal.expect(keys, "f follow");
    press("");
    let first = press(" ");
    assert!(first.contains("generation 0, population 5") && first.contains('█'));
    assert!(press("n").contains("generation 1,"));
    assert_eq!(press("b"), first);
    assert_eq!(press("b"), first);
    for (there, back) in [("h", "l"), ("j", "k"), ("i", "o"), ("o", "f")] {
        assert_ne!(press(there), first);
        assert_eq!(press(back), first, "{there}{back}");
    }
    for key in ["+", "+", "n", "n", "n", "b"] {
        press(key);
    }
    terminal.expect("q", "generation 8, population 5\r\n");
    assert!(desk.read("end.rle").contains("Pos=2,2"));
}

#[test]
fn a_world_is_watched_in_its_rules_colours() {
    let rule = "@RULE Blink\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n\
                1002\n2001\n@COLORS\n1 11 12 13\n2 21 22 23";
    let desk = Desk::with(&[("a", &format!("x = 1, y = 1, rule = Blink\nA!\n{rule}"))]);
    let mut terminal = Terminal::run(&desk, "a --watch --delay 60000", 80);
    let mut press = |keys| terminal.expect(keys, "f follow");
    press("");
    let first = press(" ");
    assert!(first.contains("2;11;12;13") && !first.contains("2;21;22;23"));
    assert!(press("n").contains("2;21;22;23"));
    assert_eq!(press("b"), first);
    let braille = press("o");
    assert!(braille.contains("38;2;11;12;13") && !braille.contains('▀'));
    terminal.expect("q", "cells: 1 in state 1\r\ngeneration 0");
}

#[test]
fn a_signal_gives_the_terminal_back() {
    let desk = Desk::with(&[("glider", GLIDER)]);
    let mut terminal = Terminal::run(&desk, "glider --watch", 80);
    terminal.expect("", "generation 2,");
    kill_process(Pid::from_child(&terminal.run.0), Signal::TERM).unwrap();
    terminal.expect("", "\x1b[?1049l");
    let modes = termios::tcgetattr(&terminal.keys).unwrap().local_modes;
    assert!(modes.contains(LocalModes::ECHO));
}

#[test]
fn keys_are_read_between_frames_with_no_delay_and_within_a_slow_one() {
    let desk = Desk::with(&[]);
    for flags in ["--delay 0", "--delay 0 --every 2^60"] {
        let mut terminal = Terminal::run(&desk, &format!("--random 99x99 --watch {flags}"), 80);
        terminal.expect("", "f follow");
        terminal.expect(" ", "paused");
        terminal.expect("q", "\x1b[?1049l");
    }
}
