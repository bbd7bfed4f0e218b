# Makes an ELF archive that defines the header's functions and nothing else, from the one that Cargo built.
#
# Cargo's archive also defines all of Rust's standard library, which clashes with the copy in any other Rust library. A
# partial link resolves those symbols within one object, and they can then be made local.
#
# Run it with `cmake -P`, and define HEADER, INPUT, OUTPUT, LINKER, OBJCOPY and AR.

cmake_minimum_required(VERSION 3.19)

# A time stamp would not do, since Cargo may go back to an archive that it built earlier.
file(SHA256 "${INPUT}" hash)
set(stamp "${OUTPUT}.from")
if(EXISTS "${OUTPUT}" AND EXISTS "${stamp}")
    file(READ "${stamp}" sealed)
    if(sealed STREQUAL hash)
        return()
    endif()
endif()

file(READ "${HEADER}" header)
string(REGEX MATCHALL "\n[a-z][^(\n]*[ *]tlx3?_[a-z0-9_]+\\(" declarations "${header}")
list(TRANSFORM declarations REPLACE "^.*[ *](tlx3?_[a-z0-9_]+)\\($" "\\1" OUTPUT_VARIABLE functions)
list(TRANSFORM functions PREPEND "--undefined=" OUTPUT_VARIABLE roots)
list(TRANSFORM functions PREPEND "--keep-global-symbol=" OUTPUT_VARIABLE exports)

get_filename_component(folder "${OUTPUT}" DIRECTORY)
set(object "${folder}/talux.o")
execute_process(COMMAND "${LINKER}" -r ${roots} "${INPUT}" -o "${object}" COMMAND_ERROR_IS_FATAL ANY)
# A linker keeps only one of the section groups that share a name, and could drop ours for another library's. The
# standard library's bitcode goes too, or tools would read the old symbols from it.
set(removals --remove-section=.group --remove-section=.llvmbc --remove-section=.llvmcmd)
execute_process(COMMAND "${OBJCOPY}" ${exports} ${removals} "${object}" COMMAND_ERROR_IS_FATAL ANY)
file(REMOVE "${OUTPUT}")
execute_process(COMMAND "${AR}" rcs "${OUTPUT}" "${object}" COMMAND_ERROR_IS_FATAL ANY)
file(REMOVE "${object}")
file(WRITE "${stamp}" "${hash}")
