#!/bin/sh
# Runs rustc, and adds libFuzzer's coverage to the crates that have parsers, or their unit tests.
# Cargo uses it for the workspace's crates only, so no dependency is built again.
case "$*" in
*"--crate-name jipsa_agent "*--test* | *"--crate-name jipsa_app "*--test*) ;;
*"--crate-name jipsa_hub "*--test* | *"--crate-name jipsa_tools_video "*--test*) ;;
# The other crates' tests are never run, and would take most of the time.
*" --test "*) exit 0 ;;
*"--crate-name jipsa_language "* | *"--crate-name jipsa_tools_desktop "* | *"--crate-name jipsa_tools_files "*) ;;
*) exec "$@" ;;
esac
exec "$@" -Copt-level=1 -Cdebug-assertions -Cpasses=sancov-module \
    -Cllvm-args=-sanitizer-coverage-level=3 \
    -Cllvm-args=-sanitizer-coverage-inline-8bit-counters \
    -Cllvm-args=-sanitizer-coverage-pc-table \
    -Cllvm-args=-sanitizer-coverage-trace-compares
