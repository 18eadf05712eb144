execute_process(
  COMMAND ${Python_EXECUTABLE} -m pybind11 --cmakedir
  OUTPUT_VARIABLE pybind11_ROOT
  OUTPUT_STRIP_TRAILING_WHITESPACE
)
find_package(pybind11 3 CONFIG REQUIRED)

if(SKBUILD_STATE STREQUAL "wheel" AND LINUX)
  # A wheel carries Abseil, and uses the libtorch that `import torch` has loaded. Unlike RUNPATH,
  # RPATH also serves Abseil's own libraries, and still lets conda's Python pick its libstdc++.
  set(bundles_abseil ON)
  set(CMAKE_INSTALL_RPATH $ORIGIN/lib)
  add_link_options(LINKER:--disable-new-dtags LINKER:--as-needed)
elseif(NOT SKBUILD_STATE STREQUAL "wheel")
  set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
endif()

pybind11_add_module(_core NO_EXTRAS
  bindings/agents.cc bindings/arena.cc bindings/batch.cc bindings/core.cc bindings/game.cc
  bindings/layouts.cc bindings/models.cc bindings/networks.cc bindings/questions.cc
  bindings/second.cc bindings/shared_batch.cc bindings/state.cc bindings/tabletop.cc
  bindings/trainer.cc
)
target_link_libraries(_core PRIVATE ortona_rl ortona_training)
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

if(bundles_abseil)
  install(CODE [[
    set(modules "$<TARGET_FILE:_core>")
    set(destination "$ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}/ortona/lib")
  ]])
  if(ORTONA_NEURAL)
    install(CODE [[list(APPEND modules "$<TARGET_FILE:_neural>")]])
  endif()
  install(SCRIPT ${PROJECT_SOURCE_DIR}/cmake/bundle_abseil.cmake)
endif()

install(DIRECTORY ${PROJECT_SOURCE_DIR}/configs DESTINATION ortona)
