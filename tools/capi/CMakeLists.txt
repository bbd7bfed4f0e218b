# Builds the C ABI with Cargo, and gives it to CMake as three targets:
#
#   talux::shared   the shared library
#   talux::static   the static library, with the system libraries that it needs
#   talux::talux    the shared one, or the static one if TALUX_STATIC is on
#
# It works through `add_subdirectory`, and it installs a package that has the same targets.

cmake_minimum_required(VERSION 3.19)

get_filename_component(TALUX_ROOT "${CMAKE_CURRENT_LIST_DIR}/../.." ABSOLUTE)
file(STRINGS "${TALUX_ROOT}/Cargo.toml" version_line REGEX "^version = " LIMIT_COUNT 1)
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version_line}")
project(talux VERSION "${version}" LANGUAGES C DESCRIPTION "A 2D and 3D physics engine with the same bits on every CPU")

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)
include(cmake/platform.cmake)

find_program(TALUX_CARGO cargo PATHS "$ENV{HOME}/.cargo/bin" "$ENV{USERPROFILE}/.cargo/bin" REQUIRED)
set(default_target_dir "${TALUX_ROOT}/target")
if(DEFINED ENV{CARGO_TARGET_DIR})
    get_filename_component(default_target_dir "$ENV{CARGO_TARGET_DIR}" ABSOLUTE BASE_DIR "${TALUX_ROOT}")
endif()
option(TALUX_STATIC "Make talux::talux the static library" ${IOS})
set(TALUX_TARGET_DIR "${default_target_dir}" CACHE PATH "Where Cargo builds")
set(TALUX_RUST_TARGET "${default_rust_target}" CACHE STRING "The Rust target, or nothing for this machine")
set(TALUX_CARGO_ARGS "" CACHE STRING "More arguments for `cargo build`, as a list")

# The engine is always optimised: otherwise its kernels are a hundred times slower.
set(cargo_command "${TALUX_CARGO}" build --release --locked --package talux-capi --target-dir "${TALUX_TARGET_DIR}")
set(built "${TALUX_TARGET_DIR}/release")
if(TALUX_RUST_TARGET)
    list(APPEND cargo_command --target "${TALUX_RUST_TARGET}")
    set(built "${TALUX_TARGET_DIR}/${TALUX_RUST_TARGET}/release")
    if(CMAKE_CROSSCOMPILING AND NOT APPLE AND NOT MSVC)
        # Cargo links with this project's C compiler.
        string(MAKE_C_IDENTIFIER "${TALUX_RUST_TARGET}" key)
        string(TOUPPER "CARGO_TARGET_${key}" key)
        set(environment "${key}_LINKER=${CMAKE_C_COMPILER}")
        if(CMAKE_C_COMPILER_TARGET)
            list(APPEND environment "${key}_RUSTFLAGS=-Clink-arg=--target=${CMAKE_C_COMPILER_TARGET}")
        endif()
        list(PREPEND cargo_command "${CMAKE_COMMAND}" -E env ${environment})
    endif()
endif()

include(cmake/sealing.cmake)

# Cargo decides what is out of date. Its files are then copied under the names that they are installed with.
set(stage "${CMAKE_CURRENT_BINARY_DIR}/lib")
set(copies)
set(staged)
foreach(kind IN LISTS library_kinds)
    set(copy "${stage}/${${kind}_name}")
    if(kind STREQUAL "static" AND seal_arguments)
        list(APPEND copies COMMAND "${CMAKE_COMMAND}"
            "-DHEADER=${CMAKE_CURRENT_LIST_DIR}/include/talux.h" "-DINPUT=${built}/${cargo_static}" "-DOUTPUT=${copy}"
            ${seal_arguments} -P "${CMAKE_CURRENT_LIST_DIR}/cmake/seal.cmake"
        )
    else()
        list(APPEND copies COMMAND "${CMAKE_COMMAND}" -E copy_if_different "${built}/${cargo_${kind}}" "${copy}")
    endif()
    list(APPEND staged "${copy}")
endforeach()
file(MAKE_DIRECTORY "${stage}")
if(link_name)
    file(CREATE_LINK "${shared_name}" "${stage}/${link_name}" SYMBOLIC)
endif()
add_custom_target(talux_cargo ALL
    COMMAND ${cargo_command} ${TALUX_CARGO_ARGS}
    ${copies}
    BYPRODUCTS ${staged}
    WORKING_DIRECTORY "${TALUX_ROOT}"
    USES_TERMINAL
    VERBATIM
)

include(cmake/targets.cmake)
talux_add_targets(GLOBAL "${CMAKE_CURRENT_LIST_DIR}/include" "${stage}" "${stage}")
add_dependencies(talux::shared talux_cargo)
add_dependencies(talux::static talux_cargo)

set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/talux")
set(shared_dir "${CMAKE_INSTALL_LIBDIR}")
if(WIN32)
    set(shared_dir "${CMAKE_INSTALL_BINDIR}")
endif()
configure_package_config_file(cmake/taluxConfig.cmake.in taluxConfig.cmake
    INSTALL_DESTINATION "${package_dir}"
    PATH_VARS CMAKE_INSTALL_INCLUDEDIR CMAKE_INSTALL_LIBDIR shared_dir
)
write_basic_package_version_file(taluxConfigVersion.cmake COMPATIBILITY SameMajorVersion)

# talux.pc finds the prefix from its own place, so `cmake --install --prefix` and moving the prefix both work.
file(RELATIVE_PATH pc_includedir "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
list(TRANSFORM system_libraries PREPEND "-l" OUTPUT_VARIABLE pc_private)
list(JOIN pc_private " " pc_private)
configure_file(cmake/talux.pc.in talux.pc @ONLY)

install(FILES include/talux.h DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(PROGRAMS "${stage}/${shared_name}" DESTINATION "${shared_dir}")
foreach(name IN ITEMS ${static_name} ${import_name} ${link_name})
    install(FILES "${stage}/${name}" DESTINATION "${CMAKE_INSTALL_LIBDIR}")
endforeach()
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/talux.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
install(
    FILES
        cmake/targets.cmake
        "${CMAKE_CURRENT_BINARY_DIR}/taluxConfig.cmake"
        "${CMAKE_CURRENT_BINARY_DIR}/taluxConfigVersion.cmake"
    DESTINATION "${package_dir}"
)
install(
    FILES "${TALUX_ROOT}/LICENSE-APACHE" "${TALUX_ROOT}/LICENSE-MIT"
    DESTINATION "${CMAKE_INSTALL_DATADIR}/licenses/talux"
)
