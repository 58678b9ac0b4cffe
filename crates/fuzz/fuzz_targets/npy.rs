//! numpy's `.npy`: the data is a line for the dtype, a line for the shape, and then the cells.
#![no_main]

use life_core::Grid;
use life_fuzz::small_reader;
use life_io::{Format, Writer};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let mut parts = data.splitn(3, |&byte| byte == b'\n');
    let [dtype, shape, cells] = [(); 3].map(|()| parts.next().unwrap_or_default());
    let header = [
        b"{'descr': '",
        dtype,
        b"', 'fortran_order': False, 'shape': (",
        shape,
        b")}",
    ]
    .concat();
    let length = (header.len() as u32).to_le_bytes();
    let file = [b"\x93NUMPY\x02\0", &length[..], &header, cells].concat();
    let Ok(grid) = small_reader()
        .read(&*file)
        .and_then(|pattern| pattern.to_grid())
    else {
        return;
    };
    let mut rows = small_reader().read_rows(&*file).unwrap();
    assert_eq!(Grid::from_source(&mut rows).unwrap(), grid);
    let mut written = Vec::new();
    Writer::new(Format::Npy).write(&mut written, &grid).unwrap();
    assert_eq!(life_io::parse(written).unwrap().to_grid().unwrap(), grid);
});
