version: 1
coverage-incomplete: block
# These hold bugs on purpose.
exclude: ["**/testdata/**"]
