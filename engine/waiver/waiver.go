// Package waiver reads the comments that let a finding through. Each
// has the form "prevent-allow <detector-id> [until=YYYY-MM-DD]: <reason>".
package waiver

import (
	"path"
	"strings"
	"unicode"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/contract"
	"prevent/engine/source"
)

// Mark starts a waiver.
const Mark = "prevent-allow"

// Comment is one waiver in a file.
type Comment struct {
	contract.Waiver

	Detector string
	// Line is the comment's, and Covers the one that it waives: its own if it shares it with code, else the next that has code.
	Line, Covers int
	// Fault says why the comment waives nothing; it is empty for one that is well formed.
	Fault string
}

// Expired reports whether today, as YYYY-MM-DD, is past the waiver's last day.
func Expired(w contract.Waiver, today string) bool { return w.Until != "" && w.Until < today }

// Find returns a file's waivers, in order.
func Find(file *source.File) []Comment {
	var comments []Comment
	for at := 0; ; at += len(Mark) {
		next := strings.Index(file.Text[at:], Mark)
		if next < 0 {
			return comments
		}
		at += next
		line := file.Line(at)
		start, end := file.LineSpan(line)
		before, opensComment := cutOpener(file.Text[start:at], file.Path)
		rest := file.Text[at+len(Mark) : end]
		if !opensComment || strings.IndexFunc(rest+" ", endsMark) != 0 || inLiteral(file, at) {
			continue
		}
		comment, after := parse(rest)
		comment.Line, comment.Covers = line, line
		if strings.Trim(before+after, " \t{}") == "" {
			comment.Covers = nextCodeLine(file, line)
		}
		comments = append(comments, comment)
	}
}

func endsMark(r rune) bool { return r == ':' || unicode.IsSpace(r) }

var openers = []string{"<!--", "/**", "/*", "//", "--", "#", ";", "*"}

// cutOpener returns what stands before the comment's opener, if text ends in one.
func cutOpener(text, name string) (before string, ok bool) {
	text = strings.TrimRightFunc(text, unicode.IsSpace)
	for _, opener := range openers {
		// In prose, only an HTML comment is a comment, and not one that is quoted as code.
		if before, ok = strings.CutSuffix(text, opener); isProse(name) {
			return before, ok && !strings.HasSuffix(before, "`")
		} else if ok {
			return before, true
		}
	}
	return "", false
}

func isProse(name string) bool { return strings.HasPrefix(path.Ext(name), ".md") }

// inLiteral reports whether an offset in code is part of a token, such as a string, and so no comment.
func inLiteral(file *source.File, offset int) bool {
	node := file.NodeAt(offset, offset+1)
	if node == nil {
		return false
	}
	switch node.Kind {
	case tsgo.KindStringLiteral, tsgo.KindNoSubstitutionTemplateLiteral, tsgo.KindTemplateHead, tsgo.KindTemplateMiddle,
		tsgo.KindTemplateTail, tsgo.KindJsxText, tsgo.KindRegularExpressionLiteral:
		return offset >= file.Start(node)
	default:
		return false
	}
}

// parse reads what follows the mark, and returns also what follows the comment on its line.
func parse(text string) (comment Comment, after string) {
	for _, closer := range []string{"*/", "-->"} {
		if inside, rest, closed := strings.Cut(text, closer); closed {
			text, after = inside, rest
		}
	}
	head, reason, _ := strings.Cut(text, ":")
	comment.Reason = strings.TrimSpace(reason)
	words := strings.Fields(head)
	if len(words) == 0 {
		comment.Fault = "names no detector"
		return comment, after
	}
	comment.Detector = words[0]
	if comment.Reason == "" {
		comment.Fault = "gives no reason"
		return comment, after
	}
	for _, word := range words[1:] {
		date, ok := strings.CutPrefix(strings.Trim(word, "[]"), "until=")
		if !ok || !IsDate(date) {
			comment.Fault = "has something other than until=YYYY-MM-DD before its colon"
		} else {
			comment.Until = date
		}
	}
	return comment, after
}

// nextCodeLine skips the comments directly below a line, so that waivers can be stacked and reasons can run on.
func nextCodeLine(file *source.File, line int) int {
	for line++; ; line++ {
		text := strings.TrimLeft(file.LineText(line), " \t")
		isComment := strings.HasPrefix(text, "//") || strings.HasPrefix(text, "*") && !isProse(file.Path)
		if before, _, found := strings.Cut(text, Mark); found {
			code, opens := cutOpener(before, file.Path)
			isComment = isComment || opens && strings.Trim(code, "{") == ""
		}
		if !isComment {
			return line
		}
	}
}
