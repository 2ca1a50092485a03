package guard

import (
	"testing"
	"time"

	"prevent/engine/guard/agent"
	"prevent/engine/guard/seal"
)

// BenchmarkCheck includes loading the policy and compiling its Rego, as each real call does.
func BenchmarkCheck(b *testing.B) {
	tree, now := scratch(b), time.Now()
	run := func(b *testing.B) {
		for b.Loop() {
			_, err := Check(b.Context(), agent.Call{Dir: tree.Root, Command: "cd src && grep -rn hello . | head"}, now)
			must(b, err)
		}
	}
	b.Run("unarmed", run)
	must(b, tree.Seals(now).Arm(seal.Armed{Name: "translation", Target: "content", Expires: now.Add(time.Hour)}))
	b.Run("armed", run)
}
