//! `Field` on every bounded surface, and its errors.

use std::collections::HashSet;

use life_automata::{Field, Surface};

use crate::model;

#[test]
fn every_cell_sees_its_neighbours_in_reading_order() {
    let sizes = [(1, 1), (2, 1), (1, 3), (4, 6), (5, 3), (256, 2), (515, 2)];
    for (kind, (width, height)) in
        (1..model::SURFACES).flat_map(|kind| sizes.map(|size| (kind, size)))
    {
        let (surface, locate) = model::surface(kind, width, height);
        let (Some(width), Some(height)) = (surface.width(), surface.height()) else {
            continue;
        };
        let own_place = |x, y| Some((x as i64, y as i64));
        let field = Field::from_fn(width as usize, height as usize, None, own_place).unwrap();
        let mut field = field.with_surface(surface).unwrap();
        let mut count = 0;
        field.step(|cell| {
            assert_eq!(
                cell.position(),
                (count % width as usize, count / width as usize)
            );
            count += 1;
            let (x, y) = cell.center().unwrap();
            let offsets = [
                (0, -1),
                (1, -1),
                (1, 0),
                (1, 1),
                (0, 1),
                (-1, 1),
                (-1, 0),
                (-1, -1),
            ];
            let expected = offsets.map(|(dx, dy)| locate(x + dx, y + dy));
            assert_eq!(cell.neighbors(), expected, "{surface} at ({x}, {y})");
            assert_eq!(
                [cell.north(), cell.east(), cell.south_west()],
                [0, 2, 5].map(|at| expected[at])
            );
            assert_eq!(
                usize::from(cell.count(None)),
                expected.iter().filter(|it| it.is_none()).count()
            );
            Some((y, x))
        });
        assert_eq!(count as u64, width * height);
        assert_eq!(
            field.get(width as usize - 1, 0),
            Some(Some((0, width as i64 - 1)))
        );
    }
}

#[test]
fn equality_ignores_history() {
    let start = Field::from_text("ab", '.', Some).unwrap().wrapped();
    let mut field = start.clone();
    let mut seen = HashSet::new();
    while seen.insert(field.clone()) {
        field.step(|cell| cell.east());
    }
    assert_eq!((seen.len(), &field), (2, &start));
    assert_ne!(start, Field::from_text("ab", '.', Some).unwrap());
}

#[test]
fn text_may_come_from_any_editor() {
    let plain = Field::from_text("a b\nc d", '.', Some).unwrap();
    for text in ["\u{feff}a b\r\nc d\r\n", "\n\na b\nc d\n\n", "a b\rc d\r"] {
        assert_eq!(Field::from_text(text, '.', Some).unwrap(), plain);
    }
    let error = Field::from_text("\nab\n\ncd", '.', Some).unwrap_err();
    assert_eq!(
        error.to_string(),
        "line 3, column 1: the row has 0 cells, but the first has 2"
    );
}

#[test]
fn odd_sizes_and_places_do_not_panic() {
    for (width, height) in [(0, 0), (0, 3), (usize::MAX, 0)] {
        let mut field = Field::from_fn(width, height, 0, |_, _| 1)
            .unwrap()
            .wrapped();
        field.step(|_| unreachable!());
        assert_eq!((field.rows().count(), field.get(0, 0)), (height, None));
        assert!(field.set(usize::MAX, 0, 1).is_err());
    }
    assert!(Field::from_fn(usize::MAX, 2, 0_u8, |_, _| 1).is_err());
    assert!(Field::from_fn(usize::MAX / 2, 1, 0_u32, |_, _| 1).is_err());
    for surface in [
        Surface::PLANE,
        "T2,0".parse().unwrap(),
        Surface::torus(2, 3).unwrap(),
    ] {
        assert!(
            Field::from_fn(2, 2, 0, |_, _| 1)
                .unwrap()
                .with_surface(surface)
                .is_err()
        );
    }
}
