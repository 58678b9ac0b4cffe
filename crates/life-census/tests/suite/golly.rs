//! The patterns that Debian's `golly` package installs.

use life_census::life_core::SparseGrid;
use life_census::{identify, settle};

fn open(name: &str) -> SparseGrid {
    let path = format!("/usr/share/golly/Patterns/Life/{name}.rle");
    life_io::open(path).unwrap().to_sparse().unwrap()
}

#[test]
#[ignore = "needs Golly's patterns"]
fn guns_puffers_and_rakes_grow() {
    for (name, period) in [
        ("Guns/period-52-glider-gun", 52),
        ("Puffers/puffer-train", 70),
        ("Rakes/forward-LWSS-rake-p90", 90),
    ] {
        let ash = settle(&open(name), 100_000).unwrap().unwrap();
        let growing = (ash.objects().iter()).filter(|object| object.watched_until().is_some());
        let periods: Vec<_> = growing.map(|object| object.period()).collect();
        assert_eq!(periods, [period], "{name}");
    }
}

/// Its period is 6,144, and it grows steadily for part of that.
#[test]
#[ignore = "needs Golly's patterns"]
fn a_ship_of_long_period_is_not_called_growing() {
    let ship = open("Spaceships/adjustable-Corder-lineship");
    for limit in [1000, 2000, 4096] {
        assert_eq!(identify(&ship, limit).unwrap(), None, "{limit}");
    }
}
