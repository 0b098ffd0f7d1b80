//! The `plyground` program.

fn main() -> std::process::ExitCode {
    plyground::run_command_line()
}
