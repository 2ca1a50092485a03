package hook

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Carries reports whether changing the file at path could stop a hook from
// running prevent. With below, it also looks in a folder that is to be removed.
// It starts no process, since the guard asks on an agent's every write.
func Carries(path string, below bool) bool {
	if carriesHook(path) {
		return true
	}
	if info, err := os.Stat(path); !below || err != nil || !info.IsDir() {
		return false
	}
	return slices.ContainsFunc(slices.Concat(names, []string{"settings.json", "hooks.json", "prevent.json", "hooks/prevent.json"}), func(name string) bool {
		return carriesHook(filepath.Join(path, name))
	})
}

// Silences reports whether a write to an agent's settings would switch its hooks off. Where
// text does not know the file's new content, the command that writes it is searched for a switch.
func Silences(path string, text func() (string, bool), command string) bool {
	isSwitch := func(a agent) bool {
		return slices.ContainsFunc(a.switches, func(name string) bool {
			return strings.HasSuffix(filepath.ToSlash(path), "/"+strings.TrimPrefix(name, "~/"))
		})
	}
	if !slices.ContainsFunc(agents, isSwitch) {
		return false
	}
	if content, known := text(); known {
		return slices.Contains(slices.Collect(maps.Values(switchesIn(content))), true)
	}
	return strings.Contains(command, "disableAllHooks") || strings.Contains(command, "hooksConfig")
}

func carriesHook(path string) bool {
	dir, name := filepath.Dir(path), filepath.Base(path)
	switch {
	case filepath.Base(dir) == "_": // husky's generated folder starts the file above it
		return carriesHook(filepath.Join(filepath.Dir(dir), names[0]))
	case slices.Contains(names, name), strings.Contains(name, "lefthook"), name == preCommitConfig:
		return mentions(path, beginMark, "prevent check", "id: prevent", "lefthook run", "call_lefthook")
	case name == "settings.json", name == "settings.local.json", name == "hooks.json", name == "prevent.json":
		return mentions(path, guardCommand)
	}
	return false
}

func mentions(path string, phrases ...string) bool {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	text, _ := readIfExists(path) // what cannot be read runs nothing
	return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(text, phrase) })
}
