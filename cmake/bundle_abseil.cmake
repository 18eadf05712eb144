# Run while a wheel is made: copies the shared Abseil libraries that `modules` need into
# `destination`, each under the name that the loader asks for. A static Abseil leaves none.
if(POLICY CMP0207)
  cmake_policy(SET CMP0207 NEW)
endif()
file(GET_RUNTIME_DEPENDENCIES
  MODULES ${modules}
  RESOLVED_DEPENDENCIES_VAR libraries
  PRE_INCLUDE_REGEXES ^libabsl_
  PRE_EXCLUDE_REGEXES .
)
foreach(library IN LISTS libraries)
  cmake_path(GET library FILENAME name)
  file(MAKE_DIRECTORY ${destination})
  file(COPY_FILE ${library} ${destination}/${name})
endforeach()
