//! The `life` program.

fn main() -> std::process::ExitCode {
    life_command::main()
}
