# A partial link resolves Rust's symbols within one object, and they can then be made local.
#
# It needs LINKER, OBJCOPY and AR.

set(object "${work}/talux.o")
list(TRANSFORM functions PREPEND "--undefined=" OUTPUT_VARIABLE roots)
list(TRANSFORM functions PREPEND "--keep-global-symbol=" OUTPUT_VARIABLE exports)
run("${LINKER}" -r ${roots} "${INPUT}" -o "${object}")
# A linker keeps only one of the section groups that share a name, and could drop ours for another library's.
run("${OBJCOPY}" ${exports} --remove-section=.group ${remove_bitcode} "${object}")
run("${AR}" rcs "${sealed}" "${object}")
