cmake_minimum_required(VERSION 3.19)
project(host LANGUAGES CXX)

# An engine takes Talux either as an installed package or, given TALUX_SOURCE, as a folder of its own build.
if(TALUX_SOURCE)
    add_subdirectory("${TALUX_SOURCE}/tools/capi" talux)
else()
    find_package(talux REQUIRED)
endif()
find_package(Threads REQUIRED)

add_executable(host host.cpp)
target_compile_features(host PRIVATE cxx_std_17)
target_link_libraries(host PRIVATE talux::static Threads::Threads)
