//! numpy's `.npy`. The fixtures are from `numpy.save`.

use life_io::life_core::Grid;
use life_io::{ErrorKind, Format, RowReader, Writer};

use crate::support::{assert_fails, parse, read};
use crate::typed::{BOARD, draw};

const UINT8: &[u8] = include_bytes!("../fixtures/uint8.npy");

/// An array in version 2 of the format.
fn array(dtype: &str, shape: &str, cells: &[u8]) -> Vec<u8> {
    let header = format!("{{\"shape\":({shape}),\"fortran_order\":False,\"descr\":{dtype}}}\n");
    let length = (header.len() as u32).to_le_bytes();
    [b"\x93NUMPY\x02\0", &length[..], header.as_bytes(), cells].concat()
}

#[test]
fn what_numpy_saves_is_read_and_written() {
    assert_eq!(draw(UINT8).unwrap(), BOARD);
    assert_eq!(
        draw(include_bytes!("../fixtures/big-endian-float16.npy")).unwrap(),
        BOARD
    );
    let fortran = include_bytes!("../fixtures/fortran.npy");
    assert_eq!(
        parse(fortran).unwrap().to_grid().unwrap().to_string(),
        BOARD
    );
    let by_rows = RowReader::new(&fortran[..]);
    assert_fails(by_rows, ErrorKind::Unsupported, "Fortran order");
    assert_eq!(draw(array("'|b1'", "1, 3", &[255, 0, 1])).unwrap(), "#.#\n");

    let (grid, mut bytes) = (read(BOARD).to_grid().unwrap(), Vec::new());
    Writer::new(Format::Npy).write(&mut bytes, &grid).unwrap();
    assert_eq!(bytes, UINT8);
}

#[test]
fn fortran_order_gives_the_same_board() {
    for (width, height) in [(0, 3), (3, 0), (1, 5), (5, 1), (2, 2), (3, 64), (65, 130)] {
        let grid = Grid::random(width, height, 0.5, 1).unwrap();
        let mut file = b"\x93NUMPY\x01\0\x50\0".to_vec();
        let header = format!("{{'descr':'|u1','fortran_order':True,'shape':({height},{width})}}");
        file.extend(format!("{header:80}").bytes());
        let cells = grid.to_vec::<u8>();
        for x in 0..width {
            file.extend((0..height).map(|y| cells[y * width + x]));
        }
        assert_eq!(parse(&file).unwrap().to_grid().unwrap(), grid);
        if !cells.is_empty() {
            file.pop();
            let place = format!("element [{}, {}] is missing", height - 1, width - 1);
            assert_fails(parse(&file), ErrorKind::Invalid, &place);
        }
    }
}

#[test]
fn every_type_takes_0_and_1_alone_in_either_byte_order() {
    macro_rules! each {
        ($($name:literal $zero:expr, $one:expr, $other:expr;)*) => {[$(
            (concat!("'<", $name, "'"), [$zero, $one, $other].map(|cell| cell.to_le_bytes().to_vec())),
            (concat!("'>", $name, "'"), [$zero, $one, $other].map(|cell| cell.to_be_bytes().to_vec())),
        )*]};
    }
    for (dtype, [zero, one, other]) in each! {
        "u1" 0_u8, 1, 13;
        "i2" 0_i16, 1, 256;
        "u4" 0_u32, 1, 2;
        "i8" 0_i64, 1, i64::MIN;
        "f4" -0_f32, 1.0, -1.0;
        "f8" 0_f64, 1.0, f64::NAN;
    } {
        let mut cells = [&zero[..], &one, &one, &one, &zero].concat();
        let sound = array(dtype, "2, 3", &[&cells[..], &zero].concat());
        assert_eq!(draw(sound).unwrap(), ".##\n#..\n", "{dtype}");
        cells.extend(other);
        let faulty = draw(array(dtype, "2, 3", &cells));
        assert_fails(
            faulty,
            ErrorKind::Invalid,
            "element [1, 2] is neither 0 nor 1",
        );
    }
}

#[test]
fn other_arrays_are_refused_by_name() {
    for (dtype, shape, words) in [
        ("'|O'", "1, 1", "dtype is `|O`"),
        ("'<c16'", "1, 1", "dtype is `<c16`"),
        ("[('a', '|u1')]", "1, 1", "dtype is"),
        ("'|u1'", "1,", "two dimensions"),
        ("'|u1'", "", "two dimensions"),
        ("'|u1'", "1, 1, 1", "two dimensions"),
    ] {
        assert_fails(
            draw(array(dtype, shape, &[1])),
            ErrorKind::Unsupported,
            words,
        );
    }
    assert_fails(
        draw(array("'|u1'", "-1, 1", &[1])),
        ErrorKind::Invalid,
        "`shape`",
    );
    assert_fails(
        draw(array("'|u1'", "9999999999, 0", &[])),
        ErrorKind::Invalid,
        "no columns",
    );
    assert_fails(
        draw(array("'|u1'", "1, 9999999999", &[1])),
        ErrorKind::Limit,
        "row is longer",
    );
    assert_fails(
        draw([UINT8, UINT8].concat()),
        ErrorKind::Invalid,
        "more follows",
    );
    for length in 6..UINT8.len() {
        let words = if length < 128 {
            "cut short"
        } else {
            "is missing"
        };
        assert_fails(draw(&UINT8[..length]), ErrorKind::Invalid, words);
    }
}
