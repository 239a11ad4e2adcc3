# shellcheck shell=bash
# For scripts/setup: this API throws C++ exceptions, which only C++ can catch.
needs_of_netlib() {
    optional g++ program c++ g++ clang++
}
