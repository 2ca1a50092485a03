package hook

import "testing"

func TestWindowsFindsTheProjectsOwnBinary(t *testing.T) {
	for _, a := range agents {
		if got, want := a.command("node_modules/.bin", true), "npx --no -- prevent guard --agent "+a.name; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
