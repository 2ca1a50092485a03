package code

import (
	"slices"

	tsgo "github.com/microsoft/typescript-go/prevent"
)

// mount is a call that gives a router middleware, or other routers.
type mount struct {
	call, router Ref
	prefixes     []string
	// layers may be routers too; children can only be routers, or functions that fill one.
	layers, children []Ref
	origin           Ref
}

// mountsOf lists a file's mounts, in the order in which they run.
func (u *Unit) mountsOf(f *Framework) []*mount {
	mounts, known := u.mounts[f]
	if known || len(f.mounts.named) == 0 || u.evidenceOf(f) == noEvidence {
		return mounts
	}
	for _, call := range u.callIndex().calls {
		if m := u.mountAt(f, call); m != nil {
			mounts = append(mounts, m)
		}
	}
	slices.SortStableFunc(mounts, func(a, b *mount) int { return a.call.Node.End() - b.call.Node.End() })
	if u.mounts == nil {
		u.mounts = map[*Framework][]*mount{}
	}
	u.mounts[f] = mounts
	return mounts
}

func (u *Unit) mountAt(f *Framework, call Call) *mount {
	if call.Node.Kind != tsgo.KindCallExpression || f.mounts.Lookup(call.Last()) == nil {
		return nil
	}
	m, ok := u.Ref(call.Node, "").findIn(&f.mounts)
	if !ok || m.Capture("ROUTER").Node == nil {
		return nil
	}
	return &mount{
		call: u.Ref(call.Node, ""), router: m.Capture("ROUTER"), prefixes: pathsOf(m.Capture("PATH")), layers: m.captures("LAYERS"), children: m.captures("CHILD"),
	}
}

// mountSketch tells, without syntax, which routers a mount may concern.
type mountSketch struct {
	// call is a place among the file's calls.
	call     int
	prefixes []string
	// modules are the files from which it imports layers and children, and origins are where the others are made.
	modules []string
	origins []spot
}

// mountsWhere returns at least the mounts whose sketch keep accepts. A file that mounts many routers
// is read in full only once, and not again for each of them.
func (u *Unit) mountsWhere(f *Framework, keep func(*mountSketch) bool) (mounts []*mount) {
	const fewCalls = 40
	calls := u.callIndex().calls
	if _, known := u.mounts[f]; known || len(calls) <= fewCalls {
		return u.mountsOf(f)
	}
	sketches, err := Shared(u.Ref(u.File.Root(), ""), f, func(file Ref) (sketches []mountSketch) {
		places := map[*tsgo.Node]int{}
		for i, call := range calls {
			places[call.Node] = i
		}
		for _, m := range file.mountsOf(f) {
			sketch := mountSketch{call: places[m.call.Node], prefixes: m.prefixes}
			for _, value := range slices.Concat(m.layers, m.children) {
				if module := f.moduleOf(value); module.IsModule {
					sketch.modules, sketch.origins = append(sketch.modules, module.resolution().Path), append(sketch.origins, module.spot())
				} else {
					sketch.origins = append(sketch.origins, f.originOf(value, false, nil).spot(), value.Wrapped().spot())
				}
			}
			sketches = append(sketches, sketch)
		}
		return sketches
	})
	u.GiveUpOn(err)
	for i := range sketches {
		if !keep(&sketches[i]) {
			continue
		}
		if m := u.mountAt(f, calls[sketches[i].call]); m != nil {
			mounts = append(mounts, m)
		}
	}
	return mounts
}

// moduleOf follows a router, or the factory that makes it, as far as its own file goes.
func (f *Framework) moduleOf(value Ref) Ref {
	near := f.originOf(value, true, nil)
	if near.Node != nil && IsCall(near.Node) && near.Fields == "" && !f.isRouter(near) {
		return near.Ref(CalleeOf(near.Node), "").Resolved(true)
	}
	return near
}
