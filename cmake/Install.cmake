if(NOT CLBLAST_CONFORM_INSTALL)
  return()
endif()
include(CMakePackageConfigHelpers)

# The target clblast-conform builds all that is installed, since scripts/conform builds no other.
# bin is a fixed name, because the program looks for its files from there.
install(TARGETS clblast-conform EXPORT CLBlastConformTargets RUNTIME DESTINATION bin)
set(readable OWNER_READ OWNER_WRITE GROUP_READ WORLD_READ)
set(executable ${readable} OWNER_EXECUTE GROUP_EXECUTE WORLD_EXECUTE)
# Files with an extension are data or libraries. Clojure is there for the self-tests alone, and a
# virtual environment cannot be moved.
install(DIRECTORY "${CONFORM_HOME}" DESTINATION "${CONFORM_LIBDIR}"
  FILE_PERMISSIONS ${executable} DIRECTORY_PERMISSIONS ${executable}
  REGEX "/lib/clblast-conform/(clojure|python)$" EXCLUDE
  REGEX "\\.[a-z]+$" PERMISSIONS ${readable})
set(CMAKE_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS ${executable})

install(FILES "${CONFORM_MAN_PAGE}" DESTINATION share/man/man1)

set(manual share/doc/clblast-conform)
install(FILES LICENSE DESTINATION ${manual})
install(FILES README.md CHANGELOG.md DESTINATION ${manual} OPTIONAL)
install(DIRECTORY docs examples DESTINATION ${manual} PATTERN "*.sh" PERMISSIONS ${executable})

set(package "${CONFORM_LIBDIR}/cmake/CLBlastConform")
install(EXPORT CLBlastConformTargets NAMESPACE CLBlastConform:: DESTINATION ${package})
write_basic_package_version_file(CLBlastConformConfigVersion.cmake
  COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)
install(FILES cmake/AddTests.cmake cmake/CLBlastConformConfig.cmake cmake/ListEntries.cmake
  "${PROJECT_BINARY_DIR}/CLBlastConformConfigVersion.cmake" DESTINATION ${package})

if(CONFORM_IS_TOP_LEVEL)
  include(cmake/Packages.cmake)
endif()
