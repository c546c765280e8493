//! Programs that trip bundlers. Each must print, bundled, what it prints under cargo.
//!
//! A fixture is one file in `fixtures/`, in the form that [`fixture`] describes, and one name here.

mod check;
mod fixture;

macro_rules! hazards {
    ($($name:ident)*) => {
        const LISTED: &[&str] = &[$(stringify!($name)),*];

        $(#[test]
        fn $name() {
            check::check(include_str!(concat!("fixtures/", stringify!($name), ".txt")));
        })*
    };
}

hazards! {
    attributes_in_fragments
    braces_around_functions
    build_script
    buried_impls
    cargo_variables
    cfgs_of_the_caller
    constants_in_patterns
    contested_names
    crate_names
    crate_privacy
    crates_behind_globs
    crates_behind_private_globs
    declared_derives
    destructors
    dollar_crate
    edition_2015
    edition_2018
    edition_2018_closures_in_macros
    edition_2018_patterns
    edition_2018_prefixes
    edition_2024_expressions
    edition_2024_if_let
    edition_2024_judge
    edition_2024_tail_temporary
    edition_difference_unused
    feature_unification
    features_below_items
    foreign_types
    fragments_stay_whole
    generated_items
    generated_items_hide_globs
    globs_in_macros
    hygiene
    hygiene_in_the_solution
    impls_steer_inference
    included_files
    inferred_type_arguments
    items_that_shadow
    lint_levels
    local_inner_macros
    macro_order
    macro_use_extern_crate
    macros_by_cfg
    macros_reexport_crates
    macros_through_globs
    methods_that_shadow
    module_files
    names_from_statement_macros
    namesakes_behind_private_globs
    no_std
    overrides
    private_behind_globs
    reexports
    renamed_macros
    roots_by_attribute
    solution_modules
    target_cfgs
    tokens_stay_apart
    traits_by_syntax
    traits_hidden_from_globs
    unnamed_crates
    variables_of_made_macros
}

#[test]
fn every_fixture_is_listed() {
    for entry in std::fs::read_dir("tests/hazards/fixtures").unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap();
        assert!(LISTED.contains(&name), "add `{name}` to the list");
    }
}
