package shell

import (
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"

	"prevent/engine/guard/reach"
)

// A visit is find's expression at work on one entry.
type visit struct {
	name   string // as find prints it
	entry  reach.Entry
	taken  []*action // the actions that may run
	pruned bool      // for certain
}

// A test is part of the expression. reached says whether evaluation gets to it.
type test func(v *visit, reached truth) truth

type action struct {
	primary string // -print, -exec…
	argv    []string
}

// findQuery is a parsed find command.
type findQuery struct {
	args               []string // what is left to parse
	depth              int      // of parentheses
	expr               test
	actions            []*action
	minDepth, maxDepth int
	follow, depthFirst bool
}

func (c *call) find(args []string) {
	q := &findQuery{maxDepth: -1}
	for ; len(args) > 0 && slices.Contains([]string{"-H", "-L", "-P", "-E", "-x", "-s", "--"}, args[0]); args = args[1:] {
		q.follow = q.follow || args[0] == "-L"
	}
	n := slices.IndexFunc(args, func(arg string) bool { return strings.HasPrefix(arg, "-") || arg == "(" || arg == "!" })
	if n < 0 {
		n = len(args)
	}
	roots := args[:n]
	if c.seg.Operands = roots; n == 0 {
		roots = []string{"."}
	}
	q.parse(args[n:])
	for _, act := range q.actions {
		for _, root := range roots {
			c.findAction(q, act, root)
		}
	}
}

func (q *findQuery) parse(args []string) {
	q.args = args
	q.expr = q.or()
	if len(q.actions) == 0 {
		tests, implied := q.expr, q.act("-print", nil)
		q.expr = both(tests, implied)
	}
}

func (q *findQuery) next() (arg string) {
	if len(q.args) > 0 {
		arg, q.args = q.args[0], q.args[1:]
	}
	return arg
}

func (q *findQuery) peek(choices ...string) bool {
	return len(q.args) > 0 && slices.Contains(choices, q.args[0])
}

func (q *findQuery) or() test {
	expr := q.and()
	for q.peek("-o", "-or", ",") {
		comma, left, right := q.next() == ",", expr, q.and()
		expr = func(v *visit, reached truth) truth {
			first := left(v, reached)
			if comma {
				return right(v, reached)
			}
			return max(first, right(v, min(reached, first.not())))
		}
	}
	return expr
}

func (q *findQuery) and() test {
	expr := always(yes)
	for len(q.args) > 0 && !q.peek("-o", "-or", ",", ")") {
		expr = both(expr, q.primary())
	}
	return expr
}

func both(left, right test) test {
	return func(v *visit, reached truth) truth {
		first := left(v, reached)
		return min(first, right(v, min(reached, first)))
	}
}

func always(t truth) test { return func(*visit, truth) truth { return t } }

func (q *findQuery) primary() test {
	if q.depth++; q.depth > maxNesting {
		q.args = nil
	}
	defer func() { q.depth-- }()
	switch arg := q.next(); arg {
	case "(":
		inner := q.or()
		q.next()
		return inner
	case "!", "-not":
		inner := q.primary()
		return func(v *visit, reached truth) truth { return inner(v, reached).not() }
	case "-name", "-iname":
		match := fnmatch(q.next(), arg == "-iname")
		return func(v *visit, _ truth) truth { return match(path.Base(v.name)) }
	case "-path", "-ipath", "-wholename", "-iwholename":
		match := fnmatch(q.next(), strings.HasPrefix(arg, "-i"))
		return func(v *visit, _ truth) truth { return match(v.name) }
	case "-type":
		return q.ofType(q.next())
	case "-prune":
		return func(v *visit, reached truth) truth { v.pruned = v.pruned || reached == yes; return yes }
	case "-exec", "-execdir", "-ok", "-okdir":
		return q.act(arg, q.command())
	case "-print", "-print0", "-ls", "-delete":
		q.depthFirst = q.depthFirst || arg == "-delete"
		return q.act(arg, nil)
	case "-printf", "-fprint", "-fprint0", "-fprintf", "-fls":
		q.next()
		return q.act("-printf", nil)
	default:
		return q.setting(arg)
	}
}

// setting reads the primaries that test nothing, and those whose outcome only
// the run would show, such as -mtime. The value of the latter passes as one more.
func (q *findQuery) setting(arg string) test {
	switch arg {
	case "-maxdepth":
		if n, err := strconv.Atoi(q.next()); err == nil {
			q.maxDepth = n
		}
	case "-mindepth":
		q.minDepth, _ = strconv.Atoi(q.next()) // what is no number is no limit
	case "-follow":
		q.follow = true
	case "-depth", "-d":
		q.depthFirst = true
	case "-a", "-and", "-true", "-xdev", "-mount":
	default:
		return always(maybe)
	}
	return always(yes)
}

func (q *findQuery) ofType(letters string) test {
	return func(v *visit, _ truth) truth {
		kind := "f"
		switch {
		case !reach.Pinned(letters) || !reach.Pinned(v.name):
			return maybe
		case v.entry.Dir:
			kind = "d"
		case v.entry.Link && !q.follow:
			kind = "l"
		}
		return truthOf(strings.Contains(letters, kind))
	}
}

func (q *findQuery) command() (argv []string) {
	for len(q.args) > 0 {
		arg := q.next()
		if arg == ";" || arg == "+" && len(argv) > 0 && argv[len(argv)-1] == "{}" {
			break
		}
		argv = append(argv, arg)
	}
	return argv
}

func (q *findQuery) act(primary string, argv []string) test {
	act := &action{primary: primary, argv: argv}
	q.actions = append(q.actions, act)
	return func(v *visit, reached truth) truth {
		if reached != no {
			v.taken = append(v.taken, act)
		}
		if argv != nil {
			return maybe
		}
		return yes
	}
}

// sweep is the descent from root that ends in one action.
func (q *findQuery) sweep(act *action, root string) *reach.Sweep {
	evaluate := func(e reach.Entry) visit {
		v := visit{name: below(root, e.Rel), entry: e}
		depth := 0
		if e.Rel != "" {
			depth = strings.Count(e.Rel, "/") + 1
		}
		if depth >= q.minDepth && (q.maxDepth < 0 || depth <= q.maxDepth) {
			q.expr(&v, yes)
		}
		return v
	}
	return &reach.Sweep{
		Depth:  max(q.maxDepth, 0),
		Follow: q.follow,
		Enter:  func(e reach.Entry) bool { return q.maxDepth != 0 && (q.depthFirst || !evaluate(e).pruned) },
		Keep:   func(e reach.Entry) bool { return slices.Contains(evaluate(e).taken, act) },
	}
}

func (c *call) findAction(q *findQuery, act *action, root string) {
	access := c.at(root)
	access.Sweep = q.sweep(act, root)
	found := sync.OnceValue(func() []string { return c.w.names(access, func(reach.Entry) bool { return true }) })
	switch act.primary {
	case "-delete":
		c.write(below(root, reach.Other), false)
	case "-print", "-print0":
		c.seg.Lists = append(c.seg.Lists, access)
		c.print(func() output { return linesOf(found()) })
	case "-ls", "-printf":
		c.seg.Lists = append(c.seg.Lists, access)
		c.print(func() output { return output{text: linesOf(found()).blurred()} })
	default:
		c.seg.Lists = append(c.seg.Lists, access)
		c.runOnEach(act.argv, "{}", found(), strings.HasSuffix(act.primary, "dir"))
	}
}

// runOnEach walks argv once for each name, put in the place of mark.
func (c *call) runOnEach(argv []string, mark string, names []string, inItsFolder bool) {
	if len(names) == 0 {
		names = []string{"/" + reach.Other} // the rest of the command is judged even so
	}
	for _, name := range names {
		st := c.st
		if inItsFolder {
			st, name = st.in(c.at(path.Dir(name)).Path), "./"+path.Base(name)
		}
		filled := make([]string, len(argv))
		for i, arg := range argv {
			filled[i] = strings.ReplaceAll(arg, mark, name)
		}
		c.spawn(st, filled)
	}
}
