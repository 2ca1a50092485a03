// Package parallel spreads work over all cores.
package parallel

import (
	"runtime"
	"sync"
)

// ForEach calls work with each number below n, and returns when all are done.
func ForEach(n int, work func(i int)) {
	next := make(chan int, n)
	for i := range n {
		next <- i
	}
	close(next)
	var workers sync.WaitGroup
	for range min(n, runtime.GOMAXPROCS(0)) {
		workers.Go(func() {
			for i := range next {
				work(i)
			}
		})
	}
	workers.Wait()
}
