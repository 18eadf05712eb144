# What `cmake --install` leaves for `find_package(ortona)`, beside the libraries themselves.
include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/ortona)
set(ORTONA_DATA_DIR ${CMAKE_INSTALL_DATADIR}/ortona)

install(DIRECTORY env agents DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/ortona
  FILES_MATCHING PATTERN *.h
  REGEX agents/training/libtorch/model.h$ EXCLUDE  # The one header that includes libtorch's.
)
install(DIRECTORY configs DESTINATION ${ORTONA_DATA_DIR})
install(EXPORT ortona NAMESPACE ortona:: FILE ortona-targets.cmake DESTINATION ${package_dir})

configure_package_config_file(${CMAKE_CURRENT_LIST_DIR}/ortona-config.cmake.in ortona-config.cmake
  INSTALL_DESTINATION ${package_dir}
  PATH_VARS ORTONA_DATA_DIR CMAKE_INSTALL_LIBDIR
)
write_basic_package_version_file(ortona-config-version.cmake COMPATIBILITY SameMinorVersion)
install(
  FILES ${PROJECT_BINARY_DIR}/ortona-config.cmake ${PROJECT_BINARY_DIR}/ortona-config-version.cmake
  DESTINATION ${package_dir}
)
