package code

import (
	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/plumbing/lazy"
	"prevent/engine/source"
)

// SharedBy answers a question once for all the files of a tree, as many of them call the same helpers.
// compute gets a model that knows nothing yet and has a budget of its own, so that the answer
// does not depend on who asks first. It must hold no syntax. The error is the limit that compute reached.
func SharedBy[Q comparable, V any](m *Model, question Q, compute func(*Model) V) (V, error) {
	type key struct {
		question  Q
		knowledge *Knowledge
	}
	return source.Reuse(m.Project, key{question, m.Knowledge}, func(project *source.Project) lazy.Result[V] {
		var value V
		fresh := m.Of(project)
		err := fresh.Run(func() { value = compute(fresh) })
		return lazy.Of(value, err)
	}).Split()
}

// Shared is SharedBy for a question about r, which compute gets in its own model.
func Shared[Q comparable, V any](r Ref, question Q, compute func(Ref) V) (V, error) {
	type about struct {
		question Q
		spot
		end    int
		kind   tsgo.Kind
		fields Fields
	}
	return SharedBy(r.Model, about{question, r.spot(), r.Node.End(), r.Node.Kind, r.Fields}, func(m *Model) V {
		_, _ = m.Project.Peek(r.File.Path) // the answer rests on this file too
		return compute(m.In(r.File).Ref(r.Node, r.Fields))
	})
}

// spot is where a node starts.
type spot struct {
	file string
	pos  int
}

func (r Ref) spot() spot {
	if r.Node == nil {
		return spot{}
	}
	return spot{r.File.Path, r.Node.Pos()}
}

// GiveUpOn ends the present Run, if there is one, with the limit that a shared answer reached.
func (m *Model) GiveUpOn(err error) {
	if err != nil && m.running {
		panic(limit{err})
	}
}
