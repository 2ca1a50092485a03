rules:
  idiomatic:
    # A repository's file replaces the shipped one of the same name, so all lie in one folder.
    directory-package-mismatch:
      level: ignore
    # A comprehension is evaluated once; a set or object rule, again for each key that is looked up.
    prefer-set-or-object-rule:
      level: ignore
  imports:
    unresolved-reference:
      except-paths: [data.policy, data.policy.**, data.ratchet]
  performance:
    with-outside-test-context:
      ignore:
        files: ["*_test.rego"]
  style:
    # The formatter would write holds.warn beside holds["error+authorized"]; authors copy from this file.
    opa-fmt:
      ignore:
        files: [rungs.rego]
    # Functions read the input and indexes of it, which are the same for the whole evaluation.
    external-reference:
      level: ignore
