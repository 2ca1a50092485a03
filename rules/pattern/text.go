package pattern

import "slices"

// isText reports whether a clause finds its own places, by a regular expression that it starts with.
func isText(c clause) bool {
	switch c := c.(type) {
	case *regex:
		return c.subject == theContent
	case anyOf:
		return !slices.ContainsFunc(c, func(alternative clause) bool { return !isText(alternative) })
	case allOf:
		return isText(c[0]) && !isCode(c)
	}
	return false
}

// isCode reports whether a clause names a kind of node, in any of its alternatives.
func isCode(c clause) bool {
	switch c := c.(type) {
	case *snippet, kindOf, *reference:
		return true
	case anyOf:
		return slices.ContainsFunc(c, isCode)
	case allOf:
		return slices.ContainsFunc(c, isCode)
	}
	return false
}

// find calls found at each place where a text clause holds.
func (s *search) find(c clause, found func(Value) bool) {
	switch c := c.(type) {
	case anyOf:
		for _, alternative := range c {
			s.find(alternative, found)
		}
	case allOf:
		if first, ok := c[0].(*regex); (!ok || first.possible(s.text)) && !slices.ContainsFunc(c, s.isOtherPath) {
			s.find(c[0], func(at Value) bool { return c[1:].match(s, at, func() bool { return found(at) }) })
		}
	case *regex:
		re, err := c.parsed()
		if err != nil {
			s.fail(err)
			return
		}
		for _, offsets := range re.All(s.text) {
			if at := (Value{text: s.file.Text[offsets[0]:offsets[1]], start: offsets[0]}); at.text != "" && s.step() {
				s.bindGroups(re.Names(), offsets, s.file.Text, 0, func() bool { return found(at) })
			}
		}
	}
}

func (s *search) isOtherPath(c clause) bool {
	path, ok := c.(onPath)
	return ok && !path.match(s, Value{}, done)
}
