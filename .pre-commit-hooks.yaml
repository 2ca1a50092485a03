- id: prevent
  name: prevent
  description: Stops security bugs before they are committed.
  language: golang
  entry: prevent pre-commit
  # Ends the flags, so that no file's name is taken for one. Keep it last in your own args.
  args: ["--"]
  # One process sees every file, and a commit that only deletes is judged too.
  require_serial: true
  always_run: true
  # pre-commit hides the output of a hook that passes, and with it warnings and gaps.
  verbose: true
  stages: [pre-commit, pre-merge-commit, manual]
  minimum_pre_commit_version: "3.2.0"
