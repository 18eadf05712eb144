find_package(benchmark REQUIRED)

add_executable(ortona_benchmarks benchmarks/benchmarks.cc)
target_link_libraries(ortona_benchmarks PRIVATE ortona_scripted benchmark::benchmark_main)

add_executable(ortona_fit_value tuning/fit_value.cc)
target_link_libraries(ortona_fit_value PRIVATE ortona_scripted)

add_compile_definitions(ORTONA_CONFIGS="${PROJECT_SOURCE_DIR}/configs")

# OpenSpiel's wheel holds its headers, and its module exports the C++ core.
execute_process(
  COMMAND ${Python_EXECUTABLE} -c "import importlib.util as u; print(u.find_spec('pyspiel').origin, end='')"
  OUTPUT_VARIABLE pyspiel
  ERROR_QUIET
)
if(pyspiel)
  cmake_path(GET pyspiel PARENT_PATH packages)
  add_library(ortona_yardstick MODULE benchmarks/yardstick.cc)
  target_include_directories(ortona_yardstick SYSTEM PRIVATE
    ${packages} ${packages}/open_spiel/abseil-cpp ${packages}/open_spiel/json/include
  )
  target_include_directories(ortona_yardstick PRIVATE ${PROJECT_SOURCE_DIR})
  target_link_options(ortona_yardstick PRIVATE LINKER:--no-as-needed ${pyspiel})
endif()
