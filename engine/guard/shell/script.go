package shell

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"prevent/engine/guard/reach"
)

// interpret walks a program that runs code: from an option, a file or its input.
// Scripts already on disk are not followed; they are the project's own tools.
func (c *call) interpret(p *Program, a arguments) {
	operands := a.operands
	switch {
	case a.has(roleShell):
		for _, source := range a.values(roleShell) {
			_, rest := a.split(p)
			c.runScript(source+" "+strings.Join(rest, " "), c.st.child(nil))
		}
	case p.Operands == useWords:
		if c.seg.Program == "trap" {
			operands = operands[:min(1, len(operands))]
		}
		c.runScript(strings.Join(operands, " "), c.st)
	case p.Operands == useShell && a.named("-c") && len(operands) > 0:
		c.runScript(operands[0], c.st.child(operands[min(2, len(operands)):]))
	case p.Operands == useShell:
		if source, args, ok := c.scriptFile(a); ok {
			c.runScript(source, c.st.child(args))
		}
	case a.has(roleCode):
		c.scanCode(strings.Join(a.values(roleCode), "\n"))
		c.scriptArguments(a, operands)
	default:
		if source, args, ok := c.scriptFile(a); ok {
			c.scanCode(source)
			c.scriptArguments(a, args)
		}
	}
}

// scriptFile returns the script that an interpreter is given, if the command
// itself supplies its text.
func (c *call) scriptFile(a arguments) (source string, args []string, ok bool) {
	name, args := "-", a.operands
	if len(args) > 0 && !a.named("-s", "-m") {
		name, args = args[0], args[1:]
	}
	if text := c.written(name); text != nil && !a.named("-m") {
		return text().text, args, true
	}
	c.guess(a.operands...)
	c.print(unknownStream)
	return "", nil, false
}

// scriptArguments notes what inline code is handed, on its command line or input.
func (c *call) scriptArguments(a arguments, args []string) {
	c.guess(args...)
	for _, name := range args {
		if a.has(roleEdit) {
			c.write(name, false)
		}
	}
	if a.has(roleCode) && c.in != nil && !c.w.Scope.Empty() {
		for _, line := range c.in().lines() {
			if reach.Pinned(line) && strings.Contains(line, "/") {
				c.guess(line)
			}
		}
	}
	c.print(unknownStream)
}

func (c *call) runScript(source string, st *state) flow {
	if strings.Contains(source, reach.Unknown) {
		c.seg.Opaque = true
	}
	return c.w.script(source, st, c.pipes)
}

// runFile walks an executable that the command wrote earlier.
func (c *call) runFile(source string, args []string) {
	first, _, _ := strings.Cut(source, "\n")
	if strings.HasPrefix(first, "#!") && !strings.HasSuffix(strings.TrimSpace(first), "sh") {
		c.scanCode(source)
		c.guess(args...)
		return
	}
	c.runScript(source, c.st.child(args))
}

type codePatterns struct{ token, placeholder, ignored, joined, walks, spawns, spawnsList, writes *regexp.Regexp }

var inCode = sync.OnceValue(func() codePatterns {
	return codePatterns{
		token:       regexp.MustCompile("[^\\s'\"`(),;<>|=:\\[\\]\\\\]+"),
		placeholder: regexp.MustCompile(`[$#]?\{[\w.\[\]]*\}|%s`),
		joined:      regexp.MustCompile(`['"]\s*\+\s*['"]`),
		spawnsList:  regexp.MustCompile(`(?:run|call|check_output|Popen)\s*\(\s*\[([^\]]*)\]`),
		// Whole-line comments, and strings that are keys.
		ignored: regexp.MustCompile(`(?m)^\s*(?:#|//).*|[\w)\]]\[\s*['"][\w-]+['"]\s*\]|['"][\w-]+['"]\s*:|\.get\(\s*['"][\w-]+['"]`),
		walks:   regexp.MustCompile(`(?i)walk|rglob|recursive|copytree|File::Find|Find\.find`),
		spawns:  regexp.MustCompile(`(?:system|popen|exec|execSync|getoutput|check_output|run|call)\s*\(?\s*(?:"((?:[^"\\]|\\.)*)"|'([^']*)')`),
		writes:  regexp.MustCompile(`(?i)write|append|unlink|remove|rename|chmod|truncate|rmtree|rmSync|['"](?:[wa]b?|>.*)['"]`),
	}
})

// scanCode looks for paths in code of any language. It cannot tell what the
// code does with one, so each counts as read.
func (c *call) scanCode(source string) {
	mentioned := func(word string) bool { return strings.Contains(source, word) }
	if c.w.Scope.Empty() && !slices.ContainsFunc([]string{"commit", "hook", ".git", "husky", "settings", ".prevent"}, mentioned) {
		return // with no seal, only the gate and its hooks are at stake
	}
	re := inCode()
	c.spawnedByCode(source)
	walks, writes := re.walks.MatchString(source), re.writes.MatchString(source)
	source = re.placeholder.ReplaceAllString(re.ignored.ReplaceAllString(re.joined.ReplaceAllString(source, ""), " "), reach.Unknown)
	seen := map[string]bool{}
	for _, at := range re.token.FindAllStringIndex(source, -1) {
		token := source[at[0]:at[1]]
		quoted := at[0] > 0 && at[1] < len(source) && isQuote(source[at[0]-1]) && (isQuote(source[at[1]]) || source[at[1]] == '\\')
		if seen[token] || !pathLike(token, quoted, walks) {
			continue
		}
		seen[token] = true
		if writes && quoted {
			c.write(token, false)
		}
		// A module may be named without its extension.
		for _, extension := range []string{".json", ".js", ".cjs", ".mjs", ".ts"} {
			if quoted && (mentioned("require") || mentioned("import")) && !isMissing(c.at(token+extension)) {
				c.guess(token + extension)
			}
		}
		switch {
		case walks && strings.HasPrefix(token, "*"):
			c.read("**/"+token, nil)
		case strings.Contains(token, "*") && quoted:
			c.read(token, nil)
		default:
			c.seg.Reads = append(c.seg.Reads, c.accesses(token, &reach.Sweep{}, !walks || !quoted || !reach.Pinned(token))...)
		}
	}
}

// spawnedByCode walks the commands that code hands to a shell or starts.
func (c *call) spawnedByCode(source string) {
	var commands []string
	for _, match := range inCode().spawns.FindAllStringSubmatch(source, -1) {
		commands = append(commands, match[1]+match[2])
	}
	for _, match := range inCode().spawnsList.FindAllStringSubmatch(source, -1) {
		commands = append(commands, strings.NewReplacer(",", " ", "\n", " ").Replace(match[1]))
	}
	for _, command := range commands {
		if _, err := parse(command); err == nil && strings.Contains(command, " ") {
			c.w.script(command, c.st.child(nil), c.pipes)
		}
	}
}

func isQuote(b byte) bool { return b == '"' || b == '\'' || b == '`' }

// pathLike spares identifiers, operators and comment marks.
func pathLike(token string, quoted, walks bool) bool {
	if strings.Trim(token, "/.*?{}"+reach.Unknown+reach.Other) == "" {
		return quoted && (walks && token != "/" && reach.Pinned(token) || strings.Contains(token, "*/"))
	}
	return quoted || strings.ContainsAny(token, "/.")
}
