package report

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"prevent/engine/contract"
)

// RouteList is what `prevent routes` prints.
type RouteList struct {
	Version int              `json:"version"`
	Routes  []contract.Route `json:"routes"`
	// Gaps are the files whose routes may be missing.
	Gaps    []contract.Unresolved `json:"gaps"`
	Notices []string              `json:"notices"`
}

var routeSections = []string{"Write, with no guard", "Guards not known", "Read, with no guard", "Open on purpose", "Guarded"}

func sectionOf(route contract.Route) int {
	switch {
	case len(route.Guards) > 0:
		return 4
	case slices.Contains(route.Unknown, "guards") || slices.Contains(route.Unknown, "handler"):
		return 1
	case route.Open:
		return 3
	case route.Writes:
		return 0
	}
	return 2
}

// RouteTable writes the routes in sections, with those that most need a look first.
func RouteTable(w io.Writer, list *RouteList, p Palette) error {
	sections := make([][]contract.Route, len(routeSections))
	for _, route := range list.Routes {
		sections[sectionOf(route)] = append(sections[sectionOf(route)], route)
	}
	var text strings.Builder
	for i, routes := range sections {
		if len(routes) == 0 {
			continue
		}
		slices.SortStableFunc(routes, func(a, b contract.Route) int {
			return cmp.Or(strings.Compare(a.Kind, b.Kind), strings.Compare(a.Path, b.Path))
		})
		fmt.Fprintln(&text, p.Strong(fmt.Sprintf("%s (%d)", routeSections[i], len(routes))))
		table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
		for _, route := range routes {
			method := route.Method
			if route.Kind != "http" {
				method = route.Kind
			}
			fmt.Fprintf(table, "  %s\t%s\t%s%s\n", Safe(method), Safe(route.Path), Safe(routeRemarks(route)), p.Faint(Place(route.File, route.Line, 0)))
		}
		_ = table.Flush() // it writes to memory
		text.WriteString("\n")
	}
	for _, gap := range list.Gaps {
		fmt.Fprintf(&text, "%s %s: %s\n", p.Caution("not read:"), Place(gap.File, 0, 0), Safe(gap.Reason))
	}
	for _, notice := range list.Notices {
		fmt.Fprintln(&text, "note:", Safe(notice))
	}
	fmt.Fprintf(&text, "prevent: %s; %d of them write with no guard\n", Plural(len(list.Routes), "route"), len(sections[0]))
	_, err := io.WriteString(w, text.String())
	return err
}

func routeRemarks(route contract.Route) (remarks string) {
	guards := guardNames(route.Guards)
	for _, part := range [][2]string{{"", strings.Join(guards, ", ")}, {"reaches ", strings.Join(route.Sinks, ", ")}, {"not known: ", strings.Join(route.Unknown, ", ")}} {
		if part[1] != "" {
			remarks += part[0] + part[1] + " · "
		}
	}
	return remarks
}

// Guards says in a sentence or two what can refuse a route's caller.
func Guards(route contract.Route) string {
	var guards []string
	for _, guard := range route.Guards {
		guards = append(guards, fmt.Sprintf("%s (%s)", Safe(guard.Name), Place(guard.File, guard.Line, 0)))
	}
	text := "No guard was found."
	if guards != nil {
		text = "Guards, in order: " + strings.Join(guards, ", ") + "."
	}
	if route.Unknown != nil {
		text += " Not worked out: its " + strings.Join(route.Unknown, ", ") + "."
	}
	return text
}
