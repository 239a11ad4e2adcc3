set(CPACK_GENERATOR TGZ DEB)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PACKAGE_VENDOR "the clblast-conform maintainers")
set(CPACK_PACKAGE_CONTACT "${CPACK_PACKAGE_VENDOR}")
set(CPACK_PACKAGE_DESCRIPTION "Calls every CLBlast routine, directly and through JOCLBlast,
judges the results against OpenBLAS, and writes JUnit XML.")
set(CPACK_PACKAGE_FILE_NAME "clblast-conform-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR}")
set(CPACK_RESOURCE_FILE_LICENSE "${PROJECT_SOURCE_DIR}/LICENSE")
set(CPACK_SOURCE_IGNORE_FILES "/\\.git" "^${PROJECT_SOURCE_DIR}/build")

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# These are found at run time, and the user may name others. The two headers are compared, and
# `doctor --jar` uses llvm-objdump.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
  "libclblast-dev, libopenblas-dev, pocl-opencl-icd | opencl-icd, default-jre-headless")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS llvm)
include(CPack)
