package headers

import (
	"errors"
	"path"
	"strings"

	"prevent/engine/code"
	"prevent/engine/source"
)

// read adds what a file sets. After an error it has added what it could.
func (c *config) read(unit *code.Unit) error {
	switch file := unit.File; {
	case file.IsCode():
	case path.Ext(file.Path) == ".json":
		// JSON is an expression, and names headers in the same shapes as code does.
		unit = unit.In(source.NewFile(file.Path+".ts", []byte("export default "+file.Text)))
	case path.Base(file.Path) == "_headers":
		c.readHeadersFile(file.Text)
		return nil
	default:
		return errors.New("not TypeScript, JavaScript, JSON or a _headers file")
	}
	codeReader{c, unit}.read()
	return unit.File.SyntaxError()
}

// readHeadersFile reads the format of Netlify and Cloudflare Pages: a path, then
// lines of "Name: value". A "# comment" or a "! Name" is the name of no header.
func (c *config) readHeadersFile(text string) {
	for i, line := range strings.Split(strings.ReplaceAll(text, "\r", "\n"), "\n") {
		name, value, _ := strings.Cut(line, ":")
		if name = strings.TrimSpace(name); c.canonical(name) != "" && strings.TrimSpace(value) != "" {
			c.addHeader(name, i+1)
			c.addDirectives(value)
		}
	}
}
