//! The command's streams, and the files that it must never damage.

use std::{
    fs::{self, File},
    process::Command,
};

use crate::common::{BINARY, Desk, assert_refusal, repeated};

const FLAGS: &str = "--protected g --decision r --selected 1";

fn data() -> String {
    repeated("Title\ng,r", &[("a,1", 9), ("a,0", 3), ("b,1", 2), ("b,0", 6)])
}

fn with_data_as_input(desk: &Desk, arguments: &str) -> Command {
    let mut command = Command::new(BINARY);
    command.args(arguments.split_whitespace()).current_dir(desk.path(""));
    command.stdin(File::open(desk.path("data.csv")).unwrap());
    command
}

#[test]
fn a_dash_is_standard_input() {
    let desk = Desk::with(data());
    let piped = with_data_as_input(&desk, &format!("audit - {FLAGS}")).output().unwrap();
    assert_eq!(piped.stdout, desk.printed(&format!("audit data.csv {FLAGS}")).into_bytes());
    desk.refuses(&format!("audit - {FLAGS} --join - --on g"), &["Only one"]);
}

#[test]
fn no_output_replaces_an_input() {
    let desk = Desk::with(data());
    desk.write("second.csv", "g,x\na,1\nb,2\n");
    desk.printed(&format!("audit data.csv {FLAGS} --save-recipe recipe.json"));
    fs::create_dir(desk.path("folder")).unwrap();
    fs::hard_link(desk.path("data.csv"), desk.path("hard.csv")).unwrap();
    let inputs = "data.csv --recipe recipe.json --join second.csv --on g";
    for path in ["data.csv", "folder/../data.csv", "hard.csv", "second.csv", "./recipe.json"] {
        for flag in ["recipe", "splits", "rows", "mitigated", "representatives", "pairs"] {
            desk.refuses(&format!("mitigate {inputs} --save-{flag} {path}"), &["is the input"]);
        }
    }
    let mut redirected =
        with_data_as_input(&desk, &format!("audit - {FLAGS} --save-rows data.csv"));
    assert_refusal(&redirected.output().unwrap(), &["is the input"]);
    assert_eq!(desk.read("data.csv"), data());
}

#[test]
fn outputs_are_checked_before_the_file_is_read() {
    let desk = Desk::with("");
    fs::create_dir(desk.path("folder")).unwrap();
    for (outputs, cause) in [
        ("--save-rows out --save-splits folder/../out", "another output"),
        ("--save-rows nowhere/out", "Cannot write nowhere/out"),
        ("--save-rows folder", "Cannot write folder"),
    ] {
        desk.refuses(&format!("audit data.csv {FLAGS} {outputs}"), &[cause]);
    }
    assert_eq!(fs::read_dir(desk.path("")).unwrap().count(), 2);
}

#[cfg(unix)]
#[test]
fn links_are_followed_and_a_file_is_replaced_whole() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let desk = Desk::with(data());
    symlink("data.csv", desk.path("to-data")).unwrap();
    symlink("rows.csv", desk.path("to-rows")).unwrap();
    let audit = format!("audit data.csv {FLAGS} --save-rows");
    desk.refuses(&format!("{audit} to-data"), &["is the input"]);
    desk.refuses(&format!("{audit} to-rows --save-splits rows.csv"), &["another output"]);
    desk.write("rows.csv", "old");
    fs::set_permissions(desk.path("rows.csv"), fs::Permissions::from_mode(0o600)).unwrap();
    let opened_before = File::open(desk.path("rows.csv")).unwrap();
    desk.printed(&format!("{audit} to-rows"));
    assert_eq!(std::io::read_to_string(opened_before).unwrap(), "old");
    assert_eq!(desk.read("rows.csv").lines().count(), 21);
    assert_eq!(fs::metadata(desk.path("rows.csv")).unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
fn a_closed_standard_error_changes_nothing() {
    let desk = Desk::with(data());
    for (flags, code) in [(FLAGS, 0), ("--protected absent", 2)] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = with_data_as_input(&desk, &format!("audit - {flags}"));
        assert_eq!(command.stderr(writer).output().unwrap().status.code(), Some(code));
    }
}
