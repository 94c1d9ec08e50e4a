fn main() {
    parlor::tournament(env!("CARGO_BIN_EXE_parlor"));
}
