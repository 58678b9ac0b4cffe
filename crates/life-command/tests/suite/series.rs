//! `--series`.

use std::fs::File;
use std::io::BufReader;

use crate::support::{Desk, GLIDER};

#[test]
fn a_table_has_the_first_generation_every_stride_and_the_last() {
    let desk = Desk::with(&[("glider", GLIDER)]);
    for flags in ["", "-o a.gif", "-b hashlife -o a.rle"] {
        let outcome = desk.run(&format!("glider -n 20 --every 8 --series a.csv {flags}"));
        assert_eq!(outcome.text(), "generation 20, population 5\n");
        assert_eq!(
            desk.read("a.csv"),
            "generation,population,left,top,width,height\n\
             0,5,0,0,3,3\n8,5,2,2,3,3\n16,5,4,4,3,3\n20,5,5,5,3,3\n"
        );
    }
    desk.pipe("o!", "- -n 1 --series a.csv").text();
    assert!(desk.read("a.csv").ends_with("\n1,0,0,0,0,0\n"));
}

#[test]
fn a_plot_has_labels_and_a_curve_that_follows_the_population() {
    let desk = Desk::with(&[]);
    let outcome = desk.run("--random 256x256 --wrap -n 1000 --series p.png --json");
    let last = outcome.json()["population"].as_f64().unwrap();
    let file = BufReader::new(File::open(desk.path("p.png")).unwrap());
    let mut png = png::Decoder::new(file).read_info().unwrap();
    let mut bits = vec![0; png.output_buffer_size().unwrap()];
    let stride = png.next_frame(&mut bits).unwrap().line_size;
    let is_inked = |x: usize, y: usize| bits[y * stride + x / 8] << (x % 8) & 0x80 != 0;

    // Rows 40 to 340 stand for 35,000 cells down to none.
    let y = 340 - (last / 35_000.0 * 300.0) as usize;
    assert!((y - 1..=y + 1).any(|y| is_inked(908, y) && is_inked(909, y)));
    assert!(!(45..y - 10).any(|y| is_inked(908, y) && is_inked(909, y)));
    assert!((0..100).any(|x| is_inked(x, 40)), "no label on the y axis");
    assert!((0..960).any(|x| is_inked(x, 678)), "no label on the x axis");
}

#[test]
fn any_run_can_be_plotted() {
    let desk = Desk::with(&[
        ("glider", GLIDER),
        ("late", "#CXRLE Gen=18446744073709551610\no!"),
    ]);
    for command in ["glider -n 0", "glider -n 2^60 --every 2^57", "late -n 5"] {
        desk.run(&format!("{command} --series p.png")).text();
        std::fs::remove_file(desk.path("p.png")).unwrap();
    }
}
