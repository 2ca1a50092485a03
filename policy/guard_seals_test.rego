package prevent.guard_seals_test

import data.prevent.guard

_decision(names, facts) := refusals if {
	segment := object.union({"text": "the segment", "program": "cat", "writes": [], "touches": []}, facts)
	refusals := guard.decision with input as {"seals": [{"name": "exam"}], "segments": [segment]}
		with data.policy.seals as {"exam": {"names": names, "instead": "Read the brief."}}
		with data.policy.guard.disable as []
}

_touch(how) := {"touches": [{"seal": "exam", "how": how, "file": "answers.md"}]}

test_a_refusal_names_segment_rule_and_way_through if {
	_decision("", _touch("read")) == {{
		"rule": "sealed-read",
		"segment": "the segment",
		"reason": "it would read the sealed file answers.md",
		"instead": "Read the brief.",
		"seal": "exam",
		"file": "answers.md",
	}}
}

test_every_way_to_the_content_is_refused if {
	every how in ["read", "sweep", "guess", "unpinned", "opaque", "unparsed"] {
		count(_decision("", _touch(how))) == 1
	}
}

test_names_are_not_content if count(_decision("", _touch("list"))) == 0

test_a_refusal_keeps_a_hidden_name_hidden if {
	some refusal in _decision("hidden", _touch("list"))
	refusal.rule == "sealed-names"
	not contains(refusal.reason, "answers.md")
}

test_the_marker_is_not_to_be_edited if {
	some refusal in _decision("", {"writes": [{"guarded": "marker"}]})
	refusal.rule == "edit-policy"
}
