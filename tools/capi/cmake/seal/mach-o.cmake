# Apple's linker makes every symbol local that a partial link does not export.
#
# It needs LINKER, AR, RUSTC and RUST_TARGET.

string(REGEX MATCH "^[^-]+" architecture "${RUST_TARGET}")
string(REPLACE aarch64 arm64 architecture "${architecture}")
if(RUST_TARGET MATCHES "-darwin$")
    set(platform macos)
elseif(RUST_TARGET MATCHES "-macabi$")
    set(platform mac-catalyst)
else()
    string(REGEX REPLACE "^[^-]+-apple-([^-]+).*" "\\1" platform "${RUST_TARGET}")
    if(RUST_TARGET MATCHES "^x86_64-|-sim$")
        string(APPEND platform -simulator)
    endif()
endif()
run("${RUSTC}" --print deployment-target --target "${RUST_TARGET}" OUTPUT_VARIABLE oldest_system)
string(REGEX MATCH "[0-9.]+" oldest_system "${oldest_system}")

set(object "${work}/talux.o")
list(TRANSFORM functions PREPEND "-u;_" OUTPUT_VARIABLE roots)
list(TRANSFORM functions PREPEND "-exported_symbol;_" OUTPUT_VARIABLE exports)
run("${LINKER}" -r -arch ${architecture} -platform_version ${platform} ${oldest_system} ${oldest_system}
    ${roots} ${exports} "${INPUT}" -o "${object}"
)
run("${AR}" rcs "${sealed}" "${object}")
