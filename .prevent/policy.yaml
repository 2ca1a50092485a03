version: 1
coverage-incomplete: block
# These hold bugs on purpose.
exclude: ["**/testdata/**"]
detectors:
  # It needs advisory data, which a fresh clone does not have.
  deps: {enabled: false}
