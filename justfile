# Each recipe is one call of cpw, and takes its options: `just test --help`.
# Arguments travel as "$@", so the shell never reads them as code.

set positional-arguments

# The first call builds cpw, and shows cargo's progress meanwhile.
built := path_exists(justfile_directory() / "target/release/cpw" + if os_family() == "windows" { ".exe" } else { "" })
cpw := if built == "true" { "cargo cpw" } else { "cargo run --release --package cpw --" }

[private]
default:
    @just --list --unsorted

# Start a solution from a template: just new NAME [TEMPLATE]
[no-cd, no-exit-message]
new *args:
    @{{ cpw }} new "$@"

# Judge solutions on their cases: just test [NAME…]
[no-cd, no-exit-message]
test *args:
    @{{ cpw }} test "$@"

# Make the one file to submit: just bundle NAME
[no-cd, no-exit-message]
bundle *args:
    @{{ cpw }} bundle "$@"

# Run a solution on the terminal: just run NAME
[no-cd, no-exit-message]
run *args:
    @{{ cpw }} run "$@"

# Add a case from stdin or the editor: just case NAME
[no-cd, no-exit-message]
case *args:
    @{{ cpw }} case "$@"

# Search for a counter-example, and shrink it: just stress NAME
[no-cd, no-exit-message]
stress *args:
    @{{ cpw }} stress "$@"

# Take problems from Competitive Companion: just listen [--watch]
[no-cd, no-exit-message]
listen *args:
    @{{ cpw }} listen "$@"

# Measure the speed targets beside their baselines: just bench [FILTER]
bench *args:
    @cargo bench --package cpw --bench ratios -- "$@"
