find_package(absl REQUIRED GLOBAL)
find_package(nlohmann_json 3.11 REQUIRED GLOBAL)
find_package(Threads REQUIRED GLOBAL)
# Only the headers: some packages' CMake target links a build whose assertions
# end the process (see io/toml.cc).
find_path(TOML_INCLUDE_DIR toml++/toml.h REQUIRED)

add_library(ortona_base INTERFACE)
target_include_directories(ortona_base INTERFACE ${PROJECT_SOURCE_DIR})
target_link_libraries(ortona_base INTERFACE absl::statusor absl::strings Threads::Threads)

ortona_library(board ortona_base)
ortona_library(model ortona_board)
ortona_library(rules ortona_model)
ortona_library(play ortona_rules)
ortona_library(analysis ortona_rules)
ortona_library(io ortona_play)
target_link_libraries(ortona_io PRIVATE nlohmann_json::nlohmann_json)
target_include_directories(ortona_io SYSTEM PRIVATE ${TOML_INCLUDE_DIR})

add_library(ortona_env INTERFACE)
target_link_libraries(ortona_env INTERFACE ortona_analysis ortona_io)
