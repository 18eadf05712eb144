cmake_minimum_required(VERSION 3.25)
file(STRINGS pyproject.toml version REGEX "^version = " LIMIT_COUNT 1)
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version}")
project(ortona VERSION ${version} LANGUAGES CXX)

# pip builds the Python package; CMake alone builds the C++ one.
if(SKBUILD)
  set(ORTONA_PYTHON ON)
  include(cmake/neural_switch.cmake)
else()
  option(ORTONA_PYTHON "Build the Python modules" OFF)
  option(ORTONA_NEURAL "Build the agents that need libtorch" OFF)
  option(ORTONA_INSTALL "Install the libraries, for find_package(ortona)" ${PROJECT_IS_TOP_LEVEL})
endif()
option(ORTONA_DEVELOP "Build the tests and benchmarks too" OFF)
set(ORTONA_SANITIZE "" CACHE STRING "address for ASan and UBSan, thread, or fuzz with Clang")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

# Agents compute in floating point; fused multiply-adds would make their games
# differ from one machine to the next.
add_compile_options(-ffp-contract=off -fno-math-errno -Wall -Wextra -Wno-missing-field-initializers)
add_compile_options(-Wno-psabi)  # No pack is passed between functions: see env/base/simd.h.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64" AND NOT CMAKE_CXX_FLAGS MATCHES "-march=")
  add_compile_options(-msse4.2 -mpopcnt)  # NumPy's wheels need these too.
endif()

if(ORTONA_SANITIZE)
  set(CMAKE_CXX_FLAGS_RELEASE "-O1 -g1 -D_GLIBCXX_ASSERTIONS")
  set(address address,undefined)
  set(thread thread)
  set(fuzz address,undefined,fuzzer-no-link)
  add_compile_options(-fsanitize=${${ORTONA_SANITIZE}} -fno-sanitize-recover=all)
  add_link_options(-fsanitize=${${ORTONA_SANITIZE}})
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

include(GNUInstallDirs)
include(cmake/libraries.cmake)

# Makes the target ortona_NAME known to other projects, as ortona::NAME.
function(ortona_export name)
  add_library(ortona::${name} ALIAS ortona_${name})
  set_target_properties(ortona_${name} PROPERTIES EXPORT_NAME ${name})
  if(ORTONA_INSTALL)
    install(TARGETS ortona_${name} EXPORT ortona)
  endif()
endfunction()

# ortona_library(FOLDER DEPENDENCY...) makes a target, named ortona_ and the folder's last part,
# from the sources in and under that folder.
function(ortona_library folder)
  cmake_path(GET folder FILENAME name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cc)
  add_library(ortona_${name} STATIC ${sources})
  target_link_libraries(ortona_${name} PUBLIC ${ARGN})
  # As one unit, a folder compiles in under half the time and inlines across its files.
  set_target_properties(ortona_${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  ortona_export(${name})
endfunction()

add_subdirectory(env)
add_subdirectory(agents)
if(ORTONA_PYTHON)
  add_subdirectory(python)
endif()
if(ORTONA_INSTALL)
  include(cmake/package.cmake)
endif()
if(ORTONA_DEVELOP)
  add_subdirectory(tests EXCLUDE_FROM_ALL)
  add_subdirectory(experiments EXCLUDE_FROM_ALL)
endif()
