package prevent.rungs_test

import data.prevent.rungs

finding := {"id": "f", "detector": "d", "level": "error", "file": "apps/web/Service.ts", "symbol": "s"}

detector := {"admitted": true, "manifest": {"precision": "precise"}}

holding(changes, detector_changes, ratchet) := {rung | some rung, ids in held; "f" in ids} if {
	judged := {
		"findings": [object.union(finding, changes)],
		"detectors": {"d": object.union(detector, detector_changes)},
		"today": "2030-06-15",
	}
	held := rungs.holds with input as judged with data.ratchet as ratchet
}

ratcheted(entry) if "ratcheted" in holding({}, {}, [object.union({"symbol": "s"}, entry)])

test_an_error_from_a_proved_precise_detector_is_authorized if holding({}, {}, []) == {"error+authorized", "warn"}

test_a_warning_is_not_authorized if holding({"level": "warning"}, {}, []) == {"warn"}

test_an_imprecise_detector_is_not_authorized if holding({}, {"manifest": {"precision": "imprecise"}}, []) == {"warn"}

test_an_unproved_detector_is_not_authorized if holding({}, {"admitted": false}, []) == {"warn"}

test_the_ratchet_matches_whole_segments_in_any_case if {
	ratcheted({"file": "apps/web/Service.ts", "exact": true})
	ratcheted({"file": "WEB/service.ts"})
	not ratcheted({"file": "eb/Service.ts"})
}

test_an_exact_entry_holds_for_that_file_alone if not ratcheted({"file": "web/Service.ts", "exact": true})

test_the_ratchet_confirms_one_symbol if not ratcheted({"file": "Service.ts", "symbol": "other"})

test_the_ratchet_matches_a_symbol_in_any_case if ratcheted({"file": "Service.ts", "symbol": "S"})

test_a_lock_that_was_broken_already_is_not_ratcheted if {
	not "ratcheted" in holding({"alreadyBroken": true}, {}, [{"symbol": "s", "file": "Service.ts"}])
}

test_a_waiver_holds_through_its_last_day if {
	"waived" in holding({"waiver": {"reason": "r"}}, {}, [])
	"waived" in holding({"waiver": {"reason": "r", "until": "2030-06-15"}}, {}, [])
	not "waived" in holding({"waiver": {"reason": "r", "until": "2030-06-14"}}, {}, [])
}

test_a_waiver_needs_a_reason if not "waived" in holding({"waiver": {"reason": ""}}, {}, [])

test_only_an_added_waiver_is_new if {
	"newly-waived" in holding({"waiver": {"reason": "r", "introduced": true}}, {}, [])
	not "newly-waived" in holding({"waiver": {"reason": "r", "introduced": false}}, {}, [])
}

test_what_the_base_has_is_preexisting if "preexisting" in holding({"introduced": false}, {}, [])

why_warn(detector_changes) := reason if {
	judged := {"findings": [finding], "detectors": {"d": object.union(detector, detector_changes)}}
	reason := rungs.reasons.warn.f with input as judged
}

test_an_error_that_only_warns_says_why if {
	contains(why_warn({"manifest": {"precision": "imprecise"}}), "precision: precise")
	contains(why_warn({"admitted": false}), "until it passes its examples")
	contains(why_warn({"admitted": false, "notAdmitted": "it has no canary"}), "it has no canary")
}

test_a_warning_says_what_keeps_it_from_blocking if {
	every case in [
		[{"confidence": "low", "doubts": [{}]}, "nothing shows that the value is safe"],
		[{"confidence": "medium", "doubts": [{}]}, "room for doubt"],
		[{"confidence": "medium", "doubts": []}, "can be wrong"],
		[{"level": "note"}, "advice"],
		[{"confidence": "high"}, "set to warn"],
	] {
		warning := object.union_n([finding, {"level": "warning"}, case[0]])
		contains(rungs.reasons.warn.f, case[1]) with input as {"findings": [warning], "detectors": {"d": detector}}
	}
}
