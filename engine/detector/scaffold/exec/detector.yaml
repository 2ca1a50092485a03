id: DETECTOR_ID
class: S4
cwe: [95]
# To block, a detector needs level: error and precision: precise, and must pass its cells.
level: warning
precision: imprecise
resolution: Call the function that you need directly.
scope_globs: ["**/*.{js,ts}"]
exec: [node, ./check.mjs]
