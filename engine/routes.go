package engine

import (
	"context"

	"prevent/engine/contract"
	"prevent/engine/report"
	"prevent/engine/snapshot"
	"prevent/engine/source"
)

// Routes lists the routes that a snapshot's files declare.
func (g *Gate) Routes(ctx context.Context, snap *snapshot.Snapshot) (*report.RouteList, error) {
	paths := make([]string, len(snap.Changes))
	for i, change := range snap.Changes {
		paths[i] = change.Path
	}
	listing, err := g.Catalog.Routes(ctx, source.NewProject(snap.Tree, nil), paths)
	list := &report.RouteList{Version: 1, Routes: listing.Routes, Gaps: contract.List(listing.Gaps), Notices: []string{}}
	for _, idle := range listing.Idle {
		if snap.Mode == snapshot.ModeAll {
			list.Notices = append(list.Notices, idle.String())
		}
	}
	return list, err
}
