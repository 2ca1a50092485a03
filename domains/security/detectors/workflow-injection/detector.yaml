id: workflow-injection
title: A stranger's text becomes part of a workflow's script
severity: critical
class: S11
cwe: [94, 78, 77]
level: error
precision: precise
triggers: [pre-commit, pre-edit]
scope_globs: [".github/workflows/*.{yml,yaml}", "{,.github/actions/**/}action.{yml,yaml}"]
builtin: workflow-injection
resolution: Put the expression in a variable under `env:`, and use "$NAME" or process.env.NAME in the script.
options:
  untrusted:
    - github.head_ref
    - github.event
    - github.event.{issue,pull_request,discussion,comment,review,review_comment}{,.title,.body}
    - github.event.pull_request.head.{ref,label,repo.default_branch,repo.description,repo.homepage}
    - github.event.{head_commit,commits*,workflow_run.head_commit}.{message,author.name,author.email,committer.name,committer.email}
    - github.event.workflow_run.{head_branch,display_title,head_repository.description,pull_requests*.head.ref}
    - github.event.pages*.{page_name,title}
  scripts: {actions/github-script: script, azure/cli: inlineScript, appleboy/ssh-action: script, nick-fields/retry: command}
  privileged: [issues, issue_comment, pull_request_target, discussion, discussion_comment, workflow_run]
  gates: [author_association, actor, login, label, fork, full_name, merged, needs., steps., workflow_run.event, head_branch]
