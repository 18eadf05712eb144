# The libtorch inside the environment's own `torch` package, so that a notebook
# which imports both loads only one.
execute_process(
  COMMAND ${Python_EXECUTABLE} -c
    "import importlib.util as u; print(u.find_spec('torch').submodule_search_locations[0], end='')"
  OUTPUT_VARIABLE TORCH_PACKAGE
  RESULT_VARIABLE torch_is_missing
  ERROR_QUIET
)
if(torch_is_missing)
  message(FATAL_ERROR "${Python_EXECUTABLE} has no torch: install it, or set ORTONA_NEURAL=OFF")
endif()

# conda keeps the headers in the environment's include/, and pip in the package.
# Nothing is cached, since the next build in this folder may be against another torch.
find_path(TORCH_INCLUDE_DIR ATen/ATen.h
  PATHS ${TORCH_PACKAGE}/include ${ORTONA_PREFIX}/include NO_DEFAULT_PATH NO_CACHE REQUIRED
)
find_library(TORCH_CPU_LIBRARY torch_cpu PATHS ${TORCH_PACKAGE}/lib NO_DEFAULT_PATH NO_CACHE REQUIRED)
find_library(C10_LIBRARY c10 PATHS ${TORCH_PACKAGE}/lib NO_DEFAULT_PATH NO_CACHE REQUIRED)

execute_process(
  COMMAND ${Python_EXECUTABLE} -c "import importlib.metadata as m; print(m.version('torch'), end='')"
  OUTPUT_VARIABLE torch_version
  COMMAND_ERROR_IS_FATAL ANY
)
set(ORTONA_TORCH_VERSION ${torch_version} PARENT_SCOPE)
