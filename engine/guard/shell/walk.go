package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"prevent/engine/guard/reach"
)

// pipes are a statement's standard input, nil for a terminal, and the list that
// collects its output.
type pipes struct {
	in  stream
	out *[]stream
}

func (p pipes) print(s stream) { *p.out = append(*p.out, s) }

func (w *walker) stmts(stmts []*syntax.Stmt, states []*state, p pipes) flow {
	result := either(states...)
	for _, stmt := range stmts {
		result = w.each(stmt, result.all(), p)
	}
	return result
}

func (w *walker) each(stmt *syntax.Stmt, states []*state, p pipes) (result flow) {
	for _, st := range states {
		result = result.or(w.stmt(stmt, st, p))
	}
	return result
}

func (w *walker) subshell(stmts []*syntax.Stmt, st *state, p pipes) flow {
	jumped := w.jumped
	w.stmts(stmts, []*state{st}, p)
	w.jumped = jumped
	return either(st)
}

func (w *walker) stmt(stmt *syntax.Stmt, st *state, p pipes) (result flow) {
	if !w.enter() {
		return flow{}
	}
	defer w.leave()

	c := &call{w: w, st: st, pipes: p, seg: &Segment{Text: w.headline(stmt), Dir: st.dir}}
	closeFiles := c.redirect(stmt.Redirs)
	switch cmd := stmt.Cmd.(type) {
	case nil:
		c.print(c.input()) // $(<file)
		result = either(st)
	case *syntax.CallExpr:
		result = c.simple(cmd)
	default:
		result = c.compound(cmd)
	}
	closeFiles()
	w.emit(c.seg)

	switch {
	case stmt.Background:
		return either(st)
	case stmt.Negated:
		return flow{result.failed, result.ok}
	}
	return result
}

// headline is a statement's source, without the body of a here-document.
func (w *walker) headline(stmt *syntax.Stmt) string {
	text := w.text(stmt)
	if slices.ContainsFunc(stmt.Redirs, func(r *syntax.Redirect) bool { return r.Hdoc != nil }) {
		text, _, _ = strings.Cut(text, "\n")
	}
	return strings.TrimRight(text, "; ")
}

func (c *call) compound(cmd syntax.Command) flow {
	w, here := c.w, []*state{c.st}
	switch cmd := cmd.(type) {
	case *syntax.Block:
		return w.stmts(cmd.Stmts, here, c.pipes)
	case *syntax.Subshell:
		return w.subshell(cmd.Stmts, c.st, c.pipes)
	case *syntax.BinaryCmd:
		return c.binary(cmd)
	case *syntax.IfClause:
		return c.branches(func(p pipes) flow { return w.ifClause(cmd, here, p) })
	case *syntax.CaseClause:
		return c.branches(func(p pipes) flow { return w.caseClause(cmd, c.st, p) })
	case *syntax.ForClause:
		return w.catchJumps(func() flow { return c.forClause(cmd) })
	case *syntax.WhileClause:
		return w.catchJumps(func() flow { return c.whileClause(cmd) })
	case *syntax.DeclClause:
		return c.declare(cmd)
	case *syntax.FuncDecl:
		w.define(cmd, c.st)
	case *syntax.TimeClause:
		if cmd.Stmt != nil {
			return w.stmt(cmd.Stmt, c.st, c.pipes)
		}
	case *syntax.CoprocClause:
		return w.subshell([]*syntax.Stmt{cmd.Stmt}, c.st, c.pipes)
	default: // [[ ]], (( )) and let
		w.expander(c.st, c.pipes).substitutions(cmd)
	}
	return either(c.st)
}

func (c *call) binary(cmd *syntax.BinaryCmd) flow {
	w := c.w
	switch cmd.Op {
	case syntax.AndStmt, syntax.OrStmt:
		return c.list(cmd)
	default:
		left := pipes{in: c.in, out: new([]stream)}
		w.subshell([]*syntax.Stmt{cmd.X}, c.st, left)
		return w.subshell([]*syntax.Stmt{cmd.Y}, c.st, pipes{in: concat(*left.out), out: c.out})
	}
}

// list walks a && b || c. The parser nests a chain to the left; it is unrolled
// so that its length does not count as depth.
func (c *call) list(cmd *syntax.BinaryCmd) flow {
	chain := []*syntax.BinaryCmd{cmd}
	for {
		x := chain[len(chain)-1].X
		inner, ok := x.Cmd.(*syntax.BinaryCmd)
		if !ok || x.Negated || len(x.Redirs) > 0 || inner.Op != syntax.AndStmt && inner.Op != syntax.OrStmt {
			break
		}
		chain = append(chain, inner)
	}
	run := func(p pipes) flow {
		result := c.w.stmt(chain[len(chain)-1].X, c.st, p)
		for _, link := range slices.Backward(chain) {
			if link.Op == syntax.AndStmt {
				result = c.w.each(link.Y, result.ok, p).or(flow{failed: result.failed})
			} else {
				result = c.w.each(link.Y, result.failed, p).or(flow{ok: result.ok})
			}
		}
		return result
	}
	if cmd.Op == syntax.OrStmt {
		return c.branches(run)
	}
	return run(c.pipes)
}

// branches walks code of which only a part runs, and so only a part prints.
func (c *call) branches(run func(pipes) flow) flow {
	p := pipes{in: c.in, out: new([]stream)}
	result := run(p)
	c.print(oneOf(*p.out))
	return result
}

func (w *walker) ifClause(cmd *syntax.IfClause, states []*state, p pipes) (result flow) {
	for ; cmd != nil; cmd = cmd.Else {
		cond := w.stmts(cmd.Cond, states, p)
		result = result.or(w.stmts(cmd.Then, cond.ok, p))
		if states = cond.failed; len(cmd.Cond) == 0 { // else
			return result
		}
	}
	return result.or(either(states...))
}

func (w *walker) caseClause(cmd *syntax.CaseClause, st *state, p pipes) flow {
	x := w.expander(st, p)
	subject := x.literal(cmd.Word)
	var result flow
	var fallen []*state
	for _, item := range cmd.Items {
		entering, certain := fallen, false
		for _, word := range item.Patterns {
			if match := x.matches(word, subject); match != no {
				entering, certain = union(fallen, []*state{st}), certain || match == yes
			}
		}
		ran := w.stmts(item.Stmts, entering, p)
		result, fallen = result.or(ran), nil
		if item.Op != syntax.Break {
			fallen = ran.all()
		} else if certain {
			return result
		}
	}
	return result.or(either(st))
}

// catchJumps brings back the states that left a loop or function early.
func (w *walker) catchJumps(run func() flow) flow {
	outer := w.jumped
	w.jumped = nil
	result := run().or(either(w.jumped...))
	w.jumped = outer
	return result
}

// round walks a loop's body once. States that `continue` go on to the next round.
func (w *walker) round(body []*syntax.Stmt, states []*state, p pipes) []*state {
	return w.catchJumps(func() flow { return w.stmts(body, states, p) }).all()
}

func (c *call) forClause(cmd *syntax.ForClause) flow {
	x := c.w.expander(c.st, c.pipes)
	loop, ok := cmd.Loop.(*syntax.WordIter)
	if !ok {
		x.substitutions(cmd.Loop)
		st := c.st
		syntax.Walk(cmd.Loop, func(node syntax.Node) bool {
			if lit, ok := node.(*syntax.Lit); ok && syntax.ValidName(lit.Value) {
				st = st.with(lit.Value, stringVar(reach.Other))
			}
			return true
		})
		return either(c.w.round(cmd.Do, c.w.round(cmd.Do, []*state{st}, c.pipes), c.pipes)...)
	}
	values := c.st.params
	if loop.InPos.IsValid() {
		values = x.fields(loop.Items...)
	}
	c.seg.Text = "for " + c.w.text(loop)
	c.listGlobbed(x)
	if len(values) == 0 {
		values = []string{reach.Other} // the body is judged even so
	}
	states := []*state{x.state()}
	for _, value := range values {
		bound := make([]*state, len(states))
		for i, st := range states {
			bound[i] = st.with(loop.Name.Value, stringVar(value))
		}
		states = c.w.round(cmd.Do, union(bound), c.pipes)
	}
	return either(states...)
}

// whileClause goes round once for each line if the loop reads its input, and
// else twice, so that what one round changes is seen by the next.
func (c *call) whileClause(cmd *syntax.WhileClause) flow {
	inputs := []stream{c.in, c.in}
	if c.in != nil && startsWithRead(cmd.Cond) {
		inputs = nil
		for _, line := range c.in().lines() {
			inputs = append(inputs, known(line))
		}
		if len(inputs) == 0 {
			inputs = []stream{known(reach.Other)}
		}
	}
	states := []*state{c.st}
	for _, in := range inputs {
		cond := c.w.stmts(cmd.Cond, states, pipes{in: in, out: c.out})
		states = c.w.round(cmd.Do, cond.all(), c.pipes)
	}
	return either(union(states, []*state{c.st})...)
}

func startsWithRead(cond []*syntax.Stmt) (found bool) {
	for _, stmt := range cond {
		syntax.Walk(stmt, func(node syntax.Node) bool {
			if cmd, ok := node.(*syntax.CallExpr); ok && len(cmd.Args) > 0 && cmd.Args[0].Lit() == "read" {
				found = true
			}
			return !found
		})
	}
	return found
}

func (c *call) declare(cmd *syntax.DeclClause) flow {
	x := c.w.expander(c.st, c.pipes)
	export, reference := cmd.Variant.Value == "export", false
	for _, arg := range cmd.Args {
		if arg.Name == nil && arg.Value != nil && strings.HasPrefix(arg.Value.Lit(), "-") {
			export = export || strings.Contains(arg.Value.Lit(), "x")
			reference = reference || strings.Contains(arg.Value.Lit(), "n")
			continue
		}
		if x.assign(arg, export); reference && arg.Name != nil {
			x.env.st = x.state().with(arg.Name.Value, stringVar(reach.Unknown))
		}
	}
	c.seg.Program, c.seg.Env = cmd.Variant.Value, x.state().exported()
	c.listGlobbed(x)
	return either(x.state())
}

type function struct {
	body            *syntax.Stmt
	source          string
	declaredIn      *state
	called, running bool
}

func (w *walker) define(cmd *syntax.FuncDecl, st *state) {
	if cmd.Name != nil {
		f := &function{body: cmd.Body, source: w.source, declaredIn: st}
		w.functions[cmd.Name.Value] = f
		w.declared = append(w.declared, f)
	}
}

func (w *walker) invoke(f *function, args []string, st *state, p pipes) flow {
	inside := st.clone()
	inside.params = args
	outer := w.source
	w.source, f.called, f.running = f.source, true, true
	result := w.catchJumps(func() flow { return w.stmt(f.body, inside, p) })
	w.source, f.running = outer, false

	var after []*state
	for _, s := range result.all() {
		s = s.clone()
		s.params = st.params
		after = append(after, s)
	}
	// The state before the call stays too, since `local` gives values back.
	return either(union(after, []*state{st})...)
}

// uncalledFunctions judges the functions that a later command could call.
func (w *walker) uncalledFunctions() {
	for i := 0; i < len(w.declared); i++ {
		if f := w.declared[i]; !f.called {
			w.invoke(f, []string{reach.Other}, f.declaredIn, pipes{out: new([]stream)})
		}
	}
}
