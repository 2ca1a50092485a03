package learn

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/source"
	"prevent/ratchet/anchor"
	"prevent/ratchet/lock"
	"prevent/ratchet/outline"
)

// change is one function on both sides of the fix.
type change struct {
	file      *filePair
	vuln, fix *outline.Frame
	anchor    anchor.Anchor

	// pairs are the sites that both sides have, the gravest first. lost and gained are the rest.
	pairs        []sitePair
	lost, gained []*outline.Site
	found        []Lesson
}

type sitePair struct{ vuln, fix *outline.Site }

// maxTries bounds the sites tried for one protection, and maxSites those compared in one function.
const (
	maxTries = 6
	maxSites = 1500
)

func (c *change) lessons() []Lesson {
	if max(len(c.vuln.Sites()), len(c.fix.Sites())) <= maxSites {
		c.pairSites()
		c.guards()
		c.sanitizers()
		c.arguments()
		c.replacements()
		c.steps()
	}
	c.constructs()
	return c.found
}

func (c *change) pairSites() {
	c.lost, c.gained = ownSites(c.vuln), ownSites(c.fix)
	for _, least := range []float64{identical, 0.5, 0} {
		c.gained = slices.DeleteFunc(c.gained, func(fixed *outline.Site) bool {
			best, score := -1, -1.0
			for i, old := range c.lost {
				if s := similarity(old, fixed, least); s >= least && s > score {
					best, score = i, s
				}
			}
			if best >= 0 {
				c.pairs = append(c.pairs, sitePair{c.lost[best], fixed})
				c.lost = slices.Delete(c.lost, best, best+1)
			}
			return best >= 0
		})
	}
	slices.SortStableFunc(c.pairs, func(a, b sitePair) int {
		return cmp.Or(b.fix.Gravity()-a.fix.Gravity(), a.fix.Node.End()-b.fix.Node.End())
	})
}

func ownSites(frame *outline.Frame) []*outline.Site {
	units := anchor.UnitsOf(frame.File)
	return slices.DeleteFunc(slices.Clone(frame.Sites()), func(site *outline.Site) bool { return units.Owner(site.Node) != frame.Unit })
}

const identical = 2

// similarity is identical for sites of one shape, and otherwise the share of terms that two of one name have in common.
func similarity(old, fixed *outline.Site, least float64) float64 {
	switch {
	case !old.Is(fixed.Name):
		return -1
	case outline.Shape(old.Frame.File, old.Node) == outline.Shape(fixed.Frame.File, fixed.Node):
		return identical
	case least == identical:
		return -1
	}
	kept := len(old.Terms()) - len(old.Terms().Without(fixed.Terms()))
	return float64(kept+1) / float64(len(old.Terms())+1)
}

// given returns a few terms by which a site is told from others of its name on both sides.
func (p sitePair) given() lock.Terms {
	near := p.fix.Near(p.fix.Inputs...)
	maps.DeleteFunc(near, func(term string, _ bool) bool { return !p.vuln.Terms()[term] || !p.fix.Terms()[term] })
	return few(near.Sorted(func(term string) bool { return outline.IsTelling(term) && !strings.HasSuffix(term, ":…") }), 4)
}

// few returns up to limit of the terms, names before hashes.
func few(terms []string, limit int) lock.Terms {
	isHash := func(term string) int { return strings.Count(term, "'#") }
	slices.SortStableFunc(terms, func(a, b string) int { return isHash(a) - isHash(b) })
	return terms[:min(len(terms), limit)]
}

// propose completes a lock on sites with what the fix left, and keeps it if it proves itself.
func (c *change) propose(l lock.Lock, at *tsgo.Node, weight int) bool {
	census := l.Count(c.fix.Sites())
	l.Protected, l.Others = len(census.Protected), len(census.Exposed)
	if l.Protected == 0 && l.Kind != lock.Replaced {
		return false
	}
	l.Uses = c.uses(l, census.Protected)
	before := l.Count(c.vuln.Sites())
	l.Had = l.Excuses(slices.Concat(census.Protected, census.Exposed, before.Exposed)).Sorted(func(string) bool { return true })
	if l.Kind == lock.Sanitizer && slices.ContainsFunc(before.Exposed, func(s *outline.Site) bool { return s.Inside()[l.Needs[0]] }) {
		l.Had = append(l.Had, l.Needs[0])
	}
	if l.Kind != lock.Replaced {
		l.InHelpers = len(l.Count(c.fix.HelperSites()).Exposed)
	}
	return c.keep(l, at, weight)
}

// uses lists the other files that hold the functions which a lock names as its protection.
func (c *change) uses(l lock.Lock, protected []*outline.Site) []string {
	names := slices.Clone(l.Needs)
	for _, check := range l.Checks {
		names = append(names, check.Calls+"()")
	}
	var files []string
	for _, site := range protected {
		for _, test := range site.Tests() {
			if helper := test.Helper(); helper != nil && slices.Contains(names, test.Callee()+"()") {
				files = append(files, helper.File.Path)
			}
		}
	}
	for _, site := range c.fix.Sites() {
		if site.Node.Kind == tsgo.KindCallExpression && slices.Contains(names, site.Name+"()") {
			if helper := c.fix.Helper(site.Node); helper != nil {
				files = append(files, helper.File.Path)
			}
		}
	}
	slices.Sort(files)
	return slices.DeleteFunc(slices.Compact(files), func(file string) bool { return file == c.fix.File.Path })
}

// keep adds a lock that is broken before the fix and holds after it, as written and in disguise.
func (c *change) keep(l lock.Lock, at *tsgo.Node, weight int) bool {
	l.Version, l.Was = lock.Version, shapeOf(c.vuln.Unit)
	l.Says = "in " + c.title() + ", " + l.Says
	if slices.ContainsFunc(c.found, func(other Lesson) bool { return other.Lock.Says == l.Says && other.Lock.Shape == l.Shape }) {
		return true
	}
	bug := l.Evaluate(c.vuln)
	if bug.State != lock.Broken || c.stateOn(c.file.fix, l) != lock.Holds || c.stateOn(c.file.fix.disguised(), l) != lock.Holds ||
		c.stateOn(c.file.vuln.disguised(), l) != lock.Broken {
		return false
	}
	var site *outline.Site
	if i := slices.IndexFunc(c.vuln.Sites(), func(s *outline.Site) bool { return s.Node == bug.Node }); i >= 0 {
		site = c.vuln.Sites()[i]
	}
	c.found = append(c.found, Lesson{
		Lock: l, Anchor: c.anchor, Weight: weight, class: classOf(c.fix.Words, l), change: c, site: site,
		File: c.fix.File.Path, Line: c.fix.File.Line(c.fix.File.Start(cmp.Or(at, c.fix.Node))),
		VulnFile: bug.File.Path, VulnLine: bug.File.Line(bug.File.Start(bug.Node)),
	})
	return true
}

// stateOn finds the function on a side by its anchor, as a later check will, and evaluates the lock there.
func (c *change) stateOn(s side, l lock.Lock) lock.State {
	unit := c.anchor.Named(s.File)
	if unit == nil {
		alike := c.anchor.Alike(s.File, true)
		if len(alike) == 0 {
			return lock.Stale
		}
		unit = alike[0]
	}
	return l.Evaluate(outline.Read(s.Model, unit)).State
}

func (c *change) title() string {
	if c.fix.Name == "" {
		return path.Base(c.fix.File.Path)
	}
	return quote(c.fix.Name)
}

func quote(code string) string { return "`" + code + "`" }

// describe names a site in a sentence.
func describe(site *outline.Site) string {
	node := site.Node
	switch node.Kind {
	case tsgo.KindReturnStatement:
		return quote(site.Frame.Show(node, false))
	case tsgo.KindBinaryExpression:
		return "the write to " + quote(site.Frame.Show(node.Left(), false))
	case tsgo.KindJsxAttribute:
		return fmt.Sprintf("the %s attribute", quote(source.NameOf(node)))
	case tsgo.KindTaggedTemplateExpression:
		return "the " + quote(site.Name) + " template"
	default:
		if site.IsRoute() && site.Node == site.Frame.Node {
			return "the handler"
		}
		return quote(cmp.Or(source.DottedName(node.Expression()), site.Name))
	}
}

// speaksOfSecurity is 2 for code with a word of the lexicon's in it, and otherwise 0.
func speaksOfSecurity(frame *outline.Frame, node *tsgo.Node) int {
	if frame.SpeaksOfSecurity(node) {
		return 2
	}
	return 0
}
