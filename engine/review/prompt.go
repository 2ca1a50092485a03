package review

import (
	"cmp"
	_ "embed"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"prevent/engine/plumbing/textfile"
	"prevent/engine/taxonomy"
)

//go:embed instructions.txt
var instructions string

// general is the name of the prompt that every file gets, in both bands.
const general = "general"

// A prompt is the question of one pass, from DOMAIN/prompts/NAME.txt.
type prompt struct {
	name string // general, or a class
	when *regexp.Regexp
	text string
}

// prompts are the questions to ask, and the classes that answers may name.
type prompts struct {
	list    []prompt
	classes []taxonomy.Class
}

// A library is a folder laid out as domains/ is.
type library struct {
	// name starts the paths in errors.
	name  string
	files fs.FS
}

// loadPrompts reads the domains' prompts and classes. A file of a later library
// replaces the one of the same name in an earlier library.
func loadPrompts(libraries []library, domains []string) (*prompts, error) {
	byPath, loaded := map[string]prompt{}, &prompts{}
	for _, domain := range domains {
		var classes []taxonomy.Class
		for _, lib := range libraries {
			t, err := taxonomy.Load(lib.files, domain)
			if err == nil {
				err = readPrompts(lib.files, domain, byPath)
			}
			if err != nil {
				return nil, fmt.Errorf("%s/%w", lib.name, err)
			}
			if len(t.Classes) > 0 {
				classes = t.Classes
			}
		}
		loaded.classes = append(loaded.classes, classes...)
	}
	for _, name := range slices.Sorted(maps.Keys(byPath)) {
		loaded.add(byPath[name])
	}
	if !slices.ContainsFunc(loaded.list, func(p prompt) bool { return p.name == general }) {
		return nil, fmt.Errorf("no domain in force (%s) has a prompts/general.txt", strings.Join(domains, ", "))
	}
	return loaded, nil
}

// add puts general prompts first. A prompt for a class that no taxonomy has declares it.
func (p *prompts) add(question prompt) {
	if question.name == general {
		p.list = slices.Insert(p.list, 0, question)
		return
	}
	p.list = append(p.list, question)
	if p.class(question.name) == "" {
		p.classes = append(p.classes, taxonomy.Class{ID: question.name})
	}
}

func readPrompts(files fs.FS, domain string, into map[string]prompt) error {
	names, err := fs.Glob(files, path.Join(domain, "prompts", "*.txt"))
	if err != nil {
		return err
	}
	for _, name := range names {
		data, err := fs.ReadFile(files, name)
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		if into[name], err = parsePrompt(name, textfile.Decode(data)); err != nil {
			return err
		}
	}
	return nil
}

// parsePrompt reads a question, with an optional first line `when: REGEX`.
func parsePrompt(name, text string) (prompt, error) {
	p := prompt{name: strings.TrimSuffix(path.Base(name), ".txt")}
	if rest, ok := strings.CutPrefix(strings.TrimSpace(text), "when:"); ok {
		var expression string
		expression, text, _ = strings.Cut(rest, "\n")
		var err error
		if p.when, err = regexp.Compile("(?i)" + strings.TrimSpace(expression)); err != nil {
			return prompt{}, fmt.Errorf("%s:1: %w", name, err)
		}
	}
	if p.text = strings.TrimSpace(text); p.text == "" {
		return prompt{}, fmt.Errorf("%s:1: the prompt is empty", name)
	}
	return p, nil
}

// questions returns the passes of a file, whose bundle is code. A class that
// applies to the file itself gets a pass of its own. Those that apply only to
// its definitions share one, or a common wrapper would cost a pass for each class.
func (p *prompts) questions(band int, file, code string) []prompt {
	var passes []prompt
	var names, texts []string
	for _, question := range p.list {
		switch {
		case question.name != general && band == 1:
		case question.name == general || question.when == nil || question.when.MatchString(file):
			passes = append(passes, question)
		case question.when.MatchString(code):
			names, texts = append(names, question.name), append(texts, question.text)
		}
	}
	if len(names) > 0 {
		passes = append(passes, prompt{name: strings.Join(names, "+"), text: strings.Join(texts, between)})
	}
	return passes
}

const between = "\n\n"

func (p *prompts) system() string {
	var text strings.Builder
	text.WriteString(instructions)
	for _, class := range p.classes {
		fmt.Fprintf(&text, "%s: %s\n", class.ID, cmp.Or(class.Name, class.ID))
	}
	return text.String()
}

// overhead is the most bytes that a request holds besides code.
func (p *prompts) overhead(band int) int {
	size := len(p.system()) + len(questionHeading)
	for _, question := range p.list {
		if band == 2 || question.name == general {
			size += len(question.text) + len(between)
		}
	}
	return size
}

// class returns the class that a model's word names, as in "s4" or "S4: injection", or "".
func (p *prompts) class(word string) string {
	word = strings.TrimSpace(word)
	first, _, _ := strings.Cut(strings.ReplaceAll(word, ":", " "), " ")
	for _, class := range p.classes {
		if strings.EqualFold(class.ID, first) || word != "" && strings.EqualFold(class.Name, word) {
			return class.ID
		}
	}
	return ""
}
