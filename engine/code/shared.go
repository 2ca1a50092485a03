package code

import (
	"sync"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/plumbing/lazy"
	"prevent/engine/snapshot"
	"prevent/engine/source"
)

// sharedAnswers are those to one type of question, by sharedKey. They outlive the syntax of a large run.
type sharedAnswers[Q comparable] struct{ sync.Map }

type sharedKey[Q comparable] struct {
	question  Q
	knowledge *Knowledge
	file      string
	pos, end  int
	kind      tsgo.Kind
	fields    Fields
}

// Shared answers a question about r once for all the files of a tree, as many of them call the same helpers.
// compute gets r in a model that knows nothing yet and has a budget of its own, so that the answer
// does not depend on who asks first. It must hold no syntax. The error is the limit that compute reached.
func Shared[Q comparable, V any](r Ref, question Q, compute func(Ref) V) (V, error) {
	answers := source.Lasting(r.Project, func(*snapshot.Tree) *sharedAnswers[Q] { return &sharedAnswers[Q]{} })
	key := sharedKey[Q]{question, r.Knowledge, r.File.Path, r.Node.Pos(), r.Node.End(), r.Node.Kind, r.Fields}
	if known, ok := answers.Load(key); ok {
		return known.(lazy.Result[V]).Split()
	}
	// Two askers may both work it out. To wait for the other could be to wait for oneself.
	var value V
	r.Unit = r.Fork().In(r.File)
	err := r.Run(func() { value = compute(r) })
	answers.Store(key, lazy.Of(value, err))
	return value, err
}

// GiveUpOn ends the present Run, if there is one, with the limit that a shared answer reached.
func (m *Model) GiveUpOn(err error) {
	if err != nil && m.running {
		panic(limit{err})
	}
}
