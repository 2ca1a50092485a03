package shell

import (
	"encoding/base64"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"mvdan.cc/sh/v3/expand"

	"prevent/engine/guard/reach"
)

// printed is the output of a program that reads or lists the given paths.
func (c *call) printed(name string, p *Program, a arguments, args []string, paths []reach.Access) stream {
	if name == "git rev-parse" {
		return known(c.revParse(a) + "\n")
	}
	input := c.input()
	if len(paths) > 0 && p.Prints != "" {
		var files []stream
		for _, file := range paths {
			files = append(files, c.contents(file.Typed))
		}
		input = concat(files)
	}
	dir := c.st.dir
	return sync.OnceValue(func() output {
		if text, ok := computed(name, dir, a, args); ok {
			return output{text: text}
		}
		switch {
		case name == "base64" && a.named("-d", "-D", "--decode") && len(paths) == 0:
			if text, err := base64.StdEncoding.DecodeString(input().text); err == nil {
				return output{text: string(text)}
			}
		case name == "ls":
			return c.w.lsOutput(a, paths)
		case len(paths) > 0 && (p.Operands == useList || a.has(roleNames, roleList)):
			return c.w.listing(paths, a.has(roleNames, roleList))
		case p.Prints == printsSome && p.Skip == 1 && len(paths) == 0:
			return matchingLines(name, p, a, input())
		}
		printed := p.Prints.of(input)
		printed.elsewhere = printed.partial && !slices.ContainsFunc(printed.lines(), func(line string) bool {
			file := reach.At(dir, line)
			return !reach.Pinned(line) || isMissing(file) || reach.IsDir(file.Path) || c.w.Scope.Holds(file.Path)
		})
		return printed
	})
}

func (how printing) of(input stream) output {
	switch how {
	case printsNothing:
		return output{}
	case printsInput:
		return input()
	case printsSome:
		return output{text: input().text, partial: true}
	case printsRewritten:
		return output{text: input().blurred()}
	case printsOther:
		return output{text: reach.Other + "\n"}
	}
	return unknownStream()
}

// computed is the output of the programs that scripts build paths with.
func computed(name, dir string, a arguments, args []string) (string, bool) {
	each := func(change func(string) string) (string, bool) {
		lines := make([]string, len(a.operands))
		for i, operand := range a.operands {
			lines[i] = change(operand)
		}
		return linesOf(lines).text, true
	}
	switch name {
	case "echo":
		return echo(args), true
	case "printf":
		return printf(args), true
	case "pwd":
		return dir + "\n", true
	case "mktemp":
		return "/tmp/tmp." + reach.Other + "\n", true
	case "realpath", "readlink":
		return each(func(operand string) string { return reach.At(dir, operand).Path })
	case "dirname":
		return each(func(operand string) string {
			if strings.HasSuffix(operand, reach.Unknown) {
				return operand
			}
			return path.Dir(strings.TrimSuffix(operand, "/"))
		})
	case "basename":
		if len(a.options) > 0 {
			return reach.Unknown + "\n", true
		}
		if len(a.operands) == 2 {
			return strings.TrimSuffix(path.Base(a.operands[0]), a.operands[1]) + "\n", true
		}
		return each(path.Base)
	}
	return "", false
}

func echo(args []string) string {
	end, escapes := "\n", false
	for ; len(args) > 0 && len(args[0]) > 1 && args[0][0] == '-' && strings.Trim(args[0][1:], "neE") == ""; args = args[1:] {
		if strings.Contains(args[0], "n") {
			end = ""
		}
		escapes = escapes || strings.Contains(args[0], "e")
	}
	if escapes {
		return printf([]string{"%b", strings.Join(args, " ")}) + end
	}
	return strings.Join(args, " ") + end
}

func printf(args []string) string {
	if len(args) > 0 && args[0] == "--" {
		args = args[1:]
	}
	if len(args) == 0 {
		return ""
	}
	var out strings.Builder
	for format, rest := args[0], args[1:]; ; {
		text, used, err := expand.Format(&expand.Config{}, format, append([]string{}, rest...))
		if out.WriteString(text); err != nil || out.Len() > maxValue {
			return reach.Unknown
		}
		if rest = rest[min(used, len(rest)):]; used == 0 || len(rest) == 0 {
			return out.String()
		}
	}
}

// listing is the names that a program prints for its operands: those that bear
// on the watched folders, and reach.Other for the rest.
func (w *walker) listing(roots []reach.Access, filesOnly bool) output {
	var lines []string
	for _, root := range slices.DeleteFunc(slices.Clone(roots), isMissing) {
		if root.Sweep == nil || !reach.IsDir(root.Path) && reach.Pinned(root.Path) {
			lines = append(lines, root.Typed)
			continue
		}
		lines = append(lines, w.names(root, func(e reach.Entry) bool { return !filesOnly || !e.Dir })...)
	}
	return linesOf(lines)
}

func (w *walker) names(root reach.Access, wanted func(reach.Entry) bool) []string {
	if strings.Contains(root.Path, reach.Unknown) {
		return []string{root.Typed + "/" + reach.Unknown}
	}
	if isMissing(root) {
		return nil
	}
	var lines []string
	for e := range w.Scope.Walk(root.Path, *root.Sweep, true) {
		if wanted(e) {
			lines = append(lines, below(root.Typed, e.Rel))
		}
	}
	if !w.Scope.Holds(root.Path) {
		lines = append(lines, below(root.Typed, reach.Other))
	}
	return lines
}

// isMissing holds for a path that lists as nothing, which leaves `grep -r x $(find gone)` to search here.
func isMissing(root reach.Access) bool {
	_, err := os.Lstat(root.Path)
	return err != nil && reach.Pinned(root.Path)
}

// below joins as find prints, with no cleaning.
func below(root, rel string) string {
	if rel == "" {
		return root
	}
	return strings.TrimSuffix(root, "/") + "/" + rel
}

// lsOutput differs from other listings in printing bare names.
func (w *walker) lsOutput(a arguments, roots []reach.Access) output {
	var lines []string
	for _, root := range slices.DeleteFunc(slices.Clone(roots), isMissing) {
		if a.named("-d") || root.Sweep == nil || !reach.IsDir(root.Path) && reach.Pinned(root.Path) {
			lines = append(lines, root.Typed)
			continue
		}
		for _, name := range w.names(root, func(e reach.Entry) bool { return e.Rel != "" }) {
			lines = append(lines, path.Base(name))
		}
	}
	return linesOf(lines)
}

// matchingLines is grep as a filter on a list of names.
func matchingLines(name string, p *Program, a arguments, input output) output {
	patterns, _ := a.split(p)
	understood := []string{"-v", "--invert-match", "-i", "--ignore-case", "-E", "-F", "-e", "-z", "-a"}
	if slices.ContainsFunc(a.options, func(o Option) bool { return !slices.Contains(understood, o.Name) }) {
		return output{text: input.blurred()}
	}
	var matchers []matcher
	for _, expr := range patterns {
		if a.named("-F") || name == "fgrep" {
			expr = regexp.QuoteMeta(expr)
		} else if name == "grep" && !a.named("-E") {
			expr = extendedRegexp(expr)
		}
		if a.named("-i", "--ignore-case") {
			expr = "(?i)" + expr
		}
		if strings.ContainsAny(expr, "\n<>") { // several patterns in one, or word boundaries
			expr = reach.Unknown
		}
		matchers = append(matchers, regexpMatcher(expr))
	}
	kept := linesOf(slices.DeleteFunc(input.lines(), func(line string) bool {
		// Some programs print "./" before a name and some do not, so both must agree.
		match, bare := no, no
		for _, m := range matchers {
			match, bare = max(match, m(line)), max(bare, m(strings.TrimPrefix(line, "./")))
		}
		return match == bare && match == truthOf(a.named("-v", "--invert-match"))
	}))
	kept.partial = input.partial
	return kept
}

// extendedRegexp rewrites a basic regular expression, in which ( ) { } | + and ?
// are special only after a backslash.
func extendedRegexp(basic string) string {
	var out strings.Builder
	for i := 0; i < len(basic); i++ {
		escaped := basic[i] == '\\' && i+1 < len(basic)
		if escaped {
			i++
		}
		if escaped != (strings.IndexByte("(){}|+?", basic[i]) >= 0) {
			out.WriteByte('\\')
		}
		out.WriteByte(basic[i])
	}
	return out.String()
}
