package report

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"prevent/engine/contract"
)

const (
	// maxComment leaves room for the closing lines within GitHub's 65,536 characters.
	maxComment = 60_000
	// maxSpan is the length at which one piece of scanned text is cut.
	maxSpan = 1000
)

// Markdown writes a report as a comment for a pull request. Its first line lets a later run find the comment and replace it.
func Markdown(w io.Writer, r *Report) error {
	t := &text{}
	verdict, counts := r.outcome()
	t.line("<!-- prevent -->\n### prevent: %s\n", verdict)
	if counts != "" {
		t.line("%s.", counts)
	}
	var blocking, warning, routes, waivers, gaps, notes []string
	for _, f := range r.standing() {
		if f.blocks() {
			blocking = append(blocking, f.markdown())
		} else if !r.isOld(f) || r.View.Verbose {
			warning = append(warning, f.markdown())
		}
	}
	for _, route := range r.Routes {
		if item := routeItem(route); item != "" && r.judgesChange() {
			routes = append(routes, item)
		}
	}
	for _, waiver := range r.Waivers {
		waivers = append(waivers, "- "+CodeSpan(waiver.words()))
	}
	for _, c := range r.causes() {
		item := "- " + CodeSpan(c.words())
		if c.Blocks {
			item += " **This blocks.**"
		}
		gaps = append(gaps, item)
	}
	for _, notice := range append(slices.Clone(r.Notices), r.hidden()) {
		if notice != "" {
			notes = append(notes, "- "+CodeSpan(notice))
		}
	}
	// Each list has a share of the room, so that a long one crowds out no other.
	t.section("Blocking findings", blocking, maxComment/2)
	t.section("Warnings", warning, maxComment*2/3-t.out.Len())
	t.section("Routes added or opened", routes, maxComment/10)
	t.section("New waivers", waivers, maxComment/10)
	t.section("Not checked", gaps, maxComment/10)
	t.section("Notes", notes, maxComment/30)
	if slices.ContainsFunc(r.Findings, invitesWaiver) {
		t.line("\nIf a finding is wrong, run `prevent waive <id> --reason \"why it is safe\"` and commit what it writes.")
	}
	_, err := io.WriteString(w, t.out.String())
	return err
}

// section writes as many items as fit in room bytes, and counts the rest.
func (t *text) section(title string, items []string, room int) {
	if len(items) == 0 {
		return
	}
	t.line("\n#### %s (%d)\n", title, len(items))
	for i, item := range items {
		if room -= len(item) + 1; room < 0 {
			t.line("- and %d more, which `--format html` shows", len(items)-i)
			return
		}
		t.line("%s", item)
	}
}

func (f Finding) markdown() string {
	t := &text{}
	t.line("- %s in %s", markdownTitle(f.title()), CodeSpan(f.place()))
	open := map[bool]string{true: " open"}[f.blocks()]
	t.line("  <details%s><summary>%s severity, id %s</summary>\n", open, plainWord(string(f.Severity)), plainWord(f.ID))
	code := &text{}
	code.line("%s", cut(Prose(f.Message), maxSpan))
	code.excerpt(f, Palette(false).Bad)
	for _, d := range f.details()[1:] {
		code.line("%s: %s", d.label, cut(Prose(d.text), maxSpan))
	}
	// Indented code has no fence that scanned text could close.
	for line := range strings.Lines(code.out.String()) {
		t.out.WriteString("      " + line)
	}
	return t.out.String() + "\n  </details>"
}

// markdownTitle sets a title in bold, unless it has something that markdown would act on.
func markdownTitle(title string) string {
	if title == plainWord(title) {
		return "**" + strings.TrimSpace(title) + "**"
	}
	return CodeSpan(title)
}

func plainWord(text string) string {
	return strings.Map(func(r rune) rune {
		if r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z' || r >= '0' && r <= '9' || strings.ContainsRune(" ,'-", r) {
			return r
		}
		return -1
	}, text)
}

// routeItem words a route that the change adds or takes a guard from, or returns "".
func routeItem(route contract.ChangedRoute) string {
	has := guardNames(route.Guards)
	lost := slices.DeleteFunc(guardNames(route.GuardsBefore), func(name string) bool { return slices.Contains(has, name) })
	guards := "has **no guard**"
	if slices.Contains(route.Unknown, "guards") {
		guards = "has guards that could not be worked out"
	} else if len(has) > 0 {
		guards = "is guarded by " + CodeSpan(strings.Join(has, ", "))
	} else if route.Open {
		guards = "has no guard, which seems to be on purpose"
	}
	name := fmt.Sprintf("- %s in %s", CodeSpan(route.Method+" "+route.Path), CodeSpan(Place(route.File, route.Line, 0)))
	switch {
	case route.Introduced:
		return name + " is new, and " + guards
	case len(lost) > 0:
		return name + " **lost** " + CodeSpan(strings.Join(lost, ", ")) + ", and now " + guards
	}
	return ""
}

func guardNames(guards []contract.Guard) (names []string) {
	for _, guard := range guards {
		names = append(names, guard.Name)
	}
	return names
}

// CodeSpan sets untrusted text as markdown's inline code, in which links, mentions and HTML stay text.
func CodeSpan(text string) string {
	return "`" + strings.ReplaceAll(cut(Prose(text), maxSpan), "`", "'") + "`"
}
