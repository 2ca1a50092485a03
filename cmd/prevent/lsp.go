package main

import (
	"io"
	"os"

	"github.com/urfave/cli/v2"

	"prevent/domains"
	"prevent/engine/lsp"
)

func init() {
	register(&cli.Command{
		Name:  "lsp",
		Usage: "serve an editor with findings and fixes, on standard input and output",
		Description: `An editor starts this; docs/editor.md has the settings.
Outside detectors run only if the editor sends the initialization option {"trusted": true}.`,
		Flags: []cli.Flag{&cli.BoolFlag{Name: "stdio", Hidden: true}}, // some clients always pass it
		Action: func(c *cli.Context) error {
			stream := struct {
				io.Reader
				io.WriteCloser
			}{os.Stdin, os.Stdout}
			return lsp.Serve(c.Context, stream, lsp.Config{Shipped: domains.Shipped(), Version: version})
		},
	})
}
