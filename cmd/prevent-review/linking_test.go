package main

import (
	"os/exec"
	"strings"
	"testing"
)

func TestOnlyThisProgramLinksTheModelClient(t *testing.T) {
	for program, want := range map[string]bool{"prevent/cmd/prevent": false, "prevent/cmd/prevent-review": true} {
		out, err := exec.Command("go", "list", "-deps", program).Output()
		if err != nil {
			t.Fatal(err)
		}
		if got := strings.Contains(string(out), "github.com/openai/"); got != want {
			t.Errorf("%s links the model client: %t", program, got)
		}
	}
}
