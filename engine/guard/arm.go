package guard

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"time"

	"prevent/engine/guard/reach"
	"prevent/engine/guard/seal"
	"prevent/engine/plumbing/yamlfile"
	"prevent/policy"
)

// DefaultTTL is how long a seal holds if nobody ends it: a working day.
const DefaultTTL = 8 * time.Hour

// Define makes the marker's entry for a seal of the policy. A relative target
// starts at the root.
func Define(tree Tree, config policy.Config, name, target string, expires time.Time) (seal.Armed, error) {
	definition, ok := config.Seals[name]
	if len(config.Seals) == 0 {
		return seal.Armed{}, fmt.Errorf("%s: no seal is defined; add one under `seals`", config.File)
	} else if !ok {
		return seal.Armed{}, fmt.Errorf("%s: %s", config.File, yamlfile.Unknown("seal", name, slices.Sorted(maps.Keys(config.Seals))))
	}
	dir := reach.At(tree.Root, target).Path
	rel, inside := reach.Rel(tree.Root, dir)
	if !inside {
		return seal.Armed{}, fmt.Errorf("%s: the target is outside the work tree", dir)
	}
	if _, err := os.Stat(dir); err != nil {
		return seal.Armed{}, fmt.Errorf("%s: the target does not exist", rel)
	}
	return seal.Armed{Name: name, Target: rel, Stages: definition.Stages, Expires: expires.UTC().Round(time.Millisecond)}, nil
}

// CountSealed tells how many files a seal covers now. None often means a wrong glob.
func CountSealed(tree Tree, config policy.Config, armed seal.Armed) (n int) {
	s := newSealed(tree, armed, config.Seals[armed.Name])
	for file := range reach.NewScope(s.dir).Files(reach.Access{Named: s.dir, Path: s.dir, Sweep: &reach.Sweep{}}) {
		if _, ok := s.covers(file); ok {
			n++
		}
	}
	return n
}
