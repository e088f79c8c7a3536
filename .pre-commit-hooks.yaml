- id: gfxspec
  name: gfxspec check
  description: Check ROCm config files. Its first run compiles gfxspec.
  entry: gfxspec check --format concise
  language: python
  files: '(?i)\.(ya?ml|json|te?xt)$'
  # A catalog is checked as a whole, and a walk passes over files of no known kind.
  pass_filenames: false
