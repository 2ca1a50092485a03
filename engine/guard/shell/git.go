package shell

import (
	"os"
	"path"
	"slices"
	"strings"
	"sync"

	"prevent/engine/guard/reach"
)

// gitAlias walks an alias: from -c, from earlier in the command, or from git's configuration.
func (c *call) gitAlias(a arguments) bool {
	name, git := a.operands[0], "git"
	if name == "config" {
		if i := slices.IndexFunc(a.operands[:len(a.operands)-1], func(key string) bool { return strings.HasPrefix(key, "alias.") }); i >= 0 {
			c.w.aliases[a.operands[i]] = a.operands[i+1]
		}
	}
	if c.w.Programs.row("git "+name) != nil {
		return false
	}
	value := c.w.aliases["alias."+name]
	for _, o := range a.options {
		if o.Name != "-c" {
			continue
		}
		git += " -c '" + strings.ReplaceAll(o.Value, "'", `'\''`) + "'" // it holds for the next alias of a chain, too
		if given, ok := strings.CutPrefix(o.Value, "alias."+name+"="); ok {
			value = given
		}
	}
	if value == "" && c.w.GitAlias != nil && reach.Pinned(c.st.dir+name) {
		value = c.w.GitAlias(c.st.dir, name)
	}
	script, isShell := strings.CutPrefix(value, "!")
	if value == "" || !isShell && strings.HasPrefix(value+" ", name+" ") {
		return false
	}
	if rest, isGit := strings.CutPrefix(script, "git "); isGit || !isShell {
		script = git + " " + rest
	}
	c.runScript(script+` "$@"`, c.st.child(a.operands[1:]))
	return true
}

// gitPaths walks a git command that shows files, past or present. Which of them
// a revision touches is not looked up: all that the pathspecs allow count.
//
// The row's `prints` is what it shows with no option: "nothing", "other" for
// names, "names" for those of changed files alone, or else content.
func (c *call) gitPaths(p *Program, a arguments) {
	content := a.has(roleContent) || a.named("-L") && p.Skip == 0 || p.Prints == "" && !a.has(roleList, roleQuiet)
	names := a.has(roleList, roleNames) || p.Prints == printsOther || p.Prints == printsNames
	if !content && !names {
		c.print(known(reach.Other + "\n"))
		return
	}
	// Unlike a search tool's --files, git's options for names leave the pattern in place.
	operands, dashes := a.operands, a.dashes
	if p.Skip > 0 && len(operands) > 0 && !a.has(roleText, roleScript) {
		operands, dashes = operands[1:], max(dashes-1, min(dashes, 0))
	}
	specs, objects := c.pathspecs(operands, dashes)
	if a.named("--no-index") && c.seg.Subcommand == "diff" {
		specs, objects = nil, operands
	}
	for _, o := range a.options {
		if _, file, ok := strings.Cut(strings.TrimPrefix(o.Value, ":"), ":"); o.Name == "-L" && ok {
			objects = append(objects, file)
		}
	}
	var accesses []reach.Access
	for _, name := range objects {
		accesses = append(accesses, c.accesses(name, c.objectSweep(a), false)...)
	}
	if len(specs) > 0 || len(objects) == 0 || c.showsCommit(operands, objects) {
		accesses = append(accesses, c.pathspecAccesses(p, specs)...)
	}
	if content {
		c.seg.Reads = append(c.seg.Reads, accesses...)
	} else if p.Prints != printsNames {
		c.seg.Lists = append(c.seg.Lists, accesses...)
	}
	dir := c.st.dir
	c.print(sync.OnceValue(func() output {
		if !names {
			return unknownStream()
		}
		return c.w.gitListing(accesses, dir, p.Default == fallbackHere)
	}))
}

// objectSweep is nil where REV:FOLDER only lists the folder.
func (c *call) objectSweep(a arguments) *reach.Sweep {
	if c.seg.Subcommand == "show" || c.seg.Subcommand == "cat-file" || a.named("-L") {
		return nil
	}
	return &reach.Sweep{}
}

// showsCommit is true for `git show HEAD:file HEAD`.
func (c *call) showsCommit(operands, objects []string) bool {
	return c.seg.Subcommand == "show" && len(operands) > len(objects)
}

// pathspecs tells paths from revisions as git does: by "--", or by what exists.
// objects are the paths of REV:PATH.
func (c *call) pathspecs(operands []string, dashes int) (specs, objects []string) {
	for i, operand := range operands {
		_, err := os.Lstat(c.at(operand).Path)
		magic := len(operand) > 1 && operand[0] == ':' && strings.ContainsRune("(!^/", rune(operand[1]))
		switch colon := strings.LastIndexByte(operand, ':'); {
		case dashes >= 0 && i >= dashes, magic, dashes < 0 && (err == nil || strings.Contains(operand, "*")):
			specs = append(specs, operand)
		case colon >= 0 && !strings.HasSuffix(operand, "}"):
			name := operand[colon+1:]
			if !strings.HasPrefix(name, "./") && !strings.HasPrefix(name, "../") {
				name = c.top() + "/" + name
			}
			objects = append(objects, name)
		}
	}
	return specs, objects
}

// revParse is the output of git rev-parse, with which scripts find their way.
func (c *call) revParse(a arguments) string {
	switch {
	case a.named("--show-toplevel"):
		return c.top()
	case a.named("--git-dir", "--git-common-dir", "--absolute-git-dir", "--git-path"):
		return path.Join(c.top(), ".git", path.Join(a.operands...))
	case a.named("--show-cdup", "--show-prefix", "--show-superproject-working-tree"):
		return reach.Unknown
	}
	return reach.Other
}

// top is the root of the work tree that git would find.
func (c *call) top() string {
	start := reach.Resolve(c.st.dir)
	for dir := start; reach.Pinned(dir) && dir != path.Dir(dir) && dir != "."; dir = path.Dir(dir) {
		if _, err := os.Lstat(dir + "/.git"); err == nil {
			return dir
		}
	}
	if !reach.Pinned(start) || slices.ContainsFunc(c.seg.Options, func(o Option) bool { return o.Name == "--git-dir" }) || c.seg.Env["GIT_DIR"] != "" {
		return c.w.Root
	}
	return start
}

func (c *call) pathspecAccesses(p *Program, specs []string) []reach.Access {
	var included, excluded []func(string) truth
	var named []reach.Access
	for _, spec := range specs {
		full, match, exclude := c.pathspec(spec)
		if exclude {
			excluded = append(excluded, match)
			continue
		}
		included = append(included, match)
		if _, err := os.Lstat(full); err != nil && reach.Pinned(full) && !strings.ContainsAny(full, "*?[") {
			named = append(named, c.at(full)) // it may be in the history only
		}
	}
	root := c.at(c.top())
	if len(included) == 0 && p.Default == fallbackHere {
		root = c.at(".")
	}
	root.Sweep = &reach.Sweep{Keep: func(e reach.Entry) bool {
		return (len(included) == 0 || slices.ContainsFunc(included, func(m func(string) truth) bool { return m(e.Real) != no })) &&
			!slices.ContainsFunc(excluded, func(m func(string) truth) bool { return m(e.Real) == yes })
	}}
	return append(named, root)
}

// pathspec reads one pathspec, with its magic, into a test of absolute paths.
func (c *call) pathspec(spec string) (full string, match matcher, exclude bool) {
	magic := ""
	if rest, ok := strings.CutPrefix(spec, ":("); ok {
		magic, spec, _ = strings.Cut(rest, ")")
	} else if rest, ok := strings.CutPrefix(spec, ":"); ok {
		spec = strings.TrimLeft(rest, "!^/")
		magic, spec = rest[:len(rest)-len(spec)], strings.TrimPrefix(spec, ":")
	}
	exclude = strings.ContainsAny(magic, "!^") || strings.Contains(magic, "exclude")
	base := reach.Resolve(c.st.dir)
	if strings.Contains(magic, "/") || strings.Contains(magic, "top") {
		base = c.top()
	}
	full = path.Clean(reach.Join(base, spec))
	if !reach.Pinned(full) || strings.Contains(magic, "attr") {
		return full, undecided, exclude
	}
	glob, fold := path.Clean(reach.Join(reach.Literal(base), spec)), strings.Contains(magic, "icase")
	file, folder := fnmatch(glob, fold), fnmatch(reach.Literal(full)+"/*", fold)
	if strings.Contains(magic, "literal") {
		file = fnmatch(reach.Literal(full), fold)
	} else if strings.Contains(magic, "glob") {
		match := gitignore(glob, fold)
		file = func(name string) truth { return match(strings.TrimPrefix(name, "/"), false) }
	}
	return full, func(name string) truth { return max(truthOf(name == full), file(name), folder(name)) }, exclude
}

// gitListing prints names from dir if relative is set, and else from the top.
func (w *walker) gitListing(accesses []reach.Access, dir string, relative bool) output {
	lines := []string{reach.Other}
	for _, a := range accesses {
		base := a.Path
		if relative {
			base = reach.Resolve(dir)
		}
		if a.Sweep == nil {
			continue
		}
		for e := range w.Scope.Walk(a.Path, *a.Sweep, true) {
			name := path.Join(a.Path, e.Rel)
			if rel, ok := reach.Rel(base, name); ok {
				name = rel
			}
			if !e.Dir {
				lines = append(lines, name)
			}
		}
	}
	if w.Scope.Holds(w.Root) {
		lines = lines[1:] // every name is known
	}
	return linesOf(lines)
}
