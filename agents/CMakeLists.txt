ortona_library(core ortona_env)
ortona_library(scripted ortona_core)
ortona_library(search ortona_scripted)
ortona_library(arena ortona_search)
ortona_library(rl ortona_arena)

if(ORTONA_NEURAL)
  include(${PROJECT_SOURCE_DIR}/cmake/torch.cmake)
  ortona_library(neural ortona_arena)
  # The target's own folders come first: conda's include/ may hold the headers of another torch.
  target_include_directories(ortona_neural SYSTEM PRIVATE
    ${TORCH_INCLUDE_DIR} ${TORCH_INCLUDE_DIR}/torch/csrc/api/include
  )
  target_link_libraries(ortona_neural PRIVATE
    ${TORCH_CPU_LIBRARY} ${C10_LIBRARY} $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>
  )
endif()
