// Package lock defines what a fix says must stay true, and checks it.
//
// A lock names a kind of site in a function and what protects it. It is broken
// only where more such sites are unprotected, and fewer protected, than the fix
// left, or where a protected site was copied without its protection. So adding,
// removing or rewording other code never breaks it. Where the site is gone, or
// its protection gave way to something that may do as well, the lock is stale:
// it is reported and blocks nothing.
package lock

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"prevent/ratchet"
)

// Version is the format that this program writes and reads.
const Version = 1

// Kind is how a lock's sites are protected.
type Kind string

// The kinds of Lock.
const (
	// Guard: each of Checks is tested before the site.
	Guard Kind = "guard"
	// Argument: the site is given the terms in Needs.
	Argument Kind = "argument"
	// Sanitizer: Value reaches the site only through the call in Needs.
	Sanitizer Kind = "sanitizer"
	// Step: the function that has the site also has the site in Needs.
	Step Kind = "step"
	// Replaced: nothing protects the site, so it must stay away.
	Replaced Kind = "replaced"
	// Construct: code of a certain Shape must stay away.
	Construct Kind = "construct"
)

// Lock is the "lock" of a ratchet entry. It holds no literal that could be a secret.
type Lock struct {
	Version int `json:"version"`
	// Says is the sentence that a person confirmed. It is for reading only.
	Says string `json:"says"`
	Kind Kind   `json:"kind"`

	// Site is the name of the sites in question. With Given, only of those that are given one of these terms.
	Site  string `json:"site,omitempty"`
	Given Terms  `json:"given,omitempty"`

	Checks []Check `json:"checks,omitempty"`
	Needs  Terms   `json:"needs,omitempty"`
	Value  Terms   `json:"value,omitempty"`
	// Position is the input that has Needs, counted from 1. A site that lacks that input is in question whatever it is Given.
	Position int `json:"position,omitzero"`
	// Filter says that Needs count only where they narrow a query.
	Filter bool `json:"filter,omitzero"`

	// Shape is forbidden, unless the function or a helper has the shape Unless.
	Shape  string `json:"shape,omitempty"`
	Unless string `json:"unless,omitempty"`
	// Secret says that the forbidden code holds one, so that a report must not quote it.
	Secret bool `json:"secret,omitzero"`

	// The fix left so many sites protected, so many others unprotected, and so many unprotected in helpers.
	Protected int `json:"protected,omitzero"`
	Others    int `json:"others,omitzero"`
	InHelpers int `json:"inHelpers,omitzero"`

	// Had lists what might pass for a new protection but was there all along.
	Had Terms `json:"had,omitempty"`
	// Older lists what passed for the protection in the callers of the vulnerable function, and so is none.
	Older Terms `json:"older,omitempty"`
	// Was is the shape of the whole function while it was vulnerable.
	Was string `json:"was,omitempty"`
	// Uses lists the other files in which the protection lives.
	Uses []string `json:"uses,omitempty"`
}

// Check describes one test of a guard.
type Check struct {
	// Calls is the function that the test consists of. A test that calls it needs no Terms.
	Calls string `json:"calls,omitempty"`
	// Terms are what the test looks at. Half of them will do, unless All is set.
	Terms Terms `json:"terms,omitempty"`
	All   bool  `json:"all,omitzero"`
	// Besides names the older tests that look at these terms too, and did not stop the bug.
	Besides Terms `json:"besides,omitempty"`
	// Form says that the test asks what a string looks like, which another such test may do as well.
	Form bool `json:"form,omitzero"`
	// Inverse is the very test that the fix added, letting the site run on the wrong answer.
	Inverse string `json:"inverse,omitempty"`
	// Pattern is how the test is built, by which it is recognised after its fields are renamed.
	Pattern string `json:"pattern,omitempty"`
	// Switched says that the fix itself made the test depend on a setting.
	Switched bool `json:"switched,omitzero"`
	// Group numbers the checks of which any one lets the site run. The fix's condition had Among such parts.
	Group int `json:"group,omitzero"`
	Among int `json:"among,omitzero"`
}

// Terms are those of package outline, stored as one string with spaces between.
type Terms []string

// MarshalText joins the terms.
func (t Terms) MarshalText() ([]byte, error) { return []byte(strings.Join(t, " ")), nil }

// UnmarshalText splits the terms.
func (t *Terms) UnmarshalText(text []byte) error {
	*t = strings.Fields(string(text))
	return nil
}

// Of decodes the lock of an entry that has one.
func Of(entry ratchet.Entry) (Lock, error) {
	var l Lock
	err := json.Unmarshal(entry.Lock, &l)
	switch {
	case l.Version > Version:
		err = fmt.Errorf("the lock is of version %d; upgrade prevent to check it", l.Version)
	case err != nil:
		err = fmt.Errorf("the lock cannot be read: %w", err)
	case l.Version != Version || !l.isWhole():
		err = errors.New("the lock is incomplete; learn it again")
	}
	if err != nil {
		return Lock{}, fmt.Errorf("%s:%d: %w", ratchet.Path, entry.Line, err)
	}
	return l, nil
}

func (l Lock) isWhole() bool {
	switch l.Kind {
	case Guard:
		return l.Site != "" && len(l.Checks) > 0 && l.Protected > 0
	case Argument, Sanitizer, Step:
		return l.Site != "" && len(l.Needs) > 0 && l.Protected > 0
	case Replaced:
		return l.Site != ""
	default:
		return l.Kind == Construct && l.Shape != ""
	}
}

// Repeats reports whether two locks of one fix say the same, in whatever words.
func (l Lock) Repeats(other Lock) bool {
	sameCheck := func(a, b Check) bool { return a.Inverse == b.Inverse && a.Calls == b.Calls }
	return l.Kind == other.Kind && l.Was == other.Was && l.Site == other.Site && l.Shape == other.Shape &&
		slices.Equal(l.Given, other.Given) && slices.Equal(l.Needs, other.Needs) && slices.Equal(l.Value, other.Value) && slices.EqualFunc(l.Checks, other.Checks, sameCheck)
}

// Encode returns the lock as an entry holds it.
func (l Lock) Encode() ([]byte, error) { return json.Marshal(l) }
