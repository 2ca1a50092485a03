# METADATA
# title: The ladder
# description: Gives each finding the action of the first rung that holds, and the change its verdict.
package prevent

import data.prevent.rungs

# METADATA
# description: The verdict, with the ruling on each finding and the action on each gap.
# entrypoint: true
decision := {"verdict": _verdict, "findings": _rulings, "gaps": _gap_actions}

# Each rung is evaluated once, and not once for each finding.
_held := {position: ids |
	some position, step in data.policy.ladder
	ids := rungs.holds[step.rung]
}

_reasons := {step.rung: by_id |
	some step in data.policy.ladder
	by_id := rungs.reasons[step.rung]
}

_rulings := {finding.id: _ruling(finding, data.policy.ladder[first]) |
	some finding in input.findings
	first := min({position | some position, ids in _held; finding.id in ids})
}

# Only what an edit introduces can refuse it, so that a fix may take two steps.
_ruling(finding, step) := {"rung": step.rung, "action": "warn", "reason": "it was there before this edit"} if {
	input.mode == "edit"
	step.action == "block"
	finding.introduced == false
} else := {"rung": step.rung, "action": step.action, "reason": _reasons[step.rung][finding.id]} if {
	_reasons[step.rung][finding.id]
} else := {
	"rung": step.rung,
	"action": step.action,
	"reason": concat("", ["the policy's rule ", step.rung, " applies to it"]),
}

_blocking_gaps := {id | some id in rungs.blocking_gaps}

_gap_actions := {gap.id: _gap_action(gap.id) | some gap in input.gaps}

default _gap_action(_) := "warn"

_gap_action(id) := "block" if id in _blocking_gaps

_actions := {ruling.action | some ruling in _rulings}

default _verdict := "pass"

_verdict := "block" if {
	"block" in (_actions | {action | some action in _gap_actions})
} else := "incomplete" if {
	count(_gap_actions) > 0
} else := "warn" if {
	"warn" in _actions
}
