//! `talux view`

#[path = "../common/mod.rs"]
mod common;
#[cfg(all(feature = "view", target_os = "linux"))]
mod desktop;
#[cfg(all(feature = "view", target_os = "linux"))]
mod window;

#[cfg(not(feature = "view"))]
#[test]
fn a_build_without_the_window_says_how_to_get_it() {
    for arguments in ["view", "view drop.json --paused --workers 2", "view --size 64x64 stack"] {
        common::Folder::new().assert_refused(arguments, "--features view");
    }
}

#[cfg(feature = "view")]
#[test]
fn bad_input_is_refused_before_a_window_opens() {
    let folder = common::Folder::new();
    folder.write("typo.json", r#"{"bodies": [{"shapes": [{"radios": 1}]}]}"#);
    folder.write("cut.snapshot", b"\x89TLX");
    folder.assert_refused("view typo.json", "radios");
    folder.assert_refused("view cut.snapshot", "cut.snapshot");
    folder.assert_refused("view missing.json", "missing.json");
    folder.assert_refused("view tumblr", "tumbler");
    folder.assert_refused("view drop.json --fov 40", "use --view");
}
