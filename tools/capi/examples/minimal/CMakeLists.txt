cmake_minimum_required(VERSION 3.19)
project(minimal LANGUAGES C)

find_package(talux REQUIRED)

add_executable(minimal minimal.c)
target_compile_features(minimal PRIVATE c_std_11)
target_link_libraries(minimal PRIVATE talux::talux)
