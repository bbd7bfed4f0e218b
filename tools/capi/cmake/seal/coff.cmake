# Microsoft's linker has no partial link, and GNU's would merge the tables of imports. So the objects stay apart, and
# the symbols that they share are renamed.
#
# It needs NM, OBJCOPY and AR, which are GNU's or LLVM's.

configure_file("${INPUT}" "${sealed}" COPYONLY NO_SOURCE_PERMISSIONS)

run("${AR}" t "${sealed}" OUTPUT_VARIABLE members)
string(REGEX MATCHALL "[^\r\n]+" members "${members}")

# No linker reads the split debugging information, and GNU's objcopy refuses some of it.
set(debugging ${members})
list(FILTER debugging INCLUDE REGEX "\\.dwo$")
if(debugging)
    run("${AR}" dS "${sealed}" ${debugging})
endif()

# For MSVC, the archive has members that only name a function of one of Windows' DLLs. They are not objects, so objcopy
# refuses them. They clash with nothing, and are set aside. All those of one DLL have its name.
list(FILTER members INCLUDE REGEX "\\.dll$")
set(imports)
foreach(member IN LISTS members)
    list(LENGTH imports index)
    file(MAKE_DIRECTORY "${work}/${index}")
    run("${AR}" xN 1 "${sealed}" "${member}" WORKING_DIRECTORY "${work}/${index}")
    run("${AR}" dS "${sealed}" "${member}")
    list(APPEND imports "${work}/${index}/${member}")
endforeach()

run("${OBJCOPY}" ${remove_bitcode} "${sealed}")
run("${NM}" --extern-only --defined-only --portability "${sealed}" OUTPUT_VARIABLE table ERROR_QUIET)
string(REGEX MATCHALL "\n[^ \n]+ [A-Za-z] " symbols "${table}")
list(TRANSFORM symbols REPLACE "^\n([^ ]+) . $" "\\1")
list(REMOVE_DUPLICATES symbols)
# MinGW reaches a variable X through the pointer `.refptr.X`, and keeps one copy of each by the name of its section.
# That to a variable of the run-time library must keep its name, since other libraries may come to use this copy.
set(pointers ${symbols})
list(FILTER pointers INCLUDE REGEX "^\\.refptr\\.")
foreach(pointer IN LISTS pointers)
    string(REPLACE .refptr. "" variable "${pointer}")
    if(NOT variable IN_LIST symbols)
        list(REMOVE_ITEM symbols "${pointer}")
    endif()
endforeach()
# On 32-bit Windows, C's names start with an underscore.
list(TRANSFORM functions PREPEND _ OUTPUT_VARIABLE decorated)
list(REMOVE_ITEM symbols ${functions} ${decorated})
list(TRANSFORM symbols REPLACE "^(.+)$" "\\1 tlx_private_\\1\n")
file(WRITE "${work}/names.txt" ${symbols})
run("${OBJCOPY}" "--redefine-syms=${work}/names.txt" "${sealed}")

if(imports)
    run("${AR}" qS "${sealed}" ${imports})
endif()
run("${AR}" s "${sealed}")
