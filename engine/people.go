package engine

import "prevent/engine/owners"

// namePeople gives findings their owners and, where the policy asks, the input its branch and author.
func (g *Gate) namePeople(e *Evidence, options Options) {
	snap := e.request.Snapshot
	if options.Complete || g.Policy.Reads("input.branch") {
		e.Input.Branch = snap.Branch()
	}
	if options.Complete || g.Policy.Reads("input.author") {
		e.Input.Author = snap.Author()
	}
	if len(e.Input.Findings) == 0 {
		return
	}
	// The base's file counts, so that a change cannot choose its own owners.
	var file *owners.File
	if snap.Base != nil {
		file = owners.Read(snap.Base)
	}
	if file == nil {
		file = owners.Read(snap.Tree)
	}
	if file != nil {
		e.notices = append(e.notices, file.Faults...)
	}
	for i := range e.Input.Findings {
		e.Input.Findings[i].Owners = file.Of(e.Input.Findings[i].File)
	}
}
