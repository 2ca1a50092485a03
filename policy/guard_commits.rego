# Loaded for a git subcommand that this file names.
package prevent.guard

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
	not segment.ungated
	_skips_hook(segment)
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
	some setting in _hooks_off
	regex.match(setting, concat("=", [name, value]))
}

# Setting the hooks' folder, or an alias, skips the hook for the commits after.
_skips_hook(segment) if {
	segment.subcommand == "config"
	words := lower(concat(" ", array.concat([option.name | some option in segment.options], segment.operands)))
	not _unsets_nothing(words)
	some setting in _hook_settings
	regex.match(setting, words)
}

_unsets_nothing(words) if {
	input.default_hooks
	regex.match(`unset.* core\.hookspath$`, words)
	not regex.match(`--(global|system|file|worktree)|-f `, words)
}

_hook_settings := [
	`core\.hookspath |unset.* core\.hookspath$`,
	`(remove|rename)-section core\b`,
	`alias\.\S+ .*commit.* (-n|--no-verify)\b`,
]

_hooks_off := [
	`^(HUSKY=0|HUSKY_SKIP_HOOKS=.+|LEFTHOOK=(0|false))$`,
	`^(SKIP|LEFTHOOK_EXCLUDE)=.*prevent`,
	`^GIT_CONFIG_\w+=.*(?i:hookspath)`,
]
