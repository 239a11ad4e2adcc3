if(NOT CLBLAST_CONFORM_INSTALL)
  return()
endif()
include(CMakePackageConfigHelpers)

# bin and lib are fixed names, because the program looks for ../lib/clblast-conform.
install(TARGETS clblast-conform EXPORT CLBlastConformTargets RUNTIME DESTINATION bin)
set(readable OWNER_READ OWNER_WRITE GROUP_READ WORLD_READ)
set(executable ${readable} OWNER_EXECUTE GROUP_EXECUTE WORLD_EXECUTE)
# Files with an extension are data or libraries. Clojure is there for the self-tests alone, and a
# virtual environment cannot be moved.
install(DIRECTORY "${CONFORM_HOME}" DESTINATION lib
  FILE_PERMISSIONS ${executable} DIRECTORY_PERMISSIONS ${executable}
  REGEX "/lib/clblast-conform/(clojure|python)$" EXCLUDE
  REGEX "\\.[a-z]+$" PERMISSIONS ${readable})
set(CMAKE_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS ${executable})

set(man_page "${PROJECT_BINARY_DIR}/clblast-conform.1")
add_custom_command(OUTPUT "${man_page}" COMMAND clblast-conform --man-page > "${man_page}"
  DEPENDS clblast-conform VERBATIM)
add_custom_target(conform_man_page ALL DEPENDS "${man_page}")
install(FILES "${man_page}" DESTINATION share/man/man1)

set(manual share/doc/clblast-conform)
install(FILES LICENSE DESTINATION ${manual})
install(FILES README.md CHANGELOG.md DESTINATION ${manual} OPTIONAL)
install(DIRECTORY docs examples DESTINATION ${manual} PATTERN "*.sh" PERMISSIONS ${executable})

set(package lib/cmake/CLBlastConform)
install(EXPORT CLBlastConformTargets NAMESPACE CLBlastConform:: DESTINATION ${package})
write_basic_package_version_file(CLBlastConformConfigVersion.cmake
  COMPATIBILITY SameMinorVersion ARCH_INDEPENDENT)
install(FILES cmake/AddTests.cmake cmake/CLBlastConformConfig.cmake cmake/ListEntries.cmake
  "${PROJECT_BINARY_DIR}/CLBlastConformConfigVersion.cmake" DESTINATION ${package})

if(CONFORM_IS_TOP_LEVEL)
  include(cmake/Packages.cmake)
endif()
