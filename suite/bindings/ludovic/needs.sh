# shellcheck shell=bash
# For scripts/setup: the jars get a folder of their own, which keeps them off JOCLBlast's class path.
needs_of_ludovic() {
    # shellcheck disable=SC2034,SC2154 # the table is that of scripts/setup
    artifacts["ludovic"]="dev.ludovic.netlib:blas:3.2.0 net.sourceforge.f2j:arpack_combined_all:0.1"
}
