package main

import (
	"cmp"
	"errors"
	"slices"

	"github.com/urfave/cli/v2"

	"prevent/engine/report"
	"prevent/ratchet"
	"prevent/ratchet/learn"
	"prevent/ratchet/lock"
	"prevent/ratchet/verify"
)

func harvest(c *cli.Context, w *workspace) error {
	for _, flag := range []string{"yes", "generalize", "ref", "class"} {
		if err := atMostOne(c, "harvest", flag); err != nil {
			return err
		}
	}
	if c.NArg() > 1 || c.Int("limit") < 1 {
		return errors.New("usage: prevent learn --harvest [--limit N] [REVISION | A..B]")
	}
	progress := newProgress("commits")
	crop, err := learn.Harvest(w.repo, cmp.Or(c.Args().First(), "HEAD"), c.Int("limit"), progress.update)
	progress.clear()
	if err != nil {
		return err
	}
	today, err := verify.WorkTree(w.repo)
	if err != nil {
		return err
	}
	undone := 0
	for i, candidate := range crop.Candidates {
		learned := ""
		if slices.ContainsFunc(w.gate.Ratchet, func(entry ratchet.Entry) bool { return entry.Fix == candidate.Commit.ID }) {
			learned = " (learned)"
		}
		say("%d. %.10s %s%s", i+1, candidate.Commit.ID, w.gate.Catalog.Scrub(candidate.Commit.Subject), learned)
		broken, err := w.printLessons(candidate.Outcome.Lessons, today)
		if err != nil {
			return err
		}
		if broken {
			undone++
		}
	}
	say("\nLikely security fixes: %d, among %s read and %d compared.", len(crop.Candidates), report.Plural(crop.Read, "commit"), crop.Compared)
	if undone > 0 {
		say("With a lock that no longer holds: %d.", undone)
	}
	if len(crop.Candidates) > 0 {
		say("Keep one with `prevent learn COMMIT`.")
	}
	return nil
}

// printLessons lists locks with their state today, and reports whether one is broken.
func (w *workspace) printLessons(lessons []learn.Lesson, today *verify.Tree) (broken bool, err error) {
	for _, lesson := range lessons {
		entry, err := lesson.Entry()
		if err != nil {
			return false, err
		}
		standing := today.Verify(entry)
		broken = broken || standing.State == lock.Broken
		say("   %s: %s", lesson.File, w.gate.Catalog.Scrub(lesson.Lock.Says))
		if note := todayNote(standing); note != "" {
			say("     %s", note)
		}
	}
	return broken, nil
}
