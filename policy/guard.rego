# METADATA
# title: The guard
# description: |
#   Decides whether an agent's call may run. Every member of `refuse` stops it,
#   and names the rule, the segment, the reason and the legitimate way through.
#   The rules here defend the gate; those of seals are in guard_seals.rego.
package prevent.guard

# METADATA
# description: The refusals of the rules that policy.yaml has not switched off.
# entrypoint: true
decision contains refusal if {
	some refusal in refuse
	not _disabled[refusal.rule]
}

_disabled contains rule if some rule in data.policy.guard.disable

# METADATA
# description: A commit must pass the gate.
refuse contains {
	"rule": "skip-hook",
	"segment": segment.text,
	"reason": "it would let a commit skip the hook that runs the gate",
	"instead": "Commit normally, and fix what `prevent check` reports. If a finding is wrong, tell the user.",
} if {
	some segment in input.segments
	segment.program == "git"
	_skips_hook(segment)
}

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

_committing := {"commit", "merge", "pull"}

# Git takes any prefix of an option that is not ambiguous.
_skips_hook(segment) if {
	segment.subcommand in _committing
	some option in segment.options
	option.name in {"--no-verify", "--no-verif", "--no-veri"}
}

_skips_hook(segment) if {
	segment.subcommand == "commit"
	some option in segment.options
	option.name == "-n"
}

_skips_hook(segment) if {
	segment.subcommand in _committing
	some option in segment.options
	option.name in {"-c", "--config-env"}
	startswith(lower(option.value), "core.hookspath=")
}

_skips_hook(segment) if {
	segment.subcommand in _committing
	some name, value in segment.env
	regex.match(_hooks_off, concat("=", [name, value]))
}

# Setting the hooks' folder, or an alias, skips the hook for the commits after.
_skips_hook(segment) if {
	segment.subcommand == "config"
	words := lower(concat(" ", array.concat([option.name | some option in segment.options], segment.operands)))
	regex.match(`core\.hookspath |unset.* core\.hookspath$|alias\.\S+ .*commit.* (-n|--no-verify)\b`, words)
}

_hooks_off := `^(HUSKY=0|HUSKY_SKIP_HOOKS=.+|LEFTHOOK=(0|false)|(SKIP|LEFTHOOK_EXCLUDE)=.*prevent.*|GIT_CONFIG_\w+=.*(?i:hookspath).*)$`

_edits_hook(segment) if {
	some write in segment.writes
	write.guarded == "hook"
	not _makes_executable(segment)
}

_edits_hook(segment) if {
	segment.program in {"prevent", "lefthook", "husky", "pre-commit"}
	"uninstall" in segment.operands
}

_makes_executable(segment) if {
	segment.program == "chmod"
	regex.match(`^([ugoa]*\+[rwx]+|0?7[0-7][0-7])$`, segment.operands[0])
}
