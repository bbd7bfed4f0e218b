# Sets `seal_arguments` to the format and the tools for seal.cmake, or to nothing if a tool is missing.

get_filename_component(cargo_folder "${TALUX_CARGO}" DIRECTORY)
find_program(TALUX_RUSTC rustc HINTS "${cargo_folder}" REQUIRED)

set(remedy "")
if(APPLE)
    set(seal_arguments FORMAT=mach-o "LINKER=${CMAKE_LINKER}" "AR=${CMAKE_AR}"
        "RUSTC=${TALUX_RUSTC}" "RUST_TARGET=${TALUX_RUST_TARGET}"
    )
elseif(MSVC)
    # Visual Studio's own tools cannot rename a symbol.
    execute_process(COMMAND "${TALUX_RUSTC}" --print target-libdir
        WORKING_DIRECTORY "${TALUX_ROOT}" OUTPUT_VARIABLE rust_libraries OUTPUT_STRIP_TRAILING_WHITESPACE
    )
    set(seal_arguments FORMAT=coff)
    foreach(tool IN ITEMS NM OBJCOPY AR)
        string(TOLOWER "llvm-${tool}" program)
        find_program(TALUX_LLVM_${tool} ${program} HINTS "${rust_libraries}/../bin")
        list(APPEND seal_arguments "${tool}=${TALUX_LLVM_${tool}}")
    endforeach()
    set(remedy " Run `rustup component add llvm-tools`, and then CMake again.")
elseif(WIN32)
    set(seal_arguments FORMAT=coff "NM=${CMAKE_NM}" "OBJCOPY=${CMAKE_OBJCOPY}" "AR=${CMAKE_AR}")
elseif(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
    set(seal_arguments FORMAT=elf "LINKER=${CMAKE_LINKER}" "OBJCOPY=${CMAKE_OBJCOPY}" "AR=${CMAKE_AR}")
else()
    set(seal_arguments "")
endif()

if(NOT seal_arguments OR seal_arguments MATCHES "(=|-NOTFOUND)(;|$)")
    message(WARNING "The tools that hide Rust's standard library in talux::static are missing, so it may clash with "
        "another static library that is written in Rust.${remedy}"
    )
    set(seal_arguments "")
endif()
list(TRANSFORM seal_arguments PREPEND -D)
