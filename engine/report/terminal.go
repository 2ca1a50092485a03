package report

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
)

// Safe makes untrusted text fit for one line of a terminal: each control or
// invisible formatting character is written as its escape.
func Safe(text string) string {
	var safe strings.Builder
	for _, r := range text {
		if unicode.IsGraphic(r) {
			safe.WriteRune(r)
		} else {
			safe.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return safe.String()
}

// Prose folds a message's own line breaks, and makes the rest Safe.
func Prose(message string) string { return Safe(strings.Join(strings.Fields(message), " ")) }

// cut shortens text to at most limit characters.
func cut(text string, limit int) string {
	if runes := []rune(text); len(runes) > limit {
		return string(runes[:limit-1]) + "…"
	}
	return text
}

// Place writes a file with its line and column, where it has them.
func Place(file string, line, column int) string {
	place := Safe(file)
	// A CI runner takes a line that starts with :: for a command.
	if strings.HasPrefix(strings.TrimSpace(place), "::") {
		place = "./" + place
	}
	for _, number := range []int{line, column} {
		if number <= 0 {
			break
		}
		place += ":" + strconv.Itoa(number)
	}
	return place
}

// Plural writes a count with its noun: "1 file", "2 files".
func Plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// Palette colours text, or leaves it alone when false.
type Palette bool

func (p Palette) paint(code, text string) string {
	if !p {
		return text
	}
	return "\x1b[" + code + "m" + text + "\x1b[0m"
}

// Bad marks what blocks.
func (p Palette) Bad(text string) string { return p.paint("1;31", text) }

// Caution marks what warns.
func (p Palette) Caution(text string) string { return p.paint("1;33", text) }

// Good marks what passed.
func (p Palette) Good(text string) string { return p.paint("1;32", text) }

// Strong marks a heading.
func (p Palette) Strong(text string) string { return p.paint("1", text) }

// Faint marks a detail.
func (p Palette) Faint(text string) string { return p.paint("2", text) }
