fn main() {
    evenhand::web::worker::compute::main();
}
