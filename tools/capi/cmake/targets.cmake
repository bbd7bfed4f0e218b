# Defines the three targets, for the build tree and for the installed package alike.
#
# It reads `shared_name`, `static_name`, `import_name` and `system_libraries`. `scope` is GLOBAL or nothing.
function(talux_add_targets scope include_dir library_dir shared_dir)
    add_library(talux::shared SHARED IMPORTED ${scope})
    set_target_properties(talux::shared PROPERTIES
        IMPORTED_LOCATION "${shared_dir}/${shared_name}"
        INTERFACE_INCLUDE_DIRECTORIES "${include_dir}"
    )
    if(import_name)
        set_target_properties(talux::shared PROPERTIES IMPORTED_IMPLIB "${library_dir}/${import_name}")
    elseif(APPLE)
        set_target_properties(talux::shared PROPERTIES IMPORTED_SONAME "@rpath/${shared_name}")
    else()
        set_target_properties(talux::shared PROPERTIES IMPORTED_SONAME "${shared_name}")
    endif()

    add_library(talux::static STATIC IMPORTED ${scope})
    set_target_properties(talux::static PROPERTIES
        IMPORTED_LOCATION "${library_dir}/${static_name}"
        INTERFACE_INCLUDE_DIRECTORIES "${include_dir}"
        INTERFACE_LINK_LIBRARIES "${system_libraries}"
    )

    add_library(talux::talux INTERFACE IMPORTED ${scope})
    if(TALUX_STATIC)
        target_link_libraries(talux::talux INTERFACE talux::static)
    else()
        target_link_libraries(talux::talux INTERFACE talux::shared)
    endif()
endfunction()
