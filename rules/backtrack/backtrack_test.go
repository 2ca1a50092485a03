package backtrack

import (
	"errors"
	"strings"
	"testing"
)

var growths = map[Growth][]string{
	Exponential: {
		`/^(a+)+$/`, `/(a*)*b/`, `/^(a|a)*$/`, `/^(\w+\s?)*$/`, `/^(\d|\w)+!/`, `/"(\\.|[^"])*"/`, `/^(a|ab|b)*$/`,
		`/^(A|a)+$/i`, `/^(.|\s)*x/`, `/^([a-z]+){1,30}$/`, `/^(?=(x+x+)+y)/`, `/^(\p{L}|[a-f])+$/u`, `/^(a{1,3})*$/`,
		`/^(?:\s*;\s*)*$/`, `/(?<part>[\w-]+\.?)+@/`, `/^(a+?)+?$/`, `/^(?:[a-z]{1,63}\.?){1,127}$/`,
	},
	Polynomial: {`/^\d+\.?\d*$/`, `/^.*=.*;$/`, `/^\s*(.*?)\s*$/`, `/^[^@]+@[^@]+\.[^@]+$/`, `/^\S+@\S+$/`},
	Rescan:     {`/\s+$/`, `/\s*$/`, `/\s*;/`, `/<[^>]*>/`, `/^-+|-+$/g`, `/[0-9]{2,}px/`, `/\w+(?=ab)/`, `/^\s*x/m`},
	Linear: {
		`/^a+$/`, `/(a+)+/`, `/\s+/`, `/^(a+b)+$/`, `/^(A|a)+$/`, `/^"(\\.|[^"\\])*"/`, `/(?<!\s)\s+$/`, `/\b\d+px/`, `/\s+$/y`,
		`/^(\w+\b\s?)*$/`, `/^(a+)+[\s\S]*$/`, `/^(?:(?!ab).|ab)*$/`, `/<[^<>]*>/`, `/\s{1,40}$/`, `/^(x(a?)*)*$/`, `/^[\w-.]+{$/`,
		`/^(?=.*\d)(?=.*[a-z]).{8,}$/`, `/^(.|\n)*x/`, `/^(\d{1,3}\.){3}\d+$/`, `/^(?:(?=(a+))\1)+$/`, `/x.*$/s`, `/^(a+(?!a))+$/`,
		`/(?:[a-z]{1,63}\.){1,127}x/`, `/^(a{1,2}){1,4}$/`,
	},
}

func split(literal string) (expression, flags string) {
	end := strings.LastIndexByte(literal, '/')
	return literal[1:end], literal[end+1:]
}

func TestGrowth(t *testing.T) {
	for want, literals := range growths {
		for _, literal := range literals {
			if got, err := Analyze(split(literal)); err != nil || got.Growth != want {
				t.Errorf("%s: got %+v, %v; want growth %d", literal, got, err, want)
			}
		}
	}
}

func TestThePumpIsWhatRepeats(t *testing.T) {
	if got, _ := Analyze(`^x(?:ab|a[b])*$`, ""); got.Pump != "ab" && got.Pump != "ba" {
		t.Errorf("got %q", got.Pump)
	}
}

func TestRefusals(t *testing.T) {
	for expression, want := range map[string]error{
		`(a+`: ErrSyntax, `a+)`: ErrSyntax, `[a+`: ErrSyntax, `+a`: ErrSyntax, `a{3,1}`: ErrSyntax, `a+\`: ErrSyntax,
		strings.Repeat("(", 5000) + "a+" + strings.Repeat(")", 5000): ErrTooComplex,
		strings.Repeat("(|)", 60) + "a+":                             ErrTooComplex,
	} {
		if _, err := Analyze(expression, ""); !errors.Is(err, want) {
			t.Errorf("%.20s: got %v, want %v", expression, err, want)
		}
	}
}

func FuzzAnalyze(f *testing.F) {
	for _, literals := range growths {
		for _, literal := range literals {
			expression, flags := split(literal)
			f.Add(expression, flags)
		}
	}
	f.Fuzz(func(t *testing.T, expression, flags string) {
		if got, err := Analyze(expression, flags); (got.Growth == Linear) != (got.Pump == "") || err != nil && got.Growth != Linear {
			t.Errorf("got %+v, %v", got, err)
		}
	})
}
