# Loaded for a call that writes a guarded file or uninstalls something.
package prevent.guard

# METADATA
# description: The hooks that run the gate and the guard stay as they are.
refuse contains {
	"rule": "edit-hook",
	"segment": segment.text,
	"reason": "it would change or remove a hook that runs prevent",
	"instead": "Ask the user to make this change.",
} if {
	some segment in input.segments
	_edits_hook(segment)
}

_edits_hook(segment) if {
	not _makes_executable(segment)
	some write in segment.writes
	write.guarded == "hook"
}

_edits_hook(segment) if {
	segment.program in {"prevent", "lefthook", "husky", "pre-commit"}
	"uninstall" in segment.operands
}

_makes_executable(segment) if {
	segment.program == "chmod"
	regex.match(`^([ugoa]*\+[rwx]+|0?7[0-7][0-7])$`, segment.operands[0])
}
