/* The bindings, each with its name and its folder. docs/architecture.md says what that holds. */
#pragma once

// clang-format off
#define BINDINGS(ROW) \
    ROW(DIRECT, direct, direct) \
    ROW(JNI, jni, jni) \
    ROW(CXX, cxx, cxx) \
    ROW(NETLIB, netlib, netlib) \
    ROW(PYTHON, python, python) \
    ROW(CBLAS, cblas, blas) \
    ROW(FORTRAN, fortran, blas) \
    ROW(JNIBLAS, jniblas, ludovic) \
    ROW(F2JBLAS, f2jblas, ludovic) \
    ROW(JAVA8BLAS, java8blas, ludovic) \
    ROW(JAVA11BLAS, java11blas, ludovic) \
    ROW(VECTORBLAS, vectorblas, ludovic)
// clang-format on

/* The one that CLBlast always has. It sizes buffers and sets parameters for those that cannot. */
#define BINDING_REFERENCE BINDING_DIRECT
