package review

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"prevent/domains"
	"prevent/engine"
	"prevent/engine/contract"
	"prevent/engine/detector"
	"prevent/engine/report"
	"prevent/engine/source"
)

// bytesPerToken is below what common tokenizers reach on code, so that the
// budget holds without knowing the model's.
const bytesPerToken = 3

func estimateTokens(text string) int { return (len(text) + bytesPerToken - 1) / bytesPerToken }

// A Request is what a model is sent.
type Request struct{ System, User string }

// Tokens estimates the request's size.
func (r Request) Tokens() int { return estimateTokens(r.System + r.User) }

const questionHeading = "\nQUESTION\n"

// A Planner decides what is sent for each file.
type Planner struct {
	// Project is the tree to read.
	Project *source.Project
	Band    int
	// Budget bounds one request, in tokens.
	Budget int

	prompts *prompts
	scrub   Scrubber
	catalog *detector.Catalog
}

// NewPlanner returns a planner with a gate's prompts, secret detectors and
// excluded files. It still needs its Project.
func NewPlanner(gate *engine.Gate, band, budget int) (Planner, error) {
	libraries := []library{{"domains", domains.Files}}
	for _, folder := range gate.Policy.Folders {
		files, err := fs.Sub(folder.Files, "domains")
		if err != nil {
			return Planner{}, err
		}
		libraries = append(libraries, library{path.Join(folder.Label, "domains"), files})
	}
	loaded, err := loadPrompts(libraries, gate.Policy.Config.Domains)
	return Planner{Band: band, Budget: budget, prompts: loaded, scrub: scrubberOf(gate.Catalog), catalog: gate.Catalog}, err
}

// A Plan is the review of one file.
type Plan struct {
	Path   string
	Bundle *Bundle
	Passes []Pass
}

// Gaps returns what the plan leaves unreviewed.
func (p Plan) Gaps() []contract.Unresolved {
	gaps := make([]contract.Unresolved, len(p.Bundle.Gaps))
	for i, reason := range p.Bundle.Gaps {
		gaps[i] = contract.Unresolved{File: p.Path, Reason: reason}
	}
	return gaps
}

// A Pass is one question about a bundle.
type Pass struct {
	Name string

	system, code, question string
}

// Request joins the parts only when asked, as the passes of a file share its code.
// The question comes last, so that a server can reuse its work on the rest.
func (p Pass) Request() Request {
	return Request{System: p.system, User: p.code + questionHeading + p.question}
}

// Plan builds the requests for one file. What stands in the way is in the bundle's gaps.
func (p Planner) Plan(ctx context.Context, name string) Plan {
	bundle := &Bundle{scrub: p.scrub, room: p.Budget*bytesPerToken - p.prompts.overhead(p.Band)}
	plan := Plan{Path: name, Bundle: bundle}
	file, err := p.Project.File(name)
	if err != nil {
		bundle.Gaps = append(bundle.Gaps, err.Error())
		return plan
	}
	if strings.TrimSpace(file.Text) == "" {
		return plan
	}
	if bundle.addStart(file) && p.Band == 2 {
		p.addRoutes(ctx, name, bundle)
		p.gather(file, bundle)
	}
	for i, reason := range bundle.Gaps { // it may quote an import of a URL with a password
		bundle.Gaps[i] = p.scrub(source.NewFile("gap.txt", []byte(reason)))
	}
	if len(bundle.excerpts) == 0 {
		return plan
	}
	code, system := bundle.String(), p.prompts.system()
	for _, question := range p.prompts.questions(p.Band, file.Text, code) {
		plan.Passes = append(plan.Passes, Pass{question.name, system, code, question.text})
	}
	return plan
}

const routesHeading = "\nROUTES\n"

// addRoutes says what guards each route of a file, as the code that mounts it is not shown.
func (p Planner) addRoutes(ctx context.Context, name string, bundle *Bundle) {
	listing, err := p.catalog.Routes(ctx, p.Project, []string{name})
	if err != nil {
		bundle.Gaps = append(bundle.Gaps, "its routes were not worked out: "+err.Error())
	}
	if len(listing.Routes) == 0 {
		return
	}
	lines := []string{routesHeading}
	for i, route := range listing.Routes {
		route.Guards = slices.Clone(route.Guards)
		for j, guard := range route.Guards {
			if p.catalog.Excludes(guard.File) {
				route.Guards[j].Name = "a guard"
			}
		}
		lines = append(lines, fmt.Sprintf("line %d: %s %s. %s\n", listing.Lines[i], report.Safe(cmp.Or(route.Method, route.Kind)), report.Safe(route.Path), report.Guards(route)))
	}
	if text := p.scrub(source.NewFile("routes.txt", []byte(strings.Join(lines, "")))); len(text) <= bundle.room {
		bundle.routes, bundle.room = text, bundle.room-len(text)
	} else {
		bundle.Gaps = append(bundle.Gaps, "the guards of its routes do not fit the budget")
	}
}
