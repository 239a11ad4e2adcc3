/* The classes of dev.ludovic.netlib that implement its interface BLAS. Each is a binding. */
#pragma once

/* The binding; the class; whether it calls a host library; and a module that it needs. */
// clang-format off
#define IMPLEMENTATIONS(ROW) \
    ROW(jniblas, "JNIBLAS", true, NULL) \
    ROW(f2jblas, "F2jBLAS", false, NULL) \
    ROW(java8blas, "Java8BLAS", false, NULL) \
    ROW(java11blas, "Java11BLAS", false, NULL) \
    ROW(vectorblas, "VectorBLAS", false, "jdk.incubator.vector")
// clang-format on

#define LUDOVIC_PACKAGE "dev/ludovic/netlib/blas/"

/* The system property that names the library for JNIBLAS. */
#define LUDOVIC_LIBRARY_PROPERTY "dev.ludovic.netlib.blas.nativeLibPath"
