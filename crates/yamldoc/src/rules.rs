//! Rules about YAML itself, and about the shapes and keys that every family checks alike.

gfxspec_diagnostics::rules! {
    /// The text is not YAML, or not JSON.
    ///
    /// Nothing after the fault can be read, so this is the one error that hides others.
    SYNTAX_ERROR: Error "syntax-error",
    bad: "jobs:\n  - pmc: [SQ_WAVES,, GRBM_COUNT]\n",
    good: "jobs:\n  - pmc: [SQ_WAVES, GRBM_COUNT]\n";

    /// The markers of a merge conflict are still in the file.
    MERGE_CONFLICT: Error "merge-conflict",
    bad: "jobs:\n<<<<<<< ours\n  - kernel_trace: true\n=======\n  - hip_trace: true\n>>>>>>> theirs\n",
    good: "jobs:\n  - kernel_trace: true\n";

    /// The text was copied from a web page, and is not the file that the page showed.
    ///
    /// The page's own text stands above it, its indentation is lost, or its lines have numbers or
    /// `|` between them. Where upstream would still read something from it, this is a warning.
    PASTED_TEXT: Error "pasted-text",
    bad: "Skip to content\nRaw\njobs:\n  - kernel_trace: true\n",
    good: "jobs:\n  - kernel_trace: true\n";

    /// A character that looks like a space, a quote, a dash or a comma, or is invisible.
    ///
    /// Web pages and word processors put these in. To YAML they are letters, so they change a name,
    /// a value or the nesting. In comments and in quotes they are left alone.
    LOOKALIKE_CHARACTER: Warning "lookalike-character",
    bad: "jobs:\n  - kernel_trace: true\n    output_file: “trace”\n",
    good: "jobs:\n  - kernel_trace: true\n    output_file: \"trace\"\n";

    /// A tab outside comments and quotes, in a file that PyYAML's Python loader reads.
    ///
    /// Most editors and libyaml accept a tab after a colon. The Python loader, which rocprofv3,
    /// its benchmark runner and the hip-tests build use, does not.
    STRAY_TAB: Error "stray-tab",
    bad: "jobs:\n  - kernel_trace:\ttrue\n",
    good: "jobs:\n  - kernel_trace: true\n";

    /// An alias names no anchor that stands before it, or stands inside its own anchor.
    ///
    /// A glob that starts with `*` is read as an alias unless it is quoted.
    UNKNOWN_ALIAS: Error "unknown-alias",
    bad: "jobs:\n  - pmc: &waves [SQ_WAVES]\n  - pmc: *wave\n",
    good: "jobs:\n  - pmc: &waves [SQ_WAVES]\n  - pmc: *waves\n";

    /// An anchor is defined twice.
    ///
    /// YAML allows it, but PyYAML refuses. The usual cause is `&name` typed for `*name`.
    DUPLICATE_ANCHOR: Error "duplicate-anchor",
    bad: "jobs:\n  - pmc: &waves [SQ_WAVES]\n  - pmc: &waves\n",
    good: "jobs:\n  - pmc: &waves [SQ_WAVES]\n  - pmc: *waves\n";

    /// `<<` is given something other than a mapping or a list of mappings.
    BAD_MERGE: Error "bad-merge",
    bad: "base: &base {kernel_trace: true}\njobs:\n  - {<<: base, pmc: [SQ_WAVES]}\n",
    good: "base: &base {kernel_trace: true}\njobs:\n  - {<<: *base, pmc: [SQ_WAVES]}\n";

    /// A merge whose result depends on the installed version of PyYAML.
    ///
    /// PyYAML 6.0.5 keeps only the last of several `<<` keys, and where the mappings of a merge
    /// list share a source, it may let a later one win. gfxspec follows 6.0.3 and YAML's own rule.
    UNSTABLE_MERGE: Warning "unstable-merge",
    bad: "a: &a {kernel_trace: true}\nb: &b {stats: true}\njobs:\n  - pmc: [SQ_WAVES]\n    <<: *a\n    <<: *b\n",
    good: "a: &a {kernel_trace: true}\nb: &b {stats: true}\njobs:\n  - pmc: [SQ_WAVES]\n    <<: [*b, *a]\n";

    /// A value or key that the YAML reader cannot build.
    ///
    /// That is an unknown tag, a value that does not fit its tag, an impossible date, a bare `=`
    /// or `<<`, or a list or mapping as a key (which is how `{{ name }}` reads).
    UNREADABLE_VALUE: Error "unreadable-value",
    bad: "jobs:\n  - kernel_trace: true\n    output_file: {{ name }}\n",
    good: "jobs:\n  - kernel_trace: true\n    output_file: '{{ name }}'\n";

    /// A key stands twice in one mapping.
    ///
    /// The last value replaces the earlier one whole, without a word. Nothing is merged.
    DUPLICATE_KEY: Warning "duplicate-key",
    bad: "jobs:\n  - pmc: [SQ_WAVES]\n    pmc: [GRBM_COUNT]\n",
    good: "jobs:\n  - pmc: [SQ_WAVES, GRBM_COUNT]\n";

    /// Upstream reads this file, but a strict YAML 1.2 reader does not.
    ///
    /// Editors, formatters and other tools will refuse it. The usual causes are a comment glued
    /// to a bracket, and a wrapped list that is not indented.
    UNPORTABLE_YAML: Warning "unportable-yaml",
    bad: "jobs:\n  - pmc: [SQ_WAVES]#, GRBM_COUNT]\n",
    good: "jobs:\n  - pmc: [SQ_WAVES] #, GRBM_COUNT]\n";

    /// A list, mapping or single value stands where upstream needs another of the three.
    WRONG_SHAPE: Error "wrong-shape",
    bad: "defaults: {}\njobs:\n  - {command: ./app --fast, benchmark: [baseline]}\n",
    good: "defaults: {}\njobs:\n  - {command: [./app, --fast], benchmark: [baseline]}\n";

    /// A key that upstream needs is absent.
    MISSING_KEY: Error "missing-key",
    bad: "jobs:\n  - {command: [./app], benchmark: [baseline]}\n",
    good: "defaults: {}\njobs:\n  - {command: [./app], benchmark: [baseline]}\n";

    /// A key that nothing reads.
    ///
    /// Upstream passes over it without a word, so a misspelt setting simply has no effect.
    UNKNOWN_KEY: Warning "unknown-key",
    bad: "jobs:\n  - hip_trace: true\n    kernel_trac: true\n",
    good: "jobs:\n  - hip_trace: true\n    kernel_trace: true\n";

    /// An unquoted value reaches its user as other text than was written.
    ///
    /// `22.10` is the number 22.1, `010` is 8 or 10, and to PyYAML `on` is `True`. Quote it.
    CHANGED_TEXT: Warning "changed-text",
    bad: "matrix-ci:\n  - {os-release: 22.10, gpu: mi325, arch: gfx94X, runner: linux-mi325}\n",
    good: "matrix-ci:\n  - {os-release: '22.10', gpu: mi325, arch: gfx94X, runner: linux-mi325}\n";
}
