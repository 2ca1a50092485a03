id: focused-test
title: A test that switches the others off
severity: low
class: tests
level: error
precision: precise
triggers: [pre-commit, pre-edit]
message: this focuses the run, so the other tests are skipped and the suite still passes
resolution: Remove the focus before you commit.
rule:
  any:
    - {pattern: $RUNNER.only, constraints: {RUNNER: {regex: '^(describe|it|test|suite|context)(\.(describe|concurrent|serial|parallel))*$'}}}
    - {any: ['fdescribe("$_", ($$$) => $_)', 'fit("$_", ($$$) => $_)'], global: true}
  inside: {kind: expression_statement, stopBy: function}
  not: {inside: {kind: [conditional_expression, binary_expression], stopBy: neighbor}}
