//! PNG and GIF output. The library's own tests decode its pictures, so these compare with it.

use std::fs;
use std::time::Duration;

use life_core::Rect;
use life_io::image::{GifWriter, View, write_png};

use crate::support::{Desk, GLIDER, soup};

#[test]
fn a_png_follows_the_scale_and_the_window() {
    let (mut grid, text) = soup(100, 40);
    grid.step();
    let (desk, all) = (Desk::with(&[("soup", &text)]), View::of(&grid));
    for (flags, view) in [
        ("", all.cell_size(8)),
        ("-b stream --scale 3", all.cell_size(3)),
        ("--scale 1/4", all.zoom_out(2)),
        (
            "--window -2,5,10,7",
            View::new(Rect::new(-2, 5, 10, 7)).cell_size(16),
        ),
    ] {
        let mut expected = Vec::new();
        write_png(&mut expected, &grid, view).unwrap();
        desk.run(&format!("soup -o a.png {flags}")).text();
        assert!(fs::read(desk.path("a.png")).unwrap() == expected, "{flags}");
        assert!(desk.run(&format!("soup -o - --format png {flags}")).output == expected);
    }
}

#[test]
fn a_gif_holds_the_whole_run_and_ends_on_the_last_generation() {
    let mut glider = life_io::parse(GLIDER).unwrap().to_sparse().unwrap();
    let (mut expected, view) = (Vec::new(), View::new(Rect::new(-1, -1, 10, 10)));
    let gif = GifWriter::new(&mut expected, view.cell_size(16)).unwrap();
    let mut gif = gif.delay(Duration::from_millis(40));
    for stride in [0, 8, 8, 4] {
        glider.advance(stride).unwrap();
        gif.add_frame(&glider).unwrap();
    }
    gif.finish().unwrap();

    let desk = Desk::with(&[("glider", GLIDER)]);
    for backend in ["auto", "hashlife"] {
        let command = format!("glider -n 20 --every 8 --delay 40 -b {backend} -o a.gif");
        assert_eq!(desk.run(&command).text(), "generation 20, population 5\n");
        assert!(fs::read(desk.path("a.gif")).unwrap() == expected);
    }
}

#[test]
fn a_long_run_makes_a_gif_of_bounded_size() {
    let desk = Desk::with(&[("glider", GLIDER)]);
    // Rounded up, a frame is 2^31 generations, which HashLife takes in one jump.
    let steps = (500_u64 << 31) - 1;
    let outcome = desk.run(&format!(
        "glider --steps {steps} --scale 1/2^34 -o - --format gif"
    ));
    let mut decoder = gif::Decoder::new(&outcome.output[..]).unwrap();
    let mut frames = 0;
    while decoder.read_next_frame().unwrap().is_some() {
        frames += 1;
    }
    assert_eq!((decoder.width(), decoder.height(), frames), (16, 16, 501));
}
