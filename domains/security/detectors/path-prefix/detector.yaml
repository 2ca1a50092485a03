id: path-prefix
title: A folder check that a similar name passes
severity: medium
class: S6
cwe: [22, 23]
triggers: [pre-commit, pre-edit]
production_only: true
message: $PATH also passes in any folder whose name only starts as $ROOT does, such as uploads-old beside uploads
resolution: Test that the path is the root, or starts with the root and path.sep.
rule:
  any: [$PATH.startsWith($ROOT), $PATH.indexOf($ROOT) === 0, $PATH.indexOf($ROOT) !== 0, $PATH.indexOf($ROOT) == 0, $PATH.indexOf($ROOT) != 0]
  constraints:
    PATH:
      any:
        - value: &resolved {kind: call_expression, words: '^(resolve|join|normalize|realpath)(_path|_sync)?$'}
        - words: '^(resolved|real|absolute|abs|normalized|canonical|full)(_|$)|(file|target|requested|dest|output)_?path$'
    ROOT:
      kind: [identifier, member, call_expression]
      any: [{value: *resolved}, {words: '(^|_)(root|base|dir|directory|folder|cwd|dirname|workspace|allowed)(_path)?$|(allowed|upload|uploads|storage|data|public|static|project)_path$'}]
      not: [{words: sep|slash|prefix}, {value: {regex: '\bsep\b|(?i:slash)|[/\\]["''`]?\s*\)?\z'}}]
  file: {regex: '["''](node:)?(path|pathe|upath|fs|fs/promises|fs-extra)["'']'}
  all:
    - - inside: {kind: [function, variable_declaration], words: '(^|_)(allowed|safe|safely|within|inside|contained|contains|confine|validate|valid|sanitize|secure|traversal|sub_?(path|dir))(_|$)'}
      - inside:
          kind: if_statement
          stopBy: function
          any:
            - regex: '\bthrow\b|\b40[034]\b|(?i:denied|forbidden|invalid|traversal|outside)'
            - {regex: '\Aif\s*\(\s*!', precedes: {stopBy: function, kind: call_expression, name: '^(readFile|writeFile|create(Read|Write)Stream|sendFile|unlink|rm)(Sync)?$'}}
  not: {inside: {kind: function, stopBy: function, has: [$PATH.charAt($ROOT.length), "$PATH[$ROOT.length]"]}}
