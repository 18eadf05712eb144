execute_process(
  COMMAND ${Python_EXECUTABLE} -m pybind11 --cmakedir
  OUTPUT_VARIABLE pybind11_ROOT
  OUTPUT_STRIP_TRAILING_WHITESPACE
)
find_package(pybind11 3 CONFIG REQUIRED)

pybind11_add_module(_core NO_EXTRAS
  bindings/agents.cc bindings/arena.cc bindings/batch.cc bindings/core.cc bindings/game.cc
  bindings/questions.cc bindings/state.cc
)
target_link_libraries(_core PRIVATE ortona_rl)
# So that Python can tell a torch that does not match, before it loads anything that needs one.
set_source_files_properties(bindings/core.cc PROPERTIES
  COMPILE_DEFINITIONS ORTONA_TORCH_VERSION="${ORTONA_TORCH_VERSION}"
)
install(TARGETS _core DESTINATION ortona)

if(ORTONA_NEURAL)
  pybind11_add_module(_neural NO_EXTRAS bindings/neural.cc)
  target_link_libraries(_neural PRIVATE ortona_neural)
  install(TARGETS _neural DESTINATION ortona)
endif()

install(DIRECTORY ${PROJECT_SOURCE_DIR}/configs DESTINATION ortona)
