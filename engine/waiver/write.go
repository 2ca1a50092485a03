package waiver

import (
	"errors"
	"fmt"
	"path"
	"reflect"
	"slices"
	"strings"

	tsgo "github.com/microsoft/typescript-go/prevent"
	"gopkg.in/yaml.v3"

	"prevent/engine/contract"
	"prevent/engine/source"
)

// ErrNoComment says that no comment can stand above a line without changing what the file means.
var ErrNoComment = errors.New("no comment can stand there")

// CommentAbove returns the line, indented and with no line end, that waives a
// detector's findings at a line of a file when it is inserted above it.
func CommentAbove(file *source.File, line int, detector string, w contract.Waiver) (string, error) {
	if strings.ContainsAny(w.Reason, "\r\n\u2028\u2029") || strings.Contains(w.Reason, "*/") || strings.Contains(w.Reason, "-->") {
		return "", errors.New("a reason is one line, with no */ or --> in it")
	}
	start, end := file.LineSpan(line)
	text := file.Text[start:end]
	code := strings.TrimLeft(text, " \t")
	if code == "" || line == 1 && strings.HasPrefix(text, "#!") {
		return "", ErrNoComment
	}
	form := commentForm(file, start, end-len(code))
	if form == "" {
		return "", ErrNoComment
	}
	head := Mark + " " + detector
	if w.Until != "" {
		head += " until=" + w.Until
	}
	comment := text[:len(text)-len(code)] + fmt.Sprintf(form, head+": "+w.Reason)
	changed := source.NewFile(file.Path, []byte(file.Text[:start]+comment+"\n"+file.Text[start:]))
	works := slices.ContainsFunc(Find(changed), func(c Comment) bool { return c.Line == line && c.Covers == line+1 })
	if !works || isYAML(file.Path) && !sameYAML(file.Text, changed.Text) {
		return "", ErrNoComment
	}
	return comment, nil
}

const (
	slashForm  = "// %s"
	blockForm  = "/* %s */"
	hashForm   = "# %s"
	markupForm = "<!-- %s -->"
)

// commentForm returns the form of a comment above the line that begins at start and has its first code at first, or "".
func commentForm(file *source.File, start, first int) string {
	before, name := file.Text[:start], strings.ToLower(path.Base(file.Path))
	isOpen := func(opener, closer string) bool {
		return strings.LastIndex(before, opener) > strings.LastIndex(before, closer)
	}
	switch extension := path.Ext(name); {
	case strings.HasSuffix(before, "\\\n"):
		return ""
	case file.IsComponent():
		switch {
		case isOpen("<script", "</script") && strings.Count(before[strings.LastIndex(before, "<script"):], "`")%2 == 0:
			return slashForm
		case file.Text[first] == '<' && !isOpen("<script", "</script") && !isOpen("<!--", "-->"):
			return markupForm
		}
	case file.IsCode():
		return codeForm(file, start, first)
	case extension == ".md" && strings.Count("\n"+before, "\n```")%2 == 0:
		return markupForm
	case slices.Contains([]string{".css", ".scss", ".less"}, extension) && !isOpen("/*", "*/"):
		return blockForm
	case isYAML(name):
		return hashForm
	case strings.HasPrefix(name, ".env") || strings.HasPrefix(name, "dockerfile") ||
		slices.Contains([]string{".env", ".sh", ".bash", ".toml", ".ini", ".conf", ".properties", ".npmrc"}, extension):
		// A quoted value or a here-document may run over several lines.
		if strings.Count(before, `"`)%2 == 0 && !strings.Contains(before, "<<") {
			return hashForm
		}
	}
	return ""
}

func codeForm(file *source.File, start, first int) string {
	if start == 0 {
		return slashForm
	}
	// The line break above belongs to whatever the comment would be put in.
	node := file.NodeAt(start-1, start)
	switch {
	case node == nil:
	case node.Kind == tsgo.KindJsxText:
		// Words on both sides are joined by a space, which a comment between them would drop.
		if first < node.End() && strings.TrimSpace(file.Text[node.Pos():start]) != "" {
			return ""
		}
		return "{" + blockForm + "}"
	case inLiteral(file, start-1):
		return ""
	}
	return slashForm
}

func isYAML(name string) bool { return path.Ext(name) == ".yaml" || path.Ext(name) == ".yml" }

// sameYAML tells a comment from a new line of a block scalar.
func sameYAML(a, b string) bool {
	documents := func(text string) (all []any) {
		for decoder := yaml.NewDecoder(strings.NewReader(text)); ; {
			var document any
			if decoder.Decode(&document) != nil {
				return all
			}
			all = append(all, document)
		}
	}
	return reflect.DeepEqual(documents(a), documents(b))
}
