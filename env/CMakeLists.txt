add_library(ortona_base INTERFACE)
target_include_directories(ortona_base INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/ortona>
)
target_compile_features(ortona_base INTERFACE cxx_std_20)
# Code in the headers must round in a user's program as it does here.
target_compile_options(ortona_base INTERFACE -ffp-contract=off -Wno-psabi)
target_link_libraries(ortona_base INTERFACE absl::statusor absl::strings Threads::Threads)
target_link_options(ortona_base INTERFACE "$<INSTALL_INTERFACE:${ORTONA_CONDA_LINK_OPTIONS}>")
ortona_export(base)

ortona_library(board ortona_base)
ortona_library(model ortona_board)
ortona_library(rules ortona_model)
ortona_library(play ortona_rules)
ortona_library(analysis ortona_rules)
ortona_library(observe ortona_play)
ortona_library(io/document ortona_base)
target_link_libraries(ortona_document PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
target_include_directories(ortona_document SYSTEM PRIVATE ${TOML_INCLUDE_DIR})
ortona_library(generate ortona_document ortona_model)
ortona_library(io/scenario ortona_generate ortona_play)
# The core rules are compiled in, so that a stored game opens with no files.
set(core_rules ${PROJECT_SOURCE_DIR}/configs/core_rules.toml)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${core_rules})
file(READ ${core_rules} CORE_RULES)
configure_file(io/scenario/core_rules_text.cc.in core_rules_text.cc @ONLY)
target_sources(ortona_scenario PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/core_rules_text.cc)
ortona_library(io/records ortona_scenario)

add_library(ortona_env STATIC io/load.cc)
target_link_libraries(ortona_env PUBLIC ortona_analysis ortona_observe ortona_records)
ortona_export(env)
