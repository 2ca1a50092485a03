package shell

import (
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/pattern"
	"mvdan.cc/sh/v3/syntax"

	"prevent/engine/guard/reach"
)

// truth has a third value for what only the run would show. A filter leaves a
// file out only when that is certain.
type truth int

const (
	no truth = iota
	maybe
	yes
)

func truthOf(b bool) truth {
	if b {
		return yes
	}
	return no
}

func (t truth) not() truth { return yes - t }

type matcher func(name string) truth

func undecided(string) truth { return maybe }

// regexpMatcher is undecided for an expression that Go cannot compile.
func regexpMatcher(expr string) matcher {
	re, err := regexp.Compile(expr)
	if err != nil || !reach.Pinned(expr) {
		return undecided
	}
	return func(name string) truth {
		if !reach.Pinned(name) {
			return maybe
		}
		return truthOf(re.MatchString(name))
	}
}

// fnmatch is the glob of find, grep and git, whose * also matches a slash.
func fnmatch(glob string, fold bool) matcher {
	mode := pattern.EntireString
	if fold {
		mode |= pattern.NoGlobCase
	}
	expr, err := pattern.Regexp(glob, mode)
	if err != nil {
		return undecided
	}
	return regexpMatcher(expr)
}

// gitignore is ripgrep's glob: with no slash it matches a name at any depth.
func gitignore(glob string, fold bool) func(name string, dir bool) truth {
	glob, onlyDirs := strings.CutSuffix(glob, "/")
	if !strings.Contains(glob, "/") {
		glob = "**/" + glob
	}
	if glob = strings.TrimPrefix(glob, "/"); strings.HasSuffix(glob, "/**") {
		glob += "/*"
	}
	if fold {
		glob = strings.ToLower(glob)
	}
	return func(name string, dir bool) truth {
		if fold {
			name = strings.ToLower(name)
		}
		matched, err := doublestar.Match(glob, name)
		if err != nil || !reach.Pinned(glob) {
			return maybe
		}
		return truthOf(matched && (dir || !onlyDirs))
	}
}

// matches tests one pattern of a case statement.
func (x *expander) matches(word *syntax.Word, subject string) truth {
	glob := x.single(word, expand.Pattern)
	if strings.Contains(glob, "(") {
		return maybe
	}
	return fnmatch(glob, false)(subject)
}

// A rule takes or drops the entries that it matches. The last match decides.
type rule struct {
	takes bool
	match func(reach.Entry) truth
}

// decide returns whether the rules may take e; matched is false if none applies.
func decide(rules []rule, e reach.Entry) (takes, matched bool) {
	for _, r := range slices.Backward(rules) {
		if match := r.match(e); match == yes || match == maybe && r.takes {
			return r.takes, true
		}
	}
	return false, false
}

// sweep builds the descent from root that the options ask for.
func (c *call) sweep(p *Program, a arguments, root string, recursive bool) *reach.Sweep {
	sweep := &reach.Sweep{Follow: a.has(roleFollow) || p.Sweeps == sweepsLinks || p.Sweeps == sweepsOne && p.Operands == useRead}
	if p.Sweeps == sweepsOne && !recursive {
		sweep.Depth = 1
	}
	for _, depth := range a.values(roleDepth) {
		sweep.Depth, _ = strconv.Atoi(depth) // what is no number is no limit
	}
	if a.has(roleWiden) || c.w.Scope.Empty() {
		return sweep
	}
	rules, closed := c.rules(a, root)
	ofType := c.typeFilter(a)
	sweep.Enter = func(e reach.Entry) bool {
		takes, matched := decide(rules, e)
		return e.Rel == "" || takes || !matched
	}
	sweep.Keep = func(e reach.Entry) bool {
		takes, matched := decide(rules, e)
		switch {
		case e.Rel == "": // named outright
			return true
		case matched:
			return takes
		}
		return e.Dir || !closed && ofType(e.Rel)
	}
	return sweep
}

// rules reads the filters in order. closed is set when a file that none of them
// matches is left out: after any positive glob, or if --include comes first.
func (c *call) rules(a arguments, root string) (rules []rule, closed bool) {
	base := func(glob string, applies func(reach.Entry) bool) func(reach.Entry) truth {
		match := fnmatch(glob, false)
		return func(e reach.Entry) truth { return min(truthOf(applies(e)), match(path.Base(e.Rel))) }
	}
	isFile, isFolder := func(e reach.Entry) bool { return !e.Dir }, func(e reach.Entry) bool { return e.Dir }
	if rel, ok := reach.Rel(c.st.dir, root); ok {
		root = rel
	}
	sawFileRule := false
	for _, o := range a.options {
		switch o.role {
		case roleInclude, roleExclude:
			closed = closed || o.role == roleInclude && !sawFileRule
			sawFileRule = true
			rules = append(rules, rule{o.role == roleInclude, base(o.Value, isFile)})
		case rolePrune:
			rules = append(rules, rule{false, base(strings.TrimRight(o.Value, "/"), isFolder)})
		case roleIgnore:
			for glob := range strings.SplitSeq(o.Value, "|") {
				match := fnmatch(strings.TrimRight(glob, "/"), false)
				rules = append(rules, rule{false, func(e reach.Entry) truth { return max(match(path.Base(e.Rel)), match(root+"/"+e.Rel)) }})
			}
		case roleGlob, roleIGlob:
			glob, negated := strings.CutPrefix(o.Value, "!")
			match := gitignore(glob, o.role == roleIGlob || a.named("--glob-case-insensitive"))
			closed = closed || !negated
			rules = append(rules, rule{!negated, func(e reach.Entry) truth { return match(path.Join(root, e.Rel), e.Dir) }})
		}
	}
	return rules, closed
}

// typeFilter is ripgrep's -t and -T. A type that the table lacks may be anything.
func (c *call) typeFilter(a arguments) func(name string) bool {
	wanted, unwanted := a.values(roleType), a.values(roleTypeNot)
	return func(name string) bool {
		is := func(fileType string) bool {
			return slices.Contains(c.w.Programs.fileTypes()[fileType], strings.TrimPrefix(path.Ext(name), "."))
		}
		mayBe := func(fileType string) bool { return is(fileType) || c.w.Programs.fileTypes()[fileType] == nil }
		return slices.ContainsFunc(wanted, mayBe) || len(wanted) == 0 && !slices.ContainsFunc(unwanted, is)
	}
}
