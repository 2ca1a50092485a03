# METADATA
# title: The guard
# description: |
#   Decides whether an agent's call may run. Every member of `refuse` stops it,
#   and names the rule, the segment, the reason and the legitimate way through.
#   The shipped rules are in the guard_*.rego files.
package prevent.guard

# METADATA
# description: The refusals of the rules that policy.yaml has not switched off.
# entrypoint: true
decision contains refusal if {
	some refusal in refuse
	not _disabled[refusal.rule]
}

_disabled contains rule if some rule in data.policy.guard.disable
