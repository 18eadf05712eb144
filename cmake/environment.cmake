# Looks for libraries first in the environment of the Python being built for.
execute_process(
  COMMAND ${Python_EXECUTABLE} -c "import sys; print(sys.prefix, end='')"
  OUTPUT_VARIABLE ORTONA_PREFIX
  COMMAND_ERROR_IS_FATAL ANY
)
list(PREPEND CMAKE_PREFIX_PATH ${ORTONA_PREFIX})

# conda's libraries need conda's libstdc++, which is newer than the system's.
if(EXISTS ${ORTONA_PREFIX}/conda-meta AND NOT APPLE)
  set(ORTONA_CONDA_LINK_OPTIONS -L${ORTONA_PREFIX}/lib LINKER:-rpath-link,${ORTONA_PREFIX}/lib)
  add_link_options(${ORTONA_CONDA_LINK_OPTIONS})
  list(APPEND CMAKE_BUILD_RPATH ${ORTONA_PREFIX}/lib)
endif()
