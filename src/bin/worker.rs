fn main() {
    evenhand::web::worker::main();
}
