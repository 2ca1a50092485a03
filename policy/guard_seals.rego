# Loaded, while a seal is armed, for a call that touches it or writes a guarded file.
package prevent.guard

refuse contains {
	"rule": _seal_rules[touch.how].rule,
	"segment": segment.text,
	"reason": replace(_seal_rules[touch.how].reason, "FILE", _shown(seal, touch)),
	"instead": seal.instead,
	"seal": touch.seal,
	"file": touch.file,
} if {
	some segment in input.segments
	some touch in segment.touches
	seal := data.policy.seals[touch.seal]
	_forbidden(seal, touch)
}

refuse contains {
	"rule": "edit-policy",
	"segment": segment.text,
	"reason": "it would change the policy or the marker while a seal is armed",
	"instead": "Finish the sealed work first, or ask the user to make this change.",
	"seal": input.seals[0].name,
} if {
	some segment in input.segments
	some write in segment.writes
	write.guarded in {"policy", "marker"}
}

_seal_rules := {
	"read": {"rule": "sealed-read", "reason": "it would read FILE"},
	"sweep": {"rule": "sealed-sweep", "reason": "it would reach FILE, and no filter leaves that out"},
	"list": {"rule": "sealed-names", "reason": "it would show the name of FILE"},
	"guess": {"rule": "unpinned", "reason": "it is pointed at FILE, and what this program reads is not known"},
	"unpinned": {"rule": "unpinned", "reason": "a path known only at run time could be FILE; write it out"},
	"opaque": {"rule": "unpinned", "reason": "it runs code that exists only at run time, close to the sealed files"},
	"unparsed": {"rule": "unparsed", "reason": "it cannot be parsed, so what it reads is not known"},
}

_forbidden(_, touch) if touch.how != "list"

_forbidden(seal, _) if seal.names == "hidden"

_shown(seal, touch) := "a sealed file" if {
	seal.names == "hidden"
} else := sprintf("the sealed file %s", [touch.file])
