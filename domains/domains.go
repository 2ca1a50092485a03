// Package domains embeds the shipped detectors, and names the few that are written in Go.
package domains

import (
	"embed"

	deepassign "prevent/domains/security/detectors/deep-assign"
	"prevent/domains/security/detectors/deps"
	"prevent/domains/security/detectors/headers"
	"prevent/domains/security/detectors/locks"
	"prevent/domains/security/logic"
	"prevent/domains/security/workflow"
	"prevent/engine/detector"
)

// Files holds <domain>/detectors/<id>/ and what a domain's detectors share.
// Without all:, cells such as _headers and .env would vanish.
//
//go:embed all:*
var Files embed.FS

// Shipped returns the detectors to hand to the gate.
func Shipped() detector.Shipped {
	return detector.Shipped{Origin: &detector.Origin{Files: Files, Domains: ".", Label: "domains", Shipped: true}, Builtins: builtins()}
}

// builtins are the detectors written in Go, by the name that a manifest gives.
func builtins() map[string]detector.Builtin {
	return map[string]detector.Builtin{
		"check-then-act":     logic.CheckThenAct,
		"unawaited-check":    logic.UnawaitedCheck,
		"csrf":               logic.CSRF,
		"idor":               logic.IDOR,
		"insecure-default":   logic.InsecureDefault,
		"oauth-state":        logic.OAuthState,
		"oracle":             logic.Oracle,
		"unthrottled-login":  logic.UnthrottledLogin,
		"webhook-unverified": logic.WebhookUnverified,
		"deep-assign":        deepassign.New,
		"deps":               deps.New,
		"headers":            headers.New,
		"locks":              locks.New,
		"untrusted-checkout": workflow.UntrustedCheckout,
		"workflow-injection": workflow.Injection,
	}
}
