//! No command loses a file by writing over it, or finds out after its work that it cannot write.

use std::fs::{self, File};

use crate::common::{DROP, Folder};

/// More steps than a test could wait for, so a refusal has to come before the first.
const ENDLESS: &str = "--steps 4000000000";

/// Other names for a file in the folder, with the same extension.
fn spellings(folder: &Folder, name: &str) -> Vec<String> {
    fs::create_dir_all(folder.path("inner")).unwrap();
    let mut names = vec![name.to_owned(), format!("./{name}"), format!("inner/../{name}")];
    if folder.path(name).exists() {
        names.push(format!("hard-{name}"));
        fs::hard_link(folder.path(name), folder.path(&format!("hard-{name}"))).unwrap();
    }
    #[cfg(unix)]
    {
        names.push(format!("soft-{name}"));
        std::os::unix::fs::symlink(name, folder.path(&format!("soft-{name}"))).unwrap();
    }
    names
}

#[test]
fn no_output_replaces_an_input_of_another_kind() {
    let folder = Folder::new();
    folder.stdout("run drop.json --steps 2 --save saved --record tape");
    folder.write("before.json", folder.stdout("bench drop.json --workers 1 --rounds 1 --steps 2 --json"));
    folder.write("scene.svg", DROP);
    folder.write("scene.png", DROP);
    let cases: [(&str, &str, &[&str]); 6] = [
        ("drop.json", "scene", &["run drop.json --save", "run drop.json --record", "bench small drop.json --trace"]),
        ("scene.svg", "scene", &["bench scene.svg --plot"]),
        ("scene.png", "scene", &["render scene.png --output"]),
        ("saved", "snapshot", &["run saved --record", "bench saved --trace"]),
        ("tape", "journal", &["replay tape --save"]),
        ("before.json", "report", &["bench drop.json --baseline before.json --trace"]),
    ];
    for (input, noun, commands) in cases {
        let contents = folder.read(input);
        for name in spellings(&folder, input) {
            for command in commands {
                let cause = format!("would replace the {noun} {input}");
                folder.assert_refused(&format!("{command} {name} {ENDLESS}"), &cause);
                assert_eq!(folder.read(input), contents);
            }
        }
    }
}

#[test]
fn two_outputs_never_share_a_file() {
    let folder = Folder::new();
    folder.write("old.svg", "kept");
    for file in ["old.svg", "new.svg"] {
        for name in spellings(&folder, file) {
            for (first, second) in [("run small --save", "--record"), ("bench small --plot", "--trace")] {
                folder.assert_refused(&format!("{first} {file} {second} {name} {ENDLESS}"), "two different files");
                folder.assert_refused(&format!("{first} {name} {second} {file} {ENDLESS}"), "two different files");
            }
        }
    }
    assert_eq!(folder.read("old.svg"), b"kept");
    assert!(!folder.path("new.svg").exists());
}

#[test]
fn an_output_is_not_the_file_that_the_report_goes_to() {
    let folder = Folder::new();
    let report = File::create(folder.path("both")).unwrap();
    let outcome = folder.command("run drop.json --record both").stdout(report).output().unwrap();
    assert_eq!(outcome.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&outcome.stderr).contains("standard output"));
}

#[test]
fn an_output_that_cannot_be_written_is_refused_before_the_first_step() {
    let (folder, too_long) = (Folder::new(), "n".repeat(300));
    for command in ["run small --save", "run small --record", "bench small --trace", "render small -o"] {
        folder.assert_refused(&format!("{command} {too_long}.png {ENDLESS}"), "cannot write");
        folder.assert_refused(&format!("{command} drop.json/inside.png {ENDLESS}"), "there is no folder");
    }
    folder.assert_refused(&format!("run small --save first --record {too_long}"), "cannot write");
    assert_eq!(fs::read_dir(folder.path(".")).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn a_device_takes_any_number_of_outputs() {
    assert!(Folder::new().stdout("run drop.json --steps 2 --save /dev/null --record /dev/null").contains("ball"));
}

#[cfg(unix)]
#[test]
fn every_output_keeps_its_permissions_and_may_have_the_longest_name() {
    use std::os::unix::fs::PermissionsExt;

    let (folder, name) = (Folder::new(), format!("{}.png", "n".repeat(251)));
    let set_mode = |mode| fs::set_permissions(folder.path(&name), fs::Permissions::from_mode(mode)).unwrap();
    for command in ["run drop.json --save", "run drop.json --record", "render drop.json --size 32x32 -o"] {
        folder.write(&name, "old");
        set_mode(0o400);
        folder.assert_refused(&format!("{command} {name} {ENDLESS}"), "read-only");
        set_mode(0o600);
        let reader = File::open(folder.path(&name)).unwrap();
        folder.stdout(&format!("{command} {name} --steps 1"));
        assert_eq!(fs::metadata(folder.path(&name)).unwrap().permissions().mode() & 0o777, 0o600);
        assert!(std::io::read_to_string(reader).unwrap() == "old" && folder.read(&name) != b"old");
    }
}
