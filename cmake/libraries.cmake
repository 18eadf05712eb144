# Abseil, toml++ and nlohmann/json: the installed copy of each, or else its release archive.
# Gives the targets absl::* and nlohmann_json::nlohmann_json, and TOML_INCLUDE_DIR.
include(${CMAKE_CURRENT_LIST_DIR}/fetch.cmake)

set(ORTONA_LIBRARIES auto CACHE STRING "Where the libraries come from: auto, installed or fetched")
if(NOT ORTONA_LIBRARIES MATCHES "^(auto|installed|fetched)$")
  message(FATAL_ERROR "ORTONA_LIBRARIES is auto, installed or fetched, not '${ORTONA_LIBRARIES}'")
endif()

find_package(Threads REQUIRED)
if(NOT ORTONA_LIBRARIES STREQUAL "fetched")
  find_package(absl CONFIG QUIET)
  find_package(nlohmann_json 3.11 CONFIG QUIET)
  # Only the headers: some packages' CMake target links a build whose assertions
  # end the process (see env/io/document/toml.cc).
  find_path(TOML_INCLUDE_DIR toml++/toml.h)
else()
  set(TOML_INCLUDE_DIR "")
endif()

if(NOT TOML_INCLUDE_DIR)
  ortona_fetch(TOML TITLE toml++
    URL https://github.com/marzer/tomlplusplus/archive/refs/tags/v3.3.0.tar.gz
    SHA256 fc1a5eb410f3c67e90e5ad1264a1386d020067cfb01b633cc8c0441789aa6cf2
    APT libtomlplusplus-dev CONDA tomlplusplus BREW tomlplusplus
  )
  set(TOML_INCLUDE_DIR ${TOML_SOURCE}/include)
endif()

if(NOT TARGET nlohmann_json::nlohmann_json)
  ortona_fetch(JSON TITLE "nlohmann/json 3.11 or later"
    URL https://github.com/nlohmann/json/archive/v3.12.0.tar.gz
    SHA256 4b92eb0c06d10683f7447ce9406cb97cd4b453be18d7279320f7b2f025c10187
    APT nlohmann-json3-dev CONDA nlohmann_json BREW nlohmann-json
  )
  add_library(nlohmann_json::nlohmann_json INTERFACE IMPORTED)
  target_include_directories(nlohmann_json::nlohmann_json INTERFACE ${JSON_SOURCE}/include)
endif()

if(NOT TARGET absl::statusor)
  ortona_fetch(ABSEIL TITLE Abseil
    URL https://github.com/abseil/abseil-cpp/archive/refs/tags/20260526.0.tar.gz
    SHA256 6e1aee535473414164bf83e4ebc40240dec71a4701f8a642d906e95bea1aea0c
    APT libabsl-dev CONDA libabseil BREW abseil
  )
  block()
    set(BUILD_SHARED_LIBS OFF)
    set(CMAKE_EXPORT_COMPILE_COMMANDS OFF)
    set(ABSL_PROPAGATE_CXX_STD ON)
    # Ortona's headers include Abseil's, so a C++ installation takes Abseil with it.
    set(ABSL_ENABLE_INSTALL ${ORTONA_INSTALL})
    if(NOT ORTONA_INSTALL)
      set(only_what_is_linked EXCLUDE_FROM_ALL)
    endif()
    add_subdirectory(${ABSEIL_SOURCE} _deps/abseil/build ${only_what_is_linked} SYSTEM)
  endblock()
  set(absl_DIR "")
endif()
