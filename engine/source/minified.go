package source

import "strings"

// IsMinified reports whether most of a file is code in lines that nobody would write. A long line of data is not.
func (f *File) IsMinified() bool {
	const longLine, minFunctions = 1000, 20
	packed, functions := 0, 0
	for line := range strings.Lines(f.Text) {
		if len(line) > longLine {
			packed += len(line)
			functions += strings.Count(line, "function") + strings.Count(line, "=>")
		}
	}
	return packed > len(f.Text)/2 && functions >= minFunctions
}
