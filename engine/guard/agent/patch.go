package agent

import (
	"cmp"
	"errors"
	"slices"
	"strings"
)

// patch reads Codex's format: a section for each file, whose hunks have context
// but no line numbers.
func (c *Call) patch(in input) error {
	text := cmp.Or(in.Patch, in.PatchInput, in.Command.last())
	if text == "" {
		return errNoCommand
	}
	lines := strings.Split(unixLines(text), "\n")
	for len(lines) > 0 {
		kind, path, _ := strings.Cut(strings.TrimSpace(lines[0]), " File: ")
		end := 1 + slices.IndexFunc(lines[1:], startsSection)
		if end == 0 {
			end = len(lines)
		}
		body := lines[1:end]
		switch lines = lines[end:]; kind {
		case "*** Add":
			c.Edits = append(c.Edits, Edit{Path: path, Apply: func(string) (string, error) { return applyHunks("", body) }})
		case "*** Delete":
			c.Edits = append(c.Edits, Edit{Path: path, Delete: true})
		case "*** Update":
			c.Edits = append(c.Edits, update(path, body))
		}
	}
	if len(c.Edits) == 0 {
		return errors.New("the patch names no file")
	}
	return nil
}

func startsSection(line string) bool {
	return slices.ContainsFunc([]string{"*** Add File: ", "*** Delete File: ", "*** Update File: ", "*** End Patch"}, func(header string) bool {
		return strings.HasPrefix(line, header)
	})
}

func update(path string, body []string) Edit {
	e := Edit{Path: path, Reads: true}
	if len(body) > 0 && strings.HasPrefix(body[0], "*** Move to: ") {
		e.MoveTo, body = strings.TrimSpace(strings.TrimPrefix(body[0], "*** Move to: ")), body[1:]
	}
	e.Apply = func(old string) (string, error) { return applyHunks(old, body) }
	return e
}

type hunk struct {
	anchor   string // a line somewhere above the change
	old, new []string
	atEnd    bool
}

func parseHunks(body []string) []*hunk {
	h := &hunk{}
	hunks := []*hunk{h}
	for len(body) > 0 && body[len(body)-1] == "" {
		body = body[:len(body)-1]
	}
	for _, line := range body {
		switch {
		case strings.HasPrefix(line, "@@"):
			h = &hunk{anchor: strings.TrimSpace(line[2:])}
			hunks = append(hunks, h)
		case strings.HasPrefix(line, "*** End of File"):
			h.atEnd = true
		case strings.HasPrefix(line, "+"):
			h.new = append(h.new, line[1:])
		case strings.HasPrefix(line, "-"):
			h.old = append(h.old, line[1:])
		default:
			line = strings.TrimPrefix(line, " ")
			h.old, h.new = append(h.old, line), append(h.new, line)
		}
	}
	return hunks
}

func applyHunks(text string, body []string) (string, error) {
	var lines []string
	if text != "" {
		lines = strings.Split(strings.TrimSuffix(text, "\n"), "\n")
	}
	next := 0
	for _, h := range parseHunks(body) {
		if h.anchor != "" {
			next = max(next, locate(lines, []string{h.anchor}, next))
		}
		if len(h.old) == 0 { // with no context, lines go at the end
			lines = append(lines, h.new...)
			continue
		}
		if h.atEnd {
			next = len(lines) - len(h.old)
		}
		at := locate(lines, h.old, next)
		if at < 0 {
			return "", ErrNoMatch
		}
		lines, next = slices.Replace(lines, at, at+len(h.old), h.new...), at+len(h.new)
	}
	return strings.Join(lines, "\n") + "\n", nil
}
