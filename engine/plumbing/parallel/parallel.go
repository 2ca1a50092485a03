// Package parallel spreads work over all cores. A panic in that work is raised
// again in the goroutine that waits for it, where a server can recover from it.
package parallel

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
)

// Group is a sync.WaitGroup that hands on the first panic.
type Group struct {
	running sync.WaitGroup
	first   atomic.Pointer[fault]
}

// A fault prints as its cause, but has its stack too if it ends the program.
type fault struct {
	cause any
	stack []byte
}

func (f *fault) Error() string              { return fmt.Sprintf("%v\n\n%s", f.cause, f.stack) }
func (f *fault) Format(w fmt.State, _ rune) { _, _ = fmt.Fprint(w, f.cause) }

// Go runs work in a goroutine of its own.
func (g *Group) Go(work func()) {
	g.running.Go(func() {
		defer func() {
			if cause := recover(); cause != nil {
				g.first.CompareAndSwap(nil, &fault{cause, debug.Stack()})
			}
		}()
		work()
	})
}

// Wait returns when all the work is done.
func (g *Group) Wait() {
	g.running.Wait()
	if f := g.first.Load(); f != nil {
		panic(f)
	}
}

// ForEach calls work with each number below n, and returns when all are done.
func ForEach(n int, work func(i int)) {
	next := make(chan int, n)
	for i := range n {
		next <- i
	}
	close(next)
	var workers Group
	for range min(n, runtime.GOMAXPROCS(0)) {
		workers.Go(func() {
			for i := range next {
				work(i)
			}
		})
	}
	workers.Wait()
}
