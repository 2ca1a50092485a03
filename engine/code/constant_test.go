package code_test

import "testing"

func TestIsConstantCountsWritesToAField(t *testing.T) {
	for write, want := range map[string]bool{
		``:                              true,
		`options.order = "name";`:       true,
		`options.other = input;`:        true,
		`options.order = input;`:        false,
		`options[input] = input;`:       false,
		`Object.assign(options, input)`: false,
	} {
		unit := modelOf(t, map[string][]byte{"a.ts": []byte(`const options = {order: "id"};` + write + "\noptions.order;")}).At("a.ts")
		statements := unit.File.Root().Statements()
		if got := unit.IsConstant(statements[len(statements)-1].Expression()); got != want {
			t.Errorf("after %q: got %t, want %t", write, got, want)
		}
	}
}
