fn main() -> std::process::ExitCode {
    evenhand::cli::main()
}
