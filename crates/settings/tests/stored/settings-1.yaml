version: 1
catalog: tests/config
ci-matrix: .github/ci-matrix.yml
known-runners: .github/runners.txt
defines: {OUT: results}
exclude: [vendor, "*.old.yaml"]
baseline: gfxspec-baseline.json
rules: {listed-sets: off, unknown-key: error}
tensile-dialect: lite
tensilelite-edition: 2026
rocprofv3-version: 2025-08
