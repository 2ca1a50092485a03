package shell

import (
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"
)

// redirect notes what the redirections open, and reroutes the call's pipes. The
// function that it returns stores the output, once there is some.
func (c *call) redirect(redirs []*syntax.Redirect) (closeFiles func()) {
	closeFiles = func() {}
	for _, r := range redirs {
		x := c.w.expander(c.st, c.pipes)
		switch r.Op {
		case syntax.Hdoc, syntax.DashHdoc:
			c.in = known(x.hereDocument(r))
		case syntax.WordHdoc:
			c.in = known(x.literal(r.Word) + "\n")
		case syntax.RdrIn, syntax.RdrInOut:
			for _, name := range x.fields(r.Word) {
				c.read(name, nil)
				if r.Op == syntax.RdrInOut {
					c.write(name, false)
				}
				if c.in = c.contents(name); name == "/dev/null" {
					c.in = nil // a search then takes the working folder, as from a terminal
				}
			}
		case syntax.DplIn:
			x.substitutions(r.Word)
			c.in = unknownStream
		default:
			for _, name := range x.fields(r.Word) {
				if r.Op == syntax.DplOut && strings.Trim(name, "0123456789-") == "" {
					continue
				}
				c.write(name, false)
				if r.N == nil || r.N.Value == "1" {
					closeFiles = c.divert(name, r.Op == syntax.AppOut || r.Op == syntax.AppAll)
				}
			}
		}
	}
	return closeFiles
}

// divert sends the output to a file, so that a later `sh FILE` can be followed.
func (c *call) divert(name string, appending bool) (closeFile func()) {
	out, path := new([]stream), c.at(name).Path
	if appending {
		*out = append(*out, c.existing(path))
	}
	c.out = out
	return func() {
		if path != "/dev/null" {
			c.w.files[path] = concat(*out)
		}
	}
}

func (x *expander) hereDocument(r *syntax.Redirect) string {
	if r.Hdoc == nil {
		return ""
	}
	if delimiter := r.Word.Lit(); delimiter == "" || strings.Contains(delimiter, `\`) {
		return r.Hdoc.Lit() // a quoted delimiter turns expansion off
	}
	return x.single(r.Hdoc, expand.Document)
}
