package logic

import (
	"fmt"
	"slices"
	"strings"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/code"
	"prevent/engine/contract"
	"prevent/engine/detector"
	"prevent/engine/source"
)

// UnawaitedCheck finds a promise that is taken for the answer of a check.
func UnawaitedCheck(*detector.Detector) (detector.Check, error) {
	return func(p *detector.Pass) error {
		for _, call := range p.Code.Calls(p.File.Root()) {
			if call.Node.Kind == tsgo.KindCallExpression && !code.IsAwaited(call.Node) {
				judgeUnawaited(p, call)
			}
			if check := asyncFilter(p.Code, call); check != "" {
				p.Report(p.File, call.Arguments()[0], contract.Finding{
					Message:    fmt.Sprintf("%s takes the promise of this function for true, so it never heeds %s", call.Last(), check),
					Resolution: "Wait for all the answers first, with Promise.all, and then choose by them.",
				})
			}
		}
		return nil
	}, nil
}

func judgeUnawaited(p *detector.Pass, call code.Call) {
	file, known := p.Code, p.Code.Known()
	isGuard := code.MatchAny(call.Name, &known.Authorizers, &known.Authenticators)
	switch user := source.Parent(call.Node); {
	case isTested(file, call.Node):
		finding := contract.Finding{Message: fmt.Sprintf("%s answers with a promise, which is always true, so this check lets everything through", call.Name)}
		callee := readable(file, call)
		switch {
		case file.IsIn("async-checks", call.Node), callee.Node != nil && callee.Promises() && givesVerdict(callee):
			p.Report(p.File, call.Node, finding)
		case callee.Node == nil && isGuard && isAwaitedElsewhere(p, call):
			finding.Doubts = []contract.Doubt{{Reason: call.Name + " cannot be read, and other code awaits a function of that name", File: p.File.Path, Line: file.Ref(call.Node, "").Line()}}
			finding.Confidence = contract.ConfidenceMedium
			p.Report(p.File, call.Node, finding)
		}
	case user.Kind == tsgo.KindExpressionStatement && (isGuard || file.IsIn(code.SetCheckers, call.Node)) && isFollowed(user):
		if callee := file.Callee(call.Node); file.IsIn("async-checks", call.Node) || callee.Node != nil && callee.Promises() && callee.Denies() && !passesOn(file, call) {
			p.Report(p.File, call.Node, contract.Finding{Message: fmt.Sprintf("nothing waits for %s, so the code goes on before it can refuse", call.Name)})
		}
	}
}

// asyncFilter names the guard in an async function that a method of an array takes for a test, or is "".
func asyncFilter(file *code.Unit, call code.Call) string {
	if !slices.Contains([]string{"filter", "some", "every", "find"}, call.Last()) || len(call.Arguments()) != 1 || source.Parent(call.Node).Kind == tsgo.KindAwaitExpression {
		return "" // a method that is awaited is a library's, and waits itself
	}
	if test := call.Arguments()[0]; tsgo.IsFunction(test) && code.IsAsync(test) {
		for _, inner := range file.Calls(test) {
			if known := file.Known(); code.MatchAny(inner.Name, &known.Authorizers, &known.Authenticators, &known.Denials) {
				return inner.Name
			}
		}
	}
	return ""
}

// readable returns a call's function. It parses no imported file that has nothing async.
func readable(file *code.Unit, call code.Call) code.Ref {
	if !file.MayBeOurs(call.Node) {
		return code.Ref{}
	}
	if module, members, _ := file.Ref(call.Callee(), "").Import(); len(members) == 1 {
		home := file.Home(file.Project.Resolve(file.File.Path, module).Path, members[0])
		if text, _ := file.Project.Text(home); !strings.Contains(text, "async") && !strings.Contains(text, "Promise") {
			return file.Ref(call.Node, "") // any code that promises nothing
		}
	}
	return file.Callee(call.Node)
}

// isTested reports whether a value is used for its truth alone: at once, or through a variable that nothing else reads.
func isTested(file *code.Unit, value *tsgo.Node) bool {
	switch user := source.Parent(value); {
	case user.Kind == tsgo.KindIfStatement, user.Operator() == tsgo.KindExclamationToken:
		return true
	case user.Kind == tsgo.KindConditionalExpression:
		return source.Unwrap(user.Condition()) == value
	case code.IsJunction(user):
		return isTested(file, user)
	case user.Kind == tsgo.KindVariableDeclaration && value.Kind == tsgo.KindCallExpression && source.EnclosingFunction(user) != nil:
		uses := file.Uses(user)
		return len(uses) > 0 && !slices.ContainsFunc(uses, func(use *tsgo.Node) bool { return !isTested(file, use) })
	}
	return false
}

// givesVerdict spares a function that returns nothing, whose promise is tested by mistake and to no effect.
func givesVerdict(function code.Ref) bool {
	return slices.ContainsFunc(code.ReturnsOf(function.Node), func(exit *tsgo.Node) bool { return code.Returned(exit) != nil })
}

// isFollowed reports whether more of its function runs after a statement.
func isFollowed(statement *tsgo.Node) bool {
	for at := statement; at.Parent != nil && !tsgo.IsFunction(at.Parent); at = at.Parent {
		if at.Parent.CanHaveStatements() && len(code.StatementsBefore(at)) < len(at.Parent.Statements())-1 {
			return source.EnclosingFunction(at) != nil
		}
	}
	return false
}

// passesOn holds for middleware that is called by hand, and given what comes next.
func passesOn(file *code.Unit, call code.Call) bool {
	return slices.ContainsFunc(call.Arguments(), func(argument *tsgo.Node) bool {
		return tsgo.IsFunction(argument) || file.Known().Responses.Match(source.DottedName(argument)) && len(call.Arguments()) > 2
	})
}

func isAwaitedElsewhere(p *detector.Pass, call code.Call) bool {
	return call.Name == call.Last() && len(mentioning(p, "await "+call.Name+"(", "async "+call.Name+"(", call.Name+": async ")) > 0
}
