package source

import "strings"

// skim is the names that a file's lines begin by declaring and exporting, found without parsing it.
type skim map[string]bool

// DeclaresExport reports, without parsing, whether a line of the file begins by declaring and exporting a name.
func (f *File) DeclaresExport(name string) bool { return Derived(f, skimExports)[name] }

func skimExports(f *File) skim {
	names, inComment := skim{}, false
	for line := range strings.Lines(f.Text) {
		if rest, exported := strings.CutPrefix(line, "export "); exported && !inComment {
			for _, keyword := range []string{"const ", "function ", "async function ", "class "} {
				if declared, ok := strings.CutPrefix(rest, keyword); ok {
					names[declared[:max(0, strings.IndexAny(declared, " (<:="))]] = true
				}
			}
		}
		if strings.IndexByte(line, '*') >= 0 {
			if opened, closed := strings.LastIndex(line, "/*"), strings.LastIndex(line, "*/"); opened != closed {
				inComment = opened > closed
			}
		}
	}
	delete(names, "")
	return names
}

type passesOn bool

// mayPassOn reports, without parsing, whether the file may export another module entire.
func (f *File) mayPassOn() bool {
	return bool(Derived(f, func(f *File) passesOn {
		// A search is quickest for text that starts with a rare letter.
		hasStar := strings.IndexByte(f.Text, '*') >= 0
		return passesOn(hasStar && (strings.Contains(f.Text, "export *") || strings.Contains(f.Text, "export*")) || strings.Contains(f.Text, "quire("))
	}))
}
