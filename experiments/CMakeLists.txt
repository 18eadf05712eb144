find_package(benchmark REQUIRED)

add_executable(ortona_benchmarks benchmarks/benchmarks.cc)
target_link_libraries(ortona_benchmarks PRIVATE ortona_search benchmark::benchmark_main)

add_executable(ortona_fit_value tuning/fit_value.cc)
target_link_libraries(ortona_fit_value PRIVATE ortona_search)

add_compile_definitions(ORTONA_CONFIGS="${PROJECT_SOURCE_DIR}/configs")
