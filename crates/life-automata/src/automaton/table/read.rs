//! Reading the lines of a `@TABLE`.

use hashbrown::HashMap;

use super::{Item, States, Symmetry, Table, Transition, Variable};
use crate::Error;
use crate::cursor::Cursor;

/// A symmetry's name, its number of rotations, and whether it also reflects.
type Turns = (&'static str, usize, bool);

/// Each neighbourhood's name, its cells as numbered clockwise from north, and its symmetries beside
/// `none` and `permute`.
const NEIGHBORHOODS: [(&str, &[usize], &[Turns]); 4] = [
    ("vonNeumann", &[0, 2, 4, 6], SQUARE.split_at(3).0),
    ("Moore", &[0, 1, 2, 3, 4, 5, 6, 7], SQUARE),
    ("hexagonal", &[0, 2, 3, 4, 6, 7], HEXAGONAL),
    // Exchanging two neighbours is half a turn.
    ("oneDimensional", &[6, 2], &[("reflect", 2, false)]),
];
const SQUARE: &[Turns] = &[
    ("rotate4", 4, false),
    ("rotate4reflect", 4, true),
    ("reflect_horizontal", 1, true),
    ("rotate8", 8, false),
    ("rotate8reflect", 8, true),
];
const HEXAGONAL: &[Turns] = &[
    ("rotate2", 2, false),
    ("rotate3", 3, false),
    ("rotate6", 6, false),
    ("rotate6reflect", 6, true),
];

/// A short line can define a variable of 256 values, so this bounds the memory that they take.
const MOST_VARIABLES: usize = 20_000;

/// The items that stand for the states themselves come before the variables.
const STATE_ITEMS: usize = 256;

const SETTINGS: [&str; 3] = ["n_states", "neighborhood", "symmetries"];

impl Table {
    pub(in crate::automaton) fn read(heading: Cursor, lines: &[Cursor]) -> Result<Table, Error> {
        let mut settings: [Option<Cursor>; 3] = [None; 3];
        let mut body = Vec::new();
        for line in lines {
            let mut value = *line;
            if !line.rest().contains([':']) {
                body.push(*line);
                continue;
            }
            let index = (SETTINGS.iter().position(|name| value.accept(name)))
                .ok_or_else(|| line.expected("`n_states:`, `neighborhood:` or `symmetries:`"))?;
            value.expect(":")?;
            let first = settings[index].get_or_insert(value);
            if first.rest().trim_end() != value.rest().trim_end() {
                return Err(line.fault(format!("`{}:` has two values", SETTINGS[index])));
            }
        }
        let setting = |index: usize| {
            let missing = || heading.fault(format!("the @TABLE has no `{}:`", SETTINGS[index]));
            settings[index].ok_or_else(missing)
        };

        let mut states_line = setting(0)?;
        let states = states_line.number("a number of states", 2..=256)? as usize;
        states_line.expect_end()?;
        let neighborhood = setting(1)?;
        let (_, neighbors, turns) = (NEIGHBORHOODS.iter())
            .find(|(name, ..)| is_named(neighborhood, name))
            .ok_or_else(|| {
                neighborhood.expected("vonNeumann, Moore, hexagonal or oneDimensional")
            })?;
        let mut reader = Reader {
            table: Table {
                states,
                neighbors,
                symmetry: read_symmetry(setting(2)?, neighbors.len(), turns)?,
                variables: (0..=255).map(Variable::of_state).collect(),
                transitions: Vec::new(),
            },
            names: HashMap::new(),
        };
        for line in body {
            let mut rest = line;
            match rest
                .take_while(|c| !c.is_whitespace())
                .eq_ignore_ascii_case("var")
            {
                true => reader.read_variable(rest)?,
                false => reader.read_transition(line)?,
            }
        }
        Ok(reader.table)
    }
}

fn is_named(mut value: Cursor, name: &str) -> bool {
    value.accept(name) && value.is_at_end()
}

fn read_symmetry(value: Cursor, count: usize, turns: &[Turns]) -> Result<Symmetry, Error> {
    if is_named(value, "permute") {
        return Ok(Symmetry::Permute);
    }
    let known = || [("none", 1, false)].iter().chain(turns);
    let Some(&(_, rotations, reflects)) = known().find(|(name, ..)| is_named(value, name)) else {
        let names: Vec<_> = known().map(|(name, ..)| *name).collect();
        return Err(value.expected(&format!("{} or permute", names.join(", "))));
    };
    let mut images = Vec::new();
    for turn in (0..count).step_by(count / rotations) {
        images.push((0..count).map(|input| (turn + input) % count).collect());
        if reflects {
            images.push(
                (0..count)
                    .map(|input| (turn + count - input) % count)
                    .collect(),
            );
        }
    }
    Ok(Symmetry::Images(images))
}

impl Variable {
    fn of_state(state: u8) -> Variable {
        Variable {
            values: vec![state],
            set: States::of(&[state]),
        }
    }

    /// Adds those of another's values that it lacks.
    fn extend(&mut self, other: &Variable) {
        if self.set.includes(&other.set) {
            return;
        }
        for &value in &other.values {
            if !self.set.contains(value) {
                self.set.insert(value);
                self.values.push(value);
            }
        }
    }
}

struct Reader<'a> {
    table: Table,
    names: HashMap<&'a str, Item>,
}

fn is_in_item(c: char) -> bool {
    !c.is_whitespace() && !matches!(c, ',' | '=' | '{' | '}')
}

impl<'a> Reader<'a> {
    /// Reads a state or a variable's name, and any comma after it.
    fn read_item(&self, line: &mut Cursor<'a>) -> Result<(Item, &'a str), Error> {
        let place = *line;
        let word = line.take_while(is_in_item);
        line.accept(",");
        Ok((self.item(word, place)?, word))
    }

    fn item(&self, word: &str, place: Cursor) -> Result<Item, Error> {
        let last = self.table.states - 1;
        match (self.names.get(word), word.parse::<usize>()) {
            (Some(item), _) => Ok(*item),
            (None, Ok(state)) if state <= last => Ok(state),
            (None, Ok(state)) => {
                Err(place.fault(format!("state {state} is past the last, {last}")))
            }
            (None, Err(_)) => Err(place.expected("a state, or a variable defined above")),
        }
    }

    /// Reads what follows `var`.
    fn read_variable(&mut self, mut line: Cursor<'a>) -> Result<(), Error> {
        let place = line;
        let name = line.take_while(is_in_item);
        if name.is_empty() {
            return Err(place.expected("a variable's name"));
        }
        if self.table.variables.len() == STATE_ITEMS + MOST_VARIABLES {
            return Err(place.fault(format!(
                "a table may have at most {MOST_VARIABLES} variables"
            )));
        }
        line.expect("=")?;
        let has_braces = line.accept("{");
        let mut variable = Variable::default();
        while variable.values.is_empty() || line.rest().starts_with(is_in_item) {
            let (item, _) = self.read_item(&mut line)?;
            variable.extend(&self.table.variables[item]);
        }
        if has_braces {
            line.expect("}")?;
        }
        line.expect_end()?;
        self.names.insert(name, self.table.variables.len());
        self.table.variables.push(variable);
        Ok(())
    }

    fn read_transition(&mut self, mut line: Cursor<'a>) -> Result<(), Error> {
        let start = line;
        let is_packed = line
            .rest()
            .trim_end()
            .bytes()
            .all(|byte| byte.is_ascii_digit());
        let count = self.table.neighbors.len() + 1;
        let mut items = Vec::new();
        let mut found = 0_usize;
        let mut last = line;
        while !line.is_at_end() {
            last = line;
            let item = match is_packed {
                true => (self.item(line.take(1), last)?, ""),
                false => self.read_item(&mut line)?,
            };
            // The rest of a line that is too long is only counted.
            if found <= count {
                items.push(item);
            }
            found += 1;
        }
        if found != count + 1 {
            return Err(start.fault(format!(
                "a transition has {count} inputs and an output, but this has {found} items"
            )));
        }

        let variables = &self.table.variables;
        let is_choice = |item: Item| variables[item].values.len() > 1;
        let is_repeated = |item: Item| items.iter().filter(|other| other.0 == item).count() > 1;
        let (output, _) = items[count];
        if is_choice(output) && !is_repeated(output) {
            return Err(last.expected("a state, or a variable that is among the inputs"));
        }
        let mut bound = Vec::new();
        while let Some((item, _)) = (items.iter())
            .filter(|(item, _)| is_choice(*item) && is_repeated(*item) && !bound.contains(item))
            .max_by_key(|(_, name)| *name)
        {
            bound.push(*item);
        }
        let inputs: Vec<Item> = items[..count].iter().map(|(item, _)| *item).collect();
        let mut needed = States::default();
        for item in inputs.iter().filter(|item| !is_choice(**item)) {
            needed.insert(variables[*item].values[0]);
        }
        self.table.transitions.push(Transition {
            inputs,
            output,
            bound,
            needed,
        });
        Ok(())
    }
}
