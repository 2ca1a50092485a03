package learn

import (
	"fmt"
	"slices"
	"strings"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/code"
	"prevent/engine/source"
	"prevent/ratchet/lock"
	"prevent/ratchet/outline"
)

// sanitizers locks each call that the fix put between a value and a site.
func (c *change) sanitizers() {
	const maxSitesEach = 3
	covered := map[string]outline.Terms{}
	locked := map[string]int{}
	for _, pair := range c.pairs {
		for _, call := range c.sanitizersOf(pair) {
			stop := func(callee string) bool { return callee+"()" == call }
			value := sanitized(pair, stop)
			isNew := !pair.vuln.Terms()[call]
			if !isNew && len(value) == 0 || locked[call] >= maxSitesEach || pair.fix.Is(strings.TrimSuffix(call, "()")) ||
				locked[call] > 0 && pair.fix.Gravity() < outline.Dangerous && covered[call].Count(value) == len(value) {
				continue
			}
			if len(value) == 0 && c.isGuarded(pair) {
				continue
			}
			l := lock.Lock{Kind: lock.Sanitizer, Site: pair.fix.Name, Needs: lock.Terms{call}, Value: value}
			if len(value) == 0 {
				l.Given = pair.given()
			}
			l.Says = fmt.Sprintf("%s reaches %s only through %s", subject(value), describe(pair.fix), quote(c.written(call)))
			if !c.propose(l, pair.fix.Node, sanitizerWeight(call, pair)) {
				continue
			}
			if locked[call]++; covered[call] == nil {
				covered[call] = outline.Terms{}
			}
			for _, term := range value {
				covered[call][term] = true
			}
			break
		}
	}
}

func (c *change) isGuarded(pair sitePair) bool {
	return slices.ContainsFunc(c.found, func(l Lesson) bool { return l.Lock.Kind == lock.Guard && l.site == pair.vuln && l.Weight > 0 })
}

// sanitizersOf lists the calls among a site's inputs that may be there to make them safe, the plainest first.
func (c *change) sanitizersOf(pair sitePair) []string {
	words := c.fix.Words
	// What another site made of the value is no longer the value.
	terms := pair.fix.Bypassing(func(callee string) bool {
		return !c.fix.Cleans(callee) && !words.Pure.Spells(callee) && (words.ReadStems.Begins(callee) || words.ChangeStems.Begins(callee)) &&
			strings.Contains(c.vuln.File.Text, callee)
	})
	// A check may also choose between the value and a fallback.
	for _, call := range pair.fix.OwnTerms().Without(pair.vuln.Terms()).Sorted(outline.IsCall) {
		if words.SanitizerStems.Begins(call) && pair.fix.Gravity() >= outline.Reading {
			terms[call] = true
		}
	}
	is := func(accepts func(string) bool) []string {
		return terms.Sorted(func(term string) bool { return outline.IsCall(term) && accepts(strings.TrimSuffix(term, "()")) })
	}
	return slices.Concat(is(c.fix.Cleans), is(words.Narrowing.Spells), is(func(name string) bool {
		// A helper that the fix brought in, where the site had been given the value as it came.
		return pair.fix.Gravity() >= outline.Reading && !strings.Contains(c.vuln.File.Text, name) && !words.Pure.Spells(name) &&
			len(sanitized(pair, func(callee string) bool { return callee == name })) > 0
	}))
}

// sanitized returns what reached the site as it was, and after the fix only through the calls that stop accepts.
func sanitized(pair sitePair, stop func(string) bool) lock.Terms {
	moved := pair.vuln.Bypassing(stop).Without(pair.fix.Bypassing(stop))
	arrives := pair.fix.OwnTerms().Without(outline.Terms{".process": true, ".env": true})
	for _, accepts := range []func(string) bool{
		func(term string) bool { return outline.IsTelling(term) && strings.HasPrefix(term, ".") },
		func(term string) bool { return outline.IsParameter(term) || strings.HasPrefix(term, ".") },
	} {
		if terms := moved.Sorted(func(term string) bool { return arrives[term] && accepts(term) }); len(terms) > 0 {
			return few(terms, 3)
		}
	}
	return nil
}

// written returns the name under which the function calls what a term names.
func (c *change) written(call string) string {
	name := strings.TrimSuffix(call, "()")
	for _, site := range c.fix.Sites() {
		if site.Name == name && site.Node.Kind == tsgo.KindCallExpression && source.Unwrap(site.Node.Expression()).Kind == tsgo.KindIdentifier {
			return source.DottedName(site.Node)
		}
	}
	return name
}

func subject(value lock.Terms) string {
	if len(value) == 1 && outline.IsTelling(value[0]) {
		return quote(value[0][1:])
	}
	return "the input"
}

func sanitizerWeight(call string, pair sitePair) int {
	words, name := pair.fix.Frame.Words, strings.TrimSuffix(call, "()")
	switch {
	case pair.fix.Frame.Cleans(name):
		return 3 + pair.fix.Gravity()/outline.Dangerous
	case pair.fix.Gravity() == outline.Dangerous:
		return 2
	case pair.fix.Gravity() >= outline.Reading && words.Narrowing.Spells(name):
		return 1
	}
	return 0
}

// arguments locks the options, query predicates and arguments that a site gained.
func (c *change) arguments() {
	const maxLocks = 4
	locked := 0
	for _, pair := range c.pairs {
		if pair.fix.Gravity() == outline.Harmless || pair.fix.IsRoute() || locked == maxLocks {
			continue
		}
		needs, shown := c.gainedInputs(pair)
		if len(needs) == 0 {
			continue
		}
		l := lock.Lock{Kind: lock.Argument, Site: pair.fix.Name, Given: pair.given(), Needs: needs}
		l.Filter = pair.fix.Filters().Count(needs) == len(needs)
		l.Position = position(pair.fix, l)
		l.Says = fmt.Sprintf("%s is given %s", describe(pair.fix), shown)
		weight := 0
		if c.fix.Words.BearsOnSecurity(shown) && !strings.HasSuffix(pair.fix.Name, "object") && pair.fix.Name != outline.Return {
			weight = 2
		}
		if c.propose(l, pair.fix.Node, weight) {
			locked++
		}
	}
}

// position returns the input that has what a lock needs and also all by which it knows its site, or 0.
func position(site *outline.Site, l lock.Lock) int {
	i := slices.IndexFunc(site.Inputs, func(input *tsgo.Node) bool { return site.Near(input)[l.Needs[0]] })
	if i < 0 || len(l.Given) == 0 || site.Near(slices.Delete(slices.Clone(site.Inputs), i, i+1)...).Count(l.Given) > 0 {
		return 0
	}
	return i + 1
}

func (c *change) gainedInputs(pair sitePair) (needs lock.Terms, shown string) {
	site, had := pair.fix, pair.vuln.Terms()
	// Only what is written into the site's own arguments counts, not the options of calls upstream.
	direct := site.Bypassing(func(string) bool { return true })
	keys := direct.Sorted(func(term string) bool {
		key, value, _ := strings.Cut(term, ":")
		isBoolean := direct[key+":true"] || direct[key+":false"]
		return outline.IsKey(term) && value != "…" && !had[term] && isBoolean == (value != "")
	})
	// A field that the query only selected may have become a predicate.
	keys = append(keys, site.Filters().Without(pair.vuln.Filters()).Sorted(func(term string) bool {
		return strings.HasSuffix(term, ":") && direct[term+"…"] && had[term] && !slices.Contains(keys, term)
	})...)
	if slices.Contains(code.SplitWords(site.Name), "where") {
		keys = append(keys, site.OwnTerms().Without(had).Sorted(func(term string) bool {
			return strings.HasPrefix(term, ".") && c.fix.Words.BearsOnSecurity(term)
		})...)
	}
	if telling := slices.DeleteFunc(slices.Clone(keys), func(key string) bool { return !c.fix.Words.BearsOnSecurity(key) }); len(telling) > 0 {
		keys = telling
	}
	if needs = few(keys, 3); len(needs) > 0 {
		names := make([]string, len(needs))
		for i, need := range needs {
			names[i] = quote(strings.ReplaceAll(strings.Trim(need, ".:"), ":", ": "))
		}
		return needs, strings.Join(names, " and ")
	}
	count := len(site.Inputs)
	if count == 0 || !site.Terms()[outline.ArgumentTerm(count)] || had[outline.ArgumentTerm(count)] {
		return nil, ""
	}
	added := site.Inputs[len(pair.vuln.Inputs):]
	last := slices.IndexFunc(added, func(input *tsgo.Node) bool { return speaksOfSecurity(c.fix, input) > 0 })
	argument := site.Inputs[count-1]
	if last >= 0 {
		argument = added[last]
	}
	if needs = few(site.Near(argument).Without(had).Sorted(outline.IsTelling), 1); len(needs) == 0 {
		needs = lock.Terms{outline.ArgumentTerm(count)}
	}
	return needs, quote(c.fix.Show(source.Unwrap(argument), true))
}

// replacements locks out the dangerous sites that the fix did away with.
func (c *change) replacements() {
	for _, site := range c.lost {
		l := lock.Lock{Kind: lock.Replaced, Site: site.Name}
		switch {
		case c.fix.Words.Weak.Spells(site.Name):
			l.Says = describe(site) + " is not used"
		case site.Gravity() == outline.Dangerous && !site.IsRoute():
			l.Says = describe(site) + " is given nothing but constants"
			l.Given = sitePair{site, site}.given()
			l.Given = slices.DeleteFunc(l.Given, outline.IsLiteral)
		default:
			continue
		}
		c.propose(l, nil, 3)
	}
	for _, pair := range c.pairs {
		if pair.vuln.Gravity() < outline.Reading || pair.vuln.IsRoute() || pair.vuln.IsConstant() || !pair.fix.IsConstant() || len(pair.fix.Inputs) == 0 {
			continue
		}
		l := lock.Lock{Kind: lock.Replaced, Site: pair.vuln.Name, Says: describe(pair.vuln) + " is given nothing but constants"}
		weight := 3
		if pair.vuln.Gravity() < outline.Dangerous {
			// Such a site may honestly be given other things; only what the fix took from it is forbidden.
			l.Given = slices.DeleteFunc(sitePair{pair.vuln, pair.vuln}.given(), outline.IsLiteral)
			if len(l.Given) == 0 {
				continue
			}
			l.Says, weight = describe(pair.vuln)+" is not given "+quote(strings.Trim(l.Given[len(l.Given)-1], ".:()")), 1
		}
		c.propose(l, pair.fix.Node, weight)
	}
}

// steps locks a call that the fix added for its effect, where nothing else explains the change.
func (c *change) steps() {
	if len(c.found) > 0 || len(c.pairs) == 0 {
		return
	}
	for _, step := range c.gained {
		weight := 0
		if c.fix.Words.SecurityStems.Begins(describe(step)) {
			weight = 2
		}
		if !step.IsStatement() || step.Name == outline.Callback || weight == 0 || step.Gravity() == outline.Dangerous {
			continue
		}
		pair := c.pairs[0]
		l := lock.Lock{Kind: lock.Step, Site: pair.fix.Name, Given: pair.given(), Needs: lock.Terms{step.Name}}
		l.Says = fmt.Sprintf("%s goes with a call of %s", describe(pair.fix), describe(step))
		c.propose(l, step.Node, weight)
	}
}
