id: button-type
title: A button that submits its form by accident
severity: low
class: forms
triggers: [pre-commit, pre-edit]
production_only: true
message: this button has no type, so a click also submits its form
resolution: Add type="button", or type="submit" if that is meant.
rule:
  pattern: <button onClick />
  inside: <form />
  not: [<button type />, "<button {...$_} />"]
