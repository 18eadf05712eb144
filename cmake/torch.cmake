# The libtorch inside the user's own `torch` package, so that a notebook
# which imports both loads only one.
execute_process(
  COMMAND ${Python_EXECUTABLE} ${CMAKE_CURRENT_LIST_DIR}/torch_finder.py
  OUTPUT_VARIABLE torch
  ERROR_VARIABLE complaint
  RESULT_VARIABLE failed
)
if(failed)
  message(FATAL_ERROR "Looking for torch with ${Python_EXECUTABLE}:\n${complaint}")
endif()
list(POP_FRONT torch TORCH_PACKAGE torch_version)
message(STATUS "Building against torch ${torch_version} in ${TORCH_PACKAGE}")
set(ORTONA_TORCH_VERSION ${torch_version} PARENT_SCOPE)

# pip keeps the headers in the package, and conda in the include/ of the package's environment.
# Nothing is cached, since the next build in this folder may be against another torch.
cmake_path(SET conda_headers NORMALIZE ${TORCH_PACKAGE}/../../../../include)
find_path(TORCH_INCLUDE_DIR ATen/ATen.h
  PATHS ${TORCH_PACKAGE}/include ${conda_headers} NO_DEFAULT_PATH NO_CACHE REQUIRED
)
find_library(TORCH_CPU_LIBRARY torch_cpu PATHS ${TORCH_PACKAGE}/lib NO_DEFAULT_PATH NO_CACHE REQUIRED)
find_library(C10_LIBRARY c10 PATHS ${TORCH_PACKAGE}/lib NO_DEFAULT_PATH NO_CACHE REQUIRED)
