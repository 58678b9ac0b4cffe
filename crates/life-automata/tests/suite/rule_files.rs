//! The text of `.rule` files.

use life_automata::life_core::Rect;
use life_automata::{Automaton, Error, Field, Surface, World};

use crate::model::{Random, soup};

const TABLE: &str =
    "@RULE Test\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n";
const TREE: &str = "@RULE Test\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=2\n";

#[test]
fn a_fault_has_its_line_column_and_cause() {
    for (text, place, cause) in [
        (String::new(), (1, 1), "`@RULE`"),
        ("@RULE ../x\n".into(), (1, 7), "name"),
        ("@RULE a\u{1b}b\n".into(), (1, 7), "name"),
        ("\n@RULE x\n@COLORS".into(), (2, 7), "neither"),
        (
            "@RULE x\n@TABLE\nn_states:2".into(),
            (2, 7),
            "no `neighborhood:`",
        ),
        (TABLE.replace(":3", ":257"), (3, 10), "from 2 to 256"),
        (TABLE.replace("oneD", "twoD"), (4, 14), "vonNeumann"),
        (
            TABLE.replace("none", "rotate4"),
            (5, 12),
            "none, reflect or permute",
        ),
        (format!("{TABLE}symmetries:reflect"), (6, 1), "two values"),
        (
            format!("{TABLE}0,1,3,1"),
            (6, 5),
            "state 3 is past the last, 2",
        ),
        (format!("{TABLE}0131"), (6, 3), "state 3"),
        (
            format!("{TABLE}0,1,a,1"),
            (6, 5),
            "a variable defined above",
        ),
        (format!("{TABLE}0,1,1"), (6, 1), "has 3 items"),
        (format!("{TABLE}0,1,1,1,1"), (6, 1), "has 5 items"),
        (format!("{TABLE}var a={{}}"), (6, 8), "a state"),
        (format!("{TABLE}var a={{0,1"), (6, 11), "`}`"),
        (
            format!("{TABLE}var a={{0,1}}\n0,0,0,a"),
            (7, 7),
            "among the inputs",
        ),
        (
            format!("{TABLE}@COLORS\n1 2 3"),
            (7, 1),
            "red, green and blue",
        ),
        (
            format!("{TABLE}@COLORS\n1 2 3 256"),
            (7, 7),
            "from 0 to 255",
        ),
        (TREE.replace("=4", "=6"), (4, 15), "4 or 8"),
        (format!("{TREE}1 0 2"), (6, 5), "a state from 0 to 1"),
        (
            format!("{TREE}1 0 1\n2 0 1"),
            (7, 5),
            "an earlier node of depth 1",
        ),
        (format!("{TREE}1 0 1"), (5, 11), "1 nodes, not 2"),
        (format!("{TREE}1 0 1\n2 0 0"), (7, 1), "depth 5"),
    ] {
        for text in [
            text.clone(),
            text.replace('\n', "\r\n"),
            text.replace('\n', "\r"),
        ] {
            match Automaton::from_rule_file(&text).unwrap_err() {
                Error::InvalidRule {
                    line,
                    column,
                    reason,
                    ..
                } => {
                    assert!(
                        (line, column) == place && reason.contains(cause),
                        "{text}: {line}:{column} {reason}"
                    );
                }
                other => panic!("{other}"),
            }
        }
    }
}

#[test]
fn a_file_past_a_limit_is_refused() {
    let variables =
        |count| Automaton::from_rule_file(&(TABLE.to_string() + &"var a=0,1\n".repeat(count)));
    assert!(variables(20_000).is_ok());
    assert_eq!(
        variables(20_001).unwrap_err().to_string(),
        "invalid rule at line 20006, column 5: a table may have at most 20000 variables"
    );
    let long = Automaton::from_rule_file(&(TABLE.to_string() + &"0\n".repeat(500_000)));
    assert_eq!(
        long.unwrap_err().to_string(),
        "invalid rule at line 500001, column 1: a rule file may have at most 500000 lines"
    );
}

#[test]
fn the_first_section_of_each_kind_counts() {
    let text = format!(
        "\u{feff}{TABLE}0000 # packed\n@TREE\nnonsense\n@NEW\n@COLORS\n0 0 0 200 100 0 ends\n0 1,2,3 4th\n9 9 9 9\n@COLORS\n1 7 7 7"
    );
    let automaton = Automaton::from_rule_file(&text).unwrap();
    assert_eq!(
        [0, 1, 2, 9].map(|state| automaton.color(state)),
        [[1, 2, 3], [0; 3], [200, 100, 0], [0; 3]]
    );
    assert_eq!(
        (automaton.rule_file(), automaton.rule()),
        (Some(text.as_str()), None)
    );
}

/// Written out, this table would have more than 10^21 cases.
#[test]
fn a_vast_table_is_not_expanded() {
    let all: Vec<_> = (0..256).map(|state| state.to_string()).collect();
    let mut text = format!(
        "@RULE Vast\n@TABLE\nn_states:256\nneighborhood:Moore\nsymmetries:permute\nvar a={{{}}}\n",
        all.join(",")
    );
    for name in 'b'..='i' {
        text += &format!("var {name}={{a,a}}\n");
    }
    text += "e,a,a,b,b,c,c,d,d,e\n0,a,a,a,b,c,d,e,f,a\ni,a,b,c,d,e,f,g,h,7\n";
    let mut world = World::new(
        Automaton::from_rule_file(&text).unwrap(),
        Surface::bounded(3, 3).unwrap(),
    )
    .unwrap();
    for (at, state) in (0..).zip([200, 1, 200, 2, 0, 3, 4, 200, 5]) {
        world.set(at % 3, at / 3, state).unwrap();
    }
    world.step().unwrap();
    assert_eq!((world.get(1, 1), world.get(0, 0)), (200, 7));
}

#[test]
fn wireworld_is_built_in() {
    let automaton: Automaton = "WireWorld".parse().unwrap();
    let mut world = soup(
        &automaton,
        Surface::torus(40, 40).unwrap(),
        Rect::ALL,
        &mut Random(1),
    );
    let copy = |world: &World| {
        Field::from_fn(40, 40, 0, |x, y| world.get(x as i64, y as i64))
            .unwrap()
            .wrapped()
    };
    let mut field = copy(&world);
    for _ in 0..4 {
        world.step().unwrap();
        field.step(|cell| match (cell.center(), cell.count(1)) {
            (3, 1 | 2) => 1,
            (state, _) => [0, 2, 3, 3][usize::from(state)],
        });
        assert_eq!(copy(&world), field);
    }
}
