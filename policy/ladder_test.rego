package prevent_test

import data.prevent
import data.prevent.rungs

# The ladder is tested with rungs of its own, so that these hold whatever a repository adds.
steps := [
	{"rung": "first", "action": "block"},
	{"rung": "second", "action": "allow"},
	{"rung": "third", "action": "warn"},
]

finding := {"id": "f", "introduced": true}

decide(changes, holds, blocking_gaps) := decision if {
	judged := object.union({"findings": [finding], "gaps": [], "mode": "staged"}, changes)
	decision := prevent.decision with input as judged
		with data.policy as {"ladder": steps}
		with rungs as {"holds": holds, "reasons": {"first": {"f": "because"}}, "blocking_gaps": blocking_gaps}
}

test_nothing_found_passes if decide({"findings": []}, {}, set()) == {"verdict": "pass", "findings": {}, "gaps": {}}

test_the_first_rung_that_holds_decides if {
	decision := decide({}, {"first": {"f"}, "second": {"f"}, "third": {"f"}}, set())
	decision.verdict == "block"
	decision.findings.f == {"rung": "first", "action": "block", "reason": "because"}
}

test_an_allowed_finding_passes if decide({}, {"second": {"f"}, "third": {"f"}}, set()).verdict == "pass"

test_a_warning_warns if decide({}, {"third": {"f"}}, set()).verdict == "warn"

test_a_finding_that_no_rung_decides_gets_no_ruling if decide({}, {}, set()).findings == {}

test_a_gap_outranks_a_warning if decide({"gaps": [{"id": "g"}]}, {"third": {"f"}}, set()).verdict == "incomplete"

test_a_block_outranks_a_gap if decide({"gaps": [{"id": "g"}]}, {"first": {"f"}}, set()).verdict == "block"

test_a_gap_can_block if {
	decision := decide({"findings": [], "gaps": [{"id": "g"}, {"id": "h"}]}, {}, {"g"})
	decision.verdict == "block"
	decision.gaps == {"g": "block", "h": "warn"}
}

test_an_edit_is_refused_only_for_what_it_introduces if {
	decide({"mode": "edit"}, {"first": {"f"}}, set()).verdict == "block"
	old := [{"id": "f", "introduced": false}]
	decide({"mode": "edit", "findings": old}, {"first": {"f"}}, set()).verdict == "warn"
	decide({"mode": "staged", "findings": old}, {"first": {"f"}}, set()).verdict == "block"
}
