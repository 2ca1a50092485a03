// Package lsp is the language server. It judges each open file as the hook would
// if that file were staged as it stands in the editor.
//
// Messages only change the set of documents. One goroutine judges them, the one
// just edited first, and each change cancels what it is doing. Nothing but the
// gate is kept between judgements, so no cache can go stale or grow.
package lsp

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"sync"

	"github.com/sourcegraph/jsonrpc2"

	"prevent/engine"
	"prevent/engine/detector"
	"prevent/engine/source"
)

// Config is what a server starts with.
type Config struct {
	Shipped detector.Shipped
	Version string
	// Options are those of each judgement. Outside programs run only in a folder that the client says is trusted.
	Options engine.Options
}

type server struct {
	Config

	conn *jsonrpc2.Conn
	// wake tells the judge that there is work.
	wake chan struct{}

	// mu guards all that follows, and the documents' fields.
	mu sync.Mutex
	// documents are by their paths, as the editor spells them.
	documents map[string]*document
	// trusted are the folders in which outside programs may run.
	trusted []string
	// interrupt cancels the judgement under way.
	interrupt context.CancelFunc
	// judged is closed, and replaced, whenever diagnostics are published.
	judged chan struct{}
	// shown holds what was last published for each file that has diagnostics.
	shown    map[string]published
	gates    map[string]*loadedGate
	shutDown bool
	// parsed holds the files and imports that one judgement leaves to the next.
	parsed source.Cache
}

// Serve speaks the protocol on a stream until the client leaves.
func Serve(ctx context.Context, stream io.ReadWriteCloser, config Config) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	s := &server{
		Config: config, wake: make(chan struct{}, 1), interrupt: func() {}, judged: make(chan struct{}),
		documents: map[string]*document{}, shown: map[string]published{}, gates: map[string]*loadedGate{},
	}
	s.conn = jsonrpc2.NewConn(ctx, jsonrpc2.NewBufferedStream(stream, jsonrpc2.VSCodeObjectCodec{}), s)
	go s.work(ctx)
	select {
	case <-s.conn.DisconnectNotify():
	case <-ctx.Done():
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.shutDown {
		return errors.New("the editor left without a shutdown request")
	}
	return nil
}

// Handle takes messages in order, but answers aside those that wait for a judgement.
func (s *server) Handle(ctx context.Context, conn *jsonrpc2.Conn, request *jsonrpc2.Request) {
	handler := jsonrpc2.HandlerWithError(s.answer).SuppressErrClosed()
	if request.Method == "textDocument/hover" || request.Method == "textDocument/codeAction" {
		handler = jsonrpc2.AsyncHandler(handler)
	}
	handler.Handle(ctx, conn, request)
}

func (s *server) answer(ctx context.Context, conn *jsonrpc2.Conn, request *jsonrpc2.Request) (result any, err error) {
	defer contain(&err)
	var p params
	if request.Params != nil {
		// A client may write an empty object as [], and the other keys are still read.
		if err := json.Unmarshal(*request.Params, &p); err != nil && request.Method != "initialize" {
			return nil, &jsonrpc2.Error{Code: jsonrpc2.CodeInvalidParams, Message: err.Error()}
		}
	}
	switch path := pathOf(p.TextDocument.URI); request.Method {
	case "initialize":
		return s.initialize(p), nil
	case "textDocument/didOpen":
		s.edit(path, &document{uri: p.TextDocument.URI, version: p.TextDocument.Version, text: []byte(p.TextDocument.Text)})
	case "textDocument/didChange":
		if last := len(p.ContentChanges) - 1; last >= 0 {
			s.edit(path, &document{uri: p.TextDocument.URI, version: p.TextDocument.Version, text: []byte(p.ContentChanges[last].Text)})
		}
	case "textDocument/didClose":
		s.edit(path, nil)
	case "textDocument/didSave", "workspace/didChangeWatchedFiles":
		s.edit("", nil)
	case "textDocument/hover":
		return s.hover(ctx, path, p.Position), nil
	case "textDocument/codeAction":
		return s.codeActions(ctx, path, p.Range)
	case "shutdown":
		s.mu.Lock()
		defer s.mu.Unlock()
		s.shutDown = true
	case "exit":
		return nil, conn.Close()
	default:
		if !request.Notif {
			return nil, &jsonrpc2.Error{Code: jsonrpc2.CodeMethodNotFound, Message: request.Method + " is not supported"}
		}
	}
	return nil, nil
}

// contain, when deferred, turns a panic into an error.
func contain(err *error) {
	if fault := recover(); fault != nil {
		*err = fmt.Errorf("internal error: %v", fault)
	}
}

type initialized struct {
	Capabilities json.RawMessage `json:"capabilities"`
	ServerInfo   struct {
		Name    string `json:"name"`
		Version string `json:"version"`
	} `json:"serverInfo"`
}

func (s *server) initialize(p params) initialized {
	s.mu.Lock()
	defer s.mu.Unlock()
	if p.InitializationOptions.Trusted {
		s.trusted = []string{pathOf(p.RootURI)}
		for _, folder := range p.WorkspaceFolders {
			s.trusted = append(s.trusted, pathOf(folder.URI))
		}
	}
	answer := initialized{Capabilities: json.RawMessage(capabilities)}
	answer.ServerInfo.Name, answer.ServerInfo.Version = "prevent", s.Version
	return answer
}
