package agent

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"unicode"
)

// An Edit is a change to one file.
type Edit struct {
	Path   string
	MoveTo string
	Delete bool
	// Reads is set if the result depends on the old text, which the agent is
	// then shown.
	Reads bool
	// Apply gives the new text from the old, which has LF line endings. It is nil
	// where the payload does not say.
	Apply func(old string) (string, error)
}

// ErrNoMatch means that the text to be replaced is not in the file.
var ErrNoMatch = errors.New("the text to replace is not in the file")

type replacement struct {
	Old           *string `json:"old_string"`
	New           string  `json:"new_string"`
	OldStr        *string `json:"old_str"`
	NewStr        string  `json:"new_str"`
	ReplaceAll    bool    `json:"replace_all"`
	AllowMultiple bool    `json:"allow_multiple"`
}

func (c *Call) edit(in input) error {
	for _, one := range in.Replacements {
		if err := c.edit(one); err != nil {
			return err
		}
	}
	e := Edit{Path: in.file()}
	if in.Old, in.New = cmp.Or(in.Old, in.OldStr), cmp.Or(in.New, in.NewStr); in.Old != nil {
		in.Edits = append(in.Edits, in.replacement)
	}
	in.Content = cmp.Or(in.Content, in.Contents, in.FileText)
	switch {
	case in.Replacements != nil:
		return nil
	case e.Path == "" && in.Patch+in.PatchInput != "": // Copilot reports a patch as Edit
		return c.patch(in)
	case in.Command.last() == "view":
		return c.readFile(in)
	case e.Path == "":
		return errNoFile
	case c.Tool == "Delete":
		e.Delete = true
	case c.Tool == "NotebookEdit" || in.Code != nil || in.Command.last() == "insert":
		e.Reads = true
	case in.Content != nil:
		e.Apply = func(string) (string, error) { return *in.Content, nil }
	case len(in.Edits) > 0:
		e.Reads, e.Apply = true, func(old string) (string, error) { return replaceEach(old, in.Edits) }
	default:
		return errors.New("tool_input has neither content nor old_string")
	}
	c.Edits = append(c.Edits, e)
	return nil
}

func unixLines(text string) string { return strings.ReplaceAll(text, "\r\n", "\n") }

func replaceEach(text string, edits []replacement) (string, error) {
	for _, r := range edits {
		if r.Old == nil {
			return "", ErrNoMatch
		}
		old, replacing := unixLines(*r.Old), unixLines(r.New)
		switch {
		case old == "": // this is how the tools create a file
			text = replacing + text
		case !strings.Contains(text, old):
			// Some agents forgive wrong spaces, quotes and dashes.
			if at := indexPlain(text, old); at != nil {
				text = text[:min(at[0], len(text))] + replacing + text[min(at[1], len(text)):]
				continue
			}
			lines := strings.Split(text, "\n")
			wanted := strings.Split(strings.TrimSuffix(old, "\n"), "\n")
			at := locate(lines, wanted, 0)
			if at < 0 {
				return "", ErrNoMatch
			}
			text = strings.Join(slices.Replace(lines, at, at+len(wanted), strings.TrimSuffix(replacing, "\n")), "\n")
		case r.ReplaceAll || r.AllowMultiple:
			text = strings.ReplaceAll(text, old, replacing)
		default:
			text = strings.Replace(text, old, replacing, 1)
		}
	}
	return text, nil
}

// plain gives the ASCII form of a typographic quote, dash or space.
func plain(r rune) rune {
	switch {
	case strings.ContainsRune("‘’‚‛", r):
		return '\''
	case strings.ContainsRune("“”„‟", r):
		return '"'
	case unicode.Is(unicode.Pd, r) || r == '−':
		return '-'
	case unicode.Is(unicode.Zs, r):
		return ' '
	}
	return r
}

// indexPlain returns the span of text that is part in its plain form, or nil.
func indexPlain(text, part string) []int {
	before, _, found := strings.Cut(strings.Map(plain, text), strings.Map(plain, part))
	if !found {
		return nil
	}
	runes, start := []rune(text), len([]rune(before))
	return []int{len(string(runes[:start])), len(string(runes[:start+len([]rune(part))]))}
}

// locate finds wanted among lines, from start on: exactly if it can, and else
// ignoring spaces and the style of quotes and dashes. It returns -1 if it is not there.
func locate(lines, wanted []string, start int) int {
	exact := func(a, b string) bool { return a == b }
	loose := func(a, b string) bool {
		return slices.Equal(strings.Fields(strings.Map(plain, a)), strings.Fields(strings.Map(plain, b)))
	}
	for _, same := range []func(a, b string) bool{exact, loose} {
		for i := max(start, 0); i+len(wanted) <= len(lines); i++ {
			if slices.EqualFunc(lines[i:i+len(wanted)], wanted, same) {
				return i
			}
		}
	}
	return -1
}
