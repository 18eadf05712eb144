add_library(ortona_base INTERFACE)
target_include_directories(ortona_base INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/ortona>
)
target_compile_features(ortona_base INTERFACE cxx_std_20)
# Code in the headers must round in a user's program as it does here.
target_compile_options(ortona_base INTERFACE -ffp-contract=off)
target_link_libraries(ortona_base INTERFACE absl::statusor absl::strings Threads::Threads)
target_link_options(ortona_base INTERFACE "$<INSTALL_INTERFACE:${ORTONA_CONDA_LINK_OPTIONS}>")
ortona_export(base)

ortona_library(board ortona_base)
ortona_library(model ortona_board)
ortona_library(rules ortona_model)
ortona_library(play ortona_rules)
ortona_library(analysis ortona_rules)
ortona_library(io ortona_play)
target_link_libraries(ortona_io PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
target_include_directories(ortona_io SYSTEM PRIVATE ${TOML_INCLUDE_DIR})

add_library(ortona_env INTERFACE)
target_link_libraries(ortona_env INTERFACE ortona_analysis ortona_io)
ortona_export(env)
