set_source_files_properties(support/games.cc PROPERTIES
  COMPILE_DEFINITIONS ORTONA_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
)
set(shared support/games.cc support/invariants.cc env/play/battery.cc)

if(ORTONA_SANITIZE STREQUAL "fuzz")
  add_executable(ortona_fuzzer fuzz/libfuzzer.cc fuzz/mutation.cc fuzz/targets.cc ${shared})
  target_link_libraries(ortona_fuzzer PRIVATE ortona_arena)
  target_link_options(ortona_fuzzer PRIVATE -fsanitize=fuzzer)
  return()
endif()

find_package(GTest REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cc)
list(REMOVE_ITEM sources fuzz/libfuzzer.cc ${shared})
if(NOT ORTONA_NEURAL)
  list(FILTER sources EXCLUDE REGEX "training/")
endif()
if(ORTONA_SANITIZE STREQUAL "address")
  # The random-play battery, the soak and the geometry, which between them reach all the rules; and batches.
  list(FILTER sources INCLUDE REGEX "/(batch_test|random_play_test|soak_test|plain_geometry[a-z_]*)\\.cc$")
elseif(ORTONA_SANITIZE STREQUAL "thread")
  list(FILTER sources INCLUDE REGEX "/threads_test\\.cc$")
endif()

add_executable(ortona_tests ${sources} ${shared})
target_link_libraries(ortona_tests PRIVATE
  $<$<BOOL:${ORTONA_NEURAL}>:ortona_neural> ortona_rl GTest::gmock GTest::gtest_main
)
# Tests are mostly set-up, which is slow to optimise and quick to run.
list(REMOVE_ITEM sources agents/features_test.cc env/play/soak_test.cc)
set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS -O0)
