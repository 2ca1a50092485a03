# Loaded for a call that writes a guarded file, uninstalls something or makes a release.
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

# METADATA
# description: The gate believes what it has remembered, so nothing else writes there.
refuse contains {
	"rule": "edit-hook",
	"segment": segment.text,
	"reason": "it would write to the results that prevent keeps for its hook",
	"instead": "Leave them to prevent. To have everything checked again, remove the folder or pass --no-cache.",
} if {
	some segment in input.segments
	some write in segment.writes
	write.guarded == "cache"
}

# METADATA
# description: The tools that commit a release must pass the gate too.
refuse contains {
	"rule": "skip-hook",
	"segment": segment.text,
	"reason": "it would let a commit skip the hook that runs the gate",
	"instead": "Leave that option out, and fix what `prevent check` reports. If a finding is wrong, tell the user.",
} if {
	some segment in input.segments
	not segment.ungated
	segment.program in _releasers
	some argument in segment.args
	regex.match(`^--(no-commit-hooks|commit-hooks=false|no-verify|git\.commitArgs=.*--no-verify.*)$`, argument)
}

_releasers := {"npm", "pnpm", "yarn", "lerna", "standard-version", "commit-and-tag-version", "release-it", "bumpp"}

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
