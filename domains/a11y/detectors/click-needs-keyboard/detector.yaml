id: click-needs-keyboard
title: A click with no way by keyboard
severity: low
class: keyboard
triggers: [pre-commit, pre-edit]
production_only: true
message: this <$TAG> takes clicks, and cannot be used from a keyboard
resolution: Use a <button>, or add a role, a tabIndex and an onKeyDown.
rule:
  pattern: <$TAG onClick={$HANDLER} />
  constraints:
    TAG: {regex: '^(div|span|p|li|img|section|td|tr)$'}
    HANDLER: {not: ($_) => $_.stopPropagation()}
  not: [<$_ onKeyDown />, <$_ onKeyUp />, <$_ aria-hidden />, <$_ role="presentation" />, "<$_ {...$_} />"]
