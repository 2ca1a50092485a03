package prevent.guard_commits_test

import data.prevent.guard

_plain := {
	"text": "the segment",
	"program": "git",
	"subcommand": "commit",
	"options": [],
	"operands": [],
	"env": {},
	"writes": [],
	"touches": [],
}

_rules(facts) := {refusal.rule | some refusal in refusals} if {
	refusals := guard.decision with input as {"segments": [object.union(_plain, facts)]}
		with data.policy.guard.disable as []
}

_option(name, value) := {"options": [{"name": name, "value": value}]}

test_a_plain_commit_runs if count(_rules({})) == 0

test_no_verify_is_refused if _rules(_option("--no-verify", "")) == {"skip-hook"}

test_a_message_is_no_option if count(_rules(_option("-m", "-n"))) == 0

test_n_means_something_else_to_merge if count(_rules(object.union(_option("-n", ""), {"subcommand": "merge"}))) == 0

test_another_hooks_folder_is_refused if _rules(_option("-c", "core.hooksPath=/dev/null")) == {"skip-hook"}

test_switching_husky_off_is_refused if _rules({"env": {"HUSKY": "0"}}) == {"skip-hook"}

test_setting_the_hooks_folder_is_refused if {
	_rules({"subcommand": "config", "operands": ["core.hooksPath", "x"]}) == {"skip-hook"}
	_rules({"subcommand": "config", "operands": ["remove-section", "core"]}) == {"skip-hook"}
}

test_reading_the_hooks_folder_runs if count(_rules({"subcommand": "config", "operands": ["core.hooksPath"]})) == 0

test_a_policy_can_switch_a_rule_off if {
	refusals := guard.decision with input as {"segments": [object.union(_plain, _option("-n", ""))]}
		with data.policy.guard.disable as ["skip-hook"]

	count(refusals) == 0
}
