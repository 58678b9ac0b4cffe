//! `HashLife`, through its public methods.

use life_core::HashLife;

conformance!(roomy, HashLife::new());
conformance!(cramped, HashLife::new().with_memory_limit(48 << 10));
