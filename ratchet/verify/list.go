package verify

import (
	"fmt"
	"slices"
	"strings"

	"prevent/ratchet"
	"prevent/ratchet/lock"
)

// Listed is an entry as `ratchet list` shows it.
type Listed struct {
	ID string `json:"id"`
	ratchet.Entry
	Says string `json:"says,omitempty"`
}

// List returns the entries with their ids and sentences.
func List(entries []ratchet.Entry) []Listed {
	list := []Listed{}
	for _, entry := range ratchet.Join(entries) {
		item := Listed{ID: entry.ID(), Entry: entry}
		if entry.Lock != nil {
			l, err := lock.Of(entry)
			if item.Says = l.Says; err != nil {
				item.Says = err.Error()
			}
		}
		list = append(list, item)
	}
	return list
}

// Show says what the entry is.
func (l Listed) Show(say func(format string, args ...any)) {
	say("%s", strings.TrimSpace(strings.Join([]string{l.ID, l.Class, l.File, l.Symbol, l.Confirmed, l.Ref}, "  ")))
	if l.Says != "" {
		say("          %s%s", l.Says, fixOf(l.Entry))
	}
}

func fixOf(entry ratchet.Entry) string {
	if entry.Fix == "" {
		return ""
	}
	return fmt.Sprintf(" (fix %.10s)", entry.Fix)
}

// Named returns the entry that has a name as its id or its symbol, if there is one.
func Named(entries []ratchet.Entry, name string) ([]ratchet.Entry, error) {
	matches := slices.DeleteFunc(slices.Clone(entries), func(entry ratchet.Entry) bool {
		return !strings.EqualFold(entry.Symbol, name) && entry.ID() != name
	})
	if len(matches) > 1 {
		return nil, fmt.Errorf("%s: %d entries have this symbol; choose one with --file, or by its id in `prevent ratchet list`", name, len(matches))
	}
	return matches, nil
}
