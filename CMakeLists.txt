cmake_minimum_required(VERSION 3.25)
project(ortona LANGUAGES CXX)

option(ORTONA_NEURAL "Build the agents that need libtorch" ON)
option(ORTONA_PYTHON "Build the Python modules" ON)
option(ORTONA_DEVELOP "Build the tests and benchmarks too" OFF)
option(ORTONA_SANITIZE "Build with assertions, ASan and UBSan" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

# Agents compute in floating point; fused multiply-adds would make their games
# differ from one machine to the next.
add_compile_options(-ffp-contract=off -fno-math-errno -Wall -Wextra -Wno-missing-field-initializers)

if(ORTONA_SANITIZE)
  set(CMAKE_CXX_FLAGS_RELEASE "-O1 -g1 -D_GLIBCXX_ASSERTIONS")
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
endif()

find_program(CCACHE ccache)
if(CCACHE)
  # With a base directory, one clone's objects serve the next.
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} ${CCACHE})
endif()

if(ORTONA_PYTHON OR ORTONA_NEURAL OR ORTONA_DEVELOP)
  find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
  include(cmake/environment.cmake)
endif()

# ortona_library(FOLDER DEPENDENCY...) makes the target ortona_FOLDER from the
# sources in that folder.
function(ortona_library folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cc)
  add_library(ortona_${folder} STATIC ${sources})
  target_link_libraries(ortona_${folder} PUBLIC ${ARGN})
endfunction()

add_subdirectory(env)
add_subdirectory(agents)
if(ORTONA_PYTHON)
  add_subdirectory(python)
endif()
if(ORTONA_DEVELOP)
  add_subdirectory(tests EXCLUDE_FROM_ALL)
  add_subdirectory(experiments EXCLUDE_FROM_ALL)
endif()
