//! Gives the shared library the name under which CMakeLists.txt installs it.

fn main() {
    let target = |key: &str| std::env::var(format!("CARGO_CFG_TARGET_{key}")).unwrap_or_default();
    if target("VENDOR") == "apple" {
        println!("cargo::rustc-link-arg-cdylib=-Wl,-install_name,@rpath/libtalux.1.dylib");
    } else if target("OS") == "android" {
        // An Android package takes only names that end in `.so`.
        println!("cargo::rustc-link-arg-cdylib=-Wl,-soname,libtalux.so");
    } else if target("FAMILY") == "unix" {
        println!("cargo::rustc-link-arg-cdylib=-Wl,-soname,libtalux.so.1");
    }
    println!("cargo::rerun-if-changed=build.rs");
}
