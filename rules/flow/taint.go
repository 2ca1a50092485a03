package flow

import (
	"cmp"
	"slices"
	"strings"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/code"
	"prevent/engine/contract"
)

// taint says that a value may hold data from one origin: a source, or a
// parameter, which stands for whatever its callers pass.
type taint struct {
	// origin is the source as written, or the parameter and the fields read from it.
	origin      ref
	isParameter bool
	// isLocal marks a source that is too common to follow into the functions of other files.
	isLocal bool
	// isOpaque marks a value that is not known to be outside data, nor to be safe.
	isOpaque bool
	// id names the data, so that a check on it protects every later use. It
	// grows at each step that takes a part: a check on a part does not vouch for the whole.
	id string

	// live are the rules for which it is still dangerous, and sure those with no doubt on the way.
	live, sure, vetted code.Mask
	// spliced are the rules in whose language it has been put, or that do not ask for that at the source.
	spliced, whole code.Mask
	// isParsed marks the result of a schema, which has had its whole effect.
	isParsed bool
	// changed is false while the value is the very one from the origin.
	changed bool
	// escapes are the sanitizers that were passed and count only at some places in a text.
	escapes []*code.Use
	// splice is where the value was first put into a phrase, or else into any longer string.
	splice *splice
	// handed is the first call that passes it toward a sink.
	handed *code.Ref
	trail  *trail
	doubts *doubts
}

type taints []taint

func (t taint) isMoreThanParameter() bool { return !t.isParameter || t.changed }

func (t *taint) sameData(other *taint) bool {
	return t.id == other.id && t.isParameter == other.isParameter &&
		(!t.isParameter && t.origin.Node == other.origin.Node || t.origin == other.origin)
}

func (t *taint) subsumes(other *taint) bool {
	return other.live&^t.live == 0 && other.sure&^t.sure == 0 && other.spliced&^t.spliced == 0 && other.whole&^t.whole == 0 &&
		t.vetted&^other.vetted == 0 && len(t.escapes) <= len(other.escapes) && (t.splice == other.splice || !t.isOpaque && !t.isParameter || t.splice != nil && other.splice != nil && t.splice.at == other.splice.at) && t.sameData(other) &&
		t.isParsed == other.isParsed && t.doubts.noted()&other.live&^other.doubts.noted() == 0
}

// covers reports whether other is t's data or a part of it.
func (t *taint) covers(other *taint) bool {
	if t.isParameter != other.isParameter || t.isParameter && t.origin.Node != other.origin.Node {
		return false
	}
	rest, ok := strings.CutPrefix(other.id, t.id)
	return ok && (rest == "" || rest[0] == '.')
}

// through continues t, which was passed for a parameter, along the way that inner took from that parameter.
func (t taint) through(inner *taint) taint {
	if inner.splice != nil {
		t.putAfter(inner.splice)
	}
	t.escapes = slices.Concat(t.escapes, inner.escapes)
	t.live &= inner.live
	for d := inner.doubts; d != nil; d = d.earlier {
		t.doubt(d.rules, d.cause)
	}
	t.sure &= inner.sure
	t.spliced |= inner.spliced
	t.vetted |= inner.vetted
	t.isParsed = t.isParsed || inner.isParsed
	t.changed, t.handed = t.changed || inner.changed, cmp.Or(t.handed, inner.handed)
	t.id += strings.TrimPrefix(inner.id, code.IDOf(inner.origin.Fields))
	if inner.trail != nil {
		t.trail = &trail{before: t.trail, after: inner.trail}
	}
	return t
}

// union is merge, but for the values that are not shown to be safe: one of them makes the
// finding, and their number grows with all that the project computes.
func (a *analysis) union(ts, more taints) taints {
	const maxUnproven = 12
	if a.opaque.Entry != nil && len(ts) >= maxUnproven {
		return ts
	}
	return a.merge(ts, more)
}

// merge never changes ts or more, which may be remembered results.
func (a *analysis) merge(ts, more taints) taints {
	if len(ts) == 0 {
		return more
	}
	ts = slices.Clip(ts)
	a.Spend(len(ts) * len(more) / 64)
	for i := range more {
		if !ts.subsume(&more[i]) {
			ts = append(ts, more[i])
		}
	}
	return ts
}

func (ts taints) subsume(other *taint) bool {
	for i := range ts {
		if ts[i].subsumes(other) {
			return true
		}
	}
	return false
}

// each returns changed copies, without those that no rule cares about any more.
func (ts taints) each(change func(*taint)) taints {
	if len(ts) == 0 {
		return nil
	}
	changed := make(taints, 0, len(ts))
	for _, t := range ts {
		changed = append(changed, t)
		last := &changed[len(changed)-1]
		if change(last); last.live == 0 {
			changed = changed[:len(changed)-1]
		}
	}
	return changed
}

// effect is what a sanitizer or a check does to a value.
type effect struct {
	clears, doubts code.Mask
	// vets are the rules for which a weak guard was passed. That is enough for a local source.
	vets    code.Mask
	escapes []*code.Use
	why     *cause
}

func (e effect) isNone() bool { return e.clears|e.doubts|e.vets == 0 && e.escapes == nil }

func (e *effect) add(u *code.Use, weak bool) {
	if u.HasContext() && !weak && u.Sure != 0 {
		e.escapes = append(e.escapes, u)
	} else if e.doubts |= u.Rules; !weak {
		e.clears |= u.Sure
	}
}

func (e effect) apply(t *taint) {
	t.live &^= e.clears
	t.vetted |= e.vets
	for _, u := range e.escapes {
		if u.Rules&t.live != 0 && !slices.Contains(t.escapes, u) {
			t.escapes = append(slices.Clip(t.escapes), u)
		}
	}
	t.doubt(e.clears|e.doubts, e.why)
}

func (ts taints) after(e effect) taints {
	if e.isNone() {
		return ts
	}
	return ts.each(e.apply)
}

// derived marks a new value made from ts. part is "" where it stands for the whole of them.
func (a *analysis) derived(ts taints, part string) taints {
	const maxID = 200
	if a.rough {
		part = "" // only checks tell parts apart
	}
	return ts.each(func(t *taint) {
		if t.changed = true; len(t.id) < maxID {
			t.id += part
		}
	})
}

// trail is the way that a taint took: before, then a step of its own if it has one, then after.
type trail struct {
	before, after *trail
	unit          *code.Unit
	node          *tsgo.Node
	// The note is verb, and the code of named.
	verb  string
	named *tsgo.Node
}

func (ts taints) via(u ref, node *tsgo.Node, verb string, named *tsgo.Node) taints {
	if u.rough {
		return ts
	}
	return ts.each(func(t *taint) { t.trail = &trail{before: t.trail, unit: u.Unit, node: node, verb: verb, named: named} })
}

// steps lists the way with one step a line, and keeps the two ends of a long one.
func (t *trail) steps() []contract.Step {
	const maxSteps, maxVisits = 12, 1000
	var steps []contract.Step
	visits := 0
	var visit func(*trail)
	visit = func(t *trail) {
		if visits++; t == nil || visits > maxVisits {
			return
		}
		visit(t.before)
		if t.node != nil {
			steps = append(steps, t.step())
		}
		visit(t.after)
	}
	visit(t.before)
	steps = slices.CompactFunc(steps, func(a, b contract.Step) bool { return a.File == b.File && a.Line == b.Line })
	if len(steps) >= maxSteps {
		steps = slices.Delete(steps, maxSteps/2, len(steps)-maxSteps/2+1)
	}
	return append(steps, t.step())
}

func (t *trail) step() contract.Step {
	note := t.verb
	if t.named != nil {
		note += " " + code.Shorten(t.unit.File.TextOf(t.named))
	}
	return t.unit.StepAt(t.node, note)
}
