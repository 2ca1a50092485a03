package code

import (
	"testing"

	"gopkg.in/yaml.v3"
)

func TestNamesMatchByWords(t *testing.T) {
	var names Names
	for _, layer := range []string{`ticketsLeft can*`, `["*allowance", totp.verify, "*id"]`} {
		if err := yaml.Unmarshal([]byte(layer), &names); err != nil {
			t.Fatal(err)
		}
	}
	for name, want := range map[string]bool{
		"ticket_left": true, "TICKETS_LEFT2": true, "ticketsLeftToday": false,
		"can": true, "canEdit": true, "cancel": false,
		"user.monthlyAllowance": true, "allowance.total": false,
		"lib.totp.verify": true, "jwt.verify": false, "verify": false,
		"ownerIDs": true, "paid": false, "": false,
	} {
		if got := names.Match(name); got != want {
			t.Errorf("%q: got %t, want %t", name, got, want)
		}
	}
}
