// Package seal keeps the marker that says which seals are armed in a work tree,
// and the local log of what the guard refused.
//
// Both live under the work tree's own git directory, so they are never
// committed and linked work trees do not share them. Changes take a lock and
// replace the marker whole; the guard reads it with no lock.
package seal

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"prevent/engine/plumbing/atomicfile"
)

const markerVersion = 1

// An Armed is one seal in force.
type Armed struct {
	Name string `json:"name"`
	// Target is a slash path from the root of the work tree.
	Target  string    `json:"target"`
	Stages  []string  `json:"stages"`
	Logged  []string  `json:"logged"`
	Expires time.Time `json:"expires"`
}

// Pending lists the stages that are not yet logged.
func (a Armed) Pending() []string {
	return slices.DeleteFunc(append([]string{}, a.Stages...), func(stage string) bool { return slices.Contains(a.Logged, stage) })
}

// Ends says how the seal comes to an end.
func (a Armed) Ends() string {
	var ways []string
	if pending := a.Pending(); len(pending) > 0 {
		ways = append(ways, "when its stages are done and logged (`prevent seal log "+strings.Join(pending, " ")+"`)")
	}
	ways = append(ways, "when the work has landed or is abandoned (`prevent seal release`)", "or at "+a.Expires.UTC().Format("2006-01-02 15:04 UTC"))
	return strings.Join(ways, ", ")
}

type marker struct {
	Version int     `json:"version"`
	Seals   []Armed `json:"seals"`
}

// A Store is the seal state of one work tree.
type Store struct {
	// Dir is the folder of the marker and the log.
	Dir string
	// Now is the time against which seals expire.
	Now time.Time
}

// Open returns the store under a git directory. It touches nothing.
func Open(gitDir string, now time.Time) Store {
	return Store{Dir: filepath.Join(gitDir, "prevent"), Now: now}
}

// MarkerPath is the file whose presence arms the guard.
func (s Store) MarkerPath() string { return filepath.Join(s.Dir, "seal.json") }

// ErrCorrupt is wrapped by the error for a marker that cannot be understood.
var ErrCorrupt = errors.New("the marker is corrupt; `prevent seal release` removes it")

// Armed lists the seals that have not expired.
func (s Store) Armed() ([]Armed, error) {
	data, err := os.ReadFile(s.MarkerPath())
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	var m marker
	err = json.Unmarshal(data, &m)
	if m.Version > markerVersion {
		return nil, fmt.Errorf("%s: version %d needs a newer prevent", s.MarkerPath(), m.Version)
	}
	incomplete := func(a Armed) bool { return a.Name == "" || a.Target == "" || a.Expires.IsZero() }
	if err != nil || m.Version != markerVersion || len(m.Seals) == 0 || slices.ContainsFunc(m.Seals, incomplete) {
		return nil, fmt.Errorf("%s: %w", s.MarkerPath(), ErrCorrupt)
	}
	return slices.DeleteFunc(m.Seals, func(a Armed) bool { return !s.Now.Before(a.Expires) }), nil
}

// Arm puts a seal in force. Arming it again on the same target starts it afresh.
func (s Store) Arm(a Armed) error {
	a.Stages, a.Logged = append([]string{}, a.Stages...), []string{}
	return s.update(true, func(seals []Armed) ([]Armed, []Event, error) {
		seals = slices.DeleteFunc(seals, func(old Armed) bool { return old.Name == a.Name && old.Target == a.Target })
		return append(seals, a), []Event{{Event: "arm", Seal: a.Name, Target: a.Target}}, nil
	})
}

// Log notes stages as done in each seal that has them, and returns those seals.
// One with no stage left has ended. name, if not empty, picks one seal.
func (s Store) Log(name string, stages ...string) (touched []Armed, err error) {
	err = s.update(false, func(seals []Armed) (kept []Armed, events []Event, err error) {
		if err := checkStages(seals, name, stages); err != nil {
			return nil, nil, err
		}
		for _, a := range seals {
			before := len(events)
			for _, stage := range stages {
				if a.named(name) && slices.Contains(a.Stages, stage) {
					a.Logged = slices.Compact(slices.Sorted(slices.Values(append(a.Logged, stage))))
					events = append(events, Event{Event: "log", Seal: a.Name, Target: a.Target, Stage: stage})
				}
			}
			if len(events) > before {
				if touched = append(touched, a); len(a.Pending()) == 0 {
					events = append(events, Event{Event: "release", Seal: a.Name, Target: a.Target, Reason: "its stages are logged"})
					continue
				}
			}
			kept = append(kept, a)
		}
		return kept, events, nil
	})
	return touched, err
}

func (a Armed) named(name string) bool { return name == "" || a.Name == name }

func checkStages(seals []Armed, name string, stages []string) error {
	var known []string
	found := false
	for _, a := range seals {
		if a.named(name) {
			known, found = append(known, a.Stages...), true
		}
	}
	if !found {
		return errors.New(strings.TrimSpace("no seal "+name) + " is armed")
	}
	for _, stage := range stages {
		if !slices.Contains(known, stage) {
			return fmt.Errorf("no armed seal has the stage %q; the stages are %q", stage, known)
		}
	}
	return nil
}

// Release ends the named seal, or all if name is empty, and returns them. It
// also clears a corrupt marker.
func (s Store) Release(name, reason string) (released []Armed, err error) {
	err = s.update(true, func(seals []Armed) (kept []Armed, events []Event, err error) {
		for _, a := range seals {
			if !a.named(name) {
				kept = append(kept, a)
				continue
			}
			released = append(released, a)
			events = append(events, Event{Event: "release", Seal: a.Name, Target: a.Target, Reason: reason})
		}
		return kept, events, nil
	})
	return released, err
}

// update changes the marker under its lock. With repair, a corrupt one counts as empty.
func (s Store) update(repair bool, change func([]Armed) ([]Armed, []Event, error)) error {
	if err := os.MkdirAll(s.Dir, 0o755); err != nil {
		return err
	}
	return atomicfile.Locked(filepath.Join(s.Dir, "seal.lock"), func() error {
		seals, err := s.Armed()
		corrupt := repair && errors.Is(err, ErrCorrupt)
		if err != nil && !corrupt {
			return err
		}
		seals, events, err := change(seals)
		if err != nil {
			return err
		}
		if corrupt {
			events = slices.Insert(events, 0, Event{Event: "release", Reason: "the marker was corrupt"})
		}
		if err := s.save(seals); err != nil {
			return err
		}
		return s.Record(events...)
	})
}

func (s Store) save(seals []Armed) error {
	if len(seals) == 0 {
		if err := os.Remove(s.MarkerPath()); !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		return nil
	}
	data, err := json.MarshalIndent(marker{Version: markerVersion, Seals: seals}, "", "  ")
	if err != nil {
		return err
	}
	return atomicfile.Write(s.MarkerPath(), append(data, '\n'), 0o644)
}
