package history

import (
	"testing"

	"prevent/engine/contract"
	"prevent/engine/report"
	"prevent/engine/source"
)

func TestSecretIsTheLineWithMostCharacters(t *testing.T) {
	file := source.NewFile("key.txt", []byte("пароль\nblue-horse\nend\n"))
	got := secretOf(file, report.Finding{Finding: contract.Finding{Line: 1, EndLine: 3}})
	if got != "blue-horse" {
		t.Errorf("got %q, want the second line", got)
	}
}
