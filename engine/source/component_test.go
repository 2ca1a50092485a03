package source_test

import (
	"fmt"
	"strings"
	"testing"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/source"
)

// bindings lists a file's attributes that hold code, as "line:column tag.name=code".
func bindings(file *source.File) string {
	var found []string
	source.Walk(file.Root(), func(node *tsgo.Node) bool {
		if node.Kind == tsgo.KindJsxAttribute && node.Initializer() != nil && node.Initializer().Kind == tsgo.KindJsxExpression {
			line, column := file.Position(file.Start(node))
			found = append(found, fmt.Sprintf("%d:%d %s.%s=%s", line, column, source.DottedName(node.Parent.Parent.TagName()),
				source.NameOf(node), file.TextOf(node.Initializer().Expression())))
		}
		return true
	})
	return strings.Join(found, "; ")
}

func TestTemplatesAreJSX(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"a.vue", "<template>\n<p v-html='é + x'><a :href.prop=\"a &amp;&amp; b\" title=t /></p></template>", "2:4 p.innerHTML=é + x; 2:22 a.href=a &amp;&amp; b"},
		{"a.vue", `<template><my-link :to-page="p" :href @click="n++; go()"/></template>`, "1:20 MyLink.toPage=p; 1:33 MyLink.href=href; 1:39 MyLink.onClick=n++; go()"},
		{"a.vue", "<template><p v-pre>{{ ( }}</p><!-- <a :href=x> --></template><i18n>{{ <a :href=y></i18n>", ""},
		{"a.svelte", "{#if a > b}\n{@html `}` + x}{/if}<a href=\"/x/{y}\" {title} on:click|once={() => a > b}>", "2:2 span.innerHTML=`}` + x; 2:24 a.href=\"/x/{y}\"; 2:38 a.title=title; 2:46 a.onClick=() => a > b"},
		{"a.astro", "---\nconst a = <T>b;\n---\n{list.map((x) => <li set:html={x}>it's<br></li><a href=`/${x}`/>)}", "4:22 li.innerHTML=x; 4:51 a.href=`/${x}`"},
		{"a.html", "<BODY onLoad=\"go(1)\">{{ a b }}<script type=\"text/template\"><a onclick=x></script>", "1:7 body.onload=go(1)"},
	} {
		file := source.NewFile(c.name, []byte(c.text))
		if got := bindings(file); got != c.want || file.SyntaxError() != nil {
			t.Errorf("%s:\n got %s (%v)\nwant %s", c.text, got, file.SyntaxError(), c.want)
		}
	}
}

// meaning says what the value of the first innerHTML is: the line of its declaration, or its dotted name.
func meaning(file *source.File) (found string) {
	source.Walk(file.Root(), func(node *tsgo.Node) bool {
		if node.Kind != tsgo.KindJsxAttribute || source.NameOf(node) != "innerHTML" {
			return found == ""
		}
		value := node.Initializer().Expression()
		if found = source.DottedName(value); value.Kind == tsgo.KindIdentifier && file.Declaration(value) != nil {
			found = fmt.Sprint("line ", file.Line(file.Start(file.Declaration(value))))
		} else if option, ok := file.Options().ByName[strings.TrimPrefix(found, "this.")]; ok {
			found = fmt.Sprint(option.Section, " on line ", file.Line(file.Start(option.Node)))
		}
		return false
	})
	return found
}

func TestTemplateNamesLeadToTheirDeclarations(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"a.vue", "<template><p v-html=x /></template>\n<script setup>const x = 1</script>", "line 2"},
		{"a.vue", "<script setup>const x = 1</script><template><p v-html=x\nv-for='({x}, i) of all' /></template>", "line 2"},
		{"a.vue", "<script setup>const x = 1</script><template>\n<List #row='{x}'/><p v-html=x /></template>", "line 1"},
		{"a.vue", "<template>\n<List #row='{x}'>\n<p v-html=x /></List></template>", "line 2"},
		{"a.vue", "<script setup lang=ts>defineProps<{x: string}>()</script><template><p v-html=x /></template>", "defineProps.x"},
		{"a.vue", "<script setup>defineProps(['y'])</script><template><p v-html=x /></template>", "x"},
		{"a.vue", "<template><p v-html=x /></template><script>const x = 1; export default {data() {\nreturn {x: 2} }}</script>", "data on line 2"},
		{"a.vue", "<template><p v-html=x /></template><script>export default defineComponent({computed: {\nx() {} }})</script>", "computed on line 2"},
		{"a.svelte", "<script>\n$: x = f(y)\n</script>{@html x}", "line 2"},
		{"a.svelte", "<script>\n$: ({x} = data);\n</script>{@html x}", "line 2"},
		{"a.svelte", "<script>\nimport {x} from './stores'\n</script>{@html $x}", "line 2"},
		{"a.svelte", "{#each all as const as y, i (y.id)}\n{@const x = y}\n{@html x}{:else}none{/each}", "line 2"},
		{"a.svelte", "{#await p.then(f)}wait\n{:then x}\n{@html x}{:catch x}{/await}", "line 2"},
		{"a.svelte", "{@render row(1)}\n{#snippet row(x)}\n{@html x}{/snippet}", "line 2"},
	} {
		file := source.NewFile(c.name, []byte(c.text))
		if got := meaning(file); got != c.want || file.SyntaxError() != nil {
			t.Errorf("%s: got %s (%v), want %s", c.text, got, file.SyntaxError(), c.want)
		}
	}
}

func TestBrokenPartCostsOnlyItself(t *testing.T) {
	for name, text := range map[string]string{
		"expression.vue": "<template>\n<p :a='f(`' />\n<p v-html=x /></template>",
		"script.vue":     "<script>\nif (a) {</script>\n<template><p v-html=x /></template>",
		"block.svelte":   "<p>\n{#if a}\n{@html x}",
		"script.astro":   "---\nconst = 1\n---\n<p set:html={x} />",
	} {
		file := source.NewFile(name, []byte(text))
		if err := file.SyntaxError(); err == nil || !strings.Contains(err.Error(), "line 2") || !strings.Contains(bindings(file), "innerHTML=x") {
			t.Errorf("%s: %v, %q", name, err, bindings(file))
		}
	}
}

// FuzzComponent holds that any markup gives a tree whose nodes lie in the text and in their parents.
func FuzzComponent(f *testing.F) {
	f.Add(`<template><a v-for="(a, b) in c" v-if="a" :d="{e}" @f="g()" #h="i">{{ j }}</a><b v-else :k /></template><script>class A {}</script>`)
	f.Add("<script>$: ({a} = $b); let b</script>{#each a as b (c)}<a d=\"e{f}\" {...g} let:h>{:else}{/each}{#await a then b}{:catch c}{/await}")
	f.Add("---\nlet a\n---\n{a && <><b c={<i/>} d=`${e}`/></>}<p onclick='a&lt;b'>")
	f.Fuzz(func(t *testing.T, text string) {
		for _, name := range []string{"a.vue", "a.svelte", "a.astro", "a.html"} {
			file := source.NewFile(name, []byte(text))
			if err := file.SyntaxError(); err != nil && strings.Contains(err.Error(), "the parser failed") {
				t.Fatal(name, err)
			}
			source.Walk(file.Root(), func(node *tsgo.Node) bool {
				if node.Pos() > node.End() || node.End() > len(file.Text) || node.Parent != nil && !node.Parent.Holds(node) {
					t.Fatalf("%s: %v is at %d–%d", name, node.Kind, node.Pos(), node.End())
				}
				return true
			})
		}
	})
}
