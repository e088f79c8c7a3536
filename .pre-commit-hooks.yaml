- id: gfxspec
  name: gfxspec check
  description: Check ROCm config files. It needs gfxspec on the PATH.
  entry: gfxspec check --format concise
  language: system
  files: '(?i)\.(ya?ml|json|te?xt)$'
  # A catalog is checked as a whole, and a walk passes over files of no known kind.
  pass_filenames: false
