# METADATA
# title: The shipped rungs
# description: >-
#   A rung holds for a finding when `holds[rung]` contains its id.
#   `reasons[rung][id]` is what the report then says.
package prevent.rungs

# METADATA
# description: >-
#   A person confirmed this finding, or a lock guards it. A lock that was broken
#   already is left out, so that it cannot stop work that did not break it.
holds["ratcheted"] contains id if some id, _ in _confirmations

# METADATA
# description: A waiver with a reason covers it, and has not expired.
holds["waived"] contains finding.id if {
	some finding in input.findings
	_waived(finding)
}

# METADATA
# description: This change adds the waiver that covers it.
holds["newly-waived"] contains finding.id if {
	some finding in input.findings
	finding.waiver.introduced
	_waived(finding)
}

# METADATA
# description: The base has the finding too.
holds["preexisting"] contains finding.id if {
	some finding in input.findings
	finding.introduced == false
}

# METADATA
# description: An error from a detector that is precise and has passed its cells.
holds["error+authorized"] contains finding.id if {
	some finding in input.findings
	finding.level == "error"
	finding.detector in _authorized
}

# METADATA
# description: Every finding.
holds["warn"] contains finding.id if some finding in input.findings

# METADATA
# description: Gaps that block. Add to this set to block on some gaps only.
blocking_gaps contains gap.id if {
	data.policy["coverage-incomplete"] == "block"
	some gap in input.gaps
}

# METADATA
# description: >-
#   Why a rung holds, in a phrase for the report. These are comprehensions because OPA compares
#   each key of `reasons[rung][id] := …` with every earlier one, which tells past 1,000 findings.
reasons["ratcheted"] := {id: _confirmation(min(entries)) | some id, entries in _confirmations}

reasons["waived"] := _waivers

reasons["newly-waived"] := _waivers

reasons["preexisting"] := {id: "it was there before this change" | some id in holds.preexisting}

reasons["error+authorized"] := {finding.id: _why_block(finding) |
	some finding in input.findings
	finding.id in holds["error+authorized"]
}

reasons["warn"] := {finding.id: _why_warn(finding) | some finding in input.findings}

_waivers := {finding.id: concat("", ["waived: ", finding.waiver.reason]) | some finding in input.findings}

_waived(finding) if {
	finding.waiver.reason != ""
	object.get(finding.waiver, "until", input.today) >= input.today
}

_authorized := {id |
	some id, detector in input.detectors
	detector.admitted
	detector.manifest.precision == "precise"
}

default _why_block(_) := "the code itself shows the problem, with no guess involved"

_why_block(finding) := "outside data gets here, and nothing on the way makes it safe" if count(finding.trace) > 1

_why_warn(finding) := "nothing shows that the value is safe, or that an attacker can choose it" if {
	finding.confidence == "low"
} else := "the evidence leaves room for doubt" if {
	count(finding.doubts) > 0
} else := "this is advice" if {
	finding.level == "note"
} else := "this check can be wrong, so a person should look" if {
	finding.confidence == "medium"
} else := "findings of this kind are set to warn" if {
	finding.level != "error"
} else := concat("", ["the detector cannot block until it passes its examples: ", why]) if {
	why := input.detectors[finding.detector].notAdmitted
} else := "the detector cannot block until it passes its examples" if {
	not input.detectors[finding.detector].admitted
} else := "the detector cannot block, as it is not marked `precision: precise`" if {
	not finding.detector in _authorized
} else := "no earlier step of the policy applies to it"

# The ratchet is indexed by symbol and path, so a finding costs a lookup for
# each ending of its path, however many entries there are.
_indexed[lower(entry.symbol)][lower(entry.file)] contains entry if some entry in data.ratchet

# As a complete rule it is built once; looked up directly, it would be built for each key.
# regal ignore:pointless-reassignment
_index := _indexed

_confirmations := {finding.id: entries |
	some finding in input.findings
	not finding.alreadyBroken
	by_path := _index[lower(finding.symbol)]
	segments := split(lower(finding.file), "/")
	entries := {entry |
		some i, _ in segments
		some entry in by_path[concat("/", array.slice(segments, i, count(segments)))]
		_reaches(entry, finding.file)
	}
	count(entries) > 0
}

_reaches(entry, _) if not entry.exact

_reaches(entry, file) if {
	entry.exact
	entry.file == file
}

_confirmation(entry) := concat("", [
	"confirmed",
	_part(" on ", object.get(entry, "confirmed", "")),
	_part(", see ", object.get(entry, "ref", "")),
	_part(", fixed by ", substring(object.get(entry, "fix", ""), 0, 10)),
	"; it must not come back",
])

default _part(_, _) := ""

_part(lead, text) := concat("", [lead, text]) if text != ""
