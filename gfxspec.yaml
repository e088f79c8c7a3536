catalog: fixtures/catalog
defines:
  PROJECT_BINARY_DIR: build
