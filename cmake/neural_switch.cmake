# Under pip, ORTONA_NEURAL comes from the environment. torch_finder.py reads the same variable
# before CMake starts, so a wheel's requirements always agree with what is in it.
set(neural ON)
if(NOT "$ENV{ORTONA_NEURAL}" STREQUAL "")
  string(TOUPPER "$ENV{ORTONA_NEURAL}" neural)
endif()
if(DEFINED CACHE{ORTONA_NEURAL} AND (ORTONA_NEURAL AND NOT neural OR neural AND NOT ORTONA_NEURAL))
  set(asked ${ORTONA_NEURAL})
  unset(ORTONA_NEURAL CACHE)
  message(FATAL_ERROR
    " With pip, ORTONA_NEURAL is an environment variable, not a CMake option.\n"
    " Run: ORTONA_NEURAL=${asked} pip install ...\n"
  )
endif()
set(ORTONA_NEURAL ${neural})
