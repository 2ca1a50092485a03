// Package learn turns a fix into locks, with no model.
//
// The two sides are compared function by function. Each difference proposes
// locks, the specific kinds first, and a proposal is kept only if it is broken
// on the vulnerable side and holds on the fixed one, also in disguise. Where no
// specific kind fits, the last resort forbids the very code that the fix
// replaced. In a commit that does more than fix, the lexicon picks the changes
// that bear on security.
package learn

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"prevent/engine/code"
	"prevent/engine/snapshot"
	"prevent/engine/source"
	"prevent/ratchet"
	"prevent/ratchet/anchor"
	"prevent/ratchet/lock"
	"prevent/ratchet/outline"
)

// Lesson is one lock that a fix gives.
type Lesson struct {
	Lock   lock.Lock
	Anchor anchor.Anchor
	// File and Line place the protected code on the fixed side; VulnFile and VulnLine, the bug.
	File, VulnFile string
	Line, VulnLine int
	// Weight is how strongly the code speaks of security; 0 is not at all.
	Weight int

	class  string
	change *change
	// site is the bug, for a lock on sites.
	site *outline.Site
}

// Entry returns the lesson as a ratchet entry, without the keys that label it.
func (l Lesson) Entry() (ratchet.Entry, error) {
	data, err := l.Lock.Encode()
	if err != nil {
		return ratchet.Entry{}, err
	}
	symbol := strings.Join([]string{"lock", string(l.Lock.Kind), source.Hash(l.File, l.Anchor.Function, string(data))}, ":")
	return ratchet.Entry{Class: l.class, File: l.File, Symbol: symbol, Lock: data, Anchor: l.Anchor.Encode()}, nil
}

// classOf guesses a lock's class from the words of its sentence, and else from its kind.
func classOf(words *outline.Lexicon, l lock.Lock) string {
	text := strings.ReplaceAll(l.Says, "/…/", " pattern ")
	for _, class := range []struct {
		id    string
		stems *code.Names
	}{
		{"S4", &words.InjectionStems}, {"S8", &words.CallbackStems}, {"S7", &words.CryptographyStems}, {"S5", &words.ForgeryStems},
		{"S6", &words.FileStems}, {"S1", &words.SessionStems}, {"S10", &words.LimitStems},
	} {
		if class.stems.Begins(text) {
			return class.id
		}
	}
	return cmp.Or(map[lock.Kind]string{lock.Guard: "S2", lock.Argument: "S2", lock.Sanitizer: "S4", lock.Replaced: "S4"}[l.Kind], "S10")
}

// Outcome is what a fix teaches.
type Outcome struct {
	// Lessons are in order of file and line.
	Lessons []Lesson
	// Changed counts the functions whose code the fix changed.
	Changed int
	// Unread lists the files that could not be compared, each with the cause.
	Unread []string
}

// strongest returns the lesson that speaks most of security. There must be one.
func (o Outcome) strongest() Lesson {
	return slices.MaxFunc(o.Lessons, func(a, b Lesson) int { return a.Weight - b.Weight })
}

// focused is the number of changed functions up to which all of a commit is taken for the fix.
const focused = 3

// From derives the locks of a fix, given as a snapshot whose base is the vulnerable side.
func From(ctx context.Context, fix *snapshot.Snapshot, knowledge *code.Knowledge) Outcome {
	before, after := modelsOf(ctx, fix, knowledge)
	outcome := compare(fix, before, after)
	for i, lesson := range outcome.Lessons {
		// Whatever the whole vulnerable tree had did not stop the bug.
		if lesson.Lock.Protected > 0 {
			outcome.note(lesson.File, before.Run(func() { outcome.Lessons[i].Lock.Older = lesson.Lock.OlderIn(lesson.change.vuln) }))
		}
	}
	return outcome
}

func (o *Outcome) note(file string, err error) {
	if err != nil {
		o.Unread = slices.Compact(append(o.Unread, file+": "+err.Error()))
	}
}

func modelsOf(ctx context.Context, fix *snapshot.Snapshot, knowledge *code.Knowledge) (before, after *code.Model) {
	var cache source.Cache
	return code.New(ctx, source.NewProject(fix.Base, &cache), knowledge), code.New(ctx, source.NewProject(fix.Tree, &cache), knowledge)
}

// compare is From on the changed files alone.
func compare(fix *snapshot.Snapshot, before, after *code.Model) Outcome {
	var outcome Outcome
	for _, file := range outcome.changedFiles(fix, before, after) {
		changes := file.changes()
		for _, c := range changes {
			outcome.note(c.fix.File.Path, after.Run(func() { outcome.Lessons = append(outcome.Lessons, c.lessons()...) }))
		}
		outcome.Changed += len(changes)
	}
	outcome.Lessons = choose(outcome.Lessons, outcome.Changed <= focused)
	slices.SortStableFunc(outcome.Lessons, func(a, b Lesson) int { return cmp.Or(strings.Compare(a.File, b.File), a.Line-b.Line) })
	return outcome
}

// choose drops what has no sign of bearing on security, where something else has, and the last resort where there is better.
func choose(lessons []Lesson, isFocused bool) []Lesson {
	// better is the weight of the best lock of a specific kind, by file.
	weighty, better, strongest := map[*change]bool{}, map[string]int{}, map[string]int{}
	anyWeighty, anyBetter := false, false
	for _, l := range lessons {
		weighty[l.change], anyWeighty = weighty[l.change] || l.Weight > 0, anyWeighty || l.Weight > 0
		if strongest[l.File] = max(strongest[l.File], l.Weight); l.Lock.Kind != lock.Construct {
			better[l.File], anyBetter = max(better[l.File], l.Weight), anyBetter || l.Weight > 1
		}
	}
	return slices.DeleteFunc(lessons, func(l Lesson) bool {
		switch {
		case l.Lock.Kind != lock.Construct:
			return l.Weight == 0 && (weighty[l.change] || anyWeighty && !isFocused)
		case l.Weight == 0:
			return weighty[l.change] || better[l.File] > 0 || anyWeighty && !isFocused
		case l.Weight == 1:
			return better[l.File] > 0 || !isFocused && (anyBetter || strongest[l.File] > 1)
		}
		return better[l.File] > 1 && !l.Lock.Secret && (l.Weight < literalWeight || !isFocused)
	})
}
