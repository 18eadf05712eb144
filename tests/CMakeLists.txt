find_package(GTest REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cc)
if(NOT ORTONA_NEURAL)
  list(FILTER sources EXCLUDE REGEX /agents/neural/)
endif()

if(ORTONA_SANITIZE)
  # The random-play battery and the geometry, which between them reach all the rules.
  list(FILTER sources INCLUDE REGEX "/(battery|random_play_test|plain_geometry[a-z_]*|games)\\.cc$")
endif()

add_executable(ortona_tests ${sources})
target_link_libraries(ortona_tests PRIVATE
  $<IF:$<BOOL:${ORTONA_NEURAL}>,ortona_neural,ortona_arena> GTest::gmock GTest::gtest_main
)
# Tests are mostly set-up, which is slow to optimise and quick to run.
target_compile_options(ortona_tests PRIVATE -O0)
set_source_files_properties(support/games.cc PROPERTIES
  COMPILE_DEFINITIONS ORTONA_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
)
