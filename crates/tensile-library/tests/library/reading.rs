//! Both forms, and all three dialects.

use tensile_library::{Edition, Form, Options, ParameterTable, Source, Value, Version};

use crate::{classic, mapping, read, text};

#[test]
fn the_header_tells_the_dialect_and_the_solutions_may_tell_the_edition() {
    let old = text(&["DepthU: 32"], &[]).yaml();
    let versions = [
        (classic("- []\n- null\n- []\n- null\n"), Version::CLASSIC),
        (old.clone(), Version::lite(Edition::Y2024)),
        (text(&[], &[]).yaml(), Version::lite(Edition::Y2024)),
        (old.replace("4.33.0", "5.0.0"), Version::lite(Edition::Y2026)),
        (old.replace("ProblemType: derive", "InnerUnroll: 1"), Version::lite(Edition::Y2026)),
        (mapping("Solutions: []\nLibraryType: FreeSize"), Version::lite(Edition::Y2026)),
    ];
    for (yaml, expected) in versions {
        assert_eq!(read(&yaml).header().tensile, expected, "{yaml}");
        let counted = tensile_library::parse(&Source::new("f", yaml), &Options::SUMMARY);
        assert_eq!(counted.model().unwrap().header().tensile, expected);
    }
}

#[test]
fn a_classic_list_may_end_after_nine_items() {
    let short = read(&classic("- []\n- null\n- []\n- null\n"));
    assert_eq!(
        (short.header().library.as_str(), short.header().metric.as_str()),
        ("Euclidean", "DeviceEfficiency")
    );
    let long = read(&classic(
        "- []\n- null\n- []\n- null\n- null\n- CUEfficiency\n- Fp16AltImpl\n- Equality\n",
    ));
    assert!(long.header().is_fp16_alt && long.header().library == "Equality");
}

#[test]
fn the_gpu_may_be_a_mapping() {
    let logic = text(&[], &[]).on("{Architecture: gfx942, CUCount: 80, IsAPU: 0}").read();
    assert_eq!((logic.header().cu_count, logic.header().apu), (Some(80), Some(false)));
}

#[test]
fn a_matching_library_has_its_type_and_table_below_library() {
    let library = "Library: {distance: Ratio, indexOrder: [0], table: [[[64], [0, 1]]]}";
    let logic = read(&mapping(&format!("Solutions: [{{}}]\nLibraryType: Matching\n{library}")));
    assert_eq!((logic.header().form, logic.header().library.as_str()), (Form::Mapping, "Ratio"));
    assert_eq!(logic.rows()[0].size(), [64]);
}

#[test]
fn a_type_without_a_table_has_no_rows_whatever_stands_there() {
    let logic = text(&["DepthU: 32"], &["1: 99, x"]).of_type("FreeSize").read();
    assert!(!logic.has_table() && logic.rows().is_empty());
}

#[test]
fn a_long_size_ends_in_leading_dimensions_unless_it_is_a_range() {
    let file = text(&["DepthU: 32"], &["1, 2, 3, 4, 5, 6, 7, 8: 0, 1"]);
    let logic = file.read();
    assert_eq!([logic.rows()[0].size(), logic.rows()[0].leading()], [[1, 2, 3, 4], [5, 6, 7, 8]]);
    assert_eq!(file.of_type("Range").read().rows()[0].size().len(), 8);
}

#[test]
fn a_row_may_count_from_the_end_and_have_any_efficiency() {
    let rows = ["1, 1, 1, 1: -1, 1e+06", "2, 1, 1, 1: -2, fast", "3, 1, 1, 1: 1, 7"];
    let logic = text(&["DepthU: 16", "DepthU: 32"], &rows).read();
    let read: Vec<_> = logic.rows().iter().map(|row| (row.solution(), row.efficiency())).collect();
    assert_eq!(read, [(1, 1e6), (0, 0.0), (1, 7.0)]);
    assert_eq!(logic.rows_per_solution(), [1, 2]);
}

#[test]
fn a_solution_is_its_own_keys_over_the_defaults_and_may_use_an_earlier_ones_anchor() {
    let solutions = "Solutions:\n- {A: &x [1], B: 2}\n- {A: *x}\nDefaultSolution: {B: 3}";
    let logic = read(&mapping(&format!("{solutions}\nLibraryType: FreeSize")));
    let described = |number: usize| {
        Value::map(logic.solutions()[number].iter().map(|(k, v)| (k, v.clone()))).to_string()
    };
    assert_eq!([described(0), described(1)], ["{A: [1], B: 2}", "{A: [1], B: 3}"]);
}

#[test]
fn parameters_are_what_a_config_would_write() {
    let keys = "MatrixInstruction: [16, 16, 16, 1], MIBlock: [16, 16, 16, 1, 1, 1], MIWaveTile: [4, 2], \
        MIWaveGroup: [2, 2], ThreadTile: [4, 32], ISA: [9, 5, 0], LSCA: 64, SourceSwap: 1";
    let logic = read(&mapping(&format!("Solutions: [{{{keys}}}]\nLibraryType: FreeSize")));
    let table = ParameterTable::new(logic.header().tensile);
    let parameters =
        table.of(&logic.solutions()[0]).into_iter().map(|(name, value)| (name, value.into_owned()));
    let expected = "{MatrixInstruction: [16, 16, 16, 1, 1, 4, 2, 2, 2], SourceSwap: true}";
    assert_eq!(Value::map(parameters).to_string(), expected);
}
