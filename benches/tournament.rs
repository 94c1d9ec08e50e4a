fn main() {
    parlor::tournament();
}
