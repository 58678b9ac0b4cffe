//! Names, authors and comments.

use life_io::life_core::{Rule, SparseGrid};
use life_io::{Format, Metadata, Writer};

use crate::round_trip::through;
use crate::support::{cells, cells_of, check, read};

const FORMATS: [Format; 6] = [
    Format::Rle,
    Format::Cells,
    Format::Life105,
    Format::Macrocell,
    Format::Pbm,
    Format::PbmPlain,
];

#[test]
fn words_stay_words() {
    fn property(pieces: Vec<u8>, noise: String) {
        let known = [
            "\n",
            "\r",
            "!",
            "3o$",
            "OO",
            "*",
            "#P 5 5",
            "#R 1/1",
            "x = 9, y = 9",
            "[[1]]",
            "XRLE Pos=9,9",
            "4 4",
            "Rule: B36/S23",
            "B2/S",
            "Width: 9",
            "\0",
            &noise,
        ];
        let text: String = pieces
            .iter()
            .map(|&piece| known[usize::from(piece) % known.len()])
            .collect();
        let mut metadata = Metadata::default();
        (metadata.name, metadata.author, metadata.comments) =
            (Some(text.clone()), Some(text.clone()), vec![text]);
        let board = SparseGrid::from_cells(crate::support::GLIDER).unwrap();
        for format in FORMATS {
            let back = through(Writer::new(format).metadata(&metadata), &board);
            assert_eq!(
                (back.format(), cells(&back), back.rule().unwrap()),
                (format, cells_of(&board), Rule::LIFE)
            );
        }
    }
    check(200, 8, property as fn(_, _));

    let mut metadata = Metadata::default();
    (metadata.name, metadata.author) = (Some("Gun!".into()), Some("Ekström, 2016".into()));
    metadata.comments = vec!["one".into(), "".into(), "  indented".into()];
    let settings = ["Rule: Seeds", "\\Rule: Seeds", " B36/S23", "Width: 9"];
    metadata.comments.extend(settings.map(String::from));
    metadata.comments.push("Gen: 4, Rule: Seeds".into());
    for format in FORMATS {
        assert_eq!(
            through(Writer::new(format).metadata(&metadata), &SparseGrid::new()).metadata(),
            &metadata,
            "{format}"
        );
    }
}

#[test]
fn long_words_are_wrapped_by_bytes_and_come_back_whole() {
    fn property(pieces: Vec<u8>, repeats: u8, has_name: bool) {
        let known = [
            "é",
            "𝄞𝄞𝄞𝄞",
            " a",
            "  two",
            "\tb",
            "Name: z",
            "Author:",
            "\\",
            "xxxxxxxxxxxxxxxxxxxxxxxxx",
        ];
        let pieces = pieces
            .iter()
            .map(|&piece| known[usize::from(piece) % known.len()]);
        let text = pieces.collect::<String>().repeat(1 << (repeats % 9));
        // A line break costs the tab that it follows.
        let text = if text.len() < 60 {
            text
        } else {
            text.replace(['\t', ' '], " _")
        };
        let mut metadata = Metadata::default();
        metadata.name = has_name.then(|| text.trim().into());
        metadata.comments = vec![text.clone(), text];
        for (format, longest) in FORMATS.into_iter().zip([70, 4000, 80, 4000, 70, 70]) {
            let writer = Writer::new(format).metadata(&metadata);
            let text = writer.to_string(&SparseGrid::new()).unwrap();
            assert!(text.lines().all(|line| line.len() <= longest), "{text}");
            assert_eq!(
                through(writer, &SparseGrid::new()).metadata(),
                &metadata,
                "{format}"
            );
        }
    }
    check(300, 8, property as fn(_, _, _));
}

#[test]
fn what_follows_the_cells_of_rle_is_kept_as_comments() {
    let pattern = read("#C above\n3o! by Bob\n\n#C [[ ZOOM 2 ]]\n#N next\n```\nx = 1, y = 1\no!");
    assert_eq!(
        pattern.metadata().comments,
        ["above", "by Bob", "[[ ZOOM 2 ]]", "next"]
    );
    assert_eq!((pattern.population(), &pattern.metadata().name), (3, &None));

    let endless = std::io::Read::chain(&b"3o!"[..], crate::support::Endless::new(b"more\n"));
    let pattern = life_io::Reader::new().read(endless).unwrap();
    assert_eq!(
        pattern.metadata().comments.len(),
        (16 << 20) / (4 + 2 * size_of::<String>())
    );
}

#[test]
fn a_tab_continues_only_a_line_that_was_full() {
    let (half, full) = ("word ".repeat(8) + "end", "word ".repeat(13) + "a");
    let count = |mark: &str, first: &str, cells: &str| {
        let text = format!("{mark}{first}\n{mark}\tline two\n{cells}");
        read(&text).metadata().comments.len()
    };
    for (mark, cells) in [("#C", "3o!"), ("!", "OOO")] {
        for first in [format!("\t{half}"), format!("\t{full}"), format!(" {half}")] {
            assert_eq!(count(mark, &first, cells), 2, "{mark}{first}");
        }
    }
    assert_eq!(count("#C", &format!(" {full}"), "3o!"), 1);
    assert_eq!(count("!", &format!(" {full}"), "OOO"), 2);
}
