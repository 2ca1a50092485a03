package outline

import (
	"slices"
	"strings"
	"unicode"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/source"
)

// The lists in this file decide what is hashed into a stored lock. They are not
// knowledge: one name more or less would void the locks that users have.

// isLeftOutOfShapes recognises the calls that only report.
func isLeftOutOfShapes(node *tsgo.Node) bool {
	if node.Kind != tsgo.KindCallExpression {
		return false
	}
	name := source.DottedName(node.Expression())
	return !strings.HasPrefix(name, "Math.") && slices.ContainsFunc(strings.Split(name, "."), func(segment string) bool {
		switch segment {
		case "console", "log", "warn", "logEvent", "logError", "logInfo", "logWarning", "logger", "logging", "debug", "trace",
			"winston", "pino", "Sentry", "toast", "metrics", "analytics":
			return true
		}
		return false
	})
}

// isPublic recognises the strings that are stored as they are, since they cannot be a secret.
func isPublic(text string) bool {
	switch text {
	case "__proto__", "constructor", "prototype", "http:", "https:", "javascript:", "string", "number", "object", "function", "boolean", "undefined":
		return true
	}
	return len(text) <= 3 && !strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsPunct(r) && !unicode.IsSymbol(r) })
}

// isCommon recognises the properties that are too common to tell one test from another.
func isCommon(name string) bool {
	switch name {
	case "id", "length", "size", "data", "value", "name", "type", "body", "query", "params", "headers", "env", "user", "prototype", "Object", "process":
		return true
	}
	return false
}

// RelationOf returns `team:id` for `teamId:` and `team_id:`, and "" for a term that is no such key.
// code.IsID knows more ids, which a stored Had lacks: each would pass for a new protection.
func RelationOf(term string) string {
	for _, suffix := range []string{"Id:", "_id:"} {
		if relation, ok := strings.CutSuffix(term, suffix); ok {
			return relation + ":id"
		}
	}
	return ""
}
