# Makes an archive that exports only the header's functions, from the one that Cargo built.
#
# Cargo's archive also defines all of Rust's standard library, which clashes with the copy in any other Rust library.
#
# Run it with `cmake -P`, and define HEADER, INPUT, OUTPUT and FORMAT. FORMAT names a script in the folder `seal`, which
# says what else to define. That script writes the archive `sealed`, and may leave other files in the folder `work`.

cmake_minimum_required(VERSION 3.19)

# A time stamp would not do, since Cargo may go back to an archive that it built earlier.
file(SHA256 "${INPUT}" hash)
set(stamp "${OUTPUT}.from")
if(EXISTS "${OUTPUT}" AND EXISTS "${stamp}")
    file(READ "${stamp}" source)
    if(source STREQUAL hash)
        return()
    endif()
endif()

file(READ "${HEADER}" header)
string(REGEX MATCHALL "\n[a-z][^(\n]*[ *]tlx3?_[a-z0-9_]+\\(" declarations "${header}")
list(TRANSFORM declarations REPLACE "^.*[ *](tlx3?_[a-z0-9_]+)\\($" "\\1" OUTPUT_VARIABLE functions)

macro(run)
    execute_process(COMMAND ${ARGN} COMMAND_ERROR_IS_FATAL ANY)
endmacro()

get_filename_component(work "${OUTPUT}.work" ABSOLUTE)
get_filename_component(name "${OUTPUT}" NAME)
set(sealed "${work}/${name}")
# The standard library's bitcode goes, or tools would read the old symbols from it.
set(remove_bitcode --remove-section=.llvmbc --remove-section=.llvmcmd)
file(REMOVE_RECURSE "${work}" "${stamp}")
file(MAKE_DIRECTORY "${work}")
include("${CMAKE_CURRENT_LIST_DIR}/seal/${FORMAT}.cmake")
file(RENAME "${sealed}" "${OUTPUT}")
file(REMOVE_RECURSE "${work}")
file(WRITE "${stamp}" "${hash}")
