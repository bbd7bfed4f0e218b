use std::collections::BTreeSet;
use std::path::Path;

use super::*;
use crate::stats::{STAGES, tlx_counter_name};

static HEADER: &str = include_str!("../../include/talux.h");

/// Each constant's comment, name and value.
pub fn constants() -> impl Iterator<Item = (String, &'static str, i64)> {
    HEADER.split("\n\n").filter_map(|item| {
        let (comment, definition) = item.split_once("#define ")?;
        let (name, value) = definition.split_once(' ')?;
        Some((comment.replace("//", ""), name, value.parse().ok()?))
    })
}

/// Each function's comment, result and name, and arguments.
pub fn functions() -> impl Iterator<Item = (&'static str, &'static str, Vec<&'static str>)> {
    let declarations = HEADER.split_once("extern \"C\" {").unwrap().1.split("\n\n").filter(|item| item.ends_with(");"));
    declarations.map(|item| {
        let (comment, declaration) =
            item.split_at(item.rfind("// ").map_or(0, |last| last + item[last..].find('\n').unwrap()));
        let (head, arguments) = declaration.trim().trim_end_matches(");").split_once('(').unwrap();
        (comment, head, arguments.split(',').map(str::trim).filter(|&argument| argument != "void").collect())
    })
}

#[test]
fn the_header_is_what_the_source_generates() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let config = cbindgen::Config::from_file(root.join("cbindgen.toml")).unwrap();
    let mut generated = Vec::new();
    cbindgen::Builder::new()
        .with_config(config)
        .with_src(root.join("src/lib.rs"))
        .generate()
        .unwrap()
        .write(&mut generated);
    // cbindgen also copies the crate's private constants, as comments or as macros, into the user's namespace.
    let generated = String::from_utf8(generated).unwrap();
    let is_public = |item: &&str| item.contains("TLX") || item.contains("TALUX_H") || !item.contains("#define");
    let generated = generated.split("\n\n").filter(is_public).collect::<Vec<_>>().join("\n\n");
    if std::env::var_os("TALUX_WRITE_HEADER").is_some() {
        std::fs::write(root.join("include/talux.h"), generated).unwrap();
    } else {
        assert!(generated == HEADER, "stale: run `TALUX_WRITE_HEADER=1 cargo test -p talux-capi source_generates`");
    }
}

#[test]
fn every_function_documents_its_arguments_statuses_and_threads() {
    assert!(functions().count() > 100);
    for (comment, head, arguments) in functions() {
        assert!(comment.contains("Threads: "), "{head}");
        assert!(comment.contains("Fails: ") || !head.starts_with("tlx_status "), "{head}");
        for name in arguments.iter().map(|argument| argument.rsplit([' ', '*']).next().unwrap()) {
            let forms = [format!("`{name}`"), format!("`*{name}`"), format!("`{name}[")];
            assert!(forms.iter().any(|form| comment.contains(form)), "{head} says nothing of {name}");
        }
    }
}

#[test]
fn every_signature_is_flat() {
    let flat = "void char uint8_t int32_t uint32_t uint64_t float double tlx_status tlx_world tlx_pool tlx3_geometry";
    for (_, head, arguments) in functions() {
        for declaration in arguments.into_iter().chain([head]) {
            let kind = declaration.trim_start_matches("const ").split(' ').next().unwrap();
            assert!(flat.split(' ').any(|known| known == kind) || kind.ends_with("_fn"), "{head}: {declaration}");
        }
    }
    assert!(!HEADER.contains("struct "));
}

#[test]
fn no_two_keys_are_equal_and_every_status_has_its_name() {
    let mut keys = BTreeSet::new();
    for (_, name, value) in constants() {
        assert!(!(100..65536).contains(&value) || keys.insert(value), "{name}");
        if name.starts_with("TLX_ERROR_") || ["TLX_OK", "TLX_INCOMPLETE", "TLX_GONE"].contains(&name) {
            assert_eq!(unsafe { CStr::from_ptr(tlx_status_name(value as i32)) }.to_str(), Ok(name));
        }
        if let Some(counter) = name.strip_prefix("TLX_COUNTER_") {
            assert_eq!(
                unsafe { CStr::from_ptr(tlx_counter_name(value as u32)) }.to_str().unwrap(),
                counter.to_lowercase()
            );
        }
    }
    assert_eq!(unsafe { CStr::from_ptr(tlx_status_name(i32::MIN)) }, c"unknown");
}

/// The engine's enums and structs are open, so the compiler does not notice when one gains a member.
#[test]
fn the_abi_has_all_of_the_engines_stages_parts_back_ends_counters_and_settings() {
    for phase in talux::Phase::ALL {
        assert!(STAGES.iter().any(|(name, stage)| stage == phase && name.to_str() == Ok(phase.name())), "{phase:?}");
    }
    assert!(talux::Part::ALL.iter().all(|part| PARTS.contains(part)));
    for (index, backend) in BACKENDS.iter().enumerate() {
        assert_eq!(unsafe { CStr::from_ptr(tlx_backend_name(index as u32)) }.to_str(), Ok(backend.name()));
    }
    assert_eq!(BACKENDS[1..], *talux::Backend::ALL);
    let structs = [
        ("COUNTER", format!("{:#?}", talux::Counters::default())),
        ("WORLD", format!("{:#?}", talux::Settings::default())),
    ];
    for (prefix, fields) in structs {
        for field in fields.lines().filter_map(|line| line.strip_prefix("    ")?.split_once(':')).map(|(name, _)| name)
        {
            let key = format!("#define TLX_{prefix}_{}", field.to_uppercase());
            assert!(field.starts_with(' ') || HEADER.contains(&key), "{key}");
        }
    }
}
