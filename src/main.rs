//! The `gremlins` binary. It reads its arguments in `cli/`, and then runs the loop in `run.rs`.

fn main() -> std::process::ExitCode {
    gremlins::main()
}
