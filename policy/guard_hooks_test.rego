package prevent.guard_hooks_test

import data.prevent.guard

_rules(program, operands, guarded) := {refusal.rule | some refusal in refusals} if {
	segment := {"text": "the segment", "program": program, "operands": operands, "writes": [{"guarded": guarded}]}
	refusals := guard.decision with input as {"segments": [segment]} with data.policy.guard.disable as []
}

test_removing_a_hook_is_refused if _rules("rm", ["hook"], "hook") == {"edit-hook"}

test_removing_another_file_runs if count(_rules("rm", ["notes"], "")) == 0

test_making_a_hook_executable_runs if count(_rules("chmod", ["+x", "hook"], "hook")) == 0

test_uninstalling_is_refused if _rules("prevent", ["uninstall"], "") == {"edit-hook"}
