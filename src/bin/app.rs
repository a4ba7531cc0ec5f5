fn main() {
    evenhand::web::page::main();
}
