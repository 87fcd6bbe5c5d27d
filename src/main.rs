//! The `gremlins` binary. The whole game is in the library.

fn main() -> std::process::ExitCode {
    gremlins::main()
}
