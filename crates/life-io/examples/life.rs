//! The `life` program, which the crate `life-command` holds.

fn main() -> std::process::ExitCode {
    life_command::main()
}
