# shellcheck shell=bash
# For scripts/setup: what this binding needs besides a default run's packages.
needs_of_cxx() {
    optional g++ program c++ g++ clang++
}
