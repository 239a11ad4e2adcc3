/* The bindings, each a folder of this name. docs/architecture.md says what such a folder holds. */
#pragma once

// clang-format off
#define BINDINGS(ROW) \
    ROW(DIRECT, direct) \
    ROW(JNI, jni) \
    ROW(CXX, cxx) \
    ROW(NETLIB, netlib) \
    ROW(PYTHON, python)
// clang-format on

/* The one that is always there. It sizes buffers and sets parameters for those that cannot. */
#define BINDING_REFERENCE BINDING_DIRECT
