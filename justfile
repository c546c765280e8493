# Each recipe is one call of cpw, and takes its options: `just test --help`.
# Arguments travel as "$@", so the shell never reads them as code.
# With `exec`, Ctrl-C is cpw's to handle.

set positional-arguments

target := absolute_path(env_var_or_default("CARGO_TARGET_DIR", "target"))
cpw := quote(target / "clone" / if os_family() == "windows" { "cpw-slim.exe" } else { "cpw-slim" })

[private]
default:
    @just --list --unsorted

# Start a solution from a template: just new NAME [TEMPLATE]
[no-cd, no-exit-message]
new *args: tool
    @exec {{ cpw }} new "$@"

# Judge solutions on their cases: just test [NAME…]
[no-cd, no-exit-message]
test *args: tool
    @exec {{ cpw }} test "$@"

# Make the one file to submit: just bundle NAME
[no-cd, no-exit-message]
bundle *args: tool
    @exec {{ cpw }} bundle "$@"

# Check the bundle, and hand it to your browser: just submit NAME
[no-cd, no-exit-message]
submit *args: tool
    @exec {{ cpw }} submit "$@"

# Run a solution on the terminal: just run NAME
[no-cd, no-exit-message]
run *args: tool
    @exec {{ cpw }} run "$@"

# Add a case from stdin or the editor: just case NAME
[no-cd, no-exit-message]
case *args: tool
    @exec {{ cpw }} case "$@"

# Show the input format that the samples suggest: just shape [NAME]
[no-cd, no-exit-message]
shape *args: tool
    @exec {{ cpw }} shape "$@"

# Start a generator and a brute force: just side NAME [gen|gen-large|brute|checker|interactor|scorer…]
[no-cd, no-exit-message]
side *args: tool
    @exec {{ cpw }} side "$@"

# Search for a counter-example, and shrink it: just stress NAME
[no-cd, no-exit-message]
stress *args: tool
    @exec {{ cpw }} stress "$@"

# Score a heuristic on many inputs, and compare it with earlier runs: just score NAME
[no-cd, no-exit-message]
score *args: tool
    @exec {{ cpw }} score "$@"

# Search for a heuristic's best parameters: just tune NAME
[no-cd, no-exit-message]
tune *args: tool
    @exec {{ cpw }} tune "$@"

# Take problems from Competitive Companion: just listen [--watch]
[no-cd, no-exit-message]
listen *args: tool
    @exec {{ cpw }} listen "$@"

# Judge again on each save, and bundle what passes: just watch [NAME]
[no-cd, no-exit-message]
watch *args: tool
    @exec {{ cpw }} watch "$@"

# List the problems
[no-cd, no-exit-message]
list *args: tool
    @exec {{ cpw }} list "$@"

# Take finished problems out of the editor's checks: just archive NAME…
[no-cd, no-exit-message]
archive *args: tool
    @exec {{ cpw }} archive "$@"

# Measure the speed targets beside their baselines: just bench [FILTER]
bench *args:
    @cargo bench --package cpw --bench ratios -- "$@"

# Builds what `cargo cpw` runs, when its sources have changed. `cargo run` would add its start-up
# to every command.
[private, no-exit-message]
tool:
    @if [ ! -x {{ cpw }} ] || [ -n "$(find builds bundler/data cli/src cli/templates judge shape subcase Cargo.lock -type f -newer {{ cpw }})" ]; then \
        cargo build --profile clone --package cpw --bin cpw-slim --no-default-features --features slim \
            --target-dir {{ quote(target) }} && touch {{ cpw }}; \
    fi
