# A project of its own, built against an installed Ortona: see docs/install.md.
cmake_minimum_required(VERSION 3.25)
project(play LANGUAGES CXX)

find_package(ortona 0.1 REQUIRED)

add_executable(play play.cc)
target_link_libraries(play PRIVATE ortona::arena)
target_compile_definitions(play PRIVATE ORTONA_CONFIGS="${ortona_CONFIGS_DIR}")
