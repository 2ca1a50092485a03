id: native-dialog
title: A browser's own dialog
severity: low
class: dialogs
triggers: [pre-commit, pre-edit]
production_only: true
message: the browser's $DIALOG() freezes the page, and cannot be styled or translated
resolution: Use the application's own dialog or toast.
rule:
  any: [alert($$$), confirm($$$), prompt($$$)]
  regex: (?<DIALOG>alert|confirm|prompt)
  global: true
