package rewrite

import (
	"encoding/json"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	tsgo "github.com/microsoft/typescript-go/prevent"
	"gopkg.in/yaml.v3"

	"prevent/engine/plumbing/yamlfile"
	"prevent/engine/source"
)

// hole stands for a value in the text of a spliced string.
const hole = "\x00"

// spliced is a string that is put together from text and values, with a hole for each value.
type spliced struct {
	text   string
	values []*tsgo.Node
}

// readSpliced is false for text that holds a hole of its own.
func (d *draft) readSpliced(node *tsgo.Node) (s spliced, ok bool) {
	if node == nil {
		return s, false
	}
	for _, piece := range d.unit.Operands(node) {
		if s.text += piece.Text; piece.Value.Node != nil {
			s.text, s.values = s.text+hole, append(s.values, piece.Value.Node)
		}
	}
	return s, strings.Count(s.text, hole) == len(s.values)
}

// take returns the code of the next value.
func (s *spliced) take(file *source.File) string {
	next := s.values[0]
	s.values = s.values[1:]
	return file.TextOf(next)
}

// stringOf writes a part of the text as an expression, taking a value for each of its holes.
func (s *spliced) stringOf(file *source.File, part string) string {
	if part == hole {
		return "String(" + s.take(file) + ")"
	}
	var code []string
	for range strings.Count(part, hole) {
		code = append(code, s.take(file))
	}
	if code == nil && !strings.Contains(part, "\n") {
		var quoted strings.Builder
		encoder := json.NewEncoder(&quoted)
		encoder.SetEscapeHTML(false)
		_ = encoder.Encode(part) // a string always encodes
		return strings.TrimSpace(quoted.String())
	}
	return templateOf(part, code)
}

func templateOf(text string, code []string) string {
	parts := strings.Split(strings.NewReplacer(`\`, `\\`, "`", "\\`", "${", `\${`, "\r", `\r`).Replace(text), hole)
	for i, expression := range code {
		parts[i] += "${" + expression + "}"
	}
	return "`" + strings.Join(parts, "") + "`"
}

var grammar = sync.OnceValue(func() (g struct{ shellWord, shellQuoted, sqlToken, sqlValue, sqlTyped *regexp.Regexp }) {
	// Outside quotes, only characters that mean nothing to a shell; within double quotes, none that expands.
	g.shellWord = regexp.MustCompile(`(?:[\w@+=:,./\x00-]|'[^']*'|"[^"$\\\x60]*")+`)
	g.shellQuoted = regexp.MustCompile(`'[^']*'|"[^"]*"`)
	// A string, a quoted name, a value outside quotes, or what a statement must not hold.
	g.sqlToken = regexp.MustCompile(`'(?:[^'\\]|'')*'|"[^"\x00]*"|\x60[^\x60\x00]*\x60|[\w.]*\x00[\w.\x00]*|--|/\*|;\s*\S|['"\x60?$\\#]`)
	g.sqlValue = regexp.MustCompile(`(?is)([=<>]|\b(i?like|limit|offset)|\bvalues\s*\(([^()]*,)?)\s*$`)
	g.sqlTyped = regexp.MustCompile(`(?i)\b(limit|offset)\s*$`)
	return g
})

// splitCommand sets $PROGRAM and $ARGUMENTS from a command line that needs no shell, and whose program is a constant.
func (d *draft) splitCommand(node *tsgo.Node) bool {
	command, ok := d.readSpliced(node)
	words := grammar().shellWord.FindAllString(command.text, -1)
	if !ok || len(words) == 0 || strings.Trim(grammar().shellWord.ReplaceAllString(command.text, ""), " \t") != "" || strings.ContainsAny(words[0], hole+"=") {
		return false
	}
	for i, word := range words {
		words[i] = command.stringOf(d.file, grammar().shellQuoted.ReplaceAllStringFunc(word, func(quoted string) string { return quoted[1 : len(quoted)-1] }))
	}
	d.words["$PROGRAM"], d.words["$ARGUMENTS"] = words[0], "["+strings.Join(words[1:], ", ")+"]"
	return true
}

// sqlSplit says how a library takes the values of a statement.
type sqlSplit struct {
	// From names the capture that holds the statement.
	From string `yaml:"from"`
	// Placeholder is "?", "$1" for numbered ones, or "tag" for a tagged template.
	Placeholder string `yaml:"placeholder"`
	// Numbers matches the code of a value that may stand outside quotes. Any other could be a piece of SQL.
	Numbers string `yaml:"numbers"`

	numbers *regexp.Regexp
}

func (s *sqlSplit) UnmarshalYAML(node *yaml.Node) (err error) {
	type fields sqlSplit
	if err = yamlfile.Decode(node, (*fields)(s)); err != nil {
		return err
	}
	if known := []string{"?", "$1", "tag"}; !slices.Contains(known, s.Placeholder) {
		return yamlfile.Errorf(node, "%s", yamlfile.Unknown("placeholder", s.Placeholder, known))
	}
	if s.numbers, err = regexp.Compile(s.Numbers); err != nil {
		return yamlfile.Errorf(node, "%v", err)
	}
	return nil
}

// splitSQL sets $STATEMENT and $VALUES from one statement with no placeholders, in which every hole is a value.
func (d *draft) splitSQL(how *sqlSplit) bool {
	sql, ok := d.readSpliced(d.captures[how.From].Node)
	if !ok || len(sql.values) == 0 {
		return false
	}
	var statement string
	var values []string
	done := 0
	for _, span := range grammar().sqlToken.FindAllStringIndex(sql.text, -1) {
		token := sql.text[span[0]:span[1]]
		statement, done = statement+sql.text[done:span[0]], span[1]
		quoted := len(token) > 1 && strings.ContainsAny(token[:1], "'\"`")
		switch {
		case quoted && !strings.Contains(token, hole):
			statement += token
			continue
		case !grammar().sqlValue.MatchString(statement):
			return false
		case quoted:
			values = append(values, sql.stringOf(d.file, strings.ReplaceAll(token[1:len(token)-1], "''", "'")))
		case token != hole || how.Numbers == "" || !how.numbers.MatchString(d.file.TextOf(sql.values[0])):
			return false
		case how.Placeholder == "tag" || grammar().sqlTyped.MatchString(statement):
			values = append(values, "Number("+sql.take(d.file)+")")
		default: // as text, a long id keeps all its digits
			values = append(values, sql.stringOf(d.file, hole))
		}
		statement += map[string]string{"?": "?", "$1": "$" + strconv.Itoa(len(values)), "tag": hole}[how.Placeholder]
	}
	statement += sql.text[done:]
	if d.words["$VALUES"] = "[" + strings.Join(values, ", ") + "]"; how.Placeholder == "tag" {
		d.words["$STATEMENT"] = templateOf(statement, values)
	} else {
		d.words["$STATEMENT"] = sql.stringOf(d.file, statement)
	}
	return true
}
