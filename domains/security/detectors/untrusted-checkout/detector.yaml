id: untrusted-checkout
title: A workflow runs a pull request's code with the repository's secrets
severity: critical
class: S11
cwe: [829, 94]
triggers: [pre-commit, pre-edit]
scope_globs: [".github/workflows/*.{yml,yaml}"]
builtin: untrusted-checkout
resolution: Build the pull request on `pull_request`, and hand only its results to the privileged workflow.
options:
  privileged: [pull_request_target, issue_comment, workflow_run]
  heads: [pull_request.head., pull_request.merge_commit_sha, head_ref, refs/pull/, workflow_run.head_]
  fetches: [git checkout, git switch, git merge, git pull, git reset]
  runners: [npm, npx, pnpm, pnpx, yarn, bun, bunx, deno, node, tsx, turbo, nx, make, bash, sh, python, python3, pip, go, cargo, mvn, gradle]
  gates: [author_association, actor, login, label, fork, full_name, merged, needs., steps., workflow_run.event, head_branch]
