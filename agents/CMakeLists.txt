ortona_library(api ortona_env)
ortona_library(features ortona_env)
ortona_library(entities ortona_features)
ortona_library(search ortona_api)
ortona_library(scripted ortona_features ortona_search)
ortona_library(inference ortona_entities ortona_search)
target_link_libraries(ortona_inference PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
ortona_library(second ortona_inference)
ortona_library(arena ortona_second ortona_scripted)
ortona_library(rl ortona_arena)
ortona_library(training/self_play ortona_arena)

add_library(ortona_training STATIC training/buffer.cc training/recipe.cc training/trainer.cc)
target_link_libraries(ortona_training PUBLIC ortona_self_play)
set_target_properties(ortona_training PROPERTIES UNITY_BUILD ON)
ortona_export(training)

if(ORTONA_NEURAL)
  include(${PROJECT_SOURCE_DIR}/cmake/torch.cmake)
  # libtorch's headers are slow to compile, so the files that include them are a target apart.
  ortona_library(training/libtorch ortona_training)
  # The target's own folders come first: conda's include/ may hold the headers of another torch.
  target_include_directories(ortona_libtorch SYSTEM PRIVATE
    ${TORCH_INCLUDE_DIR} ${TORCH_INCLUDE_DIR}/torch/csrc/api/include
  )
  target_link_libraries(ortona_libtorch PRIVATE ${TORCH_CPU_LIBRARY} ${C10_LIBRARY})

  add_library(ortona_neural INTERFACE)
  target_link_libraries(ortona_neural INTERFACE ortona_libtorch)
  ortona_export(neural)
endif()
