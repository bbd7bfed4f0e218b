cmake_minimum_required(VERSION 3.19)
project(level LANGUAGES C)

find_package(talux REQUIRED)

add_executable(level level.c)
target_compile_features(level PRIVATE c_std_11)
target_link_libraries(level PRIVATE talux::talux)
